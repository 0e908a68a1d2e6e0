package world

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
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
// an interface would allocate. Queries round the edges of a box or a cylinder by 0.02 cm.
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

// isPlain reports whether the shape is a capsule along its Up, as most are.
func (s *Shape) isPlain() bool {
	return s.Kind == CapsuleShape && s.Half.X == s.Half.Y && s.Half.X <= s.Half.Z
}

// isAlongZ reports whether the shape is a capsule with no margin that is round about the world's Z. Comparing bits takes one branch.
func (s *Shape) isAlongZ() bool {
	const one = 0x3ff << 52
	bits := math.Float64bits(s.Half.X) ^ math.Float64bits(s.Half.Y) | math.Float64bits(s.Margin) | uint64(s.Kind-CapsuleShape)
	return bits|math.Float64bits(s.Up.X)|math.Float64bits(s.Up.Y)|(math.Float64bits(s.Up.Z)^one) == 0
}

// HalfSize returns half the sides of [Shape.Bounds].
func (s *Shape) HalfSize() geom.Vec3 {
	if s.isPlain() {
		r := s.Half.X + s.Margin
		return geom.V(r, r, r).AddScaled(s.Up.Abs(), s.Half.Z+s.Margin-r)
	}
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

// edgeRadius, in cm, rounds the edges of boxes and cylinders, so that a touch always has a normal.
const edgeRadius = 0.02

// prepare gives the shape to the narrowphase, with prism as room for a box's or a cylinder's core.
// It reports false for one that can touch nothing.
func (s *Shape) prepare(shape *narrowphase.Shape, prism *narrowphase.Prism) bool {
	if s.Kind == CapsuleShape {
		return s.prepareCapsule(shape)
	}
	ok := s.preparePrism(shape, prism)
	shape.Prism = prism
	return ok
}

func (s *Shape) prepareCapsule(shape *narrowphase.Shape) bool {
	if r, length := s.Half.X+s.Margin, s.Half.Z+s.Margin; s.isPlain() && minRadius <= r && length <= MaxCoordinate && math.Abs(s.Up.LenSq()-1) <= unitError {
		shape.Center, shape.Up, shape.Radius, shape.Half = s.Center, s.Up, r, length-r
		return geom.Finite(s.Center.LenSq())
	}
	c := s.Capsule()
	c.prepare(shape)
	return geom.Finite(shape.Center.LenSq() + shape.Up.LenSq())
}

// preparePrism makes a prism the core, even of a capsule. The caller points shape to it, so that it can stay on the stack.
func (s *Shape) preparePrism(shape *narrowphase.Shape, p *narrowphase.Prism) bool {
	half, radius := s.Half, edgeRadius
	switch s.Kind {
	case BoxShape:
	case CylinderShape:
		half.Y = half.X
	case CapsuleShape:
		radius = MaxCoordinate
	default:
		return false
	}
	if !geom.Finite(s.Center.LenSq() + s.Forward.LenSq() + s.Up.LenSq() + half.LenSq() + s.Margin) {
		return false
	}
	// A negative margin takes from the sizes what the radius cannot give.
	radius = min(radius, half.X, half.Y, half.Z)
	grown := geom.Clamp(radius+s.Margin, minRadius, MaxCoordinate)
	if s.Margin < 0 && s.Kind != CapsuleShape {
		radius, grown = radius-s.Margin, max(radius, minRadius)
	}
	half = half.Sub(geom.V(radius, radius, radius)).Max(geom.Vec3{}).Min(geom.V(MaxCoordinate, MaxCoordinate, MaxCoordinate))
	*p = narrowphase.Prism{Forward: s.Forward, Up: s.Up, Half: half}
	switch {
	case s.Kind == CylinderShape:
		p.Half, p.Round = geom.Vec3{Z: half.Z}, half.X
	case s.Kind == BoxShape:
	case half.Z >= half.X && half.Z >= half.Y:
		p.Half = geom.Vec3{Z: half.Z}
	case half.X >= half.Y:
		p.Half = geom.Vec3{X: half.X}
	default:
		p.Half = geom.Vec3{Y: half.Y}
	}
	squareAxes(p)
	*shape = narrowphase.Shape{Center: s.Center, Up: p.Up, Half: p.Half.X + p.Half.Y + p.Half.Z + p.Round, Radius: grown}
	return true
}

// squareAxes gives a prism its Left, and mends a Forward or an Up that is not what it should be.
func squareAxes(p *narrowphase.Prism) {
	if math.Abs(p.Up.LenSq()-1) > unitError {
		p.Up = unitOrZ(p.Up)
	}
	if math.Abs(p.Forward.LenSq()-1) > unitError || math.Abs(p.Forward.Dot(p.Up)) > unitError {
		if level := p.Forward.Flatten(p.Up); level.LenSq() > unitError {
			p.Forward = level.Unit().Flatten(p.Up)
		} else {
			p.Forward = p.Up.Perpendicular()
		}
	}
	p.Left = p.Up.Cross(p.Forward)
}

// standIn returns the capsule that a [Queries] is asked about.
func (s *Shape) standIn() Capsule {
	radius := s.Half.X + s.Margin
	switch s.Kind {
	case CapsuleShape:
		return s.Capsule()
	case BoxShape:
		radius = geom.V(s.Half.X, s.Half.Y, 0).Len() + s.Margin
	}
	up, halfHeight := unitOrZ(s.Up), s.Half.Z+s.Margin
	return Capsule{s.Center.AddScaled(up, max(radius-halfHeight, 0)), up, radius, max(radius, halfHeight)}
}

func (s *Shape) sweepCustom(q Queries, at Time, delta geom.Vec3) (Hit, bool) {
	if shapes, ok := q.(ShapeQueries); ok && s.Kind != CapsuleShape {
		return shapes.SweepShape(at, *s, delta)
	}
	return q.Sweep(at, s.standIn(), delta)
}

func (s *Shape) overlapCustom(q Queries, at Time, into []Contact) []Contact {
	if shapes, ok := q.(ShapeQueries); ok && s.Kind != CapsuleShape {
		return shapes.OverlapShape(at, *s, into)
	}
	return q.Overlap(at, s.standIn(), into)
}
