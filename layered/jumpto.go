package layered

import (
	"errors"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// JumpTo flies an arc in its duration, whatever gravity is: over a distance, or to a
// target. A target that stands on a moving platform moves with it. The arc is relative,
// so a character that is held up falls short, and landing ends it early. Where it leads
// is settled when it starts.
type JumpTo struct {
	mover.Layer  `defaults:"mix=override_velocity;preferred_mode=falling;duration=1"`
	Height       mover.Value[float64]   `unit:"cm" default:"100" help:"How far the middle of the arc is above the straight line."`
	Distance     mover.Value[float64]   `unit:"cm" help:"How far it goes, on the level."`
	Direction    mover.Value[geom.Vec3] `help:"Which way the distance lies. Without it, forward."`
	Target       mover.Value[geom.Vec3] `unit:"cm" help:"Where the character's centre goes, in place of a distance and a direction."`
	Fixed        bool                   `help:"Leave the target where it is in the world, even if it is on a moving platform."`
	UntilLanding bool                   `help:"Go on along the arc after the duration, until the character lands."`

	Memory mover.Memory[jumpToMemory]
	flight mover.Value[float64]
}

type jumpToMemory struct {
	Trip   geom.Vec3 // from the start to the end of the arc, as it was at the start
	Anchor anchor
}

// Declare implements [mover.Declarer].
func (m *JumpTo) Declare(*mover.Builder) error {
	if m.Target.IsSet() && (m.Distance.IsSet() || m.Direction.IsSet()) {
		return errors.New("jump_to takes either a target, or a distance and a direction")
	}
	if seconds, constant := m.Duration.Constant(); constant && seconds <= 0 {
		return errors.New("jump_to needs a duration above 0; to go on after it, set until_landing")
	}
	if m.flight = m.Duration; m.UntilLanding {
		m.Duration = mover.Const(-1.0)
	}
	return nil
}

// Start implements [mover.Starter].
func (m *JumpTo) Start(t *mover.Tick) {
	memory := m.Memory.Of(t)
	if !m.Target.IsSet() {
		memory.Trip = heading(t, m.Direction.Get(t)).Scale(m.Distance.Get(t))
		return
	}
	target := m.Target.Get(t)
	if !m.Fixed {
		memory.Anchor = anchorUnder(t, target)
	}
	now, _ := platformTimes(t, mover.Progress{})
	memory.Trip = memory.Anchor.positionAt(t, now, target).Sub(t.Position())
}

// Propose implements [mover.Move].
func (m *JumpTo) Propose(t *mover.Tick, p mover.Progress) (mover.Proposal, mover.Status) {
	flight := m.flight.Get(t)
	if hasLanded(t, p) || !(flight > 0) {
		return mover.Proposal{}, mover.Finished
	}
	memory := m.Memory.Of(t)
	from, to := platformTimes(t, p)
	was := memory.Anchor.positionAt(t, from, geom.Vec3{})
	carried := memory.Anchor.positionAt(t, to, was).Sub(was)
	// The mean slope of 4·h·u·(1 − u) between two shares u is 4·h·(1 − their sum).
	climb := geom.Mul(4*m.Height.Get(t), 1-(p.Elapsed+p.Next)/flight)
	velocity := memory.Trip.AddScaled(t.Up(), climb).Scale(1 / flight)
	return mover.Proposal{Velocity: velocity.AddScaled(carried, 1/seconds(p))}, mover.Running
}
