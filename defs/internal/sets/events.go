package sets

import (
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/transitions/formula"
)

// eventUse is a use of happened().
type eventUse struct {
	name string
	pos  doc.Pos
}

// checkEvents looks for names in happened() that nothing emits. The game's own types and
// plugins may emit any, so with those only a near miss is told of, and as a warning.
func (c *Compiler) checkEvents() {
	slices.Sort(c.emitted)
	known, foreign := append(formula.EventKinds(), slices.Compact(c.emitted)...), c.foreignTypes || c.Extend != nil
	for tries, asked := 0, c.eventUses; len(asked) > 0 && tries < doc.MaxProblems; asked = asked[1:] {
		e := asked[0]
		if slices.Contains(known, e.name) {
			continue
		}
		tries++
		switch near := spelling.Nearest(e.name, known) != ""; {
		case near && !foreign:
			c.problems.Unknown(e.pos, "event", e.name, known)
		case near || !foreign:
			c.problems.Warn(e.pos, "nothing in the set's files emits the event %s; %s", spelling.Quote(e.name), spelling.Suggest(e.name, known))
		}
	}
}
