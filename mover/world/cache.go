package world

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/bvh"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
	"github.com/footwork-go/footwork/mover/world/internal/simdcull"
)

// The cached box, in cm. None of these changes a result.
const (
	// cacheMargin is the room on every side, for small changes of course.
	cacheMargin = 16
	// cacheDrop is the room along the capsule's axis, for probes of floors and steps.
	cacheDrop = 64
	// cacheLead is the room ahead of a moving capsule: about twelve ticks of running.
	cacheLead = 120
	// maxCachedMove is the longest motion that is served from the cache. A longer one walks the trees.
	maxCachedMove = 160
	// maxCachedSize is the longest side of a query that is served from the cache.
	maxCachedSize = 1000
)

// What a view has room for from the start. Few places need more.
const (
	initialCached     = simdcull.MaxTriangles // triangles in the box
	initialCandidates = 48                    // triangles that one query tests
)

// cache is the still triangles around the last queries, in the order of their bodies and indices.
// Sweeps find those that matter through the culler if they can, and else through quads.
// Each of the two is filled when it is first needed.
type cache struct {
	valid         interval // the times at which the same bodies exist
	layoutVersion uint64
	box           geom.Box

	rigidVersion uint64 // when moving was found
	moving       bool   // a moving solid may come into the box
	cullerReady  bool
	noSIMD       bool // does without the culler, so that tests can compare the two ways

	heading geom.Vec3
	culler  simdcull.Culler
	refs    []triangleRef

	// recent is the two triangles of sources that were last tested: mostly the floor, and perhaps a wall.
	recentIndex [2]int32
	latest      uint8
	recent      [2]narrowphase.Tri

	// If quads is filled, tris starts with the count triangles of sources.
	// Others that a query needs follow them, until the next query.
	tris  []narrowphase.Tri
	count int
	grid  bvh.Grid
	quads []bvh.Quad
}

// triangleRef is a triangle of the body in a slot.
type triangleRef struct{ slot, index int32 }

// reserve makes the buffers, so that queries need not.
func (v *View) reserve() {
	c := &v.cache
	c.refs, v.leaves = make([]triangleRef, 0, initialCached), make([]bvh.Leaf, 0, 2*initialCached)
	v.candidates, v.slots = make([]int32, 0, initialCached), make([]int32, 0, initialCandidates)
	if simdcull.Available() {
		c.tris = make([]narrowphase.Tri, 0, initialCandidates)
		c.culler.Reserve()
	} else {
		c.tris, c.quads = make([]narrowphase.Tri, 0, initialCached), make([]bvh.Quad, 0, initialCached/4)
	}
}

func (v *View) cached(box *geom.Box) bool {
	c := &v.cache
	return c.box.Min.X <= box.Min.X && box.Max.X <= c.box.Max.X &&
		c.box.Min.Y <= box.Min.Y && box.Max.Y <= c.box.Max.Y &&
		c.box.Min.Z <= box.Min.Z && box.Max.Z <= c.box.Max.Z &&
		c.valid.contains(v.at) && c.layoutVersion == v.world.layoutVersion
}

// updateHeading notes where the capsule is going. Probes of floors and steps say nothing about that.
func (c *cache) updateHeading(up, delta geom.Vec3) {
	if rise := up.Dot(delta); geom.Mul(2*rise, rise) < delta.LenSq() {
		c.heading = delta
	}
}

// ensureCached makes the cache hold the box, and reports whether it does: the box may be too large.
// Up only guides what is cached for later.
func (v *View) ensureCached(box *geom.Box, up geom.Vec3) bool {
	if v.cached(box) {
		return true
	}
	if size := box.Size(); !validQuery(box) || max(size.X, size.Y, size.Z) > maxCachedSize {
		return false
	}
	room := geom.V(cacheMargin, cacheMargin, cacheMargin).AddScaled(up.Abs(), cacheDrop-cacheMargin)
	lead := v.cache.heading.Unit().Scale(cacheLead)
	if !lead.Finite() {
		lead = geom.Vec3{}
	}
	wide := geom.Box{Min: box.Min.Sub(room).Add(lead.Min(geom.Vec3{})), Max: box.Max.Add(room).Add(lead.Max(geom.Vec3{}))}
	// Among small triangles, room to move costs more in every sweep than it saves.
	if !v.refill(&wide, initialCached*3/4) {
		wide = box.Grow(cacheMargin)
		v.refill(&wide, MaxTriangles)
	}
	return true
}

// refill caches a box. It gives up, and reports false, if a body would bring the count beyond most.
func (v *View) refill(box *geom.Box, most int) bool {
	c, w := &v.cache, v.world
	c.box, c.layoutVersion, c.valid = *box, w.layoutVersion, interval{minTime, maxTime}
	c.refs, c.tris, c.quads, c.count, c.cullerReady = c.refs[:0], c.tris[:0], c.quads[:0], 0, false
	c.recentIndex = [2]int32{-1, -1}
	for _, slot := range v.bodiesNear(stillSolids, box) {
		b := &w.bodies[slot]
		c.valid = c.valid.splitAt(v.at, b.added.from).splitAt(v.at, b.removed.from)
		if !b.exists(v.at) {
			continue
		}
		local := boxToLocal(&b.pose, box)
		for _, leaf := range v.leavesNear(b, &local) {
			for i, end := leaf.Range(); i < end; i++ {
				if b.Mesh.outside(i, &local) || v.oneWay.skips(b, i) {
					continue
				}
				if len(c.refs) == most && most != MaxTriangles {
					return false
				}
				c.refs = append(c.refs, triangleRef{slot, i})
			}
		}
	}
	v.findMoving()
	return true
}

func (v *View) findMoving() {
	c, g := &v.cache, &v.world.groups[movingSolids]
	c.moving, c.rigidVersion = g.count > 0 && (len(g.unindexed) > 0 || len(v.bodiesNear(movingSolids, &c.box)) > 0), v.world.rigids.version
}

// splitAt returns the part of t on at's side of a change, which takes effect just after its time.
func (t interval) splitAt(at, change Time) interval {
	if change < at {
		return interval{max(t.from, change), t.until}
	}
	return interval{t.from, min(t.until, change)}
}

// canCull reports whether the culler can be used, and fills it if need be.
func (v *View) canCull() bool { return v.cache.cullerReady || v.fillCuller() }

func (v *View) fillCuller() bool {
	c := &v.cache
	if !simdcull.Available() || c.noSIMD || len(c.refs) > simdcull.MaxTriangles {
		return false
	}
	c.culler.Begin(len(c.refs), &c.box)
	for i, from := range c.refs {
		b := &v.world.bodies[from.slot]
		if p, q, r := b.Mesh.cornersOf(from.index); isTransformed(&b.pose) {
			t := geom.Triangle{b.pose.Apply(*p), b.pose.Apply(*q), b.pose.Apply(*r)}
			c.culler.Set(i, &t[0], &t[1], &t[2])
		} else {
			c.culler.Set(i, p, q, r)
		}
	}
	c.culler.End()
	c.cullerReady = true
	return true
}

func (v *View) fillQuads() {
	c := &v.cache
	c.grid, c.count, c.tris = bvh.NewGrid(c.box), len(c.refs), c.tris[:0]
	for i := range c.refs {
		if i%4 == 0 {
			c.quads = append(c.quads, bvh.EmptyQuad())
		}
		c.tris = append(c.tris, *v.triangle(i))
		t := &c.tris[i]
		box := geom.Triangle{t.A, t.B, t.C}.Bounds()
		c.quads[i/4].Set(i%4, c.grid.Span(&box))
	}
}

// triangle returns one of the cache's triangles. It lasts until the next call.
func (v *View) triangle(i int) *narrowphase.Tri {
	c := &v.cache
	if c.recentIndex[c.latest&1] != int32(i) {
		if c.latest ^= 1; c.recentIndex[c.latest&1] != int32(i) {
			b := &v.world.bodies[c.refs[i].slot]
			b.load(&c.recent[c.latest&1], c.refs[i].index, &b.pose)
			c.recentIndex[c.latest&1] = int32(i)
		}
	}
	return &c.recent[c.latest&1]
}
