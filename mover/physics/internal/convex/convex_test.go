package convex

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/mat3"
)

func scatter(r *rand.Rand, most float64) geom.Vec3 {
	return geom.V(2*r.Float64()-1, 2*r.Float64()-1, 2*r.Float64()-1).Scale(most)
}

func cloud(n int, point func() geom.Vec3) (points []geom.Vec3) {
	for range n {
		points = append(points, point())
	}
	return points
}

func TestAHullIsClosedAndHoldsItsPoints(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for i := range 300 {
		turn := geom.AxisAngle(scatter(r, 1), float64(i%2*i))
		points := cloud(20+i%40, func() geom.Vec3 {
			p := scatter(r, 50)
			if i%3 == 0 { // many in each plane, and in each line
				p = geom.V(math.Round(p.X/40), math.Round(p.Y/40), math.Round(p.Z/40)).Scale(40)
			}
			return turn.Rotate(p).Add(geom.V(1e5, 0, 0))
		})
		s, center, ok := NewHull(points)
		if !ok || len(s.vertices)-len(s.edges)+len(s.faces) != 2 {
			t.Fatalf("hull %d has %d vertices, %d edges and %d faces", i, len(s.vertices), len(s.edges), len(s.faces))
		}
		for f, n := range s.normals {
			if slices.ContainsFunc(points, func(p geom.Vec3) bool { return n.Dot(p.Sub(center).Sub(s.onFace(f))) > 0.1 }) {
				t.Fatalf("hull %d leaves out a point", i)
			}
		}
	}
}

func TestAHullOfManyPointsIsSimplified(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	s, _, _ := NewHull(cloud(2000, func() geom.Vec3 { return scatter(r, 1).Unit().Scale(100) }))
	if len(s.vertices) != MaxVertices || s.Inner < 90 {
		t.Errorf("a ball of radius 100 has %d vertices and an inner radius of %g", len(s.vertices), s.Inner)
	}
}

func TestMassAgreesWithSampling(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for n := range 12 {
		kind, up := n%4, [...]geom.Vec3{{X: 0.6, Z: 0.8}, {Y: 1}, {Z: 1}}[n/4]
		s, unturned := randomShape(r, kind), mat3.Rotation(geom.Identity())
		const samples = 100_000
		box, level := s.Bounds(&unturned), -0.4*s.Depth(up)
		var inside, below, aboutZ float64
		var sum geom.Vec3
		for range samples {
			size := box.Size()
			if p := box.Min.Add(geom.V(r.Float64()*size.X, r.Float64()*size.Y, r.Float64()*size.Z)); s.contains(p) {
				if inside, aboutZ = inside+1, aboutZ+p.X*p.X+p.Y*p.Y; up.Dot(p) < level {
					below, sum = below+1, sum.Add(p)
				}
			}
		}
		volume, inertia := s.Mass()
		wet, center := s.Below(up, level)
		if miss := center.Distance(sum.Scale(1 / below)); miss > 0.5 {
			t.Errorf("shape %d: the centre of the wet part is %g cm from what sampling gives", kind, miss)
		}
		cell := box.Size().X * box.Size().Y * box.Size().Z / samples
		for i, ratio := range []float64{volume / (inside * cell), inertia.Z.Z / (aboutZ / inside), wet / (below * cell)} {
			if math.Abs(ratio-1) > 0.04 {
				t.Errorf("shape %d: figure %d is %g times what sampling gives", kind, i, ratio)
			}
		}
	}
}

func (s *Shape) contains(p geom.Vec3) bool {
	if s.isRound() {
		return nearestOnSegment(s.vertices[0], s.vertices[1], p).Distance(p) <= s.radius
	}
	_, gap := bestFace(s, &Shape{vertices: []geom.Vec3{p}})
	return gap <= 0
}

func randomShape(r *rand.Rand, kind int) *Shape {
	s, size := &Shape{}, scatter(r, 12).Add(geom.V(20, 20, 20))
	switch kind {
	case 0:
		s.SetBox(size)
	case 1:
		s.SetCapsule(size.X, 0)
	case 2:
		s.SetCapsule(size.X/2, size.Y)
	default:
		*s, _, _ = NewHull(cloud(12, func() geom.Vec3 { return scatter(r, 30) }))
	}
	return s
}

// widestGap tries every axis on which two placed shapes could be farthest apart.
func widestGap(a, b *Shape) float64 {
	sides := func(s *Shape) (sides [][2]geom.Vec3) {
		if s.isRound() {
			return [][2]geom.Vec3{{s.vertices[0], s.vertices[1]}}
		}
		for _, e := range s.edges {
			sides = append(sides, [2]geom.Vec3{s.vertices[e.from], s.vertices[e.to]})
		}
		return sides
	}
	axes := slices.Concat(a.normals, b.normals)
	for _, e := range sides(a) {
		for _, f := range sides(b) {
			if axes = append(axes, e[1].Sub(e[0]).Cross(f[1].Sub(f[0])).Unit()); a.isRound() || b.isRound() {
				p, q := nearestOnSegments(e[0], e[1], f[0], f[1])
				axes = append(axes, p.Sub(q).Unit())
			}
		}
	}
	widest := math.Inf(-1)
	for _, n := range axes {
		if !n.IsZero() {
			widest = max(widest, a.lowest(n)+b.lowest(n.Neg()), a.lowest(n.Neg())+b.lowest(n))
		}
	}
	return widest - a.radius - b.radius
}

func TestContactsAgreeWithTryingEveryAxis(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	var c Collider
	for i := range 6000 {
		a, b := randomShape(r, i%4), randomShape(r, i/4%4)
		rotation, position := mat3.Rotation(geom.AxisAngle(scatter(r, 1), float64(i%5*i))), scatter(r, 1).Unit().Scale(30+30*r.Float64())
		m := c.Collide(a, b, &rotation, position, geom.Vec3{}, 1)
		switch want := widestGap(a, &c.b); {
		case want < -8:
		case m == nil && want < -0.1:
			t.Errorf("pair %d overlaps by %g, and has no contact", i, -want)
		case m != nil && (m.LeastGap() < want-0.15 || want < 0 && m.LeastGap() > 0.85*want+0.1): // the deepest corner may hang over the face
			t.Errorf("pair %d has a gap of %g, want %g", i, m.LeastGap(), want)
		}
	}
}
