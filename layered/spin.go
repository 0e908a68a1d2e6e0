package layered

import (
	"errors"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
)

// Spin turns the character about any axis for as long as it lasts, and leaves its velocity alone.
type Spin struct {
	mover.Layer
	Spin  mover.Value[geom.Vec3] `unit:"°/s" required:"" help:"Turns it about this vector, in the world's axes, as fast as the vector is long: left * 360 is a forward flip in a second."`
	Curve anim.Curve             `help:"Multiplies the spin, over the duration from 0 to 1, or over seconds if there is no set end."`
}

// Declare implements [mover.Declarer].
func (m *Spin) Declare(b *mover.Builder) error {
	if m.Mix != mover.Additive {
		return errors.New("a spin has no velocity to override with; leave out mix")
	}
	b.FullRotation()
	return nil
}

// Propose implements [mover.Move].
func (m *Spin) Propose(t *mover.Tick, p mover.Progress) (mover.Proposal, mover.Status) {
	return mover.Proposal{Spin: m.Spin.Get(t).Scale(strength(m.Curve, p))}, mover.Running
}
