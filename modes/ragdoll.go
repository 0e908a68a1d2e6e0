package modes

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// Ragdoll makes the character a jointed figure of rigid bodies, and follows its pelvis. Launches and
// layered moves throw the figure. A transition out of it waits until there is room to stand.
type Ragdoll struct{}

// Traits says that the limbs collide in the character's place.
func (*Ragdoll) Traits() mover.Traits { return mover.Traits{Ragdoll: true, Intangible: true} }

// Propose goes on as the pelvis does.
func (*Ragdoll) Propose(t *mover.Tick) mover.Proposal { return mover.Proposal{Velocity: t.Velocity()} }

// Execute leaves the moving to the limbs, once there are any.
func (*Ragdoll) Execute(t *mover.Tick, p mover.Proposal) mover.Outcome {
	if t.SetVelocity(p.Velocity); !t.Limp() {
		t.Move(p.Velocity.Scale(t.DT()), &world.Hit{})
	}
	return mover.Outcome{}
}
