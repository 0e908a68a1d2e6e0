package defs

import (
	"maps"
	"math"
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/nav"
)

// never is the cost that forbids.
const never = "never"

// costs reads a character's costs.
func (r *scenarioReader) costs(n *doc.Node, set *sets.Compiler) map[string]float64 {
	if n == nil || n.Kind == doc.Blank {
		return nil
	}
	if n.Kind != doc.Map || len(n.Entries) > nav.MaxCostTags {
		r.problems.WrongType(n, "costs", "up to "+spec.FormatNumber(nav.MaxCostTags)+" tags with their costs", "write {mud: 5, lava: never}")
		return nil
	}
	costs, known := map[string]float64{}, r.costNames(set)
	for _, e := range n.Entries {
		if e.Key == "" {
			r.problems.At(e.Pos, "a cost needs a tag; write {mud: 5}")
		} else if r.Level != nil && !slices.Contains(known, e.Key) {
			r.problems.Warn(e.Pos, "nothing in the level has the tag %s, and no link is of that kind; check its spelling and letter case", spelling.Quote(e.Key))
		}
		if spelling.Fold(e.Value.Text) == never {
			costs[e.Key] = math.Inf(1)
		} else if value, ok := spec.ReadNumber(r.problems, e.Value, spec.Key{Name: "a cost other than never", Shape: cost}); ok {
			costs[e.Key] = value
		}
	}
	return costs
}

// costNames lists what can have a cost.
func (r *scenarioReader) costNames(set *sets.Compiler) []string {
	names := slices.AppendSeq([]string{"jump", "drop"}, maps.Keys(r.levelTags))
	if set != nil {
		names = append(names, set.ModeNames...)
	}
	if r.Level == nil {
		return names
	}
	for _, piece := range r.Level.world.Pieces(0) {
		if piece.Tag == nav.LinkTag {
			names = append(names, piece.Name)
		}
	}
	return names
}
