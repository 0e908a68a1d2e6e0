package convex

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// MaxVertices bounds a hull. Of more points, those that stand out most are kept.
	MaxVertices = 64
	// latticeSteps is the resolution to which points are rounded, so that int64 decides exactly which side of a plane one is on.
	latticeSteps = 1 << 19
	// leastRise, in steps, is how far out a point must be to become a vertex. Nearer ones would make slivers.
	leastRise = 64
	// coplanarCosine, of 0.1°, is how alike the normals of the triangles of one face are.
	coplanarCosine = 0.9999985
)

// hullBuilder grows a hull of triangles from points whose coordinates are whole numbers.
type hullBuilder struct {
	points    []geom.Vec3
	vertices  []geom.Vec3
	triangles [][3]uint8
}

// NewHull returns the convex hull of finite points, and where among them its centre of mass is.
// It fails if they lie in one plane.
func NewHull(points []geom.Vec3) (s Shape, center geom.Vec3, ok bool) {
	bounds := geom.BoundsOf(points...)
	size := bounds.Size()
	width := max(size.X, size.Y, size.Z)
	if len(points) < 4 || width < 1e-6 {
		return s, center, false
	}
	_, exponent := math.Frexp(width)
	step := math.Ldexp(1.0/latticeSteps, exponent)
	var b hullBuilder
	for _, p := range points {
		p = p.Sub(bounds.Min).Scale(1 / step)
		b.points = append(b.points, geom.V(math.Round(p.X), math.Round(p.Y), math.Round(p.Z)))
	}
	if !b.start() {
		return s, center, false
	}
	for len(b.vertices) < MaxVertices && b.grow() {
	}
	s = b.mergeFaces()
	_, center = s.polyhedronBelow(geom.Vec3{Z: 1}, 2*latticeSteps, s.vertices[0])
	s.Inner = math.MaxFloat64
	for i, v := range s.vertices {
		s.vertices[i] = v.Sub(center).Scale(step)
		s.Outer = max(s.Outer, s.vertices[i].Len())
	}
	for f, n := range s.normals {
		s.Inner = min(s.Inner, n.Dot(s.onFace(f)))
	}
	return s, bounds.Min.AddScaled(center, step), true
}

// farthest returns the point with the greatest measure.
func (b *hullBuilder) farthest(measure func(geom.Vec3) float64) (best geom.Vec3, most float64) {
	most = -math.MaxFloat64
	for _, p := range b.points {
		if m := measure(p); m > most {
			best, most = p, m
		}
	}
	return best, most
}

// start makes a large tetrahedron.
func (b *hullBuilder) start() bool {
	p, _ := b.farthest(b.points[0].Distance)
	q, _ := b.farthest(p.Distance)
	r, _ := b.farthest(func(v geom.Vec3) float64 { return v.Sub(p).Cross(q.Sub(p)).LenSq() })
	n := geom.Triangle{p, q, r}.Normal()
	s, height := b.farthest(func(v geom.Vec3) float64 { return math.Abs(n.Dot(v.Sub(p))) })
	if n.Dot(s.Sub(p)) > 0 {
		q, r = r, q
	}
	b.vertices, b.triangles = []geom.Vec3{p, q, r, s}, [][3]uint8{{0, 1, 2}, {1, 0, 3}, {2, 1, 3}, {0, 2, 3}}
	return height > leastRise
}

// areaNormal returns twice the area along the normal. It is exact.
func (b *hullBuilder) areaNormal(t [3]uint8) geom.Vec3 {
	return b.vertices[t[1]].Sub(b.vertices[t[0]]).Cross(b.vertices[t[2]].Sub(b.vertices[t[0]]))
}

func (b *hullBuilder) sees(p geom.Vec3, t [3]uint8) bool {
	n, d := b.areaNormal(t), p.Sub(b.vertices[t[0]])
	return int64(n.X)*int64(d.X)+int64(n.Y)*int64(d.Y)+int64(n.Z)*int64(d.Z) > 0
}

// grow adds the point that is farthest outside, if there is one.
func (b *hullBuilder) grow() bool {
	apex, rise := geom.Vec3{}, float64(leastRise)
	for _, t := range b.triangles {
		n, corner := b.areaNormal(t).Unit(), b.vertices[t[0]]
		if p, height := b.farthest(func(v geom.Vec3) float64 { return n.Dot(v.Sub(corner)) }); height > rise {
			apex, rise = p, height
		}
	}
	if rise == leastRise {
		return false
	}
	var seen [][2]uint8
	b.triangles = slices.DeleteFunc(b.triangles, func(t [3]uint8) bool {
		if !b.sees(apex, t) {
			return false
		}
		seen = append(seen, [2]uint8{t[0], t[1]}, [2]uint8{t[1], t[2]}, [2]uint8{t[2], t[0]})
		return true
	})
	for _, side := range seen {
		if !slices.Contains(seen, [2]uint8{side[1], side[0]}) {
			b.triangles = append(b.triangles, [3]uint8{side[0], side[1], uint8(len(b.vertices))})
		}
	}
	b.vertices = append(b.vertices, apex)
	return true
}

// mergeFaces joins coplanar triangles into polygons, the largest first.
func (b *hullBuilder) mergeFaces() (s Shape) {
	rest := b.triangles
	slices.SortStableFunc(rest, func(t, u [3]uint8) int {
		return int(geom.Clamp(b.areaNormal(u).LenSq()-b.areaNormal(t).LenSq(), -1, 1))
	})
	for len(rest) > 0 {
		face, sum := slices.Clone(rest[0][:]), b.areaNormal(rest[0])
		normal := sum.Unit()
		rest = rest[1:]
		for i := 0; i < len(rest); i++ {
			if n := b.areaNormal(rest[i]); n.Unit().Dot(normal) > coplanarCosine {
				if wider, ok := attach(face, rest[i]); ok {
					face, sum, rest, i = wider, sum.Add(n), slices.Delete(rest, i, i+1), -1
				}
			}
		}
		s.faces, s.normals = append(s.faces, face), append(s.normals, sum.Unit())
	}
	for _, face := range s.faces {
		for i, old := range face {
			if !slices.Contains(s.vertices, b.vertices[old]) {
				s.vertices = append(s.vertices, b.vertices[old])
			}
			face[i] = uint8(slices.Index(s.vertices, b.vertices[old]))
		}
	}
	s.edges = edgesOf(s.faces)
	return s
}

// attach adds a triangle to a polygon with which it shares one side, or two that meet.
func attach(face []uint8, t [3]uint8) ([]uint8, bool) {
	for k := range t {
		i, apex := slices.Index(face, t[(k+1)%3]), t[(k+2)%3]
		if i < 0 || face[(i+1)%len(face)] != t[k] {
			continue
		}
		if !slices.Contains(face, apex) {
			return slices.Insert(face, i+1, apex), true
		}
		if next := (i + 1) % len(face); len(face) > 3 && face[(i+2)%len(face)] == apex {
			return slices.Delete(face, next, next+1), true
		}
	}
	return face, false
}
