package solver

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/mat3"
)

// maxTurnBack, in radians a second, is the fastest that a joint is turned back to where it may be.
const maxTurnBack = 10

// JointSpec is what stays the same about a joint. Its axis is the Z of each frame.
type JointSpec struct {
	FrameA, FrameB geom.Pose // from each body's centre of mass, in its own axes
	Hinge          bool      // the axes stay in line
	Swing          float64   // otherwise, the most that they may part
	Limited        bool
	Min, Max       float64 // how far A may twist about the axis, if limited
	Friction       float64 // a torque
}

// JointForces is the forces and torques on A. They are impulses during the step.
type JointForces struct {
	Anchor, Align, Friction geom.Vec3
	Limits                  [limitCount]float64
}

const (
	minTwist = iota
	maxTwist
	maxSwing
	limitCount
)

// Joint holds a point of A to a point of B, and limits how they turn.
type Joint struct {
	A, B   *Body
	Spec   *JointSpec
	Forces JointForces // the last step's going in, and this one's coming out

	armA, armB, apart   geom.Vec3
	anchorMass          mat3.M
	invInertia, inertia mat3.M // of turning one against the other
	axis, misalignment  geom.Vec3
	limits              [limitCount]limit
	maxFriction         float64
}

// limit keeps an angle, which grows as A turns about axis, from going under zero. A zero axis is none.
type limit struct {
	axis  geom.Vec3
	angle float64
}

func (j *Joint) prepare(h float64) {
	j.scaleForces(h)
	j.invInertia = j.A.InvInertia.AddScaled(j.B.InvInertia, 1)
	j.inertia, j.maxFriction = j.invInertia.Inverse(), geom.Mul(j.Spec.Friction, h)
	j.measure()
}

func (j *Joint) scaleForces(by float64) {
	f := &j.Forces
	f.Anchor, f.Align, f.Friction = f.Anchor.Scale(by), f.Align.Scale(by), f.Friction.Scale(by)
	for i := range f.Limits {
		f.Limits[i] *= by
	}
}

// measure finds the joint's errors, and the directions that mend them.
func (j *Joint) measure() {
	const radians = math.Pi / 180
	a, b, spec := j.A, j.B, j.Spec
	j.armA, j.armB = a.Rotation.Rotate(spec.FrameA.Position), b.Rotation.Rotate(spec.FrameB.Position)
	j.apart = a.Position.Sub(b.Position).Add(a.moved.Sub(b.moved)).Add(j.armA.Sub(j.armB))
	response := func(d geom.Vec3) geom.Vec3 { return a.response(j.armA, d).Add(b.response(j.armB, d)) }
	k := mat3.M{X: response(geom.Vec3{X: 1}), Y: response(geom.Vec3{Y: 1}), Z: response(geom.Vec3{Z: 1})}
	j.anchorMass = k.Inverse()

	frameA, frameB := a.Rotation.Mul(spec.FrameA.Rotation), b.Rotation.Mul(spec.FrameB.Rotation)
	axisA, axisB := frameA.Rotate(geom.Vec3{Z: 1}), frameB.Rotate(geom.Vec3{Z: 1})
	j.axis, j.misalignment = axisB, axisB.Cross(axisA)
	j.Forces.Align = j.Forces.Align.Flatten(j.axis)
	if !spec.Hinge {
		swing := geom.Mul(geom.Atan2(j.misalignment.Len(), axisA.Dot(axisB)), radians)
		j.limits[maxSwing] = limit{j.misalignment.Unit().Neg(), spec.Swing - swing}
	}
	if spec.Limited {
		// The angle is taken from the middle of the range, so that it wraps round as far from both limits as can be.
		turn, middle, half := frameB.Inverse().Mul(frameA), geom.Mul(spec.Min+spec.Max, 0.5), geom.Mul(spec.Max-spec.Min, 0.5)
		twist := geom.Mul(geom.WrapDegrees(geom.Mul(2, geom.Atan2(turn.Z, turn.W))-middle/radians), radians)
		axis := axisA.Add(axisB).Scale(1 / max(1+axisA.Dot(axisB), 0.1))
		j.limits[minTwist], j.limits[maxTwist] = limit{axis, half + twist}, limit{axis.Neg(), half - twist}
	}
}

func (j *Joint) twist(angular geom.Vec3) {
	j.A.Spin, j.B.Spin = j.A.Spin.Add(j.A.InvInertia.Apply(angular)), j.B.Spin.Sub(j.B.InvInertia.Apply(angular))
}

func (j *Joint) pull(impulse geom.Vec3) {
	j.A.push(impulse, j.armA.Cross(impulse))
	j.B.push(impulse.Neg(), impulse.Cross(j.armB))
}

func (j *Joint) warmStart() {
	angular := j.Forces.Align.Add(j.Forces.Friction)
	for i := range j.limits {
		angular = angular.AddScaled(j.limits[i].axis, j.Forces.Limits[i])
	}
	j.twist(angular)
	j.pull(j.Forces.Anchor)
}

func (j *Joint) solve(pass *pass) {
	f := &j.Forces
	if j.maxFriction > 0 {
		friction := f.Friction.Sub(j.inertia.Apply(j.spin()))
		if j.Spec.Hinge {
			friction = f.Friction.Sub(j.spin().Scale(inverse(j.axis.Dot(j.invInertia.Apply(j.axis))))).Along(j.axis)
		}
		friction = friction.ClampLen(j.maxFriction)
		j.twist(friction.Sub(f.Friction))
		f.Friction = friction
	}
	for i := range j.limits {
		j.solveLimit(&j.limits[i], &f.Limits[i], pass)
	}
	if j.Spec.Hinge {
		j.solveAlignment(pass)
	}
	speed := j.A.velocityAt(j.armA).Sub(j.B.velocityAt(j.armB)).Add(j.apart.Scale(pass.stiffness).ClampLen(10 * MaxPushOut))
	change := j.anchorMass.Apply(speed).Scale(-pass.share).AddScaled(f.Anchor, -pass.leak)
	f.Anchor = f.Anchor.Add(change)
	j.pull(change)
}

func (j *Joint) spin() geom.Vec3 { return j.A.Spin.Sub(j.B.Spin) }

func (j *Joint) solveLimit(l *limit, impulse *float64, pass *pass) {
	if l.axis.IsZero() {
		*impulse = 0
		return
	}
	target, share := geom.Mul(-l.angle, pass.rate), 1.0
	if l.angle < 0 {
		target, share = min(geom.Mul(-l.angle, pass.stiffness), maxTurnBack), pass.share
	}
	missing := target - l.axis.Dot(j.spin())
	if missing <= 0 && *impulse == 0 {
		return
	}
	total := max(0, geom.Mul(share, *impulse+geom.Mul(missing, inverse(l.axis.Dot(j.invInertia.Apply(l.axis))))))
	j.twist(l.axis.Scale(total - *impulse))
	*impulse = total
}

// solveAlignment stops the turning across a hinge's axis.
func (j *Joint) solveAlignment(pass *pass) {
	// The impulse that would stop all turning, less the one about the axis that leaves none along it.
	stop, along := j.inertia.Apply(j.spin().AddScaled(j.misalignment, pass.stiffness)), j.inertia.Apply(j.axis)
	stop = stop.AddScaled(along, -stop.Dot(j.axis)*inverse(along.Dot(j.axis)))
	change := stop.Scale(-pass.share).AddScaled(j.Forces.Align, -pass.leak)
	j.Forces.Align = j.Forces.Align.Add(change)
	j.twist(change)
}
