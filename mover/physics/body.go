package physics

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/convex"
	"github.com/footwork-go/footwork/mover/physics/internal/solver"
)

// Limits of a body.
const (
	// MinMass and MaxMass are in kg.
	MinMass, MaxMass = 1e-3, 1e7
	// MaxSpeed is in cm/s. An engine slows a body that would go faster.
	MaxSpeed = solver.MaxSpeed
	// MaxSpin is in degrees a second. An engine may hold all but spheres to less.
	MaxSpin = 36_000
)

// DefaultFriction is the friction that [NewBody] gives.
const DefaultFriction = 0.6

// Motion is where a body is, and how it moves.
type Motion struct {
	// Pose places the body's shape. A zero rotation means none.
	geom.Pose
	// Velocity, in cm/s, is that of the centre of mass.
	Velocity geom.Vec3
	// Spin is along the axis of the turning, in degrees a second.
	Spin geom.Vec3
}

// VelocityAt returns the velocity of a point in the world that goes with a body whose origin is its centre of mass.
func (m *Motion) VelocityAt(point geom.Vec3) geom.Vec3 {
	return m.Velocity.AddScaled(m.Spin.Cross(point.Sub(m.Position)), radians)
}

// Check returns a [*FieldError] if something is wrong.
func (m *Motion) Check() error {
	var c checker
	c.motion(m)
	return c.err
}

// Body describes a rigid body, whose mass is spread evenly through its shape.
// Zero means zero in every field, so start from [NewBody].
type Body struct {
	Shape Shape
	Mass  float64
	// Friction is multiplied by that of the level's surface. Between bodies it is the geometric mean of theirs.
	Friction float64
	// RollingFriction slows a sphere or a capsule that rolls. It is the slope, as rise over run, on which it stays put.
	RollingFriction float64
	// Bounce, from 0 to 1, is the share of its speed that an impact gives back. Between bodies it is the greater of theirs.
	Bounce float64
	// Damping and SpinDamping are the rates, per second, at which its velocity and its spin die away.
	Damping, SpinDamping float64
	// Group, unless it is zero, keeps it from colliding with the bodies and kinematic shapes of the same group.
	Group uint64
	// LockRotation leaves its turning to [Engine.SetMotion] alone.
	LockRotation bool
	NeverSleep   bool

	Motion
}

// NewBody returns a body at rest with the default friction, and enough resistance that a ball stops rolling.
func NewBody(shape Shape, mass float64, at geom.Vec3) Body {
	b := Body{Shape: shape, Mass: mass, Friction: DefaultFriction, SpinDamping: 0.05}
	if b.Pose = (geom.Pose{Position: at, Rotation: geom.Identity()}); shape.Kind == Sphere || shape.Kind == Capsule {
		b.RollingFriction, b.SpinDamping = 0.03, 0.5
	}
	return b
}

// Check returns a [*FieldError] if something is wrong.
func (b *Body) Check() error {
	_, err := b.build(new(convex.Shape))
	return err
}

// build checks the body, and makes its shape as [Shape.build] does.
func (b *Body) build(s *convex.Shape) (center geom.Vec3, err error) {
	const maxDamping = 1000
	var c checker
	c.shape(&b.Shape)
	c.within("mass", b.Mass, MinMass, MaxMass, " kg")
	c.within("friction", b.Friction, 0, maxFriction, "")
	c.within("rolling_friction", b.RollingFriction, 0, 1, "")
	c.within("bounce", b.Bounce, 0, 1, "")
	c.within("damping", b.Damping, 0, maxDamping, "")
	c.within("spin_damping", b.SpinDamping, 0, maxDamping, "")
	if c.motion(&b.Motion); c.err != nil {
		return center, c.err
	}
	center, ok := b.Shape.build(s)
	c.require(ok, "points", "make a flat hull; a body needs some thickness every way")
	return center, c.err
}
