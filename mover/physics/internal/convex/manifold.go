package convex

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// MaxPoints is how many points a finished manifold has at most.
const MaxPoints = 4

// Point is a place where two shapes, A and B, touch or may come to.
type Point struct {
	OnA, OnB geom.Vec3
	Gap      float64 // along the normal; negative in an overlap
}

// Manifold is the points at which two shapes meet with one normal, in A's space.
type Manifold struct {
	Normal geom.Vec3 // from B to A
	Points []Point
}

// LeastGap returns the gap of the deepest point.
func (m *Manifold) LeastGap() float64 { return leastGap(m.Points) }

func leastGap(points []Point) float64 {
	least := math.MaxFloat64
	for i := range points {
		if points[i].Gap < least {
			least = points[i].Gap
		}
	}
	return least
}

// trim drops the points that a step cannot close.
func (m *Manifold) trim(motion geom.Vec3, margin float64) {
	reach, kept := margin+max(0, -motion.Dot(m.Normal)), 0
	for i := range m.Points {
		if m.Points[i].Gap <= reach {
			if kept != i {
				m.Points[kept] = m.Points[i]
			}
			kept++
		}
	}
	m.Points = m.Points[:kept]
}

// reduce keeps the deepest point, and those that span the most area with it. Points that are nearly
// as deep count for much more: on rough ground, they are the ones that bear the load.
func (m *Manifold) reduce() {
	const (
		tilt        = 1e-3 // cm of depth for a cm sideways: among points that are as deep, it chooses a corner
		minArea     = 1e-3 // cm²
		bearing     = 0.1  // cm: a point whose gap is that much wider than the least counts half
		leastWeight = 0.01
	)
	points := m.Points
	if len(points) <= MaxPoints {
		return
	}
	least := leastGap(points)
	weight := func(p *Point) float64 {
		d := (p.Gap - least) * (1 / bearing)
		return leastWeight + 1/(1+geom.Mul(d, d))
	}
	choose := func(place int, score func(p *Point) float64) float64 {
		best, most := place, -math.MaxFloat64
		for i := place; i < len(points); i++ {
			if s := score(&points[i]); s > most {
				best, most = i, s
			}
		}
		points[place], points[best] = points[best], points[place]
		return most
	}
	sideways := geom.V(0.8, 0.5, 0.33).Scale(tilt)
	choose(0, func(p *Point) float64 { return sideways.Dot(p.OnA) - p.Gap })
	a := points[0].OnA
	choose(1, func(p *Point) float64 { return p.OnA.Distance(a) * weight(p) })
	b := points[1].OnA
	left := m.Normal.Cross(b.Sub(a))
	if choose(2, func(p *Point) float64 { return math.Abs(left.Dot(p.OnA.Sub(a))) * weight(p) }) < minArea {
		m.Points = points[:2]
		return
	}
	c, normal := points[2].OnA, m.Normal
	if left.Dot(c.Sub(a)) < 0 {
		normal = normal.Neg()
	}
	ab, bc, ca := b.Sub(a).Cross(normal), c.Sub(b).Cross(normal), a.Sub(c).Cross(normal)
	m.Points = points[:MaxPoints]
	outside := func(p *Point) float64 {
		return max(ab.Dot(p.OnA.Sub(a)), bc.Dot(p.OnA.Sub(b)), ca.Dot(p.OnA.Sub(c))) * weight(p)
	}
	if choose(3, outside) < minArea {
		m.Points = points[:3]
	}
}
