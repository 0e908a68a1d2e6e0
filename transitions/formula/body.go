package formula

import (
	"errors"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

func (c *Compiler) findBody(name string) (world.BodyID, error) {
	if c.Bodies == nil {
		return 0, errors.New("body() is only for a scenario's expectations; to sense one, use a probe's body and mass, or those of ground")
	}
	return c.Bodies(name)
}

// body compiles body('NAME').
func (c *Compiler) body(name string) Expr {
	id, _ := c.findBody(name) // the name has been checked
	return Expr{group: &group{name: "body('" + name + "')", members: bodyNames(id)}}
}

func bodyNames(id world.BodyID) []builtin {
	type motion = physics.Motion
	axis := func(own vec) func(tick) vec {
		return ofBody(id, func(m motion) vec { return m.Rotation.Rotate(own) })
	}
	yaw := func(m motion) float64 {
		forward := m.Rotation.Rotate(vec{X: 1})
		return geom.Atan2(forward.Y, forward.X)
	}
	return []builtin{
		named("position", ofBody(id, func(m motion) vec { return m.Position }), "The centre of mass of a rigid body, on the same row. It is only for expectations."),
		named("velocity", ofBody(id, func(m motion) vec { return m.Velocity }), "The velocity of that."),
		named("speed", ofBody(id, func(m motion) float64 { return m.Velocity.Len() }), "Its length."),
		named("spin", ofBody(id, func(m motion) vec { return m.Spin }), "What it turns about, as long as the degrees in a second."),
		named("forward", axis(vec{X: 1}), "The way that its own +X points. A piece's yaw, pitch and roll count."),
		named("up", axis(vec{Z: 1}), "The way that its own +Z does."),
		named("yaw", ofBody(id, yaw), "The heading of its forward, in degrees."),
		named("asleep", func(t tick) bool { return t.Bodies().Asleep(id) }, "Whether it has come to rest, and costs nothing until it is touched."),
		named("exists", ofBody(id, func(motion) bool { return true }), "Whether it is there. Before it is added and after it is removed, all of it is zero."),
	}
}

// ofBody reads how a body moves, or zero if it is not there.
func ofBody[T mover.Datum](id world.BodyID, read func(physics.Motion) T) func(tick) T {
	return func(t tick) (value T) {
		if m, ok := t.Bodies().Motion(id); ok {
			value = read(m)
		}
		return value
	}
}
