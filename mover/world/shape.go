package world

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// ShapeKind says what a [Shape] is.
type ShapeKind int64

// The kinds of shape.
const (
	CapsuleShape  ShapeKind = iota // along its longest size, with the least as its radius; a sphere if all are equal
	BoxShape                       // with the three sizes
	CylinderShape                  // along Up, with Half.X as its radius
	NoShape                        // touches nothing
)

// Shape is a character's body, placed and turned in the world. It is a tagged struct, since
// an interface would allocate.
type Shape struct {
	Kind        ShapeKind
	Center      geom.Vec3
	Forward, Up geom.Vec3 // its own axes: unit vectors at right angles. An upright capsule needs no Forward
	Half        geom.Vec3 // half its sizes along forward, left and up
	Margin      float64   // grows it all round, with rounded corners
}

// Shape returns the capsule as a Shape.
func (c Capsule) Shape() Shape {
	return Shape{Center: c.Center, Up: c.Up, Half: geom.V(c.Radius, c.Radius, max(c.HalfHeight, c.Radius))}
}

// Left returns the shape's third axis.
func (s *Shape) Left() geom.Vec3 { return s.Up.Cross(s.Forward) }

// Capsule returns the longest of the widest capsules inside the shape: for a capsule, itself.
func (s *Shape) Capsule() Capsule {
	switch h := s.Half; {
	case h.Z >= h.X && h.Z >= h.Y:
		return Capsule{s.Center, s.Up, min(h.X, h.Y) + s.Margin, h.Z + s.Margin}
	case h.X >= h.Y:
		return Capsule{s.Center, s.Forward, min(h.Y, h.Z) + s.Margin, h.X + s.Margin}
	default:
		return Capsule{s.Center, s.Left(), min(h.X, h.Z) + s.Margin, h.Y + s.Margin}
	}
}

// Extent returns how far the shape reaches from its centre along a unit vector.
func (s *Shape) Extent(direction geom.Vec3) float64 {
	along := func(axis geom.Vec3, half float64) float64 { return geom.Mul(math.Abs(direction.Dot(axis)), half) }
	switch s.Kind {
	case CapsuleShape:
		c := s.Capsule()
		return along(c.Up, c.HalfHeight-c.Radius) + c.Radius
	case CylinderShape:
		return along(s.Up, s.Half.Z) + geom.Mul(direction.Flatten(s.Up).Len(), s.Half.X) + s.Margin
	}
	return along(s.Forward, s.Half.X) + along(s.Left(), s.Half.Y) + along(s.Up, s.Half.Z) + s.Margin
}

// HalfSize returns half the sides of [Shape.Bounds].
func (s *Shape) HalfSize() geom.Vec3 {
	if s.Kind == CapsuleShape {
		c := s.Capsule()
		return geom.V(c.Radius, c.Radius, c.Radius).AddScaled(c.Up.Abs(), c.HalfHeight-c.Radius)
	}
	return geom.V(s.Extent(geom.Vec3{X: 1}), s.Extent(geom.Vec3{Y: 1}), s.Extent(geom.Vec3{Z: 1}))
}

// Bounds returns the smallest box along the world's axes that holds the shape.
func (s *Shape) Bounds() geom.Box { return boxAround(s.Center, s.HalfSize()) }

// Inflated returns the shape grown all round.
func (s *Shape) Inflated(by float64) Shape {
	grown := *s
	grown.Margin += by
	return grown
}

// SweepShape is [View.Sweep] for any shape.
func (v *View) SweepShape(s *Shape, delta geom.Vec3, hit *Hit) bool {
	return s.Kind != NoShape && v.Sweep(s.Capsule(), delta, hit)
}

// OverlapShape is [View.Overlap] for any shape.
func (v *View) OverlapShape(s *Shape, into []Contact) []Contact {
	if s.Kind == NoShape {
		return into
	}
	return v.Overlap(s.Capsule(), into)
}

// DepenetrateShape is [View.Depenetrate] for any shape.
func (v *View) DepenetrateShape(s *Shape, gap, maxDistance float64) (push geom.Vec3, ok bool) {
	if s.Kind == NoShape {
		return push, true
	}
	return v.Depenetrate(s.Capsule(), gap, maxDistance)
}

// Sweep is [View.SweepShape] against one other shape. The hit has no Body, and its Face is its Normal.
func (s *Shape) Sweep(delta geom.Vec3, other *Shape, hit *Hit) bool {
	return SweepCapsule(s.Capsule(), delta, other.Capsule(), hit)
}

// Overlap is [View.OverlapShape] against one other shape. The contact has no Body.
func (s *Shape) Overlap(other *Shape) (Contact, bool) {
	return OverlapCapsule(s.Capsule(), other.Capsule())
}

// Ray is [View.Ray] against the shape alone. A ray that starts inside meets it at Fraction 0.
func (s *Shape) Ray(from, delta geom.Vec3, hit *Hit) bool {
	return SweepCapsule(Capsule{Center: from}, delta, s.Capsule(), hit)
}
