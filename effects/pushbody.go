package effects

import (
	"errors"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
)

// PushBody pushes the rigid body that a probe meets, through [mover.Tick.PushBody]. If the probe
// meets none, it does nothing.
type PushBody struct {
	Probe    string                 `required:"" help:"The probe."`
	Impulse  mover.Value[geom.Vec3] `unit:"kg·cm/s" help:"Acts where the probe meets the body, so a heavy body moves less and any may turn."`
	Velocity mover.Value[geom.Vec3] `unit:"cm/s" help:"Is added to the body's velocity, whatever its mass."`

	probe mover.Probe
}

// Declare implements [mover.Declarer].
func (e *PushBody) Declare(b *mover.Builder) error {
	if e.probe = b.FindProbe(e.Probe); !e.Impulse.IsSet() && !e.Velocity.IsSet() {
		return errors.New("push_body does nothing; give it impulse or velocity")
	}
	return nil
}

// Apply implements [mover.Effect].
func (e *PushBody) Apply(t *mover.Tick) {
	met := *e.probe.ReadHit(t)
	mass := t.World().MassOf(met.Body)
	if mass > 0 && e.Impulse.IsSet() {
		t.PushBody(met.Body, physics.Impulse{Linear: e.Impulse.Get(t), Point: met.Point, AtPoint: true}, 0)
	}
	if mass > 0 && e.Velocity.IsSet() {
		t.PushBody(met.Body, physics.Impulse{Linear: e.Velocity.Get(t).Scale(mass)}, 0)
	}
}
