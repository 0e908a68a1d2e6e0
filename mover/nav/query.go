package nav

import (
	"iter"
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

// touchDistance, in cm, absorbs the rounding of a point placed on an edge.
const touchDistance = 1e-3

// Nearest returns the spot nearest p among those within across cm of it seen
// from above, and within upDown cm of its height.
func (m *Mesh) Nearest(p geom.Vec3, across, upDown float64) (Spot, bool) {
	return m.nearest(p, across, upDown, anyIsland)
}

const anyIsland = 0

func (m *Mesh) nearest(p geom.Vec3, across, upDown float64, island int32) (best Spot, found bool) {
	if len(m.faces) == 0 {
		return Spot{}, false
	}
	centre, bestSq := vec2.Of(p), math.Inf(1)
	for cell := range m.index.cells(around(centre).grow(across)) {
		for _, i := range m.index.in(cell) {
			f := &m.faces[i]
			if island != anyIsland && f.island != island {
				continue
			}
			q := f.project(f.clamp(centre))
			off := q.Sub(p)
			if off.LenSq() < bestSq && math.Abs(off.Z) <= upDown && vec2.Of(off).Len() <= across+touchDistance {
				best, bestSq, found = Spot{q, int(i)}, off.LenSq(), true
			}
		}
	}
	return best, found
}

// under returns the highest spot that is below p, and within across cm of it seen from above.
func (m *Mesh) under(p geom.Vec3, across float64) (best Spot, found bool) {
	bestScore := math.Inf(1)
	for s := range m.spotsAround(vec2.Of(p), across) {
		const sideways = 1000 // what is straight below comes first
		if score := p.Z - s.Position.Z + geom.Mul(sideways, vec2.Of(s.Position.Sub(p)).Len()); s.Position.Z <= p.Z && score < bestScore {
			best, bestScore, found = s, score, true
		}
	}
	return best, found
}

// spotsAround goes through the nearest spot of each face that comes within across cm of p, at any height. Some come twice.
func (m *Mesh) spotsAround(p vec2.Vec, across float64) iter.Seq[Spot] {
	return func(yield func(Spot) bool) {
		if len(m.faces) == 0 {
			return
		}
		for cell := range m.index.cells(around(p).grow(across)) {
			for _, i := range m.index.in(cell) {
				if q := m.faces[i].clamp(p); q.Sub(p).LenSq() <= across*across && !yield(m.spot(i, q)) {
					return
				}
			}
		}
	}
}

// containsSpot reports whether a spot lies on its face, to within upDown cm of its
// height.
func (m *Mesh) containsSpot(s Spot, upDown float64) bool {
	if !m.has(s.Face) {
		return false
	}
	f, p := &m.faces[s.Face], vec2.Of(s.Position)
	q := f.clamp(p)
	return q.Sub(p).LenSq() <= weldDistance*weldDistance && math.Abs(f.project(q).Z-s.Position.Z) <= upDown
}

// maxSightFaces caps the faces that a line of sight crosses; further is unseen.
const maxSightFaces = 1024

// hasLineOfSight reports whether the straight way between two spots stays on the mesh.
// A line that grazes a wall may count as blocked.
func (m *Mesh) hasLineOfSight(from, to Spot) bool { return m.hasLineOver(from, to, nil) }

// hasLineOver is hasLineOfSight over only the faces that are allowed, unless that is nil.
func (m *Mesh) hasLineOver(from, to Spot, allowed func(face int32) bool) bool {
	origin, target := vec2.Of(from.Position), vec2.Of(to.Position)
	line := target.Sub(origin)
	at := int32(from.Face)
	for range maxSightFaces {
		if allowed != nil && !allowed(at) {
			return false
		}
		if int(at) == to.Face {
			return true
		}
		exit := m.exitEdge(at, origin, line)
		if exit == nil {
			return false
		}
		if vec2.SignedArea2(exit.a, exit.b, target) >= -touchDistance { // the line ends here, but perhaps on another storey
			return m.containsSpot(Spot{to.Position, int(at)}, weldDistance)
		}
		if at = exit.to; at == wall {
			return false
		}
	}
	return false
}

// raycastWall returns the first wall on a straight move from a spot, or nil.
func (m *Mesh) raycastWall(from Spot, delta vec2.Vec) *edge {
	origin, at := vec2.Of(from.Position), int32(from.Face)
	for range maxSightFaces {
		exit := m.exitEdge(at, origin, delta)
		if exit == nil || vec2.SignedArea2(exit.a, exit.b, origin.Add(delta)) >= 0 {
			break
		}
		if at = exit.to; at == wall {
			return exit
		}
	}
	return nil
}

// exitEdge returns the edge by which a line leaves a face, or nil if it misses.
func (m *Mesh) exitEdge(face int32, origin, line vec2.Vec) (exitEdge *edge) {
	edges := m.edgesOf(face)
	for i := range edges {
		s := &edges[i]
		right, left := line.Cross(s.a.Sub(origin)), line.Cross(s.b.Sub(origin))
		if right <= touchDistance && left >= -touchDistance && right < left {
			if exitEdge = s; s.to != wall {
				break
			}
		}
	}
	return exitEdge
}
