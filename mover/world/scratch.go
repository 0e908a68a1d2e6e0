package world

import (
	"github.com/footwork-go/footwork/mover/world/internal/bvh"
	"github.com/footwork-go/footwork/mover/world/internal/cull"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

// Scratch is the memory that a view needs only during a query. A view makes its own, unless it is given one to share.
type Scratch struct{ scratch }

type scratch struct {
	sweep         narrowphase.Sweep
	ranking       cull.Ranking
	tris          []narrowphase.Tri // that a query tests
	candidates    []int32           // of those
	found         []triangleRef
	slots, places []int32
	leaves        []bvh.Leaf
	contacts      []Contact
	volumes       []Volume
	prism         narrowphase.Prism
	depenetrator  narrowphase.Depenetrator

	movingCache movingCache
	poses       [64]knownPose

	large    store // for a cache of many triangles
	borrower *View // whose cache that is
}

// usualCandidates is how many triangles or bodies one query tests. Few need more.
const usualCandidates = 48

// NewScratch returns one with room for all but the densest places.
func NewScratch() *Scratch { return newScratch(cull.MaxTriangles, true) }

func newScratch(cachedTriangles int, vector bool) *Scratch {
	const room = cull.MaxTriangles
	s := &Scratch{scratch{
		tris: make([]narrowphase.Tri, 0, usualCandidates), candidates: make([]int32, 0, room), found: make([]triangleRef, 0, room),
		slots: make([]int32, 0, usualCandidates), places: make([]int32, 0, usualCandidates), leaves: make([]bvh.Leaf, 0, 2*room),
	}}
	s.movingCache = movingCache{
		slots: make([]int32, 0, usualCandidates), tris: make([]narrowphase.Tri, 0, usualCandidates), bounds: make([]movingBounds, 0, usualCandidates),
	}
	s.large.reserve(cachedTriangles, vector)
	return s
}

// Share lets a view use scratch space that others use too, which keeps a crowd small. Call it again whenever
// another view may have used that space. The views then belong to one goroutine at a time.
func (v *View) Share(s *Scratch) {
	if v.cache.store != &v.own && (v.scratch != &s.scratch || s.borrower != v) {
		v.cache.valid, v.cache.store, v.cache.cullerReady = interval{}, &v.own, false // another goroutine may be writing the one that it had
	}
	v.scratch, s.movingCache.valid = &s.scratch, false
}

// reserve makes the buffers, so that queries need not.
func (v *View) reserve() {
	if v.scratch == nil {
		v.Share(NewScratch())
	}
	own := 48 // triangles, which take under 3 kB
	if cull.HasVectorKernel() {
		own = 72
	}
	v.own.reserve(own, true)
}
