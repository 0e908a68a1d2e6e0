package world

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/internal/prefetch"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/grid"
	"github.com/footwork-go/footwork/mover/world/internal/bvh"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

// trianglesNearPath returns the indices in v.tris of at least the triangles that a shape touches as it moves inside a box.
func (v *View) trianglesNearPath(c *narrowphase.Shape, delta geom.Vec3, box *geom.Box) []int32 {
	if v.ensureCached(box, c.Up) && v.canCull(c) {
		v.cache.culler.Rank(c, delta, &v.ranking)
		return v.culled(1, box)
	}
	return v.trianglesNearUncached(box)
}

// culled returns, as trianglesNearPath would, the triangles that the culler's latest sweep may reach by a fraction.
func (v *View) culled(fraction float64, box *geom.Box) []int32 {
	v.tris = v.tris[:0]
	for _, i := range v.cache.culler.By(fraction, &v.ranking, v.candidates[:0]) {
		if t := v.triangle(int(i)); BodyID(t.Body) != v.ignored {
			v.tris = append(v.tris, *t)
		}
	}
	if v.cache.moving {
		tris, candidates := v.movingTriangles(box)
		for _, i := range candidates {
			v.tris = append(v.tris, tris[i])
		}
	}
	return v.everyCandidate()
}

// everyCandidate lists the indices of v.tris, for the caller to overwrite.
func (v *View) everyCandidate() []int32 {
	v.candidates = slices.Grow(v.candidates[:0], len(v.tris))[:len(v.tris)]
	for i := range v.candidates {
		v.candidates[i] = int32(i)
	}
	return v.candidates
}

// trianglesNearUncached returns the indices in v.tris of at least the triangles that touch a box. It leaves the cache as it is.
func (v *View) trianglesNearUncached(box *geom.Box) []int32 {
	if v.tris = v.tris[:0]; validQuery(box) {
		v.appendBodyTriangles(stillSolids, box)
		v.appendBodyTriangles(movingSolids, box)
	}
	return v.everyCandidate()
}

// appendBodyTriangles appends the triangles of a kind of body near the box to v.tris.
func (v *View) appendBodyTriangles(k kind, box *geom.Box) {
	for _, slot := range v.bodiesNear(k, box) {
		if b := &v.world.bodies[slot]; v.includes(b) {
			v.tris = v.appendPosedTriangles(b, v.tris, box)
		}
	}
}

// appendPosedTriangles appends a body's triangles that are near a box at the view's time.
func (v *View) appendPosedTriangles(b *body, tris []narrowphase.Tri, box *geom.Box) []narrowphase.Tri {
	pose := v.poseOf(b, v.at)
	local := boxToLocal(pose, box)
	return v.appendTriangles(b, tris, v.leavesNear(b, &local), pose, &local)
}

// leavesNear returns the leaves of a body's mesh that overlap a box in its own space. The list lasts until the next search.
func (v *View) leavesNear(b *body, box *geom.Box) []bvh.Leaf {
	if !grid.Overlap(box, &b.local) {
		return nil
	}
	v.leaves = b.Mesh.tree.Search(box, v.leaves[:0])
	return v.leaves
}

// appendTriangles appends the leaves' triangles whose bounds overlap a box in the mesh's own space.
func (v *View) appendTriangles(b *body, tris []narrowphase.Tri, leaves []bvh.Leaf, pose *geom.Pose, box *geom.Box) []narrowphase.Tri {
	for _, leaf := range leaves {
		for i, end := leaf.Range(); i < end; i++ {
			if !b.Mesh.outside(i, box) && !v.oneWay.skips(b, i) {
				tris = append(tris, narrowphase.Tri{})
				b.load(&tris[len(tris)-1], i, pose)
			}
		}
	}
	return tris
}

// load puts triangle i of the body, in a pose, in t.
func (b *body) load(t *narrowphase.Tri, i int32, pose *geom.Pose) {
	p, q, r := b.Mesh.cornersOf(i)
	t.N, t.A, t.B, t.C = q.Sub(*p).Cross(r.Sub(*p)).Unit(), *p, *q, *r
	t.Body, t.Index, t.Tag = uint32(b.id), i, uint32(b.tagOf(i))
	if isTransformed(pose) {
		turn, shift := pose.Rotation, pose.Position
		t.N, t.A, t.B, t.C = turn.Rotate(t.N), turn.Rotate(t.A).Add(shift), turn.Rotate(t.B).Add(shift), turn.Rotate(t.C).Add(shift)
	}
}

func (b *body) tagOf(i int32) Tag {
	if m := b.Mesh; m.tagIndex != nil && m.tags[m.tagIndex[i]] != 0 {
		return m.tags[m.tagIndex[i]]
	}
	return b.tag
}

func isTransformed(pose *geom.Pose) bool { return isRotated(pose.Rotation) || !pose.Position.IsZero() }

func (m *Mesh) cornersOf(i int32) (p, q, r *geom.Vec3) {
	corners := &m.corners[i]
	return &m.vertices[corners[0]], &m.vertices[corners[1]], &m.vertices[corners[2]]
}

// outside reports whether the bounds of triangle i miss a box. It joins sign bits, because a CPU cannot foresee so many branches.
func (m *Mesh) outside(i int32, box *geom.Box) bool {
	p, q, r := m.cornersOf(i)
	return int64(outsideRange(p.X, q.X, r.X, box.Min.X, box.Max.X)|outsideRange(p.Y, q.Y, r.Y, box.Min.Y, box.Max.Y)|outsideRange(p.Z, q.Z, r.Z, box.Min.Z, box.Max.Z)) < 0
}

// outsideRange sets the top bit if a, b and c are all below lo or all above hi.
func outsideRange(a, b, c, lo, hi float64) uint64 {
	below := math.Float64bits(a-lo) & math.Float64bits(b-lo) & math.Float64bits(c-lo)
	above := math.Float64bits(hi-a) & math.Float64bits(hi-b) & math.Float64bits(hi-c)
	return below | above
}

// cast passes visit the triangles that a moving box may meet, a few at a time, leaving the cache as
// it is. Visit returns the fraction of delta beyond which nothing matters any more.
func (v *View) cast(from, delta, half geom.Vec3, visit func(candidates []int32) float64) {
	box, limit := sweptBox(from, delta, half), 1.0
	for _, k := range [...]kind{stillSolids, movingSolids} {
		for _, slot := range v.bodiesNear(k, &box) {
			b := &v.world.bodies[slot]
			if !v.includes(b) {
				continue
			}
			pose := b.poseAt(v.at)
			back, local := pose.Rotation.Inverse(), boxToLocal(&pose, &box)
			b.Mesh.tree.Cast(pose.Unapply(from), back.Rotate(delta), rotatedHalfSize(back, half), limit, func(leaf bvh.Leaf) float64 {
				v.tris = v.appendTriangles(b, v.tris[:0], []bvh.Leaf{leaf}, &pose, &local)
				limit = visit(v.everyCandidate())
				return limit
			})
		}
	}
}

func sweptBox(from, delta, half geom.Vec3) geom.Box {
	step := delta.Scale(0.5)
	return boxAround(from.Add(step), half.Add(step.Abs()))
}

// prefetch asks the CPU for the triangles of some leaves all at once, if the mesh is too large to be in its caches.
func (m *Mesh) prefetch(leaves []bvh.Leaf) {
	const large = 50_000 // triangles
	if len(m.corners) < large {
		return
	}
	for _, leaf := range leaves {
		first, _ := leaf.Range()
		prefetch.Start(&m.corners[first], 1)
	}
	for _, leaf := range leaves {
		first, _ := leaf.Range()
		vertices := m.vertices[m.corners[first][0]:]
		prefetch.Slice(vertices[:min(len(vertices), 3)])
	}
}
