package mover

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// The search for room beside a character that has none where it is.
const (
	exitDirections = 16
	exitSteps      = 16 // at most, in each
)

// leaveSpawn clears a new character of the level. If it cannot, the first tick finds it crushed.
func (t *Tick) leaveSpawn() {
	if t.mode.traits.Intangible || t.leaveBox(true) {
		return
	}
	if contact, free := t.giveWay(t.s.position, math.Inf(1)); !free && !t.stepAside(0) {
		t.stepAside(contact.Body)
	}
}

// leaveBox takes a character out of a solid box that it was placed in or that has been added
// around it, and reports whether it did. A wide box that holds all of it is taken for a room.
func (t *Tick) leaveBox(placed bool) bool {
	const floorUp = 0.7 // of a normal
	box, size := t.view.BoxAround(t.s.position)
	if box == 0 {
		return false
	}
	if _, existed := t.world.PoseAt(box, t.now); existed && !placed {
		return false
	}
	solid := t.isNarrow(size)
	t.contacts = t.view.Overlap(t.s.Capsule(), t.contacts[:0])
	for _, contact := range t.contacts {
		solid = solid || contact.Body == box && contact.Normal.Dot(t.s.up) < floorUp
	}
	return solid && t.stepAside(box)
}

// isNarrow reports whether a box of this size is too narrow to be meant as a room.
func (t *Tick) isNarrow(size geom.Vec3) bool {
	const narrowestRoom = 500 // cm
	return min(size.X, size.Y) < geom.Mul(narrowestRoom, t.Scale())
}

// stepAside moves the character to the nearest place beside it that has room, and reports
// whether there is one. The way there must have been open when the tick began.
//
// A character that is inside a piece may go through it, upwards too, to a place with a floor.
func (t *Tick) stepAside(through world.BodyID) (found bool) {
	from := t.s.position
	best, nearest := from, geom.Mul(t.Settings().MaxDepenetrationWithGeometry, t.Scale())
	step := max(t.s.radius, nearest/exitSteps)
	try := func(way geom.Vec3, reach float64) {
		if t.Place(from); t.findRoom(way.Scale(step), int(reach/step)+1, through) && t.s.position.Distance(from) < nearest {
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
	t.neighbors.forget()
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
			_, roomy := t.depenetrate(t.s.Capsule(), step.Len()) // for the skin too
			if roomy && (through == 0 || t.standsOutside(through)) {
				return true
			}
		}
		t.Place(spot)
	}
	return false
}

func (t *Tick) standsOutside(piece world.BodyID) bool {
	var hit world.Hit
	box, size := t.view.BoxAround(t.s.position)
	inRock := box == piece || box != 0 && t.isNarrow(size)
	return !inRock && t.view.Sweep(t.s.Capsule(), t.s.up.Scale(-t.Settings().MaxDepenetrationWithGeometry), &hit)
}
