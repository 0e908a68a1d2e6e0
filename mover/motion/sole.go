package motion

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// This is all that floors, steps and ledges ask about a shape's underside. A capsule along any axis
// is round, and rolls over an edge. A box or a cylinder is flat, and stands on one.

func isFlat(t *mover.Tick) bool {
	return t.State().Shaped() && t.State().Shape().Kind != world.CapsuleShape
}

// isUpright reports whether the shape is a sphere or an upright capsule, so that all of it is about one axis.
func isUpright(t *mover.Tick) bool {
	if !t.State().Shaped() {
		return true
	}
	shape := t.State().Shape()
	return shape.Kind == world.CapsuleShape && shape.Half.X == shape.Half.Y && (shape.Half.X == shape.Half.Z || !t.State().Tilted())
}

// roundness returns the radius with which the underside curves up to the sides.
func roundness(t *mover.Tick) float64 {
	if isFlat(t) {
		return 0
	}
	return t.State().Radius()
}

// followTouch makes the normal of a flat shape's touch its face too. Such a shape moves along the
// touch, whatever the faces that meet at an edge under it.
func followTouch(t *mover.Tick, hit *world.Hit) {
	if isFlat(t) {
		hit.Face = hit.Normal
	}
}

// heightOf returns how far a point is above the character's feet or, if it is tilted, the plane of its underside.
func heightOf(t *mover.Tick, point geom.Vec3) float64 {
	s := t.State()
	if !s.Tilted() {
		return point.Sub(s.Feet()).Dot(s.Up())
	}
	shape := s.Shape()
	sole := soleNormal(&shape, s.Up())
	return (point.Sub(shape.Center).Dot(sole) + shape.Extent(sole)) / sole.Dot(s.Up())
}

// soleNormal returns the upward normal of the side on which a tilted shape would come to rest.
func soleNormal(shape *world.Shape, up geom.Vec3) geom.Vec3 {
	axis := shape.Up
	switch shape.Kind {
	case world.CapsuleShape:
		c := shape.Capsule()
		if axis = c.Up; c.HalfHeight == c.Radius || math.Abs(axis.Dot(up)) > math.Sqrt2/2 {
			return up
		}
		return up.Flatten(axis).Unit()
	case world.CylinderShape:
		if math.Abs(axis.Dot(up)) < math.Sqrt2/2 {
			return up.Flatten(axis).Unit()
		}
	default:
		for _, other := range [...]geom.Vec3{shape.Forward, shape.Left()} {
			if math.Abs(other.Dot(up)) > math.Abs(axis.Dot(up)) {
				axis = other
			}
		}
	}
	return axis.Scale(math.Copysign(1, axis.Dot(up)))
}

// restingPoint returns where the shape, with its centre at a place, would touch a floor with this normal
// if all of it were about its middle.
func restingPoint(t *mover.Tick, center, normal geom.Vec3) geom.Vec3 {
	height, radius := t.State().HalfHeight(), roundness(t)
	if t.State().Tilted() {
		height = heightOf(t, t.Position())
	}
	return center.AddScaled(t.Up(), radius-height).AddScaled(normal, -radius)
}

// narrowed returns the shape with a rim taken off all round, and its bottom where it was.
func narrowed(t *mover.Tick, rim float64) world.Shape {
	const slimmest = 0.11 // cm
	shape, up := t.State().Shape(), t.Up()
	bottom, h := shape.Extent(up), &shape.Half
	lying := shape.Kind == world.CapsuleShape && h.X != h.Y
	h.X, h.Y = max(h.X-rim, slimmest), max(h.Y-rim, slimmest)
	if lying {
		h.Z = min(h.X, h.Y)
	}
	if !isUpright(t) || t.State().Tilted() {
		shape.Center = shape.Center.AddScaled(up, shape.Extent(up)-bottom)
	}
	return shape
}
