package world

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/bvh"
)

// Limits of a level. Whatever is beyond one is refused.
const (
	// MaxCoordinate, in cm, bounds every coordinate and offset: 1,000 km.
	MaxCoordinate = 1e8
	// MaxTriangles bounds one mesh.
	MaxTriangles = bvh.MaxItems
	// MaxPieces bounds the pieces of a world, with those removed but not yet forgotten.
	MaxPieces = 1 << 18
	// MaxTags bounds the different tags of a mesh, or of the pieces that a world has at once.
	MaxTags = 1 << 12
	// MaxNameLength, in bytes, bounds a name or a tag.
	MaxNameLength = 1024
)

// minWidth, in cm, is the width below which a triangle has no normal that can be trusted.
const minWidth = 1e-6

// Mesh is a set of triangles, ready for queries. It never changes.
// Its corners are exactly where they were given.
type Mesh struct {
	tree     bvh.Tree
	vertices []geom.Vec3
	corners  [][3]uint32
	tagIndex []uint16 // for each triangle, into tags and tagNames; nil if none has a tag
	tags     []Tag
	tagNames []string
	bounds   geom.Box
	digest   uint64
}

// NewMesh builds a mesh. Tags is nil, or has a name for each triangle, where ""
// stands for the tag of the piece. Triangles with no area are dropped, and the rest
// are numbered in an order of the mesh's own, which is the same on every machine.
func NewMesh(triangles []geom.Triangle, tags []string) (*Mesh, error) {
	if len(triangles) > MaxTriangles {
		return nil, fmt.Errorf("the mesh has %d triangles, and the limit is %d", len(triangles), MaxTriangles)
	}
	if len(tags) != 0 && len(tags) != len(triangles) {
		return nil, fmt.Errorf("the mesh has %d triangles but %d tags; give one each, or none", len(triangles), len(tags))
	}
	m := &Mesh{}
	kept, err := m.dropDegenerate(triangles)
	if err != nil {
		return nil, err
	}
	order := m.buildTree(triangles, kept)
	m.weldVertices(triangles, order)
	if err := m.storeTags(tags, order); err != nil {
		return nil, err
	}
	m.digest = m.hash()
	return m, nil
}

// BoxMesh returns the twelve triangles of a box, facing out. A flat box gives a sheet.
// A box that NewMesh would refuse gives nil, which [New] refuses in turn.
func BoxMesh(box geom.Box) *Mesh {
	if !inRange(box.Min) || !inRange(box.Max) {
		return nil
	}
	ends := [2]geom.Vec3{box.Min.Min(box.Max), box.Min.Max(box.Max)}
	corner := func(i int) geom.Vec3 { return geom.V(ends[i&1].X, ends[i>>1&1].Y, ends[i>>2].Z) }
	triangles := make([]geom.Triangle, 0, 12)
	for _, f := range [...][4]int{{4, 5, 7, 6}, {0, 2, 3, 1}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
		a, b, c, d := corner(f[0]), corner(f[1]), corner(f[2]), corner(f[3])
		triangles = append(triangles, geom.Triangle{a, b, c}, geom.Triangle{a, c, d})
	}
	m, _ := NewMesh(triangles, nil) // the range is all that could fail
	return m
}

// Len returns the number of triangles.
func (m *Mesh) Len() int { return len(m.corners) }

// Bounds returns the smallest box that holds the mesh.
func (m *Mesh) Bounds() geom.Box { return m.bounds }

// Triangle returns triangle i, from 0 to Len()-1.
func (m *Mesh) Triangle(i int) geom.Triangle {
	c := &m.corners[i]
	return geom.Triangle{m.vertices[c[0]], m.vertices[c[1]], m.vertices[c[2]]}
}

// Tag returns the name of triangle i's own tag, or "".
func (m *Mesh) Tag(i int) string {
	if m.tagIndex == nil {
		return ""
	}
	return m.tagNames[m.tagIndex[i]]
}

// Bytes returns the memory that the mesh holds.
func (m *Mesh) Bytes() int {
	return m.tree.Bytes() + 24*cap(m.vertices) + 12*cap(m.corners) + 2*cap(m.tagIndex)
}

// inRange is false for NaN too.
func inRange(v geom.Vec3) bool {
	return math.Abs(v.X) <= MaxCoordinate && math.Abs(v.Y) <= MaxCoordinate && math.Abs(v.Z) <= MaxCoordinate
}

func rangeError(what string, v any) error {
	return fmt.Errorf("%s is %v; coordinates must be numbers within %g cm of the origin", what, v, MaxCoordinate)
}

// dropDegenerate returns the indices of the triangles that have an area, and sets the bounds.
func (m *Mesh) dropDegenerate(triangles []geom.Triangle) ([]int32, error) {
	kept := make([]int32, 0, len(triangles))
	for i := range triangles {
		a, b, c := triangles[i][0], triangles[i][1], triangles[i][2]
		if !inRange(a) || !inRange(b) || !inRange(c) {
			return nil, rangeError(fmt.Sprintf("triangle %d", i), triangles[i])
		}
		ab, ac := b.Sub(a), c.Sub(a)
		if ab.Cross(ac).LenSq() <= geom.Mul(minWidth*minWidth, max(ab.LenSq(), ac.LenSq())) {
			continue
		}
		if len(kept) == 0 {
			m.bounds = geom.Box{Min: a, Max: a}
		}
		m.bounds.Min, m.bounds.Max = m.bounds.Min.Min(a).Min(b).Min(c), m.bounds.Max.Max(a).Max(b).Max(c)
		kept = append(kept, int32(i))
	}
	m.bounds = geom.Box{Min: plusZero(m.bounds.Min), Max: plusZero(m.bounds.Max)}
	return kept, nil
}

// plusZero turns -0 into 0, so that equal points have equal bits.
func plusZero(v geom.Vec3) geom.Vec3 { return v.Add(geom.Vec3{}) }

// buildTree returns the indices of the kept triangles in the tree's order.
func (m *Mesh) buildTree(triangles []geom.Triangle, kept []int32) (order []int32) {
	grid, spans := bvh.NewGrid(m.bounds), make([]bvh.Span, len(kept))
	for i, index := range kept {
		box := triangles[index].Bounds()
		spans[i] = grid.Span(&box)
	}
	m.tree, order = bvh.Build(grid, spans)
	for i, place := range order {
		order[i] = kept[place]
	}
	return order
}

// weldVertices stores the triangles, with one vertex for equal corners. Neighbours are close
// in the tree's order, so a table of recent vertices finds nearly all, in a fixed time for each.
func (m *Mesh) weldVertices(triangles []geom.Triangle, order []int32) {
	const maxTableBits = 17
	tableBits := min(bits.Len(uint(len(order)))+3, maxTableBits)
	recent := make([]uint32, 1<<tableBits)
	vertices := make([]geom.Vec3, 0, len(order)/8*5+8)
	m.corners = make([][3]uint32, len(order))
	for i, index := range order {
		for k := range 3 {
			v := plusZero(triangles[index][k])
			slot := &recent[mixVec(0, v)>>(64-tableBits)]
			if len(vertices) == 0 || vertices[*slot] != v {
				*slot = uint32(len(vertices))
				vertices = append(vertices, v)
			}
			m.corners[i][k] = *slot
		}
	}
	m.vertices = slices.Clone(vertices)
}

func (m *Mesh) storeTags(tags []string, order []int32) error {
	if len(tags) == 0 || !slices.ContainsFunc(order, func(i int32) bool { return tags[i] != "" }) {
		return nil
	}
	m.tagIndex = make([]uint16, len(order))
	places := map[string]uint16{}
	for i, index := range order {
		name := tags[index]
		place, known := places[name]
		if !known {
			if len(places) == MaxTags || len(name) > MaxNameLength {
				return fmt.Errorf("a mesh may have %d different tags, of up to %d bytes each", MaxTags, MaxNameLength)
			}
			place = uint16(len(places))
			places[name] = place
			m.tags, m.tagNames = append(m.tags, TagOf(name)), append(m.tagNames, name)
		}
		m.tagIndex[i] = place
	}
	return nil
}

func (m *Mesh) hash() uint64 {
	var h uint64
	for _, v := range m.vertices {
		h = mixVec(h, v)
	}
	for _, c := range m.corners {
		h = mix(mix(h, uint64(c[0])<<32|uint64(c[1])), uint64(c[2]))
	}
	for _, place := range m.tagIndex {
		h = mix(h, uint64(m.tags[place]))
	}
	return h
}

// mix folds a word into a hash. It tells levels apart; it is no defence against forgery.
func mix(h, word uint64) uint64 {
	const goldenRatio = 0x9e3779b97f4a7c15
	h = (h ^ word + goldenRatio) * goldenRatio
	return h ^ h>>32
}

func mixVec(h uint64, v geom.Vec3) uint64 {
	return mix(mix(mix(h, math.Float64bits(v.X)), math.Float64bits(v.Y)), math.Float64bits(v.Z))
}
