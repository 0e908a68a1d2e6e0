package effects

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// Teleport moves the character to a free spot at or near a position. If there is none,
// nothing changes and [mover.EventTeleportRefused] says so.
type Teleport struct {
	Position mover.Value[geom.Vec3] `unit:"cm" required:"" shorthand:"" help:"Where the character's centre goes."`
	Yaw      mover.Value[float64]   `unit:"°" help:"The way to face there. Without it, the facing is kept."`
	Velocity mover.Value[geom.Vec3] `unit:"cm/s" help:"The velocity there. Without it, the velocity is kept."`
}

// Apply implements [mover.Effect].
func (e *Teleport) Apply(t *mover.Tick) { t.WithOwnVelocity(func() { e.apply(t) }) }

func (e *Teleport) apply(t *mover.Tick) {
	yaw, velocity := e.Yaw.GetOr(t, t.State().Yaw()), e.Velocity.Get(t) // like the position, they are read before leaving
	if !t.TeleportFacing(e.Position.Get(t), yaw) {
		return
	}
	if e.Velocity.IsSet() {
		t.SetVelocity(velocity)
	}
}
