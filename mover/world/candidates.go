package world

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/bvh"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
	"github.com/footwork-go/footwork/mover/world/internal/simdcull"
)

// trianglesNear returns the indices in v.cache.tris of at least the triangles that touch the box.
func (v *View) trianglesNear(box *geom.Box, up geom.Vec3) []int32 {
	c := &v.cache
	if !v.ensureCached(box, up) {
		return v.trianglesNearUncached(box)
	}
	if c.count < len(c.refs) {
		v.fillQuads()
	}
	c.tris = c.tris[:c.count]
	var probe bvh.Probe
	probe.Set(&c.grid, box)
	candidates := v.candidates[:0]
	for i := range c.quads {
		for lanes := c.quads[i].Overlap(&probe); lanes != 0; lanes = lanes.Rest() {
			candidates = append(candidates, int32(4*i+lanes.First()))
		}
	}
	return v.finishCandidates(candidates, box)
}

// trianglesNearPath is trianglesNear for a shape that moves inside the box. It may leave out what the shape does not touch.
func (v *View) trianglesNearPath(c *narrowphase.Shape, delta geom.Vec3, box *geom.Box) []int32 {
	if cullable(c) && v.ensureCached(box, c.Up) && v.canCull() {
		return v.culled(v.cache.culler.Rank(c, delta), 1, box)
	}
	return v.trianglesNear(box, c.Up)
}

// cullable reports whether the culler can rank for a shape.
func cullable(c *narrowphase.Shape) bool { return c.Up.X == 0 && c.Up.Y == 0 || c.Prism != nil }

// culled returns, as trianglesNear would, the triangles that the culler's latest sweep may reach by a fraction.
func (v *View) culled(first simdcull.Key, fraction float64, box *geom.Box) []int32 {
	candidates := v.candidates[:0]
	for k := first; k.By(fraction); k = v.cache.culler.Next(k) {
		candidates = append(candidates, int32(k.Index()))
	}
	slices.Sort(candidates)
	c := &v.cache
	c.tris = c.tris[:c.count]
	for i, index := range candidates {
		candidates[i], c.tris = int32(len(c.tris)), append(c.tris, *v.triangle(int(index)))
	}
	return v.finishCandidates(candidates, box)
}

// movingTriangles is trianglesNear for the moving triangles alone, in a box that is cached.
func (v *View) movingTriangles(box *geom.Box) []int32 {
	v.cache.tris = v.cache.tris[:v.cache.count]
	return v.finishCandidates(v.candidates[:0], box)
}

// finishCandidates takes the ignored body out of some cached triangles, and adds the moving ones near the box.
func (v *View) finishCandidates(candidates []int32, box *geom.Box) []int32 {
	c := &v.cache
	if v.ignored != 0 {
		candidates = slices.DeleteFunc(candidates, func(i int32) bool { return BodyID(c.tris[i].Body) == v.ignored })
	}
	if c.moving {
		candidates = v.appendBodyTriangles(movingSolids, box, candidates)
	}
	if cap(candidates) != cap(v.candidates) {
		v.candidates = candidates
	}
	return candidates
}

// trianglesNearUncached is trianglesNear for a query that should leave the cache as it is.
func (v *View) trianglesNearUncached(box *geom.Box) []int32 {
	if !validQuery(box) {
		return nil
	}
	v.cache.tris = v.cache.tris[:v.cache.count]
	v.candidates = v.appendBodyTriangles(movingSolids, box, v.appendBodyTriangles(stillSolids, box, v.candidates[:0]))
	return v.candidates
}

// appendBodyTriangles appends the triangles of a kind of body near the box to the cache's tail, and their indices to candidates.
func (v *View) appendBodyTriangles(k kind, box *geom.Box, candidates []int32) []int32 {
	first := len(v.cache.tris)
	for _, slot := range v.bodiesNear(k, box) {
		if b := &v.world.bodies[slot]; v.includes(b) {
			pose := b.poseAt(v.at)
			local := boxToLocal(&pose, box)
			v.cache.tris = v.appendTriangles(b, v.cache.tris, v.leavesNear(b, &local), &pose, &local)
		}
	}
	return appendRange(candidates, first, len(v.cache.tris))
}

func appendRange(candidates []int32, first, end int) []int32 {
	for i := first; i < end; i++ {
		candidates = append(candidates, int32(i))
	}
	return candidates
}

// leavesNear returns the leaves of a body's mesh that overlap a box in its own space. The list lasts until the next search.
func (v *View) leavesNear(b *body, box *geom.Box) []bvh.Leaf {
	if !box.Overlaps(b.local) {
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
		t.N, t.A, t.B, t.C = pose.Rotation.Rotate(t.N), pose.Apply(t.A), pose.Apply(t.B), pose.Apply(t.C)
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
	box, c, limit := sweptBox(from, delta, half), &v.cache, 1.0
	for _, k := range [...]kind{stillSolids, movingSolids} {
		for _, slot := range v.bodiesNear(k, &box) {
			b := &v.world.bodies[slot]
			if !v.includes(b) {
				continue
			}
			pose := b.poseAt(v.at)
			back, local := pose.Rotation.Inverse(), boxToLocal(&pose, &box)
			b.Mesh.tree.Cast(pose.Unapply(from), back.Rotate(delta), rotatedHalfSize(back, half), limit, func(leaf bvh.Leaf) float64 {
				c.tris = v.appendTriangles(b, c.tris[:c.count], []bvh.Leaf{leaf}, &pose, &local)
				v.candidates = appendRange(v.candidates[:0], c.count, len(c.tris))
				limit = visit(v.candidates)
				return limit
			})
		}
	}
}

func sweptBox(from, delta, half geom.Vec3) geom.Box {
	step := delta.Scale(0.5)
	return boxAround(from.Add(step), half.Add(step.Abs()))
}
