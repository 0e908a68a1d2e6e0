package defs

import (
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/transitions/formula"
)

// expectations reads a list of them. The set is nil if it could not be read.
func (r *scenarioReader) expectations(set *sets.Compiler, items []*doc.Node) (all []Expectation) {
	for _, n := range items {
		if r.problems.Full() {
			break
		}
		if n.Kind == doc.Scalar {
			r.problems.At(n.Pos, "the expectation does not say when it holds; put always:, eventually: or finally: before it")
			continue
		}
		f := expectKeys.Read(r.problems, n, "an expectation")
		key := f.One(n, "always", "eventually", "finally", "that", noFindingKey.Name)
		if key == "" {
			continue
		}
		e := r.rows(n, f, key)
		if key == noFindingKey.Name {
			e.Formula = newFormula(noFinding(f))
		} else if set != nil {
			e.Formula = newFormula(set.Expectation(f.Node(key), key, r.names, r.bodyNamed))
		}
		all = append(all, e)
	}
	return all
}

// checkPeerModes reports a mode that character() is compared with, but that no set has.
func (r *scenarioReader) checkPeerModes() {
	var modes []string
	var uses []doc.Entry
	for _, shared := range r.sets {
		if shared.compiler == nil {
			return
		}
		modes, uses = append(modes, shared.compiler.ModeNames...), append(uses, shared.compiler.PeerModes...)
	}
	slices.Sort(modes)
	modes = slices.Compact(modes)
	for _, use := range uses {
		if !slices.Contains(modes, use.Key) && !r.problems.Full() {
			r.problems.Unknown(use.Pos, "mode", use.Key, modes)
		}
	}
}

func (r *scenarioReader) rows(n *doc.Node, f spec.Form, key string) Expectation {
	e := Expectation{Kind: key, Last: r.Ticks, Once: key == "eventually"}
	switch key {
	case "that":
		f.Forbid("beside that", "after", "before")
		if when := f.One(n, "at", "tick"); when != "" {
			e.Kind, e.First = "at", r.row(f, when)
		}
		e.Last = e.First
	case "finally":
		f.Forbid("beside finally", "at", "tick", "after", "before")
		e.First = r.Ticks
	default:
		f.Forbid("beside "+key+", which takes after and before", "at", "tick")
		if e.First = r.row(f, "after"); f.Has("before") {
			e.Last = min(r.tickOf(f, "before"), r.Ticks)
		}
		if r.lengthKnown && f.Has("before") && e.First > e.Last {
			r.problems.At(f.Node("before").Pos, "before is earlier than after, so no row would be checked; swap them")
		}
	}
	return e
}

// row refuses a time that the run never reaches, at which anything would pass.
func (r *scenarioReader) row(f spec.Form, key string) int64 {
	row := r.tickOf(f, key)
	if r.lengthKnown && row > r.Ticks {
		r.problems.At(f.Node(key).Pos, "this would be checked after the run has ended; lengthen the run, or check earlier")
	}
	return row
}

var noFindingKey = spec.Key{
	Name: "no_finding", Shape: spec.Choice("tunnel", "overlap", "merge", "jitter", "stuck", "crush", "pit", "fall"),
	Help: "The check that footwork soak makes for this kind finds nothing, on any row.",
}

// noFinding returns the condition of an expectation that the runner judges by other means.
func noFinding(f spec.Form) sets.Condition {
	return sets.Condition{Text: f.Text(noFindingKey.Name), Pos: f.Node(noFindingKey.Name).Pos, Expr: formula.Of(mover.Const(true))}
}
