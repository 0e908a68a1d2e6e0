package modes

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/motion"
)

// Walking walks as the Character Movement Component does.
type Walking struct{ OnFoot }

// Propose accelerates, turns and brakes.
func (*Walking) Propose(t *mover.Tick) mover.Proposal {
	s, up := t.Settings(), t.Up()
	law := motion.Law{
		MaxSpeed: walkSpeed(t, s), MinSpeed: s.MinAnalogWalkSpeed, Acceleration: s.MaxAcceleration,
		Friction: s.GroundFriction, Braking: s.BrakingDecelerationWalking,
	}
	if tag := t.State().Floor().Tag; tag != 0 {
		law.Slip = 1 - t.Surface(tag).Friction
	}
	level := law.Apply(t, t.Velocity().Flatten(up), t.MoveInput().Flatten(up))
	return mover.Proposal{Velocity: withUpwardSpeed(t, level), Turn: motion.Turn(t)}
}
