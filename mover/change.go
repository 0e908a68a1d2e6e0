package mover

import (
	"reflect"
	"slices"
	"unsafe"

	"github.com/footwork-go/footwork/mover/geom"
)

// Change alters one of the [Settings]. Make one with [SetTo], [Switch], [Add] or
// [Multiply], naming the setting in snake case.
type Change struct {
	name  string
	op    operation
	kind  Kind
	value Value[float64]

	setting *setting
}

// Operations are applied in this order.
type operation int

const (
	opSet operation = iota
	opAdd
	opMultiply
)

// SetTo replaces a setting that is a number.
func SetTo(setting string, value Value[float64]) Change {
	return Change{name: setting, op: opSet, kind: KindNumber, value: value}
}

// Switch replaces a setting that is a boolean.
func Switch(setting string, on Value[bool]) Change {
	value := Func(func(t *Tick) float64 { return pack(on.Get(t)).X })
	if constant, ok := on.Constant(); ok {
		value = Const(pack(constant).X)
	}
	return Change{name: setting, op: opSet, kind: KindBool, value: value}
}

// Add adds to a setting.
func Add(setting string, amount Value[float64]) Change {
	return Change{name: setting, op: opAdd, kind: KindNumber, value: amount}
}

// Multiply multiplies a setting.
func Multiply(setting string, factor Value[float64]) Change {
	return Change{name: setting, op: opMultiply, kind: KindNumber, value: factor}
}

func (c *Change) apply(t *Tick, s *Settings) {
	x := c.value.Get(t)
	switch c.op {
	case opAdd:
		x += *c.setting.number(s)
	case opMultiply:
		x *= *c.setting.number(s)
	}
	c.setting.put(s, x)
}

func (c Change) isComputed() bool { return c.value.compute != nil }

// setting reaches one field of Settings without reflection.
type setting struct {
	Param
	slot   int // its place in the table
	offset uintptr
}

// The settings that a formula reads without naming them.
var (
	gravityScale       = settingNamed("gravity_scale")
	walkableFloorAngle = settingNamed("walkable_floor_angle")
)

func settingNamed(name string) *setting {
	set := Set{settingTable: newSettingTable()}
	return &set.settingTable[set.settingIndex(name)]
}

func newSettingTable() []setting {
	var table []setting
	for i, p := range settingParams() {
		table = append(table, setting{p, i, reflect.TypeFor[Settings]().FieldByIndex(p.index).Offset})
	}
	return table
}

func (f *setting) number(s *Settings) *float64 {
	return (*float64)(unsafe.Add(unsafe.Pointer(s), f.offset))
}

func (f *setting) flag(s *Settings) *bool { return (*bool)(unsafe.Add(unsafe.Pointer(s), f.offset)) }

// put keeps the setting within its range, and as it was if x is not a number.
func (f *setting) put(s *Settings, x float64) {
	switch {
	case f.Kind == KindBool:
		*f.flag(s) = x != 0
	case geom.Finite(x):
		*f.number(s) = geom.Clamp(x, f.Min, f.Max)
	}
}

func (set *Set) settingIndex(name string) int {
	return slices.IndexFunc(set.settingTable, func(f setting) bool { return f.Name == name })
}

func (b *Builder) findSetting(name string, kind Kind) *setting {
	i := b.set.settingIndex(name)
	if i < 0 || b.set.settingTable[i].Kind != kind {
		b.failOn(NameSetting, name, "there is no %s setting named %q", kind, name)
		return nil
	}
	return &b.set.settingTable[i]
}

func (b *Builder) bindChanges(changes []Change) (bound []Change) {
	for _, c := range changes {
		if c.setting = b.findSetting(c.name, c.kind); c.setting != nil {
			bound = append(bound, c)
			b.digest(c.name, c.op, c.value.constant)
		}
	}
	return bound
}

// maxOverrides is how many settings one character may have of its own.
const maxOverrides = 8

type overrideSlot struct {
	setting int64
	value   float64
}

func (set *Set) overrides(s *State) []overrideSlot {
	return at[[maxOverrides]overrideSlot](s, set.overridesAt)[:s.slots.of(overrideSlots)]
}

// override gives this character its own value of a setting, or takes it away.
func (t *Tick) override(name string, value float64, clearing bool) {
	index := int64(t.set.settingIndex(name))
	slots := slices.DeleteFunc(t.set.overrides(t.s), func(o overrideSlot) bool { return o.setting == index })
	switch {
	case index < 0:
		t.refuse(name, "there is no such setting")
	case clearing:
	case len(slots) == maxOverrides:
		t.refuse(name, "too many settings are overridden")
	default:
		slots = append(slots, overrideSlot{index, value})
	}
	t.s.slots.set(overrideSlots, len(slots))
	t.settings = nil
}
