package world

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// NewestID returns the highest id of the pieces that are there or are remembered, or zero.
func (w *World) NewestID() BodyID {
	if len(w.bodies) == 0 {
		return 0
	}
	return w.bodies[len(w.bodies)-1].id
}

// NearNewer reports whether the bounds of a solid that stands still, and whose id is above the
// given one, overlap the box. With [View.NearMoving], it covers all that has come since that piece.
func (v *View) NearNewer(than BodyID, box geom.Box) bool {
	w := v.world
	return w != nil && slices.ContainsFunc(v.bodiesNear(stillSolids, &box), func(slot int32) bool {
		return w.bodies[slot].id > than && w.bodies[slot].exists(v.at)
	})
}

// HasAllUpTo is a quick check that every piece with an id from 1 to last is there, at any time.
// It may be false although they are, depending on the edits that are remembered.
func (w *World) HasAllUpTo(last BodyID) bool {
	return w.editCount == 0 && (last == 0 || last <= BodyID(len(w.bodies)) && w.bodies[last-1].id == last)
}
