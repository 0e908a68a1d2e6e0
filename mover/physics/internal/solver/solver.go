// Package solver moves one island of rigid bodies through a step.
//
// The step is cut into sub-steps. Each applies the last one's impulses, solves every constraint once
// as a stiff and heavily damped spring, moves the bodies, and solves again without the springs, which
// takes back the speed that they added. This is the scheme that Erin Catto calls a soft step.
//
// Units are cm, kg, seconds and radians.
package solver

import (
	"math"

	"github.com/footwork-go/footwork/internal/prefetch"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/mat3"
)

const (
	// MaxSpeed, in cm/s, bounds the speed of a body.
	MaxSpeed = 50_000
	// maxSubsteps bounds the work of a long step, whose sub-steps are then longer and softer.
	maxSubsteps = 128
)

// Body is a body during a step. One without InvMass keeps its velocity, whatever touches it.
type Body struct {
	Velocity, Spin geom.Vec3
	moved, turned  geom.Vec3 // since the step began
	InvMass        float64
	InvInertia     mat3.M // in the world's axes

	Position geom.Vec3 // of the centre of mass
	Rotation geom.Quat

	Acceleration, SpinAcceleration geom.Vec3
	Drag, SpinDrag                 float64 // per second
	MaxSpin                        float64
}

// Island is bodies and the constraints among them, which point into Bodies.
type Island struct {
	Bodies   []Body
	Contacts []Contact // the last have the last word
	Joints   []Joint
	Drives   []Drive
}

// pass is how one round over the constraints treats their errors.
type pass struct {
	rate float64 // sub-steps a second
	// An error is closed at stiffness times itself a second. Of the impulse that would do so, share
	// is applied, and the rest of what has built up leaks away.
	stiffness, share, leak float64
	relaxing               bool
}

// spring returns a pass in which constraints are springs of a frequency, given in cycles a sub-step.
func spring(rate, cycles, dampingRatio float64) pass {
	angle := geom.Mul(2*math.Pi, cycles)
	damping := geom.Mul(2, dampingRatio) + angle
	leak := 1 / (1 + geom.Mul(angle, damping))
	return pass{rate: rate, stiffness: rate * angle / damping, share: 1 - leak, leak: leak}
}

// The springs of constraints, in cycles a sub-step. A sub-step solves each only once, so with stiffer
// ones a heavy body would shake on a light one for ever.
const (
	contactCycles, contactDamping = 1.0 / 6, 5
	maxContactHertz               = 100
	jointCycles, jointDamping     = 0.25, 2
)

// Solve moves the bodies on by a time, in at least leastRate sub-steps a second, and leaves each
// constraint's forces in it. More sub-steps allow stiffer springs.
func (s *Island) Solve(seconds, leastRate float64) {
	substeps := int(geom.Clamp(math.Ceil(geom.Mul(seconds, leastRate)-1e-6), 1, maxSubsteps))
	h := seconds / float64(substeps)
	rate, length := 1/h, min(1, h*leastRate) // a sub-step that is shorter than need be leaves the springs as they are
	contact := spring(rate, min(contactCycles*length, maxContactHertz*h), contactDamping)
	joint, relax := spring(rate, jointCycles*length, jointDamping), pass{rate: rate, share: 1, relaxing: true}
	s.prepare(h)
	for range substeps {
		s.accelerate(h)
		s.warmStart()
		s.solve(&contact, &joint)
		s.move(h)
		s.solve(&relax, &relax)
	}
	s.finish(min(rate, 4*leastRate)) // as a force, an impact in a very short step would blow up the next
}

func (s *Island) prepare(h float64) {
	for i := range s.Contacts {
		s.Contacts[i].prepare(h)
	}
	for i := range s.Joints {
		s.Joints[i].prepare(h)
	}
}

func (s *Island) accelerate(h float64) {
	for i := range s.Bodies {
		if b := &s.Bodies[i]; b.InvMass != 0 {
			b.Velocity = b.Velocity.AddScaled(b.Acceleration, h).Scale(1 / (1 + geom.Mul(b.Drag, h)))
			b.Spin = b.Spin.AddScaled(b.SpinAcceleration, h).Scale(1 / (1 + geom.Mul(b.SpinDrag, h)))
		}
	}
}

func (s *Island) warmStart() {
	for i := range s.Drives {
		s.Drives[i].warmStart()
	}
	for i := range s.Joints {
		s.Joints[i].warmStart()
	}
	for i := range s.Contacts {
		s.lookAhead(i)
		s.Contacts[i].warmStart()
	}
}

func (s *Island) solve(contact, joint *pass) {
	for i := range s.Drives {
		s.Drives[i].solve(contact)
	}
	for i := range s.Joints {
		s.Joints[i].solve(joint)
	}
	for i := range s.Contacts {
		s.lookAhead(i)
		s.Contacts[i].solve(contact)
	}
}

// lookAhead asks the CPU for a contact that comes soon after this one, in an island too large for its cache.
func (s *Island) lookAhead(i int) {
	const large, ahead = 4096, 3
	if len(s.Contacts) > large && i+2*ahead < len(s.Contacts) {
		prefetch.Slice(s.Contacts[i+2*ahead:][:1])
		prefetch.Slice(s.Contacts[i+ahead].Points)
	}
}

func (s *Island) move(h float64) {
	for i := range s.Bodies {
		b := &s.Bodies[i]
		if b.InvMass != 0 {
			b.limitSpeed()
		}
		b.moved, b.turned = b.moved.AddScaled(b.Velocity, h), b.turned.AddScaled(b.Spin, h)
		if len(s.Joints) > 0 {
			b.Rotation = turn(b.Rotation, b.Spin.Scale(h))
		}
	}
	for i := range s.Joints {
		s.Joints[i].measure()
	}
}

func (b *Body) limitSpeed() {
	if b.Velocity.LenSq() > MaxSpeed*MaxSpeed || b.Spin.LenSq() > b.MaxSpin*b.MaxSpin {
		b.Velocity, b.Spin = b.Velocity.ClampLen(MaxSpeed), b.Spin.ClampLen(b.MaxSpin)
	}
}

func (s *Island) finish(rate float64) {
	for i := range s.Contacts {
		s.Contacts[i].finish(rate)
	}
	for i := range s.Joints {
		s.Joints[i].scaleForces(rate)
	}
	for i := range s.Bodies {
		if b := &s.Bodies[i]; b.InvMass != 0 {
			b.limitSpeed()
			if b.Position = b.Position.Add(b.moved); len(s.Joints) == 0 {
				b.Rotation = turn(b.Rotation, b.turned)
			}
		}
	}
}

// turn returns q turned about an axis whose length is the angle.
func turn(q geom.Quat, by geom.Vec3) geom.Quat {
	const small = 0.25 // radians², up to which two terms of the tangent's series do
	square := by.LenSq()
	if square == 0 {
		return q
	}
	if square > small {
		return geom.AxisAngle(by, math.Sqrt(square)*(180/math.Pi)).Mul(q).Unit()
	}
	v := by.Scale(0.5 + square/24)
	return geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: 1}.Mul(q).Unit()
}

// velocityAt returns the velocity of the point at arm from the centre of mass.
func (b *Body) velocityAt(arm geom.Vec3) geom.Vec3 { return b.Velocity.Add(b.Spin.Cross(arm)) }

// push applies an impulse and an angular impulse.
func (b *Body) push(impulse, angular geom.Vec3) {
	b.Velocity, b.Spin = b.Velocity.AddScaled(impulse, b.InvMass), b.Spin.Add(b.InvInertia.Apply(angular))
}

// response returns the change in the velocity at arm that a unit impulse there makes.
func (b *Body) response(arm, direction geom.Vec3) geom.Vec3 {
	return b.InvInertia.Apply(arm.Cross(direction)).Cross(arm).AddScaled(direction, b.InvMass)
}

// inverse returns 1/x, or zero for a constraint that can move nothing.
func inverse(x float64) float64 {
	if x > 1e-100 {
		return 1 / x
	}
	return 0
}
