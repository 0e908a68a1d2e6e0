package clock

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/mover"
)

// Smoother draws characters between the two latest ticks. The zero Smoother draws them
// where they are.
type Smoother struct {
	tick  int64 // of the Sim when the poses were saved
	poses []savedPose
}

type savedPose struct {
	id        mover.ID
	teleports int64
	pose      mover.Pose
}

// Save notes where everyone is. Call it before the last tick of a frame.
func (s *Smoother) Save(sim *mover.Sim) {
	s.tick, s.poses = sim.Tick(), s.poses[:0]
	for c := range sim.Characters() {
		s.poses = append(s.poses, savedPose{c.ID(), c.State().Teleports(), c.Pose()})
	}
}

// Pose returns the pose a fraction alpha of the way through the Sim's latest tick. A character
// that was teleported in it, or was not there before it, is drawn where it is now; so is
// everyone, if the Sim has been taken to another tick since.
func (s *Smoother) Pose(sim *mover.Sim, c *mover.Component, alpha float64) mover.Pose {
	i, found := slices.BinarySearchFunc(s.poses, c.ID(), func(k savedPose, id mover.ID) int { return cmp.Compare(k.id, id) })
	if !found || sim.Tick() != s.tick+1 || s.poses[i].teleports != c.State().Teleports() {
		return c.Pose()
	}
	return s.poses[i].pose.Blend(c.Pose(), alpha)
}
