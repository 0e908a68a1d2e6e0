package mover

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"reflect"
	"slices"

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
	if w.Delta(s.words()[:set.pressureAt], from); s.has(flagPhysical) {
		w.Delta(s.words()[set.pressureAt:len(set.layout)], from[min(set.pressureAt, len(from)):])
	}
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
	read.extent = set.blank.extent
	if r.Delta(read.words()[:set.pressureAt]); read.has(flagPhysical) {
		r.Delta(read.words()[set.pressureAt:len(set.layout)])
	} else {
		*set.pressureOf(&read) = pressure{}
	}
	if r.Err != nil {
		return nil, errors.New("mover: the encoded state is cut short")
	}
	if err := set.validate(&read); err != nil {
		return nil, err
	}
	*s = read
	return r.Bytes, nil
}

// unitSlack is far more than rounding leaves the squared length of a unit vector from 1.
const unitSlack = 1e-6

// validate refuses a state that no tick of this set could have made.
func (set *Set) validate(s *State) error {
	if !set.indexesValid(s) {
		return fmt.Errorf("mover: the state names a mode, move or modifier that set %q does not have", set.name)
	}
	for i := range set.layout {
		if w := set.wordAt(s, i); !w.Allows(s.words()[i]) {
			return fmt.Errorf("mover: %s cannot be %s", w.Name, w.Format(s.words()[i]))
		}
	}
	unit := func(v geom.Vec3) bool { return math.Abs(v.LenSq()-1) < unitSlack }
	if !s.shapeValid() || !unit(s.up) || !unit(s.east) || !collide.InBounds(s.position) || !collide.InBounds(s.moved.Scale(0.5)) || !collide.InBounds(s.velocity) {
		return errors.New("mover: the state's shape, axes, position or velocity is out of range")
	}
	return nil
}

// indexesValid reports whether all that a state names by index is in the set.
func (set *Set) indexesValid(s *State) bool {
	modes := uint64(len(set.modes))
	return uint64(s.mode) < modes && uint64(s.previousMode) < modes && s.modifiers>>len(set.modifiers) == 0 &&
		s.extent == set.blank.extent && s.has(flagShaped) == (s.bodyAt != 0) &&
		s.buffered>>len(set.buttons) == 0 && set.slots.Valid(s.words(), s.slots)
}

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
	if s.has(flagShaped) != (s.bodyAt != 0) {
		set.migrateShape(&s)
	}
	return s, set.validate(&s)
}

func (set *Set) moveSlot(s *State, n int) *state.MoveSlot { return set.slots.Move(s.words(), n) }

func (set *Set) addedModifiers(s *State) []state.ModifierSlot {
	return set.slots.Modifiers(s.words(), s.slots)
}

func (set *Set) overrides(s *State) []state.OverrideSlot {
	return set.slots.Overrides(s.words(), s.slots)
}

// migrate returns a state of another set as a state of this one. Fields, modes,
// buttons, modifiers and moves are matched by name; what is new takes its start
// value, and what is gone is dropped.
func (set *Set) migrate(from *Set, old *State) State {
	s := set.blank
	set.layout[:set.slots.Start].Migrate(s.words()[:], from.layout, old.words()[:])
	s.slots, s.flags = 0, s.flags&^flagDriven
	*set.pressureOf(&s) = *from.pressureOf(old)
	set.migrateShape(&s)
	set.migrateMode(&s, from, old)
	set.migrateButtons(&s, from, old)
	set.migrateModifiers(&s, from, old)
	set.migrateMoves(&s, from, old)
	s.slots.Set(state.Overrides, len(from.overrides(old)))
	copy(set.overrides(&s), from.overrides(old))
	return s
}

func (set *Set) migrateMode(s *State, from *Set, old *State) {
	was := from.modes[old.mode]
	mode := set.mode(was.name)
	if mode == nil {
		mode = set.start
	}
	if mode.name != was.name || reflect.TypeOf(mode.impl) != reflect.TypeOf(was.impl) {
		s.flags |= flagUnstarted
	}
	if !mode.traits.Ragdoll {
		s.flags &^= flagLimp
	}
	s.mode, s.previousMode = mode.index, mode.index
	if previous := set.mode(from.modes[old.previousMode].name); previous != nil {
		s.previousMode = previous.index
	}
}

func (set *Set) migrateButtons(s *State, from *Set, old *State) {
	s.buttons, s.buffered = 0, 0
	for i, button := range set.buttons {
		j := from.buttonIndex(button.Name)
		if j < 0 {
			continue
		}
		s.buttons |= (old.buttons >> j & 1) << i
		if button.Toggle {
			s.buttons |= (old.buttons >> (32 + j) & 1) << (32 + i)
		}
		if button.Buffer > 0 {
			s.buffered |= (old.buffered >> j & 1) << i
		}
	}
}

func (set *Set) migrateModifiers(s *State, from *Set, old *State) {
	s.modifiers, s.whileHolds = 0, 0
	for _, def := range set.modifiers {
		if was := from.modifier(def.Name); was != nil && old.modifiers&was.bit != 0 {
			s.modifiers |= def.bit
		}
	}
	for _, slot := range from.addedModifiers(old) {
		if def := set.modifier(from.modifiers[slot.Def].Name); def != nil {
			slot.Def = def.index
			n := s.slots.Of(state.Modifiers)
			s.slots.Set(state.Modifiers, n+1)
			set.addedModifiers(s)[n] = slot
		}
	}
}

func (set *Set) migrateMoves(s *State, from *Set, old *State) {
	for n := range old.slots.Of(state.Moves) {
		slot := *from.moveSlot(old, n)
		was := from.moves[slot.Def]
		i := slices.IndexFunc(set.moves, func(def *moveDef) bool {
			return def.key == was.key && reflect.TypeOf(def.impl) == reflect.TypeOf(was.impl) && slices.Equal(def.layout, was.layout)
		})
		if i < 0 {
			continue
		}
		into := s.slots.Of(state.Moves)
		s.slots.Set(state.Moves, into+1)
		slot.Def = int64(i)
		*set.moveSlot(s, into) = slot
		copy(s.words()[set.slots.Payload(into):][:len(was.layout)], old.words()[from.slots.Payload(n):])
	}
}
