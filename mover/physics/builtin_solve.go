package physics

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/convex"
	"github.com/footwork-go/footwork/mover/physics/internal/solver"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// substepRate is the least number of sub-steps in a second. An island that is harder to solve has a multiple.
	substepRate = 240
	// maxTurn, in radians, is the most that a body with corners turns in a step. Its contacts hold for no more.
	maxTurn = math.Pi / 4
)

func (e *builtin) solveIslands() {
	forces := e.awakeForces
	for _, slot := range e.awake {
		e.warmStart(slot, takeForces(&forces, e.bodies[slot].id))
	}
	for i := range e.findIslands() {
		slots, joints := e.islands.bodies.group(i), e.islands.joints.group(i)
		e.loadBodies(slots)
		e.loadContacts()
		e.loadJoints(joints)
		e.loadDrives(e.islands.drives.group(i))
		e.solver.Solve(e.seconds, substepRate*e.difficulty(len(slots)))
		e.storeContacts()
		e.storeJoints(joints)
		e.storeBodies(slots)
		e.sleepIfIdle(slots)
	}
	e.awakeForces = e.awakeForces[:0]
	for _, slot := range e.awake {
		for i := e.work[slot].firstContact; i != noSlot; i = e.contacts[i].next {
			if f := &e.contacts[i].forces; f.count > 0 {
				e.awakeForces = append(e.awakeForces, *f)
			}
		}
	}
}

// difficulty returns how many times the usual sub-steps the loaded island needs. Forces pass
// slowly along joints, up a tall stack, and through a light body from a heavy one.
func (e *builtin) difficulty(bodies int) float64 {
	ratio := 1.0
	compare := func(a, b *solver.Body) {
		if b.InvMass != 0 && a.InvMass != b.InvMass {
			ratio = max(ratio, a.InvMass/b.InvMass, b.InvMass/a.InvMass)
		}
	}
	for i := range e.solver.Contacts {
		compare(e.solver.Contacts[i].A, e.solver.Contacts[i].B)
	}
	for i := range e.solver.Joints {
		compare(e.solver.Joints[i].A, e.solver.Joints[i].B)
	}
	switch {
	case len(e.solver.Joints) > 3: // a ragdoll that hits the ground would come apart for a moment
		return 5
	case ratio > 20:
		return 4
	case ratio > 5 || len(e.solver.Joints) > 0:
		return 2
	case bodies > 5:
		return 1.5
	}
	return 1
}

// loadBodies gives the solver an island's bodies, after one that stands for the world, and lists their contacts.
func (e *builtin) loadBodies(slots []int32) {
	e.solved = e.solved[:0]
	for _, fixed := range [...]bool{false, true} { // what cannot give way has the last word
		for _, slot := range slots {
			for i := e.work[slot].firstContact; i != noSlot; i = e.contacts[i].next {
				if e.contacts[i].forces.kind >= withPlatform == fixed {
					e.solved = append(e.solved, i)
				}
			}
		}
	}
	// Constraints point into the list, so it has room from the start for all that they may add.
	e.solver.Bodies = slices.Grow(e.solver.Bodies[:0], 1+len(slots)+len(e.solved))[:1+len(slots)]
	e.solver.Bodies[0] = solver.Body{Rotation: geom.Identity()}
	hasWater := e.step.World != nil && e.step.World.HasVolumes()
	for i, slot := range slots {
		b, w, s := &e.bodies[slot], &e.work[slot], &e.solver.Bodies[1+i]
		*s = solver.Body{
			Velocity: b.velocity, Spin: b.spin, InvMass: 1 / b.spec.Mass, Position: b.position, Rotation: b.rotation,
			Drag: b.spec.Damping, SpinDrag: b.spec.SpinDamping, MaxSpin: MaxSpin * radians,
		}
		s.InvInertia, w.inSolver = b.spec.invInertia.Rotated(&w.rotation), int32(1+i)
		if b.spec.Shape.Kind != Sphere {
			s.MaxSpin = min(s.MaxSpin, maxTurn/e.seconds)
		}
		if !w.weightless {
			if s.Acceleration = e.config.Gravity; hasWater {
				e.float(slot, s)
			}
		}
	}
}

func (e *builtin) solverBody(slot int32) *solver.Body {
	if slot == noSlot {
		return &e.solver.Bodies[0]
	}
	return &e.solver.Bodies[e.work[slot].inSolver]
}

func (e *builtin) loadContacts() {
	e.solver.Contacts = resized(e.solver.Contacts, len(e.solved))
	e.points, e.arms = resized(e.points, convex.MaxPoints*len(e.solved)), resized(e.arms, convex.MaxPoints*len(e.solved))
	points, arms := e.points, e.arms
	for i, index := range e.solved {
		c, s := &e.contacts[index], &e.solver.Contacts[i]
		s.A, s.B = e.solverBody(c.body), e.solverBody(c.other)
		var between geom.Vec3
		if c.other != noSlot {
			between = s.A.Position.Sub(s.B.Position)
		} else if !c.velocity.IsZero() || !c.spin.IsZero() {
			e.solver.Bodies = append(e.solver.Bodies, solver.Body{Velocity: c.velocity, Spin: c.spin, Rotation: geom.Identity()})
			s.B = &e.solver.Bodies[len(e.solver.Bodies)-1]
		}
		s.Normal, s.Friction, s.Bounce, s.MaxForce = c.normal, c.friction, c.bounce, c.maxForce
		s.Points, s.Arms, points, arms = points[:c.count], arms[:c.count], points[c.count:], arms[c.count:]
		s.Rolling, s.Slide, s.Twist = c.rolling, c.slide, c.twist
		for k := range c.points[:c.count] {
			from, p := &c.points[k], &s.Points[k]
			s.Arms[k].A, s.Arms[k].B, p.Gap, p.Force = from.OnA, from.OnB.Add(between), from.Gap, c.loads[k]
		}
	}
}

func (e *builtin) storeContacts() {
	for i, index := range e.solved {
		c, s := &e.contacts[index], &e.solver.Contacts[i]
		b := &e.bodies[c.body]
		c.forces.keep(s, b.spec.solid.Outer)
		if c.impulse, c.point = s.Impulse, b.position.Add(s.Center); c.impulse > 0 && c.forces.kind == withKinematic {
			e.work[c.body].restless = true // nothing would wake it when the shape leaves
		}
	}
}

func (e *builtin) loadJoints(slots []int32) {
	e.solver.Joints = e.solver.Joints[:0]
	for _, slot := range slots {
		j := &e.joints[slot]
		e.solver.Joints = append(e.solver.Joints, solver.Joint{A: e.solverBody(j.body), B: e.solverBody(j.other), Spec: &j.spec.solved, Forces: j.forces})
	}
}

func (e *builtin) storeJoints(slots []int32) {
	for i, slot := range slots {
		j := &e.joints[slot]
		j.forces = e.solver.Joints[i].Forces
		for _, x := range j.numbers() {
			*x = float64(narrow(*x))
		}
	}
}

func (e *builtin) loadDrives(indices []int32) {
	e.solver.Drives = e.solver.Drives[:0]
	for _, i := range indices {
		d := &e.drives[i]
		ground := e.solverBody(d.ground)
		e.solver.Drives = append(e.solver.Drives, solver.Drive{
			A: e.solverBody(d.body), B: ground, ArmB: d.Point.Sub(ground.Position), Velocity: d.Velocity, Up: upOrZ(d.Up),
			MaxForce: d.MaxForce, MaxLift: d.MaxLift, MaxPress: d.MaxPress,
		})
	}
}

func (e *builtin) storeBodies(slots []int32) {
	limits := geom.Box{}.Grow(4 * world.MaxCoordinate)
	for _, slot := range slots {
		b, s := &e.bodies[slot], e.solverBody(slot)
		from, rotation := b.position, b.rotation
		b.position, b.rotation, b.velocity, b.spin = s.Position, s.Rotation, s.Velocity, s.Spin
		if !b.isSound() || !limits.Contains(b.position) {
			b.position, b.rotation, b.velocity, b.spin = from, rotation, geom.Vec3{}, geom.Vec3{}
		}
		e.keepOutOfLevel(slot, from)
		// Being pushed out of an overlap moves a body, and gives it no speed.
		speed := max(b.velocity.Len(), b.position.Distance(from)/e.seconds) + geom.Mul(b.spin.Len(), b.spec.solid.Outer)
		if speed > sleepSpeed || e.work[slot].restless {
			b.idle = 0
		} else {
			b.idle += min(e.step.Until-e.step.From, timeToSleep-b.idle)
		}
	}
}
