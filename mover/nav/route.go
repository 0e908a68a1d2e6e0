package nav

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

const (
	// maxWaypoints is how much of a path an agent keeps. It searches again for the rest.
	maxWaypoints = 16
	// visibilityInterval is how often an agent checks what it can see of its path.
	visibilityInterval = mover.Second / 8
	// waypointRadius, in cm, is how near a waypoint counts as having reached it.
	waypointRadius = 2 * cornerGap
	// progressResetDistance, in cm, is a loss of ground so large that winning it back is progress.
	progressResetDistance = 400.0
	// brakingShare of its acceleration is what an agent plans to stop with. The
	// rest covers the lag between input and velocity.
	brakingShare = 0.5
)

// A route is an agent's way to its goal.
type route struct {
	active  bool
	goal    geom.Vec3
	begunAt mover.Time

	end     Spot  // the nearest to the goal on the island
	island  int32 // that end was found for
	reaches bool  // end is the goal
	stale   bool  // it needs a search

	chosen       bool       // the next three are, since the goal or the scenery last changed
	link         *link      // the next to cross, to whose start the waypoints lead
	walks        bool       // the goal can be walked to
	pushesOn     bool       // obstacles bar every way, so it follows the world's navmesh up to them
	tryAt        mover.Time // when it next asks whether it could cross
	waitingSince mover.Time // at the link's start

	waypoints           [maxWaypoints]waypoint
	next, count         int
	nextVisibilityCheck mover.Time

	best       float64 // the least distance left so far
	progressAt mover.Time
	reported   bool // as stuck, since the last progress

	eta                float64 // the second at which it would arrive unhindered
	pushedAt, gaveUpAt mover.Time
}

type waypoint struct {
	Spot
	remaining float64 // cm of path after it
}

func (a *Agent) plan() {
	t := &a.route
	if a.afloat.active && a.planAfloat() || !a.onMesh {
		return
	}
	var path []Spot
	if !t.chosen || t.island != a.surface.mesh.faces[a.spot.Face].island { // it may have fallen, or been thrown
		path = a.chooseWay()
	}
	island := a.surface.mesh.faces[a.spot.Face].island
	newEnd := t.island != island
	if newEnd {
		t.island = island
		t.end, t.reaches = a.findEnd(island)
		if t.link != nil {
			t.end, t.reaches = a.surface.mesh.nearest(t.link.start, math.Inf(1), math.Inf(1), island)
		}
	}
	before := t.remaining(a.spot)
	if len(path) == 0 || path[len(path)-1] != t.end {
		path = a.searcher().path(a.spot, t.end)
	}
	path, beyond := path[1:], 0.0
	if math.IsInf(a.surface.cost, 1) {
		t.end, t.reaches = path[len(path)-1], false
	}
	for i := len(path) - 1; i >= 0; i-- {
		if i < maxWaypoints {
			t.waypoints[i] = waypoint{path[i], beyond}
		}
		if i > 0 {
			beyond += vec2.Of(path[i].Position.Sub(path[i-1].Position)).Len()
		}
	}
	first := t.count == 0
	t.next, t.count, t.stale = 0, min(len(path), maxWaypoints), !t.chosen
	if newEnd {
		t.best += t.remaining(a.spot) - before // a goal that comes nearer is not progress
	}
	if first {
		t.eta = a.crowd.now.Seconds() + t.best/max(a.cruiseSpeed(), 1)
	}
}

// chooseWay decides whether to walk, or which link to make for. It leaves the route unchosen if
// this steer's trials run out first. It returns the way on foot, if there is one.
func (a *Agent) chooseWay() (walk []Spot) {
	t, c, s := &a.route, a.crowd, a.searcher()
	t.link, t.pushesOn, t.island = nil, false, anyIsland
	end, near := a.findEnd(s.mesh.faces[a.spot.Face].island)
	goal, onMesh := a.findEnd(anyIsland)
	walking := math.Inf(1)
	if near && (s.mesh.Connected(a.spot, goal) || goal.Position.Distance(t.goal)+waypointRadius > end.Position.Distance(t.goal)) {
		walk = s.path(a.spot, end)
		goal, walking = end, s.cost
	}
	t.walks, t.chosen = !math.IsInf(walking, 1), true
	if onMesh {
		t.link, t.chosen = a.chooseLink(goal, walking)
	}
	if !t.chosen || near || t.link != nil || s.mesh == c.plain.mesh || c.scenery.lostSolid {
		return walk
	}
	if spot, found := c.plain.mesh.Nearest(a.spot.Position, a.character.State().Radius(), a.character.State().HalfHeight()); found {
		patched, own := a.surface, a.spot
		a.useSurface(c.plain)
		if _, t.pushesOn = a.findEnd(c.plain.mesh.faces[spot.Face].island); !t.pushesOn {
			a.useSurface(patched)
			spot = own
		}
		a.spot, a.onMesh = spot, true
	}
	return nil
}

// findEnd accepts a goal in the margin that the mesh keeps from walls.
func (a *Agent) findEnd(island int32) (end Spot, reaches bool) {
	mesh, radius, halfHeight := a.surface.mesh, a.character.State().Radius(), a.character.State().HalfHeight()
	low := a.route.goal.Sub(geom.V(0, 0, geom.Mul(halfHeight, 0.5))) // nearer the floor under it than the one above
	upDown := geom.Mul(halfHeight, 1.5)
	if end, found := mesh.nearest(low, 0, upDown, island); found {
		return end, true
	}
	if end, found := mesh.nearest(a.route.goal, 2*radius, 2*halfHeight, island); found {
		return end, true
	}
	if bed, found := a.bedUnderGoal(); found && (island == anyIsland || mesh.faces[bed.Face].island == island) {
		return bed, true
	}
	end, _ = mesh.nearest(a.route.goal, math.Inf(1), math.Inf(1), island)
	return end, false
}

// bedUnderGoal returns the spot under a goal that is in water.
func (a *Agent) bedUnderGoal() (Spot, bool) {
	if !a.crowd.sim.World().HasVolumes() {
		return Spot{}, false
	}
	state := a.character.State()
	if _, wet := a.crowd.stillWorld().waterAt(a.route.goal.AddScaled(up, -state.HalfHeight())); !wet {
		return Spot{}, false
	}
	return a.surface.mesh.under(a.route.goal, 2*state.Radius())
}

// remaining returns the length of the path from a spot on.
func (t *route) remaining(from Spot) float64 {
	if t.count == 0 {
		return 0
	}
	next := &t.waypoints[t.next]
	return vec2.Of(next.Position.Sub(from.Position)).Len() + next.remaining
}

// follow advances the route, and returns the velocity that it asks for.
func (a *Agent) follow(b *body) vec2.Vec {
	t := &a.route
	if a.crossing.active && a.cross() {
		return b.velocity
	}
	switch {
	case !t.active:
		return vec2.Vec{}
	case a.afloat.active && len(a.afloat.path) > 0:
		return a.followAfloat(b)
	case !a.onMesh:
		t.stale = true
		a.checkStuck("off the navmesh")
		return vec2.Vec{}
	case t.count == 0:
		t.progressAt = a.crowd.now
		return vec2.Vec{}
	}
	a.advanceWaypoint()
	next := &t.waypoints[t.next]
	toward := vec2.Of(next.Position).Sub(b.at)
	left := toward.Len() + next.remaining
	if a.afloat.swims {
		b.climb = a.climbOverBed(b, toward)
	}
	if t.link != nil && a.startCrossing(b, left) {
		return b.velocity
	}
	// It goes as near as it can while links are sought, and until an edit that came with the goal has been seen.
	if !t.chosen && !t.walks || !t.reaches && (a.crowd.now-t.begunAt).Seconds() < 3*sceneryInterval.Seconds() {
		if t.progressAt = a.crowd.now; left <= a.arrivalRadius(b) {
			return vec2.Vec{}
		}
	} else if t.link == nil && a.checkArrival(b, left) {
		return vec2.Vec{}
	}
	a.checkProgress(b, left)
	return toward.Unit().Scale(a.speedFor(left))
}

func (a *Agent) checkProgress(b *body, left float64) {
	t := &a.route
	if left < t.best-b.radius {
		t.best, t.progressAt, t.reported = left, a.crowd.now, false
	} else if left > t.best+progressResetDistance {
		t.best = left
	}
	a.checkStuck("blocked")
}

// advanceWaypoint aims at the furthest waypoint in sight, and asks for a new path when the
// agent has been pushed out of sight of its own.
func (a *Agent) advanceWaypoint() {
	t, c := &a.route, a.crowd
	distance := vec2.Of(t.waypoints[t.next].Position.Sub(a.spot.Position)).Len()
	stride := geom.Mul(a.limits.maxSpeed, c.dt)
	if c.now < t.nextVisibilityCheck && (t.next+1 == t.count || distance > geom.Mul(a.limits.maxSpeed, visibilityInterval.Seconds())) {
		return
	}
	t.nextVisibilityCheck = c.now + visibilityInterval
	reached := distance < max(waypointRadius, stride)
	switch {
	case t.next+1 < t.count && (reached || a.searcher().inSight(a.spot, t.waypoints[t.next+1].Spot)):
		t.next++
	case !reached && !a.surface.mesh.hasLineOfSight(a.spot, t.waypoints[t.next].Spot):
		t.stale = true
	}
	if t.next+1 == t.count && t.waypoints[t.next].remaining > 0 {
		t.stale = true
	}
}

func (a *Agent) checkArrival(b *body, left float64) bool {
	t, within := &a.route, a.arrivalRadius(b)
	if t.island == anyIsland || left > within || math.Abs(b.feet-t.end.Position.Z) > max(within, a.heightTolerance(b)) && !a.afloat.swims {
		return false
	}
	a.endRoute()
	return true
}

func (a *Agent) arrivalRadius(b *body) float64 {
	const least = 1.0 // cm; nobody stops on a point
	return max(geom.Clamp(a.ArriveWithin, least, maxCoordinate), geom.Mul(b.velocity.Len(), a.crowd.dt/2))
}

func (a *Agent) endRoute() {
	if a.route.reaches {
		a.report(EventArrived, "")
	} else {
		a.report(EventStuck, "no path")
	}
	a.Stop()
}

func (a *Agent) checkStuck(why string) {
	if t := &a.route; !t.reported && (a.crowd.now-t.progressAt).Seconds() >= a.StuckAfter {
		t.reported = true
		a.report(EventStuck, why)
	}
}

// speedFor returns the fastest that can still stop at the end.
func (a *Agent) speedFor(left float64) float64 {
	return min(a.cruiseSpeed(), math.Sqrt(2*brakingShare*a.limits.acceleration*left), left/(2*a.crowd.dt))
}

func (a *Agent) cruiseSpeed() float64 { return geom.Mul(a.limits.maxSpeed, geom.Clamp(a.Pace, 0, 1)) }

// setInput sets the input that asks for a velocity. Input scales acceleration as well
// as top speed, so it asks for more while the character is short of that speed.
func (a *Agent) setInput(b *body, velocity vec2.Vec) {
	const response = 0.03 // seconds in which to make up the lack
	if a.afloat.active {
		a.setInputAfloat(velocity.At(b.climb))
		return
	}
	var move vec2.Vec
	if speed := velocity.Len(); speed > 0 && a.limits.maxSpeed > 0 {
		hurry := (speed - b.velocity.Len()) / (a.limits.acceleration * max(a.crowd.dt, response))
		move = velocity.Unit().Scale(max(speed/a.limits.maxSpeed, geom.Clamp(hurry, 0, 1)))
	}
	a.character.Move([3]float64{move.X, move.Y, 0})
}
