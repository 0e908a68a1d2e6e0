package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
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
	// Spin is an angular velocity in the world, in degrees a second about the vector. Its part about
	// the up axis adds to Turn. While there is one, the character does not lean or right itself.
	// The set must have a [Builder.FullRotation].
	Spin geom.Vec3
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
	// Seated modes are for a character that has a seat on another: see [Tick.Mount]. Entering any
	// other mode leaves the seat. They should be Intangible too, though others still meet them.
	Seated bool `sparse:""`
	// Ragdoll modes give the character limbs, and it follows its pelvis: see [Tick.Limp]. It leaves
	// such a mode only where there is room to stand. They should be Intangible too.
	Ragdoll bool `sparse:""`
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

// Batched is a mode whose proposals are costly one at a time, as a plugin's are. The
// [Sim] steps in rounds: every character runs until it is done or needs such a
// proposal, and then each Batcher is called once. The mode's own Propose is not used.
type Batched interface {
	// Batcher returns who answers. Modes that return equal Batchers share a call.
	Batcher() Batcher
	// Fallback is the mode for a character whose proposal fails.
	Fallback() ModeName
}

// Batcher answers many proposals at once. It must be comparable, as a pointer is.
type Batcher interface {
	// ProposeAll fills in each request's Proposal or Fault. It may use the requests'
	// ticks, but must leave the memory of one that fails as it was.
	ProposeAll(requests []*Request)
}

// Request asks a [Batcher] for one character's proposal.
type Request struct {
	Tick *Tick
	Mode Mode // the set's own copy

	Proposal Proposal
	Fault    string // why there is no proposal
}

// Condition decides whether a rule fires. A Value[bool] is one; so is a pointer to
// your own struct, which may have a [Memory].
type Condition interface{ Get(t *Tick) bool }

// Rule is a transition, if it has a mode to go to, or else an action.
//
// Rules are tried by priority, then in the order in which they were added. The
// first transition that holds wins, and the sub-step starts again in its mode.
// Every action that holds fires, but at most once a tick.
//
// A rule whose condition reads [Tick.Jumped], [Tick.Landed] or [Tick.Happened] fires once
// in the tick of the event, whatever the order. From may name the mode that it came about in.
type Rule struct {
	Name string
	From []ModeName // empty for any mode but To
	To   ModeName
	// When is nil for a rule that fires only when it is triggered by name.
	When     Condition
	Cooldown Value[float64] // in seconds, from when it last fired
	Priority int
	// Spends holds the buttons whose presses the rule uses up when it fires, so that
	// no other rule sees them.
	Spends Buttons
	Do     []Effect
	// IgnoresEvents says that When reads no event, which saves asking it again after each.
	IgnoresEvents bool
	// Source says where the rule was written, such as hero.yaml:12:3, for reports.
	Source string
}

type ruleDef struct {
	Rule
	index   int
	holds   func(*Tick) bool
	from    uint64 // a bit for each mode
	to      *modeDef
	firedAt int // the word with its stamp, or 0 if nothing asks
	params  []*varDef
}

func (r *ruleDef) allowedIn(mode *modeDef) bool { return r.from&(1<<mode.index) != 0 }

const maxRules = 1024
