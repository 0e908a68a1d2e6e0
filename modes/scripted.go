package modes

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
)

// Scripted is a steered mode whose proposal is made of formulas. It does only what they
// say.
type Scripted struct {
	motion.Steering
	Velocity mover.Value[geom.Vec3] `unit:"cm/s" required:"" help:"The velocity for this sub-step. What it multiplies by dt is gained steadily, and the rest is set at once."`
	Gravity  mover.Value[bool]      `default:"false" help:"Whether gravity acts too. On the ground it pulls down slopes."`
	Facing   mover.Value[geom.Vec3] `help:"The direction to face. Without one, or while it is zero, the character does not turn."`
	TurnRate mover.Value[float64]   `unit:"°/s" default:"-1" min:"-1" help:"How fast it turns that way. Below zero it turns at once."`
	Spin     mover.Value[geom.Vec3] `unit:"°/s" sparse:"" help:"Turns it about this vector, in the world's axes, as fast as the vector is long. While that is not zero, it does not lean or right itself."`
}

// Declare implements [mover.Declarer].
func (m *Scripted) Declare(b *mover.Builder) error {
	if m.Spin.IsSet() {
		b.FullRotation()
	}
	return nil
}

// Propose reads the formulas.
func (m *Scripted) Propose(t *mover.Tick) mover.Proposal {
	var p mover.Proposal
	switch gravity := m.Gravity.Get(t); {
	case m.MovesBy != motion.Ground || gravity && !t.State().Grounded():
		p = m.fly(t, gravity)
	case gravity:
		p = m.roll(t)
	default:
		end := m.Velocity.Get(t)
		p = acceleratingProposal(t, m.startVelocity(t, end), end)
	}
	if m.Facing.IsSet() {
		p.Turn = motion.TurnTowards(t, m.Facing.Get(t), m.TurnRate.Get(t))
	}
	if m.Spin.IsSet() {
		p.Spin = m.Spin.Get(t)
	}
	return p
}

// fly proposes for a character that is off the ground.
func (m *Scripted) fly(t *mover.Tick, gravity bool) mover.Proposal {
	end := m.Velocity.Get(t)
	start := m.startVelocity(t, end)
	gravity = gravity && !m.holdsAgainstGravity(t, end)
	if start != end && !start.IsZero() {
		// The gain is read half way along, or a spring would swing wider every time.
		from := t.Position()
		t.Place(from.AddScaled(start, t.DT()/2))
		if later := m.Velocity.Get(t); later != end {
			end = start.Add(later.Sub(m.startVelocity(t, later)))
		}
		t.Place(from)
	}
	if t.Mode() == mover.Falling && t.PreviousMode() == mover.Swimming {
		end = steerOverBank(t, start, end)
	}
	if gravity {
		end = motion.Gravity(t, end)
	}
	return acceleratingProposal(t, start, end)
}

// holdsAgainstGravity reports whether the formula keeps up a vertical speed whatever gravity
// does to it. The character would otherwise sink by one sub-step's gravity.
func (m *Scripted) holdsAgainstGravity(t *mover.Tick, end geom.Vec3) bool {
	const rounding = 1e-6 // cm/s
	up, before, pull := t.Up(), t.Velocity(), t.Gravity().Scale(t.DT())
	if math.Abs(end.Sub(before).Dot(up)) > pull.Len()+rounding { // a new speed, which may be a single kick
		return false
	}
	t.SetVelocity(before.Add(pull))
	pulled := m.Velocity.Get(t)
	t.SetVelocity(before)
	return math.Abs(pulled.Sub(end).Dot(up)) < rounding
}

// roll proposes for a character on a floor. The slope pulls before the formula is read, so
// that its brakes can hold the character still, and a speed that it sets is kept.
func (m *Scripted) roll(t *mover.Tick) mover.Proposal {
	up, before := t.Up(), t.Velocity()
	start, steady := t.Instantly(m.Velocity)
	t.SetVelocity(before.AddScaled(motion.SlopeGravity(t), t.DT()))
	end := m.Velocity.Get(t)
	t.SetVelocity(before)
	if !steady || !isBetween(before, start, end) {
		start = end
	}
	p := acceleratingProposal(t, start.Flatten(up), end.Flatten(up))
	p.Velocity = p.Velocity.AddScaled(up, max(motion.Gravity(t, end).Dot(up), 0))
	return p
}

// startVelocity returns the velocity with which the sub-step starts, given the formula's for its end.
func (m *Scripted) startVelocity(t *mover.Tick, end geom.Vec3) geom.Vec3 {
	if start, steady := t.Instantly(m.Velocity); steady && isBetween(t.Velocity(), start, end) {
		return start
	}
	return end
}

// isBetween reports whether a start is on the way from the last velocity to the next. That
// of a formula which closes a gap within the sub-step is far beyond.
func isBetween(last, start, end geom.Vec3) bool {
	return start.Sub(last).LenSq() <= end.Sub(last).LenSq()
}

func acceleratingProposal(t *mover.Tick, start, end geom.Vec3) mover.Proposal {
	return mover.Proposal{Velocity: end, Acceleration: end.Sub(start).Scale(1 / t.DT())}
}
