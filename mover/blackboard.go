package mover

import (
	"fmt"

	"github.com/footwork-go/footwork/mover/geom"
)

const maxNotes = 16

// Note is an entry on the blackboard, through which parts of a set that know
// nothing of each other pass values within one character's tick. The blackboard is
// wiped before every tick, so it needs no rolling back.
type Note[T Datum] struct{ index int }

type blackboard struct {
	written uint16
	values  [maxNotes]geom.Vec3
}

// NewNote returns the blackboard entry of that name, which all callers share.
func NewNote[T Datum](b *Builder, name string) Note[T] {
	if known, ok := b.notes[name]; ok {
		note, same := known.(Note[T])
		if !same {
			b.Fail(fmt.Errorf("note %q is declared with two types", name))
		}
		return note
	}
	if !b.room("notes", len(b.notes), maxNotes) {
		return Note[T]{}
	}
	note := Note[T]{len(b.notes)}
	b.notes[name] = note
	return note
}

// Put writes the note.
func (n Note[T]) Put(t *Tick, value T) {
	t.board.written |= 1 << n.index
	t.board.values[n.index] = pack(value)
}

// Get returns the note, if it has been written in this tick.
func (n Note[T]) Get(t *Tick) (value T, ok bool) {
	if t.board.written&(1<<n.index) == 0 {
		return value, false
	}
	return unpack[T](t.board.values[n.index]), true
}
