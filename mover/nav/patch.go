package nav

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// A patchedMesh is a crowd's own copy of a mesh, in which faces are replaced. The others keep their
// numbers. A face that has gone has no normal or edges and is in no cell of the index, until its number is used again.
type patchedMesh struct {
	Mesh
	free       []int32
	idleEdges  int   // that no face has
	newIslands int32 // counts those that patches have added, whose numbers are negative
}

func newPatchedMesh(base *Mesh, step float64) *patchedMesh {
	m := &patchedMesh{Mesh: Mesh{faces: withRoom(base.faces), edges: withRoom(base.edges), triangles: withRoom(base.triangles), index: base.index, step: step}}
	m.index.changed = map[int][]int32{}
	return m
}

func withRoom[T any](s []T) []T { return append(make([]T, 0, len(s)+len(s)/8+1024), s...) }

// facesIn returns, in order, at least the faces that touch some rectangles.
func (m *Mesh) facesIn(rects ...rect) []int32 {
	found := map[int32]bool{}
	for _, r := range rects {
		for cell := range m.index.cells(r) {
			for _, i := range m.index.in(cell) {
				found[i] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// withNeighbors returns, in order, some faces and those that they lead to, less the dropped ones.
func (m *Mesh) withNeighbors(faces []int32, dropped map[int32]bool) []int32 {
	all := slices.Clone(faces)
	for _, i := range faces {
		for _, e := range m.edgesOf(i) {
			all = append(all, e.to)
		}
	}
	slices.Sort(all)
	return slices.DeleteFunc(slices.Compact(all), func(i int32) bool { return i == wall || dropped[i] })
}

// replace drops faces and adds triangles, which lie where those were or near the faces in near. It returns
// each triangle's face, or wall for one that has no area. Only the faces around them are joined again.
func (m *patchedMesh) replace(dropped map[int32]bool, added []geom.Triangle, near []int32) ([]int32, error) {
	gone := slices.Sorted(maps.Keys(dropped))
	ring := m.withNeighbors(slices.Concat(gone, near), dropped)
	numbers := m.withNeighbors(ring, dropped) // by face of the patch
	a := meshBuilder{step: m.step, kept: len(numbers)}
	triangles := make([]geom.Triangle, 0, a.kept+len(added))
	for _, i := range numbers {
		triangles = append(triangles, m.triangles[i])
	}
	if len(m.faces)-len(m.free)-len(gone)+len(added) > maxTriangles {
		return nil, fmt.Errorf("the navmesh would have over %d triangles", maxTriangles)
	}
	a.weld(append(triangles, added...))
	if err := a.joinSeams(a.joinSharedEdges()); err != nil {
		return nil, err
	}
	patch, faces := a.mesh(), slices.Repeat([]int32{wall}, len(added))
	sameIslands := m.nameIslands(patch, numbers)
	for _, i := range gone {
		m.index.remove(i, m.faces[i].bounds())
		m.idleEdges += len(m.edgesOf(i))
		m.faces[i], m.free = face{}, append(m.free, i)
	}
	for k := a.kept; k < len(patch.faces); k++ {
		i := m.newFace()
		numbers, faces[int(a.sources[k])-a.kept] = append(numbers, i), i
		m.index.add(i, patch.faces[k].bounds())
	}
	for k := range patch.faces {
		if _, inRing := slices.BinarySearch(ring, numbers[k]); inRing || k >= a.kept {
			m.takeFace(patch, int32(k), numbers)
		}
	}
	if m.idleEdges > len(m.edges)/16 {
		m.packEdges()
	}
	if !sameIslands {
		m.markIslands()
	}
	return faces, nil
}

// nameIslands gives a patch, whose first faces are the kept ones, the mesh's islands. It fails if the patch may join or part some.
func (m *patchedMesh) nameIslands(patch *Mesh, kept []int32) bool {
	patch.markIslands()
	inMesh, inPatch := map[int32]int32{}, map[int32]int32{}
	for k, i := range kept {
		old, part := m.faces[i].island, patch.faces[k].island
		if cmp.Or(inMesh[part], old) != old || cmp.Or(inPatch[old], part) != part {
			return false
		}
		inMesh[part], inPatch[old] = old, part
	}
	for k := range patch.faces {
		f := &patch.faces[k]
		if inMesh[f.island] == anyIsland {
			m.newIslands++
			inMesh[f.island] = -m.newIslands
		}
		f.island = inMesh[f.island]
	}
	return true
}

func (m *patchedMesh) newFace() (i int32) {
	if last := len(m.free) - 1; last >= 0 {
		i, m.free = m.free[last], m.free[:last]
		return i
	}
	m.faces, m.triangles = append(m.faces, face{}), append(m.triangles, geom.Triangle{})
	return int32(len(m.faces) - 1)
}

// takeFace copies face k of a patch, whose faces have these numbers in the mesh.
func (m *patchedMesh) takeFace(patch *Mesh, k int32, numbers []int32) {
	renumbered := func(face int32) int32 {
		if face < 0 {
			return face
		}
		return numbers[face]
	}
	f, i := patch.faces[k], numbers[k]
	m.idleEdges += len(m.edgesOf(i))
	f.first = int32(len(m.edges))
	for _, e := range patch.edgesOf(k) {
		m.edges = append(m.edges, edge{e.a, e.b, renumbered(e.to)})
	}
	for side, beyond := range f.neighbor {
		f.neighbor[side] = renumbered(beyond)
	}
	f.end = int32(len(m.edges))
	m.faces[i], m.triangles[i] = f, patch.triangles[k]
}

func (m *patchedMesh) packEdges() {
	packed := make([]edge, 0, cap(m.edges))
	for i := range m.faces {
		first := int32(len(packed))
		packed = append(packed, m.edgesOf(int32(i))...)
		m.faces[i].first, m.faces[i].end = first, int32(len(packed))
	}
	m.edges, m.idleEdges = packed, 0
}
