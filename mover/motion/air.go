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
	var f airMove
	f.begin(t, &p, lands)
	up := t.Up()
	f.control = p.Acceleration.Flatten(up).Scale(t.DT())
	before, after := f.start.Dot(up), f.end.Dot(up)
	apex := before > rising && after <= 0
	if apex {
		f.fraction = before / (before - after)
		f.end, f.control = f.start.Lerp(f.end, f.fraction).Flatten(up), f.control.Scale(f.fraction)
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
	var f airMove
	f.begin(t, &p, lands)
	f.advance(false)
	return f.Record
}

// airMove is one sub-step off the ground.
type airMove struct {
	Record
	t          *mover.Tick
	start, end geom.Vec3 // velocities
	control    geom.Vec3 // the level part of the change between them
	fraction   float64   // the share of the sub-step that is to be flown
	lands      bool
	walls      planes
}

func (f *airMove) begin(t *mover.Tick, p *mover.Proposal, lands bool) {
	f.t, f.start, f.end, f.fraction, f.lands = t, p.Velocity.AddScaled(p.Acceleration, -t.DT()), p.Velocity, 1, lands
}

func (f *airMove) advance(falling bool) {
	var hit world.Hit
	t, seconds := f.t, f.fraction*f.t.DT()
	f.Unused = 1 - f.fraction
	delta := f.start.Add(f.end).Scale(seconds / 2)
	share, blocked := t.Move(delta, &hit)
	if !blocked {
		t.SetVelocity(f.end)
		return
	}
	velocity, last, left := f.start, f.end, 1.0
	for i := 0; blocked && i < maxSlides; i++ {
		velocity, left = velocity.Lerp(last, share), geom.Mul(left, 1-share)
		if f.lands && f.tryLand(&hit, velocity, left) {
			return
		}
		if stepped := f.tryStepUp(&hit, velocity.Scale(seconds*left), falling); stepped > 0 {
			left *= 1 - stepped
		} else {
			f.reportHit(t, &hit, velocity)
			f.walls.add(hit.Normal, share*delta.Len() > skin(t))
			velocity, last = f.deflect(&hit, falling, left)
		}
		delta = velocity.Add(last).Scale(seconds * left / 2)
		share, blocked = t.Move(delta, &hit)
	}
	t.SetVelocity(last)
}

// tryLand ends the flight if the touch is on a floor, with a share of the move left.
func (f *airMove) tryLand(hit *world.Hit, velocity geom.Vec3, left float64) bool {
	const facingUp = 1e-6 // even a crack between two walls must catch a faller
	t, up := f.t, f.t.Up()
	if hit.Normal.Dot(up) < facingUp && f.walls.count < 2 || velocity.Dot(up) > 0 && !t.Walkable(hit.Normal, hit.Tag) {
		return false
	}
	var floor floorResult
	reach := maxGap(t)
	if _, isCharacter := mover.CharacterOf(hit.Body); isCharacter {
		reach += geom.Mul(velocity.Len(), t.DT()) // the move stopped half way to it
	} else if f.walls.count > 1 {
		reach = shortReach(t) // the skins of a wedge's sides hold the shape above its bottom
	}
	if !floor.find(t, floorQuery{reach, noBase}) {
		return false
	}
	floor.adjustHeight(t, restGap(t))
	f.Landed, f.Unused = true, f.Unused+geom.Mul(f.fraction, left)
	t.SetVelocity(velocity)
	t.Land(floor.Floor, f.Unused)
	return true
}

// tryStepUp takes a flyer up a step, and returns the share of delta that this covered.
func (f *airMove) tryStepUp(hit *world.Hit, delta geom.Vec3, falling bool) float64 {
	const levelSine = 0.5 // a steeper flight slides instead
	followTouch(f.t, hit)
	t, up, from := f.t, f.t.Up(), f.t.Position()
	if falling || math.Abs(hit.Face.Dot(up)) > wallNormalUp || math.Abs(delta.Dot(up)) > levelSine*delta.Len() {
		return 0
	}
	share, _ := stepUp(t, delta.Flatten(up), hit, 0)
	if height := t.Position().Sub(from).Dot(up); height > 0 {
		f.reportStep(t, height)
	}
	return share
}

// deflect returns the velocities with which the flight goes on along the walls: now, with
// a share of the move left, and at its end.
func (f *airMove) deflect(hit *world.Hit, falling bool, left float64) (now, last geom.Vec3) {
	t, up, walls := f.t, f.t.Up(), &f.walls
	if hit.Normal.Dot(up) < -wallNormalUp {
		t.EndJump()
	}
	if !falling || t.Walkable(hit.Normal, hit.Tag) {
		return walls.clip(f.end.Lerp(f.start, left)), walls.clip(f.end)
	}
	// Steering into a steep face must not hold the character up on it.
	control := walls.clipAlongFloor(up, up, f.control)
	f.end, f.control = f.end.Sub(f.control).Add(control), control
	return walls.clipFall(up, f.end.Lerp(f.start, left)), walls.clipFall(up, f.end)
}
