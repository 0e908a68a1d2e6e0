// Package convex has the shapes of rigid bodies: their mass, their volume under water, and where
// they touch each other and a level's triangles. Lengths are in cm.
package convex

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/mat3"
)

// Shape is a polyhedron, or a point or a segment with a radius. Its centre of mass is the origin.
type Shape struct {
	// Inner and Outer are the radii of balls about the origin that it holds, and that hold it.
	Inner, Outer float64

	radius   float64
	vertices []geom.Vec3
	normals  []geom.Vec3
	faces    [][]uint8 // vertices, anticlockwise from outside
	edges    []edge

	// A box has these too. Its first three normals are its axes.
	isBox        bool
	half, center geom.Vec3
}

// edge runs anticlockwise round its left face.
type edge struct{ from, to, left, right uint8 }

var (
	boxNormals = []geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}, {X: -1}, {Y: -1}, {Z: -1}}
	boxFaces   = [][]uint8{{1, 3, 7, 5}, {2, 6, 7, 3}, {4, 5, 7, 6}, {0, 4, 6, 2}, {0, 1, 5, 4}, {0, 2, 3, 1}}
	boxEdges   = edgesOf(boxFaces)
)

// edgesOf pairs up the sides of faces.
func edgesOf(faces [][]uint8) (edges []edge) {
	var owner [MaxVertices][MaxVertices]uint8
	for f, face := range faces {
		for i, from := range face {
			owner[from][face[(i+1)%len(face)]] = uint8(f)
		}
	}
	for f, face := range faces {
		for i, from := range face {
			if to := face[(i+1)%len(face)]; from < to {
				edges = append(edges, edge{from, to, uint8(f), owner[to][from]})
			}
		}
	}
	return edges
}

// SetBox makes s a box, and keeps its memory.
func (s *Shape) SetBox(half geom.Vec3) {
	*s = Shape{
		Inner: min(half.X, half.Y, half.Z), Outer: half.Len(),
		vertices: s.vertices[:0], normals: boxNormals, faces: boxFaces, edges: boxEdges, isBox: true, half: half,
	}
	ends := [2]geom.Vec3{half.Neg(), half}
	for i := range 8 {
		s.vertices = append(s.vertices, geom.V(ends[i&1].X, ends[i>>1&1].Y, ends[i>>2].Z))
	}
}

// SetCapsule makes s the points within radius of a segment from -half to half along Z, and keeps its memory.
func (s *Shape) SetCapsule(radius, half float64) {
	*s = Shape{Inner: radius, Outer: radius + half, radius: radius, vertices: append(s.vertices[:0], geom.Vec3{Z: -half}, geom.Vec3{Z: half})}
}

func (s *Shape) isRound() bool { return s.faces == nil }

// Arm returns the most that the surface can move outwards for each radian of a turn.
func (s *Shape) Arm() float64 { return s.Outer - s.radius }

// Bounds returns a box around the shape after a rotation.
func (s *Shape) Bounds(r *mat3.M) geom.Box {
	if s.isBox {
		half := geom.V(r.X.Abs().Dot(s.half), r.Y.Abs().Dot(s.half), r.Z.Abs().Dot(s.half))
		return geom.Box{Min: half.Neg(), Max: half}
	}
	var box geom.Box
	for _, v := range s.vertices {
		v = r.Apply(v)
		box.Min, box.Max = box.Min.Min(v), box.Max.Max(v)
	}
	return box.Grow(s.radius)
}

// lowest returns the least n·p over the vertices.
func (s *Shape) lowest(n geom.Vec3) float64 {
	if s.isBox {
		axes := s.normals[:3]
		return n.Dot(s.center) - geom.V(n.Dot(axes[0]), n.Dot(axes[1]), n.Dot(axes[2])).Abs().Dot(s.half)
	}
	least := math.MaxFloat64
	for _, v := range s.vertices {
		if d := n.Dot(v); d < least {
			least = d
		}
	}
	return least
}

// onFace returns a point of face f.
func (s *Shape) onFace(f int) geom.Vec3 { return s.vertices[s.faces[f][0]] }

// Triangles yields the surface of a polyhedron, facing out.
func (s *Shape) Triangles(yield func(geom.Triangle) bool) {
	for _, face := range s.faces {
		for i := 2; i < len(face); i++ {
			if !yield(geom.Triangle{s.vertices[face[0]], s.vertices[face[i-1]], s.vertices[face[i]]}) {
				return
			}
		}
	}
}

// Depth returns how far the shape reaches below its centre.
func (s *Shape) Depth(up geom.Vec3) float64 { return s.radius - s.lowest(up) }
