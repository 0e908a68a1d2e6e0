package layered

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
)

// RadialImpulse pulls the character towards a centre, or pushes it away, while it is within
// a radius: a whirlpool, or a blast. A centre on a moving platform moves with it.
type RadialImpulse struct {
	mover.Layer
	Center        mover.Value[geom.Vec3] `unit:"cm" required:"" help:"The middle of the field."`
	Radius        mover.Value[float64]   `unit:"cm" required:"" min:"0" help:"Further than this from the centre, it does nothing."`
	Strength      mover.Value[float64]   `unit:"cm/s" required:"" help:"The speed that it gives, before the curves."`
	Push          bool                   `help:"Push away from the centre instead of pulling."`
	Direction     mover.Value[geom.Vec3] `help:"Act in this direction, wherever the centre is."`
	Horizontal    bool                   `help:"Leave out the part along the up axis."`
	DistanceCurve anim.Curve             `help:"The share of the strength, from the centre at 0 to the radius at 1."`
	Curve         anim.Curve             `help:"The share of the strength, over the duration from 0 to 1. What the two curves take away adds up."`
	Fixed         bool                   `help:"Leave the centre where it is in the world, even if it is on a moving platform."`

	Memory mover.Memory[anchor]
}

// Start implements [mover.Starter].
func (m *RadialImpulse) Start(t *mover.Tick) {
	if !m.Fixed {
		*m.Memory.Of(t) = anchorUnder(t, m.Center.Get(t))
	}
}

// Propose implements [mover.Move].
func (m *RadialImpulse) Propose(t *mover.Tick, p mover.Progress) (mover.Proposal, mover.Status) {
	center := m.Center.Get(t)
	if anchor := m.Memory.Of(t); anchor.stillAttached(center) {
		now, _ := platformTimes(t, p)
		center = anchor.positionAt(t, now, center)
	}
	inward := center.Sub(t.Position())
	distance, radius := inward.Len(), m.Radius.Get(t)
	if !(distance < radius) {
		return mover.Proposal{}, mover.Idle
	}
	share := geom.Clamp(m.DistanceCurve.At(distance/radius, 1)+strength(m.Curve, p)-1, 0, 1)
	speed, direction := m.Strength.Get(t)*share, inward
	switch {
	case m.Direction.IsSet():
		direction = m.Direction.Get(t)
	case m.Push:
		direction = inward.Neg()
	default:
		speed = min(speed, distance/seconds(p)) // or it would shake to and fro across the centre
	}
	velocity := direction.Unit().Scale(speed)
	if m.Horizontal {
		velocity = velocity.Flatten(t.Up())
	}
	return mover.Proposal{Velocity: velocity}, mover.Running
}
