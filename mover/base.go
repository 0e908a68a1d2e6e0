package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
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
	t.SetFloor(floor)
	base := t.impartedVelocity()
	relative := s.velocity.Sub(base)
	t.SetVelocity(relative.Flatten(s.up))
	t.mixer.rebased = t.mixer.rebased.Sub(base)
	s.landedSpeed = max(-relative.Dot(s.up), 0)
	s.flags |= flagLanded
	t.driftWith(base, (t.end-t.now-t.step).Seconds()+geom.Mul(unused, t.step.Seconds()))
	t.Emit(Event{Kind: EventLanded, Value: s.landedSpeed, Point: floor.Point, Normal: floor.Normal, Body: floor.Body})
}

// LeaveGround lets go of the floor, if there is one, and takes its velocity along.
// Entering a mode that is not OnGround does this by itself. If the mode's Execute has
// already moved the character, it lets go at the end of the sub-step.
func (t *Tick) LeaveGround() {
	if !t.s.Grounded() {
		return
	}
	base, early := t.impartedVelocity(), t.end-t.now
	if t.executing && t.s.position != t.executingFrom {
		early -= t.step
	}
	t.driftWith(base, -early.Seconds())
	if lifted := geom.Mul(base.Dot(t.s.up), early.Seconds()); lifted < 0 {
		t.carry(t.s.up.Scale(-lifted), 0)
	} else {
		t.overlift = lifted
	}
	t.SetVelocity(t.s.velocity.Add(base))
	t.mixer.rebased = t.mixer.rebased.Add(base)
	t.dropFloor()
}

// undoOverlift takes back what a rising floor has lifted a character that was leaving it
// anyway. This waits for the end of the tick, since the floor is in the way at first.
func (t *Tick) undoOverlift() {
	if !t.s.Grounded() {
		var hit world.Hit
		t.Move(t.s.up.Scale(-t.overlift), &hit)
	}
}

func (t *Tick) dropFloor() {
	if t.s.Grounded() {
		t.s.leftGroundAt = stampOf(t.now)
	}
	t.s.flags &^= flagGrounded
	t.s.floor = Floor{}
}

// driftWith moves the character level with the floor's velocity for a time, which may
// be negative.
func (t *Tick) driftWith(velocity geom.Vec3, seconds float64) {
	if !velocity.IsZero() {
		t.carry(velocity.Flatten(t.s.up).Scale(seconds), 0)
	}
}

// FloorVelocity returns the velocity of the floor under the feet: zero in the air or
// on a floor that stays still.
func (t *Tick) FloorVelocity() geom.Vec3 {
	body := t.s.floor.Body
	if other := t.sim.crowd.find(body); other != nil {
		return other.Velocity
	}
	if !t.s.Grounded() || !t.sim.world.Moves(body) {
		return geom.Vec3{}
	}
	return t.sim.world.VelocityAt(body, t.s.Feet(), t.end)
}

// impartedVelocity is the part of the floor's velocity that the settings pass on.
func (t *Tick) impartedVelocity() geom.Vec3 {
	whole := t.FloorVelocity()
	if whole.IsZero() {
		return whole
	}
	linear, s := whole, t.Settings()
	if center, ok := t.sim.world.CenterAt(t.s.floor.Body, t.end); ok {
		linear = t.sim.world.VelocityAt(t.s.floor.Body, center, t.end)
	}
	keep := func(v geom.Vec3, on bool) geom.Vec3 { return v.Scale(pack(on).X) }
	return keep(whole.Sub(linear), s.ImpartBaseAngularVelocity).
		Add(keep(geom.Vec3{X: linear.X}, s.ImpartBaseVelocityX)).
		Add(keep(geom.Vec3{Y: linear.Y}, s.ImpartBaseVelocityY)).
		Add(keep(geom.Vec3{Z: linear.Z}, s.ImpartBaseVelocityZ))
}

// rideBase carries and turns the character as its floor moves in this tick.
func (t *Tick) rideBase() {
	body, w := t.s.floor.Body, t.sim.world
	if body >= firstCharacterBody {
		if other := t.sim.crowd.find(body); other != nil {
			t.carry(other.Moved, body)
		}
		t.disturbed = true
		return
	}
	if body == 0 || !w.Moves(body) {
		return
	}
	from, was := w.PoseAt(body, t.now)
	to, is := w.PoseAt(body, t.end)
	if !was || !is || from == to {
		return
	}
	feet := t.s.Feet()
	t.carry(to.Apply(from.Unapply(feet)).Sub(feet), body)
	if from.Rotation != to.Rotation && !t.Settings().IgnoreBaseRotation {
		t.Face(t.YawOf(to.Rotation.Rotate(from.Rotation.Inverse().Rotate(t.s.forward))))
	}
}

// carry moves the character without touching its velocity, through the body that does
// the carrying and along whatever else it meets.
func (t *Tick) carry(delta geom.Vec3, through world.BodyID) {
	const slides = 3 // what is left after this many surfaces is dropped
	t.view.Ignore(through)
	t.neighbors.ignored = through
	var hit world.Hit
	for range slides {
		share, blocked := t.Move(delta, &hit)
		if !blocked {
			break
		}
		delta = delta.Scale(1 - share).Flatten(hit.Normal)
	}
	t.view.Ignore(0)
	t.neighbors.forget()
	t.disturbed = true
}

// Disturbed reports whether anything but the mode has moved the character, or what is
// near it, in this tick. If not, a floor that was found earlier still holds.
func (t *Tick) Disturbed() bool { return t.disturbed }
