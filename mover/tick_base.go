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
	s.flags |= flagLanded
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
	moves := body != 0 && t.world.Moves(body)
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

// Base returns what carries the character: its floor, or a moving piece that its mode
// holds on to. It is 0 if there is neither.
func (t *Tick) Base() world.BodyID {
	if t.s.Grounded() {
		return t.s.floor.Body
	}
	return t.heldBody()
}

// ridingPoint returns the point of the character that goes with its base.
func (t *Tick) ridingPoint() geom.Vec3 {
	if t.s.Grounded() {
		return t.s.Feet()
	}
	return t.s.position
}

// FloorVelocity returns the velocity of the floor under the feet: zero in the air or
// on a floor that stays still.
func (t *Tick) FloorVelocity() geom.Vec3 {
	if !t.s.Grounded() {
		return geom.Vec3{}
	}
	return t.baseVelocity()
}

func (t *Tick) baseVelocity() geom.Vec3 {
	body := t.Base()
	if other := t.others.Find(body); other != nil {
		return other.Velocity
	}
	if body == 0 || !t.world.Moves(body) {
		return geom.Vec3{}
	}
	return t.world.VelocityAt(body, t.ridingPoint(), t.end)
}

// impartedVelocity is the part of the base's velocity that the settings pass on.
func (t *Tick) impartedVelocity() geom.Vec3 {
	whole := t.baseVelocity()
	if whole.IsZero() {
		return whole
	}
	linear, s := whole, t.Settings()
	if center, ok := t.world.CenterAt(t.Base(), t.end); ok {
		linear = t.world.VelocityAt(t.Base(), center, t.end)
	}
	keep := func(v geom.Vec3, on bool) geom.Vec3 { return v.Scale(pack(on).X) }
	return keep(whole.Sub(linear), s.ImpartBaseAngularVelocity).
		Add(keep(geom.Vec3{X: linear.X}, s.ImpartBaseVelocityX)).
		Add(keep(geom.Vec3{Y: linear.Y}, s.ImpartBaseVelocityY)).
		Add(keep(geom.Vec3{Z: linear.Z}, s.ImpartBaseVelocityZ))
}

// rideBase carries and turns the character as its base moves in this tick.
func (t *Tick) rideBase() {
	body, w := t.Base(), t.world
	t.rodeBase = body != 0
	if body >= collide.FirstBody {
		if other := t.others.Find(body); collide.StandsOn(t.s.Capsule(), other) {
			t.moveWithBase(other.Moved, body)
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
	if t.s.Grounded() || !t.view.Sweep(t.s.Capsule(), delta, &hit) {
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

// Off the ground, a character's base is what its mode holds on to: a ladder's volume, a
// ledge, a wall or a line. What follows finds it, and rideBase rides it like a floor.

// holdDef says where a mode looks for its base.
type holdDef struct {
	sources []holdSource
	named   bool // the one source is certain, however far it reaches
}

// holdSource is a volume's tag, or else a probe.
type holdSource struct {
	tag   world.Tag
	probe int
}

// hold is the state, in sets that have such a mode.
type hold struct {
	Body   world.BodyID // 0 unless it moves
	Source uint32       // counted from 1, or 0 for a base that an earlier mode found
}

// heldBody returns the moving body that the character holds on to, or 0.
func (t *Tick) heldBody() world.BodyID {
	if t.set.holdAt == 0 {
		return 0
	}
	return at[hold](t.s, t.set.holdAt).Body
}

// findHold looks for the base of a mode that is about to begin. One that moves comes first.
func (t *Tick) findHold(mode *modeDef) {
	if mode.holds == nil {
		return
	}
	h := at[hold](t.s, t.set.holdAt)
	h.Source = 0
	body := h.Body
	for i, source := range mode.holds.sources {
		found := t.findBase(source, mode.holds.named)
		if moves := t.world.Moves(found); moves || h.Source == 0 && (found != 0 || mode.holds.named) {
			if body, h.Source = found, uint32(i+1); moves {
				break
			}
		}
	}
	t.changeHold(body)
}

// heldBodyNow returns what the mode has hold of, where the character is now.
func (t *Tick) heldBodyNow() world.BodyID {
	def, h := t.mode.holds, at[hold](t.s, t.set.holdAt)
	if def == nil {
		return 0
	}
	if h.Source > 0 && uint64(h.Source) <= uint64(len(def.sources)) {
		if found := t.findBase(def.sources[h.Source-1], def.named); found != 0 {
			return found
		}
	}
	if h.Body != 0 && t.withinReach(h.Body) {
		return h.Body
	}
	return 0
}

// updateHold starts a sub-step: the character may have climbed from one piece to another,
// or off. The rules come first, so that they see it where its base has taken it.
func (t *Tick) updateHold() {
	if t.set.holdAt != 0 {
		t.changeHold(t.heldBodyNow())
	}
}

// holdAfterTeleport finds the base afresh, and takes no velocity from the old one.
func (t *Tick) holdAfterTeleport() {
	if t.heldBody() != 0 {
		t.setHeldBody(t.heldBodyNow())
	}
}

func (t *Tick) setHeldBody(body world.BodyID) {
	if !t.world.Moves(body) {
		body = 0
	}
	at[hold](t.s, t.set.holdAt).Body = body
}

// reachCapsule returns the capsule within which a character can hold on: its own, grown by half its height.
func (t *Tick) reachCapsule() world.Capsule {
	c := t.s.Capsule()
	c.Radius, c.HalfHeight = c.Radius+c.HalfHeight, c.HalfHeight+c.HalfHeight
	return c
}

// findBase asks one source. Unless it is certain, what is out of reach or under the feet
// is not held: a mode may well start by aiming at a far wall, or near a floor.
func (t *Tick) findBase(source holdSource, certain bool) world.BodyID {
	if source.tag != 0 {
		volumes := t.Volumes()
		for i := range volumes {
			if volumes[i].Tag == source.tag {
				return volumes[i].Body
			}
		}
		touched, _ := t.Touching(source.tag)
		return touched.Body
	}
	if source.probe < 0 {
		return 0
	}
	found := t.probeHit(source.probe)
	if !found.Hit || certain || t.set.probes[source.probe].Nearest != "" && found.Distance <= geom.Mul(2, t.s.halfHeight) {
		return found.Body
	}
	offset, spine := found.Point.Sub(t.s.position), t.s.halfHeight-t.s.radius
	height := offset.Dot(t.s.up)
	if height < -spine && found.Normal.Dot(t.s.up) > 0 || offset.AddScaled(t.s.up, -geom.Clamp(height, -spine, spine)).Len() > t.reachCapsule().Radius {
		return 0
	}
	return found.Body
}

func (t *Tick) withinReach(body world.BodyID) bool {
	for _, volume := range t.Volumes() {
		if volume.Body == body {
			return true
		}
	}
	t.contacts = t.view.Overlap(t.reachCapsule(), t.contacts[:0])
	for i := range t.contacts {
		if t.contacts[i].Body == body {
			return true
		}
	}
	return false
}
