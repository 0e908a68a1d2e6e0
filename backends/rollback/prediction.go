package rollback

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Prediction is what the clients of both network models give to steer and to draw.
type Prediction interface {
	Player() *mover.Component
	Pose() mover.Pose
	Others() []Other
	Animation(id mover.ID) *animation.Data
	World() *world.World
	BodyPose(id world.BodyID) (geom.Pose, bool)
	Ragdoll(id mover.ID, into []mover.Limb) []mover.Limb
	DrawTime() mover.Time
	Tick() int64
	Joined() bool
	Confirmed() (state *mover.State, tick int64)
	Stats() ClientStats
}
