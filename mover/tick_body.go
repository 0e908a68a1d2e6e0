package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/world"
)

// Skin is the gap, in cm, that [Tick.Move] leaves between shape and surface. At
// zero, sliding along a wall would graze every seam in it.
const Skin = collide.Skin

func (t *Tick) skin() float64 { return geom.Mul(Skin, t.Scale()) }

// SetVelocity replaces the velocity.
func (t *Tick) SetVelocity(v geom.Vec3) {
	if !collide.InBounds(v) {
		t.Fault("", "a velocity is not finite, or is absurdly large")
		return
	}
	t.s.velocity = v
}

// Place puts the shape's centre somewhere, with no check for room. It is for modes
// that have made their own.
func (t *Tick) Place(position geom.Vec3) {
	if !collide.InBounds(position) {
		t.Fault("", "a position is not finite, or is absurdly far away")
		return
	}
	t.s.position = position
	t.invalidateQueries()
}

// sharpCorner, in cm, is how far a true corner stands out of the rounded one that queries see. A
// graze can use up the whole skin, so a move allows for it.
const sharpCorner = 0.015

// Move moves the shape by delta, or until it is a [Skin] short of the level or of
// another character. It returns the share of delta that it covered and, if something
// was in the way, fills in hit.
//
// It closes at most half the gap to another character in a tick, since the other may
// be closing the other half.
func (t *Tick) Move(delta geom.Vec3, hit *world.Hit) (share float64, blocked bool) {
	if delta.IsZero() {
		return 1, false
	}
	if !collide.InBounds(delta) {
		t.Fault("", "a move is not finite, or is absurdly long")
		return 1, false
	}
	scale := t.Scale()
	share, far := 1.0, collide.LookAhead(delta, scale)
	var shape world.Shape
	if t.s.fillShape(&shape); shape.Kind != world.CapsuleShape {
		shape.Margin = geom.Mul(sharpCorner, scale)
	}
	if t.sweep(&shape, delta.Scale(far), hit, collide.Move) {
		share, blocked = collide.ShareBefore(hit, delta, far, scale, shape.Margin)
		if blocked && t.pushing.near {
			t.noteBody(hit)
		}
	}
	t.Place(t.s.position.AddScaled(delta, share))
	return share, blocked
}

// SweepCharacters is [Tick.Move] for a mode that keeps out of the level by other means. It meets
// only characters and moves nothing: it returns the share of delta that is clear.
func (t *Tick) SweepCharacters(delta geom.Vec3, hit *world.Hit) (share float64, blocked bool) {
	scale := t.Scale()
	far := collide.LookAhead(delta, scale)
	if !t.collidesWithCharacters() || delta.IsZero() || !collide.InBounds(delta) || !t.nearby().Sweep(new(t.s.Shape()), delta.Scale(far), hit, false, collide.Move) {
		return 1, false
	}
	return collide.ShareBefore(hit, delta, far, scale, 0)
}

// Teleport moves the character to a position, or to a free spot near it, keeping its
// velocity. If there is none it stays, an event says so, and the result is false. A
// walker that is put on a floor stays grounded.
func (t *Tick) Teleport(position geom.Vec3) bool { return t.TeleportFacing(position, t.s.yaw) }

// TeleportFacing is [Tick.Teleport] to a yaw too, so that a long shape needs room only as it will stand.
func (t *Tick) TeleportFacing(position geom.Vec3, yaw float64) bool {
	if !collide.InBounds(position) {
		t.Fault("", "a teleport's position is not finite, or is absurdly far away")
		return false
	}
	spot, free, was := position, true, t.s.yaw
	if yaw != was && geom.Finite(yaw) {
		t.s.face(yaw)
	}
	if !t.intangible() || t.Seated() {
		spot, free = t.freeSpotNear(position)
	}
	if !free {
		t.s.face(was)
		t.neighbors.Invalidate()
		t.Emit(Event{Kind: EventTeleportRefused, Point: position})
		return false
	}
	t.dropSeat()
	t.dropFloor()
	t.dropSteadyVelocity()
	t.Place(spot)
	t.endCrush()
	t.neighbors.Invalidate()
	t.from, t.excessLift = t.s.position, 0
	t.s.teleports++
	t.holdAfterTeleport()
	if t.mode.traits.OnGround {
		t.standOnArrival(widestGap * t.Scale())
	}
	t.Emit(Event{Kind: EventTeleported, Point: spot})
	return true
}

// widestGap, in cm, is just over the widest gap that a walker keeps.
const widestGap = 2.5

// standOnArrival notes a floor that is right under the feet, so that the rules of this
// tick, such as the jump, find the character grounded. The mode then looks properly.
func (t *Tick) standOnArrival(underfoot float64) {
	var hit world.Hit
	if t.SweepFrom(t.s.position, t.s.up.Scale(-underfoot), &hit) && t.Walkable(hit.Normal, hit.Tag) {
		t.SetFloor(Floor{Normal: hit.Normal, Distance: hit.Fraction * underfoot, Body: hit.Body, Point: hit.Point, Tag: hit.Tag})
		t.disturbed = true
	}
}

// SetGravity changes gravity, and with it the up axis, about which the shape tips
// at once. Zero keeps the up axis.
func (t *Tick) SetGravity(gravity geom.Vec3) {
	if !collide.InBounds(gravity) {
		t.Fault("", "gravity is not finite, or is absurdly large")
		return
	}
	if up := gravity.Neg().Unit(); !up.IsZero() && up != t.s.up {
		t.LeaveGround()
		t.s.flags |= flagUnsettled
	}
	t.s.setGravity(gravity)
	t.blockOneWay(true)
	t.invalidateQueries()
	if t.s.has(flagUnsettled) {
		t.resolveOverlaps()
	}
}

// Jump leaves the ground, or kicks off the air, at an upward speed. It counts the
// jump, reports it and asks for the [Falling] mode. Whether a jump is allowed is for
// the rule that calls it to say.
func (t *Tick) Jump(speed float64) {
	s := t.s
	if s.jumpCount == 0 && !s.Grounded() && t.SinceGrounded() >= t.Settings().CoyoteTime {
		s.jumpCount = 1 // falling used up the first
	}
	s.jumpCount++
	t.WithOwnVelocity(func() { t.SetVelocity(s.velocity.Flatten(s.up).AddScaled(s.up, max(s.velocity.Dot(s.up), speed))) })
	own := s.velocity
	if s.has(flagDriven) {
		t.stampOnFloor(speed)
	}
	t.LeaveGround()
	s.jumpLift = max(s.velocity.Sub(own).Dot(s.up), 0)
	s.flags |= flagJumped | flagJumping
	s.jumpedAt = state.StampOf(t.now)
	t.preferMode(Falling)
	t.Emit(Event{Kind: EventJumped, Value: float64(s.jumpCount), Point: s.position})
}

// Jumping returns the seconds since the last jump, until [Tick.EndJump] or a landing.
// The falling mode holds and cuts jumps by it.
func (t *Tick) Jumping() (seconds float64, ok bool) {
	if !t.s.has(flagJumping) {
		return 0, false
	}
	return t.s.jumpedAt.SecondsAgo(t.now), true
}

// JumpLift returns the upward speed that a rising floor added to the latest jump.
func (t *Tick) JumpLift() float64 { return t.s.jumpLift }

// EndJump ends [Tick.Jumping].
func (t *Tick) EndJump() { t.s.flags &^= flagJumping }

// SetJumpCount changes how many jumps count as used, as when a wall gives them back.
func (t *Tick) SetJumpCount(n int) { t.s.jumpCount = int64(max(n, 0)) }

// Launch throws the character and asks for the [Falling] mode. The velocity's parts
// across and along the up axis are each added, or else replace what was there.
func (t *Tick) Launch(velocity geom.Vec3, replaceAcross, replaceVertical bool) {
	t.LeaveGround()
	if !replaceAcross {
		velocity = velocity.Add(t.s.velocity.Flatten(t.s.up))
	}
	if !replaceVertical {
		velocity = velocity.Add(t.s.velocity.Along(t.s.up))
	}
	t.SetVelocity(velocity)
	t.EndJump()
	t.preferMode(Falling)
}
