package mover

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/world"
)

// lean tilts the character, at tilt_rate, to where the floor and the settings would have it.
func (t *Tick) lean(seconds float64) {
	const settled = 0.01 // degrees; a smaller turn is not worth its queries
	const hop = 0.4      // s in the air for which it keeps the ground's tilt, or it could rock on and off an edge
	s, tilt, target := t.Settings(), t.s.body().Tilt, geom.Identity()
	if s.LeanPitch != 0 || s.LeanRoll != 0 {
		target = TiltOf(s.LeanPitch, s.LeanRoll)
	}
	if s.AlignToFloor && t.SinceGrounded() < hop {
		target = t.floorTilt().Mul(target).Unit()
	} else {
		t.s.body().Ground = alignment{}
	}
	if tilt == target || s.TiltRate == 0 {
		return
	}
	switch off, most := tilt.AngleTo(target), geom.Mul(s.TiltRate, seconds); {
	case off < settled && target != geom.Identity():
	case s.TiltRate < 0 || off <= most:
		t.turnTo(t.s.yaw, target)
	default:
		t.turnTo(t.s.yaw, tilt.Slerp(target, most/off))
	}
}

// loweredByTilt returns how much higher the centre would be if the shape stood level, on its uphill edge.
func (t *Tick) loweredByTilt() float64 {
	const steepest = 0.5 // upward part of the shape's axis
	if t.s.body().Ground == (alignment{}) {
		return 0
	}
	shape := t.s.Shape()
	return max(t.s.HalfHeight()-shape.Half.Z, 0) / max(shape.Up.Dot(t.s.up), steepest)
}

// alignment is what a body remembers of the ground under it.
type alignment struct {
	// Anchor is where the ground is measured. It trails the centre with some slack, or a tilt that
	// pushes the shape off a wall would change the tilt that the ground asks for.
	Anchor        geom.Vec3
	Forward, Left slope
}

// slope is the ground's slope along one axis.
type slope struct {
	Rise     float64     // over run
	Steepens bool        // the way in which Rise last jumped
	TurnedAt state.Stamp // when that way last changed
}

// follow takes a new measure. One that jumps to and fro is of an edge that is being grazed, and must wait.
func (s *slope) follow(rise float64, now Time) {
	const jump, wait = 0.02, 0.2 // rise over run; s
	if change := rise - s.Rise; math.Abs(change) > jump && change > 0 != s.Steepens {
		if s.TurnedAt.SecondsAgo(now) < wait {
			return
		}
		s.Steepens, s.TurnedAt = change > 0, state.StampOf(now)
	}
	s.Rise = rise
}

// floorTilt returns the tilt of the ground under the shape. The floor's own normal would not
// do: it is level on stairs, and at the foot of a ramp it changes with the tilt.
func (t *Tick) floorTilt() geom.Quat {
	const slack, inset = 0.2, 0.7 // of the radius; of the way to the shape's end
	s, shape, ground := t.s, t.s.Shape(), &t.s.body().Ground
	if s.Grounded() {
		ground.Anchor = s.position.Add(ground.Anchor.Sub(s.position).Flatten(s.up).ClampLen(slack * s.radius))
		t.measureSlope(&ground.Forward, s.forward, shape.Forward, inset*shape.Half.X)
		t.measureSlope(&ground.Left, s.up.Cross(s.forward), shape.Left(), inset*shape.Half.Y)
	}
	return geom.FromBasis(geom.V(1, 0, ground.Forward.Rise), geom.V(-ground.Forward.Rise, -ground.Left.Rise, 1))
}

// measureSlope looks down at the ground an arm's length each way along a level direction, from the
// shape's own axis. Across a drop, or a crest that the character will fly off, it leaves the slope as it was.
func (t *Tick) measureSlope(known *slope, direction, axis geom.Vec3, arm float64) {
	const level = 1e-9 // rise over run
	s, settings, found := t.s, t.Settings(), true
	heightAt := func(offset float64) float64 {
		var hit world.Hit
		rise := geom.Clamp(axis.Dot(s.up)/max(axis.Dot(direction), level), -1, 1)
		from := s.body().Ground.Anchor.AddScaled(direction.AddScaled(s.up, rise), offset)
		reach := geom.Mul(2, s.halfHeight) + geom.Mul(4, arm) + settings.MaxStepHeight
		found = found && t.view.Ray(from, s.up.Scale(-reach), &hit) && t.Walkable(hit.Face, hit.Tag)
		return hit.Point.Sub(s.position).Dot(s.up)
	}
	ahead, middle, behind := heightAt(arm), heightAt(0), heightAt(-arm)
	crest, speed := middle+middle-ahead-behind, s.velocity.Dot(direction)
	flies := settings.LaunchOffRamps && (crest-t.Scale())*speed*speed > -t.Gravity().Dot(s.up)*arm*arm
	if found && !flies && math.Abs(crest) < settings.MaxStepHeight+geom.Mul(0.5, arm) {
		if math.Abs(ahead-behind) < geom.Mul(level, arm+arm) {
			ahead = behind
		}
		known.follow((ahead-behind)/(arm+arm), t.now)
	}
}
