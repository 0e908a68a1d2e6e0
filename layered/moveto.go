package layered

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// MoveTo brings the character's centre to a target just as its duration ends. A target
// that stands on a moving platform moves with it.
type MoveTo struct {
	mover.Layer `defaults:"mix=override_velocity;duration=1"`
	Target      mover.Value[geom.Vec3] `unit:"cm" required:"" help:"Where the character's centre goes."`
	Fixed       bool                   `help:"Leave the target where it is in the world, even if it is on a moving platform."`
	Route

	Memory mover.Memory[moveToMemory]
}

type moveToMemory struct {
	Trip   geom.Vec3 // from the start to the target, as it was at the start
	Target geom.Vec3 // where it was last seen
	Anchor anchor
}

// Start implements [mover.Starter].
func (m *MoveTo) Start(t *mover.Tick) {
	memory, target := m.Memory.Of(t), m.Target.Get(t)
	if !m.Fixed {
		memory.Anchor = anchorUnder(t, target)
	}
	now, _ := platformTimes(t, mover.Progress{})
	memory.Target = memory.Anchor.positionAt(t, now, target)
	memory.Trip = memory.Target.Sub(t.Position())
}

// Propose implements [mover.Move].
func (m *MoveTo) Propose(t *mover.Tick, p mover.Progress) (mover.Proposal, mover.Status) {
	memory := m.Memory.Of(t)
	from, to := platformTimes(t, p)
	if target := m.Target.Get(t); !memory.Anchor.stillAttached(target) {
		memory.Target = target
	}
	was := memory.Anchor.positionAt(t, from, memory.Target)
	memory.Target = memory.Anchor.positionAt(t, to, was)
	// The whole line goes along with the platform, so a climb keeps its shape.
	return m.steer(t, p, line{was.Sub(memory.Trip), was}, line{memory.Target.Sub(memory.Trip), memory.Target}), mover.Running
}
