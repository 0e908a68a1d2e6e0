package mover

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
)

// controls merges the input of the frames that are drawn between two ticks. The latest
// stick and look win, and a press counts once however short it was.
type controls struct {
	given   Input
	sent    Buttons // down in the latest tick
	pressed Buttons // gone down since then
}

func (c *controls) setButtons(down Buttons) {
	c.pressed |= down &^ c.given.Buttons
	c.given.Buttons = down
}

// take gives the input for one tick. A button that was let go and pressed again since
// the last is up for this tick, so that the press is seen in the next.
func (c *controls) take(into *Input) {
	*into = c.given
	again := c.pressed & c.sent
	into.Buttons = (c.given.Buttons | c.pressed) &^ again
	c.sent, c.pressed = into.Buttons, again
}

// translate keeps what is being held when the character's set changes.
func (c *controls) translate(from, to *Set) {
	*c = controls{to.TranslateInput(from, c.given), to.translateButtons(from, c.sent), to.translateButtons(from, c.pressed)}
}

// TranslateInput returns an input for another set as one for this. Buttons, inputs and
// modes are matched by name, and what this set lacks is dropped.
func (set *Set) TranslateInput(from *Set, old Input) Input {
	in := Input{Move: old.Move, Yaw: old.Yaw, Pitch: old.Pitch, Buttons: set.translateButtons(from, old.Buttons)}
	for _, was := range from.inputs {
		if is, err := set.input(was.Name, was.Kind); err == nil {
			copy(in.Custom[is.Slot:], old.Custom[was.Slot:][:was.width()])
		}
	}
	if i := int(old.Mode); i >= 1 && i <= len(from.modes) {
		if mode := set.mode(from.modes[i-1].name); mode != nil {
			in.Mode = uint8(mode.index + 1)
		}
	}
	return in
}

func (set *Set) translateButtons(from *Set, old Buttons) (buttons Buttons) {
	for i, button := range from.buttons {
		if old&(1<<i) != 0 {
			buttons |= set.Button(button.Name)
		}
	}
	return buttons
}

func (spec InputSpec) width() int {
	if spec.Kind == param.KindVector {
		return 3
	}
	return 1
}

func (set *Set) input(name string, kind param.Kind) (InputSpec, error) {
	i := slices.IndexFunc(set.inputs, func(spec InputSpec) bool { return spec.Name == name && spec.Kind == kind })
	if i < 0 {
		return InputSpec{}, set.lacks(string(kind)+" input", name)
	}
	return set.inputs[i], nil
}

func (set *Set) lacks(what, name string) error {
	return fmt.Errorf("mover: set %q has no %s named %q", set.name, what, name)
}

// Move sets the movement that is asked for, in world space, of length up to 1. Like all
// input it holds until it is changed.
func (c *Component) Move(direction mgl64.Vec3) { c.controls.given.Move = geom.FromMGL(direction) }

// Look sets where the player looks, in degrees. Pitch is positive upwards.
func (c *Component) Look(yaw, pitch float64) {
	c.controls.given.Yaw, c.controls.given.Pitch = yaw, pitch
}

// Hold puts buttons down or lets them go. A press counts even if it is over before the
// next tick.
func (c *Component) Hold(buttons Buttons, down bool) {
	if down {
		c.controls.setButtons(c.controls.given.Buttons | buttons)
	} else {
		c.controls.setButtons(c.controls.given.Buttons &^ buttons)
	}
}

// Tap presses buttons for one tick.
func (c *Component) Tap(buttons Buttons) { c.controls.pressed |= buttons }

// SetInput replaces the whole input.
func (c *Component) SetInput(in Input) {
	c.controls.setButtons(in.Buttons)
	c.controls.given = in
}

// SetAxis sets one of the set's own inputs that is a number.
func (c *Component) SetAxis(name string, value float64) error {
	spec, err := c.set.input(name, param.KindNumber)
	if err == nil {
		c.controls.given.Custom[spec.Slot] = value
	}
	return err
}

// SetVector sets one of the set's own inputs that is a vector.
func (c *Component) SetVector(name string, value mgl64.Vec3) error {
	spec, err := c.set.input(name, param.KindVector)
	if err == nil {
		copy(c.controls.given.Custom[spec.Slot:], value[:])
	}
	return err
}

// RequestMode puts a mode in the input, or none if the name is empty. It is for the
// set's transitions to grant; [Component.SetMode] does not ask.
func (c *Component) RequestMode(name ModeName) error {
	switch mode := c.set.mode(name); {
	case mode != nil:
		c.controls.given.Mode = uint8(mode.index + 1)
	case name == "":
		c.controls.given.Mode = 0
	default:
		return c.set.lacks("mode", string(name))
	}
	return nil
}
