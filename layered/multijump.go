package layered

import "github.com/footwork-go/footwork/mover"

// MultiJump jumps when it starts, and again at each press of a button that no rule has
// spent. It ends with its last jump, or on landing. The mode keeps its say throughout, so
// the character steers as usual.
type MultiJump struct {
	mover.Layer `defaults:"duration=-1"`
	AirJumps    mover.Value[float64] `default:"1" min:"0" help:"How many jumps may follow the first."`
	Speed       mover.Value[float64] `unit:"cm/s" min:"0" help:"The upward speed of each. Without it, the jump_z_velocity setting."`
	Interval    mover.Value[float64] `unit:"s" default:"0.1" min:"0" help:"The least time from one jump to the next."`
	Button      string               `default:"jump" help:"The button that jumps."`

	Memory mover.Memory[multiJumpMemory]
	button mover.Buttons
}

type multiJumpMemory struct {
	AirJumps float64
	JumpedAt float64 // in seconds since the move began
}

// Declare implements [mover.Declarer].
func (m *MultiJump) Declare(b *mover.Builder) error {
	if m.button = b.FindButton(m.Button); m.button == 0 {
		return &mover.BuildError{Kind: mover.NameButton, Name: m.Button}
	}
	return nil
}

// Start implements [mover.Starter].
func (m *MultiJump) Start(t *mover.Tick) { m.jump(t) }

// Propose implements [mover.Move].
func (m *MultiJump) Propose(t *mover.Tick, p mover.Progress) (mover.Proposal, mover.Status) {
	made := m.Memory.Of(t)
	if t.State().Grounded() || made.AirJumps+1 > m.AirJumps.Get(t) {
		return mover.Proposal{}, mover.Finished
	}
	if t.Pressed(m.button) && mover.Seconds(p.Elapsed-made.JumpedAt) >= mover.Seconds(m.Interval.Get(t)) {
		made.AirJumps, made.JumpedAt = made.AirJumps+1, p.Elapsed
		m.jump(t)
	}
	return mover.Proposal{}, mover.Idle
}

func (m *MultiJump) jump(t *mover.Tick) {
	t.Spend(m.button)
	t.Jump(m.Speed.GetOr(t, t.Settings().JumpZVelocity))
}
