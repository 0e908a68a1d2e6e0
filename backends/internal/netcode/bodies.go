package netcode

import (
	"slices"

	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/physics"
)

// Bodies is what a snapshot says of rigid bodies. It is zero in a match that has none.
type Bodies struct {
	// Predicted is the whole state of those that the client simulates.
	Predicted physics.Snapshot
	// Poses are those that the client has been sent, in order of id. Changes are how they differ from the base's.
	Poses, Changes []BodyPose
	Ragdolls       []mover.ID // the characters in view that have limbs, in order
	// Sets are those that the match's characters have, in the order of the first with each. Bodies go by their surfaces.
	Sets []*mover.Set
}

// HasLimbs reports whether a character is a ragdoll.
func (b *Bodies) HasLimbs(id mover.ID) bool {
	_, found := slices.BinarySearch(b.Ragdolls, id)
	return found
}

func (m *Match) writeBodies(w *wire.Writer, b, base *Bodies) {
	if w.Byte(byte(bit(b.Predicted != nil))); b.Predicted == nil {
		return
	}
	m.bodyDelta = b.Predicted.AppendDelta(m.bodyDelta[:0], base.Predicted)
	w.Block(m.bodyDelta)
	WritePoses(w, b.Changes, base.Poses)
	w.Count(len(b.Ragdolls))
	for _, id := range b.Ragdolls {
		codec.WriteID(w, id)
	}
	w.Count(len(b.Sets))
	for _, set := range b.Sets {
		w.Count(m.Index(set))
	}
}

func (m *Match) readBodies(r *wire.Reader, b, base *Bodies) {
	if r.UpTo(1) == 0 {
		*b = Bodies{}
		return
	}
	if b.Predicted == nil {
		b.Predicted = m.NewBodySnapshot()
	}
	if delta := r.Block(); r.Require(b.Predicted != nil) {
		r.Fail(b.Predicted.ReadDelta(delta, base.Predicted))
	}
	b.Changes = ReadPoses(r, b.Changes, base.Poses)
	b.Poses, b.Ragdolls = ChangePoses(b.Poses[:0], base.Poses, b.Changes), b.Ragdolls[:0]
	for range r.Items {
		b.Ragdolls = append(b.Ragdolls, codec.ReadID(r))
	}
	b.Sets = b.Sets[:0]
	for range r.UpTo(MaxSets) {
		b.Sets = append(b.Sets, m.Sets[r.Index(len(m.Sets))])
	}
	r.Require(len(b.Poses) <= physics.MaxBodies && slices.IsSorted(b.Ragdolls))
}
