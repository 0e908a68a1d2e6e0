package mover

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// The search for room beside a character that has none where it is.
const (
	exitDirections = 16
	exitSteps      = 16 // at most, in each
)

// leaveSpawn clears a new character of the level. If it cannot, the first tick finds it crushed.
func (t *Tick) leaveSpawn() {
	if t.mode.traits.Intangible || t.leavePiece(true) {
		return
	}
	if contact, free := t.giveWay(t.s.position, math.Inf(1)); !free && !t.stepAside(0) {
		t.stepAside(contact.Body)
	}
}

// leavePiece takes a character out of a closed piece that it was placed in or that has been added
// around it, and reports whether it did. A wide box that holds all of it is taken for a room, and
// so is a piece with no floor near it outside.
func (t *Tick) leavePiece(placed bool) bool {
	const floorUp = 0.7 // of a normal
	piece, room := t.view.PieceAround(t.s.position, t.narrowestRoom())
	if piece == 0 {
		return false
	}
	if _, existed := t.world.PoseAt(piece, t.now); existed && !placed {
		return false
	}
	t.contacts = t.view.Overlap(t.s.Capsule(), t.contacts[:0])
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
		if t.Place(from); t.findRoom(way.Scale(step), int(reach/step)+1, through) && t.s.position.Distance(from) < reach {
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
		if _, free := t.giveWay(spot, step.Len()); free {
			_, roomy := collide.Depenetrate(t.view, t.s.Capsule(), t.skin(), step.Len()) // for the skin too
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
	return t.view.Sweep(t.s.Capsule(), t.s.up.Scale(-t.Settings().MaxDepenetrationWithGeometry), &hit) && (rising || hit.Body != piece)
}
