package modes

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// Sliding is the slide of Unreal's Game Animation Sample: smooth walking whose speed
// comes from a short boost and then from the slope. Transitions start and end it.
type Sliding struct {
	OnFoot
	BoostTime         mover.Value[float64] `unit:"s" default:"0.2" min:"0" help:"How long the boost at the start lasts."`
	BoostSpeed        mover.Value[float64] `unit:"cm/s" default:"800" min:"0" help:"Top speed during the boost."`
	BoostAcceleration mover.Value[float64] `unit:"cm/s²" default:"2000" min:"0" help:"Acceleration during the boost."`
	Acceleration      mover.Value[float64] `unit:"cm/s²" default:"300" min:"0" help:"Acceleration after it."`

	ShallowAngle      mover.Value[float64] `unit:"°" default:"10" min:"0" max:"90" help:"A gentler slope counts as flat."`
	SteepAngle        mover.Value[float64] `unit:"°" default:"40" min:"0" max:"90" help:"A steeper slope counts as this."`
	FlatSpeed         mover.Value[float64] `unit:"cm/s" default:"100" min:"0" help:"Top speed on the flat and uphill."`
	ShallowSpeed      mover.Value[float64] `unit:"cm/s" default:"500" min:"0" help:"Top speed down a shallow slope."`
	SteepSpeed        mover.Value[float64] `unit:"cm/s" default:"800" min:"0" help:"Top speed down a steep slope."`
	FlatDeceleration  mover.Value[float64] `unit:"cm/s²" default:"500" min:"0" help:"Deceleration on the flat and downhill."`
	SteepDeceleration mover.Value[float64] `unit:"cm/s²" default:"2000" min:"0" help:"Deceleration up a steep slope."`

	Smoothing `defaults:"turning_strength=1;acceleration_smoothing_time=0;deceleration_smoothing_time=0;facing_smoothing_time=0.15"`
}

// Start finds the floor, and starts the springs from the character's velocity.
func (m *Sliding) Start(t *mover.Tick) {
	m.OnFoot.Start(t)
	m.reset(t)
}

// Propose boosts, and then follows the slope in the direction of the input.
func (m *Sliding) Propose(t *mover.Tick) mover.Proposal {
	floor := t.State().Floor()
	uphill := -geom.Asin(floor.Normal.Dot(t.MoveInput().Flatten(t.Up()).Unit()))
	shallow, steep := m.ShallowAngle.Get(t), m.SteepAngle.Get(t)
	r := ramp{m.FlatSpeed.Get(t), m.Acceleration.Get(t), geom.Remap(uphill, shallow, steep, m.FlatDeceleration.Get(t), m.SteepDeceleration.Get(t))}
	r.deceleration *= floorFriction(t)
	switch {
	case t.TimeInMode() < m.BoostTime.Get(t):
		r.speed, r.acceleration = m.BoostSpeed.Get(t), m.BoostAcceleration.Get(t)
	case -uphill >= shallow:
		r.speed = geom.Remap(-uphill, shallow, steep, m.ShallowSpeed.Get(t), m.SteepSpeed.Get(t))
	}
	return m.propose(t, r)
}

// Execute walks.
func (m *Sliding) Execute(t *mover.Tick, p mover.Proposal) mover.Outcome {
	return m.execute(t, &m.OnFoot, p)
}
