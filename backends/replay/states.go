package replay

import (
	"slices"

	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
)

// maxTracked is how many characters have their states in a recording on every tick. The
// rest share one hash, so that a crowd's file stays small.
const maxTracked = 64

// trackedState is a character's latest recorded state.
type trackedState struct {
	id    mover.ID
	set   int      // its index among the recording's
	words []uint64 // one for each of that set's recorded fields
	spare []uint64 // for write
}

// reuseFor starts from zero, unless it is already of this character and set.
func (t *trackedState) reuseFor(id mover.ID, set, fields int) {
	if t.id != id || t.set != set || len(t.words) != fields {
		*t = trackedState{id: id, set: set, words: make([]uint64, fields)}
	}
}

// write encodes the words that have changed.
func (t *trackedState) write(w *wire.Writer, set *mover.Set, s *mover.State) {
	codec.WriteID(w, t.id)
	w.Count(t.set)
	words := t.spare[:0]
	for _, word := range set.Fields(s) {
		words = append(words, word)
	}
	w.Delta(words, t.words)
	t.words, t.spare = words, t.words
}

func (t *trackedState) read(r *wire.Reader, sets []*recordedSet) {
	id, set := codec.ReadID(r), r.Index(len(sets))
	if r.Err != nil {
		return
	}
	t.reuseFor(id, set, len(sets[set].fields))
	r.Delta(t.words)
}

// recordedSet is a set that a recording names.
type recordedSet struct {
	fields     []string // as they were when it was recorded
	set        *mover.Set
	fieldIndex []int // of each of set's fields among those, or -1

	substitute // what is played in its place
}

func newRecordedSet(fields []string, set *mover.Set) *recordedSet {
	s := &recordedSet{fields: fields, set: set}
	for name := range set.Fields(&mover.State{}) {
		s.fieldIndex = append(s.fieldIndex, slices.Index(fields, name))
	}
	return s
}

// state returns recorded words as a state. Fields that have been added to the set since
// are those of rest or, if that is nil, as they start.
func (s *recordedSet) state(words []uint64, rest *mover.State) (mover.State, error) {
	return s.set.StateOf(func(yield func(string, uint64) bool) {
		if rest != nil {
			s.set.Fields(rest)(yield)
		}
		for i := 0; i < len(words) && yield(s.fields[i], words[i]); i++ {
		}
	})
}

// matches reports whether a state has the recorded words, in the fields that both have.
func (s *recordedSet) matches(words []uint64, state *mover.State) bool {
	i := 0
	for _, word := range s.set.Fields(state) {
		if at := s.fieldIndex[i]; at >= 0 && words[at] != word {
			return false
		}
		i++
	}
	return true
}

// untrackedHash sums up the characters that are not tracked.
func untrackedHash(sim *mover.Sim) (hash uint64, found bool) {
	const odd = 0x9e3779b97f4a7c15
	n := 0
	for c := range sim.Characters() {
		if n++; n > maxTracked {
			hash = (hash + c.Hash()) * odd
		}
	}
	return hash, n > maxTracked
}
