package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// ID names a character in a [Sim]. It is never 0.
type ID uint32

// Frame is everything that comes from outside into one tick. A recording is a
// [Snapshot] and its frames. Games seldom need one: [Sim.NextFrame] gathers what has
// been asked of the Sim and its Components.
//
// Its parts take effect in the order of its fields.
type Frame struct {
	DT     Time
	Edits  []world.Edit
	Joins  []Character // one that is already there is replaced: a respawn
	Swaps  []Swap
	Leaves []ID
	// Proxies are characters that this Sim does not step but whom its own must meet,
	// such as the other players on a client.
	Proxies  []Proxy
	Inputs   []CharacterInput // a character with none has a zero Input
	Commands []Command
	// Faults are the batched proposals that fail. [Sim.Step] adds those that do, so that
	// stepping the same frame again fails them again.
	Faults []BatchFault
}

// Character is one character, whole.
type Character struct {
	ID    ID
	Set   *Set
	State State
	Input Input // of its latest tick, for whoever inspects it; no later tick reads it
}

// Replaces makes the character a respawn of the one that is in a state. It counts one more
// teleport than that, so that nothing is drawn between the two.
func (who *Character) Replaces(old *State) { who.State.teleports = old.teleports + 1 }

// Swap gives a character another set. What the two have under the same names carries
// over, so the character goes on from where it was.
type Swap struct {
	ID  ID
	Set *Set
}

// CharacterInput is one character's input for a tick.
type CharacterInput struct {
	ID    ID
	Input Input
}

// Command is something that game code asks of a character, at the start of a tick. The
// methods of [Component] make them. One that cannot be done is refused with an event.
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
)

func (t *Tick) applyCommand(c *Command) {
	if !t.accepts(c.Value, "a command's value is not finite, or is absurdly large") {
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
	default:
		t.refuse(c.Name, "there is no such kind of command")
	}
	t.forgetQueries()
}

func (t *Tick) setVar(name string, value geom.Vec3) {
	if def := findVar(t.set.vars, name); def != nil {
		def.write(t, value)
		t.settings = nil
	} else {
		t.refuse(name, "there is no such variable")
	}
}
