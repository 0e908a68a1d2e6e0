package mover

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// beltVelocity returns the velocity, along the floor, of the conveyor that the character stands on.
func (t *Tick) beltVelocity() geom.Vec3 {
	if !t.set.hasBelts || !t.s.Grounded() {
		return geom.Vec3{}
	}
	return t.alongSlope(t.Surface(t.s.floor.Tag).Velocity, t.s.floor.Normal)
}

// alongSlope returns the vector in a plane that has the same level part as v.
func (t *Tick) alongSlope(v, normal geom.Vec3) geom.Vec3 {
	const steepest = 0.1 // upward part of a normal
	level := v.Flatten(t.s.up)
	return level.AddScaled(t.s.up, -level.Dot(normal)/max(normal.Dot(t.s.up), steepest))
}

// rideBelt carries the character as far as its conveyor runs in this tick. If that would put it off the
// end only to come straight back, the ride waits for the mode: see holdAtBeltEnd.
func (t *Tick) rideBelt() {
	const leastShare = 0.01 // of its speed, that leads back
	delta := t.beltVelocity().Scale(t.dt)
	if delta.IsZero() {
		return
	}
	beyond, ends := t.floorPastBelt(delta)
	t.disturbed, t.atBeltEnd = true, ends && t.s.velocity.Add(beyond).Unit().Dot(delta.Flatten(t.s.up).Unit()) < -leastShare
	if !t.atBeltEnd {
		t.moveWithBelt(delta)
	}
}

// holdAtBeltEnd takes back no more than the mode has gained against a conveyor, and never all the way off it.
func (t *Tick) holdAtBeltEnd() {
	belt := t.beltVelocity()
	delta := belt.Scale(t.dt).ClampLen(max(t.executingFrom.Sub(t.s.position).Dot(belt.Unit()), 0))
	if _, ends := t.floorPastBelt(delta); !ends {
		t.moveWithBelt(delta)
	}
}

// floorPastBelt reports whether a ride ends over a floor that runs otherwise, and gives that floor's velocity.
func (t *Tick) floorPastBelt(delta geom.Vec3) (velocity geom.Vec3, found bool) {
	const foothold = 1 // cm; on less, a flat bottom rocks on the edge
	var hit world.Hit
	shape, own := t.s.Shape(), t.Surface(t.s.floor.Tag).Velocity
	down := t.s.up.Scale(-t.Settings().MaxStepHeight - t.s.floor.Distance - t.skin())
	shape.Center = shape.Center.Add(delta).AddScaled(delta.Unit(), geom.Mul(foothold, t.Scale()))
	if found = t.view.SweepShape(&shape, down, &hit); found && t.Surface(hit.Tag).Velocity == own && shape.Kind == world.CapsuleShape && hit.Normal != hit.Face {
		// A round bottom is on the rim, so the floor that counts is the one just past that.
		found = t.view.Ray(hit.Point.AddScaled(delta.Unit(), t.s.radius).AddScaled(t.s.up, t.s.floor.Distance), down, &hit)
	}
	velocity = t.Surface(hit.Tag).Velocity
	return velocity, found && velocity != own
}

// moveWithBelt moves along walls, and always along the ground. The conveyor's own piece blocks
// too, since a belt and its walls may be one mesh.
func (t *Tick) moveWithBelt(delta geom.Vec3) {
	const slides = 3 // what is left after this many surfaces is dropped
	var hit world.Hit
	slope, wall := t.s.floor.Normal, geom.Vec3{}
	for range slides {
		share, blocked := t.Move(delta, &hit)
		if !blocked {
			return
		}
		if delta = delta.Scale(1 - share); t.Walkable(hit.Normal, hit.Tag) {
			slope = hit.Normal
		} else {
			before := wall
			wall = hit.Normal.Flatten(t.s.up).Unit()
			if delta = delta.Flatten(wall); delta.Dot(before) < 0 {
				return // a corner
			}
		}
		delta = t.alongSlope(delta, slope)
	}
}

// blockOneWay tells the view which surfaces are one-way, and whether they stop the character at all.
func (t *Tick) blockOneWay(blocks bool) {
	if blocks {
		t.view.SetOneWay(t.set.oneWay, t.s.up)
	} else {
		t.view.SetOneWay(t.set.oneWay, geom.Vec3{})
	}
}

// executeOnSurfaces runs the mode's movement, which alone may drop through one-way surfaces.
func (t *Tick) executeOnSurfaces(p *Proposal) Outcome {
	events, drops := len(t.events), !t.Settings().CollidesWithOneWay
	t.blockOneWay(!drops)
	t.disturbed = t.disturbed || drops
	outcome := t.mode.impl.Execute(t, *p)
	t.blockOneWay(true)
	if t.atBeltEnd {
		t.holdAtBeltEnd()
	}
	if i := slices.IndexFunc(t.events[events:], func(e Event) bool { return e.Kind == EventHit }); i >= 0 {
		t.keepPaceWithBelt(p.Velocity, t.events[events+i].Normal)
	}
	return outcome
}

// keepPaceWithBelt gives back what a wall has taken of a wished velocity, up to the speed at which
// a conveyor leads away from that wall. Otherwise a walker would run up to it again and again.
func (t *Tick) keepPaceWithBelt(wish, normal geom.Vec3) {
	belt := t.beltVelocity()
	if belt.IsZero() {
		return
	}
	lost := wish.Sub(t.s.velocity).Flatten(t.s.up)
	atWall := lost.Along(normal.Flatten(t.s.up).Unit())
	for _, part := range [...]geom.Vec3{atWall, lost.Sub(atWall)} { // the rest is a corner's other wall's
		t.SetVelocity(t.s.velocity.Add(part.ClampLen(max(-belt.Dot(part.Unit()), 0))))
	}
}

// rideOneWay keeps a shape on top of a one-way surface that has come up under it. Where a
// ceiling stops the shape, the surface passes through it.
func (t *Tick) rideOneWay(shape *world.Shape, was geom.Vec3) (contact world.Contact) {
	if len(t.set.oneWay) == 0 || !t.Settings().CollidesWithOneWay {
		return contact
	}
	contact, lifted := t.view.Lifted(shape, was, t.now)
	if lifted {
		collide.PushAlong(t.view, shape, contact.Normal, contact.Depth+t.skin(), t.skin())
	}
	return contact
}

// stayOnOneWay lifts a shape that has turned or grown, by at most travel, into a one-way surface that it was above.
func (t *Tick) stayOnOneWay(before, after *world.Shape, travel float64) {
	var hit world.Hit
	if len(t.set.oneWay) != 0 && t.view.SweepShape(before, t.s.up.Scale(-2*travel), &hit) && t.Surface(hit.Tag).OneWay {
		t.liftOntoOneWay(after, geom.Mul(2, travel))
	}
}

// placeOnOneWay lifts a shape that was put a little too low to stand on a one-way surface.
func (t *Tick) placeOnOneWay(shape *world.Shape) {
	const slack = 5 // cm
	if len(t.set.oneWay) != 0 {
		t.liftOntoOneWay(shape, geom.Mul(slack, t.Scale()))
	}
}

// LiftOntoOneWay raises the character, by at most some cm, onto a one-way surface that its feet
// are under. It is for a mode that has moved it without sweeps.
func (t *Tick) LiftOntoOneWay(most float64) {
	shape := t.s.Shape()
	t.liftOntoOneWay(&shape, most)
	t.Place(shape.Center)
}

func (t *Tick) liftOntoOneWay(shape *world.Shape, most float64) {
	var hit world.Hit
	raised := *shape
	if raised.Center = shape.Center.AddScaled(t.s.up, most); t.view.SweepShape(&raised, t.s.up.Scale(-most), &hit) && t.Surface(hit.Tag).OneWay {
		collide.PushAlong(t.view, shape, t.s.up, geom.Mul(most, 1-hit.Fraction)+t.skin(), t.skin())
	}
}
