package geom

import "math"

// ln 2 in two parts. The first has few bits, so its product with an exponent is exact.
const (
	ln2High = 2977044471.0 / (1 << 32)
	ln2Low  = math.Ln2 - ln2High
)

// Exp returns e to the power x.
func Exp(x float64) float64 {
	const overflow, underflow = 710, -746
	switch {
	case math.IsNaN(x):
		return math.NaN()
	case x > overflow:
		return math.Inf(1)
	case x < underflow:
		return 0
	}
	k := math.Floor(horner(0.5, x, math.Log2E))
	r := x - Mul(k, ln2High) - Mul(k, ln2Low)
	rr := Mul(r, r)
	even, odd := horner(1.0/3628800, rr, 1.0/479001600), horner(1.0/39916800, rr, 1.0/6227020800)
	even, odd = horner(1.0/40320, rr, even), horner(1.0/362880, rr, odd)
	even, odd = horner(1.0/720, rr, even), horner(1.0/5040, rr, odd)
	even, odd = horner(1.0/24, rr, even), horner(1.0/120, rr, odd)
	even, odd = horner(1.0/2, rr, even), horner(1.0/6, rr, odd)
	sum := 1 + horner(r, rr, horner(even, r, odd))
	if k == 0 {
		return sum
	}
	return math.Ldexp(sum, int(k))
}

// Log returns the natural logarithm: minus infinity at zero, and NaN below.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x > math.MaxFloat64:
		return x
	case !(x > 0):
		return math.NaN()
	}
	m, e := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, e = m+m, e-1
	}
	t := (m - 1) / (m + 1)
	k := float64(e)
	return Mul(k, ln2High) + horner(oddSeries(t+t, Mul(t, t)), k, ln2Low)
}

// maxSquaredPower is the largest whole exponent that Pow works out by
// multiplying, which is exact for small whole numbers.
const maxSquaredPower = 64

// Pow returns x to the power y. A negative x needs a whole y, or gives NaN.
// The relative error is about 2e-16 times the larger of 1 and |y·Log(x)|,
// or times |y| for a small whole y.
func Pow(x, y float64) float64 {
	whole := y == math.Floor(y)
	switch {
	case x == 1:
		return 1
	case y == 0.5 && x >= 0:
		return math.Sqrt(x)
	case whole && math.Abs(y) <= maxSquaredPower:
		return wholePower(x, int(y))
	case x < 0 && whole:
		if math.Abs(math.Mod(y, 2)) == 1 {
			return -Pow(-x, y)
		}
		return Pow(-x, y)
	}
	return Exp(Mul(y, Log(x)))
}

func wholePower(x float64, n int) float64 {
	if n < 0 {
		return 1 / wholePower(x, -n)
	}
	result := 1.0
	for ; n > 0; n >>= 1 {
		if n&1 == 1 {
			result = Mul(result, x)
		}
		x = Mul(x, x)
	}
	return result
}
