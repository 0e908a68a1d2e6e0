package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/settings"
	"github.com/footwork-go/footwork/mover/world"
)

// Level returns this character's view of the world at the end of the tick. Its queries
// do not meet characters.
func (t *Tick) Level() *world.View { return t.view }

// World answers questions about the pieces of the world.
func (t *Tick) World() world.Reader { return t.reader }

// End returns the time at which the tick ends, which is when it sees the world.
func (t *Tick) End() Time { return t.end }

// Sweep finds the first touch of a capsule that moves by delta, on the level or on a
// character that this one collides with. It moves nothing.
func (t *Tick) Sweep(c world.Capsule, delta geom.Vec3, hit *world.Hit) bool {
	return t.sweep(new(c.Shape()), delta, hit, collide.ProbeOther)
}

// SweepShape is [Tick.Sweep] for any shape, such as [State.Shape].
func (t *Tick) SweepShape(shape *world.Shape, delta geom.Vec3, hit *world.Hit) bool {
	return t.sweep(shape, delta, hit, collide.ProbeOther)
}

// SweepFrom is [Tick.Sweep] for the character's own shape, with its centre at a place.
func (t *Tick) SweepFrom(center, delta geom.Vec3, hit *world.Hit) bool {
	var shape world.Shape
	t.s.fillShape(&shape)
	shape.Center = center
	return t.sweep(&shape, delta, hit, collide.ProbeOwn)
}

func (t *Tick) sweep(shape *world.Shape, delta geom.Vec3, hit *world.Hit, purpose collide.Purpose) bool {
	found := t.view.SweepShape(shape, delta, hit)
	if t.collidesWithCharacters() {
		found = t.nearby().Sweep(shape, delta, hit, found, purpose)
	}
	return found
}

// Fits reports whether a shape is clear of the level and of other characters.
func (t *Tick) Fits(shape *world.Shape) bool {
	t.contacts = t.view.OverlapShape(shape, t.contacts[:0])
	if len(t.contacts) > 0 || !t.collidesWithCharacters() {
		return len(t.contacts) == 0
	}
	t.s.fillProxy(t.id, t.neighbors.Begin(t.others))
	return !t.neighbors.GrowsInto(shape, t.skin(), !t.s.Shaped()) // nobody stands up under someone, but a shape lifts its riders
}

func (t *Tick) invalidateQueries() { t.probesFresh, t.insideFresh, t.volumesFresh = 0, 0, false }

// Surface returns the set's rules for a tag.
func (t *Tick) Surface(tag world.Tag) settings.Surface {
	if def := t.set.surface(tag); def != nil {
		return def.rules
	}
	return settings.DefaultSurface()
}

// Walkable reports whether a surface with this normal and tag can be stood on.
func (t *Tick) Walkable(normal geom.Vec3, tag world.Tag) bool {
	limit := t.settingsFor(walkableFloorAngle).WalkableFloorZ()
	if def := t.set.surface(tag); def != nil {
		if !def.rules.Walkable {
			return false
		}
		if def.rules.WalkableFloorAngle > 0 {
			limit = def.walkableZ
		}
	}
	return normal.Dot(t.s.up) >= limit
}

// storeLayers keeps in the state how solid the character is to others, and to rigid bodies.
func (t *Tick) storeLayers() {
	s := t.Settings()
	if t.pushing.near && (t.s.has(flagPhysical) || t.nearBodies()) || s.PhysicsDriven || t.mode.traits.Ragdoll {
		t.storePressure()
	}
	if t.s.layers = 0; s.CollidesWithCharacters && (!t.intangible() || (s.Immovable || t.Seated()) && !t.shapeless()) && geom.Finite(s.CollisionMask+s.CollisionLayers) {
		t.s.layers = uint64(geom.Clamp(s.CollisionMask, 0, 1<<16))<<32 | uint64(geom.Clamp(s.CollisionLayers, 0, 1<<16))
		if s.Immovable {
			t.s.layers |= collide.Immovable
		}
		if t.Seated() {
			t.s.layers |= collide.Seated
		}
	}
}

func (t *Tick) collidesWithCharacters() bool {
	return t.s.layers != 0 && t.s.layers&(collide.Immovable|collide.Seated) == 0 && t.others.Len() > 1
}

// nearby returns the characters that this one may meet. Check collidesWithCharacters first.
func (t *Tick) nearby() *collide.Neighbors {
	if t.neighbors.Stale() {
		t.s.fillProxy(t.id, t.neighbors.Begin(t.others))
	}
	return &t.neighbors
}

// pushFromCharacters returns the push that clears a share of each overlap.
func (t *Tick) pushFromCharacters(shape *world.Shape, share float64) geom.Vec3 {
	if !t.collidesWithCharacters() {
		return geom.Vec3{}
	}
	return t.nearby().Separate(shape, share, t.s.direction)
}
