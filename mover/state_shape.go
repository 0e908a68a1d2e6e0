package mover

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// body is the state of a character that is not always an upright capsule. Half its height
// is in the core, as is its radius: the less of HalfLength and HalfWidth.
type body struct {
	Kind                  world.ShapeKind
	HalfLength, HalfWidth float64
	Tilt                  geom.Quat // from the frame of forward, left and up to the shape's own axes
	Ground                alignment
}

// body returns the body of a state that has flagShaped.
func (s *State) body() *body { return at[body](s, int(s.bodyAt)) }

// Shape returns the character's collision shape, as it is placed and turned.
func (s *State) Shape() (shape world.Shape) {
	s.fillShape(&shape)
	return shape
}

// fillShape fills in a zero Shape, which costs a sweep much less than a copy of one.
func (s *State) fillShape(shape *world.Shape) {
	shape.Center, shape.Up, shape.Half = s.position, s.up, geom.Vec3{X: s.radius, Y: s.radius, Z: s.halfHeight}
	if s.has(flagShaped) {
		s.fillBody(shape)
	}
}

func (s *State) fillBody(shape *world.Shape) {
	b := s.body()
	shape.Kind, shape.Forward, shape.Half.X, shape.Half.Y = b.Kind, s.forward, b.HalfLength, b.HalfWidth
	if s.Tilted() {
		rotation := s.Rotation()
		shape.Forward, shape.Up = rotation.Rotate(geom.Vec3{X: 1}), rotation.Rotate(geom.Vec3{Z: 1})
	}
}

// Capsule returns the collision shape if that is a capsule, and otherwise [world.Shape.Capsule] of it.
func (s *State) Capsule() world.Capsule {
	if s.has(flagShaped) {
		shape := s.Shape()
		return shape.Capsule()
	}
	return world.Capsule{Center: s.position, Up: s.up, Radius: s.radius, HalfHeight: s.halfHeight}
}

// Shaped reports whether the character's set gives it a shape or a full rotation. If not,
// it is always an upright capsule.
func (s *State) Shaped() bool { return s.has(flagShaped) }

// Radius returns half the shape's width or length, whichever is less.
func (s *State) Radius() float64 { return s.radius }

// HalfHeight returns how far the shape reaches under its centre, as it is turned.
func (s *State) HalfHeight() float64 {
	if s.Tilted() {
		shape := s.Shape()
		return shape.Extent(s.up)
	}
	return s.halfHeight
}

// Feet returns the shape's bottom: the point under its centre that is as low as its lowest.
func (s *State) Feet() geom.Vec3 { return s.position.AddScaled(s.up, -s.HalfHeight()) }

// Rotation turns +X to the shape's own forward axis and +Z to its own up axis.
func (s *State) Rotation() geom.Quat {
	facing := geom.FromBasis(s.forward, s.up)
	if s.Tilted() {
		return facing.Mul(s.body().Tilt)
	}
	return facing
}

// Tilt is the part of [State.Rotation] that yaw and gravity do not account for. Its axes are
// forward, left and up.
func (s *State) Tilt() geom.Quat {
	if s.has(flagShaped) {
		return s.body().Tilt
	}
	return geom.Identity()
}

// PitchAndRoll returns the angles, from -180 to 180, of which [TiltOf] makes the tilt. They
// leave out any turn about the up axis that a spin has put into it.
func (s *State) PitchAndRoll() (pitch, roll float64) {
	if !s.Tilted() {
		return 0, 0
	}
	tilt := s.Tilt()
	nose := tilt.Rotate(geom.Vec3{X: 1})
	pitch = geom.Atan2(nose.Z, math.Copysign(geom.V(nose.X, nose.Y, 0).Len(), nose.X))
	rest := TiltOf(pitch, 0).Inverse().Mul(tilt)
	return pitch, geom.WrapDegrees(geom.Mul(2, geom.Atan2(rest.X, rest.W)))
}

// Tilted reports whether the shape's own axes differ from forward, left and up.
func (s *State) Tilted() bool { return s.has(flagShaped) && s.body().Tilt != geom.Identity() }

// setSize gives the character the kind and the sizes of a shape.
func (s *State) setSize(shape *world.Shape) {
	s.radius, s.halfHeight = min(shape.Half.X, shape.Half.Y), shape.Half.Z
	if s.has(flagShaped) {
		b := s.body()
		b.Kind, b.HalfLength, b.HalfWidth = shape.Kind, shape.Half.X, shape.Half.Y
	}
}

// shapeValid reports whether a tick could have made the state's shape.
func (s *State) shapeValid() bool {
	if !s.has(flagShaped) {
		return s.radius >= collide.MinSize && s.halfHeight >= s.radius && s.halfHeight <= collide.MaxSize
	}
	b := s.body()
	return math.Abs(b.Tilt.Dot(b.Tilt)-1) < unitSlack && math.Abs(s.forward.LenSq()-1) < unitSlack && math.Abs(s.forward.Dot(s.up)) < unitSlack &&
		s.radius == min(b.HalfLength, b.HalfWidth) && collide.SizeValid(b.Kind, geom.V(b.HalfLength, b.HalfWidth, s.halfHeight))
}
