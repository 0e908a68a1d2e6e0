package mover

import (
	"math/bits"
	"reflect"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/param"
)

// Input is what a player or an AI asks of a character for one tick. The tick clamps
// it, so no input gives more than the set allows.
type Input struct {
	Move       geom.Vec3 // in world space, of length up to 1
	Yaw, Pitch float64   // where the player looks; pitch is positive upwards
	Buttons    Buttons   // those that are down
	// Mode requests a mode, as its place in [Set.Modes] counting from 1. Nothing comes
	// of it unless a transition reads it.
	Mode uint8
	// Custom holds the set's own inputs, as [Set.Inputs] lays them out.
	Custom [8]float64
}

// Buttons is a set of buttons, one bit each.
type Buttons uint32

// The buttons that every set has. [Set.Button] finds a set's own.
const (
	Jump Buttons = 1 << iota
	Crouch
	Sprint
	Walk
)

const maxButtons = 32

// ButtonSpec declares a button.
type ButtonSpec struct {
	Name   string
	Buffer float64 // a press waits this many seconds to be used
	Toggle bool    // each press turns it on or off
}

type buttonDef struct {
	ButtonSpec
	buffer    Time
	pressedAt int // the word with the waiting press's stamp
}

// Button declares a button, or changes how one that is already declared behaves.
func (b *Builder) Button(spec ButtonSpec) Buttons {
	i := b.set.buttonIndex(spec.Name)
	if i < 0 {
		if i = len(b.set.buttons); !b.room("buttons", i, maxButtons) {
			return 0
		}
		b.set.buttons = append(b.set.buttons, buttonDef{})
	}
	b.set.buttons[i].ButtonSpec = spec
	return 1 << i
}

// FindButton returns the button of that name, or 0 if none has been declared.
func (b *Builder) FindButton(name string) Buttons { return b.set.Button(name) }

// InputSpec describes one of a set's own inputs.
type InputSpec struct {
	Name string
	Kind param.Kind
	// Slot is where it starts in [Input.Custom]. A vector takes three.
	Slot int
	// Min and Max bound a number. Max bounds a vector's length.
	Min, Max float64
}

// NewInput declares an input of the set's own, and returns the Value that reads it.
// A number is kept between low and high, and a vector's length under high.
func NewInput[T float64 | geom.Vec3](b *Builder, name string, low, high float64) Value[T] {
	spec := InputSpec{name, param.KindOf[T](), b.inputSlots, low, high}
	if b.inputSlots += int(reflect.TypeFor[T]().Size() / 8); b.inputSlots > len(Input{}.Custom) {
		b.failOn(NameInput, name, "input %q does not fit: a set's own inputs hold at most %d numbers, a vector being three", name, len(Input{}.Custom))
		return Value[T]{}
	}
	b.set.inputs = append(b.set.inputs, spec)
	b.digest(spec)
	value := Func(func(t *Tick) T { return unpack[T](spec.read(t.raw)) })
	b.values[valueKey{NameInput, name}] = value
	return value
}

func (spec InputSpec) read(in *Input) geom.Vec3 {
	x := in.Custom[spec.Slot:]
	if spec.Kind == param.KindVector {
		return sanitize(geom.V(x[0], x[1], x[2])).ClampLen(spec.Max)
	}
	return geom.Vec3{X: geom.Clamp(sanitize(geom.Vec3{X: x[0]}).X, spec.Min, spec.Max)}
}

// sanitize turns an input that is not finite, or too large to square, into none.
func sanitize(v geom.Vec3) geom.Vec3 {
	if geom.Finite(v.LenSq()) {
		return v
	}
	return geom.Vec3{}
}

func (set *Set) buttonIndex(name string) int {
	return slices.IndexFunc(set.buttons, func(b buttonDef) bool { return b.Name == name })
}

// readButtons finds presses and releases against the buttons kept in the state.
func (t *Tick) readButtons() {
	s, set := t.s, t.set
	down, was := t.raw.Buttons&set.allButtons, Buttons(s.buttons)
	t.pressed, t.released = down&^was, was&^down
	toggled := (Buttons(s.buttons>>32) ^ t.pressed) & set.toggles
	s.buttons = uint64(toggled)<<32 | uint64(down)
	for waiting := Buttons(s.buffered) | t.pressed&set.buffered; waiting != 0; waiting &= waiting - 1 {
		i := bits.TrailingZeros32(uint32(waiting))
		button := Buttons(1) << i
		if set.buffered&button == 0 {
			continue
		}
		pressedAt := at[state.Stamp](s, set.buttons[i].pressedAt)
		if t.pressed&button != 0 {
			*pressedAt = state.StampOf(t.now)
		}
		if pressedAt.Age(t.now) <= set.buttons[i].buffer {
			t.pressed |= button
		}
	}
	s.buffered = uint64(t.pressed & set.buffered)
}

// MoveInput returns the movement that is asked for, of length up to 1.
func (t *Tick) MoveInput() geom.Vec3 { return t.move }

// Held reports whether any of the buttons is down or, if it toggles, on.
func (t *Tick) Held(b Buttons) bool {
	return (Buttons(t.s.buttons)&^t.set.toggles|Buttons(t.s.buttons>>32))&b != 0
}

// Pressed reports whether any of the buttons has a press that has not been spent:
// one made in this tick, or one that waits in its buffer.
func (t *Tick) Pressed(b Buttons) bool { return t.pressed&b != 0 }

// Released reports whether any of the buttons was let go in this tick.
func (t *Tick) Released(b Buttons) bool { return t.released&b != 0 }

// Spend uses up the buttons' presses, so that nothing else acts on them.
func (t *Tick) Spend(b Buttons) {
	t.pressed &^= b
	t.s.buffered &^= uint64(b)
}

// LookAngles returns the yaw and pitch at which the player looks.
func (t *Tick) LookAngles() (yaw, pitch float64) {
	look := sanitize(geom.V(t.raw.Yaw, t.raw.Pitch, 0))
	return geom.WrapDegrees(look.X), geom.Clamp(look.Y, -90, 90)
}

// Look returns the unit vector along which the player looks.
func (t *Tick) Look() geom.Vec3 {
	yaw, pitch := t.LookAngles()
	sin, cos := geom.SinCos(pitch)
	return t.s.direction(yaw).Scale(cos).AddScaled(t.s.up, sin)
}

// RequestedMode returns the mode that the input asks for, if any.
func (t *Tick) RequestedMode() ModeName {
	if i := int(t.raw.Mode); i >= 1 && i <= len(t.set.modes) {
		return t.set.modes[i-1].name
	}
	return ""
}
