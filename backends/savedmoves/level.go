package savedmoves

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// movedPieces is the latest poses of the posed pieces and rigid bodies that have ever moved.
type movedPieces struct {
	poses []netcode.BodyPose // in order of id
	awake []world.BodyID
}

func (m *movedPieces) start(sim *mover.Sim) {
	for id, piece := range sim.World().Pieces(sim.Now()) {
		if pose, _ := sim.World().PoseAt(id, sim.Now()); (piece.IsBody() || piece.Motion.Posed) && pose != piece.Pose {
			m.note(sim, id, 1)
		}
	}
	m.awake = sim.Bodies().Awake(nil)
}

func (m *movedPieces) update(sim *mover.Sim, f *mover.Frame, netFrame int64) {
	for _, e := range f.Edits {
		if e.Add == nil {
			m.note(sim, e.Body, netFrame)
		}
	}
	for i := range f.BodyCommands {
		m.note(sim, f.BodyCommands[i].Body, netFrame)
	}
	for _, id := range m.awake { // which may have fallen asleep
		m.note(sim, id, netFrame)
	}
	m.awake = sim.Bodies().Awake(m.awake[:0])
	for _, id := range m.awake {
		m.note(sim, id, netFrame)
	}
}

func (m *movedPieces) note(sim *mover.Sim, id world.BodyID, netFrame int64) {
	i, found := slices.BinarySearchFunc(m.poses, id, func(p netcode.BodyPose, id world.BodyID) int { return cmp.Compare(p.ID, id) })
	at, exists := sim.World().PoseAt(id, sim.Now())
	pose := netcode.NewBodyPose(id, at, 0)
	switch pose.ChangedAt = netFrame; {
	case !exists && found:
		m.poses = slices.Delete(m.poses, i, i+1)
	case !exists:
	case !found:
		m.poses = slices.Insert(m.poses, i, pose)
	case !pose.Same(&m.poses[i]):
		m.poses[i] = pose
	}
}
