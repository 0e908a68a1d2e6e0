package modes

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
)

const (
	// surfaceImmersion is the immersion under which a swimmer cannot push itself further up.
	surfaceImmersion = 0.65
	// pastWaterline, in cm, is how far a move into or out of water goes on, to be sure to cross.
	pastWaterline = 0.01
)

// Swimming swims as the Character Movement Component does.
type Swimming struct {
	OnLeave mover.ModeName `default:"falling" help:"The mode to change to when the character's centre is out of the water."`
}

// canSwim reports whether the character is deep enough to swim. One that crouches in the
// shallows is not: it would stand up to swim, and be out of the water again.
func canSwim(t *mover.Tick) bool {
	water := t.Water()
	if water == nil || !t.State().Crouched() {
		return water != nil
	}
	tall := t.StandingShape()
	growth := tall.Half.Z - t.State().Shape().Half.Z
	return water.Depth(tall.Center, t.Up()) >= growth || t.Fits(&tall) || !t.HasRoomFor(tall)
}

// Start ducks a character that has come in gently from above, so that it does not skip
// along the surface.
func (*Swimming) Start(t *mover.Tick) {
	const gentle, duck, duckPerSpeed = 160, 80, 0.7 // cm/s, cm/s, and a share of the level speed
	up := t.Up()
	if upward, level := t.Velocity().Dot(up), t.Velocity().Flatten(up); upward < 0 && upward > -gentle && t.Immersion() < surfaceImmersion {
		t.SetVelocity(level.AddScaled(up, -duck-geom.Mul(duckPerSpeed, level.Len())))
	}
}

// Propose swims against drag, under gravity less buoyancy.
func (*Swimming) Propose(t *mover.Tick) mover.Proposal {
	s, up, depth := t.Settings(), t.Up(), 1.0
	start, input := t.Velocity(), t.MoveInput()
	if s.Buoyancy > 0 {
		depth = immersionHalfWay(t)
	}
	if depth < surfaceImmersion && input.Dot(up) > 0 {
		input = input.Flatten(up)
	}
	drag := 0.5 * fluidFriction(t) * depth
	law := motion.Law{MaxSpeed: s.MaxSwimSpeed, Acceleration: s.MaxAcceleration, Friction: drag, Drag: drag, Braking: s.BrakingDecelerationSwimming}
	end := law.Apply(t, start, input).AddScaled(t.Gravity(), (1-geom.Mul(s.Buoyancy, depth))*t.DT())
	if depth > 0 && depth < 1 {
		end = end.Flatten(up).AddScaled(up, dampRise(t, start.Dot(up), end.Dot(up), depth))
	}
	if hop := hopSpeed(t, s); hop > 0 {
		start, end = start.Flatten(up).AddScaled(up, hop), end.Flatten(up).AddScaled(up, hop)
	}
	p := acceleratingProposal(t, start, end)
	p.Turn = motion.Turn(t)
	return p
}

// immersionHalfWay returns the immersion in the middle of the sub-step. By that at its
// start, a floating character would bob higher every time.
func immersionHalfWay(t *mover.Tick) float64 {
	from := t.Position()
	t.Place(from.AddScaled(t.Velocity().Along(t.Up()), t.DT()/2))
	depth := t.Immersion()
	t.Place(from)
	return depth
}

// dampRise slows a fast rise near the surface, given the upward speeds at the start and the
// end of the sub-step. Unreal multiplies it by the square of the immersion on each tick;
// this is that at 60 Hz, at every rate.
func dampRise(t *mover.Tick, from, to, depth float64) float64 {
	const slowRise, perSecond = 0.33, 2 * 60 // of max_swim_speed; powers of the immersion
	slow := geom.Mul(slowRise, t.Settings().MaxSwimSpeed)
	decay := geom.Mul(-perSecond*t.DT(), geom.Log(depth))
	if to <= slow || decay < 1e-6 {
		return to
	}
	kept := geom.Exp(-decay)
	return max(slow, geom.Mul(from, kept)+(to-from)*(1-kept)/decay)
}

// Execute swims, until the water ends.
func (m *Swimming) Execute(t *mover.Tick, p mover.Proposal) mover.Outcome {
	start, share := p.Velocity.AddScaled(p.Acceleration, -t.DT()), 1.0
	mean := start.Lerp(p.Velocity, 0.5)
	if water := t.Water(); water != nil && !mean.IsZero() && t.HasMode(m.OnLeave) {
		share = (water.Depth(t.Position(), mean.Unit()) + pastWaterline) / (mean.Len() * t.DT())
	}
	var outcome mover.Outcome
	if share <= 0 || share >= 1 {
		motion.Fly(t, p, false)
	} else {
		record := motion.Fly(t, mover.Proposal{Velocity: mean.Scale(share)}, false)
		used, velocity := timeFraction(start, p.Velocity, share), t.Velocity().Scale(1/share)
		if !record.Blocked {
			velocity = start.Lerp(p.Velocity, used)
		}
		t.SetVelocity(velocity)
		outcome.Unused = 1 - used
	}
	if t.Water() == nil {
		outcome.Next = m.OnLeave
	}
	return outcome
}
