package nav

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

// An Agent is a character that a [Crowd] steers. With no goal it stands, and
// makes way for others. Its fields may be changed at any time.
type Agent struct {
	// Weight is its right of way, and starts as 1. Of two agents, each does a
	// share of the avoiding in proportion to the other's weight.
	Weight float64
	// Groups are those that it is in, a bit each, and start as 1. Characters
	// that are not agents are in group 1.
	Groups uint32
	// Ignores holds the groups that it does not avoid, and starts as none.
	Ignores uint32
	// Pace is the share of its top speed at which it travels, and starts as 1.
	Pace float64
	// ArriveWithin is how near its goal, in cm, it must come. It starts as 20.
	ArriveWithin float64
	// StuckAfter is how many seconds without progress make an [EventStuck].
	// It starts as 3.
	StuckAfter float64

	crowd     *Crowd
	character *mover.Component
	limits    moveLimits
	spot      Spot // the nearest to its feet, if placed
	onMesh    bool
	route     route
	priority  priorityState
	home      idleHome
	abilities *abilities // of its set
	costs     costs
	surface   *surface
	version   int  // of the surface, when it was located
	confined  bool // its mode keeps to the world's navmesh
	crossing  performance
	afloat    afloat
	failed    []failedLink
}

// A moveLimits is what a character's settings allow at present.
type moveLimits struct {
	maxSpeed, acceleration float64 // cm/s, cm/s²
	stepHeight             float64 // cm
}

// GoTo sends the agent to a point: on the floor, or up to a character's height
// above it. If no path leads there, it goes as near as it can and is then stuck.
// The path is found by a later [Crowd.Steer].
func (a *Agent) GoTo(goal mgl64.Vec3) error {
	p := geom.FromMGL(goal)
	if !p.Finite() || !(geom.Box{}).Grow(maxCoordinate).Contains(p) {
		return fmt.Errorf("nav: the goal %v must lie within ±%g cm", p, maxCoordinate)
	}
	if !a.route.active {
		a.route = route{active: true, progressAt: a.crowd.sim.Now(), begunAt: a.crowd.sim.Now()}
	}
	a.route.goal = p
	a.replan()
	return nil
}

// replan has the whole way chosen again.
func (a *Agent) replan() {
	if t := &a.route; t.active {
		t.island, t.chosen, t.stale = anyIsland, false, true
	}
}

// Stop gives up the goal, with no event. A link that it is crossing is finished.
func (a *Agent) Stop() { a.route, a.home = route{}, idleHome{Spot: a.spot} }

// Goal returns where the agent is going, if anywhere.
func (a *Agent) Goal() (goal mgl64.Vec3, active bool) {
	return a.route.goal.MGL(), a.route.active
}

// Mesh returns the navmesh as the agent knew it in the latest steer, with the pieces that have come, gone or moved.
// The next steer may change it.
func (a *Agent) Mesh() *Mesh { return a.surface.mesh }

func (a *Agent) weight() float64 {
	const least, most = 1e-6, 1e6
	return geom.Clamp(a.Weight, least, most)
}

func (a *Agent) readLimits() {
	if set := a.character.Set(); a.abilities == nil || a.abilities.set != set {
		a.abilities = a.crowd.abilitiesOf(set)
		a.confined = a.abilities.navWalks
	}
	state := a.character.State()
	a.confined = a.confined || state.Grounded() && state.Floor().Body == 0
	was, is := a.afloat.active, !state.Grounded() && !a.crossing.active && a.abilities.responseIn(a.character).vertical
	if a.afloat.active = is; is != was {
		a.replan()
	}
	a.character.Inspect(func(t *mover.Tick) {
		s := t.Settings()
		a.limits = moveLimits{s.MaxWalkSpeed, s.MaxAcceleration, s.MaxStepHeight}
		if t.State().Crouched() {
			a.limits.maxSpeed = s.MaxWalkSpeedCrouched
		}
		if a.afloat.swims = is && a.character.Mode() != flying && t.Water() != nil; a.afloat.swims {
			a.limits.maxSpeed = s.MaxSwimSpeed
		} else if is {
			a.limits.maxSpeed = s.MaxFlySpeed
		}
	})
}

// chooseSurface keeps the agent on the latest mesh.
func (a *Agent) chooseSurface() {
	if s := a.crowd.surfaceFor(a); !a.route.pushesOn || !a.route.chosen {
		a.useSurface(s)
	}
}

func (a *Agent) useSurface(s *surface) {
	if s == a.surface && s.version == a.version {
		return
	}
	a.surface, a.version, a.onMesh, a.home, a.route.count = s, s.version, false, idleHome{}, 0
	a.route.next, a.route.island, a.route.stale = 0, anyIsland, a.route.active
}

// searcher returns the search of its surface, with its costs.
func (a *Agent) searcher() *search {
	a.surface.costs = a.costs
	return &a.surface.search
}

// locate follows the character over the mesh, which keeps it on its own side of
// a wall, and searches only when that loses it.
func (a *Agent) locate(b *body) {
	const reach = 4 // radii: a walking character can stand on a ledge that the mesh leaves out
	mesh, feet := a.surface.mesh, b.at.At(b.feet)
	upDown := a.heightTolerance(b)
	if a.afloat.swims { // the bed stands for the water over it
		if a.spot, a.onMesh = mesh.under(b.at.At(b.feet+upDown), b.radius); a.onMesh {
			return
		}
	}
	if a.onMesh {
		if delta := feet.Sub(a.spot.Position); vec2.Of(delta).Len() < reach*b.radius {
			a.spot, _ = mesh.Move(a.spot, delta)
			off := feet.Sub(a.spot.Position)
			if vec2.Of(off).Len() < b.radius && math.Abs(off.Z) < upDown {
				return
			}
		}
	}
	if a.spot, a.onMesh = mesh.Nearest(feet, reach*b.radius, upDown); !a.onMesh {
		a.spot, a.onMesh = mesh.Nearest(feet, reach*b.radius, 2*b.height) // in the air
	}
	if a.afloat.swims && !a.onMesh {
		a.spot, a.onMesh = mesh.under(feet, reach*b.radius)
	}
}

// heightTolerance is how far above or below the mesh a character still stands on it.
func (a *Agent) heightTolerance(b *body) float64 { return max(a.limits.stepHeight, b.radius) }
