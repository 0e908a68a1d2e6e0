package world_test

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// The oracles for shapes know only the signed distance to a point, and the reach in a direction.

// rounding is the radius, in cm, of a shape's edges before any margin.
func rounding(s *world.Shape) float64 {
	if s.Kind == world.CapsuleShape {
		return min(s.Half.X, s.Half.Y, s.Half.Z)
	}
	return 0.02
}

// inAxes returns the sizes of a vector along the shape's axes, and the shape's own less its rounding.
func inAxes(s *world.Shape, v geom.Vec3) (sizes, core geom.Vec3) {
	r := rounding(s)
	sizes, core = geom.V(v.Dot(s.Forward), v.Dot(s.Up.Cross(s.Forward)), v.Dot(s.Up)).Abs(), s.Half.Sub(geom.V(r, r, r))
	if s.Kind == world.CylinderShape {
		sizes.X, sizes.Y = math.Sqrt(sizes.X*sizes.X+sizes.Y*sizes.Y), 0
	}
	return sizes, core
}

func shapeToPoint(s *world.Shape, p geom.Vec3) float64 {
	sizes, core := inAxes(s, p.Sub(s.Center))
	over := sizes.Sub(core)
	return over.Max(geom.Vec3{}).Len() + min(max(over.X, over.Y, over.Z), 0) - rounding(s) - s.Margin
}

func reach(s *world.Shape, direction geom.Vec3) float64 {
	sizes, core := inAxes(s, direction)
	return sizes.Dot(core) + rounding(s) + s.Margin
}

// shapeToTriangle is the gap, or if negative the depth of the triangle's deepest point.
func shapeToTriangle(s *world.Shape, t geom.Triangle) float64 {
	if rough := pointToTriangle(s.Center, t) - s.Half.Len() - s.Margin; rough > 1 {
		return rough
	}
	return least(42, func(u float64) float64 {
		a, b := t[0].Lerp(t[1], u), t[0].Lerp(t[2], u)
		return least(42, func(v float64) float64 { return shapeToPoint(s, a.Lerp(b, v)) })
	})
}

// gapsTo returns how far a shape is beyond all of a triangle, in any direction.
func gapsTo(s *world.Shape, t geom.Triangle) func(geom.Vec3) float64 {
	return func(n geom.Vec3) float64 {
		return min(s.Center.Sub(t[0]).Dot(n), s.Center.Sub(t[1]).Dot(n), s.Center.Sub(t[2]).Dot(n)) - reach(s, n)
	}
}

func gapsBetween(s, other *world.Shape) func(geom.Vec3) float64 {
	return func(n geom.Vec3) float64 { return s.Center.Sub(other.Center).Dot(n) - reach(s, n) - reach(other, n) }
}

// widest searches at random for the direction of the widest gap. What it finds is never more than the truth.
func (d random) widest(gaps func(geom.Vec3) float64) float64 {
	best, gap := up, gaps(up)
	for i, step := 0, 1.0; i < 700; i++ {
		n := d.direction()
		if i > 200 {
			n, step = best.AddScaled(n, step).Unit(), step*0.97
		}
		if g := gaps(n); g > gap && !n.IsZero() {
			best, gap = n, g
		}
	}
	return gap
}

func movedShape(s *world.Shape, by geom.Vec3) *world.Shape {
	there := *s
	there.Center = s.Center.Add(by)
	return &there
}

func turnedShape(kind world.ShapeKind, center, half geom.Vec3, turn geom.Quat) *world.Shape {
	return &world.Shape{Kind: kind, Center: center, Half: half, Forward: turn.Rotate(geom.Vec3{X: 1}), Up: turn.Rotate(up)}
}

// shape is square to the world, upright, barely tilted or turned any way.
func (d random) shape(kind world.ShapeKind, around geom.Vec3) *world.Shape {
	turn := [...]geom.Quat{
		geom.Identity(), geom.AxisAngle(up, d.within(180)), geom.AxisAngle(d.direction(), 90),
		geom.AxisAngle(d.direction(), math.Pow(10, -9*d.Float64())), geom.AxisAngle(d.direction(), d.within(180)),
	}[d.IntN(5)]
	s := turnedShape(kind, around.Add(d.vec(200)), d.vec(100).Abs().Max(geom.V(5, 5, 5)), turn)
	switch r := min(s.Half.X, 40); kind {
	case world.CylinderShape:
		s.Half.Y = s.Half.X
	case world.CapsuleShape:
		s.Half = [...]geom.Vec3{{X: r, Y: r, Z: r}, {X: 2 * r, Y: r, Z: r}, {X: r, Y: 2 * r, Z: r}, {X: r, Y: r, Z: 2 * r}}[d.IntN(4)]
	}
	s.Margin = [...]float64{0, 0, 0, 0.1, 10}[d.IntN(5)]
	return s
}

var flatKinds = [...]world.ShapeKind{world.BoxShape, world.CylinderShape}

func (d random) flatShape(around geom.Vec3) *world.Shape {
	return d.shape(flatKinds[d.IntN(2)], around)
}

func (d random) anyShape(around geom.Vec3) *world.Shape {
	if d.IntN(3) == 0 {
		return d.flatShape(around)
	}
	return new(d.capsule(around).Shape())
}
