package narrowphase

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// gjkTolerance, in cm, is how near to the distance between two prisms its bound must come.
const gjkTolerance = contactTolerance / 10

// apartFrom measures from o's prism to another at center, by Gilbert, Johnson and Keerthi's method.
// It reports false if the two meet. The distance is their gap along the normal, and so never too great.
func (o *Shape) apartFrom(p *Prism, center geom.Vec3) (Closest, bool) {
	offset := center.Sub(o.Center)
	var s simplex
	best, away, distance := Closest{Distance: -math.MaxFloat64}, offset, offset.Len()
	for range maxSteps {
		if distance < Slop {
			return best, false
		}
		normal := away.Scale(1 / distance)
		point := o.Prism.support(normal)
		corner := vertex{offset.Add(p.support(normal.Neg())).Sub(point), point}
		if gap := corner.away.Dot(normal); gap > best.Distance {
			best.Normal, best.Distance = normal, gap
		}
		if s.count > 0 && distance-best.Distance <= gjkTolerance {
			break
		}
		s.add(corner)
		away = s.nearest.away
		distance = away.Len()
	}
	best.Point = o.Center.Add(s.nearest.point)
	return best, best.Distance > 0
}

// vertex is a vector from one shape to the other, and the point at which it starts.
type vertex struct{ away, point geom.Vec3 }

// simplex is a point, a segment or a triangle of vertices, and its shortest vector.
type simplex struct {
	corners [3]vertex
	count   int
	nearest vertex
}

// add takes in a corner, and keeps only those that the shortest vector then lies between.
func (s *simplex) add(a vertex) {
	old, count := s.corners, s.count
	s.corners[0], s.count, s.nearest = a, 1, a
	if count == 3 && encloses(a.away, old[0].away, old[1].away, old[2].away) {
		s.nearest.away = geom.Vec3{}
		return
	}
	for i := range count {
		s.trySegment(&a, &old[i])
	}
	for i := range count {
		for k := range i {
			s.tryTriangle(&a, &old[i], &old[k])
		}
	}
}

func (s *simplex) trySegment(a, b *vertex) {
	edge := b.away.Sub(a.away)
	if a.away.Dot(edge) >= 0 {
		return
	}
	share := along(a.away, edge)
	if away := a.away.AddScaled(edge, share); away.LenSq() < s.nearest.away.LenSq() {
		s.corners[1], s.count, s.nearest = *b, 2, vertex{away, a.point.AddScaled(b.point.Sub(a.point), share)}
	}
}

func (s *simplex) tryTriangle(a, b, c *vertex) {
	ab, ac := b.away.Sub(a.away), c.away.Sub(a.away)
	n := ab.Cross(ac)
	area, toB, toC := n.LenSq(), ac.Cross(a.away).Dot(n), a.away.Cross(ab).Dot(n)
	if !(toB > 0 && toC > 0 && toB+toC <= area) {
		return
	}
	// A face is no further than its edges, though rounding may say so.
	if away := n.Scale(n.Dot(a.away) / area); away.LenSq() < geom.Mul(s.nearest.away.LenSq(), 1+tangentSine) {
		point := a.point.AddScaled(b.point.Sub(a.point), toB/area).AddScaled(c.point.Sub(a.point), toC/area)
		s.corners[1], s.corners[2], s.count, s.nearest = *b, *c, 3, vertex{away, point}
	}
}

// encloses reports whether a tetrahedron holds the origin.
func encloses(a, b, c, d geom.Vec3) bool {
	ab, ac, ad := b.Sub(a), c.Sub(a), d.Sub(a)
	volume := ab.Cross(ac).Dot(ad)
	toB, toC, toD := -ac.Cross(ad).Dot(a)/volume, -ad.Cross(ab).Dot(a)/volume, -ab.Cross(ac).Dot(a)/volume
	return toB >= 0 && toC >= 0 && toD >= 0 && toB+toC+toD <= 1
}
