package effects

import "github.com/footwork-go/footwork/mover"

// JumpImpulse replaces the speed along the up axis and starts a fall. Unlike [Jump],
// it uses up no jump and ignores the button.
type JumpImpulse struct {
	Speed mover.Value[float64] `unit:"cm/s" min:"0" shorthand:"" help:"The upward speed. Without it, the jump_z_velocity setting."`
}

// Apply implements [mover.Effect].
func (e *JumpImpulse) Apply(t *mover.Tick) {
	t.WithOwnVelocity(func() { t.Launch(t.Up().Scale(e.Speed.GetOr(t, t.Settings().JumpZVelocity)), false, true) })
}
