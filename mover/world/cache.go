package world

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/bvh"
	"github.com/footwork-go/footwork/mover/world/internal/sieve"
	"github.com/footwork-go/footwork/mover/world/internal/touch"
)

// The cached box, in cm. None of these changes a result.
const (
	// cacheMargin is the room on every side, for small changes of course.
	cacheMargin = 12
	// cacheDrop is the room along the capsule's axis, for probes of floors and steps.
	cacheDrop = 56
	// cacheLead is the room ahead of a moving capsule: about ten ticks of running.
	cacheLead = 100
	// maxCachedMove is the longest motion that is served from the cache. A longer one walks the trees.
	maxCachedMove = 160
	// maxCachedSize is the longest side of a query that is served from the cache.
	maxCachedSize = 1000
	// firstCapacity is the triangles that a view has room for at first; few places need more.
	firstCapacity = 64
)

// cache is the still triangles around the last queries, in the order of their bodies
// and indices. Other triangles that a query needs follow them in tris until the next query.
type cache struct {
	valid  tick // the times at which the same bodies exist
	layout uint64
	box    geom.Box
	tris   []touch.Tri
	count  int

	moving   bool // a moving solid may come into the box
	portable bool // does without the sieve, so that tests can compare the two ways

	// Two ways to find the triangles near a query. Each is filled when it is first needed.
	sifted bool
	sieve  sieve.Sieve
	grid   bvh.Grid
	quads  []bvh.Quad
}

func (v *View) cached(box *geom.Box) bool {
	c := &v.cache
	return c.box.Min.X <= box.Min.X && box.Max.X <= c.box.Max.X &&
		c.box.Min.Y <= box.Min.Y && box.Max.Y <= c.box.Max.Y &&
		c.box.Min.Z <= box.Min.Z && box.Max.Z <= c.box.Max.Z &&
		c.valid.holds(v.at) && c.layout == v.world.layout
}

// cover makes the cache hold the box, and reports whether it does: the box may be too large.
// Up and heading only guide what is cached for later.
func (v *View) cover(box *geom.Box, up, heading geom.Vec3) bool {
	if v.cached(box) {
		return true
	}
	if size := box.Size(); !validQuery(box) || max(size.X, size.Y, size.Z) > maxCachedSize {
		return false
	}
	v.refill(box, up, heading)
	return true
}

// near returns the indices in v.cache.tris of at least the triangles that touch the box.
func (v *View) near(box *geom.Box, up, heading geom.Vec3) []int32 {
	c := &v.cache
	if !v.cover(box, up, heading) {
		return v.nearUncached(box)
	}
	if 4*len(c.quads) < c.count {
		c.fillQuads()
	}
	var probe bvh.Probe
	probe.Aim(&c.grid, box)
	picks := v.picks[:0]
	for i := range c.quads {
		for lanes := c.quads[i].Overlap(&probe); lanes != 0; lanes = lanes.Rest() {
			picks = append(picks, int32(4*i+lanes.First()))
		}
	}
	return v.complete(picks, box)
}

// complete takes the ignored body out of some cached triangles, and adds the moving ones near the box.
func (v *View) complete(picks []int32, box *geom.Box) []int32 {
	c := &v.cache
	if v.ignored != 0 {
		picks = slices.DeleteFunc(picks, func(i int32) bool { return BodyID(c.tris[i].Body) == v.ignored })
	}
	if c.moving {
		c.tris = c.tris[:c.count]
		picks = v.fetchBodies(movingSolids, box, picks)
	}
	if cap(picks) != cap(v.picks) {
		v.picks = picks
	}
	return picks
}

// nearUncached is near for a query that should leave the cache as it is.
func (v *View) nearUncached(box *geom.Box) []int32 {
	if !validQuery(box) {
		return nil
	}
	v.cache.tris = v.cache.tris[:v.cache.count]
	v.picks = v.fetchBodies(movingSolids, box, v.fetchBodies(stillSolids, box, v.picks[:0]))
	return v.picks
}

// movingNear is bodiesNear for moving solids, which the cache often knows to be far away.
func (v *View) movingNear(box *geom.Box) []int32 {
	if !v.cache.moving && v.cached(box) {
		return nil
	}
	return v.bodiesNear(movingSolids, box)
}

func (v *View) refill(query *geom.Box, up, heading geom.Vec3) {
	c, w := &v.cache, v.world
	if c.tris == nil {
		c.tris, c.quads = make([]touch.Tri, 0, firstCapacity), make([]bvh.Quad, 0, firstCapacity/4)
		c.sieve.Reserve(firstCapacity)
		v.picks, v.leaves = make([]int32, 0, firstCapacity), make([]bvh.Leaf, 0, firstCapacity)
	}
	c.box = cacheBox(query, up, heading)
	c.layout, c.valid, c.sifted = w.layout, tick{dawn, forever}, false
	c.tris, c.quads = c.tris[:0], c.quads[:0]
	for _, slot := range v.bodiesNear(stillSolids, &c.box) {
		b := &w.bodies[slot]
		c.valid = c.valid.around(v.at, b.added.from).around(v.at, b.removed.from)
		if b.exists(v.at) {
			v.fetch(b, &b.pose, &c.box)
		}
	}
	c.count = len(c.tris)
	g := &w.groups[movingSolids]
	c.moving = g.count > 0 && (len(g.loose) > 0 || len(v.bodiesNear(movingSolids, &c.box)) > 0)
}

func (c *cache) fillQuads() {
	c.grid = bvh.NewGrid(c.box)
	for i := range c.count {
		if i%4 == 0 {
			c.quads = append(c.quads, bvh.EmptyQuad())
		}
		t := &c.tris[i]
		box := geom.Box{Min: t.A.Min(t.B).Min(t.C), Max: t.A.Max(t.B).Max(t.C)}
		c.quads[i/4].Set(i%4, c.grid.Span(&box))
	}
}

// sifts reports whether the sieve can be used, and fills it if need be.
func (c *cache) sifts() bool {
	if !c.sifted && sieve.Available() && c.count <= sieve.MaxTriangles && !c.portable {
		c.sieve.Fill(c.tris[:c.count], &c.box)
		c.sifted = true
	}
	return c.sifted
}

func cacheBox(query *geom.Box, up, heading geom.Vec3) geom.Box {
	room := geom.V(cacheMargin, cacheMargin, cacheMargin).AddScaled(up.Abs(), cacheDrop-cacheMargin)
	lead := heading.Unit().Scale(cacheLead)
	return geom.Box{Min: query.Min.Sub(room).Add(lead.Min(geom.Vec3{})), Max: query.Max.Add(room).Add(lead.Max(geom.Vec3{}))}
}

// around returns the part of t on at's side of a change, which takes effect just after its time.
func (t tick) around(at, change Time) tick {
	if change < at {
		return tick{max(t.from, change), t.until}
	}
	return tick{t.from, min(t.until, change)}
}

// fetchBodies appends the triangles of a kind of body near the box to the cache's tail, and their indices to picks.
func (v *View) fetchBodies(k kind, box *geom.Box, picks []int32) []int32 {
	first := len(v.cache.tris)
	for _, slot := range v.bodiesNear(k, box) {
		if b := &v.world.bodies[slot]; v.sees(b) {
			pose := b.poseAt(v.at)
			v.fetch(b, &pose, box)
		}
	}
	return appendRange(picks, first, len(v.cache.tris))
}

func appendRange(picks []int32, first, end int) []int32 {
	for i := first; i < end; i++ {
		picks = append(picks, int32(i))
	}
	return picks
}

// fetch appends a body's triangles near the box to the cache's tail.
func (v *View) fetch(b *body, pose *geom.Pose, box *geom.Box) {
	local := unplaceBox(pose, box)
	if !local.Overlaps(b.local) {
		return
	}
	v.leaves = b.Mesh.tree.Search(&local, v.leaves[:0])
	v.cache.tris = b.appendTriangles(v.cache.tris, v.leaves, pose, &local)
}

// appendTriangles appends the leaves' triangles whose bounds overlap a box in the mesh's own space.
func (b *body) appendTriangles(tris []touch.Tri, leaves []bvh.Leaf, pose *geom.Pose, box *geom.Box) []touch.Tri {
	m := b.Mesh
	placed := turns(pose.Rotation) || !pose.Position.IsZero()
	for _, leaf := range leaves {
		for i, end := leaf.Range(); i < end; i++ {
			corners := &m.corners[i]
			p, q, r := &m.vertices[corners[0]], &m.vertices[corners[1]], &m.vertices[corners[2]]
			if outside(p.X, q.X, r.X, box.Min.X, box.Max.X) || outside(p.Y, q.Y, r.Y, box.Min.Y, box.Max.Y) ||
				outside(p.Z, q.Z, r.Z, box.Min.Z, box.Max.Z) {
				continue
			}
			tris = append(tris, touch.Tri{})
			t := &tris[len(tris)-1]
			t.N, t.A, t.B, t.C = q.Sub(*p).Cross(r.Sub(*p)).Unit(), *p, *q, *r
			t.Body, t.Index, t.Tag = uint32(b.id), i, uint32(b.tag)
			if m.tagIndex != nil && m.tags[m.tagIndex[i]] != 0 {
				t.Tag = uint32(m.tags[m.tagIndex[i]])
			}
			if placed {
				t.N, t.A, t.B, t.C = pose.Rotation.Rotate(t.N), pose.Apply(t.A), pose.Apply(t.B), pose.Apply(t.C)
			}
		}
	}
	return tris
}

// outside reports whether a, b and c are all below lo or all above hi.
// It joins sign bits, because a CPU cannot foresee six branches.
func outside(a, b, c, lo, hi float64) bool {
	below := math.Float64bits(a-lo) & math.Float64bits(b-lo) & math.Float64bits(c-lo)
	above := math.Float64bits(hi-a) & math.Float64bits(hi-b) & math.Float64bits(hi-c)
	return int64(below|above) < 0
}

// cast passes visit the triangles that a moving box may meet, a few at a time, leaving the cache as
// it is. Visit returns the fraction of delta beyond which nothing matters any more.
func (v *View) cast(from, delta, half geom.Vec3, visit func(picks []int32) float64) {
	box, c, limit := sweptBox(from, delta, half), &v.cache, 1.0
	for _, k := range [...]kind{stillSolids, movingSolids} {
		for _, slot := range v.bodiesNear(k, &box) {
			b := &v.world.bodies[slot]
			if !v.sees(b) {
				continue
			}
			pose := b.poseAt(v.at)
			back, local := pose.Rotation.Inverse(), unplaceBox(&pose, &box)
			b.Mesh.tree.Cast(pose.Unapply(from), back.Rotate(delta), turnHalf(back, half), limit, func(leaf bvh.Leaf) float64 {
				c.tris = b.appendTriangles(c.tris[:c.count], []bvh.Leaf{leaf}, &pose, &local)
				v.picks = appendRange(v.picks[:0], c.count, len(c.tris))
				limit = visit(v.picks)
				return limit
			})
		}
	}
}

func sweptBox(from, delta, half geom.Vec3) geom.Box {
	step := delta.Scale(0.5)
	middle, reach := from.Add(step), half.Add(step.Abs())
	return geom.Box{Min: middle.Sub(reach), Max: middle.Add(reach)}
}
