package physics

import (
	"fmt"
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Bounds that no game needs to pass, and within which nothing overflows.
const (
	maxFriction = 100
	maxForce    = 1e20 // also of a torque or an impulse
)

// FieldError says which field of a description is wrong.
type FieldError struct {
	Field   string // in lower case, with underscores: "mass", "half_height"
	Problem string // the rest of a sentence that starts with the field
}

func (e *FieldError) Error() string { return e.Field + " " + e.Problem }

// checker keeps the first problem. It allocates nothing while there is none.
type checker struct{ err error }

func (c *checker) require(ok bool, field, problem string) {
	if !ok && c.err == nil {
		c.err = &FieldError{field, problem}
	}
}

func (c *checker) within(field string, x, least, most float64, unit string) {
	if !(x >= least && x <= most) {
		c.require(false, field, fmt.Sprintf("is %g, and must be from %g to %g%s", x, least, most, unit))
	}
}

func isWithin(v geom.Vec3, most float64) bool {
	return math.Abs(v.X) <= most && math.Abs(v.Y) <= most && math.Abs(v.Z) <= most
}

func (c *checker) vector(field string, v geom.Vec3, most float64) {
	if !isWithin(v, most) {
		c.require(false, field, fmt.Sprintf("is [%g, %g, %g], and each part must be a number within ±%g", v.X, v.Y, v.Z, most))
	}
}

func (c *checker) motion(m *Motion) {
	c.vector("position", m.Position, world.MaxCoordinate)
	c.require(geom.Finite(m.Rotation.Dot(m.Rotation)), "rotation", "must be made of numbers")
	c.vector("velocity", m.Velocity, MaxSpeed)
	c.vector("spin", m.Spin, MaxSpin)
}

func (c *checker) shape(s *Shape) {
	switch s.Kind {
	case Box:
		for _, half := range [...]float64{s.Half.X, s.Half.Y, s.Half.Z} {
			c.within("half", half, MinSize, MaxSize, " cm")
		}
	case Sphere, Capsule:
		if c.within("radius", s.Radius, MinSize, MaxSize, " cm"); s.Kind == Capsule {
			c.within("half_height", s.HalfHeight, s.Radius, MaxSize, " cm")
		}
	case Hull:
		if n := len(s.Points); n < 4 || n > MaxHullPoints {
			c.require(false, "points", fmt.Sprintf("number %d, and a hull takes from 4 to %d", n, MaxHullPoints))
		}
		for i := 0; i < len(s.Points) && c.err == nil; i++ {
			c.vector("points", s.Points[i], world.MaxCoordinate)
		}
		if c.err == nil {
			c.require(isWithin(geom.BoundsOf(s.Points...).Size(), 2*MaxSize), "points", "are more than 2 km apart")
		}
	default:
		c.require(false, "shape", "must be a box, a sphere, a capsule or a hull")
	}
}
