package modes

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// None holds a character still, whatever its input and layered moves ask for.
type None struct{}

// Propose proposes nothing.
func (*None) Propose(*mover.Tick) mover.Proposal { return mover.Proposal{} }

// Execute stops the character.
func (*None) Execute(t *mover.Tick, _ mover.Proposal) mover.Outcome {
	t.SetVelocity(geom.Vec3{})
	return mover.Outcome{}
}
