package convex

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// tiny, in cm, is a distance too short to have a direction.
const tiny = 1e-6

// nearestOnSegment returns the point from a to b that is nearest to p.
func nearestOnSegment(a, b, p geom.Vec3) geom.Vec3 {
	along := b.Sub(a)
	return a.AddScaled(along, geom.Clamp(p.Sub(a).Dot(along)/max(along.LenSq(), tiny*tiny), 0, 1))
}

// nearestOnSegments returns the nearest points of the segments from a to b and from p to q.
func nearestOnSegments(a, b, p, q geom.Vec3) (first, second geom.Vec3) {
	first = a
	if across := b.Sub(a).Cross(q.Sub(p)); across.LenSq() > tiny*tiny {
		first = a.Lerp(b, geom.Clamp(p.Sub(a).Cross(q.Sub(p)).Dot(across)/across.LenSq(), 0, 1))
	}
	second = nearestOnSegment(p, q, first)
	return nearestOnSegment(a, b, second), second
}

func (c *Collider) touchCapsules() float64 {
	a, b := c.a.vertices, c.b.vertices
	onA, onB := nearestOnSegments(a[0], a[1], b[0], b[1])
	normal := onA.Sub(onB)
	if normal.LenSq() < tiny*tiny {
		if normal = a[1].Sub(a[0]).Cross(b[1].Sub(b[0])); normal.LenSq() < tiny*tiny {
			normal = a[1].Sub(a[0]).Add(b[1].Sub(b[0])).Perpendicular()
		}
	}
	return c.touchSegment(c.a, b[0], b[1], c.b.radius, onA, onB, normal.Unit())
}

// touchSegment makes a manifold of the nearest points of a capsule's axis and the segment from p
// to q. Where the two lie side by side it adds the ends of their overlap, or the capsule would rock.
func (c *Collider) touchSegment(capsule *Shape, p, q geom.Vec3, radius float64, onA, onB, normal geom.Vec3) float64 {
	const parallelSine, apart = 0.1, 0.1 // apart is in cm
	add := func(onA, onB geom.Vec3) {
		onA, onB = onA.AddScaled(normal, -capsule.radius), onB.AddScaled(normal, radius)
		c.found.Points = append(c.found.Points, Point{onA, onB, normal.Dot(onA.Sub(onB))})
	}
	c.found.Normal, c.found.Points, c.onFaceB = normal, c.found.Points[:0], false
	add(onA, onB)
	a, b := capsule.vertices[0], capsule.vertices[1]
	if a != b && p != q && b.Sub(a).Unit().Cross(q.Sub(p).Unit()).Len() < parallelSine {
		for _, end := range [...]geom.Vec3{p, q} {
			if end = nearestOnSegment(a, b, end); end.Distance(onA) > apart {
				add(end, nearestOnSegment(p, q, end))
			}
		}
	}
	return c.found.Points[0].Gap
}

// touchCapsule is touch for a capsule or a sphere as A, and a polyhedron as B.
func (c *Collider) touchCapsule(capsule, s *Shape, margin float64) float64 {
	face, height := bestFace(s, capsule)
	gap := height - capsule.radius
	if c.found.Normal = s.normals[face]; gap > margin {
		return gap
	}
	c.clipCapsule(s, face, capsule)
	p, q := capsule.vertices[0], capsule.vertices[1]
	if leastGap(c.found.Points) < gap+tiny && (height > 0 || p == q) {
		return gap
	}
	e, onA, onB := s.nearestEdge(p, q)
	normal := onA.Sub(onB).Unit()
	if separated := capsule.lowest(normal)+s.lowest(normal.Neg()) > tiny; !separated {
		if e, normal = s.shallowestEdge(capsule, height); e == nil {
			return gap
		}
		onA, onB = nearestOnSegments(p, q, s.vertices[e.from], s.vertices[e.to])
	}
	if len(c.found.Points) == 2 && normal.Dot(c.found.Normal) > sameNormalCosine {
		return gap
	}
	return c.touchSegment(capsule, s.vertices[e.from], s.vertices[e.to], 0, onA, onB, normal)
}

func (s *Shape) nearestEdge(p, q geom.Vec3) (nearest *edge, onSegment, onEdge geom.Vec3) {
	least := math.Inf(1)
	for i := range s.edges {
		e := &s.edges[i]
		if a, b := nearestOnSegments(p, q, s.vertices[e.from], s.vertices[e.to]); nearest == nil || a.Sub(b).LenSq() < least {
			nearest, onSegment, onEdge, least = e, a, b, a.Sub(b).LenSq()
		}
	}
	return nearest, onSegment, onEdge
}

// shallowestEdge returns the edge over which a capsule whose axis pierces s has the shortest way
// out, or nil if none beats a gap.
func (s *Shape) shallowestEdge(capsule *Shape, gap float64) (best *edge, normal geom.Vec3) {
	axis := capsule.vertices[1].Sub(capsule.vertices[0])
	for i := range s.edges {
		e := &s.edges[i]
		from := s.vertices[e.from]
		across := axis.Cross(s.vertices[e.to].Sub(from)).Unit()
		for _, n := range [...]geom.Vec3{across, across.Neg()} {
			if g := n.Dot(capsule.vertices[0].Sub(from)); !n.IsZero() && g > gap+axisBias && n.Dot(from)+s.lowest(n.Neg()) > -tiny {
				best, normal, gap = e, n, g
			}
		}
	}
	return best, normal
}

// clipCapsule makes a manifold of the part of a capsule's axis that is over a face of s.
func (c *Collider) clipCapsule(s *Shape, face int, capsule *Shape) {
	n, corners := s.normals[face], s.faces[face]
	c.found.Normal, c.onFaceB = n, true
	p, q := capsule.vertices[0], capsule.vertices[1]
	from := s.vertices[corners[len(corners)-1]]
	for _, corner := range corners {
		to := s.vertices[corner]
		inward := n.Cross(to.Sub(from))
		// A point on a seam is over both faces, whatever the rounding.
		switch dp, dq := inward.Dot(p.Sub(from))+tiny, inward.Dot(q.Sub(from))+tiny; {
		case dp < 0 && dq < 0:
			return
		case dp < 0:
			p = p.Lerp(q, dp/(dp-dq))
		case dq < 0:
			q = q.Lerp(p, dq/(dq-dp))
		}
		from = to
	}
	for _, end := range [...]geom.Vec3{p, q} {
		height := n.Dot(end.Sub(from))
		c.found.Points = append(c.found.Points, Point{end.AddScaled(n, -capsule.radius), end.AddScaled(n, -height), height - capsule.radius})
		if p == q {
			break
		}
	}
}
