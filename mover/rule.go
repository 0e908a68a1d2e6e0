package mover

import "github.com/footwork-go/footwork/mover/internal/state"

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

const maxRules = 1024

type ruleSet [maxRules / 64]uint64

func (s *ruleSet) has(r *ruleDef) bool { return s[r.index/64]&(1<<(r.index%64)) != 0 }
func (s *ruleSet) add(r *ruleDef)      { s[r.index/64] |= 1 << (r.index % 64) }

func (r *ruleDef) cooling(t *Tick) bool {
	if r.firedAt == 0 {
		return false
	}
	fired := *at[state.Stamp](t.s, r.firedAt)
	return fired != 0 && fired.Age(t.now) < Seconds(r.Cooldown.Get(t))
}

func (r *ruleDef) allowedIn(mode *modeDef) bool { return r.from&(1<<mode.index) != 0 }

func (t *Tick) resetRules() {
	if t.anyFired {
		t.fired, t.anyFired = ruleSet{}, false
	}
	t.reads, t.volumeEvents, t.redirected, t.wasCrouched = eventReads{}, 0, false, t.s.Crouched()
}

// applyRules is the part of a sub-step that comes before any proposal.
func (t *Tick) applyRules() {
	for again := true; again; again = t.tryEventRules() {
		t.updateModifiers()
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
		if r.to == t.barred || r.cooling(t) || !t.check(r.holds) {
			continue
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
	return r.allowedIn(t.mode) && (!t.anyFired || !t.fired.has(r)) && !r.cooling(t) && t.check(r.holds)
}

func (t *Tick) trigger(name string, args []Arg) {
	switch r := t.set.rule(name); {
	case r == nil:
		t.refuse(name, "there is no such action")
	case !r.allowedIn(t.mode):
		t.refuse(name, "it is not allowed in this mode")
	case r.cooling(t):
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
	if t.watch != nil {
		t.watch(t, &r.Rule)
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
	t.settleMode()
}
