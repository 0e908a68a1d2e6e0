package mover

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// matchBodies gives each character the bodies that its state calls for, and removes all others of theirs.
func (sim *Sim) matchBodies(at Time) {
	b := &sim.bodies
	for i, id := range slices.Backward(b.owned) { // an engine then has the least to move up
		if !sim.keepsBody(id) {
			_ = b.engine.RemoveBody(id) // it is there
			b.owned[i] = 0
		}
	}
	b.owned = slices.DeleteFunc(b.owned, func(id world.BodyID) bool { return id == 0 })
	for i := 0; b.wanted && i < len(sim.characters); i++ {
		switch c := sim.characters[i]; {
		case !c.state.has(flagPhysical):
		case c.set.TraitsOf(&c.state).Ragdoll:
			sim.matchRagdoll(c, at)
		case c.state.has(flagDriven) && !b.owns(c.id.body()) && b.admits(c, 1):
			shape, _ := engineShape(new(c.state.Shape()))
			b.addOwned(c.id.body(), physics.Body{
				Shape: shape, Mass: c.set.pressureOf(&c.state).Mass, Group: characterGroup, LockRotation: true,
				Motion: physics.Motion{Pose: geom.Pose{Position: c.state.position}},
			})
		}
	}
}

func (sim *Sim) keepsBody(id world.BodyID) bool {
	owner, _ := CharacterOf(id)
	c := sim.Character(owner)
	if c == nil || !c.state.has(flagPhysical) {
		return false
	}
	if id != owner.body() {
		return c.state.has(flagLimp) && c.set.TraitsOf(&c.state).Ragdoll
	}
	body, _ := sim.bodies.engine.Body(id)
	shape, _ := engineShape(new(c.state.Shape()))
	has := &body.Shape
	return c.state.has(flagDriven) && body.Mass == c.set.pressureOf(&c.state).Mass &&
		has.Kind == shape.Kind && has.Half == shape.Half && has.Radius == shape.Radius && has.HalfHeight == shape.HalfHeight
}

func (b *bodies) owns(id world.BodyID) bool {
	_, found := slices.BinarySearch(b.owned, id)
	return found
}

// admits reports whether the engine can take more bodies for a character. The world's bodies always have room.
func (b *bodies) admits(c *Component, more int) bool {
	const most, farthest = physics.MaxBodies - world.MaxRigidBodies, world.MaxCoordinate - 2*collide.MaxSize
	if len(b.owned)+more > most {
		if b.failed == nil {
			b.failed = fmt.Errorf("mover: character %d waits for its bodies: characters may have %d in all, and a ragdoll has %d", c.id, most, LimbCount)
		}
		return false
	}
	return geom.BoundsOf(geom.Vec3{}).Grow(farthest).Contains(c.state.position)
}

func (b *bodies) addOwned(id world.BodyID, body physics.Body) {
	err := b.engine.AddBody(id, body)
	if i, found := slices.BinarySearch(b.owned, id); err == nil && !found {
		b.owned = slices.Insert(b.owned, i, id)
	}
	b.failed = cmp.Or(b.failed, bodyError(id, err))
}
