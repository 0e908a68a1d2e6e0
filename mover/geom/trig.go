package geom

import "math"

const (
	radiansPerDegree = math.Pi / 180
	degreesPerRadian = 180 / math.Pi
)

// horner returns c + x·rest: one step in evaluating a polynomial.
func horner(c, x, rest float64) float64 { return c + float64(x*rest) }

// SinCos returns the sine and cosine of an angle. Multiples of 90° are exact.
func SinCos(degrees float64) (sin, cos float64) {
	if !Finite(degrees) {
		return math.NaN(), math.NaN()
	}
	degrees = WrapDegrees(degrees)
	// These subtractions are exact. Taking from 0, not negating, avoids -0.
	switch {
	case degrees > 135:
		sin, cos = sinCosOctant(degrees - 180)
		return 0 - sin, -cos
	case degrees > 45:
		sin, cos = sinCosOctant(degrees - 90)
		return cos, 0 - sin
	case degrees >= -45:
		return sinCosOctant(degrees)
	case degrees >= -135:
		sin, cos = sinCosOctant(degrees + 90)
		return -cos, sin
	}
	sin, cos = sinCosOctant(degrees + 180)
	return 0 - sin, -cos
}

// sinCosOctant sums the Taylor series, which have converged by these terms within ±45°.
func sinCosOctant(degrees float64) (sin, cos float64) {
	x := Mul(degrees, radiansPerDegree)
	z := Mul(x, x)
	s, c := -1.0/1307674368000, 1.0/20922789888000
	s, c = horner(1.0/6227020800, z, s), horner(-1.0/87178291200, z, c)
	s, c = horner(-1.0/39916800, z, s), horner(1.0/479001600, z, c)
	s, c = horner(1.0/362880, z, s), horner(-1.0/3628800, z, c)
	s, c = horner(-1.0/5040, z, s), horner(1.0/40320, z, c)
	s, c = horner(1.0/120, z, s), horner(-1.0/720, z, c)
	s, c = horner(-1.0/6, z, s), horner(1.0/24, z, c)
	return horner(x, Mul(x, z), s), horner(1, z, horner(-0.5, z, c))
}

// Sin returns the sine of an angle.
func Sin(degrees float64) float64 {
	sin, _ := SinCos(degrees)
	return sin
}

// Cos returns the cosine of an angle.
func Cos(degrees float64) float64 {
	_, cos := SinCos(degrees)
	return cos
}

// Tan returns the tangent of an angle. It is infinite at ±90°.
func Tan(degrees float64) float64 {
	sin, cos := SinCos(degrees)
	return sin / cos
}

// Asin returns the angle, from -90 to 90, whose sine is x. It clamps x to ±1.
func Asin(x float64) float64 {
	x = Clamp(x, -1, 1)
	return Atan2(x, math.Sqrt((1-x)*(1+x)))
}

// Acos returns the angle, from 0 to 180, whose cosine is x. It clamps x to ±1.
func Acos(x float64) float64 {
	x = Clamp(x, -1, 1)
	return Atan2(math.Sqrt((1-x)*(1+x)), x)
}

// Atan2 returns the angle of the point (x, y) from +X, from -180 to 180.
// The origin gives 0, and the sign of a zero is ignored.
func Atan2(y, x float64) float64 {
	ax, ay := math.Abs(x), math.Abs(y)
	var angle float64
	switch {
	case ay == 0:
	case ay == ax:
		angle = 45
	case ay < ax:
		angle = atanOctant(ay / ax)
	default:
		angle = 90 - atanOctant(ax/ay)
	}
	if x < 0 {
		angle = 180 - angle
	}
	if y < 0 {
		return -angle
	}
	return angle
}

// atanOctant returns the arctangent of t, between 0 and 1, by a series about
// the nearest of 0°, 22.5° and 45°.
func atanOctant(t float64) float64 {
	const tanSixteenth = math.Sqrt2 - 1 // of a turn: 22.5°
	var base float64
	switch {
	case t > 0.668:
		base, t = 45, (t-1)/(t+1)
	case t > 0.199:
		base, t = 22.5, (t-tanSixteenth)/horner(1, t, tanSixteenth)
	}
	return horner(base, oddSeries(t, -Mul(t, t)), degreesPerRadian)
}

// oddSeries returns t·(1 + z/3 + z²/5 + …), which has converged for |z| up to 0.04.
// The even and odd terms are summed apart, so that a CPU can overlap them.
func oddSeries(t, z float64) float64 {
	zz := Mul(z, z)
	a, b := horner(1.0/19, zz, 1.0/23), horner(1.0/17, zz, 1.0/21)
	a, b = horner(1.0/15, zz, a), horner(1.0/13, zz, b)
	a, b = horner(1.0/11, zz, a), horner(1.0/9, zz, b)
	a, b = horner(1.0/7, zz, a), horner(1.0/5, zz, b)
	a = horner(1.0/3, zz, a)
	return horner(t, Mul(t, z), horner(a, z, b))
}
