package layered

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
)

// LinearVelocity proposes a velocity for as long as it lasts. It is the CMC's constant
// force.
type LinearVelocity struct {
	mover.Layer
	Velocity mover.Value[geom.Vec3] `unit:"cm/s" required:"" help:"The velocity, in the world's axes."`
	Curve    anim.Curve             `help:"Multiplies the velocity, over the duration from 0 to 1, or over seconds if there is no set end."`
	Turn     mover.Value[float64]   `unit:"°/s" help:"How fast it turns the character, to the left."`
}

// Propose implements [mover.Move].
func (m *LinearVelocity) Propose(t *mover.Tick, p mover.Progress) (mover.Proposal, mover.Status) {
	return mover.Proposal{Velocity: m.Velocity.Get(t).Scale(strength(m.Curve, p)), Turn: m.Turn.Get(t)}, mover.Running
}
