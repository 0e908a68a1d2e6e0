package mover

import (
	"slices"

	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/settings"
)

// Settings are shared by all the modes of a set. Package settings lists them.
type Settings = settings.Settings

// Change alters one of the [Settings], for a whole set, in a mode, or while a modifier
// is in force. Package modifiers has a function to make each kind.
type Change struct {
	Setting string // in snake case
	Op      settings.Op
	Kind    param.Kind     // of the setting
	Value   Value[float64] // for a boolean, 1 or 0

	field *settings.Field
}

// Multiply multiplies a setting.
func Multiply(setting string, factor Value[float64]) Change {
	return Change{Setting: setting, Op: settings.OpMultiply, Kind: param.KindNumber, Value: factor}
}

func (c *Change) apply(t *Tick, s *Settings) { c.field.Apply(s, c.Op, c.Value.Get(t)) }

func (c Change) isComputed() bool { return c.Value.compute != nil }

// The settings that a formula reads without naming them.
var (
	gravityScale       = settings.Find("gravity_scale")
	walkableFloorAngle = settings.Find("walkable_floor_angle")
)

func (b *Builder) findSetting(name string, kind param.Kind) *settings.Field {
	f := settings.Find(name)
	if f == nil || f.Kind != kind {
		b.failOn(NameSetting, name, "there is no %s setting named %q", kind, name)
		return nil
	}
	return f
}

func (b *Builder) bindChanges(changes []Change) (bound []Change) {
	for _, c := range changes {
		if c.field = b.findSetting(c.Setting, c.Kind); c.field != nil {
			bound = append(bound, c)
			b.digest(c.Setting, c.Op, c.Value.constant)
		}
	}
	return bound
}

func (set *Set) overrides(s *State) []state.OverrideSlot {
	return set.slots.Overrides(s.words(), s.slots)
}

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
