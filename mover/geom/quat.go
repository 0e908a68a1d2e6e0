package geom

import "math"

// Quat is a rotation, as a unit quaternion. The zero value is not one, though
// it rotates nothing; start from [Identity].
type Quat struct{ X, Y, Z, W float64 }

// Identity returns the rotation that changes nothing.
func Identity() Quat { return Quat{W: 1} }

// AxisAngle returns a right-handed turn about axis, which may have any length.
// A zero axis gives the identity.
func AxisAngle(axis Vec3, degrees float64) Quat {
	axis = axis.Unit()
	if axis.IsZero() {
		return Identity()
	}
	sin, cos := SinCos(Mul(degrees, 0.5))
	v := axis.Scale(sin)
	return Quat{v.X, v.Y, v.Z, cos}
}

// oppositeGap is the distance between a unit vector and another's negative
// below which rounding, not geometry, would choose the axis between them.
const oppositeGap = 1e-8

// Between returns the shortest rotation that takes one unit vector to another.
// Opposite vectors give half a turn about from.Perpendicular().
func Between(from, to Vec3) Quat {
	// The half-way vector keeps its precision near a half turn, where 1 + cos does not.
	half := from.Add(to)
	if half.LenSq() < oppositeGap*oppositeGap {
		axis := from.Perpendicular()
		return Quat{axis.X, axis.Y, axis.Z, 0}
	}
	axis := from.Cross(half)
	return Quat{axis.X, axis.Y, axis.Z, Mul(half.LenSq(), 0.5)}.Unit()
}

// FromBasis returns the rotation that takes Z to up, and X as near to forward
// as that allows. Neither need be a unit vector. A zero up means Z, and a
// forward along up means up.Perpendicular().
func FromBasis(forward, up Vec3) Quat {
	z := up.Unit()
	if z.IsZero() {
		z = Vec3{Z: 1}
	}
	y := z.Cross(forward.Unit())
	if y.LenSq() < oppositeGap*oppositeGap {
		y = z.Cross(z.Perpendicular())
	}
	y = y.Unit()
	x := y.Cross(z)
	// Build from the largest part, which is never near zero.
	switch trace := x.X + y.Y + z.Z; {
	case trace > 0:
		return Quat{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + trace}.Unit()
	case x.X >= y.Y && x.X >= z.Z:
		return Quat{1 + x.X - y.Y - z.Z, x.Y + y.X, z.X + x.Z, y.Z - z.Y}.Unit()
	case y.Y >= z.Z:
		return Quat{x.Y + y.X, 1 + y.Y - x.X - z.Z, y.Z + z.Y, z.X - x.Z}.Unit()
	default:
		return Quat{z.X + x.Z, y.Z + z.Y, 1 + z.Z - x.X - y.Y, x.Y - y.X}.Unit()
	}
}

// Mul returns the rotation that applies r and then q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{
		float64(q.W*r.X) + float64(q.X*r.W) + float64(q.Y*r.Z) - float64(q.Z*r.Y),
		float64(q.W*r.Y) - float64(q.X*r.Z) + float64(q.Y*r.W) + float64(q.Z*r.X),
		float64(q.W*r.Z) + float64(q.X*r.Y) - float64(q.Y*r.X) + float64(q.Z*r.W),
		float64(q.W*r.W) - float64(q.X*r.X) - float64(q.Y*r.Y) - float64(q.Z*r.Z),
	}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	axis := Vec3{q.X, q.Y, q.Z}
	t := axis.Cross(v)
	t = t.Add(t)
	return v.AddScaled(t, q.W).Add(axis.Cross(t))
}

// Dot returns the dot product: the cosine of half the angle between two rotations, up to sign.
func (q Quat) Dot(r Quat) float64 {
	return float64(q.X*r.X) + float64(q.Y*r.Y) + float64(q.Z*r.Z) + float64(q.W*r.W)
}

// Unit returns q with length 1. Zero gives the identity.
func (q Quat) Unit() Quat {
	n := math.Sqrt(q.Dot(q))
	if n < shortest {
		return Identity()
	}
	return Quat{q.X / n, q.Y / n, q.Z / n, q.W / n}
}

// Nlerp blends from q at t = 0 to r at t = 1, the short way round.
func (q Quat) Nlerp(r Quat, t float64) Quat {
	if q.Dot(r) < 0 {
		r = Quat{-r.X, -r.Y, -r.Z, -r.W}
	}
	return Quat{Lerp(q.X, r.X, t), Lerp(q.Y, r.Y, t), Lerp(q.Z, r.Z, t), Lerp(q.W, r.W, t)}.Unit()
}

// AngleTo returns the degrees, from 0 to 180, of the shortest turn from q to r.
func (q Quat) AngleTo(r Quat) float64 {
	if q == r {
		return 0
	}
	d := r.Mul(q.Inverse())
	return Mul(2, Atan2(Vec3{d.X, d.Y, d.Z}.Len(), math.Abs(d.W)))
}

// Slerp is [Quat.Nlerp] at a steady rate.
func (q Quat) Slerp(r Quat, t float64) Quat {
	d := r.Mul(q.Inverse())
	return AxisAngle(Vec3{d.X, d.Y, d.Z}.Scale(math.Copysign(1, d.W)), Mul(q.AngleTo(r), t)).Mul(q).Unit()
}

// Pose places a thing: it is turned about its own origin, then moved.
type Pose struct {
	Position Vec3
	Rotation Quat
}

// Apply takes a point from the thing's own space to the world.
func (p Pose) Apply(point Vec3) Vec3 { return p.Rotation.Rotate(point).Add(p.Position) }

// ApplyTriangle is Apply for each corner.
func (p Pose) ApplyTriangle(t Triangle) Triangle {
	return Triangle{p.Apply(t[0]), p.Apply(t[1]), p.Apply(t[2])}
}

// Unapply takes a point from the world to the thing's own space.
func (p Pose) Unapply(point Vec3) Vec3 { return p.Rotation.Inverse().Rotate(point.Sub(p.Position)) }

// Blend returns the pose a share of the way from p to next.
func (p Pose) Blend(next Pose, share float64) Pose {
	return Pose{p.Position.Lerp(next.Position, share), p.Rotation.Nlerp(next.Rotation, share)}
}
