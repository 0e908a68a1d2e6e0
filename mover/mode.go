package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/state"
)

// ModeName is the name of a mode in a set.
type ModeName string

// The names that the tick and the built-in types use unless told otherwise. A set
// need not have them.
const (
	Walking  ModeName = "walking"  // where characters start
	Falling  ModeName = "falling"  // where jumps and launches lead
	Swimming ModeName = "swimming" // where water leads
)

// Mode is a way of moving. A character is in exactly one at a time.
//
// A Mode is a pointer to a struct that holds only parameters, since all characters
// share it. It may also be a [Starter], an [Ender], a [Declarer], [Batched] or have
// [Traits]. Package motion has the parts from which the built-in ones are made.
type Mode interface {
	// Propose says how the mode would like to move in this sub-step.
	Propose(t *Tick) Proposal
	// Execute carries out a proposal, into which layered moves have been mixed. It
	// moves the character and sets its velocity; the tick does the turning.
	Execute(t *Tick, p Proposal) Outcome
}

// Proposal is a wish to move, for one sub-step.
type Proposal struct {
	// Velocity is the velocity at the end of the sub-step.
	Velocity geom.Vec3
	// Acceleration, if not zero, says that the velocity gets there steadily at this
	// rate, as under gravity, and not at once. The distance is then less.
	Acceleration geom.Vec3
	// Turn is the rate of yaw, in degrees a second.
	Turn float64
}

// Outcome says how a sub-step ended. The zero Outcome used all its time and stays
// in the mode.
type Outcome struct {
	// Next is the mode to go on in, if not empty. One that the set lacks is ignored.
	Next ModeName
	// Unused is the share of the sub-step, from 0 to 1, that is handed back.
	Unused float64
}

// Traits tell the tick how to treat a character in a mode. A mode gives them with a
// method Traits() Traits; without one they are all false.
type Traits struct {
	// OnGround modes keep a floor. Entering any other mode leaves the ground.
	OnGround bool
	// Intangible modes are not pushed out of what they overlap, and block nobody.
	Intangible bool
}

// Starter is a mode, move or modifier that has something to do when it begins.
type Starter interface{ Start(t *Tick) }

// Ender is a mode, move or modifier that has something to do when it ends.
type Ender interface{ End(t *Tick) }

// Declarer is a type that needs more of its set than parameters and a [Memory]:
// probes, buttons, variables or notes. Declare is called once, on the set's own
// copy of the value, which may keep the handles that it gets.
type Declarer interface{ Declare(b *Builder) error }

// Effect changes a character at once, taking no time: a teleport, a launch. Like a
// [Mode], it is a pointer to a struct of parameters.
type Effect interface{ Apply(t *Tick) }

// EffectFunc makes a function an [Effect].
type EffectFunc func(t *Tick)

// Apply calls f.
func (f EffectFunc) Apply(t *Tick) { f(t) }

// ModeSpec gives a mode its place in a set.
type ModeSpec struct {
	Name            ModeName
	Mode            Mode
	Settings        []Change // apply while in the mode
	OnEnter, OnExit []Effect
	Source          string // where it was written, such as hero.yaml:12:3, for faults
}

// hooks are the optional methods of a mode, a move or a modifier. They are looked up when the
// set is built, since asserting an interface allocates now and then.
type hooks struct {
	starter Starter
	ender   Ender
}

func hooksOf(impl any) (h hooks) {
	h.starter, _ = impl.(Starter)
	h.ender, _ = impl.(Ender)
	return h
}

func (h *hooks) start(t *Tick) {
	if h.starter != nil {
		h.starter.Start(t)
	}
}

func (h *hooks) end(t *Tick) {
	if h.ender != nil {
		h.ender.End(t)
	}
}

type modeDef struct {
	name        ModeName
	source      string
	index       int64
	impl        Mode
	traits      Traits
	holds       *holdDef // nil if it holds on to nothing
	batched     Batched
	transitions []*ruleDef
	constant    bool     // no formula has a say in the settings
	settings    Settings // with no modifier, if constant
	changes     []Change
	leftAt      int // the word that since() reads, or 0 if nothing asks

	onEnter, onExit []Effect
	hooks           hooks
}

// maxModeChanges caps the changes of mode in a tick. Rules that chase each other
// reach it, and the character stays where that leaves it.
const maxModeChanges = 16

// SetMode asks for a change of mode, which is made when the running list of effects
// or the sub-step ends. In a transition's own effects, it replaces the transition's mode.
func (t *Tick) SetMode(name ModeName) {
	if t.next = t.set.mode(name); t.next == nil {
		t.refuse(string(name), "there is no such mode")
	}
	t.named = t.next
}

// preferMode is SetMode for a name that the set is free not to have.
func (t *Tick) preferMode(name ModeName) {
	if mode := t.set.mode(name); mode != nil {
		t.next = mode
	}
}

// settleMode makes the change of mode that was asked for, and any that it asks for
// in turn.
func (t *Tick) settleMode() {
	for t.next != nil {
		next := t.next
		t.next = nil
		if next != t.mode {
			t.changeMode(next, nil, t.mode.source)
		}
	}
}

// changeMode runs on_exit, then a transition's effects, then on_enter.
func (t *Tick) changeMode(next *modeDef, do []Effect, source string) {
	if t.modeChanges++; t.modeChanges > maxModeChanges {
		t.Fault(source, "modes chase each other: they changed too often in one tick; give a transition a cooldown or a narrower condition")
		return
	}
	old := t.mode
	old.hooks.end(t)
	t.apply(old.onExit)
	t.grab(next) // so that the effects work relative to it; they may also aim its probe, so startMode looks again
	next = t.applyTransition(do, next)
	if old.leftAt != 0 {
		*at[state.Stamp](t.s, old.leftAt) = state.StampOf(t.now)
	}
	t.s.previousMode, t.s.mode, t.s.enteredAt = old.index, next.index, state.StampOf(t.now)
	t.mode, t.next, t.settings, t.rulesDue = next, nil, nil, true
	t.Emit(Event{Kind: EventModeChanged, Name: string(next.name), Detail: string(old.name)})
	if old.traits.Intangible {
		t.s.flags |= flagUnsettled
		t.leaveOverlaps()
	}
	t.startMode()
	t.apply(next.onEnter)
}

// applyTransition runs a transition's effects, and returns the mode to go on in. A mode that
// they name replaces the transition's. A jump or a launch asks only to leave the ground, so
// it leads to falling only if the transition's mode would hold the character down.
func (t *Tick) applyTransition(do []Effect, to *modeDef) *modeDef {
	if len(do) == 0 {
		return to
	}
	const rising = 1 // cm/s
	floorSpeed, moves := t.FloorVelocity().Dot(t.s.up), t.s.slots.Of(state.Moves)
	t.next, t.named = nil, nil
	t.apply(do)
	next := to
	if t.named != nil {
		next = t.named
	} else if t.next != nil && to.traits.OnGround && max(t.s.velocity.Dot(t.s.up)-floorSpeed, t.newMoveRise(moves)) > rising {
		next = t.next
	}
	t.redirected = t.redirected || next != to
	return next
}

// newMoveRise returns the greatest upward speed that the moves which have just begun start with.
// Cancelling may have shifted them below slot first, so the latest slot is always looked at.
func (t *Tick) newMoveRise(first int) (rise float64) {
	count := t.s.slots.Of(state.Moves)
	for n := max(min(first, count-1), 0); n < count; n++ {
		if slot, def := t.openMove(n); slot.Began == t.now && def.PreferredMode != "" {
			p, _ := def.impl.Propose(t, Progress{Next: minStep.Seconds(), Duration: slot.Duration.Seconds()})
			rise = max(rise, p.Velocity.Dot(t.s.up))
		}
	}
	return rise
}

// preferModeOf asks for a layered move's preferred mode.
func (t *Tick) preferModeOf(def *moveDef) {
	if t.preferMode(def.PreferredMode); def.namesMode {
		t.named = t.set.mode(def.PreferredMode)
	}
}

func (t *Tick) startMode() {
	t.s.flags &^= flagUnstarted
	if t.grab(t.mode); t.mode.holds == nil {
		t.holdOnTo(0)
	}
	if !t.mode.traits.OnGround {
		t.LeaveGround()
	}
	t.WithOwnVelocity(func() { t.mode.hooks.start(t) })
}

func (t *Tick) apply(effects []Effect) {
	for _, effect := range effects {
		effect.Apply(t)
		t.forgetQueries()
	}
}
