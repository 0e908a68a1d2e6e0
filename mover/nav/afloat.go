package nav

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
	"github.com/footwork-go/footwork/mover/world"
)

const flying mover.ModeName = "flying"

// afloat is the way of an agent that flies or swims.
type afloat struct {
	active, swims bool
	path          []geom.Vec3 // of its centre, the last first; none while it follows the bed to a goal on land
}

// A response is what a mode makes of the Move input.
type response struct {
	vertical     bool // it goes up and down with it
	setsVelocity bool // half the input gives half the speed, but as much acceleration
}

// responseIn tries the character's mode from rest, the first time that it is met.
func (a *abilities) responseIn(c *mover.Component) response {
	mode := c.Mode()
	r, known := a.responses[mode]
	if known || mode == mover.Falling || mode == mover.Swimming {
		return response{vertical: r.vertical || mode == mover.Swimming, setsVelocity: r.setsVelocity}
	}
	pool := world.Piece{Region: &world.Region{Box: geom.Box{}.Grow(maxDrop), Water: true}}
	for _, pieces := range [][]world.Piece{nil, {pool}} {
		w, _ := world.New(pieces...) // it is within the limits
		t := trial{still: newStillWorld(w, 0), pace: usualPace}
		sink := func(input float64) float64 {
			t.start(a.spawn(mover.Spawn{Mode: mode}))
			t.advance(mover.Input{Move: up.Scale(-input)})
			return -t.who.State().Velocity().Z
		}
		if none, half, full := sink(0), sink(0.5), sink(1); full > none && t.who.Mode() == mode {
			r = response{true, half-none > geom.Mul(full-none, 0.75)}
			break
		}
	}
	a.responses[mode] = r
	return r
}

// planAfloat finds a way through the air or the water. It reports false for a swimmer whose goal is on land.
func (a *Agent) planAfloat() bool {
	t, state := &a.route, a.character.State()
	space := freeSpace{still: a.crowd.stillWorld(), shape: state.Shape(), wet: a.afloat.swims, agent: a}
	goal, within := space.settle(t.goal)
	if a.afloat.path = a.afloat.path[:0]; !within && a.afloat.swims && a.onMesh {
		return false
	}
	path, found := space.path(state.Position(), goal)
	if !found {
		path, found = a.pathOverMesh(goal, path)
	}
	if !found && a.afloat.swims && a.onMesh { // other water
		return false
	}
	a.afloat.path = append(a.afloat.path, path...)
	slices.Reverse(a.afloat.path)
	t.reaches, t.stale, t.next, t.count, t.island = found && within, false, 0, 0, anyIsland
	return true
}

// pathOverMesh returns the way that a walker would take, for a flier in a level too winding to search. Without one, it returns otherwise.
func (a *Agent) pathOverMesh(goal geom.Vec3, otherwise []geom.Vec3) (path []geom.Vec3, found bool) {
	state, mesh := a.character.State(), a.surface.mesh
	from, _ := mesh.under(state.Position(), 2*state.Radius())
	to, _ := mesh.under(goal, 2*state.Radius())
	lift, still := up.Scale(state.HalfHeight()+waypointRadius), a.crowd.stillWorld()
	if a.afloat.swims || from == (Spot{}) || to == (Spot{}) || !mesh.Connected(from, to) || still.blocks(to.Position.Add(lift), goal) {
		return otherwise, false
	}
	for _, corner := range a.searcher().path(from, to) {
		path = append(path, corner.Position.Add(lift))
	}
	if math.IsInf(a.surface.cost, 1) {
		return otherwise, false
	}
	return append(path, goal), true
}

// followAfloat returns the level part of the velocity that the path asks for, and leaves the rest in the body.
func (a *Agent) followAfloat(b *body) vec2.Vec {
	t, c, f, state := &a.route, a.crowd, &a.afloat, a.character.State()
	at, last := state.Position(), len(f.path)-1
	reached := at.Distance(f.path[last]) < max(waypointRadius, geom.Mul(state.Velocity().Len(), c.dt))
	if c.now >= t.nextVisibilityCheck || reached {
		t.nextVisibilityCheck = c.now + visibilityInterval
		space := freeSpace{still: c.stillWorld(), shape: state.Shape(), wet: f.swims, agent: a}
		if last > 0 && (reached || space.canCut(at, f.path[last], f.path[last-1])) {
			f.path, last = f.path[:last], last-1
		}
	}
	toward := f.path[last].Sub(at)
	left := toward.Len()
	for i := range last {
		left += f.path[i].Distance(f.path[i+1])
	}
	if !t.stale && left <= a.arrivalRadius(b) {
		f.path = f.path[:0]
		a.endRoute()
		return vec2.Vec{}
	}
	a.checkProgress(b, left)
	if c.now-t.progressAt > mover.Second && c.now >= t.tryAt { // it may have been pushed behind something
		t.stale, t.tryAt = true, c.now+2*mover.Second
	}
	const cornering = 30 // cm that it may go past a corner
	want := toward.Unit().Scale(a.speedFor(min(left, toward.Len()+cornering)))
	b.climb = want.Z
	return vec2.Of(want)
}

// climbOverBed returns how fast a swimmer rises on its way to land. It makes for the surface, but dives under what is ahead.
func (a *Agent) climbOverBed(b *body, toward vec2.Vec) float64 {
	still, shape := a.crowd.stillWorld(), a.character.State().Shape()
	speed, ahead := geom.Mul(a.cruiseSpeed(), 0.5), toward.Unit().Scale(min(toward.Len(), 2*b.radius)).At(0)
	if !still.view.SweepShape(&shape, ahead, &still.hit) {
		if shape.Center.Z += b.radius; still.view.SweepShape(&shape, ahead, &still.hit) {
			return 0
		}
	} else if still.hit.Point.Z > a.spot.Position.Z+geom.Mul(b.height, 0.9) {
		return -speed
	}
	return speed
}

// setInputAfloat sets the input that asks for a velocity. Little else slows a flier, so it brakes too.
func (a *Agent) setInputAfloat(want geom.Vec3) {
	const lag = 0.03 // seconds in which to make up a lack
	var move geom.Vec3
	if limits := a.limits; limits.maxSpeed > 0 && limits.acceleration > 0 {
		move = want.Scale(1 / limits.maxSpeed)
		if !a.abilities.responseIn(a.character).setsVelocity {
			lack := want.Sub(a.character.State().Velocity()).Scale(1 / (limits.acceleration * max(a.crowd.dt, lag)))
			move = lack.AddScaled(move, 0.1)
			if least := want.Len() / limits.maxSpeed; move.Len() < least && move.Dot(want) > 0 { // input also caps the speed
				move = move.AddScaled(want.Unit(), least-move.Len())
			}
		}
	}
	a.character.Move(move.ClampLen(1).MGL())
}
