package modes

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/world"
)

// Falling falls as the Character Movement Component does.
type Falling struct {
	OnLand  mover.ModeName `default:"walking" help:"The mode to change to on reaching a floor."`
	InWater mover.ModeName `default:"swimming" help:"The mode to change to when the character's centre is in water."`
}

// Propose steers and applies gravity.
func (m *Falling) Propose(t *mover.Tick) mover.Proposal {
	s, up := t.Settings(), t.Up()
	level := t.Velocity().Flatten(up)
	upward, held := followJump(t, s, t.Velocity().Dot(up))
	start := level.AddScaled(up, upward)
	law := motion.Law{
		MaxSpeed: s.MaxWalkSpeed, MinSpeed: s.MinAnalogWalkSpeed, Acceleration: s.MaxAcceleration * airControl(s, level),
		Friction: s.FallingLateralFriction, Braking: s.BrakingDecelerationFalling,
	}
	end := law.Apply(t, level, t.MoveInput().Flatten(up)).AddScaled(up, upward)
	if t.PreviousMode() == m.InWater {
		end = steerOverBank(t, start, end)
	}
	if !held || s.ApplyGravityWhileJumping {
		end = motion.Gravity(t, end)
	}
	if held {
		end = end.AddScaled(up, max(s.JumpZVelocity-end.Dot(up), 0))
	}
	p := acceleratingProposal(t, start, end)
	p.Turn = motion.Turn(t)
	return p
}

// followJump keeps up the upward speed of a jump that is held, and cuts that of one that
// has been let go.
func followJump(t *mover.Tick, s *mover.Settings, upward float64) (speed float64, held bool) {
	const instant = 2e-6 // s; the tick takes no sub-step for so little
	since, jumping := t.Jumping()
	switch {
	case !jumping:
	case !t.Held(mover.Jump):
		t.EndJump()
		if lift := t.JumpLift(); s.JumpCutMultiplier < 1 && upward > lift { // cutting its speed too would let a lift catch the jumper
			return lift + geom.Mul(upward-lift, s.JumpCutMultiplier), false
		}
	case since+instant < s.JumpMaxHoldTime:
		return max(upward, s.JumpZVelocity), true
	}
	return upward, false
}

func airControl(s *mover.Settings, level geom.Vec3) float64 {
	slow := s.AirControlBoostVelocityThreshold
	if s.AirControlBoostMultiplier > 0 && level.LenSq() < slow*slow {
		return min(s.AirControl*s.AirControlBoostMultiplier, 1)
	}
	return s.AirControl
}

// End lets go of the jump, so that a later fall neither holds nor cuts it.
func (*Falling) End(t *mover.Tick) { t.EndJump() }

// Execute falls, until a floor, the apex or water.
func (m *Falling) Execute(t *mover.Tick, p mover.Proposal) mover.Outcome {
	from, steering := t.Position(), motion.Steering{MovesBy: motion.Air, OnLand: m.OnLand}
	if t.World().HasVolumes() && t.HasMode(m.InWater) {
		if outcome, dived := m.enterWater(t, p); dived {
			return outcome
		}
	}
	outcome := steering.Execute(t, p)
	if t.Position() != from && canSwim(t) && t.HasMode(m.InWater) {
		outcome.Next = m.InWater
	}
	return outcome
}

// enterWater ends the fall at the waterline, if this sub-step would take it straight there.
func (m *Falling) enterWater(t *mover.Tick, p mover.Proposal) (mover.Outcome, bool) {
	if t.Water() != nil {
		return mover.Outcome{Next: m.InWater, Unused: 1}, canSwim(t)
	}
	from, start := t.Position(), p.Velocity.AddScaled(p.Acceleration, -t.DT())
	delta := start.Add(p.Velocity).Scale(t.DT() / 2)
	t.Place(from.Add(delta))
	share := 1.0
	if water := t.Water(); water != nil {
		share -= (water.Depth(t.Position(), delta.Neg().Unit()) - pastWaterline) / delta.Len()
	}
	t.Place(from)
	var hit world.Hit
	if share <= 0 || share >= 1 {
		return mover.Outcome{}, false
	}
	if _, blocked := t.Move(delta.Scale(share), &hit); blocked {
		t.Place(from)
		return mover.Outcome{}, false
	}
	share = timeFraction(start, p.Velocity, share)
	if t.SetVelocity(start.Lerp(p.Velocity, share)); !canSwim(t) {
		return mover.Outcome{Unused: 1 - share}, true
	}
	return mover.Outcome{Next: m.InWater, Unused: 1 - share}, true
}

// timeFraction returns how far through a steady change of velocity a share of the distance is covered.
func timeFraction(start, end geom.Vec3, distanceFraction float64) float64 {
	direction := start.Add(end).Unit()
	from, to := start.Dot(direction), end.Dot(direction)
	sum := from + math.Sqrt(geom.Lerp(geom.Mul(from, from), geom.Mul(to, to), distanceFraction))
	if from < 0 || !(sum > 0) { // it turns back on the way
		return distanceFraction
	}
	return distanceFraction * (from + to) / sum
}
