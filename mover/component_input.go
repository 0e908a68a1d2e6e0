package mover

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/settings"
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

// KeepInputOf gives it the input that another has been given, as when a client has connected again. Either may be nil.
func (c *Component) KeepInputOf(old *Component) {
	if c != nil && old != nil && c != old {
		c.SetInput(c.set.TranslateInput(old.set, old.controls.given))
	}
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
		return c.set.errUnknown("mode", string(name))
	}
	return nil
}

func (c *Component) send(command Command) {
	command.Character = c.id
	c.sim.pending.Commands = append(c.sim.pending.Commands, command)
}

// sendNamed sends a command if the set has what it names.
func (c *Component) sendNamed(kind CommandKind, what, name string, known bool) error {
	if !known {
		return c.set.errUnknown(what, name)
	}
	c.send(Command{Kind: kind, Name: name})
	return nil
}

// Teleport moves the character to a position, or to a free spot near it. If there is
// none, it stays and an event says so.
func (c *Component) Teleport(position mgl64.Vec3) {
	c.send(Command{Kind: CommandTeleport, Value: geom.FromMGL(position)})
}

// Face turns the character to a yaw at once.
func (c *Component) Face(yaw float64) { c.send(Command{Kind: CommandFace, Value: pack(yaw)}) }

// Launch adds to the velocity and makes the character fall.
func (c *Component) Launch(velocity mgl64.Vec3) {
	c.send(Command{Kind: CommandLaunch, Value: geom.FromMGL(velocity)})
}

// SetVelocity replaces the velocity and leaves the mode as it is.
func (c *Component) SetVelocity(velocity mgl64.Vec3) {
	c.send(Command{Kind: CommandSetVelocity, Value: geom.FromMGL(velocity)})
}

// SetGravity changes gravity, in cm/s², and with it the character's up axis.
func (c *Component) SetGravity(gravity mgl64.Vec3) {
	c.send(Command{Kind: CommandSetGravity, Value: geom.FromMGL(gravity)})
}

// Mount seats the character on another. Its set needs a seated mode. A seat that is taken is
// refused with an event.
func (c *Component) Mount(mount *Component, place Seat) error {
	switch {
	case c.set.seatAt == 0:
		return fmt.Errorf("mover: set %q has no mode of the type seated", c.set.name)
	case mount == nil || mount == c || mount.sim != c.sim:
		return errors.New("mover: a mount must be another character of the same Sim")
	}
	c.send(Command{Kind: CommandMount, Value: place.Offset, Args: []Arg{{"mount", pack(float64(mount.id))}, {"steers", pack(place.Steers)}}})
	return nil
}

// askForSeat carries out a CommandMount before the tick, so that the seat is granted in it, and reports
// whether it did. The tick refuses one that is left.
func (c *Component) askForSeat(command *Command) bool {
	mount, place := command.seat()
	return command.Kind == CommandMount && c.set.askForSeat(&c.state, c.id, mount, place) == ""
}

// Dismount puts a seated character on a free spot beside its mount. If there is none, it stays
// and an event says so.
func (c *Component) Dismount() { c.send(Command{Kind: CommandDismount}) }

// SetMode changes the mode, whatever the transitions say.
func (c *Component) SetMode(name ModeName) error {
	return c.sendNamed(CommandSetMode, "mode", string(name), c.set.mode(name) != nil)
}

// AddModifier puts a modifier in force for its duration.
func (c *Component) AddModifier(name string) error {
	return c.sendNamed(CommandAddModifier, "modifier", name, c.set.modifier(name) != nil)
}

// RemoveModifier takes back every addition of a modifier.
func (c *Component) RemoveModifier(name string) error {
	return c.sendNamed(CommandRemoveModifier, "modifier", name, c.set.modifier(name) != nil)
}

// CancelMoves ends the layered moves of that name.
func (c *Component) CancelMoves(name string) error {
	known := slices.ContainsFunc(c.set.moves, func(def *moveDef) bool { return def.Name == name })
	return c.sendNamed(CommandCancelMoves, "layered move", name, known)
}

// SetVar sets a variable to a number, a bool or an mgl64.Vec3.
func (c *Component) SetVar(name string, value any) error {
	def := findVar(c.set.vars, name)
	if def == nil {
		return c.set.errUnknown("variable", name)
	}
	return c.sendValue(CommandSetVar, name, def.kind, value)
}

// Override gives this character its own value of a setting, a number or a bool, in
// place of the set's. Modes and modifiers still apply on top. A character may have
// eight.
func (c *Component) Override(setting string, value any) error {
	f := settings.Find(setting)
	if f == nil {
		return c.set.errUnknown("setting", setting)
	}
	return c.sendValue(CommandOverride, setting, f.Kind, value)
}

// ClearOverride goes back to the set's value of a setting.
func (c *Component) ClearOverride(setting string) error {
	return c.sendNamed(CommandClearOverride, "setting", setting, settings.Find(setting) != nil)
}

func (c *Component) sendValue(kind CommandKind, name string, want param.Kind, value any) error {
	packed, err := packAny(name, want, value)
	if err == nil {
		c.send(Command{Kind: kind, Name: name, Value: packed})
	}
	return err
}

// Args are the arguments of an action by name: numbers, bools and mgl64.Vec3s.
type Args map[string]any

// Trigger fires an action, or a transition, whatever its condition says. In a mode that
// it is not allowed from, or while it cools down, it is refused with an event.
func (c *Component) Trigger(action string, args Args) error {
	rule := c.set.rule(action)
	if rule == nil {
		return c.set.errUnknown("action", action)
	}
	command := Command{Kind: CommandTrigger, Name: action}
	for _, name := range slices.Sorted(maps.Keys(args)) {
		def := findVar(rule.params, name)
		if def == nil {
			return fmt.Errorf("mover: action %q has no parameter named %q", action, name)
		}
		value, err := packAny(name, def.kind, args[name])
		if err != nil {
			return err
		}
		command.Args = append(command.Args, Arg{name, value})
	}
	c.send(command)
	return nil
}

func packAny(name string, want param.Kind, value any) (geom.Vec3, error) {
	var packed geom.Vec3
	var kind param.Kind
	switch x := value.(type) {
	case float64:
		packed, kind = pack(x), param.KindNumber
	case float32:
		packed, kind = pack(float64(x)), param.KindNumber
	case int:
		packed, kind = pack(float64(x)), param.KindNumber
	case bool:
		packed, kind = pack(x), param.KindBool
	case mgl64.Vec3:
		packed, kind = geom.FromMGL(x), param.KindVector
	case geom.Vec3:
		packed, kind = x, param.KindVector
	}
	if kind != want || !collide.InBounds(packed) {
		return packed, fmt.Errorf("mover: %s takes a finite %s, not the %T %v", name, want, value, value)
	}
	return packed, nil
}
