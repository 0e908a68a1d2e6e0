package mover

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// watchMargin, in cm, is how near a moving body must come to disturb a character. It
// exceeds the gap under the feet, so that a floor is within it.
const watchMargin = 8

// leaveOverlaps pushes the character out of whatever has moved into it, or out of what
// it was put into. Its own moves never end in an overlap, so most ticks check nothing.
func (t *Tick) leaveOverlaps() {
	if t.mode.traits.Intangible {
		t.endCrush()
		return
	}
	if t.s.has(flagUnsettled|flagCrushed) || !t.world.Still() && t.view.NearMoving(t.s.Capsule().Bounds().Grow(watchMargin)) {
		t.leaveLevel()
	}
}

// leaveLevel takes the shortest way out. Where there is none, it looks for room to one
// side, and where there is none of that either, the character is crushed.
func (t *Tick) leaveLevel() {
	from, placed := t.s.position, t.s.has(flagUnsettled)
	t.s.flags &^= flagUnsettled | flagCrushed
	t.disturbed = true
	if t.s.has(flagSquashed) {
		t.squash(world.Contact{})
		return
	}
	if t.leavePiece(placed) {
		return
	}
	contact, free := t.giveWay(t.from, math.Inf(1))
	if free {
		if !placed && !t.s.Grounded() { // a jumper that outruns its lift needed no push
			t.takeBlow(contact)
			t.overlift = min(t.s.position.Sub(from).Dot(t.s.up), t.s.velocity.Dot(t.s.up)*t.dt)
		}
		return
	}
	t.Place(from)
	switch {
	case !t.stepAside(0):
		t.squash(contact)
	case !placed:
		if t.reportCrush(contact); t.s.position.Distance(from) > 2*t.s.radius {
			t.s.teleports++ // a pose between the two places would be inside the solid
		}
	}
}

// giveWay moves the character clear of the level, by a push of at most reach. It keeps it in
// front of a fast body, which would otherwise pass through it or push it out on the far
// side; was is where it was when the tick began. The contact is what pressed on it most.
func (t *Tick) giveWay(was geom.Vec3, reach float64) (pressed world.Contact, free bool) {
	capsule, overtaken := t.s.Capsule(), false
	if t.substeps == 0 {
		// What has come on by less still overlaps it on the right side.
		pressed, overtaken = t.view.Overtaken(capsule, was, t.now, geom.Mul(0.5, capsule.Radius))
	}
	if overtaken {
		t.view.Ignore(pressed.Body)
		lacking := collide.PushAlong(t.view, &capsule, pressed.Normal, pressed.Depth+t.skin(), t.skin())
		if t.view.Ignore(0); lacking > geom.Mul(0.5, capsule.Radius) {
			return pressed, false
		}
	}
	t.contacts = t.view.Overlap(capsule, t.contacts[:0])
	for _, contact := range t.contacts {
		if !overtaken && contact.Depth > pressed.Depth {
			pressed = contact
		}
	}
	if len(t.contacts) > 0 {
		push, ok := collide.Depenetrate(t.view, capsule, t.skin(), min(reach, t.Settings().MaxDepenetrationWithGeometry))
		if !ok {
			return pressed, false
		}
		capsule.Center = capsule.Center.Add(push)
	}
	t.Place(capsule.Center)
	t.neighbors.Invalidate()
	return pressed, true
}

// takeBlow gives a character in the air the speed of a body that has run into it. A
// floor that comes up from below ends its rise instead, so that it lands.
func (t *Tick) takeBlow(contact world.Contact) {
	v, n := t.s.velocity, contact.Normal
	lacking := t.world.VelocityAt(contact.Body, contact.Point, t.end).Sub(v).Sub(t.baseVelocity()).Dot(n)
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
	capsule := t.wholeCapsule()
	reach := 2 * capsule.HalfHeight
	capsule.Center = position
	for range tries {
		if t.contacts = t.view.Overlap(capsule, t.contacts[:0]); len(t.contacts) > 0 {
			push, ok := collide.Depenetrate(t.view, capsule, t.skin(), reach)
			if !ok {
				break
			}
			capsule.Center = capsule.Center.Add(push)
		}
		push := t.pushFromCharacters(capsule, 1)
		if push.IsZero() {
			return capsule.Center, collide.InBounds(capsule.Center) && !t.buried(capsule.Center)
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
	box, _ := t.view.PieceAround(point, 0)
	own, _ := t.view.PieceAround(t.s.position, 0)
	return box != 0 && (box != own || box == t.s.engulfer())
}
