package scenario

import (
	"cmp"
	"errors"
	"fmt"
	"hash/fnv"

	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover/nav"
)

// Result is how a run went.
type Result struct {
	Scenario string  `json:"scenario"`
	Backend  Backend `json:"backend"`
	Ticks    int64   `json:"ticks"`
	Passed   bool    `json:"passed"`
	// Hash covers the last state of every character and body. For one character and no body it is that row's.
	Hash         string              `json:"hash"`
	Expectations []ExpectationResult `json:"expectations"`
	Faults       []Fault             `json:"faults"`
	// Mismatch is the first difference that Resim found. The run ended there.
	Mismatch string `json:"mismatch,omitzero"`
	*Traffic        // of a backend with a network
	Final    []*Row `json:"final"`
	Bodies          // at the end

	// Navmesh is as it was at the end, or nil. Links are the first that characters with a go_to crossed.
	Navmesh *nav.Mesh  `json:"-"`
	Links   []nav.Link `json:"-"`

	resimmed bool
}

// Finish ends the run where it is.
func (r *Run) Finish() (*Result, error) {
	if r.err == nil && r.recorder != nil {
		r.err = r.recorder.Finish()
	}
	if r.err != nil {
		return nil, fmt.Errorf("%s: tick %d: %w", r.scenario.Name, r.tick, r.err)
	}
	result := &Result{
		Scenario: r.scenario.Name, Backend: cmp.Or(r.options.Backend, Fixed), Ticks: r.tick, Mismatch: r.mismatch,
		Expectations: []ExpectationResult{}, Faults: append([]Fault{}, r.faults...), Final: r.Rows(), resimmed: r.options.Resim,
		Navmesh: r.navmesh(), Links: r.navDriver.links,
	}
	if r.network != nil {
		result.Traffic = r.network.traffic(r.time().Seconds())
	} else if r.moves != nil {
		result.Traffic = r.moves.traffic()
	}
	for _, a := range r.actors {
		for _, v := range a.results {
			if v.decided {
				result.Expectations = append(result.Expectations, v)
			}
		}
	}
	result.Hash, result.Passed = hashOf(result.Final), result.Failure() == nil
	if len(result.Final) > 0 {
		result.Bodies, result.Final[0].Bodies = result.Final[0].Bodies, Bodies{}
	}
	return result, nil
}

func hashOf(rows []*Row) string {
	if len(rows) == 1 && rows[0].BodiesHash == "" {
		return rows[0].Hash
	}
	all := fnv.New64a()
	for _, row := range rows {
		_, _ = all.Write([]byte(row.Hash + row.BodiesHash)) // a hash takes everything
	}
	return HashText(all.Sum64())
}

// Failure returns a line for each check that failed, as an [exit.ErrFailed], or nil.
func (r *Result) Failure() error {
	var failures []error
	for _, v := range r.Expectations {
		if !v.Held {
			failures = append(failures, exit.Failf("%s: %s", v.Source, textfmt.Sanitize(v.String())))
		}
	}
	if r.Mismatch != "" {
		failures = append(failures, exit.Failf("%s: %s", r.Scenario, textfmt.Sanitize(r.Mismatch)))
	}
	return errors.Join(failures...)
}

// Summary says in a few words what was run and what held.
func (r *Result) Summary() string {
	held := 0
	for _, v := range r.Expectations {
		if v.Held {
			held++
		}
	}
	text := textfmt.Count(r.Ticks, "tick")
	if len(r.Final) > 1 {
		text += " of " + textfmt.Count(len(r.Final), "character")
	}
	if len(r.Expectations) == 0 {
		text += ", nothing expected"
	} else {
		text += fmt.Sprintf(", %d of %s held", held, textfmt.Count(len(r.Expectations), "expectation"))
	}
	if r.Traffic != nil {
		text += ", " + r.describe()
	}
	if r.Mismatch != "" {
		return text + ", the last did not replay"
	} else if r.resimmed {
		return text + ", every tick replayed alike"
	}
	return text
}

func (r *Result) String() string {
	verdict := "ok  "
	if !r.Passed {
		verdict = "FAIL"
	}
	return fmt.Sprintf("%s  %s  %s\n", verdict, textfmt.Sanitize(r.Scenario), r.Summary())
}
