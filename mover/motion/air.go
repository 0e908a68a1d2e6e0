package motion

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Fall moves the character through the air for the sub-step. It stops short at the apex
// and, if lands is true, on a floor. Steep faces deflect it but never throw it upwards.
func Fall(t *mover.Tick, p mover.Proposal, lands bool) Record {
	const rising = 1e-6 // cm/s; less is what rounding leaves of an apex
	f, up := newFlight(t, &p, lands), t.Up()
	f.control = p.Acceleration.Flatten(up).Scale(t.DT())
	before, after := f.start.Dot(up), f.end.Dot(up)
	apex := before > rising && after <= 0
	if apex {
		f.span = before / (before - after)
		f.end, f.control = f.start.Lerp(f.end, f.span).Flatten(up), f.control.Scale(f.span)
	}
	f.advance(true)
	if apex && !f.Landed {
		t.EndJump()
		t.Emit(mover.Event{Kind: mover.EventApex, Point: t.Position()})
	}
	return f.Record
}

// Fly moves the character freely for the sub-step, along whatever it meets and, in level
// flight, up steps. If lands is true it stops short on a floor.
func Fly(t *mover.Tick, p mover.Proposal, lands bool) Record {
	f := newFlight(t, &p, lands)
	f.advance(false)
	return f.Record
}

// flight is one sub-step off the ground.
type flight struct {
	Record
	t          *mover.Tick
	start, end geom.Vec3 // velocities
	control    geom.Vec3 // the level part of the change between them
	span       float64   // the share of the sub-step that is to be flown
	lands      bool
	walls      planes
}

func newFlight(t *mover.Tick, p *mover.Proposal, lands bool) flight {
	return flight{t: t, start: p.Velocity.AddScaled(p.Acceleration, -t.DT()), end: p.Velocity, span: 1, lands: lands}
}

func (f *flight) advance(falling bool) {
	var hit world.Hit
	t, seconds := f.t, f.span*f.t.DT()
	f.Unused = 1 - f.span
	delta := f.start.Add(f.end).Scale(seconds / 2)
	share, blocked := t.Move(delta, &hit)
	if !blocked {
		t.SetVelocity(f.end)
		return
	}
	velocity, last, left := f.start, f.end, 1.0
	for i := 0; blocked && i < maxSlides; i++ {
		velocity, left = velocity.Lerp(last, share), geom.Mul(left, 1-share)
		if f.lands && f.land(&hit, velocity, left) {
			return
		}
		if stepped := f.step(&hit, velocity.Scale(seconds*left), falling); stepped > 0 {
			left *= 1 - stepped
		} else {
			f.noteHit(t, &hit, velocity)
			f.walls.add(hit.Normal, share*delta.Len() > skin(t))
			velocity, last = f.deflect(&hit, falling, left)
		}
		delta = velocity.Add(last).Scale(seconds * left / 2)
		share, blocked = t.Move(delta, &hit)
	}
	t.SetVelocity(last)
}

// land ends the flight if the touch is on a floor, with a share of the span left.
func (f *flight) land(hit *world.Hit, velocity geom.Vec3, left float64) bool {
	const facingUp = 1e-6 // even a crack between two walls must catch a faller
	t, up := f.t, f.t.Up()
	if hit.Normal.Dot(up) < facingUp && f.walls.count < 2 || velocity.Dot(up) > 0 && !t.Walkable(hit.Normal, hit.Tag) {
		return false
	}
	var floor footing
	reach := maxGap(t)
	if _, someone := mover.CharacterOf(hit.Body); someone {
		reach += geom.Mul(velocity.Len(), t.DT()) // the move stopped half way to it
	} else if f.walls.count > 1 {
		reach = usualReach(t) // the skins of a wedge's sides hold the capsule above its bottom
	}
	if !floor.find(t, search{reach, anywhere}) {
		return false
	}
	floor.settle(t, restGap(t))
	f.Landed, f.Unused = true, f.Unused+geom.Mul(f.span, left)
	t.SetVelocity(velocity)
	t.Land(floor.Floor, f.Unused)
	return true
}

// step takes a flyer up a step, and returns the share of delta that this covered.
func (f *flight) step(hit *world.Hit, delta geom.Vec3, falling bool) float64 {
	const levelSine = 0.5 // a steeper flight slides instead
	t, up, from := f.t, f.t.Up(), f.t.Position()
	if falling || math.Abs(hit.Face.Dot(up)) > wallLike || math.Abs(delta.Dot(up)) > levelSine*delta.Len() {
		return 0
	}
	share, _ := stepUp(t, delta.Flatten(up), hit, 0)
	if height := t.Position().Sub(from).Dot(up); height > 0 {
		f.noteStep(t, height)
	}
	return share
}

// deflect returns the velocities with which the flight goes on along the walls: now, with
// a share of the span left, and at its end.
func (f *flight) deflect(hit *world.Hit, falling bool, left float64) (now, last geom.Vec3) {
	t, up, walls := f.t, f.t.Up(), &f.walls
	if hit.Normal.Dot(up) < -wallLike {
		t.EndJump()
	}
	if !falling || t.Walkable(hit.Normal, hit.Tag) {
		return walls.clip(f.end.Lerp(f.start, left)), walls.clip(f.end)
	}
	// Steering into a steep face must not hold the character up on it.
	control := walls.clipOver(up, up, f.control)
	f.end, f.control = f.end.Sub(f.control).Add(control), control
	return walls.clipFall(up, f.end.Lerp(f.start, left)), walls.clipFall(up, f.end)
}
