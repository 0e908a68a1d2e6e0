package effects

import "github.com/footwork-go/footwork/mover"

// Jump is [mover.Tick.Jump]: it counts as one of the character's jumps, and the jump
// button holds or cuts it. The rule's condition says whether a jump is allowed.
type Jump struct {
	Speed mover.Value[float64] `unit:"cm/s" min:"0" shorthand:"" help:"The upward speed. Without it, the jump_z_velocity setting."`
}

// Apply implements [mover.Effect].
func (e *Jump) Apply(t *mover.Tick) { t.Jump(e.Speed.GetOr(t, t.Settings().JumpZVelocity)) }
