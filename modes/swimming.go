package modes

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// surfaced is the immersion under which a swimmer cannot push itself further up.
	surfaced = 0.65
	// hopImmersion is the immersion under which it can hop out. It exceeds surfaced, so
	// that a swimmer can reach it.
	hopImmersion = 0.7
)

// Swimming swims as the Character Movement Component does.
type Swimming struct {
	OnLeave mover.ModeName `default:"falling" help:"The mode to change to when the capsule's centre is out of the water."`
}

// afloat reports whether the character is deep enough to swim. One that crouches in the
// shallows is not: it would stand up to swim, and be out of the water again.
func afloat(t *mover.Tick) bool {
	water := t.Water()
	if water == nil || !t.State().Crouched() {
		return water != nil
	}
	tall := t.State().Capsule()
	growth := t.Settings().CapsuleHalfHeight - tall.HalfHeight
	tall.HalfHeight += growth
	return water.Depth(tall.Center, tall.Up) >= growth || t.Fits(tall) || !t.HasRoomFor(tall.Radius, tall.HalfHeight)
}

// Start ducks a character that has come in gently from above, so that it does not skip
// along the surface.
func (*Swimming) Start(t *mover.Tick) {
	const gentle, duck, duckPerSpeed = 160, 80, 0.7 // cm/s, cm/s, and a share of the level speed
	up := t.Up()
	if upward, level := t.Velocity().Dot(up), t.Velocity().Flatten(up); upward < 0 && upward > -gentle && t.Immersion() < surfaced {
		t.SetVelocity(level.AddScaled(up, -duck-geom.Mul(duckPerSpeed, level.Len())))
	}
}

// Propose swims against drag, under gravity less buoyancy.
func (*Swimming) Propose(t *mover.Tick) mover.Proposal {
	const slowRise = 0.33 // of max_swim_speed; a faster rise is damped near the surface
	s, up, depth := t.Settings(), t.Up(), 1.0
	if s.Buoyancy > 0 {
		depth = t.Immersion()
	}
	velocity, input := t.Velocity(), t.MoveInput()
	if upward, slow := velocity.Dot(up), slowRise*s.MaxSwimSpeed; upward > slow && s.Buoyancy*depth != 0 {
		velocity = velocity.Flatten(up).AddScaled(up, max(slow, upward*depth*depth))
	} else if depth < surfaced && input.Dot(up) > 0 {
		input = input.Flatten(up)
	}
	drag := 0.5 * fluidFriction(t) * depth
	law := motion.Law{MaxSpeed: s.MaxSwimSpeed, Acceleration: s.MaxAcceleration, Friction: drag, Drag: drag, Braking: s.BrakingDecelerationSwimming}
	velocity = law.Apply(t, velocity, input).AddScaled(t.Gravity(), (1-geom.Mul(s.Buoyancy, depth))*t.DT())
	if t.Immersion() < hopImmersion && canHopOut(t, s) {
		velocity = velocity.Flatten(up).AddScaled(up, s.OutOfWaterZ)
	}
	return mover.Proposal{Velocity: velocity, Turn: motion.Turn(t)}
}

// canHopOut reports whether the swimmer pushes and looks upwards at a low bank.
func canHopOut(t *mover.Tick, s *mover.Settings) bool {
	const bankReach, clearReach, eyeHeight = 1.2, 3.2, 0.73 // radii, radii, half-heights
	capsule := t.State().Capsule()
	if _, pitch := t.LookAngles(); pitch <= s.JumpOutOfWaterPitch || t.MoveInput().Dot(capsule.Up) <= 0 {
		return false
	}
	ahead := t.MoveInput().Flatten(capsule.Up).Unit()
	if ahead.IsZero() {
		ahead = t.Look().Flatten(capsule.Up).Unit()
	}
	var hit world.Hit
	if !t.Level().Sweep(capsule, ahead.Scale(bankReach*capsule.Radius), &hit) {
		return false
	}
	above := capsule.Center.AddScaled(capsule.Up, geom.Mul(eyeHeight, capsule.HalfHeight)+s.MaxOutOfWaterStepHeight)
	inward := hit.Normal.Flatten(capsule.Up).Unit().Scale(-clearReach * capsule.Radius)
	return !t.Level().Ray(above, inward, &hit) || t.Walkable(hit.Face, hit.Tag)
}

// Execute swims, until the water ends.
func (m *Swimming) Execute(t *mover.Tick, p mover.Proposal) mover.Outcome {
	if motion.Fly(t, p, false); t.Water() == nil {
		return mover.Outcome{Next: m.OnLeave}
	}
	return mover.Outcome{}
}
