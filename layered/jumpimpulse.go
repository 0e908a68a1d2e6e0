package layered

import "github.com/footwork-go/footwork/mover"

// JumpImpulse holds an upward speed against gravity for its duration.
type JumpImpulse struct {
	mover.Layer `defaults:"mix=override_velocity;preferred_mode=falling"`
	Speed       mover.Value[float64] `unit:"cm/s" min:"0" help:"The upward speed. Without it, the jump_z_velocity setting."`
}

// Propose implements [mover.Move].
func (m *JumpImpulse) Propose(t *mover.Tick, _ mover.Progress) (mover.Proposal, mover.Status) {
	velocity := t.Up().Scale(m.Speed.GetOr(t, t.Settings().JumpZVelocity))
	if m.Mix != mover.Additive {
		velocity = velocity.Add(t.Velocity().Flatten(t.Up()))
	}
	return mover.Proposal{Velocity: velocity}, mover.Running
}
