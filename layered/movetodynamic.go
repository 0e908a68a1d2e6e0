package layered

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// MoveToDynamic homes in on a target that moves, such as a variable in which the game
// keeps an enemy's position, and reaches it just as its duration ends.
type MoveToDynamic struct {
	mover.Layer `defaults:"mix=override_velocity;duration=1"`
	Target      mover.Value[geom.Vec3] `unit:"cm" required:"" live:"" help:"Where the character's centre goes. It is read on every sub-step."`
	Route

	Memory mover.Memory[homingMemory]
}

type homingMemory struct {
	Start  geom.Vec3
	Target geom.Vec3 // where it was last seen
}

// Start implements [mover.Starter].
func (m *MoveToDynamic) Start(t *mover.Tick) {
	*m.Memory.Of(t) = homingMemory{t.Position(), m.Target.Get(t)}
}

// Propose implements [mover.Move].
func (m *MoveToDynamic) Propose(t *mover.Tick, p mover.Progress) (mover.Proposal, mover.Status) {
	memory := m.Memory.Of(t)
	was := line{memory.Start, memory.Target}
	memory.Target = m.Target.Get(t)
	return m.steer(t, p, was, line{memory.Start, memory.Target}), mover.Running
}
