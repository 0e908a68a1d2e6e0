package convex

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// axisBias, in cm, is how much better an axis must be to replace one that is preferred. Without
	// it, rounding would choose anew in every step.
	axisBias = 0.02
	// shallow, in cm, is the overlap up to which a face that touches is taken without trying the edges.
	shallow = 0.5
	// sameNormalCosine, of 2.5°, is how near to a face's normal an edge's is for the face to stand in for it.
	sameNormalCosine = 0.999
)

// touchPolyhedra looks for a separating axis among the faces, and then the pairs of edges.
func (c *Collider) touchPolyhedra(margin float64) float64 {
	a, b := c.a, &c.b
	faceB, gap := bestFace(b, a)
	if c.found.Normal = b.normals[faceB]; gap > margin {
		return gap
	}
	if faceA, gapA := bestFace(a, b); gapA > gap+axisBias {
		if gap, c.found.Normal = gapA, a.normals[faceA].Neg(); gap > margin {
			return gap
		}
		c.clipFace(a, faceA, b)
		c.swap()
	} else {
		c.clipFace(b, faceB, a)
	}
	if gap > -shallow && leastGap(c.found.Points) < gap+axisBias {
		return gap
	}
	edgeA, edgeB, normal, edgeGap := bestEdges(a, b)
	if edgeA == nil || edgeGap <= gap+axisBias ||
		edgeGap > -shallow && len(c.found.Points) > 0 && normal.Dot(c.found.Normal) > sameNormalCosine {
		return gap
	}
	onA, onB := nearestOnSegments(a.vertices[edgeA.from], a.vertices[edgeA.to], b.vertices[edgeB.from], b.vertices[edgeB.to])
	c.found.Normal, c.found.Points, c.onFaceB = normal, append(c.found.Points[:0], Point{onA, onB, edgeGap}), false
	return edgeGap
}

// bestFace returns the face of s that the vertices of other are farthest in front of, and how far.
func bestFace(s, other *Shape) (face int, gap float64) {
	gap = -math.MaxFloat64
	if s.isBox && other.isBox {
		between := other.center.Sub(s.center)
		axes, halves := other.normals[:3], [3]float64{s.half.X, s.half.Y, s.half.Z}
		for f, n := range s.normals[:3] {
			along := n.Dot(between)
			if g := math.Abs(along) - halves[f] - geom.V(n.Dot(axes[0]), n.Dot(axes[1]), n.Dot(axes[2])).Abs().Dot(other.half); g > gap {
				if face, gap = f, g; along < 0 {
					face += 3
				}
			}
		}
		return face, gap
	}
	for f, n := range s.normals {
		if g := other.lowest(n) - n.Dot(s.onFace(f)); g > gap {
			face, gap = f, g
		}
	}
	return face, gap
}

// bestEdges returns the pair of edges with the widest gap, of those that are outermost along their common normal.
func bestEdges(a, b *Shape) (edgeA, edgeB *edge, normal geom.Vec3, gap float64) {
	const rounding = 1e-9
	gap = -math.MaxFloat64
	var rates [2 * MaxVertices]float64 // how B's edge runs along each of A's normals
	for j := range b.edges {
		eb := &b.edges[j]
		from := b.vertices[eb.from]
		along := b.vertices[eb.to].Sub(from)
		intoLeft, intoRight := b.normals[eb.left].Cross(along), along.Cross(b.normals[eb.right])
		for f, n := range a.normals {
			rates[f] = n.Dot(along)
		}
		for i := range a.edges {
			ea := &a.edges[i]
			left, right := rates[ea.left], rates[ea.right]
			if left*right >= 0 {
				continue
			}
			n := a.normals[ea.left].Scale(-math.Abs(right)).AddScaled(a.normals[ea.right], -math.Abs(left))
			if n.Dot(intoLeft) > 0 || n.Dot(intoRight) > 0 || n.LenSq() < rounding {
				continue
			}
			n = n.Unit()
			if g := n.Dot(a.vertices[ea.from].Sub(from)); g > gap {
				edgeA, edgeB, normal, gap = ea, eb, n, g
			}
		}
	}
	return edgeA, edgeB, normal, gap
}

// facing returns the face that best opposes n, of those at the vertex that is lowest along it.
func (s *Shape) facing(n geom.Vec3) (face int) {
	lowest, least := -1, math.MaxFloat64
	if !s.isBox {
		for i, v := range s.vertices {
			if d := n.Dot(v); d < least {
				lowest, least = i, d
			}
		}
	}
	least = math.MaxFloat64
	for f, normal := range s.normals {
		if d := n.Dot(normal); d < least && (lowest < 0 || slices.Contains(s.faces[f], uint8(lowest))) {
			face, least = f, d
		}
	}
	return face
}

// clipFace makes a manifold of the part of other that is over a face of s, with s as B.
func (c *Collider) clipFace(s *Shape, face int, other *Shape) {
	n := s.normals[face]
	polygon, spare := c.polygon[:0], c.clipped
	for _, v := range other.faces[other.facing(n)] {
		polygon = append(polygon, other.vertices[v])
	}
	corners := s.faces[face]
	from := s.vertices[corners[len(corners)-1]]
	for _, corner := range corners {
		to := s.vertices[corner]
		inward := n.Cross(to.Sub(from))
		level := inward.Dot(from)
		for _, p := range polygon {
			if inward.Dot(p) < level {
				polygon, spare = clip(spare[:0], polygon, inward, level), polygon
				break
			}
		}
		from = to
	}
	level := n.Dot(from)
	for _, p := range polygon {
		gap := n.Dot(p) - level
		c.found.Points = append(c.found.Points, Point{p, p.AddScaled(n, -gap), gap})
	}
	c.found.Normal, c.onFaceB, c.polygon, c.clipped = n, true, polygon, spare
}

// clip is [geom.ClipPolygon] for the side of a plane, at a third of the cost.
func clip(kept, polygon []geom.Vec3, inward geom.Vec3, level float64) []geom.Vec3 {
	p := polygon[len(polygon)-1]
	from := inward.Dot(p) - level
	for _, q := range polygon {
		to := inward.Dot(q) - level
		if (from >= 0) != (to >= 0) {
			kept = append(kept, p.AddScaled(q.Sub(p), from/(from-to)))
		}
		if to >= 0 {
			kept = append(kept, q)
		}
		p, from = q, to
	}
	return kept
}
