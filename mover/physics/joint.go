package physics

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// JointKind is a kind of joint.
type JointKind uint8

// The kinds of joint.
const (
	// Hinge lets a body turn about the axis only: a door, or a knee.
	Hinge JointKind = iota + 1
	// Cone also lets the body's axis swing away from the other's: a shoulder.
	Cone
)

// Joint holds a body to another at a point. The two do not collide.
// Its angles are zero as the bodies stand when it is added.
type Joint struct {
	Kind JointKind
	Body BodyID
	// To is the other body. Zero means a fixed point in the world.
	To BodyID
	// At and Axis are in the world, as the bodies stand when it is added.
	At, Axis geom.Vec3
	// Min and Max, if Limited, are how far Body may turn about the axis: right-handed, and within ±180°.
	Limited  bool
	Min, Max float64
	// Swing, up to 180°, is how far a cone's axes may part.
	Swing float64
	// Friction is the torque, in kg·cm²/s², that it takes to turn the joint.
	Friction float64
}

// Check returns a [*FieldError] if something is wrong. Exists tells which bodies there are.
func (j *Joint) Check(exists func(BodyID) bool) error {
	var c checker
	c.require(j.Kind == Hinge || j.Kind == Cone, "kind", "must be a hinge or a cone")
	c.require(j.Body != 0 && exists(j.Body), "body", "names no body, so the joint holds nothing")
	c.require(j.To == 0 || exists(j.To), "to", "names no body, so the joint is to nothing")
	c.require(j.To != j.Body, "to", "is the body itself")
	c.vector("at", j.At, world.MaxCoordinate)
	c.vector("axis", j.Axis, world.MaxCoordinate)
	c.require(!j.Axis.Unit().IsZero(), "axis", "must not be zero")
	c.within("limits", j.Min, -180, 180, " degrees")
	c.within("limits", j.Max, -180, 180, " degrees")
	c.require(j.Min <= j.Max, "limits", "must give the lower angle first")
	c.within("swing", j.Swing, 0, 180, " degrees")
	c.within("friction", j.Friction, 0, maxForce, "")
	return c.err
}
