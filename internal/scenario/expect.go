package scenario

import (
	"fmt"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/internal/why"
	"github.com/footwork-go/footwork/mover"
)

// ExpectationResult says whether one line of a scenario's expect held.
type ExpectationResult struct {
	Character string `json:"character"`
	Source    string `json:"source"`
	Kind      string `json:"kind"`
	Formula   string `json:"formula"`
	Held      bool   `json:"held"`
	// Tick is the row that decided it, and Values are the formula's names in that row.
	Tick   int64   `json:"tick"`
	Time   float64 `json:"time"`
	Values Values  `json:"values"`
	// Finding says what a no_finding that failed has found.
	Finding string `json:"finding,omitzero"`

	once, decided bool
}

// Fault is something that went wrong in a formula or a mode, in one tick or many.
type Fault struct {
	Source    string `json:"source"`
	Problem   string `json:"problem"`
	Character string `json:"character"` // of the first time, as the tick is
	Tick      int64  `json:"tick"`
	Times     int    `json:"times"`
}

// maxFaults caps the different faults that are kept, should each have other words.
const maxFaults = 100

func pendingResults(c *defs.Character) []ExpectationResult {
	results := make([]ExpectationResult, len(c.Expect))
	for i, e := range c.Expect {
		results[i] = ExpectationResult{Character: c.Name, Source: e.Source, Kind: e.Kind, Formula: oneLine(e.Text), once: e.Once}
	}
	return results
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// checkExpectations holds the latest row against what is expected of it.
func (r *Run) checkExpectations() {
	if r.moves != nil {
		return // each character's was checked when it was made
	}
	r.checkFindings()
	for _, a := range r.actors {
		r.recordFaults(a, r.tick-1, a.component.Events())
		for i := range a.Expect {
			r.checkRow(a, i)
		}
	}
}

func (r *Run) checkRow(a *actor, expectation int) {
	if e, v := &a.Expect[expectation], &a.results[expectation]; !v.decided && e.First <= r.tick && r.tick <= e.Last {
		r.recordFaults(a, r.tick, a.component.Inspect(func(t *mover.Tick) { r.checkExpectation(e, v, t) }))
	}
}

func (r *Run) checkExpectation(e *defs.Expectation, v *ExpectationResult, t *mover.Tick) {
	if holds := e.Holds(t); holds == e.Once || r.tick == e.Last {
		v.decided, v.Held, v.Tick, v.Time, v.Values = true, holds, r.tick, r.time().Seconds(), e.Readings(t)
	}
}

func (r *Run) recordFaults(a *actor, tick int64, events []mover.Event) {
	for _, e := range events {
		if e.Kind != mover.EventFault {
			continue
		}
		i := slices.IndexFunc(r.faults, func(f Fault) bool { return f.Source == e.Name && f.Problem == e.Detail })
		if i >= 0 {
			r.faults[i].Times++
		} else if len(r.faults) < maxFaults {
			r.faults = append(r.faults, Fault{e.Name, e.Detail, a.Name, tick, 1})
		}
	}
}

// String says what was expected, and for a failure what was found.
func (v ExpectationResult) String() string {
	when := fmt.Sprintf("tick %d (%s s)", v.Tick, textfmt.Number(v.Time, 3))
	wording := "`%s` does not hold for %s at %s"
	switch {
	case v.Kind == noFinding && v.Held:
		return fmt.Sprintf("%s had no `%s`", v.Character, v.Formula)
	case v.Kind == noFinding:
		return fmt.Sprintf("found `%s` for %s at %s: %s", v.Formula, v.Character, when, v.Finding)
	case v.Held && v.Kind == "always":
		return fmt.Sprintf("`%s` always held for %s", v.Formula, v.Character)
	case v.Held:
		return fmt.Sprintf("`%s` held for %s at %s", v.Formula, v.Character, when)
	case v.once:
		wording = "`%s` never held for %s up to %s"
	}
	return fmt.Sprintf(wording, v.Formula, v.Character, when) + why.Values(", where ", v.Formula, v.Values)
}

func (f Fault) String() string {
	return textfmt.Sanitize(fmt.Sprintf("%s: warning: %s (%s, first for %s in tick %d)", f.Source, f.Problem, textfmt.Count(f.Times, "time"), f.Character, f.Tick))
}
