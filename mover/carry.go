package mover

import (
	"reflect"
	"slices"

	"github.com/footwork-go/footwork/mover/internal/state"
)

// migrate returns a state of another set as a state of this one. Fields, modes,
// buttons, modifiers and moves are matched by name; what is new takes its start
// value, and what is gone is dropped.
func (set *Set) migrate(from *Set, old *State) State {
	s := set.blank
	set.layout[:set.slots.Start].Migrate(s.words()[:], from.layout, old.words()[:])
	s.slots = 0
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
	for _, slot := range from.timed(old) {
		if def := set.modifier(from.modifiers[slot.Def].Name); def != nil {
			slot.Def = def.index
			n := s.slots.Of(state.Modifiers)
			s.slots.Set(state.Modifiers, n+1)
			set.timed(s)[n] = slot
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
