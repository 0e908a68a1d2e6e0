package effects

import "github.com/footwork-go/footwork/mover"

// ResetJumps gives jumps back, as a wall or a ladder might. In the air the first jump
// still counts as used, so it is the later ones that return.
type ResetJumps struct {
	Used int `min:"0" max:"1000000" shorthand:"" help:"How many jumps count as used afterwards."`
}

// Apply implements [mover.Effect].
func (e *ResetJumps) Apply(t *mover.Tick) { t.SetJumpCount(e.Used) }
