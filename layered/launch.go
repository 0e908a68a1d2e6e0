package layered

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// Launch throws the character. With no duration it is a single kick, after which the mode
// takes over. With one, it keeps the character on the arc for that long, whatever the
// input, or until it lands.
type Launch struct {
	mover.Layer `defaults:"mix=override_velocity;preferred_mode=falling"`
	Velocity    mover.Value[geom.Vec3] `unit:"cm/s" required:"" help:"The velocity at the start."`
}

// Propose implements [mover.Move].
func (m *Launch) Propose(t *mover.Tick, p mover.Progress) (mover.Proposal, mover.Status) {
	if hasLanded(t, p) {
		return mover.Proposal{}, mover.Finished
	}
	var gravity geom.Vec3
	if m.Mix != mover.Additive { // otherwise the mode's own gravity is in the sum already
		gravity = t.Gravity()
	}
	return mover.Proposal{Velocity: m.Velocity.Get(t).AddScaled(gravity, p.Next), Acceleration: gravity}, mover.Running
}

// hasLanded reports whether a move that began by leaving the ground is back on it.
func hasLanded(t *mover.Tick, p mover.Progress) bool { return p.Elapsed > 0 && t.State().Grounded() }
