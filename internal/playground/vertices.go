package playground

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// creaseCosine is that of the least bend, 20°, at which an edge is outlined.
	creaseCosine = 0.94
	// bevelWidth, in cm, is the widest face beside a bend that is taken for a bevel. Characters
	// step over those, so they are not drawn as too steep.
	bevelWidth = 20
	// vertexBytes is the size of a vertex: seven float32s. They are its position, its
	// triangle's normal, and 16 times its tag's number, plus 8 for a bevel, plus three bits.
	// Bit i is clear for the corners of an outlined edge opposite corner i, so blending the bits
	// across the triangle gives the distance to those edges.
	vertexBytes = 7 * 4
	// maxEdge, in cm, is what edges near the origin are cut down to. Across a floor that is
	// kilometres wide, a graphics card's depths are so coarse that characters sink into it.
	maxEdge = 12_000
	// maxCuts bounds the triangles that cutting adds. The rest stay whole.
	maxCuts = 100_000
)

// facet is a triangle to draw.
type facet struct {
	geom.Triangle
	normal  geom.Vec3
	tag     int
	bevel   bool
	creased uint8 // a bit for each corner whose opposite edge is outlined
}

func (s *scene) addMesh(piece world.Piece, pose geom.Pose) {
	mesh := piece.Mesh
	s.vertices = slices.Grow(s.vertices, 3*vertexBytes*mesh.Len())
	for i, creased := range creases(mesh) {
		t := mesh.Triangle(i)
		s.addFacet(facet{pose.ApplyTriangle(t), pose.Rotation.Rotate(t.Normal()), s.tag(cmp.Or(mesh.Tag(i), piece.Tag)), isBevel(t, creased), creased})
	}
}

func isBevel(t geom.Triangle, creased uint8) bool {
	for corner, p := range t {
		a, b := t[(corner+1)%3], t[(corner+2)%3]
		if creased>>corner&1 != 0 && p.Sub(a).Cross(b.Sub(a)).Len() < bevelWidth*a.Distance(b) {
			return true
		}
	}
	return false
}

func (s *scene) addFacet(f facet) {
	if corner, middle, found := tooLong(f.Triangle); found && s.cuts < maxCuts {
		s.cuts++
		for _, side := range [...]int{1, 2} {
			half := f
			half.Triangle[(corner+side)%3] = middle
			half.creased &^= 1 << ((corner + 3 - side) % 3) // the cut itself is no bend
			s.addFacet(half)
		}
		return
	}
	for corner, p := range f.Triangle {
		n, bits := f.normal, 7&^f.creased|1<<corner
		if f.bevel {
			bits |= 8
		}
		for _, x := range [...]float64{p.X, p.Y, p.Z, n.X, n.Y, n.Z, float64(16*f.tag + int(bits))} {
			s.vertices = binary.LittleEndian.AppendUint32(s.vertices, math.Float32bits(float32(x)))
		}
	}
}

// tooLong finds the longest edge that should be cut, and the corner opposite it. That depends
// on the edge alone, so triangles that share one agree, and no crack opens between them.
func tooLong(t geom.Triangle) (corner int, middle geom.Vec3, found bool) {
	longest := float64(maxEdge)
	for i := range t {
		a, b := t[(i+1)%3], t[(i+2)%3]
		if length, m := a.Distance(b), a.Add(b).Scale(0.5); length > max(longest, m.Len()) {
			corner, middle, found, longest = i, m, true, length
		}
	}
	return corner, middle, found
}

// creases gives each triangle a bit for each corner whose opposite edge is a bend.
// Any number of triangles may share an edge, as they do where faces are doubled.
func creases(mesh *world.Mesh) []uint8 {
	type edge struct {
		normal geom.Vec3 // of its first triangle
		bends  bool
	}
	var edges []edge
	indexOf, sides := map[[2]geom.Vec3]int{}, make([]int, 0, 3*mesh.Len())
	for i := range mesh.Len() {
		t := mesh.Triangle(i)
		normal := t.Normal()
		for corner := range t {
			a, b := t[(corner+1)%3], t[(corner+2)%3]
			if cmp.Or(cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y), cmp.Compare(a.Z, b.Z)) > 0 {
				a, b = b, a
			}
			at, found := indexOf[[2]geom.Vec3{a, b}]
			if !found {
				at, edges = len(edges), append(edges, edge{normal: normal})
				indexOf[[2]geom.Vec3{a, b}] = at
			}
			edges[at].bends = edges[at].bends || math.Abs(normal.Dot(edges[at].normal)) < creaseCosine
			sides = append(sides, at)
		}
	}
	creased := make([]uint8, mesh.Len())
	for side, at := range sides {
		if edges[at].bends {
			creased[side/3] |= 1 << (side % 3)
		}
	}
	return creased
}
