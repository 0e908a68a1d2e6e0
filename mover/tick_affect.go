package mover

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// The limits of [Tick.Affect]. What is beyond one is refused with an event.
const (
	MaxAffects    = 16 // that a character sends in a tick, and that it takes; there, the lowest ids come first
	MaxAffectArgs = 8
	maxAffectHops = 4 // an effect may cause another in return, but not for ever
)

// affect is a command from one character to another, with room for its arguments.
type affect struct {
	command  Command
	from     ID
	argCount int
	args     [MaxAffectArgs]Arg
}

// Affect gives another character, such as one that a probe has met, the [Command] with these
// fields, at the end of this tick, after all have moved. It gets an [EventAffected] too. Commands
// act in the order of their senders' ids, so the order of stepping changes nothing, and none
// waits between ticks. One for a [Proxy] is dropped: whoever steps that character decides.
func (t *Tick) Affect(other ID, kind CommandKind, name string, value geom.Vec3, args ...Arg) {
	switch {
	case len(t.affects) == MaxAffects:
		t.refuse(name, "it has affected others too often in this tick")
	case len(args) > MaxAffectArgs:
		t.refuse(name, "it has too many arguments")
	case slices.ContainsFunc(args, func(a Arg) bool { return !collide.InBounds(a.Value) }) || !collide.InBounds(value):
		t.Fault(name, "a value for another character is not finite, or is absurdly large")
	default:
		a := affect{command: Command{Character: other, Kind: kind, Name: name, Value: value}, from: t.id}
		a.argCount = copy(a.args[:], args)
		t.affects = append(t.affects, a)
	}
}

// takeAffects applies commands to a character whose tick has ended. Of its rules, only those
// that read the new events are tried, since the rest have had their turn.
func (t *Tick) takeAffects(affects []affect, room int) {
	ended, teleports := t.s.flags&(flagLanded|flagJumped), t.s.teleports
	t.s.flags &^= ended
	for i := range affects {
		a := &affects[i]
		if i >= room {
			t.refuse(a.command.Name, "others have affected it too often in this tick")
			break
		}
		t.Emit(Event{Kind: EventAffected, Name: a.command.Name, Body: collide.FirstBody + world.BodyID(a.from), Point: t.s.position})
		command := a.command
		command.Args = a.args[:a.argCount]
		t.applyCommand(&command)
		t.applyModeChange()
	}
	for again := true; again; again = t.tryEventRules() {
		t.updateModifiers()
	}
	if t.s.flags |= ended; t.s.teleports != teleports {
		t.s.moved = t.s.position.Sub(t.from)
	}
	t.storeLayers()
	t.cleanMemory()
}
