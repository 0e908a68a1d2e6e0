package geom

import "math"

// Mul returns a·b, rounded, so that adding to it is the same on every machine.
func Mul(a, b float64) float64 { return float64(a * b) }

// Finite reports whether x is neither NaN nor infinite.
func Finite(x float64) bool { return zeroIfFinite(x) == 0 }

// zeroIfFinite is NaN otherwise. The conversions keep a product in x from being fused with the difference.
func zeroIfFinite(x float64) float64 { return float64(x) - float64(x) }

// Lerp returns a at t = 0, b at t = 1, and the line through them elsewhere.
func Lerp(a, b, t float64) float64 {
	if t == 1 {
		return b
	}
	return a + float64((b-a)*t)
}

// Clamp returns x, kept between lo and hi. NaN gives lo.
func Clamp(x, lo, hi float64) float64 {
	if x > hi {
		return hi
	}
	if x >= lo {
		return x
	}
	return lo
}

// Remap takes x from one range to another, and stops at the ends. Either range
// may run backwards. An empty input range is a step, which gives outHi from inHi on.
func Remap(x, inLo, inHi, outLo, outHi float64) float64 {
	if inLo == inHi {
		if x >= inHi {
			return outHi
		}
		return outLo
	}
	return Lerp(outLo, outHi, Clamp((x-inLo)/(inHi-inLo), 0, 1))
}

// Approach moves x towards target by at most maxStep, and arrives exactly.
func Approach(x, target, maxStep float64) float64 {
	switch {
	case maxStep <= 0:
		return x
	case target-x > maxStep:
		return x + maxStep
	case x-target > maxStep:
		return x - maxStep
	}
	return target
}

// WrapDegrees returns the same angle, above -180 and at most 180.
func WrapDegrees(degrees float64) float64 {
	if math.Abs(degrees) > 360 {
		degrees = math.Mod(degrees, 360)
	}
	switch {
	case degrees > 180:
		return degrees - 360
	case degrees <= -180:
		return degrees + 360
	}
	return degrees
}
