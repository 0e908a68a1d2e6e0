package modes

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
)

// Scripted is a steered mode whose proposal is made of formulas. It does only what they
// say.
type Scripted struct {
	motion.Steering
	Velocity mover.Value[geom.Vec3] `unit:"cm/s" required:"" help:"The velocity for this sub-step."`
	Gravity  mover.Value[bool]      `default:"false" help:"Whether gravity is added to it."`
	Facing   mover.Value[geom.Vec3] `help:"The direction to face. Without one, or while it is zero, the character does not turn."`
	TurnRate mover.Value[float64]   `unit:"°/s" default:"-1" min:"-1" help:"How fast it turns that way. Below zero it turns at once."`
}

// Propose reads the formulas.
func (m *Scripted) Propose(t *mover.Tick) mover.Proposal {
	p := mover.Proposal{Velocity: m.Velocity.Get(t)}
	if m.Gravity.Get(t) {
		start := p.Velocity
		p.Velocity = motion.Gravity(t, start)
		p.Acceleration = p.Velocity.Sub(start).Scale(1 / t.DT())
	}
	if m.Facing.IsSet() {
		p.Turn = motion.TurnTowards(t, m.Facing.Get(t), m.TurnRate.Get(t))
	}
	return p
}
