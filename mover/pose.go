package mover

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover/geom"
)

// Pose is where to draw a character.
type Pose struct {
	Position           mgl64.Vec3 // of the capsule's centre
	Feet               mgl64.Vec3 // its lowest point, which holds still through a crouch
	Rotation           mgl64.Quat // turns +X to the character's forward and +Z to its up
	Radius, HalfHeight float64
}

// Pose returns where to draw a character in this state.
func (s *State) Pose() Pose {
	return Pose{s.position.MGL(), s.Feet().MGL(), geom.FromBasis(s.forward, s.up).MGL(), s.radius, s.halfHeight}
}

// Blend returns the pose a share of the way from p to next.
func (p Pose) Blend(next Pose, share float64) Pose {
	return Pose{
		geom.FromMGL(p.Position).Lerp(geom.FromMGL(next.Position), share).MGL(),
		geom.FromMGL(p.Feet).Lerp(geom.FromMGL(next.Feet), share).MGL(),
		geom.QuatFromMGL(p.Rotation).Nlerp(geom.QuatFromMGL(next.Rotation), share).MGL(),
		geom.Lerp(p.Radius, next.Radius, share),
		geom.Lerp(p.HalfHeight, next.HalfHeight, share),
	}
}

// Matrix returns the transform of a model whose origin is at its feet.
func (p Pose) Matrix() mgl64.Mat4 {
	q := geom.QuatFromMGL(p.Rotation)
	x, y, z := q.Rotate(geom.Vec3{X: 1}), q.Rotate(geom.Vec3{Y: 1}), q.Rotate(geom.Vec3{Z: 1})
	return mgl64.Mat4{x.X, x.Y, x.Z, 0, y.X, y.Y, y.Z, 0, z.X, z.Y, z.Z, 0, p.Feet[0], p.Feet[1], p.Feet[2], 1}
}

const centimetresPerMetre = 100

// YUpMetres returns the pose for a renderer that has Y up and works in metres, as glTF
// does. Its rotation turns +X to the character's forward and +Y to its up.
func (p Pose) YUpMetres() Pose {
	v := p.Rotation.V
	return Pose{
		ToYUpMetres(p.Position), ToYUpMetres(p.Feet), mgl64.Quat{W: p.Rotation.W, V: mgl64.Vec3{v[0], v[2], -v[1]}},
		p.Radius / centimetresPerMetre, p.HalfHeight / centimetresPerMetre,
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
