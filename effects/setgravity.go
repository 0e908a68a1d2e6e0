package effects

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// SetGravity gives the character a gravity of its own, and tips it to stand against it.
type SetGravity struct {
	Gravity mover.Value[geom.Vec3] `unit:"cm/s²" required:"" shorthand:"" help:"The new gravity, before gravity_scale. It starts as [0, 0, -980]. Zero keeps the up axis."`
}

// Apply implements [mover.Effect].
func (e *SetGravity) Apply(t *mover.Tick) { t.SetGravity(e.Gravity.Get(t)) }
