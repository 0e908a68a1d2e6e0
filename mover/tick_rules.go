package mover

import (
	"github.com/footwork-go/footwork/mover/internal/state"
)

type ruleSet [maxRules / 64]uint64

func (s *ruleSet) has(r *ruleDef) bool { return s[r.index/64]&(1<<(r.index%64)) != 0 }
func (s *ruleSet) add(r *ruleDef)      { s[r.index/64] |= 1 << (r.index % 64) }

func (r *ruleDef) coolingDown(t *Tick) bool { return r.firedAt != 0 && r.cooldownLeft(t) > 0 }

func (r *ruleDef) cooldownLeft(t *Tick) Time {
	if r.firedAt == 0 || *at[state.Stamp](t.s, r.firedAt) == 0 {
		return 0
	}
	cooldown, age := Seconds(r.Cooldown.Get(t)), at[state.Stamp](t.s, r.firedAt).Age(t.now)
	return max(cooldown, age) - age
}

// Readiness says whether a rule may fire in the present mode, and for how many seconds more it cools down.
func (t *Tick) Readiness(rule string) (inMode bool, cooling float64) {
	r := t.set.rule(rule)
	if r == nil {
		return false, 0
	}
	return r.allowedIn(t.mode), r.cooldownLeft(t).Seconds()
}

// unnoticed lets a watcher read formulas that the tick would not, and drops their faults.
func (t *Tick) unnoticed(watch func()) {
	events, reads := len(t.events), t.reads
	watch()
	t.events, t.reads = t.events[:events], reads
}

func (t *Tick) resetRules() {
	if t.anyFired {
		t.fired, t.anyFired = ruleSet{}, false
	}
	t.rulesTried = false
	t.reads, t.volumeEvents, t.redirected, t.wasCrouched = eventReads{}, 0, false, t.s.Crouched()
}

// applyRules is the part of a sub-step that comes before any proposal.
func (t *Tick) applyRules() {
	for again := true; again; again = t.tryEventRules() {
		if t.updateModifiers(); !t.rulesTried && t.watchers != nil && t.watchers.BeforeRules != nil {
			t.unnoticed(func() { t.watchers.BeforeRules(t) })
		}
		t.rulesTried = true
		for t.modeChanges <= maxModeChanges && t.tryTransitions() {
			t.updateModifiers()
		}
		if t.tryActions() {
			t.updateModifiers()
		}
	}
	t.rulesDue = false
}

func (t *Tick) tryTransitions() bool {
	for _, r := range t.mode.transitions {
		if r.to == t.failedMode || r.coolingDown(t) || !t.evalCondition(r.holds) {
			continue
		}
		if t.mode.traits.Ragdoll {
			if _, room := t.placeToGetUp(r.to); !room {
				continue
			}
		}
		// An event lasts the tick, and a redirected transition may still be allowed; neither is a reason to fire again.
		if !t.fired.has(r) || t.reads.modes == 0 && !t.redirected {
			t.fire(r, nil)
			return true
		}
	}
	return false
}

// tryActions leaves until last those that hold for want of an event, which another may bring
// about. One that spends a press keeps its turn.
func (t *Tick) tryActions() (fired bool) {
	waiting := false
	for _, r := range t.set.actions {
		switch {
		case !t.actionHolds(r):
		case t.reads.missed && r.Spends == 0 && !r.IgnoresEvents:
			waiting = true
		default:
			t.fire(r, nil)
			fired = true
		}
	}
	for i := 0; waiting && i < len(t.set.actions); i++ {
		if r := t.set.actions[i]; !r.IgnoresEvents && t.actionHolds(r) && t.reads.missed {
			t.fire(r, nil)
			fired = true
		}
	}
	return fired
}

func (t *Tick) actionHolds(r *ruleDef) bool {
	return r.allowedIn(t.mode) && (!t.anyFired || !t.fired.has(r)) && !r.coolingDown(t) && t.evalCondition(r.holds)
}

func (t *Tick) trigger(name string, args []Arg) {
	switch r := t.set.rule(name); {
	case r == nil:
		t.refuse(name, "there is no such action")
	case !r.allowedIn(t.mode):
		t.refuse(name, "it is not allowed in this mode")
	case r.coolingDown(t):
		t.refuse(name, "it is cooling down")
	default:
		t.fire(r, args)
	}
}

func (t *Tick) fire(r *ruleDef, args []Arg) {
	for _, def := range r.params {
		value := def.start
		for _, arg := range args {
			if arg.Name == def.name {
				value = arg.Value
			}
		}
		def.write(t, value)
	}
	if t.watchers != nil && t.watchers.Watch != nil {
		t.unnoticed(func() { t.watchers.Watch(t, &r.Rule) })
	}
	t.fired.add(r)
	t.anyFired = true
	if r.to != nil {
		t.changeMode(r.to, r.Do, r.Source)
		t.reads.transitionAt = len(t.events)
	} else {
		t.apply(r.Do)
	}
	if r.firedAt != 0 {
		*at[state.Stamp](t.s, r.firedAt) = state.StampOf(t.now)
	}
	t.Spend(r.Spends)
	t.applyModeChange()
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
	t.explicitMode = t.next
}

// preferMode is SetMode for a name that the set is free not to have. It does not get a ragdoll up.
func (t *Tick) preferMode(name ModeName) {
	if mode := t.set.mode(name); mode != nil && !t.mode.traits.Ragdoll {
		t.next = mode
	}
}

// applyModeChange makes the change of mode that was asked for, and any that it asks for
// in turn.
func (t *Tick) applyModeChange() {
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
	if old.traits.Ragdoll && !next.traits.Ragdoll && !t.getUp(next) {
		t.refuse(string(next.name), "there is no room to get up")
		return
	}
	old.hooks.end(t)
	t.apply(old.onExit)
	t.findHold(next) // so that the effects work relative to it; they may also aim its probe, so startMode looks again
	next = t.applyTransition(do, next)
	if old.leftAt != 0 {
		*at[state.Stamp](t.s, old.leftAt) = state.StampOf(t.now)
	}
	t.s.previousMode, t.s.mode, t.s.enteredAt = old.index, next.index, state.StampOf(t.now)
	t.mode, t.next, t.settings, t.rulesDue = next, nil, nil, true
	t.Emit(Event{Kind: EventModeChanged, Name: string(next.name), Detail: string(old.name)})
	if old.traits.Intangible {
		t.s.flags |= flagUnsettled
		t.resolveOverlaps()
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
	floorSpeed, moves := t.FloorVelocity().Dot(t.s.up), t.moveCount()
	t.next, t.explicitMode = nil, nil
	t.apply(do)
	next := to
	if t.explicitMode != nil {
		next = t.explicitMode
	} else if t.next != nil && to.traits.OnGround && max(t.s.velocity.Dot(t.s.up)-floorSpeed, t.newMoveRise(moves)) > rising {
		next = t.next
	}
	t.redirected = t.redirected || next != to
	return next
}

// newMoveRise returns the greatest upward speed that the moves which have just begun start with.
// Cancelling may have shifted them below slot first, so the latest slot is always looked at.
func (t *Tick) newMoveRise(first int) (rise float64) {
	count := t.moveCount()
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
		t.explicitMode = t.set.mode(def.PreferredMode)
	}
}

func (t *Tick) startMode() {
	t.s.flags &^= flagUnstarted
	if t.Seated() && !t.mode.traits.Seated {
		t.leaveSeat()
	}
	if t.findHold(t.mode); t.mode.holds == nil {
		t.changeHold(0)
	}
	if !t.mode.traits.OnGround {
		t.LeaveGround()
	}
	t.WithOwnVelocity(func() { t.mode.hooks.start(t) })
}

func (t *Tick) apply(effects []Effect) {
	for _, effect := range effects {
		effect.Apply(t)
		t.invalidateQueries()
	}
}
