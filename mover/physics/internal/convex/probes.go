package convex

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// Probe is a capsule inside a shape, with which to feel for surfaces whose triangles are not known.
type Probe struct {
	From, To geom.Vec3
	Radius   float64
}

// rounding, in cm, is the radius of the probes along a polyhedron's edges.
const rounding = 2

// Probes appends spheres at the shape's corners or ends, and then capsules along its edges.
func (s *Shape) Probes(into []Probe) []Probe {
	if s.isRound() {
		a, b := s.vertices[0], s.vertices[1]
		if a == b {
			return append(into, Probe{a, a, s.radius})
		}
		return append(into, Probe{a, a, s.radius}, Probe{b, b, s.radius}, Probe{a, b, s.radius})
	}
	const passes = 8 // a sharp corner is moved in a little at a time
	first, radius := len(into), min(rounding, geom.Mul(s.Inner, 0.5))
	for _, p := range s.vertices {
		for pass, moved := 0, true; moved && pass < passes; pass++ {
			moved = false
			for f := range s.faces {
				if out := s.heightOver(f, p) + radius; out > 1e-3 {
					p, moved = p.AddScaled(s.normals[f], -out), true
				}
			}
		}
		into = append(into, Probe{p, p, radius})
	}
	for _, e := range s.edges {
		into = append(into, Probe{into[first+int(e.from)].From, into[first+int(e.to)].From, radius})
	}
	return into
}

// Corners returns a polyhedron's vertices. Do not change them.
func (s *Shape) Corners() []geom.Vec3 {
	if s.isRound() {
		return nil
	}
	return s.vertices
}

func (s *Shape) heightOver(face int, p geom.Vec3) float64 {
	return s.normals[face].Dot(p.Sub(s.vertices[s.faces[face][0]]))
}

// FaceAt returns the outward normal of the face that a point is over or just under, and its height.
// It finds none near an edge, which the probes cover.
func (s *Shape) FaceAt(p geom.Vec3) (normal geom.Vec3, height float64, found bool) {
	height, next := -math.MaxFloat64, -math.MaxFloat64
	for f := range s.faces {
		if h := s.heightOver(f, p); h > height {
			normal, height, next = s.normals[f], h, height
		} else {
			next = max(next, h)
		}
	}
	return normal, height, !s.isRound() && next < -rounding
}

// AddPoint adds a touch that was found by other means: a point of the shape, and its gap along a normal.
func (m *MeshCollider) AddPoint(on, normal geom.Vec3, gap float64, motion geom.Vec3, surface int) {
	m.points = append(m.points, Point{OnA: on, OnB: on.AddScaled(normal, -gap), Gap: gap})
	m.touches = append(m.touches, touch{normal: normal, motion: motion, points: m.points[len(m.points)-1:], surface: surface})
}
