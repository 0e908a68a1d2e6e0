package mover

import (
	"math"
	"math/bits"
	"slices"

	"github.com/footwork-go/footwork/mover/internal/state"
)

// Modifier alters settings in Go, where a list of [Change] will not do. Like a
// [Mode], it is a pointer to a struct of parameters, and it may be a [Starter], an
// [Ender] or a [RemovalGuard].
type Modifier interface {
	// Modify edits the settings that are being derived. It may be called any number
	// of times in a tick, so it must change nothing else.
	Modify(t *Tick, s *Settings)
}

// RemovalGuard is a modifier that cannot always end when it is due to, as a crouch
// cannot under a low roof. It stays in force while BlocksRemoval is true.
type RemovalGuard interface{ BlocksRemoval(t *Tick) bool }

// ModifierSpec gives a modifier its place in a set. It is in force while its
// condition holds, and once more for each time that it has been added and has not
// run out.
//
// All modifiers' replacements apply first, then their additions, then their
// multiplications, then their Go types. Within each, they apply by rising priority
// and then in the order in which they were declared, so the last has the last word.
type ModifierSpec struct {
	Name     string
	While    Value[bool]
	Duration Value[float64] // in seconds, when added; unset or negative lasts until removed
	Stacks   int            // most times that it counts at once, or 0 for no limit; adding one more renews the oldest
	Priority int
	Changes  []Change
	Modifier Modifier // optional
	// IgnoresEvents saves time, as [Rule.IgnoresEvents] does.
	IgnoresEvents bool
}

type modifierDef struct {
	ModifierSpec
	index int64
	bit   uint64
	hooks hooks
	guard RemovalGuard
}

const maxModifiers = 64

func (set *Set) timed(s *State) []state.ModifierSlot { return set.slots.Modifiers(s.words(), s.slots) }

func (t *Tick) dropTimed(drop func(state.ModifierSlot) bool) {
	t.s.slots.Set(state.Modifiers, len(slices.DeleteFunc(t.set.timed(t.s), drop)))
	t.settings = nil
}

// AddModifier puts a modifier in force for its duration. With no slot free, it is
// refused with an event.
func (t *Tick) AddModifier(name string) {
	def := t.set.modifier(name)
	if def == nil {
		t.refuse(name, "there is no such modifier")
		return
	}
	ends := Time(math.MaxInt64)
	if seconds := def.Duration.Get(t); def.Duration.IsSet() && seconds >= 0 {
		ends = t.now + Seconds(min(seconds, state.LongAgo))
	}
	slots := t.set.timed(t.s)
	if def.Stacks > 0 && t.timesAdded(def) >= def.Stacks {
		oldest := slices.IndexFunc(slots, func(slot state.ModifierSlot) bool { return slot.Def == def.index })
		slots = slices.Delete(slots, oldest, oldest+1)
	}
	if len(slots) == state.MaxModifiers {
		t.refuse(name, "too many modifiers have been added")
		return
	}
	t.s.slots.Set(state.Modifiers, len(append(slots, state.ModifierSlot{Def: def.index, Ends: ends})))
	t.noteModifier(def, true)
	t.settings = nil
}

// RemoveModifier takes back every addition of a modifier. Its condition, if it has
// one, still counts.
func (t *Tick) RemoveModifier(name string) {
	if def := t.set.modifier(name); def != nil {
		t.dropTimed(func(slot state.ModifierSlot) bool { return slot.Def == def.index })
	} else {
		t.refuse(name, "there is no such modifier")
	}
}

func (t *Tick) timesAdded(def *modifierDef) (n int) {
	for _, slot := range t.set.timed(t.s) {
		if slot.Def == def.index {
			n++
		}
	}
	return n
}

// updateModifiers starts and ends modifiers, then sizes the capsule to suit.
func (t *Tick) updateModifiers() {
	var added uint64
	if t.s.slots.Of(state.Modifiers) != 0 {
		t.dropTimed(func(slot state.ModifierSlot) bool { return slot.Ends <= t.now })
		for _, slot := range t.set.timed(t.s) {
			added |= 1 << slot.Def
		}
	}
	t.s.whileHolds = 0
	for _, def := range t.set.modifiers {
		if def.While.Get(t) {
			t.s.whileHolds |= def.bit
		}
		if on := (t.s.whileHolds|added)&def.bit != 0; on != (t.s.modifiers&def.bit != 0) {
			t.noteModifier(def, on)
		}
	}
	t.settings = nil
	t.fitCapsule()
}

func (t *Tick) noteModifier(def *modifierDef, on bool) {
	if on == (t.s.modifiers&def.bit != 0) {
		return
	}
	if def.guard != nil && !on && def.guard.BlocksRemoval(t) {
		return
	}
	t.s.modifiers ^= def.bit
	t.settings = nil
	if on {
		def.hooks.start(t)
	} else {
		def.hooks.end(t)
	}
}

// stacks returns how many times a modifier that is in force counts, or 1 for none.
func (t *Tick) stacks(def *modifierDef) int {
	if def == nil {
		return 1
	}
	n := t.timesAdded(def) + bits.OnesCount64(t.s.whileHolds&def.bit)
	if def.Stacks > 0 {
		n = min(n, def.Stacks)
	}
	return max(n, 1)
}

// modifierChange is one change of one modifier. A set keeps them in the order in
// which they apply.
type modifierChange struct {
	Change
	owner *modifierDef
}
