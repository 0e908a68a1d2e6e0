package mover

import (
	"math/bits"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// Scale returns what the tolerances of movement, such as [Skin] and the gap under a
// walker, are multiplied by: 1, or less for a character that stands under 80 cm tall.
func (t *Tick) Scale() float64 {
	if t.s.halfHeight >= fullScaleHalfHeight && t.s.radius >= fullScaleRadius {
		return 1
	}
	return t.reducedScale()
}

// The least sizes, in cm, that have the whole tolerances.
const fullScaleHalfHeight, fullScaleRadius = 40, 5

func (t *Tick) reducedScale() float64 {
	standing := t.Settings().CapsuleHalfHeight
	if t.shapeless() {
		return 1
	} else if shape := t.set.shape; shape != nil {
		standing = shape.half().Z
	}
	return min(max(t.s.halfHeight, standing)/fullScaleHalfHeight, t.s.radius/fullScaleRadius, 1)
}

func (t *Tick) shapeless() bool { return t.s.has(flagShaped) && t.s.body().Kind == world.NoShape }

// intangible reports whether the character passes through everything.
func (t *Tick) intangible() bool { return t.mode.traits.Intangible || t.shapeless() }

// Crouch, called from a [Modifier]'s Modify, puts the character in its low stance for
// as long as the modifier is in force.
func (t *Tick) Crouch() { t.crouching = true }

// fitShape gives the character the shape that the settings and modifiers ask for. It grows only
// where it fits, and is tried again on every sub-step until it does.
func (t *Tick) fitShape() {
	s := t.Settings()
	t.s.setFlag(flagCrouched, t.crouching)
	if !t.s.has(flagShaped) && !t.crouching && s.CapsuleRadius == t.s.radius && s.CapsuleHalfHeight == t.s.halfHeight || t.s.has(flagSquashed) {
		return
	}
	if own, wanted := t.s.Shape(), t.wantedShape(); wanted != own {
		t.resize(&wanted)
	}
}

func (t *Tick) wantedShape() world.Shape {
	shape := t.StandingShape()
	if least := max(shape.Half.X, shape.Half.Y); t.crouching && shape.Kind != world.NoShape {
		if shape.Kind != world.CapsuleShape {
			least = collide.MinSize
		}
		if low := t.Settings().CrouchedHalfHeight; low < shape.Half.Z {
			shape.Half.Z = min(max(low, least), shape.Half.Z)
		}
	}
	return shape
}

// StandingShape returns the shape that the character would have if it did not crouch, about its present centre.
func (t *Tick) StandingShape() world.Shape { return t.shapeWith(t.s.modifiers) }

// shapeWith returns the standing shape under some modifiers, of which the last with a shape decides.
func (t *Tick) shapeWith(modifiers uint64) world.Shape {
	spec := t.set.shape
	if modifiers &= t.set.shapeModifiers; modifiers != 0 {
		spec = t.set.modifiers[bits.Len64(modifiers)-1].Shape
	}
	shape, size := t.s.Shape(), sizeOf(spec, t.Settings())
	if spec == nil { // a modifier in Go may have left any numbers in the settings
		if !geom.Finite(size.Half.X + size.Half.Z) {
			return shape
		}
		radius := geom.Clamp(size.Half.X, collide.MinSize, collide.MaxSize)
		size.Half = geom.V(radius, radius, geom.Clamp(size.Half.Z, radius, collide.MaxSize))
	}
	shape.Kind, shape.Half = size.Kind, size.Half
	return shape
}

func (t *Tick) resize(shape *world.Shape) {
	center, ok := t.roomFor(*shape)
	if !ok {
		return
	}
	own, top := t.s.Shape(), t.s.HalfHeight()
	shape.Center = center
	t.stayOnOneWay(&own, shape, shape.Half.Distance(own.Half))
	t.Place(shape.Center)
	t.s.setSize(shape)
	t.from = t.from.AddScaled(t.s.up, top-t.s.HalfHeight()) // riders follow the top
	t.neighbors.Invalidate()
	t.disturbed = true
}

// HasRoomFor reports whether the character could take the kind and sizes of a shape where it is.
func (t *Tick) HasRoomFor(shape world.Shape) bool {
	own := t.s.Shape()
	own.Kind, own.Half = shape.Kind, shape.Half
	_, ok := t.roomFor(own)
	return ok
}

// roomFor finds the centre for a new shape. On the ground the feet stay where they are. In
// the air the centre does if it can, or else the feet, or the head.
func (t *Tick) roomFor(shape world.Shape) (geom.Vec3, bool) {
	s, own := t.s, t.s.Shape()
	growth := shape.Half.Z - s.halfHeight
	shrinks := growth <= 0 && shape.Kind == own.Kind && shape.Half.X == own.Half.X && shape.Half.Y == own.Half.Y && !s.Tilted()
	shifts := [...]float64{0, growth, -growth}
	if s.has(flagShaped) {
		growth = shape.Extent(s.up) - own.Extent(s.up)
		shifts = [...]float64{0, growth, -growth}
	}
	tries := shifts[:]
	if s.Grounded() {
		tries = shifts[1:2]
		if n := s.floor.Normal; s.has(flagShaped) && !shrinks && n.Dot(s.up) > 0 { // on a slope, a wider shape stands higher
			shifts[2], tries = (shape.Extent(n)-own.Extent(n))/n.Dot(s.up), shifts[1:]
		}
	}
	for _, shift := range tries {
		shape.Center = s.position.AddScaled(s.up, shift)
		if shrinks || t.mode.traits.Intangible || t.Fits(&shape) && t.reaches(shape.Center) {
			return shape.Center, true
		}
	}
	return s.position, false
}

// reaches reports whether a new centre is on this side of every surface.
func (t *Tick) reaches(center geom.Vec3) bool {
	var hit world.Hit
	return !t.s.has(flagShaped) || !t.view.Ray(t.s.position, center.Sub(t.s.position), &hit)
}
