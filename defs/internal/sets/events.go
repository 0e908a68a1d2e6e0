package sets

import (
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/transitions/formula"
)

var eventKinds = []mover.EventKind{
	mover.EventLanded, mover.EventJumped, mover.EventApex, mover.EventLeftLedge, mover.EventHit, mover.EventStepped,
	mover.EventModeChanged, mover.EventTeleported, mover.EventTeleportRefused, mover.EventCrushed, mover.EventEnteredVolume,
	mover.EventLeftVolume, mover.EventMoveEnded, mover.EventCustom, mover.EventRefused, mover.EventFault,
}

func eventKindWords() (words []string) {
	for _, kind := range eventKinds {
		words = append(words, string(kind))
	}
	return words
}

// askedEvent is a use of happened().
type askedEvent struct {
	name string
	pos  doc.Pos
}

func namedEvent(word string, read func(tick) bool, help string) name {
	n := named(word, read, help)
	n.expr.Events = true
	return n
}

func (s scope) happened(name string) Expr {
	s.askedEvents = append(s.askedEvents, askedEvent{name, s.node.Pos})
	e := formula.Of(func(t tick) bool { return t.Happened(name) })
	e.Events = true
	return e
}

// checkEvents looks for names in happened() that nothing emits. The game's own types and
// plugins may emit any, so with those only a near miss is told of, and as a warning.
func (c *Compiler) checkEvents() {
	slices.Sort(c.emitted)
	known, foreign := append(eventKindWords(), slices.Compact(c.emitted)...), c.foreignTypes || c.Extend != nil
	for tries, asked := 0, c.askedEvents; len(asked) > 0 && tries < doc.MaxProblems; asked = asked[1:] {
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
