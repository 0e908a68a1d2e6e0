package mover

import (
	"math/bits"

	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/param"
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

// Setting returns a Value that reads a setting by name, as it stands after modes and
// modifiers have had their say. In a [Change] of that same setting, or of one that it
// depends on, it reads what the changes before that one have left.
func Setting[T float64 | bool](b *Builder, name string) Value[T] {
	f := b.findSetting(name, param.KindOf[T]())
	if f == nil {
		return Value[T]{}
	}
	var read any = func(t *Tick) float64 { return *f.Number(t.settingsFor(f)) }
	if f.Kind == param.KindBool {
		read = func(t *Tick) bool { return *f.Bool(t.settingsFor(f)) }
	}
	return Func(read.(func(*Tick) T))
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
	d.mark(f, d.depth)
	t.eachChange(func(c *Change, owner *modifierDef) {
		if d.depths[c.field.Index] == d.depth {
			for range t.stacks(owner) {
				c.apply(t, &t.derived)
			}
		}
	})
	d.mark(f, derived)
	d.depth--
	t.derived.Refresh()
}

// mark sets the depth of a setting, and of those that are derived together with it.
func (d *derivation) mark(f *settings.Field, depth int8) {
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
