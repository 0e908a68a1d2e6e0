package mover

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Pose is where to draw a character.
type Pose struct {
	Position           mgl64.Vec3 // of the shape's centre
	Feet               mgl64.Vec3 // its bottom, which holds still through a crouch
	Rotation           mgl64.Quat // turns +X to the shape's own forward and +Z to its own up
	Radius, HalfHeight float64    // the radius is the less of HalfLength and HalfWidth

	Shape                 world.ShapeKind
	HalfLength, HalfWidth float64

	yUp bool
}

// Pose returns where to draw a character in this state.
func (s *State) Pose() Pose {
	shape := s.Shape()
	return Pose{s.position.MGL(), s.Feet().MGL(), s.Rotation().MGL(), s.radius, s.halfHeight, shape.Kind, shape.Half.X, shape.Half.Y, false}
}

// Blend returns the pose a share of the way from p to next. Of two kinds of shape, it has the next.
func (p Pose) Blend(next Pose, share float64) Pose {
	return Pose{
		geom.FromMGL(p.Position).Lerp(geom.FromMGL(next.Position), share).MGL(),
		geom.FromMGL(p.Feet).Lerp(geom.FromMGL(next.Feet), share).MGL(),
		geom.QuatFromMGL(p.Rotation).Nlerp(geom.QuatFromMGL(next.Rotation), share).MGL(),
		geom.Lerp(p.Radius, next.Radius, share), geom.Lerp(p.HalfHeight, next.HalfHeight, share),
		next.Shape, geom.Lerp(p.HalfLength, next.HalfLength, share), geom.Lerp(p.HalfWidth, next.HalfWidth, share), p.yUp,
	}
}

// Matrix returns the transform of a model whose origin is at its feet. A tilted model turns about the shape's centre.
func (p Pose) Matrix() mgl64.Mat4 {
	q := geom.QuatFromMGL(p.Rotation)
	x, y, z := q.Rotate(geom.Vec3{X: 1}), q.Rotate(geom.Vec3{Y: 1}), q.Rotate(geom.Vec3{Z: 1})
	up := z
	if p.yUp {
		up = y
	}
	origin := geom.FromMGL(p.Feet)
	if p.HalfLength > 0 { // a pose that a game has filled in may have only feet
		origin = geom.FromMGL(p.Position).AddScaled(up, -p.HalfHeight)
	}
	return mgl64.Mat4{x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, origin.X, origin.Y, origin.Z, 1}
}

const centimetresPerMetre = 100

// YUpMetres returns the pose for a renderer that has Y up and works in metres, as glTF
// does. Its rotation turns +X to the character's forward and +Y to its up.
func (p Pose) YUpMetres() Pose {
	v := p.Rotation.V
	return Pose{
		ToYUpMetres(p.Position), ToYUpMetres(p.Feet), mgl64.Quat{W: p.Rotation.W, V: mgl64.Vec3{v[0], v[2], -v[1]}},
		p.Radius / centimetresPerMetre, p.HalfHeight / centimetresPerMetre,
		p.Shape, p.HalfLength / centimetresPerMetre, p.HalfWidth / centimetresPerMetre, true,
	}
}

// ToYUpMetres converts a position or a velocity to Y up, in metres.
func ToYUpMetres(v mgl64.Vec3) mgl64.Vec3 {
	return mgl64.Vec3{v[0] / centimetresPerMetre, v[2] / centimetresPerMetre, -v[1] / centimetresPerMetre}
}

// FromYUpMetres converts a position or a velocity to Z up, in centimetres.
func FromYUpMetres(v mgl64.Vec3) mgl64.Vec3 {
	return geom.V(v[0], -v[2], v[1]).Scale(centimetresPerMetre).MGL()
}
