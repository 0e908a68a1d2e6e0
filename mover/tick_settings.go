package mover

import (
	"math"
	"math/bits"
	"slices"

	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/settings"
)

// A formula in a setting reads other settings as they finally are, so each setting is
// derived when it is first read. Settings that read each other in a cycle, or a setting
// that reads itself, have no final value to read: they are derived together, in the order
// of their changes, and each change reads what those before it have left.

const (
	maxSettings = 96 // fields of Settings
	derived     = -1 // the depth of a setting that has had all its changes
)

// derivation is the work in progress on a tick's settings.
type derivation struct {
	depth   int8              // how many settings wait for one another; zero when none is being derived
	depths  [maxSettings]int8 // the depth at which each is being derived, or zero before that
	cyclic  [maxSettings]bool
	restart bool // a cycle has been found, so the work is to be done again

	// Scratch space.
	trial    Settings
	override Change
}

// Settings returns the settings in force. They are derived afresh from the set's,
// the character's own, the mode's and the modifiers', so they must not be changed.
func (t *Tick) Settings() *Settings {
	if t.settings == nil {
		return t.deriveSettings()
	}
	return t.settings
}

// settingsFor is [Tick.Settings] for a caller that reads only one of them.
func (t *Tick) settingsFor(f *settings.Field) *Settings {
	if t.settings == nil {
		return t.deriveFor(f)
	}
	return t.settings
}

func (t *Tick) deriveFor(f *settings.Field) *Settings {
	d := &t.derivation
	if d.depth == 0 {
		return t.deriveSettings()
	}
	t.derive(f)
	if d.depths[f.Index] != derived || t.s.modifiers == 0 {
		return &t.derived
	}
	d.trial = t.derived // modifiers' Go types come last, so they are tried on a copy
	t.finishSettings(&d.trial)
	t.settings = nil
	return &d.trial
}

func (t *Tick) deriveSettings() *Settings {
	d := &t.derivation
	if d.depth > 0 { // a Go function in a change asks, and it may read any of them
		for i := range settings.Count() {
			t.derive(settings.At(i))
		}
		return &t.derived
	}
	t.crouching = false
	if t.mode.constant && t.s.modifiers == 0 && t.s.slots.Of(state.Overrides) == 0 {
		t.settings = &t.mode.settings
		return t.settings
	}
	d.cyclic, d.restart = [maxSettings]bool{}, true
	for events, probes := len(t.events), t.probesFresh; d.restart; {
		t.events, t.probesFresh = t.events[:events], probes // what came of an abandoned attempt
		t.derived, d.depths, d.restart = t.set.settings, [maxSettings]int8{}, false
		t.eachChange(func(c *Change, _ *modifierDef) { t.derive(c.field) })
	}
	t.finishSettings(&t.derived)
	return t.settings
}

// eachChange visits the changes that are in force, in the order in which they apply.
func (t *Tick) eachChange(visit func(c *Change, owner *modifierDef)) {
	for i := range t.set.changes {
		visit(&t.set.changes[i], nil)
	}
	for _, o := range t.set.overrides(t.s) {
		t.derivation.override = Change{Value: Const(o.Value), field: settings.At(int(o.Setting))}
		visit(&t.derivation.override, nil)
	}
	for i := range t.mode.changes {
		visit(&t.mode.changes[i], nil)
	}
	for _, c := range t.set.modifierChanges {
		if t.s.modifiers&c.owner.bit != 0 {
			visit(&c.Change, c.owner)
		}
	}
}

// derive applies all the changes of a setting, unless that has been begun.
func (t *Tick) derive(f *settings.Field) {
	d := &t.derivation
	switch depth := d.depths[f.Index]; {
	case d.restart || depth == derived || depth > 0 && depth == d.depth:
		return
	case depth > 0:
		for i := range d.depths {
			d.cyclic[i] = d.cyclic[i] || d.depths[i] >= depth
		}
		d.restart = true
		return
	}
	d.depth++
	d.setDepth(f, d.depth)
	t.eachChange(func(c *Change, owner *modifierDef) {
		if d.depths[c.field.Index] == d.depth {
			for range t.stacks(owner) {
				c.apply(t, &t.derived)
			}
		}
	})
	d.setDepth(f, derived)
	d.depth--
	t.derived.Refresh()
}

// setDepth sets the depth of a setting, and of those that are derived together with it.
func (d *derivation) setDepth(f *settings.Field, depth int8) {
	d.depths[f.Index] = depth
	for i := 0; d.cyclic[f.Index] && i < maxSettings; i++ {
		if d.cyclic[i] {
			d.depths[i] = depth
		}
	}
}

// finishSettings puts settings in force, and lets the modifiers' Go types edit them.
func (t *Tick) finishSettings(s *Settings) {
	t.settings = s
	for left := t.s.modifiers; left != 0; left &= left - 1 {
		if def := t.set.modifiers[bits.TrailingZeros64(left)]; def.Modifier != nil {
			for range t.stacks(def) {
				def.Modifier.Modify(t, s)
			}
		}
	}
	s.Refresh()
}

// The settings that a formula reads without naming them.
var (
	gravityScale       = settings.Find("gravity_scale")
	walkableFloorAngle = settings.Find("walkable_floor_angle")
)

// override gives this character its own value of a setting, or takes it away.
func (t *Tick) override(name string, value float64, clearing bool) {
	f := settings.Find(name)
	slots := slices.DeleteFunc(t.set.overrides(t.s), func(o state.OverrideSlot) bool { return f != nil && o.Setting == int64(f.Index) })
	switch {
	case f == nil:
		t.refuse(name, "there is no such setting")
	case clearing:
	case len(slots) == state.MaxOverrides:
		t.refuse(name, "too many settings are overridden")
	default:
		slots = append(slots, state.OverrideSlot{Setting: int64(f.Index), Value: value})
	}
	t.s.slots.Set(state.Overrides, len(slots))
	t.settings = nil
}

func (t *Tick) removeAddedModifiers(drop func(state.ModifierSlot) bool) {
	t.s.slots.Set(state.Modifiers, len(slices.DeleteFunc(t.set.addedModifiers(t.s), drop)))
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
	slots := t.set.addedModifiers(t.s)
	if def.Stacks > 0 && t.timesAdded(def) >= def.Stacks {
		oldest := slices.IndexFunc(slots, func(slot state.ModifierSlot) bool { return slot.Def == def.index })
		slots = slices.Delete(slots, oldest, oldest+1)
	}
	if len(slots) == state.MaxModifiers {
		t.refuse(name, "too many modifiers have been added")
		return
	}
	t.s.slots.Set(state.Modifiers, len(append(slots, state.ModifierSlot{Def: def.index, Ends: ends})))
	t.setModifierActive(def, true)
	t.settings = nil
}

// RemoveModifier takes back every addition of a modifier. Its condition, if it has
// one, still counts.
func (t *Tick) RemoveModifier(name string) {
	if def := t.set.modifier(name); def != nil {
		t.removeAddedModifiers(func(slot state.ModifierSlot) bool { return slot.Def == def.index })
	} else {
		t.refuse(name, "there is no such modifier")
	}
}

func (t *Tick) timesAdded(def *modifierDef) (n int) {
	for _, slot := range t.set.addedModifiers(t.s) {
		if slot.Def == def.index {
			n++
		}
	}
	return n
}

// updateModifiers starts and ends modifiers, then sizes the shape to suit.
func (t *Tick) updateModifiers() {
	var added uint64
	if t.s.slots.Of(state.Modifiers) != 0 {
		t.removeAddedModifiers(func(slot state.ModifierSlot) bool { return slot.Ends <= t.now })
		for _, slot := range t.set.addedModifiers(t.s) {
			added |= 1 << slot.Def
		}
	}
	t.s.whileHolds = 0
	for _, def := range t.set.modifiers {
		if def.While.Get(t) {
			t.s.whileHolds |= def.bit
		}
		if on := (t.s.whileHolds|added)&def.bit != 0; on != (t.s.modifiers&def.bit != 0) {
			t.setModifierActive(def, on)
		}
	}
	t.settings = nil
	t.fitShape()
}

func (t *Tick) setModifierActive(def *modifierDef, on bool) {
	if on == (t.s.modifiers&def.bit != 0) {
		return
	}
	if def.guard != nil && !on && def.guard.BlocksRemoval(t) {
		return
	}
	if def.Shape != nil && !on && !t.HasRoomFor(t.shapeWith(t.s.modifiers&^def.bit)) {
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
