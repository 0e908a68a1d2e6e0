package effects

import (
	"errors"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// Face turns the character at once. Give it either Toward or Yaw.
type Face struct {
	Toward mover.Value[geom.Vec3] `shorthand:"" help:"A direction to face, of any length. Zero, or one along the up axis, changes nothing."`
	Yaw    mover.Value[float64]   `unit:"°" help:"A yaw to face instead."`
}

// Declare implements [mover.Declarer].
func (e *Face) Declare(*mover.Builder) error {
	if e.Toward.IsSet() == e.Yaw.IsSet() {
		return errors.New("face takes either toward or yaw")
	}
	return nil
}

// Apply implements [mover.Effect].
func (e *Face) Apply(t *mover.Tick) {
	if e.Yaw.IsSet() {
		t.Face(e.Yaw.Get(t))
	} else if toward := e.Toward.Get(t).Flatten(t.Up()).Unit(); !toward.IsZero() {
		t.Face(t.YawOf(toward))
	}
}
