package ffi

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/bits"
	"strings"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/settings"
)

type input struct {
	id         int32
	buttons    uint32
	move       vector
	yaw, pitch float64
}

// SetInputs is fw_set_inputs.
//
//go:wasmexport fw_set_inputs
func SetInputs(handle int32, from unsafe.Pointer, count int32) int32 {
	return withSim(handle, func(s *sim) (int32, error) {
		inputs, err := view[input](from, count)
		s.steered = s.steered[:0]
		for i := range inputs {
			in := &inputs[i]
			c, err := s.character(in.id)
			if err != nil {
				return 0, err
			}
			if err = finite(in.move[0], in.move[1], in.move[2], in.yaw, in.pitch); err != nil {
				return 0, fmt.Errorf("in the input of character %d, %w", in.id, err)
			}
			s.steered = append(s.steered, c)
		}
		for i, c := range s.steered {
			in := &inputs[i]
			c.Move(s.axes.directionIn(in.move).MGL())
			c.Look(s.axes.yawIn(in.yaw), in.pitch*s.axes.pitch)
			c.Hold(^mover.Buttons(in.buttons), false)
			c.Hold(mover.Buttons(in.buttons), true)
		}
		return 0, err
	})
}

// Button is fw_button.
//
//go:wasmexport fw_button
func Button(handle, id int32, name unsafe.Pointer) int32 {
	return withCharacter(handle, id, func(_ *sim, c *mover.Component) (int32, error) {
		text, err := textAt(name)
		if button := c.Set().Button(text); button != 0 {
			return int32(bits.TrailingZeros32(uint32(button))), nil
		}
		return 0, cmp.Or(err, fmt.Errorf("set %q has no button named %q", c.Set().Name(), text))
	})
}

// Buttons is fw_buttons.
//
//go:wasmexport fw_buttons
func Buttons(handle, id int32, into unsafe.Pointer, capacity int32) int32 {
	return withCharacter(handle, id, func(_ *sim, c *mover.Component) (int32, error) {
		out, err := outputTo[int32](into, capacity)
		for _, button := range c.Set().Buttons() {
			*out.next() = nameOf(button.Name)
		}
		return out.count, err
	})
}

const (
	setAxis = iota
	setVector
	requestMode
	teleport
	launch
	setVelocity
	setGravity
	face
	setMode
	addModifier
	removeModifier
	cancelMoves
	setVar
	override
	clearOverride
	dismount
)

// Command is fw_command.
//
//go:wasmexport fw_command
func Command(handle, id, kind int32, name unsafe.Pointer, x, y, z float64) int32 {
	return withCharacter(handle, id, func(s *sim, c *mover.Component) (int32, error) {
		text, err := textAt(name)
		if err = cmp.Or(err, finite(x, y, z)); err != nil {
			return 0, err
		}
		switch kind {
		case setAxis:
			return 0, c.SetAxis(text, x)
		case setVector:
			return 0, c.SetVector(text, s.axes.directionIn(vector{x, y, z}).MGL())
		case requestMode:
			return 0, c.RequestMode(mover.ModeName(text))
		}
		if s.driver.authority() == nil {
			return 0, errOnClient
		}
		return 0, s.command(c, kind, strings.Clone(text), vector{x, y, z})
	})
}

func (s *sim) command(c *mover.Component, kind int32, name string, v vector) error {
	switch kind {
	case teleport:
		c.Teleport(s.axes.in(v).MGL())
	case launch:
		c.Launch(s.axes.in(v).MGL())
	case setVelocity:
		c.SetVelocity(s.axes.in(v).MGL())
	case setGravity:
		c.SetGravity(s.axes.in(v).MGL())
	case face:
		c.Face(s.axes.yawIn(v[0]))
	case dismount:
		c.Dismount()
	case setMode:
		return c.SetMode(mover.ModeName(name))
	case addModifier:
		return c.AddModifier(name)
	case removeModifier:
		return c.RemoveModifier(name)
	case cancelMoves:
		return c.CancelMoves(name)
	case clearOverride:
		return c.ClearOverride(name)
	case override:
		if f := settings.Find(name); f != nil && f.Kind == param.KindBool {
			return c.Override(name, v[0] != 0)
		}
		return c.Override(name, v[0])
	case setVar:
		switch was, _ := c.Read(name); was.(type) {
		case bool:
			return c.SetVar(name, v[0] != 0)
		case mgl64.Vec3:
			return c.SetVar(name, s.axes.directionIn(v))
		}
		return c.SetVar(name, v[0])
	default:
		return fmt.Errorf("%d is not a command", kind)
	}
	return nil
}

// Trigger is fw_trigger.
//
//go:wasmexport fw_trigger
func Trigger(handle, id int32, action, arguments unsafe.Pointer) int32 {
	return command(handle, id, func(s *sim, c *mover.Component) error {
		name, badName := ownTextAt(action)
		text, err := textAt(arguments)
		if err = cmp.Or(badName, err); err != nil {
			return err
		}
		var args mover.Args
		if err := json.Unmarshal([]byte(cmp.Or(text, "{}")), &args); err != nil {
			return fmt.Errorf("the arguments are not a JSON object: %w", err)
		}
		for key, value := range args {
			if list, _ := value.([]any); len(list) == 3 {
				x, hasX := list[0].(float64)
				y, hasY := list[1].(float64)
				if z, hasZ := list[2].(float64); hasX && hasY && hasZ {
					args[key] = s.axes.directionIn(vector{x, y, z})
				}
			}
		}
		return c.Trigger(name, args)
	})
}

// Mount is fw_mount.
//
//go:wasmexport fw_mount
func Mount(handle, id, mount int32, x, y, z float64, steers int32) int32 {
	return command(handle, id, func(s *sim, c *mover.Component) error {
		under, err := s.character(mount)
		if err = cmp.Or(err, finite(x, y, z)); err != nil {
			return err
		}
		return c.Mount(under, mover.Seat{Offset: s.axes.localIn(vector{x, y, z}), Steers: steers != 0})
	})
}
