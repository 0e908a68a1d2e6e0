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
	const longest = 90 // degrees in one part, which must go the short way round
	if angle := turn.Len(); angle > 360 {
		turn = turn.Scale((angle - geom.Mul(360, math.Floor(angle/360))) / angle)
	}
	parts := math.Ceil(turn.Len() / longest)
	turn = turn.Scale(1 / parts)
	for range int(parts) {
		yaw := t.s.yaw + turn.Dot(t.s.up)
		tilt := t.s.body().Tilt
		if turn.Flatten(t.s.up).LenSq() > rounding*turn.LenSq() {
			rotation := geom.AxisAngle(turn, turn.Len()).Mul(t.s.Rotation())
			tilt = geom.FromBasis(t.s.direction(yaw), t.s.up).Inverse().Mul(rotation).Unit()
		}
		if !t.turnTo(yaw, tilt) {
			return
		}
	}
}

// rounding is a ratio of squared lengths under which the less is only rounding.
const rounding = 1e-18

// turnTo turns the shape in steps, so that no corner passes through anything. A step that has no
// room is tried again at half its size, and may then push the character no further than its corners move:
// it would wriggle out of a wedge that it is driving into. It reports whether the turn is whole.
func (t *Tick) turnTo(yaw float64, tilt geom.Quat) bool {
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
		return true
	}
	least := min(shape.Half.X, shape.Half.Y, shape.Half.Z)
	longest := geom.Clamp(geom.Mul(10, t.Scale()), geom.Mul(0.1, least), geom.Mul(0.5, least)) // cm
	step, done := 1/math.Ceil(travel/longest), 0.0
	for steps, halved := 0, 0; done < 1 && halved <= halvings && steps < maxSteps; steps++ {
		next, toYaw, toTilt := done+step, yaw, tilt
		if next < 1-geom.Mul(0.5, step) {
			toYaw = fromYaw + geom.Mul(turn, next)
			if tilt != fromTilt {
				toTilt = fromTilt.Slerp(tilt, next)
			}
		} else {
			next = 1
		}
		if t.tryTurn(toYaw, toTilt, geom.Mul(travel, step), halved == 0) {
			done = next
		} else {
			step, halved = geom.Mul(step, 0.5), halved+1
		}
	}
	if s.has(flagTurned) && s.Grounded() && (s.floor.Normal != s.up || fromTilt != geom.Identity() || s.Tilted()) {
		t.keepGap(travel)
	}
	return done == 1
}

// keepGap puts a shape that has turned as high over its floor as it was, if that is within travel.
// Left to the walker, the gap would be put right in jolts.
func (t *Tick) keepGap(travel float64) {
	var hit world.Hit
	gap := t.s.floor.Distance
	if reach := gap + travel; gap < widestGap*t.Scale() && t.SweepFrom(t.s.position, t.s.up.Scale(-reach), &hit) && t.Walkable(hit.Normal, hit.Tag) {
		t.Move(t.s.up.Scale(gap-geom.Mul(hit.Fraction, reach)), &hit)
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
func (t *Tick) tryTurn(yaw float64, tilt geom.Quat, travel float64, whole bool) bool {
	s := t.s
	wasYaw, wasTilt := s.yaw, s.body().Tilt
	before := t.neighbors.Begin(t.others)
	s.fillProxy(t.id, before)
	s.face(yaw)
	s.body().Tilt = tilt
	shape := s.Shape()
	t.stayOnOneWay(&before.Shape, &shape, travel)
	fits := t.clearAfterTurn(&shape, travel) && (whole || shape.Center.Sub(s.position).Flatten(s.up).Len() <= travel)
	if fits && t.collidesWithCharacters() {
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
