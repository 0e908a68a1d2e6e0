package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/world"
)

// A tick sees platforms where they are at its end. A rider is carried all that way at
// the start, so leaving or joining a platform in mid-tick must settle the difference.

// SetFloor records the floor that a grounded mode has found under the character.
func (t *Tick) SetFloor(floor Floor) {
	if !floor.Normal.Finite() || !floor.Point.Finite() || !geom.Finite(floor.Distance) {
		t.Fault("", "a floor is not finite")
		return
	}
	if !t.s.Grounded() {
		t.s.flags = t.s.flags&^flagJumping | flagGrounded
		t.s.jumpCount = 0
	}
	f := &t.s.floor // field by field, or the padding after Tag would be copied too
	f.Normal, f.Distance, f.Body, f.Point, f.Tag = floor.Normal, floor.Distance, floor.Body, floor.Point, floor.Tag
}

// Land ends a fall on a floor, with the share unused of the sub-step still to go. It
// makes the velocity level and relative to the floor, and reports the landing.
func (t *Tick) Land(floor Floor, unused float64) {
	s := t.s
	var held geom.Vec3
	if t.heldBody() != 0 {
		held = t.impartedVelocity()
		t.setHeldBody(0)
	}
	t.SetFloor(floor)
	base := t.impartedVelocity().Sub(held)
	relative := s.velocity.Sub(base)
	t.SetVelocity(relative.Flatten(s.up))
	t.mixer.baseVelocityChange = t.mixer.baseVelocityChange.Sub(base)
	s.landedSpeed = max(-relative.Dot(s.up), 0)
	if s.flags |= flagLanded; s.has(flagDriven) {
		t.stampOnFloor(s.landedSpeed)
	}
	t.moveAtBaseVelocity(base, (t.end-t.now-t.step).Seconds()+geom.Mul(unused, t.step.Seconds()))
	t.Emit(Event{Kind: EventLanded, Value: s.landedSpeed, Point: floor.Point, Normal: floor.Normal, Body: floor.Body})
}

// LeaveGround lets go of the floor, if there is one, and takes its velocity along.
// Entering a mode that is not OnGround does this by itself. If the mode's Execute has
// already moved the character, it lets go at the end of the sub-step.
func (t *Tick) LeaveGround() {
	if !t.s.Grounded() {
		return
	}
	t.leaveBase(t.impartedVelocity())
	t.dropFloor()
}

// changeHold changes what the character holds, to nothing if the body is 0 or stays still.
func (t *Tick) changeHold(body world.BodyID) {
	moves := t.CanRide(body)
	if held := t.heldBody(); body == held || held == 0 && !moves {
		return
	}
	old := t.impartedVelocity()
	if t.setHeldBody(body); !moves && t.rodeBase {
		t.leaveBase(old)
		t.rodeBase = false
		return
	}
	t.dropFloor()
	t.SetVelocity(t.s.velocity.Add(old).Sub(t.impartedVelocity()))
}

// leaveBase takes on the velocity of a base, and takes back the rest of the tick's ride.
func (t *Tick) leaveBase(base geom.Vec3) {
	early := t.end - t.now
	if t.executing && t.s.position != t.executingFrom {
		early -= t.step
	}
	t.moveAtBaseVelocity(base, -early.Seconds())
	if lifted := geom.Mul(base.Dot(t.s.up), early.Seconds()); lifted < 0 {
		t.moveWithBase(t.s.up.Scale(-lifted), 0)
	} else {
		t.excessLift = lifted
	}
	t.SetVelocity(t.s.velocity.Add(base))
	t.mixer.baseVelocityChange = t.mixer.baseVelocityChange.Add(base)
}

// undoExcessLift takes back what a rising floor has lifted a character that was leaving it
// anyway. This waits for the end of the tick, since the floor is in the way at first.
func (t *Tick) undoExcessLift() {
	if !t.s.Grounded() {
		var hit world.Hit
		t.Move(t.s.up.Scale(-t.excessLift), &hit)
	}
}

func (t *Tick) dropFloor() {
	if t.s.Grounded() {
		t.s.leftGroundAt = state.StampOf(t.now)
	}
	t.s.flags &^= flagGrounded
	t.s.floor = Floor{}
}

// moveAtBaseVelocity moves the character level with the floor's velocity for a time, which may
// be negative.
func (t *Tick) moveAtBaseVelocity(velocity geom.Vec3, seconds float64) {
	if !velocity.IsZero() {
		t.moveWithBase(velocity.Flatten(t.s.up).Scale(seconds), 0)
	}
}

// Base returns what carries the character: its floor, its mount, or a moving piece or a
// character that its mode holds on to. It is 0 if there is none.
func (t *Tick) Base() world.BodyID { return t.set.BaseOf(t.s) }

// ridingPoint returns the point of the character that goes with its base.
func (t *Tick) ridingPoint() geom.Vec3 {
	switch {
	case !t.s.Grounded():
		return t.s.position
	case t.pushing.near && t.world.MassOf(t.s.floor.Body) > 0: // the feet may be far from a small one
		return t.s.floor.Point
	}
	return t.s.Feet()
}

// FloorVelocity returns the velocity of the floor under the feet: zero in the air or
// on a floor that stays still.
func (t *Tick) FloorVelocity() geom.Vec3 {
	if !t.s.Grounded() {
		return geom.Vec3{}
	}
	return t.baseVelocity().Add(t.beltVelocity())
}

func (t *Tick) baseVelocity() geom.Vec3 {
	if body := t.Base(); t.CanRide(body) {
		return t.VelocityOf(body, t.ridingPoint())
	}
	return geom.Vec3{}
}

// impartedVelocity is the part of the base's velocity that the settings pass on.
func (t *Tick) impartedVelocity() geom.Vec3 {
	whole, belt := t.baseVelocity(), t.beltVelocity()
	if whole.IsZero() && belt.IsZero() {
		return whole
	}
	linear, s := whole, t.Settings()
	if center, ok := t.centerOf(t.Base()); ok {
		linear = t.VelocityOf(t.Base(), center)
	}
	if !belt.IsZero() {
		whole, linear = whole.Add(belt), linear.Add(belt)
	}
	keep := func(v geom.Vec3, on bool) geom.Vec3 { return v.Scale(pack(on).X) }
	return keep(whole.Sub(linear), s.ImpartBaseAngularVelocity).
		Add(keep(geom.Vec3{X: linear.X}, s.ImpartBaseVelocityX)).
		Add(keep(geom.Vec3{Y: linear.Y}, s.ImpartBaseVelocityY)).
		Add(keep(geom.Vec3{Z: linear.Z}, s.ImpartBaseVelocityZ))
}

// rideBase carries and turns the character as its base moves in this tick.
func (t *Tick) rideBase() {
	if t.set.seatAt != 0 && t.rideSeat() {
		return
	}
	body := t.Base()
	if t.rodeBase = body != 0; !t.CanRide(body) {
		return
	}
	t.disturbed = t.disturbed || body >= collide.FirstBody // it may have gone, or changed its shape
	from, to, carries := t.basePoses(body)
	if !carries || from == to {
		return
	}
	point := t.ridingPoint()
	delta := to.Apply(from.Unapply(point)).Sub(point)
	t.moveWithBase(delta, t.solidOfBase(body, delta))
	if from.Rotation != to.Rotation && !t.Settings().IgnoreBaseRotation {
		t.Face(t.YawOf(to.Rotation.Rotate(from.Rotation.Inverse().Rotate(t.s.forward))))
	}
}

// solidOfBase returns the solid that a ride passes through, since the tick sees it where
// the ride ends. For a volume or a line, that is a piece that goes along with it.
func (t *Tick) solidOfBase(base world.BodyID, delta geom.Vec3) world.BodyID {
	const alike = 0.1 // of the ride's length
	var hit world.Hit
	if t.s.Grounded() || base >= collide.FirstBody || !t.view.SweepShape(new(t.s.Shape()), delta, &hit) {
		return base
	}
	from, _ := t.world.PoseAt(hit.Body, t.now)
	to, _ := t.world.PoseAt(hit.Body, t.end)
	if to.Apply(from.Unapply(t.s.position)).Distance(t.s.position.Add(delta)) > alike*delta.Len() {
		return base
	}
	return hit.Body
}

// moveWithBase moves the character without touching its velocity, through the body that does
// the carrying and along whatever else it meets.
func (t *Tick) moveWithBase(delta geom.Vec3, through world.BodyID) {
	const slides = 3 // what is left after this many surfaces is dropped
	t.view.Ignore(through)
	t.neighbors.Ignore(through)
	var hit world.Hit
	var last geom.Vec3 // the normal of the surface before
	for range slides {
		share, blocked := t.Move(delta, &hit)
		if !blocked {
			break
		}
		if delta = delta.Scale(1 - share).Flatten(hit.Normal); delta.Dot(last) < 0 {
			delta = delta.Along(last.Cross(hit.Normal).Unit())
		}
		last = hit.Normal
	}
	t.view.Ignore(0)
	t.neighbors.Invalidate()
	t.disturbed = true
}

// Disturbed reports whether anything but the mode has moved the character, or what is
// near it, in this tick. If not, a floor that was found earlier still holds.
func (t *Tick) Disturbed() bool { return t.disturbed }
