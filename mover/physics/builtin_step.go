package physics

import (
	"cmp"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/convex"
	"github.com/footwork-go/footwork/mover/physics/internal/mat3"
	"github.com/footwork-go/footwork/mover/physics/internal/solver"
	"github.com/footwork-go/footwork/mover/world"
)

// contactMargin, in cm, is the gap at which bodies at rest have a contact. To that is added all that the step might close.
const contactMargin = 1

// stepper is the scratch space of a step.
type stepper struct {
	step        Step
	seconds     float64
	leastMargin float64
	view        world.View

	work     []bodyWork // by slot
	contacts []contact
	drives   []drive
	islands  islands
	solver   solver.Island
	solved   []int32        // the contacts that it has
	points   []solver.Point // and theirs
	arms     []solver.Arms

	collider    convex.Collider
	mesh        convex.MeshCollider
	customs     customCollider
	hasCustom   bool
	kinematic   convex.Shape
	surfaces    []surface
	faces       []world.Face
	changes     []world.Change
	volumes     []world.Volume
	found       []int32
	spareForces [2][]contactForces
}

// bodyWork is what a step knows of an awake body.
type bodyWork struct {
	rotation mat3.M
	travel   geom.Vec3 // in this step, if nothing stops it
	stray    float64   // how much farther turning or a drive may take its surface
	struck   float64   // and how much farther a blow may
	sunk     float64   // how far it is in the level

	paired     bool // it has its contacts with other bodies
	restless   bool // it must not fall asleep
	weightless bool

	firstContact, lastContact int32 // of the list that it owns
	parent, island, inSolver  int32
}

// drive is a [Drive] whose bodies are there.
type drive struct {
	*Drive
	body, ground int32
}

// driven returns the slot of the body, or else of the ground.
func (d *drive) driven() int32 {
	if d.body == noSlot {
		return d.ground
	}
	return d.body
}

func (e *builtin) Step(s Step) {
	e.settle()
	if e.contacts = e.contacts[:0]; s.Until <= s.From || s.Until-s.From < 0 || len(e.bodies) == 0 {
		return
	}
	e.begin(s)
	e.wakeNearChanges()
	e.findDrives()
	if len(e.awake)+len(s.Kinematics) > 0 {
		e.findContacts()
		e.settle()
		e.solveIslands()
		e.settle()
	}
	e.step = Step{}
}

func (e *builtin) begin(s Step) {
	e.step, e.seconds = s, (s.Until - s.From).Seconds()
	e.leastMargin = contactMargin + geom.Mul(e.config.Gravity.Len()*e.seconds, e.seconds)
	e.view.Reset(s.World, s.Until)
	e.view.SetOneWay(s.OneWay, cmp.Or(e.config.Gravity.Neg().Unit(), geom.Vec3{Z: 1}))
	e.customs.custom, e.hasCustom = e.view.Custom()
}

func (e *builtin) findDrives() {
	e.drives = e.drives[:0]
	for i := range e.step.Drives {
		d := drive{Drive: &e.step.Drives[i], body: noSlot, ground: noSlot}
		if !e.has(cmp.Or(d.Body, d.Ground)) || d.Check() != nil {
			continue
		}
		if slot, ok := e.slotOf(d.Body); ok {
			d.body = slot
			e.wake(slot)
		}
		if slot, ok := e.slotOf(d.Ground); ok {
			d.ground = slot
			e.wake(slot)
		}
		e.drives = append(e.drives, d)
	}
}

// prepare starts the work on the awake bodies from a place in their list on.
func (e *builtin) prepare(first int) {
	for _, slot := range e.awake[first:] {
		b, w := &e.bodies[slot], &e.work[slot]
		*w = bodyWork{firstContact: noSlot, parent: slot, restless: b.spec.NeverSleep}
		w.rotation, w.travel = mat3.Rotation(b.rotation), b.velocity.Scale(e.seconds)
		w.stray = geom.Mul(min(b.spin.Len()*e.seconds, 1), b.spec.solid.Arm())
		e.placeInGrid(slot)
	}
}

func (e *builtin) prepareDrives() {
	for _, d := range e.drives {
		b, w, target := &e.bodies[d.driven()], &e.work[d.driven()], d.Velocity
		if d.body == noSlot {
			target = target.Neg()
		}
		most := (d.MaxForce + max(d.MaxLift, d.MaxPress)) / b.spec.Mass * e.seconds
		w.stray += geom.Mul(min(target.Distance(b.velocity), most), e.seconds)
		w.restless, w.weightless = true, w.weightless || d.Weightless
		e.placeInGrid(d.driven())
	}
}

func (e *builtin) placeInGrid(slot int32) {
	b, w := &e.bodies[slot], &e.work[slot]
	e.grid.Set(slot, swept(shifted(b.spec.solid.Bounds(&w.rotation), b.position), w.travel).Grow(w.stray))
}

func swept(box geom.Box, travel geom.Vec3) geom.Box { return box.Union(shifted(box, travel)) }

func (e *builtin) Contacts(into []Contact) []Contact {
	for i := range e.contacts {
		c := &e.contacts[i]
		if !(c.impulse > 0 && c.impulse < maxForce) {
			continue
		}
		report := Contact{Body: c.forces.body, Piece: c.piece, Tag: c.tag, Point: c.point, Normal: c.normal, Impulse: c.impulse}
		switch c.forces.kind {
		case withBody:
			report.Other = BodyID(c.forces.other)
		case withKinematic:
			report.Kinematic = c.forces.other
		}
		into = append(into, report)
	}
	return into
}
