package modes

import "github.com/footwork-go/footwork/mover"

// SmoothWalking walks as Mover's Smooth Walking mode does.
type SmoothWalking struct {
	OnFoot
	Speed        mover.Value[float64] `unit:"cm/s" min:"0" help:"Top speed. Without it, max_walk_speed or max_walk_speed_crouched."`
	Acceleration mover.Value[float64] `unit:"cm/s²" default:"1500" min:"0" help:"How quickly it speeds up."`
	Deceleration mover.Value[float64] `unit:"cm/s²" default:"1500" min:"0" help:"How quickly it slows down."`
	Smoothing
}

// Start finds the floor, and starts the springs from the character's velocity.
func (m *SmoothWalking) Start(t *mover.Tick) {
	m.OnFoot.Start(t)
	m.reset(t)
}

// Propose follows the input on springs.
func (m *SmoothWalking) Propose(t *mover.Tick) mover.Proposal {
	speed := m.Speed.GetOr(t, walkSpeed(t, t.Settings()))
	return m.propose(t, ramp{speed, m.Acceleration.Get(t), m.Deceleration.Get(t) * floorFriction(t)})
}

// Execute walks.
func (m *SmoothWalking) Execute(t *mover.Tick, p mover.Proposal) mover.Outcome {
	return m.execute(t, &m.OnFoot, p)
}
