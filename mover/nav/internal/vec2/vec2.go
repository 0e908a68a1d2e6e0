// Package vec2 has vectors in the level plane, for navigation. Like geom's,
// they give the same bits on every machine.
package vec2

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// Vec is a point or a direction seen from above.
type Vec struct{ X, Y float64 }

// Of drops the height of v.
func Of(v geom.Vec3) Vec { return Vec{v.X, v.Y} }

// At returns a at height z.
func (a Vec) At(z float64) geom.Vec3 { return geom.Vec3{X: a.X, Y: a.Y, Z: z} }

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y} }

// Sub returns a - b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y} }

// Scale returns a times f. Keep the conversions, here and below: they stop Go
// from fusing a multiply and an add.
func (a Vec) Scale(f float64) Vec { return Vec{float64(a.X * f), float64(a.Y * f)} }

// Dot returns the dot product.
func (a Vec) Dot(b Vec) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) }

// Cross is positive if b points to the left of a.
func (a Vec) Cross(b Vec) float64 { return float64(a.X*b.Y) - float64(a.Y*b.X) }

// Left returns a turned a quarter to the left.
func (a Vec) Left() Vec { return Vec{-a.Y, a.X} }

// LenSq returns the square of the length.
func (a Vec) LenSq() float64 { return a.Dot(a) }

// Len returns the length.
func (a Vec) Len() float64 { return math.Sqrt(a.Dot(a)) }

// Unit returns a with length 1, or zero if it has no direction.
func (a Vec) Unit() Vec {
	if length := a.Len(); length > 0 {
		return Vec{a.X / length, a.Y / length}
	}
	return Vec{}
}

// Lerp returns a at t = 0 and b at t = 1.
func (a Vec) Lerp(b Vec, t float64) Vec { return a.Add(b.Sub(a).Scale(t)) }

// SignedArea2 is twice the area of a, b, c; positive if they turn left.
func SignedArea2(a, b, c Vec) float64 { return b.Sub(a).Cross(c.Sub(a)) }

// Along returns how far, from 0 to 1, the point of segment ab nearest p lies.
func Along(a, b, p Vec) float64 {
	ab := b.Sub(a)
	return geom.Clamp(p.Sub(a).Dot(ab)/ab.LenSq(), 0, 1) // Clamp takes 0/0 to 0
}

// Nearest returns the point of segment ab nearest p.
func Nearest(a, b, p Vec) Vec { return a.Lerp(b, Along(a, b, p)) }
