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
		a.route = route{active: true, progressAt: a.crowd.sim.Now()}
	}
	a.route.goal, a.route.island, a.route.stale = p, anyIsland, true
	return nil
}

// Stop gives up the goal, with no event.
func (a *Agent) Stop() { a.route, a.home = route{}, idleHome{Spot: a.spot} }

// Goal returns where the agent is going, if anywhere.
func (a *Agent) Goal() (goal mgl64.Vec3, active bool) {
	return a.route.goal.MGL(), a.route.active
}

func (a *Agent) weight() float64 {
	const least, most = 1e-6, 1e6
	return geom.Clamp(a.Weight, least, most)
}

func (a *Agent) readLimits() {
	a.character.Inspect(func(t *mover.Tick) {
		s := t.Settings()
		a.limits = moveLimits{s.MaxWalkSpeed, s.MaxAcceleration, s.MaxStepHeight}
		if t.State().Crouched() {
			a.limits.maxSpeed = s.MaxWalkSpeedCrouched
		}
	})
}

// locate follows the character over the mesh, which keeps it on its own side of
// a wall, and searches only when that loses it.
func (a *Agent) locate(b *body) {
	const reach = 4 // radii: a walking character can stand on a ledge that the mesh leaves out
	mesh, feet := a.crowd.mesh, b.at.At(b.feet)
	upDown := a.heightTolerance(b)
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
}

// heightTolerance is how far above or below the mesh a character still stands on it.
func (a *Agent) heightTolerance(b *body) float64 { return max(a.limits.stepHeight, b.radius) }
