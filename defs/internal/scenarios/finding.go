package scenarios

import (
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/transitions/formula"
)

var noFindingKey = spec.Key{
	Name: "no_finding", Shape: spec.Choice("tunnel", "overlap", "merge", "jitter", "stuck", "crush", "pit", "fall"),
	Help: "The check that footwork soak makes for this kind finds nothing, on any row.",
}

// noFinding returns the condition of an expectation that the runner judges by other means.
func noFinding(f spec.Form) sets.Condition {
	return sets.Condition{Text: f.Text(noFindingKey.Name), Pos: f.Node(noFindingKey.Name).Pos, Expr: formula.Of(mover.Const(true))}
}
