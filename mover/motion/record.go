package motion

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Record tells what a move did. The velocity that the move leaves is the proposed one,
// less what surfaces took from it: steps, snapping to the floor and being pushed out of
// things shift the character but add none.
type Record struct {
	// Stepped is the height gained on steps, or lost, that no slope accounts for.
	Stepped float64
	// Unused is the share of the sub-step that is left after a landing, an apex or the
	// loss of the floor. Hand it back in the [mover.Outcome].
	Unused float64

	Blocked bool // by a wall or a ceiling
	Landed  bool
	Fell    bool // there is no floor to walk on
}

// reportHit reports the first wall or ceiling of a move.
func (r *Record) reportHit(t *mover.Tick, hit *world.Hit, velocity geom.Vec3) {
	if !r.Blocked {
		r.Blocked = true
		t.Emit(mover.Event{Kind: mover.EventHit, Value: max(-velocity.Dot(hit.Normal), 0), Point: hit.Point, Normal: hit.Normal, Body: hit.Body})
	}
}

func (r *Record) reportStep(t *mover.Tick, height float64) {
	r.Stepped += height
	t.Emit(mover.Event{Kind: mover.EventStepped, Value: height, Point: t.Position()})
}
