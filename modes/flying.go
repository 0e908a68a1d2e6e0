package modes

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
)

// Flying flies wherever the input points, as the Character Movement Component does.
type Flying struct{}

// Propose accelerates against the drag of the air.
func (*Flying) Propose(t *mover.Tick) mover.Proposal {
	s := t.Settings()
	drag := geom.Mul(fluidFriction(t), 0.5)
	law := motion.Law{MaxSpeed: s.MaxFlySpeed, Acceleration: s.MaxAcceleration, Friction: drag, Drag: drag, Braking: s.BrakingDecelerationFlying}
	return mover.Proposal{Velocity: law.Apply(t, t.Velocity(), t.MoveInput()), Turn: motion.Turn(t)}
}

// Execute flies.
func (*Flying) Execute(t *mover.Tick, p mover.Proposal) mover.Outcome {
	motion.Fly(t, p, false)
	return mover.Outcome{}
}

// fluidFriction returns that of the volume that the character is in, or else the setting.
func fluidFriction(t *mover.Tick) float64 {
	volumes := t.Volumes()
	for i := range volumes {
		if volumes[i].FluidFriction > 0 {
			return volumes[i].FluidFriction
		}
	}
	return t.Settings().FluidFriction
}
