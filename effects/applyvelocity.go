package effects

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// ApplyVelocity changes the velocity and leaves the rest to the mode. To throw a
// character off the ground, use [Launch].
type ApplyVelocity struct {
	Velocity mover.Value[geom.Vec3] `unit:"cm/s" required:"" shorthand:"" help:"The new velocity. On the ground it is relative to the floor."`
	Additive bool                   `help:"Add it to the old velocity instead."`
}

// Apply implements [mover.Effect].
func (e *ApplyVelocity) Apply(t *mover.Tick) { t.WithOwnVelocity(func() { e.apply(t) }) }

func (e *ApplyVelocity) apply(t *mover.Tick) {
	velocity := e.Velocity.Get(t)
	if e.Additive {
		velocity = velocity.Add(t.Velocity())
	}
	t.SetVelocity(velocity)
}
