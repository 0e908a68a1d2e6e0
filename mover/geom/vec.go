package geom

import "math"

// Vec3 is a point or a direction.
type Vec3 struct{ X, Y, Z float64 }

// V returns the vector (x, y, z).
func V(x, y, z float64) Vec3 { return Vec3{x, y, z} }

// Add returns a + b.
func (a Vec3) Add(b Vec3) Vec3 { return Vec3{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a - b.
func (a Vec3) Sub(b Vec3) Vec3 { return Vec3{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Neg returns -a.
func (a Vec3) Neg() Vec3 { return Vec3{-a.X, -a.Y, -a.Z} }

// Scale returns a times f. Keep the conversions, here and below: without them
// Go may fuse a multiply and an add on some CPUs, and peers would round differently.
func (a Vec3) Scale(f float64) Vec3 {
	return Vec3{float64(a.X * f), float64(a.Y * f), float64(a.Z * f)}
}

// AddScaled returns a + v·f.
func (a Vec3) AddScaled(v Vec3, f float64) Vec3 {
	return Vec3{a.X + float64(v.X*f), a.Y + float64(v.Y*f), a.Z + float64(v.Z*f)}
}

// Dot returns the dot product.
func (a Vec3) Dot(b Vec3) float64 {
	return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z)
}

// Cross returns the cross product a × b.
func (a Vec3) Cross(b Vec3) Vec3 {
	return Vec3{
		float64(a.Y*b.Z) - float64(a.Z*b.Y),
		float64(a.Z*b.X) - float64(a.X*b.Z),
		float64(a.X*b.Y) - float64(a.Y*b.X),
	}
}

// LenSq returns the square of the length.
func (a Vec3) LenSq() float64 { return float64(a.X*a.X) + float64(a.Y*a.Y) + float64(a.Z*a.Z) }

// Len returns the length.
func (a Vec3) Len() float64 { return math.Sqrt(a.LenSq()) }

// Distance returns the distance between the points a and b.
func (a Vec3) Distance(b Vec3) float64 { return math.Sqrt(a.Sub(b).LenSq()) }

// Unit returns a with length 1, or zero if a is too short to have a direction
// (under about 1e-150). A vector along an axis gives that axis exactly.
func (a Vec3) Unit() Vec3 {
	n := a.Len()
	if n < shortest {
		return Vec3{}
	}
	return Vec3{a.X / n, a.Y / n, a.Z / n}
}

// shortest is the least length whose square still has full precision.
const shortest = 1e-150

// IsZero reports whether every part is zero.
func (a Vec3) IsZero() bool { return a.X == 0 && a.Y == 0 && a.Z == 0 }

// Finite reports whether no part is NaN or infinite.
func (a Vec3) Finite() bool { return zeroIfFinite(a.X)+zeroIfFinite(a.Y)+zeroIfFinite(a.Z) == 0 }

// Flatten returns a without its part along the unit vector normal.
func (a Vec3) Flatten(normal Vec3) Vec3 {
	f := float64(a.X*normal.X) + float64(a.Y*normal.Y) + float64(a.Z*normal.Z)
	return Vec3{a.X - float64(normal.X*f), a.Y - float64(normal.Y*f), a.Z - float64(normal.Z*f)}
}

// Along returns only the part of a that lies along the unit vector.
func (a Vec3) Along(unit Vec3) Vec3 { return unit.Scale(a.Dot(unit)) }

// ClampLen returns a, shortened to limit if it is longer. A limit of zero or less gives zero.
func (a Vec3) ClampLen(limit float64) Vec3 {
	if limit <= 0 {
		return Vec3{}
	}
	if sq := a.LenSq(); sq > limit*limit {
		return a.Scale(limit / math.Sqrt(sq))
	}
	return a
}

// Lerp returns a at t = 0, b at t = 1, and the line through them elsewhere.
func (a Vec3) Lerp(b Vec3, t float64) Vec3 {
	if t == 1 {
		return b
	}
	return a.AddScaled(b.Sub(a), t)
}

// Approach moves a towards target by at most maxStep, and arrives exactly.
func (a Vec3) Approach(target Vec3, maxStep float64) Vec3 {
	if maxStep <= 0 {
		return a
	}
	d := target.Sub(a)
	if n := d.Len(); n > maxStep {
		return a.AddScaled(d, maxStep/n)
	}
	return target
}

// Min returns the lesser of each part.
func (a Vec3) Min(b Vec3) Vec3 {
	if b.X < a.X {
		a.X = b.X
	}
	if b.Y < a.Y {
		a.Y = b.Y
	}
	if b.Z < a.Z {
		a.Z = b.Z
	}
	return a
}

// Max returns the greater of each part.
func (a Vec3) Max(b Vec3) Vec3 {
	if b.X > a.X {
		a.X = b.X
	}
	if b.Y > a.Y {
		a.Y = b.Y
	}
	if b.Z > a.Z {
		a.Z = b.Z
	}
	return a
}

// Abs returns the magnitude of each part.
func (a Vec3) Abs() Vec3 { return Vec3{math.Abs(a.X), math.Abs(a.Y), math.Abs(a.Z)} }

// Perpendicular returns some unit vector at right angles to a: +X for a
// vector along Z, and otherwise a level one. Zero gives +X.
func (a Vec3) Perpendicular() Vec3 {
	if side := (Vec3{-a.Y, a.X, 0}).Unit(); !side.IsZero() {
		return side
	}
	return Vec3{X: 1}
}
