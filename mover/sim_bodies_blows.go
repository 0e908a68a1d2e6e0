package mover

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// findBlows lists what the step's bodies did to characters, and moves ragdolls' characters along.
func (sim *Sim) findBlows() {
	b := &sim.bodies
	if len(b.step.Kinematics)+len(b.owned) == 0 {
		return
	}
	b.contacts = b.engine.Contacts(b.contacts[:0])
	for i := range b.contacts {
		switch c := &b.contacts[i]; {
		case c.Kinematic != 0:
			sim.addBlow(ID(c.Kinematic), c.Body, c.Point, c.Normal.Neg(), c.Impulse)
		case isDrivenBody(c.Other):
			sim.addBlow(ID(c.Other), c.Body, c.Point, c.Normal.Neg(), c.Impulse)
		case isDrivenBody(c.Body) && c.Other != 0:
			sim.addBlow(ID(c.Body), c.Other, c.Point, c.Normal, c.Impulse)
		}
	}
	for i, s := range b.shoves {
		first := !slices.ContainsFunc(b.shoves[:i], func(o shove) bool { return o.to == s.to && o.direction.Dot(s.direction) > 0 })
		if body, ok := b.engine.Body(s.to); ok && first && isDrivenBody(s.to) {
			sim.addBlow(ID(s.to), s.from, s.point, s.direction, body.Velocity.Sub(s.before).Dot(s.direction)*body.Mass)
		}
		own, _ := b.engine.Motion(s.from)
		sim.blows = append(sim.blows, blow{to: ID(s.from), from: s.to, speed: own.Velocity.Dot(s.direction)})
	}
	slices.SortStableFunc(sim.blows, func(x, y blow) int { return cmp.Compare(x.to, y.to) })
	sim.followPelvises()
}

func isDrivenBody(id world.BodyID) bool { return id == ID(id).body() }

func (sim *Sim) addBlow(to ID, from world.BodyID, point, direction geom.Vec3, impulse float64) {
	if body, ok := sim.bodies.engine.Body(from); ok && impulse > 0 {
		sim.blows = append(sim.blows, blow{to, from, point, direction, impulse, body.Mass, body.VelocityAt(point).Dot(direction)})
	}
}
