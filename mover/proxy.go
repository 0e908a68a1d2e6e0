package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// CharacterOf returns the character that a hit or a floor names, if it names one.
func CharacterOf(body world.BodyID) (ID, bool) {
	return ID(body), body >= collide.FirstBody
}

// Proxy is a character as others meet it: where it was at the end of the previous
// tick. The order in which characters are stepped therefore changes nothing.
type Proxy struct {
	ID       ID
	Capsule  world.Capsule
	Velocity geom.Vec3
	Moved    geom.Vec3    // in the previous tick; whoever stands on it follows
	Layers   uint64       // its collision layers in the low half, those it meets in the high half
	Base     world.BodyID // what it stands on
}

// Proxy returns the character as others would meet it.
func (s *State) Proxy(id ID) Proxy {
	return Proxy{id, s.Capsule(), s.velocity, s.moved, s.layers, s.floor.Body}
}

func (p Proxy) internal() collide.Proxy {
	return collide.Proxy{ID: uint32(p.ID), Capsule: p.Capsule, Velocity: p.Velocity, Moved: p.Moved, Layers: p.Layers, Base: p.Base}
}
