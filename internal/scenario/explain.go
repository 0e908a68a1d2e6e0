package scenario

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/internal/why"
	"github.com/footwork-go/footwork/mover"
)

// Reason tells of a rule that fired, or of a change that a mode made by itself, of
// something that was refused or did not fire, or of a character that is crushed or stuck.
type Reason struct {
	Tick      int64          `json:"tick"` // the step from this row to the next
	Time      float64        `json:"time"`
	Character string         `json:"character"`
	Kind      string         `json:"kind"` // transition, action, mode, refused, not_fired, crushed or stuck
	Name      string         `json:"name,omitzero"`
	Source    string         `json:"source,omitzero"`
	From      mover.ModeName `json:"from,omitzero"`
	To        mover.ModeName `json:"to,omitzero"`
	When      string         `json:"when,omitzero"`
	Values    Values         `json:"values,omitzero"` // just before it fired
	Detail    string         `json:"detail,omitzero"`
	Press     string         `json:"press,omitzero"` // the button on which it did not fire
	Cause     why.Cause      `json:"cause,omitzero"`

	ago int64 // ticks, of a press that has waited in its buffer
}

// Values are the names in a formula, with what they stood for.
type Values []defs.Reading

// MarshalJSON writes an object.
func (values Values) MarshalJSON() ([]byte, error) {
	object := map[string]any{}
	for _, v := range values {
		object[v.Name] = plainValue(v.Value)
	}
	return json.Marshal(object)
}

// recordRule runs on any worker, so it writes only to its own character.
func (r *Run) recordRule(t *mover.Tick, rule *mover.Rule) {
	a := r.actor(t.ID())
	a.presses.Fired(rule)
	reason := Reason{Kind: "action", Name: rule.Name, Source: rule.Source, From: t.Mode(), To: rule.To}
	if rule.To != "" {
		reason.Kind = "transition"
	}
	if when := a.Design.Conditions[rule.Name]; when != nil {
		reason.When, reason.Values = oneLine(when.Text), when.Readings(t)
	}
	a.reasons = append(a.reasons, reason)
}

// beforeRules runs as recordRule does.
func (r *Run) beforeRules(t *mover.Tick) {
	a := r.actor(t.ID())
	a.presses.BeforeRules(t, a.Design)
	if a.asked == nil {
		return
	}
	// A rule that reads a press is told of at each press, and at the start in case there is none.
	when := a.Design.Conditions[a.asked.Name]
	if when != nil && when.Presses() != 0 && (a.verdict != "" || t.Pressed(when.Presses())) {
		a.verdict = "told"
		return
	}
	v := why.Judge(t, a.Design, a.asked)
	if key := v.Key(); key != a.verdict {
		if a.verdict = key; v.Cause != "" {
			a.reasons = append(a.reasons, notFired(&v))
		}
	}
}

func notFired(v *why.Verdict) Reason {
	return Reason{Kind: "not_fired", Name: v.Rule.Name, Source: v.Rule.Source, Cause: v.Cause, Detail: v.Detail}
}

// explainPresses follows each tick, or each saved move.
func (r *Run) explainPresses(a *actor) {
	for _, miss := range a.presses.AfterTick(a.component.State()) {
		if !miss.Answered || miss.Rule.Name == r.options.Why {
			reason := notFired(&miss.Verdict)
			reason.Press, reason.ago = miss.Button, int64((a.component.Now()-miss.At-1)/r.scenario.Step)
			a.reasons = append(a.reasons, reason)
		}
	}
}

// findAskedRule looks for the rule that Why names, in any spelling.
func (r *Run) findAskedRule() error {
	var all []string
	for _, a := range r.actors {
		rules := a.Design.Set.Rules()
		names := spelling.Names(rules, func(rule mover.Rule) string { return rule.Name })
		if i := spelling.Match(r.options.Why, names); i >= 0 {
			a.asked, r.options.Why = &rules[i], names[i]
		}
		all = append(all, slices.DeleteFunc(names, func(name string) bool { return slices.Contains(all, name) })...)
	}
	if r.options.Why != "" && !slices.Contains(all, r.options.Why) {
		return fmt.Errorf("no transition or action is named %s; %s", spelling.Quote(r.options.Why), spelling.Suggest(r.options.Why, all))
	}
	return nil
}

// explain passes on the reasons of the tick that has just been taken.
func (r *Run) explain() {
	if r.options.Explain == nil || r.moves != nil {
		return
	}
	for _, a := range r.actors {
		r.explainPresses(a)
		a.explainEvents(a.component.Events())
		r.passOn(a, a.reasons)
		a.reasons = a.reasons[:0]
	}
}

func (r *Run) passOn(a *actor, reasons []Reason) {
	for i := 0; i < len(reasons) && r.options.Explain != nil; i++ {
		reason := reasons[i]
		reason.Tick, reason.Time, reason.Character = r.tick-reason.ago, r.timeOf(r.tick-reason.ago).Seconds(), a.Name
		if r.options.Why == "" || r.options.ExplainAll || reason.Name == r.options.Why {
			r.options.Explain(reason)
		}
	}
}

func (a *actor) explainEvents(events []mover.Event) {
	for _, e := range events {
		a.explainEvent(e)
	}
}

// explainEvent adds a reason for an event that no transition explains.
func (a *actor) explainEvent(e mover.Event) {
	from, to := mover.ModeName(e.Detail), mover.ModeName(e.Name)
	switch {
	case e.Kind == mover.EventRefused:
		a.reasons = append(a.reasons, Reason{Kind: "refused", Name: e.Name, Detail: e.Detail})
	case e.Kind == mover.EventCrushed:
		a.reasons = append(a.reasons, Reason{Kind: "crushed", Detail: "a solid presses on it at " + textfmt.Value(a.component.State().Position()) + ", and it has no room to give way"})
	case e.Kind == mover.EventTeleportRefused:
		a.reasons = append(a.reasons, Reason{Kind: "refused", Name: "teleport", Detail: "there is no room at " + textfmt.Value(e.Point)})
	case e.Kind == mover.EventModeChanged && !slices.ContainsFunc(a.reasons, func(r Reason) bool { return r.From == from && r.To == to }):
		// It came after the rules that fired in the old mode, and before those in the new.
		at := len(a.reasons)
		for at > 0 && a.reasons[at-1].From != from && a.reasons[at-1].Kind != "mode" {
			at--
		}
		a.reasons = slices.Insert(a.reasons, at, Reason{Kind: "mode", From: from, To: to})
	}
}

func (r Reason) String() string {
	head := fmt.Sprintf("tick %-4d %7.3f s  %s  ", r.Tick, r.Time, r.Character)
	switch r.Kind {
	case "mode":
		head += fmt.Sprintf("%s -> %s", r.From, r.To)
	case "refused":
		head += fmt.Sprintf("%s was refused: %s", r.Name, r.Detail)
	case "crushed", "stuck":
		head += r.Kind + ": " + r.Detail
	case "not_fired":
		head += fmt.Sprintf("%s (%s) did not fire", r.Name, r.Source)
		if r.Press != "" {
			head += " on " + r.Press
		}
		head += ": " + r.Detail
	case "transition":
		head += fmt.Sprintf("%s -> %s by transition %s (%s)", r.From, r.To, r.Name, r.Source)
	default:
		head += fmt.Sprintf("action %s (%s)", r.Name, r.Source)
	}
	lines := []string{head}
	if r.When != "" {
		lines = append(lines, "    when  "+r.When)
	}
	if len(r.Values) > 0 {
		lines = append(lines, why.Values("    with  ", r.When, r.Values))
	}
	for i, line := range lines {
		lines[i] = textfmt.Sanitize(line)
	}
	return strings.Join(lines, "\n")
}
