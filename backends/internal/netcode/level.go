package netcode

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// Level is the world as clients are expected to have it when they join.
type Level struct {
	Digest uint64
	pieces []world.BodyID // in order
}

// LevelOf takes a world as its match begins.
func LevelOf(w *world.World) Level {
	l := Level{Digest: LevelDigest(w)}
	for id := range w.Pieces(math.MaxInt64) {
		l.pieces = append(l.pieces, id)
	}
	return l
}

// EditsUntil returns the pieces that have come and gone by a time, and if asked the poses of the posed ones.
func (l Level) EditsUntil(w *world.World, now mover.Time, withPoses bool) (edits []world.Edit) {
	for _, id := range l.pieces {
		if _, exists := w.PoseAt(id, now); !exists {
			edits = append(edits, world.Edit{Body: id, Remove: true})
		}
	}
	for id, piece := range w.Pieces(now) {
		if _, known := slices.BinarySearch(l.pieces, id); !known {
			edits = append(edits, world.Edit{Body: id, Add: new(piece)})
		}
		if pose, _ := w.PoseAt(id, now); withPoses && piece.Motion.Posed {
			edits = append(edits, world.Edit{Body: id, Pose: new(pose)})
		}
	}
	return edits
}
