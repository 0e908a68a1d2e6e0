package mover

import (
	"math"
	"math/bits"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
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

// readButtons finds presses and releases against the buttons kept in the state.
func (t *Tick) readButtons() {
	s, set := t.s, t.set
	down, was := t.input.Buttons&set.allButtons, Buttons(s.buttons)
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
	look := sanitize(geom.V(t.input.Yaw, t.input.Pitch, 0))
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
	if i := int(t.input.Mode); i >= 1 && i <= len(t.set.modes) {
		return t.set.modes[i-1].name
	}
	return ""
}

// Command is something that game code asks of a character, such as a teleport. It acts at
// the start of a tick. One that cannot be done is refused with an event.
type Command struct {
	Character ID
	Kind      CommandKind
	Name      string
	Value     geom.Vec3 // a number is in X, and true is 1
	Args      []Arg
}

// Arg is a named argument of a [Command], held as its Value is.
type Arg struct {
	Name  string
	Value geom.Vec3
}

// CommandKind says what a [Command] does.
type CommandKind uint8

// The kinds of command, with the fields that each reads. Their numbers never change.
const (
	CommandTrigger        CommandKind = iota + 1 // Name, Args
	CommandTeleport                              // Value
	CommandFace                                  // Value
	CommandLaunch                                // Value
	CommandSetVelocity                           // Value
	CommandSetGravity                            // Value
	CommandSetMode                               // Name
	CommandSetVar                                // Name, Value
	CommandAddModifier                           // Name
	CommandRemoveModifier                        // Name
	CommandCancelMoves                           // Name
	CommandOverride                              // Name, Value
	CommandClearOverride                         // Name
	CommandMount                                 // Value is the offset; Args are the mount's id, and whether the rider steers
	CommandDismount                              // Value
	CommandAddVelocity                           // Value
)

func (t *Tick) applyCommand(c *Command) {
	if !collide.InBounds(c.Value) {
		t.Fault("", "a command's value is not finite, or is absurdly large")
		return
	}
	switch c.Kind {
	case CommandTrigger:
		t.trigger(c.Name, c.Args)
	case CommandTeleport:
		t.Teleport(c.Value)
	case CommandFace:
		t.Face(c.Value.X)
	case CommandLaunch:
		t.Launch(c.Value, false, false)
	case CommandSetVelocity:
		t.WithOwnVelocity(func() { t.SetVelocity(c.Value) })
	case CommandAddVelocity:
		t.SetVelocity(t.s.velocity.Add(c.Value))
	case CommandSetGravity:
		t.SetGravity(c.Value)
	case CommandSetMode:
		t.SetMode(ModeName(c.Name))
	case CommandSetVar:
		t.setVar(c.Name, c.Value)
	case CommandAddModifier:
		t.AddModifier(c.Name)
	case CommandRemoveModifier:
		t.RemoveModifier(c.Name)
	case CommandCancelMoves:
		t.CancelMoves(c.Name)
	case CommandOverride, CommandClearOverride:
		t.override(c.Name, c.Value.X, c.Kind == CommandClearOverride)
	case CommandMount:
		t.Mount(c.seat())
	case CommandDismount:
		t.Dismount(c.Value)
	default:
		t.refuse(c.Name, "there is no such kind of command")
	}
	t.invalidateQueries()
}

// seat reads a CommandMount.
func (c *Command) seat() (mount ID, place Seat) {
	if len(c.Args) == 2 && c.Args[0].Value.X >= 0 && c.Args[0].Value.X <= math.MaxUint32 {
		return ID(c.Args[0].Value.X), Seat{c.Value, c.Args[1].Value.X != 0}
	}
	return 0, Seat{}
}

func (t *Tick) setVar(name string, value geom.Vec3) {
	if def := findVar(t.set.vars, name); def != nil {
		def.write(t, value)
		t.settings = nil
	} else {
		t.refuse(name, "there is no such variable")
	}
}
