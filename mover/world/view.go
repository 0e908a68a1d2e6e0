package world

import (
	"slices"

	"github.com/footwork-go/footwork/internal/prefetch"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

const (
	// margin, in cm, widens the box of every query, so that no rounding hides a triangle that it touches.
	margin = 10 * narrowphase.Seam

	// maxQuery, in cm, bounds the coordinates of a query. One that goes beyond finds nothing.
	maxQuery = 1e15
)

// View is one caller's window on a world at one moment. It keeps the triangles around
// its last queries, so give each character its own. The first Reset makes its buffers; queries
// allocate only where triangles are so dense that those must grow. The zero View sees an empty world.
//
// A View is for one goroutine, and must not be copied once used. A query with a NaN finds nothing.
type View struct {
	world    *World
	at       Time
	ignored  BodyID
	noBodies bool // rigid bodies are ignored
	swept    bool // since the last Reset
	oneWay   oneWay
	*scratch
	cache cache
	own   store
}

// Reset points the view at a world and a time, and ends any Ignore. It keeps whatever is still of use.
func (v *View) Reset(w *World, at Time) {
	if v.world != w {
		if v.own.refs == nil {
			v.reserve()
		}
		v.world, v.cache.valid = w, interval{}
	}
	v.at, v.ignored, v.noBodies, v.swept = at, 0, false, false
	if w == nil {
		return
	}
	if v.movingCache.valid = false; w.boundsVersion != v.cache.boundsVersion {
		v.findMoving()
	}
}

// Prefetch asks the CPU to load what the next queries are likely to read. It changes no result,
// and does nothing if there has been no sweep since the last Reset.
func (v *View) Prefetch() {
	if !v.swept {
		return
	}
	v.own.culler.Prefetch()
	prefetch.Slice(v.own.refs)
}

// Ignore hides one body from every query, until the next Ignore or Reset. Zero hides none.
func (v *View) Ignore(id BodyID) { v.ignored = id }

// IgnoreBodies hides all rigid bodies from every query, or shows them again, as a Reset does.
func (v *View) IgnoreBodies(ignore bool) { v.noBodies = ignore }

func (v *View) includes(b *body) bool {
	return b.id != v.ignored && b.exists(v.at) && (!v.noBodies || !b.IsBody())
}

// customs yields the bodies that the game's own physics answers for.
func (v *View) customs(yield func(*body) bool) {
	for _, slot := range v.world.groups[customs].unindexed {
		if b := &v.world.bodies[slot]; v.includes(b) && !yield(b) {
			return
		}
	}
}

func validQuery(box *geom.Box) bool {
	all := queryLimits()
	return all.Contains(box.Min) && all.Contains(box.Max)
}

// NearMoving reports whether anything solid in the box may have changed in the tick that ends at
// the view's time: the travel of a scripted solid crosses it, a posed one or a rigid body that is awake
// is in it, the world has custom queries, or a solid was added or removed there. It depends only on the world and the time.
func (v *View) NearMoving(box geom.Box) bool {
	w := v.world
	if w == nil {
		return false
	}
	if len(w.journal) > 0 && w.addedOrRemoved(box, v.at) {
		return true
	}
	for _, slot := range w.groups[customs].unindexed {
		if w.bodies[slot].exists(v.at) {
			return true
		}
	}
	if w.groups[movingSolids].count == 0 {
		return false
	}
	wide := box.Grow(margin)
	return slices.ContainsFunc(v.movingBodiesNear(&wide), func(slot int32) bool {
		b := &w.bodies[slot]
		return b.exists(v.at) && b.mayOverlap(box, v.at) && (!b.IsBody() || len(b.poseMoves) > 0)
	})
}

// addedOrRemoved reports whether a solid in the box was added or removed in the tick that holds at.
func (w *World) addedOrRemoved(box geom.Box, at Time) bool {
	for i := len(w.journal) - 1; i >= 0 && w.journal[i].until >= at; i-- {
		if e := &w.journal[i]; e.contains(at) {
			if b := w.find(e.id); b.kind() <= customs && b.mayOverlap(box, at) {
				return true
			}
		}
	}
	return false
}

// Still reports whether no solid can move but rigid bodies that sleep, and none is remembered to have come or gone.
// [View.NearMoving] is then false everywhere.
func (w *World) Still() bool {
	return len(w.journal)+w.groups[movingSolids].count+w.groups[customs].count+len(w.rigids.moved) == w.rigids.count
}

// NearNewer reports whether the bounds of a solid that stands still, and whose id is above the
// given one, overlap the box. With [View.NearMoving], it covers all that has come since that piece.
func (v *View) NearNewer(than BodyID, box geom.Box) bool {
	w := v.world
	return w != nil && slices.ContainsFunc(v.bodiesNear(stillSolids, &box), func(slot int32) bool {
		return w.bodies[slot].id > than && w.bodies[slot].exists(v.at)
	})
}
