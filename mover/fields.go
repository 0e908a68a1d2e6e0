package mover

import (
	"iter"
)

// Fields goes through a state's fields: the name of each, as [Set.Diff] gives it, and
// its bits. Unlike [Set.AppendState], this form outlives a change to the set's fields,
// so it suits files.
func (set *Set) Fields(s *State) iter.Seq2[string, uint64] {
	return func(yield func(string, uint64) bool) {
		for i := range set.layout {
			if !yield(set.layout[i].Name, s.words()[i]) {
				return
			}
		}
	}
}

// StateOf returns the state that has these [Set.Fields], if it is safe to step. Those
// that the set lacks are dropped, and those that are not given take their start values.
func (set *Set) StateOf(fields iter.Seq2[string, uint64]) (State, error) {
	s := set.blank
	set.layout.Assign(s.words()[:], fields)
	return s, set.check(&s)
}
