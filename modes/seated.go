package modes

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// Seated is the mode of a character that has a seat on another: see [mover.Tick.Mount]. The seat
// moves it, whatever its input and layered moves ask for.
type Seated struct {
	OnFall mover.ModeName `default:"falling" help:"The mode to change to when it has no seat, as when its mount has left."`
}

// Traits says that the mode has a seat, which the level does not stop.
func (*Seated) Traits() mover.Traits { return mover.Traits{Seated: true, Intangible: true} }

// Propose proposes nothing.
func (*Seated) Propose(*mover.Tick) mover.Proposal { return mover.Proposal{} }

// Execute keeps the character still on its mount.
func (m *Seated) Execute(t *mover.Tick, _ mover.Proposal) mover.Outcome {
	if !t.Seated() && !t.Mounting() && t.HasMode(m.OnFall) && m.OnFall != t.Mode() {
		return mover.Outcome{Next: m.OnFall, Unused: 1}
	}
	t.SetVelocity(geom.Vec3{})
	return mover.Outcome{}
}
