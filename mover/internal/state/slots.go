package state

import (
	"fmt"
	"reflect"
	"unsafe"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/settings"
	"github.com/footwork-go/footwork/mover/world"
)

// How many slots of each kind one character has.
const (
	MaxMoves     = 4
	MaxModifiers = 8
	MaxOverrides = 8
)

// MoveSlot is the head of a running layered move's slot. The move's own fields, its
// payload, follow it. Slots are kept in the order in which they began.
type MoveSlot struct {
	Def      int64 // its index among the set's moves
	Began    world.Time
	Duration world.Time
	Added    geom.Vec3 // the part of the character's velocity that this move added
}

const moveHeadWords = int(unsafe.Sizeof(MoveSlot{}) / 8)

// ModifierSlot is a modifier that has been added for a time.
type ModifierSlot struct {
	Def  int64 // its index among the set's modifiers
	Ends world.Time
}

// OverrideSlot is a character's own value of a setting.
type OverrideSlot struct {
	Setting int64 // its index among the settings
	Value   float64
}

// Counts packs how many slots of each kind are in use, a byte each.
type Counts uint64

// SlotKind selects one of the [Counts].
type SlotKind uint

// The kinds of slot.
const (
	Moves SlotKind = 8 * iota
	Modifiers
	Overrides
)

// Of returns how many slots of a kind are in use.
func (c Counts) Of(kind SlotKind) int { return int(uint8(c >> kind)) }

// Set changes how many slots of a kind are in use.
func (c *Counts) Set(kind SlotKind, n int) { *c = *c&^(0xff<<kind) | Counts(n)<<kind }

// Slots says where in the states of one set the slots are. They follow the declared fields.
type Slots struct {
	Start int // the first word after the declared fields

	moveDefs, modifierDefs            int // how many the set has; with none, there are no such slots
	overridesAt, modifiersAt, movesAt int
	moveWords                         int // of one slot, with room for the largest payload
}

// NewSlots lays out the slots of a set that has moves with these payloads, and this many
// modifiers. allocate adds a field at the end of the layout and returns its first word.
func NewSlots(l *Layout, payloads []Layout, modifiers int, allocate func(name string, typ reflect.Type) int) Slots {
	s := Slots{Start: len(*l), moveDefs: len(payloads), modifierDefs: modifiers}
	s.overridesAt = allocate("overrides", reflect.TypeFor[[MaxOverrides]OverrideSlot]())
	if modifiers > 0 {
		s.modifiersAt = allocate("added_modifiers", reflect.TypeFor[[MaxModifiers]ModifierSlot]())
	}
	largest := 0
	for _, payload := range payloads {
		largest = max(largest, len(payload))
	}
	s.movesAt, s.moveWords = len(*l), moveHeadWords+largest
	for n := 0; n < MaxMoves && len(payloads) > 0; n++ {
		allocate(fmt.Sprintf("moves[%d]", n), reflect.TypeFor[MoveSlot]())
		allocate(fmt.Sprintf("moves[%d].data", n), reflect.ArrayOf(largest, reflect.TypeFor[uint64]()))
	}
	return s
}

// Move returns the head of a move's slot.
func (s *Slots) Move(words *Words, n int) *MoveSlot {
	return At[MoveSlot](words, s.movesAt+n*s.moveWords)
}

// Payload returns the first word of the payload in a move's slot.
func (s *Slots) Payload(n int) int { return s.movesAt + n*s.moveWords + moveHeadWords }

// RemoveMove empties a move's slot, and moves the later ones down.
func (s *Slots) RemoveMove(words *Words, counts *Counts, n int) {
	count, size := counts.Of(Moves), s.moveWords
	slots := words[s.movesAt:][:count*size]
	copy(slots[n*size:], slots[(n+1)*size:])
	clear(slots[(count-1)*size:])
	counts.Set(Moves, count-1)
}

// Modifiers returns the slots of modifiers that are in use, with the free ones as capacity.
func (s *Slots) Modifiers(words *Words, counts Counts) []ModifierSlot {
	if s.modifierDefs == 0 {
		return nil
	}
	return At[[MaxModifiers]ModifierSlot](words, s.modifiersAt)[:counts.Of(Modifiers)]
}

// Overrides returns the slots of overrides that are in use, with the free ones as capacity.
func (s *Slots) Overrides(words *Words, counts Counts) []OverrideSlot {
	return At[[MaxOverrides]OverrideSlot](words, s.overridesAt)[:counts.Of(Overrides)]
}

// Valid reports whether the slots in use exist, and name moves, modifiers and settings that do.
func (s *Slots) Valid(words *Words, counts Counts) bool {
	fits := func(kind SlotKind, limit, defs int) bool {
		return counts.Of(kind) == 0 || defs > 0 && counts.Of(kind) <= limit
	}
	if !fits(Moves, MaxMoves, s.moveDefs) || !fits(Modifiers, MaxModifiers, s.modifierDefs) || counts.Of(Overrides) > MaxOverrides {
		return false
	}
	valid := true
	for n := range counts.Of(Moves) {
		valid = valid && uint64(s.Move(words, n).Def) < uint64(s.moveDefs)
	}
	for _, slot := range s.Modifiers(words, counts) {
		valid = valid && uint64(slot.Def) < uint64(s.modifierDefs)
	}
	for _, slot := range s.Overrides(words, counts) {
		valid = valid && uint64(slot.Setting) < uint64(settings.Count())
	}
	return valid
}
