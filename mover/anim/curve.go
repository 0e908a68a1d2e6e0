// Package anim holds keyframed data that modes and layered moves take as parameters:
// a [Curve] of numbers, and a [Path] of root motion.
package anim

import "github.com/footwork-go/footwork/mover/geom"

// Curve maps one number to another through points joined by straight lines, in
// order of At. It is level beyond its ends.
type Curve []CurvePoint

// CurvePoint is one point of a [Curve].
type CurvePoint struct{ At, Value float64 }

// At returns the curve's value at x, or otherwise if the curve is empty.
func (c Curve) At(x, otherwise float64) float64 {
	if len(c) == 0 {
		return otherwise
	}
	i, j, share := bracket(len(c), x, func(i int) float64 { return c[i].At })
	return geom.Lerp(c[i].Value, c[j].Value, share)
}

// bracket finds the two of n keys that lie about x, and how far x is between them.
func bracket(n int, x float64, key func(int) float64) (i, j int, share float64) {
	i, j = 0, n-1
	if !(x > key(i)) {
		return i, i, 0
	}
	if x >= key(j) {
		return j, j, 0
	}
	for j-i > 1 {
		if middle := (i + j) / 2; key(middle) <= x {
			i = middle
		} else {
			j = middle
		}
	}
	return i, j, (x - key(i)) / (key(j) - key(i))
}
