package why

import (
	"slices"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// Miss is a rule that reads a press, and did not fire on it.
type Miss struct {
	Verdict
	Button string
	At     mover.Time // of the press
	// Answered says that the press fired another rule, and that this one could not have fired anyway.
	Answered bool
}

// Presses follows one character's presses. Its first two methods are for the hooks of [mover.Options].
type Presses struct {
	waiting []press
	fired   []*mover.Rule
	held    mover.Buttons // as of the last tick
}

type press struct {
	button   mover.Buttons
	name     string
	at       mover.Time
	verdicts []Verdict // as they were when it was made
	replaced bool      // by another press, while it waited in its buffer
}

// BeforeRules judges the rules that read a new press.
func (p *Presses) BeforeRules(t *mover.Tick, design *defs.Design) {
	rules := t.Set().Rules()
	for i, spec := range t.Set().Buttons() {
		made := press{button: 1 << i, name: spec.Name, at: t.Now()}
		held, wasHeld := t.Held(made.button), p.held&made.button != 0
		if held != wasHeld {
			p.held ^= made.button
		}
		again := held != wasHeld && (held || spec.Toggle)
		old := slices.IndexFunc(p.waiting, func(old press) bool { return old.button == made.button && !old.replaced })
		if !t.Pressed(made.button) || old >= 0 && !again {
			continue
		} else if old >= 0 {
			p.waiting[old].replaced = true
		}
		for k := range rules {
			if when := design.Conditions[rules[k].Name]; when != nil && when.Presses()&made.button != 0 {
				made.verdicts = append(made.verdicts, Judge(t, design, &rules[k]))
			}
		}
		p.waiting = append(p.waiting, made)
	}
}

// Fired notes a rule.
func (p *Presses) Fired(rule *mover.Rule) { p.fired = append(p.fired, rule) }

// AfterTick returns the misses of the presses that are over. One that waits in its buffer is not yet.
func (p *Presses) AfterTick(s *mover.State) (misses []Miss) {
	p.waiting = slices.DeleteFunc(p.waiting, func(made press) bool {
		answered := !made.replaced && slices.ContainsFunc(made.verdicts, p.hasFired)
		if !answered && !made.replaced && s.Buffered()&made.button != 0 {
			return false
		}
		for _, v := range made.verdicts {
			if made.replaced || !p.hasFired(v) {
				misses = append(misses, Miss{p.explain(v, made.button), made.name, made.at, answered && v.Cause != ""})
			}
		}
		return true
	})
	p.fired = p.fired[:0]
	return misses
}

func (p *Presses) hasFired(v Verdict) bool {
	return slices.ContainsFunc(p.fired, func(rule *mover.Rule) bool { return rule.Name == v.Rule.Name })
}

// explain finds the cause for a rule that could have fired.
func (p *Presses) explain(v Verdict, button mover.Buttons) Verdict {
	spender := slices.IndexFunc(p.fired, func(rule *mover.Rule) bool { return rule.Spends&button != 0 })
	switch {
	case v.Cause != "":
	case spender >= 0:
		v.Cause, v.Detail = Spent, p.fired[spender].Name+" spent the press first"
	case len(p.fired) > 0:
		v.Cause, v.Detail = Overtaken, p.fired[0].Name+" fired first, and then it no longer could"
	default:
		v.Cause, v.Detail = Overtaken, "the mode that it leads to cannot be entered now"
	}
	return v
}
