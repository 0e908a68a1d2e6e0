package mover

import (
	"errors"
	"reflect"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// A character asks for a seat in one tick, and it is granted or refused before the next. Two who
// ask at once are thus never both seated, whatever the order in which they are stepped.

// Seat is a place on a mount.
type Seat struct {
	// Offset leads from the mount's centre to the rider's, in cm along the mount's own forward, left and up.
	Offset geom.Vec3
	// Steers hands the rider's input to the mount, in place of its own. Buttons and inputs are matched by name.
	Steers bool
}

// seat is the state, in sets that have a seated mode.
type seat struct {
	Mount         world.BodyID
	Offset        geom.Vec3
	Teleports     int64 // the mount's count, so that the rider can count each of them too
	Steers, Taken bool  // one that is not taken has been asked for
}

// linkSeat declares the seat, in a set that has a mode for it.
func (b *Builder) linkSeat() {
	if i := slices.IndexFunc(b.set.modes, func(m *modeDef) bool { return m.traits.Seated }); i >= 0 {
		b.set.seatedMode, b.set.seatAt = b.set.modes[i], b.allocate("seat", reflect.TypeFor[seat]()).offset
		b.FullRotation()
	}
}

// RequireSeat makes the build fail unless the set has a seated mode by then.
func (b *Builder) RequireSeat() {
	b.deferLink(func() {
		if b.set.seatAt == 0 {
			b.Fail(errors.New("mounting needs a mode for being seated; add one, as in modes: {seated: {type: seated}}"))
		}
	})
}

// CanSit reports whether the set has a mode for being seated.
func (set *Set) CanSit() bool { return set.seatAt != 0 }

// seatOf returns nil if the set has no seat.
func (set *Set) seatOf(s *State) *seat {
	if set.seatAt == 0 {
		return nil
	}
	return at[seat](s, set.seatAt)
}

// askForSeat notes a request, or returns why it cannot be made.
func (set *Set) askForSeat(s *State, self, mount ID, place Seat) (refusal string) {
	switch own := set.seatOf(s); {
	case own == nil:
		return "the set has no mode of the type seated"
	case own.Taken:
		return "the character is seated already"
	case mount == 0 || mount == self:
		return "there is no other character to mount"
	case !(place.Offset.Len() <= 2*collide.MaxSize):
		return "the seat is not finite, or is absurdly far from the mount"
	default:
		own.Mount, own.Offset, own.Steers = mount.body(), place.Offset, place.Steers
		return ""
	}
}

// Seated reports whether the character has a seat on another.
func (t *Tick) Seated() bool { return t.set.seatAt != 0 && t.set.seatOf(t.s).Taken }

// Mounting reports whether it has asked for one, and waits for the next tick.
func (t *Tick) Mounting() bool {
	return t.set.seatAt != 0 && t.set.seatOf(t.s).Mount != 0 && !t.Seated()
}

// Mount asks for a seat on another character. In the next tick, the character is put there and enters
// the set's first seated mode, or else an event says why not.
func (t *Tick) Mount(mount ID, place Seat) {
	if refusal := t.set.askForSeat(t.s, t.id, mount, place); refusal != "" {
		t.refuseInMode("mount", refusal)
	}
}

// refuseInMode also calls off the transition, if there is one, whose effect has been refused.
func (t *Tick) refuseInMode(what, why string) {
	if t.refuse(what, why); t.next == nil {
		t.SetMode(t.mode.name)
	}
}

// rideSeat starts the tick of a character that has a seat or has asked for one, and reports whether it has one now.
func (t *Tick) rideSeat() bool {
	place := t.set.seatOf(t.s)
	if place == nil || place.Mount == 0 {
		return false
	}
	own := t.rides.find(t.id.body())
	if own == nil || !own.seated {
		if place.Taken {
			t.s.flags |= flagUnsettled
		} else if own != nil {
			t.refuse("mount", own.refusal)
		}
		t.dropSeat()
		return false
	}
	if !place.Taken || place.Teleports != own.base.teleports {
		t.s.teleports++
	}
	if place.Teleports = own.base.teleports; !place.Taken {
		t.takeSeat(place)
	}
	t.followSeat()
	return true
}

func (t *Tick) takeSeat(place *seat) {
	t.dropFloor()
	if t.heldBody() != 0 {
		t.setHeldBody(0)
	}
	t.endCrush()
	t.EndJump()
	place.Taken, t.s.velocity, t.s.jumpCount = true, geom.Vec3{}, 0
	t.s.layers |= collide.Seated
	t.followSeat()
	if t.from = t.s.position; !t.mode.traits.Seated {
		t.next = t.set.seatedMode
		t.applyModeChange()
	}
}

// mount returns nil unless the character is seated.
func (t *Tick) mount() *ride {
	if !t.Seated() {
		return nil
	}
	return t.rides.find(t.set.seatOf(t.s).Mount)
}

// followSeat gives a seated character the place and the rotation of its seat.
func (t *Tick) followSeat() {
	mount, s := t.mount(), t.s
	if mount == nil {
		return
	}
	rotation := mount.to.Rotation
	t.Place(mount.to.Apply(t.set.seatOf(s).Offset))
	s.face(t.YawOf(rotation.Rotate(geom.Vec3{X: 1})))
	if s.body().Tilt = geom.Identity(); mount.Shape.Up != s.up {
		s.body().Tilt = geom.FromBasis(s.forward, s.up).Inverse().Mul(rotation).Unit()
	}
}

// dropSeat ends a seat or a request for one, and leaves the character upright where it is.
func (t *Tick) dropSeat() {
	place := t.set.seatOf(t.s)
	if place == nil {
		return
	}
	if place.Taken {
		t.s.body().Tilt = geom.Identity()
		t.s.layers &^= collide.Seated
		t.neighbors.Invalidate()
	}
	*place = seat{}
}

// Dismount puts a seated character on a free spot beside its mount, with the mount's velocity, and asks
// for the [Falling] mode. It tries the side that toward points to first, or if that is zero the left. If there is
// no room it stays, an event says so, and the result is false.
func (t *Tick) Dismount(toward geom.Vec3) bool {
	if t.Mounting() {
		t.dropSeat()
		return true
	}
	mount := t.mount()
	if mount == nil {
		t.refuseInMode("dismount", "the character is not seated")
		return false
	}
	seated, velocity := *t.s, t.impartedVelocity()
	t.dropSeat()
	spot, found := t.spotBeside(mount, toward)
	if !found {
		*t.s = seated
		t.refuseInMode("dismount", "there is no room beside the mount")
		return false
	}
	t.getOff(spot, velocity)
	t.preferMode(Falling)
	return true
}

// leaveSeat is for a seated character that enters another mode, as by a jump. It sets off from the
// mount's top, or else from beside it, or else from where it is.
func (t *Tick) leaveSeat() {
	mount, velocity := t.mount(), t.impartedVelocity()
	if t.dropSeat(); mount == nil {
		return
	}
	shape, up := t.s.Shape(), t.s.up
	if _, overlaps := shape.Overlap(&mount.Shape); overlaps && mount.Layers != 0 {
		shape.Center = shape.Center.AddScaled(up, mount.Shape.Center.Sub(shape.Center).Dot(up)+mount.Shape.Extent(up)+shape.Extent(up)+t.seatGap())
	}
	if !t.freeFrom(mount, &shape) {
		shape.Center, _ = t.spotBeside(mount, geom.Vec3{})
	}
	t.getOff(shape.Center, velocity)
	t.s.flags |= flagUnsettled
	t.resolveOverlaps()
}

func (t *Tick) getOff(spot, velocity geom.Vec3) {
	if spot != t.s.position {
		t.Place(spot)
		t.from = spot
		t.s.teleports++
	}
	t.neighbors.Invalidate()
	t.leaveBase(velocity.Sub(t.impartedVelocity())) // the next mode may hold on to something
}

// seatGap, in cm, is left between a rider that gets off and its mount, or the ground.
func (t *Tick) seatGap() float64 { return geom.Mul(2, t.Scale()) }

// spotBeside looks all round a mount for room, and prefers a spot with ground under it.
func (t *Tick) spotBeside(mount *ride, toward geom.Vec3) (spot geom.Vec3, found bool) {
	shape, up, step := t.s.Shape(), t.s.up, t.Settings().MaxStepHeight
	first := t.s.yaw + 90
	if toward = sanitize(toward).Flatten(up); !toward.IsZero() {
		first = t.YawOf(toward)
	}
	spot = t.s.position
	level := spot.AddScaled(up, mount.Shape.Center.Sub(spot).Dot(up)-mount.Shape.Extent(up)+shape.Extent(up)+t.seatGap())
	for _, turn := range [...]float64{0, 180, 90, -90, 45, -45, 135, -135} {
		way := t.s.direction(first + turn)
		beside := level.AddScaled(way, mount.Shape.Center.Sub(level).Dot(way)+mount.Shape.Extent(way)+shape.Extent(way)+geom.Mul(5, t.seatGap()))
		for _, rise := range [...]float64{0, step, step + shape.Extent(up)} { // the ground may be higher there
			if shape.Center = beside.AddScaled(up, rise); !t.freeFrom(mount, &shape) {
				continue
			}
			var ground world.Hit
			if t.SweepShape(&shape, up.Scale(-rise-step-shape.Extent(up)), &ground) {
				return shape.Center, true
			}
			if !found {
				spot, found = shape.Center, true
			}
			break
		}
	}
	return spot, found
}

// freeFrom reports whether a shape has room, and no wall between it and a mount.
func (t *Tick) freeFrom(mount *ride, shape *world.Shape) bool {
	var hit world.Hit
	return !t.view.Ray(mount.Shape.Center, shape.Center.Sub(mount.Shape.Center), &hit) && t.Fits(shape)
}
