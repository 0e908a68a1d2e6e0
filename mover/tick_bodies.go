package mover

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// pressure is what a character does to rigid bodies in the next step. It ends every layout, and is
// zero without flagPhysical. Digests leave it out, and so do encodings while it is zero.
type pressure struct {
	Pushed           world.BodyID
	Point, Direction geom.Vec3
	Speed            float64 // along Direction, at which the character would go on
	Force            float64 // of the push, of a physics-driven character's legs, or of water on a ragdoll
	Weight           float64
	Mass, Height     float64 // of its own bodies
}

func (set *Set) pressureOf(s *State) *pressure { return at[pressure](s, set.pressureAt) }

// blow is a body's impulse on a character, in the step that began the tick.
type blow struct {
	to               ID
	from             world.BodyID
	point, direction geom.Vec3
	impulse          float64 // zero tells of the character's own shove, and speed is then its own
	mass, speed      float64 // the body's, and how fast it now follows
}

// bodyPush is a character's impulse on a body.
type bodyPush struct {
	physics.Impulse
	body world.BodyID
	from ID
	upTo float64 // unless 0, the speed beyond which it drives the body no further
}

// pushing is what a tick knows of the bodies in the character's way.
type pushing struct {
	near      bool // there may be some
	last      world.BodyID
	direction geom.Vec3 // in which last was pushed in the previous tick
	allowed   float64   // the speed that way which the step has left a physics-driven character
	met       world.Hit // the first side of one that has stopped a move of this sub-step
	pushes    []bodyPush
}

// PushBody gives a rigid body an impulse, in kg·cm/s, at the end of the tick. It does nothing to anything else.
// With upTo above 0, it gives only as much as brings the body to that speed along the impulse.
func (t *Tick) PushBody(body world.BodyID, impulse physics.Impulse, upTo float64) {
	const most = 1e20
	if !(impulse.Linear.Len() < most && impulse.Angular.Len() < most && upTo < most) || !collide.InBounds(impulse.Point) {
		t.Fault("", "an impulse is not finite, or is absurdly large")
	} else if t.world.MassOf(body) > 0 {
		t.pushing.pushes = append(t.pushing.pushes, bodyPush{impulse, body, t.id, upTo})
	}
}

// tumbles reports whether a rigid body turns too fast to carry a character, which it would fling.
// A turntable that outweighs the character carries it at any speed.
func (e *environment) tumbles(body world.BodyID, s *State, set *Set) bool {
	const fastest = 90 // degrees a second
	if !e.world.HasBodies() {
		return false
	}
	spin := e.world.SpinOf(body)
	if e.world.MassOf(body) > set.settings.Mass {
		spin = spin.Flatten(s.up)
	}
	return spin.LenSq() > fastest*fastest
}

// beginAmongBodies takes the step's blows, and starts this tick's push afresh.
func (t *Tick) beginAmongBodies() {
	if t.s.has(flagPhysical) {
		p := t.set.pressureOf(t.s)
		t.pushing.last, t.pushing.direction, t.pushing.allowed, *p = p.Pushed, p.Direction, -physics.MaxSpeed, pressure{}
	}
	t.takeBlows()
}

func (t *Tick) takeBlows() {
	first, _ := slices.BinarySearchFunc(t.blows, t.id, func(b blow, id ID) int { return cmp.Compare(b.to, id) })
	for i := first; i < len(t.blows) && t.blows[i].to == t.id; i++ {
		switch b := &t.blows[i]; {
		case b.impulse == 0:
			t.pushing.allowed = b.speed
		case !t.inMove && b.from != t.pushing.last && b.from != t.s.floor.Body:
			t.takeBlow(b)
		}
	}
}

func (t *Tick) takeBlow(b *blow) {
	const noticed = 50 // cm/s, beyond what gravity gives in a tick
	s, driven := t.Settings(), t.s.has(flagDriven)
	if !driven && !s.EnablePhysicsInteraction || s.Immovable || t.intangible() {
		return
	}
	mass := t.mass()
	speed, lacking := b.impulse/mass, b.speed-t.s.velocity.Add(t.baseVelocity()).Dot(b.direction)
	way := b.direction
	if t.s.Grounded() {
		way = way.Flatten(t.s.up)
	}
	if !driven { // to the engine it was infinitely heavy, but of limited strength
		speed = max(b.impulse/(mass+b.mass), min(speed, lacking))
		// The two share the speed at which the body still comes on.
		shared := max(min(lacking, b.speed-t.baseVelocity().Dot(b.direction))-speed, 0) * b.mass / (mass + b.mass)
		speed += shared
		away := b.point.Sub(t.s.position).Flatten(t.s.up).Unit()
		t.PushBody(b.from, physics.Impulse{Linear: away.Scale(s.RepulsionForce*mass*t.dt).AddScaled(way, -shared*mass)}, 0)
	}
	t.SetVelocity(t.s.velocity.AddScaled(way, speed))
	if closing := b.impulse/b.mass + lacking; closing > noticed+geom.Mul(2*standardGravity, t.dt) {
		t.Emit(Event{Kind: EventStruck, Value: speed, Point: b.point, Normal: b.direction, Body: b.from})
	}
}

func (t *Tick) mass() float64 {
	return geom.Clamp(t.Settings().Mass, physics.MinMass*100, physics.MaxMass)
}

// holdOffBodies is for a character that has no short way out of an overlap. If it is only a little way into
// rigid bodies, it stays there, and they give way in the next step. The result is false, and nothing has changed, if not.
func (t *Tick) holdOffBodies(from geom.Vec3) bool {
	was, deepest := t.s.position, 0.0
	if t.Place(from); !t.view.NearBodies(new(t.s.Shape()).Bounds().Grow(disturbMargin)) {
		t.Place(was)
		return false
	}
	t.view.IgnoreBodies(true)
	_, free := t.pushAheadOfBody(t.from, math.Inf(1))
	t.view.IgnoreBodies(false)
	t.contacts = t.view.OverlapShape(new(t.s.Shape()), t.contacts[:0])
	for _, contact := range t.contacts {
		deepest = max(deepest, contact.Depth)
	}
	if free && deepest < geom.Mul(BodyOverlap, t.s.radius) {
		return true
	}
	t.Place(was)
	return false
}

// BodyOverlap, as a share of its radius, is how far a rigid body may press into a character that cannot give way, before it crushes it.
const BodyOverlap = 0.5

// noteBody is told of all that stops a move. What the character holds on to, it does not push.
func (t *Tick) noteBody(hit *world.Hit) {
	const side = 0.5 // of a normal
	pushable := t.world.MassOf(hit.Body) > 0 || hit.Body >= collide.FirstBody && t.s.has(flagDriven)
	if pushable && hit.Body != t.heldBody() && t.executing && t.pushing.met.Body == 0 && hit.Normal.Flatten(t.s.up).Len() > side && !t.Walkable(hit.Normal, hit.Tag) {
		t.pushing.met = *hit
	}
}

// pushBodies follows a sub-step. A body that has stopped the character is pushed, and one that it has
// got over or round is only touched.
func (t *Tick) pushBodies(before, wished geom.Vec3) {
	const reach, stopped = 3, 1e-3 // cm, and cm/s
	s, hit := t.Settings(), t.pushing.met
	if t.pushing.met.Body = 0; !s.EnablePhysicsInteraction && !s.PhysicsDriven {
		return
	}
	blocked := hit.Body != 0
	if !blocked && (t.pushing.last == 0 || !t.SweepFrom(t.s.position, t.pushing.direction.Scale(reach), &hit) || hit.Body != t.pushing.last) {
		return
	}
	direction := hit.Normal.Flatten(t.s.up).Unit().Neg()
	speed, left := wished.Dot(direction), t.s.velocity.Dot(direction)
	if speed <= 0 {
		return
	}
	if blocked && speed-left < stopped && hit.Body != t.pushing.last {
		t.touchBody(hit.Body, direction, speed)
		return
	}
	base, point := t.baseVelocity(), t.pushPoint(&hit, direction)
	theirs := t.VelocityOf(hit.Body, point).Sub(base).Dot(direction)
	// The character keeps up with the body. On first meeting it, it keeps its momentum for the step that follows.
	kept := theirs
	if t.pushing.last == 0 {
		kept = max(kept, before.Dot(direction))
	} else if hit.Body == t.pushing.last {
		kept = max(kept, t.pushing.allowed-base.Dot(direction))
	}
	t.SetVelocity(t.s.velocity.AddScaled(direction, max(min(kept, speed)-left, 0)))
	t.s.flags |= flagPhysical
	p := t.set.pressureOf(t.s)
	if *p = (pressure{Pushed: hit.Body, Point: point, Direction: direction, Speed: min(speed+base.Dot(direction), physics.MaxSpeed)}); !s.PhysicsDriven {
		t.pushAsKinematic(p, theirs)
	}
}

// pushAsKinematic follows the settings that bear Unreal's names.
func (t *Tick) pushAsKinematic(p *pressure, theirs float64) {
	const atRest = 1e-3 // cm/s
	s, scale := t.Settings(), 1.0
	if s.PushForceScaledToMass {
		scale = t.world.MassOf(p.Pushed)
	}
	if p.Force = s.PushForceFactor * scale; !s.ScalePushForceToVelocity {
		p.Speed = physics.MaxSpeed / 2
	}
	if t.pushing.last == 0 && theirs < atRest && theirs > -atRest && p.Speed > 0 {
		t.PushBody(p.Pushed, physics.Impulse{Linear: p.Direction.Scale(s.InitialPushForceFactor * scale), Point: p.Point, AtPoint: true}, p.Speed)
	}
}

// pushPoint is as near to being in line with the body's centre as the character reaches, so that a
// crate slides straight and does not tip.
func (t *Tick) pushPoint(hit *world.Hit, direction geom.Vec3) geom.Vec3 {
	if hit.Body >= collide.FirstBody {
		return hit.Point
	}
	up, half := t.s.up, t.s.HalfHeight()
	pose, _ := t.world.PoseAt(hit.Body, t.end)
	height := geom.Clamp(pose.Position.Sub(t.s.position).Dot(up), -half, half)
	if s := t.Settings(); s.PushForceUsingZOffset {
		bounds := t.world.BoundsAt(hit.Body, t.end)
		height = bounds.Center().Sub(t.s.position).Dot(up) + geom.Mul(s.PushForcePointZOffsetFactor, bounds.Size().Dot(up.Abs())/2)
	}
	side := up.Cross(direction)
	width := new(t.s.Shape()).Extent(side)
	across := geom.Clamp(pose.Position.Sub(t.s.position).Dot(side), -width, width)
	return t.s.position.Add(hit.Point.Sub(t.s.position).Along(direction)).AddScaled(up, height).AddScaled(side, across)
}

// touchBody kicks a body that is too low to stop the character.
func (t *Tick) touchBody(body world.BodyID, direction geom.Vec3, speed float64) {
	s := t.Settings()
	size := speed * s.TouchForceFactor
	if s.TouchForceScaledToMass {
		size *= t.world.MassOf(body)
	}
	if s.MaxTouchForce >= 0 {
		size = min(size, s.MaxTouchForce)
	}
	t.PushBody(body, physics.Impulse{Linear: direction.Scale(max(size, s.MinTouchForce))}, 0)
}

// stampOnFloor gives a body under a physics-driven character the blow of a landing or a jump.
func (t *Tick) stampOnFloor(speed float64) {
	const light = 0.1 // of the character's mass; such a body would shoot out from under it
	if floor, mass := t.world.MassOf(t.s.floor.Body), t.mass(); floor > light*mass && speed > 0 {
		t.PushBody(t.s.floor.Body, physics.Impulse{Linear: t.s.up.Scale(-speed * mass * floor / (mass + floor)), Point: t.s.floor.Point, AtPoint: true}, 0)
	}
}

// nearBodies is asked of every character in every tick, if the world has a body.
func (t *Tick) nearBodies() bool {
	const touching = 3 // cm; more than the gap under the feet
	reach := touching + t.s.moved.Len()
	if t.s.has(flagShaped) || t.s.up.Z != 1 {
		return t.view.NearBodies(new(t.s.Shape()).Bounds().Grow(reach))
	}
	half := geom.V(t.s.radius+reach, t.s.radius+reach, t.s.halfHeight+reach)
	return t.view.NearBodies(geom.Box{Min: t.s.position.Sub(half), Max: t.s.position.Add(half)})
}

// storePressure leaves in the state what the engine must know of the character, if anything.
func (t *Tick) storePressure() {
	s, p := t.Settings(), t.set.pressureOf(t.s)
	ragdoll := t.mode.traits.Ragdoll
	driven := s.PhysicsDriven && !t.intangible() && !s.Immovable
	t.s.setFlag(flagDriven, driven)
	if t.s.setFlag(flagPhysical, ragdoll || driven || p.Pushed != 0 || t.nearBodies()); !t.s.has(flagPhysical) {
		*p = pressure{}
		return
	}
	mass := t.mass()
	weight := max(-t.Gravity().Dot(t.s.up), 0) * mass
	switch {
	case ragdoll:
		if *p = (pressure{Mass: mass, Height: 2 * t.StandingShape().Half.Z}); t.world.HasVolumes() {
			p.Force = mass * standardGravity * s.Buoyancy
		}
	case driven:
		p.Mass, p.Weight, p.Force = mass, weight, mass*s.MaxAcceleration
	case s.EnablePhysicsInteraction:
		p.Weight = weight * s.StandingDownwardForceScale
	}
	t.set.layout[t.set.pressureAt:].Clean(t.s.words()[t.set.pressureAt:])
}
