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

const (
	// ownTriangles is how many a view keeps in its own memory. Few places need more, which go in its scratch space.
	ownTriangles = 72
	// loadedTriangles is how many it keeps whole if it has no culler, and so tests many in each query.
	loadedTriangles = 12
)

// cache is the still triangles around the last queries, in the order of their bodies and indices.
// Sweeps find those that matter through the culler if they can, and else through quads.
// Each of the two is filled when it is first needed.
type cache struct {
	valid         interval // the times at which the same bodies exist
	layoutVersion uint64
	box           geom.Box

	boundsVersion uint64 // when moving was found
	moving        bool   // a moving solid may come into the box
	cullerReady   bool
	borrowed      bool // its store is that of the scratch space
	dense         bool // the last box had too many triangles to try a wider one
	noSIMD        bool // does without the culler, so that tests can compare the two ways

	// recent is the two triangles that were last tested: mostly the floor, and perhaps a wall.
	latest      uint8
	recentIndex [2]int32
	recent      [2]narrowphase.Tri

	heading geom.Vec3
	store
}

// store is the memory of a cache.
type store struct {
	culler simdcull.Culler
	refs   []triangleRef
	quads  *quadStore
}

// triangleRef is a triangle of the body in a slot.
type triangleRef struct{ slot, index int32 }

// quadStore has the bounds of a cache's triangles, and the latest triangle for each remainder of their places.
type quadStore struct {
	grid   bvh.Grid
	bounds []bvh.Quad // empty until it is filled
	places [loadedTriangles]int32
	loaded [loadedTriangles]narrowphase.Tri
}

func newStore(triangles int, withCuller, withQuads bool) (s store) {
	if s.refs = make([]triangleRef, 0, triangles); withCuller {
		s.culler.Reserve(triangles)
	}
	if withQuads {
		s.quads = &quadStore{bounds: make([]bvh.Quad, 0, triangles/4)}
	}
	return s
}

func (v *View) hasCuller() bool { return simdcull.Available() && !v.cache.noSIMD }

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
	c := &v.cache
	room := geom.V(cacheMargin, cacheMargin, cacheMargin).AddScaled(up.Abs(), cacheDrop-cacheMargin)
	lead := c.heading.Unit().Scale(cacheLead)
	if !lead.Finite() {
		lead = geom.Vec3{}
	}
	wide := geom.Box{Min: box.Min.Sub(room).Add(lead.Min(geom.Vec3{})), Max: box.Max.Add(room).Add(lead.Max(geom.Vec3{}))}
	// Among small triangles, room to move costs more in every sweep than it saves.
	if c.dense || !v.refill(&wide, ownTriangles) {
		wide = box.Grow(cacheMargin)
		v.refill(&wide, MaxTriangles)
		c.dense = len(c.refs) > ownTriangles/2
	}
	return true
}

// refill caches a box. It gives up, and reports false, if a body would bring the count beyond most.
func (v *View) refill(box *geom.Box, most int) bool {
	c, w, refs := &v.cache, v.world, v.found[:0]
	valid := interval{minTime, maxTime}
	for _, slot := range v.bodiesNear(stillSolids, box) {
		b := &w.bodies[slot]
		valid = valid.splitAt(v.at, b.added.from).splitAt(v.at, b.removed.from)
		if !b.exists(v.at) {
			continue
		}
		local := boxToLocal(&b.pose, box)
		leaves := v.leavesNear(b, &local)
		b.Mesh.prefetch(leaves)
		for _, leaf := range leaves {
			for i, end := leaf.Range(); i < end; i++ {
				if b.Mesh.outside(i, &local) || v.oneWay.skips(b, i) {
					continue
				}
				if len(refs) == most && most != MaxTriangles {
					return false
				}
				refs = append(refs, triangleRef{slot, i})
			}
		}
	}
	v.found = refs
	v.chooseStore(len(refs))
	c.box, c.layoutVersion, c.valid = *box, w.layoutVersion, valid
	c.refs, c.cullerReady, c.recentIndex = append(c.refs[:0], refs...), false, [2]int32{-1, -1}
	if c.quads != nil {
		c.quads.bounds = c.quads.bounds[:0]
	}
	v.findMoving()
	return true
}

// chooseStore gives the cache room for so many triangles.
func (v *View) chooseStore(triangles int) {
	c := &v.cache
	if c.borrowed {
		c.store, c.borrowed = v.ownStore, false
	}
	if triangles > ownTriangles {
		if cap(v.large.refs) < triangles {
			v.large.refs = make([]triangleRef, 0, 2*triangles)
		}
		c.store, c.borrowed, v.borrower = v.large, true, v
	}
}

func (v *View) findMoving() {
	c, g := &v.cache, &v.world.groups[movingSolids]
	c.moving, c.boundsVersion = g.count > 0 && (len(g.unindexed) > 0 || len(v.bodiesNear(movingSolids, &c.box)) > 0), v.world.boundsVersion
}

// splitAt returns the part of t on at's side of a change, which takes effect just after its time.
func (t interval) splitAt(at, change Time) interval {
	if change < at {
		return interval{max(t.from, change), t.until}
	}
	return interval{t.from, min(t.until, change)}
}

// canCull reports whether the culler can be used for a shape, and fills it if need be.
func (v *View) canCull(shape *narrowphase.Shape) bool {
	return v.cache.cullerReady && v.cache.culler.Serves(shape) || v.fillCuller(shape)
}

func (v *View) fillCuller(shape *narrowphase.Shape) bool {
	c := &v.cache
	if !v.hasCuller() || len(c.refs) > simdcull.MaxTriangles {
		return false
	}
	c.culler.Begin(len(c.refs), &c.box, shape)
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
	c, q := &v.cache, v.cache.quads
	q.grid = bvh.NewGrid(c.box)
	for i := range q.places {
		q.places[i] = -1
	}
	for i, from := range c.refs {
		if i%4 == 0 {
			q.bounds = append(q.bounds, bvh.EmptyQuad())
		}
		b := &v.world.bodies[from.slot]
		t := b.Mesh.Triangle(int(from.index))
		if isTransformed(&b.pose) {
			t = b.pose.ApplyTriangle(t)
		}
		box := t.Bounds()
		q.bounds[i/4].Set(i%4, q.grid.Span(&box))
	}
}

// triangle returns one of the cache's triangles. It lasts until the next call.
func (v *View) triangle(i int) *narrowphase.Tri {
	c := &v.cache
	if c.recentIndex[c.latest&1] != int32(i) {
		if c.latest ^= 1; c.recentIndex[c.latest&1] != int32(i) {
			v.load(&c.recent[c.latest&1], i)
			c.recentIndex[c.latest&1] = int32(i)
		}
	}
	return &c.recent[c.latest&1]
}

// quadTriangle is [View.triangle] for a cache whose quads are filled.
func (v *View) quadTriangle(i int) *narrowphase.Tri {
	q, at := v.cache.quads, uint(i)%loadedTriangles
	if q.places[at] != int32(i) {
		v.load(&q.loaded[at], i)
		q.places[at] = int32(i)
	}
	return &q.loaded[at]
}

func (v *View) load(t *narrowphase.Tri, i int) {
	from := v.cache.refs[i]
	b := &v.world.bodies[from.slot]
	b.load(t, from.index, &b.pose)
}
