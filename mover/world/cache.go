package world

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/cull"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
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

// cache is the still triangles around the last queries, in the order of their bodies and indices.
// Its culler is filled when it is first needed.
type cache struct {
	valid         interval // the times at which the same bodies exist
	layoutVersion uint64
	box           geom.Box
	room          geom.Vec3 // half its size, less the margin

	boundsVersion uint64 // when moving was found
	moving        bool   // a moving solid may come into the box
	cullerReady   bool
	dense         bool // the last box had too many triangles to try a wider one
	overfull      bool // this box has too many to keep, so its queries walk the trees

	// recent is the two triangles that were last tested: mostly the floor, and perhaps a wall.
	latest      uint8
	recentIndex [2]int32
	recent      [2]narrowphase.Tri

	heading geom.Vec3
	*store  // the view's own or, in the few places that need more room, that of the scratch space
}

// store is the memory of a cache.
type store struct {
	refs   []triangleRef
	culler cull.Culler
}

// triangleRef is a triangle of the body in a slot.
type triangleRef struct{ slot, index int32 }

func (s *store) reserve(triangles int, vector bool) {
	s.refs = make([]triangleRef, 0, triangles)
	s.culler.Reserve(triangles, vector)
}

func (v *View) cached(box *geom.Box) bool { return holds(&v.cache.box, box) && v.cacheIsFresh() }

func holds(outer, box *geom.Box) bool {
	return outer.Min.X <= box.Min.X && box.Max.X <= outer.Max.X && outer.Min.Y <= box.Min.Y && box.Max.Y <= outer.Max.Y &&
		outer.Min.Z <= box.Min.Z && box.Max.Z <= outer.Max.Z
}

func (v *View) cacheIsFresh() bool {
	return v.cache.valid.contains(v.at) && v.cache.layoutVersion == v.world.layoutVersion
}

// updateHeading notes where the capsule is going. Probes of floors and steps say nothing about that.
func (c *cache) updateHeading(delta geom.Vec3, rise, lengthSq float64) {
	if geom.Mul(2*rise, rise) < lengthSq {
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
	if own := cap(v.own.refs); c.dense || !v.refill(&wide, own) {
		wide = box.Grow(cacheMargin)
		c.overfull = !v.refill(&wide, cap(v.large.refs))
		c.dense = c.overfull || len(c.refs) > own/2
	}
	return true
}

// refill caches a box. If that has more than most triangles, it keeps none and reports false.
func (v *View) refill(box *geom.Box, most int) bool {
	c := &v.cache
	v.movingCache.valid = v.movingCache.valid && v.cacheIsFresh() // other surfaces may now be one-way
	refs, valid, fits := v.findTriangles(box, most)
	if c.store = &v.own; len(refs) > cap(c.refs) {
		c.store, v.borrower = &v.large, v
	}
	c.box, c.layoutVersion, c.valid = *box, v.world.layoutVersion, valid
	c.room = box.Size().Scale(0.5).Sub(geom.V(margin, margin, margin))
	c.refs, c.cullerReady, c.overfull, c.recentIndex = append(c.refs[:0], refs...), false, false, [2]int32{-1, -1}
	v.findMoving()
	return fits
}

// findTriangles returns the still triangles whose bounds overlap a box, and the times at which those are all.
func (v *View) findTriangles(box *geom.Box, most int) (refs []triangleRef, valid interval, fits bool) {
	refs, valid = v.found[:0], interval{minTime, maxTime}
	for _, slot := range v.bodiesNear(stillSolids, box) {
		b := &v.world.bodies[slot]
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
				if len(refs) == most {
					return nil, interval{minTime, maxTime}, false
				}
				refs = append(refs, triangleRef{slot, i})
			}
		}
	}
	return refs, valid, true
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
	if c.overfull {
		return false
	}
	c.culler.Begin(len(c.refs), &c.box, shape)
	for i, refs := 0, c.refs; i < len(refs); {
		slot := refs[i].slot
		b := &v.world.bodies[slot]
		for transformed := isTransformed(&b.pose); i < len(refs) && refs[i].slot == slot; i++ {
			if p, q, r := b.Mesh.cornersOf(refs[i].index); transformed {
				c.culler.Set(i, new(b.pose.Apply(*p)), new(b.pose.Apply(*q)), new(b.pose.Apply(*r)))
			} else {
				c.culler.Set(i, p, q, r)
			}
		}
	}
	c.culler.End()
	c.cullerReady = true
	return true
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

func (v *View) load(t *narrowphase.Tri, i int) {
	from := v.cache.refs[i]
	b := &v.world.bodies[from.slot]
	b.load(t, from.index, &b.pose)
}
