package world

import (
	"github.com/footwork-go/footwork/mover/world/internal/bvh"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
	"github.com/footwork-go/footwork/mover/world/internal/simdcull"
)

// Scratch is the memory that a view needs only during a query. A view makes its own, unless it is given one to share.
type Scratch struct{ scratch }

type scratch struct {
	keys          simdcull.Keys
	tris          []narrowphase.Tri // that a query tests
	candidates    []int32           // of those
	found         []triangleRef
	slots, places []int32
	leaves        []bvh.Leaf
	contacts      []Contact
	volumes       []Volume
	prism         narrowphase.Prism
	depenetrator  narrowphase.Depenetrator

	large    store // for a cache of many triangles
	borrower *View // whose cache that is
}

// usualCandidates is how many triangles or bodies one query tests. Few need more.
const usualCandidates = 48

// NewScratch returns one with room for all but the densest places.
func NewScratch() *Scratch {
	const room = simdcull.MaxTriangles
	return &Scratch{scratch{
		tris: make([]narrowphase.Tri, 0, usualCandidates), candidates: make([]int32, 0, room), found: make([]triangleRef, 0, room),
		slots: make([]int32, 0, usualCandidates), places: make([]int32, 0, usualCandidates),
		leaves: make([]bvh.Leaf, 0, 2*room), large: newStore(room, simdcull.Available(), true),
	}}
}

// Share lets a view use scratch space that others use too, which keeps a crowd small. Call it again whenever
// another view may have used that space. The views then belong to one goroutine at a time.
func (v *View) Share(s *Scratch) {
	if v.cache.borrowed && (v.scratch != &s.scratch || s.borrower != v) {
		v.cache.valid = interval{}
	}
	v.scratch = &s.scratch
}

// reserve makes the buffers, so that queries need not.
func (v *View) reserve() {
	if v.scratch == nil {
		v.Share(NewScratch())
	}
	v.ownStore = newStore(ownTriangles, v.hasCuller(), !v.hasCuller())
	v.cache.store = v.ownStore
}
