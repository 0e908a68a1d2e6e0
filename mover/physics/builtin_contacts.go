package physics

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/convex"
	"github.com/footwork-go/footwork/mover/physics/internal/mat3"
	"github.com/footwork-go/footwork/mover/physics/internal/solver"
	"github.com/footwork-go/footwork/mover/world"
)

// contact is a manifold in the world's axes. It belongs to the body with the lower slot.
type contact struct {
	body, other int32 // slots
	next        int32 // of the same body
	count       int32
	normal      geom.Vec3
	points      [convex.MaxPoints]convex.Point // from the body's centre of mass

	friction, rolling, bounce, maxForce float64
	velocity, spin                      geom.Vec3 // of what is not a body, at the body's centre of mass
	piece                               world.BodyID
	tag                                 world.Tag

	// The first guess at its forces.
	loads [convex.MaxPoints]float64
	slide geom.Vec3
	twist float64

	// The outcome.
	forces  contactForces
	point   geom.Vec3
	impulse float64
}

// findContacts finds the contacts of all awake bodies, which wake the bodies that they are with.
func (e *builtin) findContacts() {
	e.prepare(0)
	e.prepareDrives()
	for i := range e.step.Kinematics {
		e.collideKinematic(&e.step.Kinematics[i])
	}
	for i := 0; i < len(e.awake); i++ {
		e.collideBodies(e.awake[i])
	}
	if e.step.World != nil {
		for _, slot := range e.awake {
			if e.collideLevel(slot); e.hasCustom {
				e.collideCustom(slot)
			}
		}
	}
}

func (e *builtin) wakeAndPrepare(slot int32) {
	if first := len(e.awake); e.bodies[slot].asleep() {
		e.wake(slot)
		e.prepare(first)
	}
}

// motionOf returns an awake body's rotation, travel and stray, or those of a sleeper.
func (e *builtin) motionOf(slot int32) *bodyWork {
	w := &e.work[slot]
	if b := &e.bodies[slot]; b.asleep() {
		w.rotation, w.travel, w.stray, w.paired = mat3.Rotation(b.rotation), geom.Vec3{}, 0, false
	}
	return w
}

// collide returns where a body meets a shape at a pose, which travels and strays as bodies do.
func (e *builtin) collide(slot int32, shape *convex.Shape, pose geom.Pose, travel geom.Vec3, stray float64) *convex.Manifold {
	b, w := &e.bodies[slot], e.motionOf(slot)
	rotation := mat3.Rotation(b.rotation.Inverse().Mul(pose.Rotation))
	position, motion := w.rotation.Unapply(pose.Position.Sub(b.position)), w.rotation.Unapply(w.travel.Sub(travel))
	return e.collider.Collide(&b.spec.solid, shape, &rotation, position, motion, e.leastMargin+w.stray+stray)
}

// addContact gives an awake body a contact from a manifold in its own space.
func (e *builtin) addContact(slot int32, m *convex.Manifold, kind partner, other uint64) *contact {
	w, index := &e.work[slot], int32(len(e.contacts))
	if w.firstContact == noSlot {
		w.firstContact = index
	} else {
		e.contacts[w.lastContact].next = index
	}
	w.lastContact, e.contacts = index, slices.Grow(e.contacts, 1)[:index+1]
	c := &e.contacts[index]
	c.body, c.other, c.next, c.count, c.normal = slot, noSlot, noSlot, int32(len(m.Points)), w.rotation.Apply(m.Normal)
	c.bounce, c.rolling, c.maxForce = e.bodies[slot].spec.Bounce, e.bodies[slot].spec.rolling, maxForce
	c.velocity, c.spin, c.piece, c.tag = geom.Vec3{}, geom.Vec3{}, 0, 0
	c.loads, c.slide, c.twist = [convex.MaxPoints]float64{}, geom.Vec3{}, 0
	c.forces = contactForces{body: e.bodies[slot].id, kind: kind, other: other}
	for i := range m.Points {
		p := &m.Points[i]
		c.points[i] = convex.Point{OnA: w.rotation.Apply(p.OnA), OnB: w.rotation.Apply(p.OnB), Gap: p.Gap}
	}
	return c
}

func (e *builtin) collideBodies(slot int32) {
	e.work[slot].paired = true
	for _, near := range e.search(e.grid.Box(slot).Grow(e.leastMargin)) {
		if e.work[near].paired && !e.bodies[near].asleep() {
			continue
		}
		first, second := min(slot, near), max(slot, near)
		a, b := &e.bodies[first], &e.bodies[second]
		if sameGroup(a.spec.Group, b.spec.Group) || e.areJoined(first, second) {
			continue
		}
		wa, wb := &e.work[first], e.motionOf(second)
		m := e.collide(first, &b.spec.solid, geom.Pose{Position: b.position, Rotation: b.rotation}, wb.travel, wb.stray)
		if m == nil {
			continue
		}
		e.wakeAndPrepare(near)
		c := e.addContact(first, m, withBody, uint64(b.id))
		c.other, c.friction, c.bounce = second, math.Sqrt(a.spec.Friction*b.spec.Friction), max(a.spec.Bounce, b.spec.Bounce)
		c.rolling = max(a.spec.rolling, b.spec.rolling)
		if closing := c.normal.Dot(wb.travel.Sub(wa.travel)); closing > contactMargin {
			share := b.spec.Mass / (a.spec.Mass + b.spec.Mass)
			wa.struck, wb.struck = max(wa.struck, closing*share), max(wb.struck, closing*(1-share))
		}
	}
}

func sameGroup(a, b uint64) bool { return a == b && a != 0 }

func (e *builtin) areJoined(first, second int32) bool {
	_, found := slices.BinarySearchFunc(e.jointed, [2]int32{first, second}, comparePairs)
	return found
}

func (e *builtin) collideKinematic(k *Kinematic) {
	travel, reach := k.Velocity.Scale(e.seconds), k.Shape.reach()+e.leastMargin
	box := swept(geom.Box{Min: k.Pose.Position, Max: k.Pose.Position}, travel).Grow(reach)
	if !box.Overlaps(box) || len(e.search(box)) == 0 || k.Check() != nil {
		return
	}
	k.Shape.build(&e.kinematic)
	pose := geom.Pose{Position: k.Pose.Position, Rotation: k.Pose.Rotation.Unit()}
	rotation := mat3.Rotation(pose.Rotation)
	box = swept(shifted(e.kinematic.Bounds(&rotation), pose.Position), travel).Grow(e.leastMargin)
	for _, slot := range e.found {
		b, w := &e.bodies[slot], &e.work[slot]
		if sameGroup(b.spec.Group, k.Group) || !e.grid.Box(slot).Overlaps(box) {
			continue
		}
		m := e.collide(slot, &e.kinematic, pose, travel, 0)
		if m == nil {
			continue
		}
		closing := w.rotation.Apply(m.Normal).Dot(travel.Sub(w.travel))
		if b.asleep() && m.LeastGap() >= closing {
			continue
		}
		e.wakeAndPrepare(slot)
		c := e.addContact(slot, m, withKinematic, k.ID)
		c.friction, c.velocity, w.struck = b.spec.Friction*k.Friction, k.Velocity, max(w.struck, closing)
		if c.maxForce = e.forceToMove(b, closing); k.MaxForce > 0 {
			c.maxForce = min(c.maxForce, k.MaxForce)
		}
	}
}

// forceToMove returns a force that takes a body out of the way of something that closes on it by a
// distance in this step, and which the level can still withstand.
func (e *builtin) forceToMove(b *bodyState, closing float64) float64 {
	return b.spec.Mass * (max(closing, 0)/e.seconds + solver.MaxPushOut) * substepRate
}
