package formula

import (
	"slices"

	"github.com/footwork-go/footwork/mover"
)

// character compiles character('NAME').
func (c *Compiler) character(name string) Expr {
	id := mover.ID(slices.Index(c.Characters, name) + 1) //nolint:gosec // a Sim holds far fewer
	return Expr{group: &group{name: "character('" + name + "')", members: characterNames(id)}}
}

func characterNames(id mover.ID) []builtin {
	mode := func(t tick) string {
		if s, set := t.Peer(id); s != nil {
			return string(set.ModeOf(s))
		}
		return ""
	}
	return []builtin{
		named("position", ofPeer(id, (*mover.State).Position), "The centre of one of a scenario's characters, on the same row. It is only for expectations."),
		named("feet", ofPeer(id, (*mover.State).Feet), "Its bottom."),
		named("velocity", ofPeer(id, (*mover.State).Velocity), "Its velocity, relative to its floor."),
		named("speed", ofPeer(id, func(s *mover.State) float64 { return s.Velocity().Flatten(s.Up()).Len() }), "Its speed across its up axis."),
		named("forward", ofPeer(id, (*mover.State).Forward), "The way that it faces."),
		named("up", ofPeer(id, (*mover.State).Up), "Against its gravity."),
		named("yaw", ofPeer(id, (*mover.State).Yaw), "The way that it faces, in degrees."),
		namedWord("mode", UseCharacterMode, mode, "Its mode."),
		named("grounded", ofPeer(id, (*mover.State).Grounded), "Whether it stands on a floor."),
		named("crouched", ofPeer(id, (*mover.State).Crouched), "Whether it is crouched."),
		named("crushed", ofPeer(id, (*mover.State).Crushed), "Whether something is crushing it."),
	}
}

// ofPeer reads another character's state, or zero if it is not there.
func ofPeer[T mover.Datum](id mover.ID, read func(*mover.State) T) func(tick) T {
	return func(t tick) (value T) {
		if s, _ := t.Peer(id); s != nil {
			value = read(s)
		}
		return value
	}
}
