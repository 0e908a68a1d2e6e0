package mover

import (
	"cmp"
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// disturbMargin, in cm, is how near a moving body must come to disturb a character. It
// exceeds the gap under the feet, so that a floor is within it.
const disturbMargin = 8

// resolveOverlaps pushes the character out of whatever has moved into it, or out of what
// it was put into. Its own moves never end in an overlap, so most ticks check nothing.
func (t *Tick) resolveOverlaps() {
	if t.intangible() {
		t.endCrush()
		return
	}
	if t.s.has(flagUnsettled|flagCrushed) || !t.world.Still() && t.view.NearMoving(new(t.s.Shape()).Bounds().Grow(disturbMargin)) {
		t.resolveLevelOverlap()
	}
}

// resolveLevelOverlap takes the shortest way out. Where there is none, it looks for room to one
// side, and where there is none of that either, the character is crushed.
func (t *Tick) resolveLevelOverlap() {
	from, placed := t.s.position, t.s.has(flagUnsettled)
	t.s.flags &^= flagUnsettled | flagCrushed
	t.disturbed = true
	if t.s.has(flagSquashed) {
		t.squash(world.Contact{})
		return
	}
	if t.exitPiece(placed) {
		return
	}
	contact, free := t.pushAheadOfBody(t.from, math.Inf(1))
	if t.pushing.near && !placed && (!free || t.s.position.Distance(from) > 2*contact.Depth+1) && t.holdOffBodies(from) {
		return
	}
	if free {
		if !placed && !t.s.Grounded() {
			t.takeImpact(contact, from)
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

// pushAheadOfBody moves the character clear of the level, by a push of at most reach. It keeps it in
// front of a fast body, which would otherwise pass through it or push it out on the far
// side; was is where it was when the tick began. The contact is what pressed on it most.
func (t *Tick) pushAheadOfBody(was geom.Vec3, reach float64) (pressed world.Contact, free bool) {
	shape, overtaken := t.s.Shape(), false
	var lift world.Contact
	if t.substeps == 0 {
		lift = t.rideOneWay(&shape, was)
		// What has come on by less still overlaps it on the right side.
		pressed, overtaken = t.view.Overtaken(&shape, was, t.now, geom.Mul(0.5, t.s.Capsule().Radius))
	}
	if overtaken {
		t.view.Ignore(pressed.Body)
		lacking := collide.PushAlong(t.view, &shape, pressed.Normal, pressed.Depth+t.skin(), t.skin())
		if t.view.Ignore(0); lacking > geom.Mul(0.5, t.s.Capsule().Radius) {
			return pressed, false
		}
	}
	t.contacts = t.view.OverlapShape(&shape, t.contacts[:0])
	for _, contact := range t.contacts {
		if !overtaken && contact.Depth > pressed.Depth {
			pressed = contact
		}
	}
	if len(t.contacts) > 0 {
		push, ok := collide.Depenetrate(t.view, shape, t.s.up, t.skin(), min(reach, t.Settings().MaxDepenetrationWithGeometry))
		if !ok {
			return pressed, false
		}
		shape.Center = shape.Center.Add(push)
	}
	t.Place(shape.Center)
	t.neighbors.Invalidate()
	return cmp.Or(pressed, lift), true
}

// takeImpact follows a push on a character in the air. A jumper that outruns its lift needed none.
func (t *Tick) takeImpact(contact world.Contact, from geom.Vec3) {
	t.inheritImpactVelocity(contact)
	t.excessLift = min(t.s.position.Sub(from).Dot(t.s.up), t.s.velocity.Dot(t.s.up)*t.dt)
}

// inheritImpactVelocity gives a character in the air the speed of a body that has run into it. A
// floor that comes up from below ends its rise instead, so that it lands.
func (t *Tick) inheritImpactVelocity(contact world.Contact) {
	v, n := t.s.velocity, contact.Normal
	lacking := t.VelocityOf(contact.Body, contact.Point).Sub(v).Sub(t.baseVelocity()).Dot(n)
	switch {
	case lacking <= 0:
	case t.Walkable(n, contact.Tag):
		t.SetVelocity(v.AddScaled(t.s.up, -max(v.Dot(t.s.up), 0)))
	case t.world.MassOf(contact.Body) == 0: // a rigid body's blow goes by its mass
		t.SetVelocity(v.AddScaled(n, lacking))
	}
}

// freeSpotNear looks for room within the character's own height of a position.
func (t *Tick) freeSpotNear(position geom.Vec3) (geom.Vec3, bool) {
	const tries = 4 // at leaving the level and other characters in turn
	shape := t.uncrushedShape()
	reach := 2 * max(shape.Half.X, shape.Half.Y, shape.Half.Z)
	shape.Center = position
	t.placeOnOneWay(&shape)
	for range tries {
		if t.contacts = t.view.OverlapShape(&shape, t.contacts[:0]); len(t.contacts) > 0 {
			push, ok := collide.Depenetrate(t.view, shape, t.s.up, t.skin(), reach)
			if !ok {
				break
			}
			shape.Center = shape.Center.Add(push)
		}
		push := t.pushFromCharacters(&shape, 1)
		if push.IsZero() {
			return shape.Center, collide.InBounds(shape.Center) && !t.insideSolid(shape.Center)
		}
		push = push.AddScaled(push.Unit(), t.skin())
		var hit world.Hit
		if t.view.SweepShape(&shape, push, &hit) {
			break
		}
		shape.Center = shape.Center.Add(push)
	}
	return position, false
}

// insideSolid reports whether a point is inside a closed piece, unless the character is already
// in that piece and so is using it as a room.
func (t *Tick) insideSolid(point geom.Vec3) bool {
	piece, _ := t.view.PieceAround(point, 0)
	own, _ := t.view.PieceAround(t.s.position, 0)
	return piece != 0 && (piece != own || piece == t.s.enclosingBody())
}

// The search for room beside a character that has none where it is.
const (
	exitDirections = 16
	exitSteps      = 16 // at most, in each
)

// resolveSpawnOverlap clears a new character of the level. If it cannot, the first tick finds it crushed.
func (t *Tick) resolveSpawnOverlap() {
	if t.intangible() || t.exitPiece(true) {
		return
	}
	shape := t.s.Shape()
	t.placeOnOneWay(&shape)
	t.Place(shape.Center)
	if contact, free := t.pushAheadOfBody(t.s.position, math.Inf(1)); !free && !t.stepAside(0) {
		t.stepAside(contact.Body)
	}
}

// exitPiece takes a character out of a closed piece that it was placed in or that has been added
// around it, and reports whether it did. A wide box that holds all of it is taken for a room, and
// so is a piece with no floor near it outside.
func (t *Tick) exitPiece(placed bool) bool {
	const floorUp = 0.7 // of a normal
	if !placed && !t.view.AddedAround(t.s.position, t.now) {
		return false
	}
	piece, room := t.view.PieceAround(t.s.position, t.narrowestRoom())
	if piece == 0 {
		return false
	}
	if _, existed := t.world.PoseAt(piece, t.now); existed && !placed {
		return false
	}
	t.contacts = t.view.OverlapShape(new(t.s.Shape()), t.contacts[:0])
	for _, contact := range t.contacts {
		room = room && (contact.Body != piece || contact.Normal.Dot(t.s.up) >= floorUp)
	}
	return !room && t.stepAside(piece)
}

// narrowestRoom is the width, in cm, of the narrowest box that may be meant as a room.
func (t *Tick) narrowestRoom() float64 { return geom.Mul(500, t.Scale()) }

// stepAside moves the character to the nearest place beside it that has room, and reports
// whether there is one. The way there must have been open when the tick began.
//
// A character that is inside a piece may go through it, upwards too, to a place with a floor.
func (t *Tick) stepAside(through world.BodyID) (found bool) {
	from := t.s.position
	best, nearest := from, geom.Mul(t.Settings().MaxDepenetrationWithGeometry, t.Scale())
	step := max(t.s.radius, nearest/exitSteps)
	try := func(way geom.Vec3, reach float64) {
		t.Place(from)
		roomy := t.findRoom(way.Scale(step), int(reach/step)+1, through)
		if roomy && through == 0 && t.s.has(flagShaped) { // a flat shape is not eased out by its own curve, so it has gone too far
			shape := t.s.Shape()
			collide.PushAlong(t.view, &shape, way.Neg(), step, t.skin())
			t.Place(shape.Center)
		}
		if roomy && t.s.position.Distance(from) < reach {
			best, nearest, found = t.s.position, t.s.position.Distance(from), true
		}
	}
	if through != 0 {
		try(t.s.up, min(2*t.s.halfHeight, nearest))
	}
	for i := range exitDirections {
		try(t.s.direction(360.0/exitDirections*float64(i)), nearest)
	}
	t.Place(best)
	t.neighbors.Invalidate()
	return found
}

// findRoom takes steps until the character has room, and leaves it there.
func (t *Tick) findRoom(step geom.Vec3, steps int, through world.BodyID) bool {
	const blocked = 0.1 // of a step
	for range steps {
		last := t.s.position
		t.view.Reset(t.world, t.now)
		t.displace(step, through)
		t.view.Reset(t.world, t.end)
		spot := t.s.position
		if spot.Distance(last) < blocked*step.Len() {
			break
		}
		if _, free := t.pushAheadOfBody(spot, step.Len()); free {
			_, roomy := collide.Depenetrate(t.view, t.s.Shape(), t.s.up, t.skin(), step.Len()) // for the skin too
			if roomy && (through == 0 || t.standsOutside(through, step.Flatten(t.s.up).Len() < blocked*step.Len())) {
				return true
			}
		}
		t.Place(spot)
	}
	return false
}

// standsOutside reports whether the character is out of a piece, in no other but a
// room, and over a floor. It comes onto the piece's own top only from below, or it could leave a
// level that is one closed mesh for its roof.
func (t *Tick) standsOutside(piece world.BodyID, rising bool) bool {
	var hit world.Hit
	if around, room := t.view.PieceAround(t.s.position, t.narrowestRoom()); around == piece || around != 0 && !room {
		return false
	}
	return t.view.SweepShape(new(t.s.Shape()), t.s.up.Scale(-t.Settings().MaxDepenetrationWithGeometry), &hit) && (rising || hit.Body != piece)
}

// resolveCharacterOverlaps clears half of each overlap; the other character clears the rest.
func (t *Tick) resolveCharacterOverlaps() {
	const negligible = 1e-6 // cm
	if !t.collidesWithCharacters() || t.s.has(flagPinned) {
		return
	}
	pushed := t.applyPropagatedPush()
	var shape world.Shape
	t.s.fillShape(&shape)
	push := t.pushFromCharacters(&shape, 0.5)
	if push.LenSq() < negligible*negligible {
		return
	}
	from := t.s.position
	push = push.ClampLen(t.Settings().MaxDepenetrationWithPawn)
	t.displace(push, 0)
	switch moved, level := t.s.position.Sub(from), push.Flatten(t.s.up); {
	case pushed:
	case level.LenSq() < geom.Mul(0.5, push.LenSq()) && moved.Dot(push) < geom.Mul(0.5, push.LenSq()):
		// A floor or a ceiling holds it, so it slips out sideways, unless a slope would lift it further in.
		held := t.s.position
		if t.displace(level.Unit().Scale(2*push.Len()), 0); t.s.position.Sub(held).Dot(push) < 0 {
			t.Place(held)
		}
	case moved.Len() < geom.Mul(0.5, push.Len())-t.skin():
		// Against a wall it goes round the other, who is pushed the opposite way and so takes the other side.
		side := t.s.up.Cross(push)
		if side.Dot(moved) < -negligible {
			side = side.Neg()
		}
		t.displace(side, 0)
	}
}

// applyPropagatedPush moves the character by what others have passed on to it, and reports whether
// a solid is pushing it, directly or through them.
func (t *Tick) applyPropagatedPush() (pushed bool) {
	own := t.others.PushOn(uint32(t.id))
	if own == nil || t.inMove { // the solids that pushed are of a later time than a move
		return false
	}
	if !own.Relayed.IsZero() {
		t.displace(own.Relayed, 0)
	}
	if own.Crushed && !t.s.Crushed() {
		t.reportCrush(world.Contact{Body: own.Crusher, Point: t.s.position})
	}
	return own.Crusher != 0
}

// displace is [Tick.moveWithBase] for a push that only the level may stop.
func (t *Tick) displace(delta geom.Vec3, through world.BodyID) {
	layers := t.s.layers
	t.s.layers = 0
	t.moveWithBase(delta, through)
	t.s.layers = layers
}
