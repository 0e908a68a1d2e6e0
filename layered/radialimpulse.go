package layered

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
)

// RadialImpulse pulls the character towards a centre, or pushes it away, while it is within
// a radius: a whirlpool, or a blast. It brings the rigid bodies there up to the same speed.
// A centre on a moving platform moves with it.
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
	IgnoreBodies  bool                   `sparse:"" help:"Leave the rigid bodies within the radius alone."`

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
	w, radius := t.World(), m.Radius.Get(t)
	reachesBodies := !m.IgnoreBodies && w.HasBodies()
	if !reachesBodies && !(center.Distance(t.Position()) < radius) {
		return mover.Proposal{}, mover.Idle
	}
	f := field{center, m.Direction.Get(t), radius, m.Strength.Get(t)}
	if reachesBodies {
		for id := range t.Level().Bodies(geom.BoundsOf(center).Grow(f.radius)) {
			pose, _ := w.PoseAt(id, t.End())
			if velocity, _ := m.velocityAt(t, p, &f, pose.Position); !velocity.IsZero() {
				t.PushBody(id, physics.Impulse{Linear: velocity.Scale(w.MassOf(id))}, velocity.Len())
			}
		}
	}
	if velocity, inside := m.velocityAt(t, p, &f, t.Position()); inside {
		return mover.Proposal{Velocity: velocity}, mover.Running
	}
	return mover.Proposal{}, mover.Idle
}

// field is what the move's formulas give in a sub-step.
type field struct {
	center, direction geom.Vec3
	radius, strength  float64
}

func (m *RadialImpulse) velocityAt(t *mover.Tick, p mover.Progress, f *field, point geom.Vec3) (velocity geom.Vec3, inside bool) {
	inward := f.center.Sub(point)
	distance, radius := inward.Len(), f.radius
	if !(distance < radius) {
		return velocity, false
	}
	share := geom.Clamp(m.DistanceCurve.At(distance/radius, 1)+strength(m.Curve, p)-1, 0, 1)
	speed, direction := f.strength*share, inward
	switch {
	case m.Direction.IsSet():
		direction = f.direction
	case m.Push:
		direction = inward.Neg()
	default:
		speed = min(speed, distance/seconds(p)) // or it would shake to and fro across the centre
	}
	if velocity = direction.Unit().Scale(speed); m.Horizontal {
		velocity = velocity.Flatten(t.Up())
	}
	return velocity, true
}
