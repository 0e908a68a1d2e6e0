package oracle

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Solid is a character's shape as the oracle sees it. It takes a shape's numbers and none of its methods.
type Solid struct {
	Center geom.Vec3

	kind   world.ShapeKind
	axes   [3]geom.Vec3 // forward, left and up
	half   [3]float64   // along those; of a capsule, only its axis
	radius float64      // of a capsule
}

// SolidOf returns a shape, which has no margin, as a Solid.
func SolidOf(s world.Shape) Solid {
	if s.Forward.IsZero() {
		s.Forward = s.Up.Perpendicular()
	}
	solid := Solid{Center: s.Center, kind: s.Kind, axes: [3]geom.Vec3{s.Forward, s.Up.Cross(s.Forward), s.Up}}
	if s.Kind == world.CapsuleShape {
		solid.radius = min(s.Half.X, s.Half.Y, s.Half.Z)
	}
	solid.half = [3]float64{s.Half.X - solid.radius, s.Half.Y - solid.radius, s.Half.Z - solid.radius}
	return solid
}

// Widened returns the solid grown at its sides. Only a capsule that lies grows taller too.
func (s Solid) Widened(by float64) Solid {
	if s.kind != world.CapsuleShape {
		s.half[0], s.half[1] = s.half[0]+by, s.half[1]+by
	} else if s.radius += by; s.half[0] == s.half[1] {
		s.half[2] = math.Abs(s.half[2] - by)
	}
	return s
}

// Extent returns how far the solid reaches from its centre along a unit vector.
func (s Solid) Extent(direction geom.Vec3) float64 {
	x, y, z := direction.Dot(s.axes[0]), direction.Dot(s.axes[1]), math.Abs(direction.Dot(s.axes[2]))
	if s.kind == world.CylinderShape {
		return math.Sqrt(x*x+y*y)*s.half[0] + z*s.half[2]
	}
	return math.Abs(x)*s.half[0] + math.Abs(y)*s.half[1] + z*s.half[2] + s.radius
}

// Ends returns the two points, furthest apart, that are as deep in the solid as its centre.
func (s Solid) Ends() (a, b geom.Vec3) {
	longest := 2
	for i := range 2 {
		if s.half[i] > s.half[longest] {
			longest = i
		}
	}
	arm := s.axes[longest].Scale(s.half[longest] - min(s.half[0], s.half[1], s.half[2]))
	return s.Center.Sub(arm), s.Center.Add(arm)
}

// reach returns the radius of a ball that holds the solid.
func (s Solid) reach() float64 { return geom.V(s.half[0], s.half[1], s.half[2]).Len() + s.radius }

func (s Solid) bounds() geom.Box {
	half := geom.V(s.Extent(geom.Vec3{X: 1}), s.Extent(geom.Vec3{Y: 1}), s.Extent(geom.Vec3{Z: 1}))
	return geom.Box{Min: s.Center.Sub(half), Max: s.Center.Add(half)}
}

// within returns the solid in the space of a piece that has a pose.
func (s Solid) within(pose geom.Pose) Solid {
	s.Center = pose.Unapply(s.Center)
	for i, axis := range s.axes {
		s.axes[i] = pose.Rotation.Inverse().Rotate(axis)
	}
	return s
}

// distanceTo returns how far a point is outside the solid, which is negative inside, and the way in which that grows.
func (s Solid) distanceTo(p geom.Vec3) (float64, geom.Vec3) {
	offset, axes := p.Sub(s.Center), s.axes[:]
	half := s.half[:]
	if s.kind == world.CylinderShape { // a rectangle, in the plane of its axis and the point
		if out := offset.Flatten(axes[2]).Unit(); !out.IsZero() {
			axes[1] = out
		}
		axes, half = axes[1:], half[1:]
	}
	var outside, nearestFace geom.Vec3
	inside := math.Inf(-1)
	for i, axis := range axes {
		if offset.Dot(axis) < 0 {
			axis = axis.Neg()
		}
		beyond := offset.Dot(axis) - half[i]
		if outside = outside.AddScaled(axis, max(beyond, 0)); beyond > inside {
			inside, nearestFace = beyond, axis
		}
	}
	if inside > 0 {
		return outside.Len() - s.radius, outside.Unit()
	}
	return inside - s.radius, nearestFace
}

// Gap returns the distance between two solids, in cm, or limit if that is less. It is negative if
// they overlap: the most by which a point is inside both, taken together.
func Gap(a, b Solid, limit float64) float64 {
	switch {
	case a.kind == world.NoShape || b.kind == world.NoShape || a.Center.Distance(b.Center)-a.reach()-b.reach() >= limit:
		return limit
	case a.kind == world.CapsuleShape && b.kind == world.CapsuleShape:
		footA, headA := a.Ends()
		footB, headB := b.Ends()
		return min(segmentToSegment(footA, headA, footB, headB)-a.radius-b.radius, limit)
	}
	return a.least(limit, b.distanceTo)
}

// depthOf returns how far a box or a cylinder must move to be clear of a triangle. The axes that it tries
// are all that a box needs. Where a cylinder's rim cuts an edge, the result may be up to 42% too much.
func (s Solid) depthOf(t *geom.Triangle) float64 {
	depth := math.Inf(1)
	overlapsAlong := func(axis geom.Vec3) bool {
		if axis = axis.Unit(); !axis.IsZero() {
			a, b, c := t[0].Sub(s.Center).Dot(axis), t[1].Sub(s.Center).Dot(axis), t[2].Sub(s.Center).Dot(axis)
			depth = min(depth, s.Extent(axis)+min(max(a, b, c), -min(a, b, c)))
		}
		return depth > 0
	}
	if !overlapsAlong(t.Normal()) {
		return 0
	}
	for i, axis := range s.axes {
		if !overlapsAlong(axis) || !overlapsAlong(t[i].Sub(s.Center).Flatten(s.axes[2])) {
			return 0
		}
		for j := range t {
			if !overlapsAlong(t[(j+1)%3].Sub(t[j]).Cross(axis)) {
				return 0
			}
		}
	}
	if s.kind == world.BoxShape {
		return depth
	}
	deepest := -s.least(0, func(p geom.Vec3) (float64, geom.Vec3) {
		away := p.Sub(nearestOnTriangle(p, t))
		return 2 * away.Len(), away.Unit().Scale(2) // it never pays to leave the triangle
	})
	return min(depth, math.Sqrt2*deepest)
}

// least returns the least that the distance to the solid and a convex function add up to within
// its reach, or limit if that is less. It is the ellipsoid method: the slope at the centre of an
// ellipsoid rules out half of it, and a smaller one holds the other half.
func (s Solid) least(limit float64, other func(geom.Vec3) (float64, geom.Vec3)) float64 {
	const precision, maxCuts = 1e-4, 1000 // cm
	at, size := s.Center, s.reach()+1
	axes := [3]geom.Vec3{{X: size}, {Y: size}, {Z: size}}
	for range maxCuts {
		own, ownSlope := s.distanceTo(at)
		value, slope := other(at)
		value, slope, limit = value+own, slope.Add(ownSlope), min(limit, value+own)
		rise := geom.V(slope.Dot(axes[0]), slope.Dot(axes[1]), slope.Dot(axes[2]))
		if value-rise.Len() > limit-precision {
			break
		}
		rise = rise.Unit()
		uphill := axes[0].Scale(rise.X).AddScaled(axes[1], rise.Y).AddScaled(axes[2], rise.Z)
		at = at.AddScaled(uphill, -0.25)
		for i, share := range [3]float64{rise.X, rise.Y, rise.Z} {
			const along, across = 0.75, 0.75 * math.Sqrt2
			axes[i] = axes[i].Scale(across).AddScaled(uphill, (along-across)*share)
		}
	}
	return limit
}
