package scenario

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover"
)

// Reason tells of a rule that fired, or of a change that a mode made by itself, or of
// something that was refused.
type Reason struct {
	Tick      int64          `json:"tick"` // the step from this row to the next
	Time      float64        `json:"time"`
	Character string         `json:"character"`
	Kind      string         `json:"kind"` // transition, action, mode or refused
	Name      string         `json:"name,omitzero"`
	Source    string         `json:"source,omitzero"`
	From      mover.ModeName `json:"from,omitzero"`
	To        mover.ModeName `json:"to,omitzero"`
	When      string         `json:"when,omitzero"`
	Values    Values         `json:"values,omitzero"` // just before it fired
	Detail    string         `json:"detail,omitzero"`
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

// after lists the values behind a lead-in, if there are any.
func (values Values) after(lead string) string {
	var b strings.Builder
	for _, v := range values {
		b.WriteString(lead + v.Name + " = " + textfmt.Value(v.Value))
		lead = ", "
	}
	return b.String()
}

// recordRule runs on any worker, so it writes only to its own character.
func (r *Run) recordRule(t *mover.Tick, rule *mover.Rule) {
	a := r.actor(t.ID())
	reason := Reason{Kind: "action", Name: rule.Name, Source: rule.Source, From: t.Mode(), To: rule.To}
	if rule.To != "" {
		reason.Kind = "transition"
	}
	if when := a.Design.Conditions[rule.Name]; when != nil {
		reason.When, reason.Values = oneLine(when.Text), when.Readings(t)
	}
	a.reasons = append(a.reasons, reason)
}

// explain passes on the reasons of the tick that has just been taken.
func (r *Run) explain() {
	if r.options.Explain == nil || r.moves != nil {
		return
	}
	for _, a := range r.actors {
		a.explainEvents(a.component.Events())
		r.passOn(a, a.reasons)
		a.reasons = a.reasons[:0]
	}
}

func (r *Run) passOn(a *actor, reasons []Reason) {
	for i := 0; i < len(reasons) && r.options.Explain != nil; i++ {
		reason := reasons[i]
		reason.Tick, reason.Time, reason.Character = r.tick, r.time().Seconds(), a.Name
		r.options.Explain(reason)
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
		lines = append(lines, r.Values.after("    with  "))
	}
	for i, line := range lines {
		lines[i] = textfmt.Sanitize(line)
	}
	return strings.Join(lines, "\n")
}
