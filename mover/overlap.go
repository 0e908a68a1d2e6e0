package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// watchMargin, in cm, is how near a moving body must come to disturb a character. It
// exceeds the gap under the feet, so that a floor is within it.
const watchMargin = 8

// leaveOverlaps pushes the character out of whatever has moved into it, or out of what
// it was put into. Its own moves never end in an overlap, so most ticks check nothing.
func (t *Tick) leaveOverlaps() {
	if t.mode.traits.Intangible {
		return
	}
	unsettled := t.s.has(flagUnsettled)
	if unsettled || !t.sim.world.Still() && t.view.NearMoving(t.s.Capsule().Bounds().Grow(watchMargin)) {
		t.disturbed = true
		from := t.s.position
		if t.substeps == 0 {
			t.giveWay()
		}
		t.s.mark(flagUnsettled|flagCrushed, !t.leaveLevel(unsettled))
		if !unsettled && !t.s.Grounded() { // a jumper that outruns its lift needed no push
			t.overlift = min(t.s.position.Sub(from).Dot(t.s.up), t.s.velocity.Dot(t.s.up)*t.dt)
		}
	}
	if t.meetsCharacters() {
		t.leaveCharacters()
	}
}

// giveWay keeps the character in front of a fast body, which would otherwise pass through
// it or push it out on the far side.
func (t *Tick) giveWay() {
	contact, found := t.view.Overtaken(t.s.Capsule(), t.from, t.now)
	if !found {
		return
	}
	from := t.s.position
	t.carry(contact.Normal.Scale(contact.Depth+t.skin()), contact.Body)
	if short := contact.Depth - t.s.position.Sub(from).Dot(contact.Normal); short > t.s.radius {
		t.Emit(Event{Kind: EventCrushed, Body: contact.Body, Point: contact.Point, Normal: contact.Normal, Value: short})
	} else if !t.s.Grounded() {
		t.takeBlow(contact)
	}
}

func (t *Tick) leaveLevel(wasPlaced bool) (free bool) {
	capsule := t.s.Capsule()
	t.contacts = t.view.Overlap(capsule, t.contacts[:0])
	if len(t.contacts) == 0 {
		return true
	}
	deepest := t.contacts[0]
	for _, contact := range t.contacts {
		if contact.Depth > deepest.Depth {
			deepest = contact
		}
	}
	push, ok := t.depenetrate(capsule, t.Settings().MaxDepenetrationWithGeometry)
	if !ok {
		t.Emit(Event{Kind: EventCrushed, Body: deepest.Body, Point: deepest.Point, Normal: deepest.Normal, Value: deepest.Depth})
		return false
	}
	t.Place(t.s.position.Add(push))
	t.neighbors.forget()
	if !wasPlaced && !t.s.Grounded() {
		t.takeBlow(deepest)
	}
	return true
}

// depenetrate favours up, so that a capsule whose centre is put on a floor ends above it.
func (t *Tick) depenetrate(c world.Capsule, reach float64) (geom.Vec3, bool) {
	const favour = 1e-3 // cm
	c.Center = c.Center.AddScaled(c.Up, favour)
	return t.view.Depenetrate(c, t.skin(), reach)
}

// takeBlow gives a character in the air the speed of a body that has run into it. A
// floor that comes up from below ends its rise instead, so that it lands.
func (t *Tick) takeBlow(contact world.Contact) {
	v, n := t.s.velocity, contact.Normal
	lacking := t.sim.world.VelocityAt(contact.Body, contact.Point, t.end).Sub(v).Sub(t.baseVelocity()).Dot(n)
	switch {
	case lacking <= 0:
	case t.Walkable(n, contact.Tag):
		t.SetVelocity(v.AddScaled(t.s.up, -max(v.Dot(t.s.up), 0)))
	default:
		t.SetVelocity(v.AddScaled(n, lacking))
	}
}

// freeSpotNear looks for room within the character's own height of a position.
func (t *Tick) freeSpotNear(position geom.Vec3) (geom.Vec3, bool) {
	const tries = 4 // at leaving the level and other characters in turn
	capsule, reach := t.s.Capsule(), 2*t.s.halfHeight
	capsule.Center = position
	for range tries {
		if t.contacts = t.view.Overlap(capsule, t.contacts[:0]); len(t.contacts) > 0 {
			push, ok := t.depenetrate(capsule, reach)
			if !ok {
				break
			}
			capsule.Center = capsule.Center.Add(push)
		}
		push := t.pushFromCharacters(capsule, 1)
		if push.IsZero() {
			return capsule.Center, inBounds(capsule.Center) && !t.buried(capsule.Center)
		}
		push = push.AddScaled(push.Unit(), t.skin())
		var hit world.Hit
		if t.view.Sweep(capsule, push, &hit) {
			break
		}
		capsule.Center = capsule.Center.Add(push)
	}
	return position, false
}

// buried reports whether a point is inside a solid box, unless the character is already
// in that box and so is using it as a room.
func (t *Tick) buried(point geom.Vec3) bool {
	box := t.sim.world.BoxAround(point, t.end)
	return box != 0 && box != t.sim.world.BoxAround(t.s.position, t.end)
}
