package nav

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/orca"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

const (
	// horizon is how many seconds ahead agents keep clear of each other. Longer
	// is more polite, and clogs sooner.
	horizon = 0.4
	// wallHorizon is the same for walls, which need only a turn's notice.
	wallHorizon = 0.15
	// recovery is the seconds in which agents that are too close mean to part.
	recovery = 0.2
	// radiusPadding scales the radii, since velocity lags behind input.
	radiusPadding = 1.06
	// maxNeighbors is how many of the nearest an agent avoids.
	maxNeighbors = 10
	// maxWalls is how many walls it avoids at once: both sides of a corridor.
	maxWalls = 2
	// neighborCell, in cm, is the least side of the grid that finds neighbours.
	neighborCell = 300.0
)

// neighbors are the nearest bodies, nearest first.
type neighbors struct {
	n          int
	oncoming   int // of all in reach, those ahead that want to go the other way
	bodies     [maxNeighbors]*body
	distanceSq [maxNeighbors]float64
}

func (near *neighbors) insert(b *body, distanceSq float64) {
	if near.n < maxNeighbors {
		near.n++
	} else if distanceSq >= near.distanceSq[maxNeighbors-1] {
		return
	}
	i := near.n - 1
	for ; i > 0 && distanceSq < near.distanceSq[i-1]; i-- {
		near.bodies[i], near.distanceSq[i] = near.bodies[i-1], near.distanceSq[i-1]
	}
	near.bodies[i], near.distanceSq[i] = b, distanceSq
}

func (c *Crowd) findNeighbors(b *body, near *neighbors) {
	reach := geom.Mul(b.agent.limits.maxSpeed, 2*horizon) + b.radius + c.maxRadius
	for cell := range c.index.cells(around(b.at).grow(reach)) {
		for _, i := range c.index.in(cell) {
			other := &c.bodies[i]
			offset := other.at.Sub(b.at)
			if offset.LenSq() >= reach*reach || other == b || !b.avoids(other) || other.feet >= b.feet+b.height || b.feet >= other.feet+other.height {
				continue
			}
			near.insert(other, offset.LenSq())
			const opposed = -0.7 // cosine
			if other.heading.Dot(b.heading) < opposed && offset.Dot(b.heading) > 0 {
				near.oncoming++
			}
		}
	}
}

func (b *body) avoids(other *body) bool {
	groups := uint32(1)
	if other.agent != nil {
		groups = other.agent.Groups
	}
	return b.agent != nil && b.agent.Ignores&groups == 0
}

// responsibility returns how much of the avoiding of another falls to b.
func (b *body) responsibility(other *body) float64 {
	if !other.avoids(b) || other.agent.crossing.active {
		return 1
	}
	return other.agent.weight() / (b.agent.weight() + other.agent.weight())
}

// offsetTo is never zero: two on one spot part in a direction that their ids give.
func (b *body) offsetTo(other *body) vec2.Vec {
	const goldenAngle, tiny = 137.5, 1e-3 // degrees, cm
	if offset := other.at.Sub(b.at); offset.LenSq() > tiny*tiny {
		return offset
	}
	sin, cos := geom.SinCos(float64(uint64(b.id)+uint64(other.id)) * goldenAngle)
	if b.id < other.id {
		sin, cos = -sin, -cos
	}
	return vec2.Vec{X: cos, Y: sin}.Scale(tiny)
}

func (b *body) clearance(other *body) float64 { return geom.Mul(b.radius+other.radius, radiusPadding) }

func (b *body) constraintFrom(other *body) orca.Constraint {
	meeting := orca.Obstacle{Offset: b.offsetTo(other), Closing: b.velocity.Sub(other.velocity), Radius: b.clearance(other)}
	normal, size := meeting.Avoidance(horizon, recovery)
	return orca.Constraint{Normal: normal, Offset: b.velocity.Dot(normal) + geom.Mul(size, b.responsibility(other))}
}

// keepRight veers the more as more come the other way, so that two streams form lanes.
func keepRight(want vec2.Vec, oncoming int) vec2.Vec {
	const each, most = 0.25, 1.25 // tangents of the angle
	if oncoming < 2 {
		return want // a pair passes on whichever side is nearer
	}
	return want.Sub(want.Left().Scale(min(float64(oncoming-1)*each, most))).Unit().Scale(want.Len())
}

// chooseVelocity returns the nearest to what an agent wants that hits nobody.
func (c *Crowd) chooseVelocity(b *body) vec2.Vec {
	var found neighbors
	c.findNeighbors(b, &found)
	a, near, want := b.agent, found.bodies[:found.n], keepRight(b.preferred, found.oncoming)
	if !a.route.active {
		want = a.returnHome(b, near)
	}
	want = a.yield(b, want, near)
	var limits [maxWalls + maxNeighbors]orca.Constraint
	for i, other := range near {
		limits[maxWalls+i] = b.constraintFrom(other)
	}
	choose := func(walls int) vec2.Vec {
		return orca.Solve(limits[maxWalls-walls:maxWalls+len(near)], walls, want, a.cruiseSpeed())
	}
	v := choose(0)
	if v == b.preferred {
		return v // the path already keeps clear of walls
	}
	a.markYielded(near)
	for walls := 1; walls <= maxWalls && a.onMesh && !a.afloat.active; walls++ {
		limit, found := a.surface.mesh.wallAhead(a.spot, v)
		if !found {
			break
		}
		limits[maxWalls-walls] = limit
		v = choose(walls)
	}
	return v
}

// wallAhead returns the constraint that keeps a velocity on the mesh, if it would leave.
func (m *Mesh) wallAhead(from Spot, velocity vec2.Vec) (orca.Constraint, bool) {
	reach := velocity.Scale(wallHorizon)
	s := m.raycastWall(from, reach)
	if s == nil {
		return orca.Constraint{}, false
	}
	inward := s.b.Sub(s.a).Left().Unit()
	return orca.Constraint{Normal: inward, Offset: min(s.a.Sub(vec2.Of(from.Position)).Dot(inward), 0) / wallHorizon}, true
}
