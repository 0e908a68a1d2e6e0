package mover

import (
	"errors"
	"fmt"
	"math"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/internal/state"
)

// Hash returns a digest of a state that is the same on every machine. Fields that
// are zero do not count, so declaring one more leaves the hash as it was.
func (set *Set) Hash(s *State) uint64 { return set.layout.Hash(s.words()) }

// Difference names a field in which two states differ, with its value in each.
type Difference struct {
	Field string
	A, B  string
}

// Diff returns the first field in which two states of this set differ by a bit.
func (set *Set) Diff(a, b *State) (Difference, bool) {
	for i := range set.layout {
		x, y := a.words()[i], b.words()[i]
		if x == y {
			continue
		}
		w := set.wordAt(a, i)
		if w.Name == "mode" {
			return Difference{w.Name, string(set.ModeOf(a)), string(set.ModeOf(b))}, true
		}
		return Difference{w.Name, w.Format(x), w.Format(y)}, true
	}
	return Difference{}, false
}

// wordAt describes a word, looking through a slot to the move that fills it.
func (set *Set) wordAt(s *State, i int) state.Word {
	for n := range s.slots.Of(state.Moves) {
		def := set.moves[set.moveSlot(s, n).Def]
		if offset := i - set.slots.Payload(n); offset >= 0 && offset < len(def.layout) {
			return def.layout[offset]
		}
	}
	return set.layout[i]
}

// AppendState appends the exact encoding of s. Only what differs from base is
// written; a nil base stands for a zero state.
func (set *Set) AppendState(to []byte, s, base *State) []byte {
	var from []uint64
	if base != nil {
		from = base.words()[:]
	}
	w := wire.Writer{Bytes: to}
	w.Delta(s.words()[:len(set.layout)], from)
	return w.Bytes
}

// ReadState decodes what [Set.AppendState] wrote with the same base, and returns
// the bytes that follow it. It leaves s alone unless the result is safe to step.
func (set *Set) ReadState(data []byte, s, base *State) (rest []byte, err error) {
	var read State
	if base != nil {
		read = *base
	}
	r := wire.Reader{Bytes: data}
	if r.Delta(read.words()[:len(set.layout)]); r.Err != nil {
		return nil, errors.New("mover: the encoded state is cut short")
	}
	if err := set.check(&read); err != nil {
		return nil, err
	}
	*s = read
	return r.Bytes, nil
}

// check refuses a state that no tick of this set could have made.
func (set *Set) check(s *State) error {
	if !set.indexesValid(s) {
		return fmt.Errorf("mover: the state names a mode, move or modifier that set %q does not have", set.name)
	}
	for i := range set.layout {
		if w := set.wordAt(s, i); !w.Allows(s.words()[i]) {
			return fmt.Errorf("mover: %s cannot be %s", w.Name, w.Format(s.words()[i]))
		}
	}
	const unitSlack = 1e-6 // rounding leaves unit vectors far nearer than this
	unit := func(v geom.Vec3) bool { return math.Abs(v.LenSq()-1) < unitSlack }
	sized := s.radius >= collide.MinSize && s.halfHeight >= s.radius && s.halfHeight <= collide.MaxSize
	if !sized || !unit(s.up) || !unit(s.east) || !collide.InBounds(s.position) || !collide.InBounds(s.moved.Scale(0.5)) || !collide.InBounds(s.velocity) {
		return errors.New("mover: the state's capsule, axes, position or velocity is out of range")
	}
	return nil
}

// indexesValid reports whether all that a state names by index is in the set.
func (set *Set) indexesValid(s *State) bool {
	modes := uint64(len(set.modes))
	return uint64(s.mode) < modes && uint64(s.previousMode) < modes && s.modifiers>>len(set.modifiers) == 0 &&
		s.buffered>>len(set.buttons) == 0 && set.slots.Valid(s.words(), s.slots)
}
