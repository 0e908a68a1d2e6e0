package mover

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// Face turns the character to a yaw at once. A shape that is not round is pushed away from
// what it turns into, and turns only as far as there is room.
func (t *Tick) Face(yaw float64) {
	switch {
	case !geom.Finite(yaw):
	case t.s.has(flagShaped):
		t.turnTo(yaw, t.s.body().Tilt)
	default:
		t.s.face(yaw)
		t.invalidateQueries()
	}
}

// SetTilt is [Tick.Face] for pitch and roll: see [State.Tilt] and [TiltOf]. The set must have
// a [Builder.FullRotation]. The character does not lean or right itself in the same sub-step.
func (t *Tick) SetTilt(tilt geom.Quat) {
	switch {
	case !t.s.has(flagShaped):
		t.Fault("", "the character cannot pitch or roll, since its set has no shape")
	case !geom.Finite(tilt.Dot(tilt)):
		t.Fault("", "a tilt is not finite")
	default:
		t.turnTo(t.s.yaw, tilt.Unit())
		t.tiltSet = true
	}
}

// TiltOf returns the tilt that rolls a character's right side down, and then pitches its nose up.
func TiltOf(pitch, roll float64) geom.Quat {
	return geom.AxisAngle(geom.Vec3{Y: -1}, pitch).Mul(geom.AxisAngle(geom.Vec3{X: 1}, roll))
}

// turn ends a sub-step with the turning that its proposal and the settings ask for.
func (t *Tick) turn(p *Proposal, seconds float64) {
	if !t.s.has(flagShaped) && !p.Spin.IsZero() {
		t.SetTilt(geom.Identity()) // for its fault
	}
	if p.Turn != 0 {
		t.Face(t.s.yaw + geom.Mul(p.Turn, seconds))
	}
	switch {
	case !t.s.has(flagShaped), t.tiltSet && p.Spin.IsZero():
	case p.Spin.IsZero():
		t.lean(seconds)
	default:
		t.spin(p.Spin.Scale(seconds))
	}
	t.tiltSet = false
}

// spin turns the shape about a vector, by its length in degrees. The part about the up axis is yaw.
func (t *Tick) spin(turn geom.Vec3) {
	const longest, maxParts = 90, 64 // degrees in one part, which must go the short way round
	parts := min(math.Ceil(turn.Len()/longest), maxParts)
	turn = turn.Scale(1 / parts).ClampLen(longest)
	for range int(parts) {
		yaw := t.s.yaw + turn.Dot(t.s.up)
		tilt := t.s.body().Tilt
		if turn.Flatten(t.s.up).LenSq() > rounding*turn.LenSq() {
			rotation := geom.AxisAngle(turn, turn.Len()).Mul(t.s.Rotation())
			tilt = geom.FromBasis(t.s.direction(yaw), t.s.up).Inverse().Mul(rotation).Unit()
		}
		t.turnTo(yaw, tilt)
	}
}

// rounding is a ratio of squared lengths under which the less is only rounding.
const rounding = 1e-18

// lean tilts the character, at tilt_rate, to where the floor and the settings would have it.
func (t *Tick) lean(seconds float64) {
	const settled = 0.01 // degrees; nearer than this, the floor's answer may depend on the tilt itself
	s, tilt, target := t.Settings(), t.s.body().Tilt, geom.Identity()
	if s.LeanPitch != 0 || s.LeanRoll != 0 {
		target = TiltOf(s.LeanPitch, s.LeanRoll)
	}
	if s.AlignToFloor && t.s.Grounded() {
		target = t.floorTilt().Mul(target).Unit()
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

// floorTilt returns the tilt of the ground under the shape's ends and sides. The floor's own
// normal would not do: it is level on stairs, and at the foot of a ramp it changes with the tilt.
func (t *Tick) floorTilt() geom.Quat {
	const inset, level = 0.9, 1e-9 // of the way to the shape's end; rise over run
	shape, left := t.s.Shape(), t.s.up.Cross(t.s.forward)
	slope := func(facing, arm geom.Vec3) float64 {
		ahead, isAhead := t.groundUnder(shape.Center.AddScaled(arm, inset), arm.Len())
		behind, isBehind := t.groundUnder(shape.Center.AddScaled(arm, -inset), arm.Len())
		span, n := ahead.Sub(behind), t.s.floor.Normal
		rise := -n.Dot(facing) / max(n.Dot(t.s.up), level)
		if isAhead && isBehind && span.Dot(facing) > geom.Mul(0.5, arm.Len()) {
			rise = span.Dot(t.s.up) / span.Dot(facing)
		}
		if math.Abs(rise) < level {
			return 0
		}
		return rise
	}
	// Each arm is the shape's own, less whatever would take it off its line.
	alongForward := slope(t.s.forward, shape.Forward.Flatten(left).Scale(shape.Half.X))
	alongLeft := slope(left, shape.Left().Flatten(t.s.forward).Scale(shape.Half.Y))
	return geom.FromBasis(geom.V(1, 0, alongForward), geom.V(-alongForward, -alongLeft, 1))
}

// groundUnder finds walkable ground under a point in the shape, which is so far from its centre.
func (t *Tick) groundUnder(point geom.Vec3, arm float64) (geom.Vec3, bool) {
	var hit world.Hit
	reach := t.s.HalfHeight() + arm + arm + t.Settings().MaxStepHeight
	found := t.view.Ray(point, t.s.up.Scale(-reach), &hit) && t.Walkable(hit.Face, hit.Tag)
	return hit.Point, found
}

// turnTo turns the shape in steps, so that no corner passes through anything. A step that has no
// room is tried again at half its size.
func (t *Tick) turnTo(yaw float64, tilt geom.Quat) {
	const maxSteps, halvings = 512, 4
	s, shape := t.s, t.s.Shape()
	fromYaw, fromTilt := s.yaw, s.body().Tilt
	turn := geom.WrapDegrees(yaw - fromYaw)
	t.invalidateQueries()
	travel := cornerTravel(&shape, turn, fromTilt.AngleTo(tilt), s.Tilted())
	if travel == 0 || t.intangible() {
		s.face(yaw)
		s.body().Tilt = tilt
		t.neighbors.Invalidate()
		return
	}
	longest := min(geom.Mul(0.5, min(shape.Half.X, shape.Half.Y, shape.Half.Z)), geom.Mul(10, t.Scale())) // cm
	step := 1 / min(math.Ceil(travel/longest), maxSteps)
	for done, halved := 0.0, 0; done < 1 && halved <= halvings; {
		next, toYaw, toTilt := done+step, yaw, tilt
		if next < 1-geom.Mul(0.5, step) {
			toYaw = fromYaw + geom.Mul(turn, next)
			if tilt != fromTilt {
				toTilt = fromTilt.Slerp(tilt, next)
			}
		} else {
			next = 1
		}
		if t.tryTurn(toYaw, toTilt, geom.Mul(travel, step)) {
			done = next
		} else {
			step, halved = geom.Mul(step, 0.5), halved+1
		}
	}
}

// cornerTravel returns the most that the shape's surface moves, in cm, in a turn of yaw and one of tilt.
func cornerTravel(shape *world.Shape, yaw, tilt float64, tilted bool) float64 {
	const radian = math.Pi / 180
	arm := shape.Half.Len()
	if shape.Kind == world.CapsuleShape {
		c := shape.Capsule()
		arm = c.HalfHeight - c.Radius
	}
	switch {
	case tilted || tilt != 0:
		return geom.Mul(arm*radian, math.Abs(yaw)+tilt)
	case shape.Kind != world.BoxShape && shape.Half.X == shape.Half.Y:
		return 0
	}
	return geom.Mul(min(arm, geom.V(shape.Half.X, shape.Half.Y, 0).Len())*radian, math.Abs(yaw))
}

// tryTurn takes one step of a turn, in which no point moves further than travel, if there is room for it.
func (t *Tick) tryTurn(yaw float64, tilt geom.Quat, travel float64) bool {
	s := t.s
	wasYaw, wasTilt, before := s.yaw, s.body().Tilt, s.Proxy(t.id).internal()
	s.face(yaw)
	s.body().Tilt = tilt
	shape := s.Shape()
	t.stayOnOneWay(&before.Shape, &shape, travel)
	fits := t.clearAfterTurn(&shape, travel)
	if fits && t.collidesWithCharacters() {
		t.neighbors.Begin(t.others, before)
		fits = !t.neighbors.GrowsInto(&shape, 0, false)
	}
	if t.neighbors.Invalidate(); !fits {
		s.face(wasYaw)
		s.body().Tilt = wasTilt
		return false
	}
	t.Place(shape.Center)
	if s.Grounded() {
		s.flags |= flagTurned
		t.disturbed = true
	}
	return true
}

// clearAfterTurn pushes a shape out of what it has turned into. A floor lifts it, or it would creep down a slope.
func (t *Tick) clearAfterTurn(shape *world.Shape, travel float64) bool {
	gap := geom.Mul(0.5, t.skin())
	push, ok := t.view.DepenetrateShape(shape, gap, travel+travel+t.skin())
	if !ok || push.IsZero() {
		return ok
	}
	if t.s.Grounded() && t.Walkable(push.Unit(), t.s.floor.Tag) {
		lifted := *shape
		lifted.Center = shape.Center.AddScaled(t.s.up, push.LenSq()/push.Dot(t.s.up)+gap)
		if _, clear := t.view.DepenetrateShape(&lifted, gap, 0); clear {
			push = lifted.Center.Sub(shape.Center)
		}
	}
	shape.Center = shape.Center.Add(push)
	return collide.InBounds(shape.Center)
}
