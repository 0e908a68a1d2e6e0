package nav

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/flat"
)

const (
	// maxTurns is how much of a path an agent keeps. It searches again for the rest.
	maxTurns = 16
	// lookEvery is how often an agent checks what it can see of its path.
	lookEvery = mover.Second / 8
	// passedWithin, in cm, is how near a turn counts as having reached it.
	passedWithin = 2 * cornerGap
	// setback, in cm, is a loss of ground so large that winning it back is headway.
	setback = 400.0
	// brakingShare of its acceleration is what an agent plans to stop with. The
	// rest covers the lag between input and velocity.
	brakingShare = 0.5
)

// A trip is an agent's way to its goal.
type trip struct {
	underWay bool
	goal     geom.Vec3

	end     Spot  // the nearest to the goal on the island
	island  int32 // that end was found for
	reaches bool  // end is the goal
	stale   bool  // it needs a search

	turns       [maxTurns]turn
	next, count int
	lookAt      mover.Time

	best      float64 // the least distance left so far
	headwayAt mover.Time
	reported  bool // as stuck, since the last headway

	due                 float64 // the second at which it would arrive unhindered
	pressedAt, gaveUpAt mover.Time
}

type turn struct {
	Spot
	beyond float64 // cm of path after it
}

func (a *Agent) plan() {
	t, mesh := &a.trip, a.crowd.mesh
	island := mesh.faces[a.spot.Face].island
	newEnd := t.island != island
	if newEnd {
		t.island = island
		t.end, t.reaches = a.findEnd(island)
	}
	before := t.left(a.spot)
	path, beyond := a.crowd.search.path(a.spot, t.end)[1:], 0.0
	for i := len(path) - 1; i >= 0; i-- {
		if i < maxTurns {
			t.turns[i] = turn{path[i], beyond}
		}
		if i > 0 {
			beyond += flat.Of(path[i].Position.Sub(path[i-1].Position)).Len()
		}
	}
	first := t.count == 0
	t.next, t.count, t.stale = 0, min(len(path), maxTurns), false
	if newEnd {
		t.best += t.left(a.spot) - before // a goal that comes nearer is not headway
	}
	if first {
		t.due = a.crowd.now.Seconds() + t.best/max(a.cruise(), 1)
	}
}

// findEnd accepts a goal in the margin that the mesh keeps from walls.
func (a *Agent) findEnd(island int32) (end Spot, reaches bool) {
	mesh, capsule := a.crowd.mesh, a.character.State().Capsule()
	low := a.trip.goal.Sub(geom.V(0, 0, geom.Mul(capsule.HalfHeight, 0.5))) // nearer the floor under it than the one above
	upDown := geom.Mul(capsule.HalfHeight, 1.5)
	if end, found := mesh.nearest(low, 0, upDown, island); found {
		return end, true
	}
	if end, found := mesh.nearest(a.trip.goal, 2*capsule.Radius, 2*capsule.HalfHeight, island); found {
		return end, true
	}
	end, _ = mesh.nearest(a.trip.goal, math.Inf(1), math.Inf(1), island)
	return end, false
}

// left returns the length of the path from a spot on.
func (t *trip) left(from Spot) float64 {
	if t.count == 0 {
		return 0
	}
	next := &t.turns[t.next]
	return flat.Of(next.Position.Sub(from.Position)).Len() + next.beyond
}

// follow advances the trip, and returns the velocity that it asks for.
func (a *Agent) follow(b *body) flat.Vec {
	t := &a.trip
	switch {
	case !t.underWay:
		return flat.Vec{}
	case !a.placed:
		t.stale = true
		a.noteStall("off the navmesh")
		return flat.Vec{}
	case t.count == 0:
		t.headwayAt = a.crowd.now
		return flat.Vec{}
	}
	a.passTurns()
	next := &t.turns[t.next]
	toward := flat.Of(next.Position).Sub(b.at)
	left := toward.Len() + next.beyond
	if a.endsTrip(b, left) {
		return flat.Vec{}
	}
	if left < t.best-b.radius {
		t.best, t.headwayAt, t.reported = left, a.crowd.now, false
	} else if left > t.best+setback {
		t.best = left
	}
	a.noteStall("blocked")
	return toward.Unit().Scale(a.speedFor(left))
}

// passTurns aims at the furthest turn in sight, and asks for a new path when the
// agent has been pushed out of sight of its own.
func (a *Agent) passTurns() {
	t, c := &a.trip, a.crowd
	distance := flat.Of(t.turns[t.next].Position.Sub(a.spot.Position)).Len()
	stride := geom.Mul(a.gait.top, c.dt)
	if c.now < t.lookAt && (t.next+1 == t.count || distance > geom.Mul(a.gait.top, lookEvery.Seconds())) {
		return
	}
	t.lookAt = c.now + lookEvery
	reached := distance < max(passedWithin, stride)
	switch {
	case t.next+1 < t.count && (reached || c.mesh.sees(a.spot, t.turns[t.next+1].Spot)):
		t.next++
	case !reached && !c.mesh.sees(a.spot, t.turns[t.next].Spot):
		t.stale = true
	}
	if t.next+1 == t.count && t.turns[t.next].beyond > 0 {
		t.stale = true
	}
}

func (a *Agent) endsTrip(b *body, left float64) bool {
	const least = 1.0 // cm; nobody stops on a point
	t := &a.trip
	within := max(geom.Clamp(a.ArriveWithin, least, maxCoordinate), geom.Mul(b.velocity.Len(), a.crowd.dt/2))
	if t.island == anyIsland || left > within || math.Abs(b.feet-t.end.Position.Z) > max(within, a.upDown(b)) {
		return false
	}
	if t.reaches {
		a.report(EventArrived, "")
	} else {
		a.report(EventStuck, "no path")
	}
	a.Stop()
	return true
}

func (a *Agent) noteStall(why string) {
	if t := &a.trip; !t.reported && (a.crowd.now-t.headwayAt).Seconds() >= a.StuckAfter {
		t.reported = true
		a.report(EventStuck, why)
	}
}

// speedFor returns the fastest that can still stop at the end.
func (a *Agent) speedFor(left float64) float64 {
	return min(a.cruise(), math.Sqrt(2*brakingShare*a.gait.acceleration*left), left/(2*a.crowd.dt))
}

func (a *Agent) cruise() float64 { return geom.Mul(a.gait.top, geom.Clamp(a.Pace, 0, 1)) }

// drive sets the input that asks for a velocity. Input scales acceleration as well
// as top speed, so it asks for more while the character is short of that speed.
func (a *Agent) drive(b *body, velocity flat.Vec) {
	const response = 0.03 // seconds in which to make up the lack
	var move flat.Vec
	if speed := velocity.Len(); speed > 0 && a.gait.top > 0 {
		hurry := (speed - b.velocity.Len()) / (a.gait.acceleration * max(a.crowd.dt, response))
		move = velocity.Unit().Scale(max(speed/a.gait.top, geom.Clamp(hurry, 0, 1)))
	}
	a.character.Move([3]float64{move.X, move.Y, 0})
}
