package modes

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// Smoothing holds the parameters that [SmoothWalking] and [Sliding] share. An aim ramps
// towards the velocity that the input asks for, and the character follows the aim on a
// critically damped spring.
type Smoothing struct {
	DirectionalFactor mover.Value[float64] `default:"1" min:"0" max:"1" help:"The share of acceleration that acts along the input. The rest acts along what the velocity lacks."`
	TurningStrength   mover.Value[float64] `unit:"1/s" default:"8" min:"0" help:"How quickly velocity swings round to the input, keeping its speed."`

	AccelerationSmoothingTime         mover.Value[float64] `unit:"s" default:"0.1" min:"0" help:"How far velocity lags while speeding up."`
	DecelerationSmoothingTime         mover.Value[float64] `unit:"s" default:"0.1" min:"0" help:"How far it lags while slowing down."`
	AccelerationSmoothingCompensation mover.Value[float64] `default:"0" min:"0" max:"1" help:"The share of the lag that is made up by aiming ahead, while speeding up."`
	DecelerationSmoothingCompensation mover.Value[float64] `default:"0" min:"0" max:"1" help:"The same, while slowing down."`
	OutsideInfluenceSmoothingTime     mover.Value[float64] `unit:"s" default:"0.05" min:"0" help:"How long it takes to give in to a wall or a push."`

	Facing              mover.Value[geom.Vec3] `help:"The direction to face; zero keeps the present one. Without it the rotation settings choose."`
	FacingSmoothingTime mover.Value[float64]   `unit:"s" default:"0.25" min:"0" help:"How far facing lags."`
	DoubleFacingSpring  mover.Value[bool]      `default:"true" help:"Turn on two springs in a row, which starts more softly."`

	Springs mover.Memory[springs]
}

// springs is what smoothing remembers.
type springs struct {
	Aim, Acceleration geom.Vec3
	Proposed          geom.Vec3 // last time, less what the world then took; any other velocity was set from outside
	TurnRate          float64
	Lead, LeadRate    float64 // the first facing spring, in degrees ahead of the character
}

// Below these, a spring is at rest.
const (
	restSpeed        = 0.01  // cm/s
	restAcceleration = 0.001 // cm/s²
	restAngle        = 0.1   // degrees
	restTurnRate     = 0.01  // degrees a second
)

// ramp is how fast a mode wants to go, and how quickly it gets there.
type ramp struct{ speed, acceleration, deceleration float64 }

func (s *Smoothing) reset(t *mover.Tick) {
	level := t.Velocity().Flatten(t.Up())
	*s.Springs.Of(t) = springs{Aim: level, Proposed: level}
}

func (s *Smoothing) propose(t *mover.Tick, r ramp) mover.Proposal {
	m, dt := s.Springs.Of(t), t.DT()
	velocity, desired := t.Velocity().Flatten(t.Up()), t.MoveInput().Flatten(t.Up()).Scale(r.speed)
	m.restartFrom(velocity)
	if !desired.IsZero() {
		m.Aim = desired.Unit().Scale(m.Aim.Len()).Lerp(m.Aim, geom.Exp(-dt*s.TurningStrength.Get(t)*floorFriction(t)/2))
	}

	const slack = 1 + 1e-9 // at a steady speed the character counts as speeding up
	along, towards := 0.0, r.deceleration
	lag, ahead := s.DecelerationSmoothingTime, s.DecelerationSmoothingCompensation
	if slack*desired.LenSq() > velocity.LenSq() {
		along = geom.Mul(r.acceleration, s.DirectionalFactor.Get(t))
		towards, lag, ahead = r.acceleration-along, s.AccelerationSmoothingTime, s.AccelerationSmoothingCompensation
	}
	seconds := lag.Get(t)
	target := rampTo(m.Aim, desired, along, towards, dt+geom.Mul(seconds, ahead.Get(t)))
	m.Aim = rampTo(m.Aim, desired, along, towards, dt)

	offset := velocity.Sub(target)
	springFor(seconds, dt).move(&offset, &m.Acceleration)
	if velocity = target.Add(offset); velocity.Distance(desired) < restSpeed {
		if velocity = desired; m.Acceleration.Len() < restAcceleration {
			m.Acceleration = geom.Vec3{}
		}
	}
	m.Proposed = velocity
	return mover.Proposal{Velocity: withUpwardSpeed(t, velocity), Turn: s.turn(t, m)}
}

// restartFrom follows a velocity that an effect or a layered move has set. The more that
// has changed, the less is kept of the spring, so a stop is final and a nudge is no stumble.
func (m *springs) restartFrom(velocity geom.Vec3) {
	if change := velocity.Distance(m.Proposed); change > 0 {
		kept := 1 - change/max(m.Proposed.Len(), change, restSpeed)
		m.Aim, m.Acceleration = velocity.AddScaled(m.Aim.Sub(m.Proposed), kept), m.Acceleration.Scale(kept)
	}
}

// execute walks, and lets the aim give in to what has deflected the character.
func (s *Smoothing) execute(t *mover.Tick, foot *OnFoot, p mover.Proposal) mover.Outcome {
	const instant = 1e-6 // s
	outcome, m := foot.Execute(t, p), s.Springs.Of(t)
	if lost := p.Velocity.Sub(t.Velocity()).Flatten(t.Up()); !lost.IsZero() {
		layered := max(p.Velocity.Sub(m.Proposed).Dot(lost.Unit()), 0) // a wall stops a wind first
		velocity := m.Proposed.Sub(lost.Sub(lost.ClampLen(layered)))
		deflection := 1 - max(m.Proposed.Unit().Dot(velocity.Unit()), 0)
		m.Aim = velocity.Lerp(m.Aim, geom.Exp(-t.DT()*deflection/max(s.OutsideInfluenceSmoothingTime.Get(t), instant)))
		m.Proposed = velocity
	}
	return outcome
}

// rampTo accelerates an aim, both along the desired velocity and towards it, without
// passing it or gaining speed by the turn.
func rampTo(aim, desired geom.Vec3, along, towards, seconds float64) geom.Vec3 {
	lack := desired.Sub(aim)
	change := lack.ClampLen(towards*seconds).AddScaled(desired.Unit(), along*seconds)
	if change.Dot(lack) >= lack.LenSq() {
		return desired
	}
	return aim.Add(change).ClampLen(max(aim.Len(), desired.Len()))
}

func (s *Smoothing) turn(t *mover.Tick, m *springs) float64 {
	off, seconds := s.yawOff(t), s.FacingSmoothingTime.Get(t)
	if t.Settings().UseControllerRotationYaw && !s.Facing.IsSet() {
		seconds = 0
	}
	target := off
	if s.DoubleFacingSpring.Get(t) {
		seconds /= 2
		target += springFor(seconds, t.DT()).moveAngle(geom.WrapDegrees(m.Lead-off), &m.LeadRate)
	}
	turned := target + springFor(seconds, t.DT()).moveAngle(-target, &m.TurnRate)
	if math.Abs(turned-off) < restAngle {
		if turned, target = off, off; math.Abs(m.TurnRate) < restTurnRate {
			m.TurnRate, m.LeadRate = 0, 0
		}
	}
	m.Lead = target - turned
	return turned / t.DT()
}

// yawOff returns how far the character is from facing the way that it should.
func (s *Smoothing) yawOff(t *mover.Tick) float64 {
	var direction geom.Vec3
	switch settings := t.Settings(); {
	case s.Facing.IsSet():
		direction = s.Facing.Get(t)
	case settings.OrientRotationToMovement && !settings.UseControllerRotationYaw:
		direction = t.MoveInput()
	case settings.UseControllerDesiredRotation || settings.UseControllerRotationYaw:
		yaw, _ := t.LookAngles()
		return geom.WrapDegrees(yaw - t.State().Yaw())
	}
	const noDirection = 1e-12 // squared
	if direction.Flatten(t.Up()).LenSq() < noDirection {
		return 0
	}
	return geom.WrapDegrees(t.YawOf(direction) - t.State().Yaw())
}

// spring is one step of a critically damped spring, worked out exactly.
type spring struct{ rate, dt, decay float64 }

// springFor returns a step of dt for a spring that lags by a time. With none, it arrives at once.
func springFor(lag, dt float64) spring {
	const instant = 1e-6 // s
	if !(lag > instant) {
		return spring{}
	}
	return spring{2 / lag, dt, geom.Exp(-2 / lag * dt)}
}

// move brings an offset nearer to zero, and updates its rate of change.
func (s spring) move(offset, change *geom.Vec3) {
	drive := change.AddScaled(*offset, s.rate).Scale(s.dt)
	*offset, *change = offset.Add(drive).Scale(s.decay), change.AddScaled(drive, -s.rate).Scale(s.decay)
}

func (s spring) moveAngle(offset float64, change *float64) float64 {
	x, dx := geom.Vec3{X: offset}, geom.Vec3{X: *change}
	s.move(&x, &dx)
	*change = dx.X
	return x.X
}
