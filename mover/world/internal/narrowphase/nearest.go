// Package narrowphase is the geometry of a shape or a ray against triangles, and of two shapes.
//
// [Tri.Nearest] measures the distance, [Sweep] finds the first touch along a
// path, and [Depenetrator] finds the way out of overlaps. No result depends on
// triangles that are not touched, so callers may pass as many of those as they like.
package narrowphase

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// Slop, in cm, is the overlap that still counts as touching. It is far above
	// the rounding of any coordinate, and far below anything that can be seen.
	Slop = 1e-6

	// contactTolerance, in cm, is the gap at which a search for a touch ends.
	contactTolerance = Slop / 100

	// tangentSine is the sine of the angle into a surface below which motion runs
	// along it. Rounding in a slide's direction is a thousand times smaller.
	tangentSine = 1e-9
)

// Tri is a two-sided triangle in the world.
type Tri struct {
	N       geom.Vec3 // unit normal, from which A, B, C run anticlockwise
	A, B, C geom.Vec3
	ID
}

// ID says whose triangle it is.
type ID struct {
	Body  uint32
	Index int32
	Tag   uint32
}

// Before is the order that breaks ties.
func (a ID) Before(b ID) bool { return a.Body < b.Body || a.Body == b.Body && a.Index < b.Index }

// Shape is the points within Radius of a core. A capsule's core is an axis that runs Half each way along
// the unit vector Up. A box's or a cylinder's is a Prism, which reaches no further than Half from the centre.
type Shape struct {
	Center, Up   geom.Vec3
	Half, Radius float64
	Prism        *Prism
}

// extent returns how far the core reaches along a unit vector.
func (c *Shape) extent(direction geom.Vec3) float64 {
	if c.Prism != nil {
		return c.Prism.Extent(direction)
	}
	return geom.Mul(math.Abs(direction.Dot(c.Up)), c.Half)
}

// Closest is where something comes nearest to a shape's core.
type Closest struct {
	Point    geom.Vec3 // on that thing
	Normal   geom.Vec3 // unit, towards the core
	Distance float64   // negative if the core reaches that far through
}

// Nearest measures from the triangle to the shape's core, with the shape moved to center.
// An axis that pierces it gets the face's normal on the side of center, and a prism its shortest way out.
func (t *Tri) Nearest(c *Shape, center geom.Vec3) (near Closest) {
	if c.Prism != nil {
		return target{tri: t}.nearest(c.Prism, center)
	}
	near.Point, near.Normal, near.Distance = t.nearestToAxis(c, center)
	return near
}

// nearestToAxis is Nearest for a capsule. Its results stay in registers, as a Closest does not.
func (t *Tri) nearestToAxis(c *Shape, center geom.Vec3) (point, normal geom.Vec3, distance float64) {
	n, height := t.facing(center)
	tilt := geom.Mul(n.Dot(c.Up), c.Half)
	toEnd := c.Up.Scale(-c.Half)
	if tilt < 0 {
		toEnd, tilt = toEnd.Neg(), -tilt
	}
	// Mostly the end that is nearer to the plane is nearest to the triangle too.
	end := center.Add(toEnd)
	point, inside := t.closest(end)
	if inside && height >= tilt {
		return point, n, height - tilt
	}
	away := end.Sub(point)
	if away.Dot(toEnd) > 0 {
		if height < tilt {
			if crossing := center.AddScaled(toEnd, height/tilt); t.covers(crossing) {
				return crossing, n, height - tilt
			}
		}
		point, away = t.nearestEdge(c, center)
	}
	if distance = away.Len(); distance < Slop {
		return point, n, min(0, height-tilt)
	}
	return point, away.Scale(1 / distance), distance
}

// PlaneClears reports whether the shape is clear of the triangle's whole plane.
func (t *Tri) PlaneClears(c *Shape) bool {
	return math.Abs(t.N.Dot(c.Center.Sub(t.A)))-c.extent(t.N) >= c.Radius
}

// facing returns the normal on p's side, and p's distance from the plane.
func (t *Tri) facing(p geom.Vec3) (geom.Vec3, float64) {
	height := t.N.Dot(p.Sub(t.A))
	if height < 0 {
		return t.N.Neg(), -height
	}
	return t.N, height
}

// covers reports whether p lies over the triangle.
func (t *Tri) covers(p geom.Vec3) bool {
	a, b, c := t.A.Sub(p), t.B.Sub(p), t.C.Sub(p)
	return a.Cross(b.Sub(a)).Dot(t.N) >= 0 && b.Cross(c.Sub(b)).Dot(t.N) >= 0 && c.Cross(a.Sub(c)).Dot(t.N) >= 0
}

// closest returns the triangle's point nearest to p, and whether p lies over the triangle.
func (t *Tri) closest(p geom.Vec3) (point geom.Vec3, inside bool) {
	a, b, c := t.A.Sub(p), t.B.Sub(p), t.C.Sub(p)
	best := math.MaxFloat64
	if edge := b.Sub(a); a.Cross(edge).Dot(t.N) < 0 {
		point = a.AddScaled(edge, along(a, edge))
		best = point.LenSq()
	}
	if edge := c.Sub(b); b.Cross(edge).Dot(t.N) < 0 {
		if q := b.AddScaled(edge, along(b, edge)); q.LenSq() < best {
			point, best = q, q.LenSq()
		}
	}
	if edge := a.Sub(c); c.Cross(edge).Dot(t.N) < 0 {
		if q := c.AddScaled(edge, along(c, edge)); q.LenSq() < best {
			point, best = q, q.LenSq()
		}
	}
	if best == math.MaxFloat64 {
		return p.AddScaled(t.N, t.N.Dot(a)), true
	}
	return p.Add(point), false
}

// along returns the fraction of a segment at which it comes nearest to the origin.
func along(start, edge geom.Vec3) float64 { return geom.Clamp(-start.Dot(edge)/edge.LenSq(), 0, 1) }

// nearestEdge returns the point of the rim nearest to the axis, and the vector from it to the axis.
func (t *Tri) nearestEdge(c *Shape, center geom.Vec3) (point, away geom.Vec3) {
	a, b, d := t.A.Sub(center), t.B.Sub(center), t.C.Sub(center)
	point, away = c.nearestOnSegment(a, b.Sub(a))
	if p, v := c.nearestOnSegment(b, d.Sub(b)); v.LenSq() < away.LenSq() {
		point, away = p, v
	}
	if p, v := c.nearestOnSegment(d, a.Sub(d)); v.LenSq() < away.LenSq() {
		point, away = p, v
	}
	return center.Add(point), away
}

// nearestOnSegment returns the point of a segment nearest to the axis, and the vector
// from it to the axis. Points are relative to the capsule's centre. It looks along
// the axis first, which keeps its precision when the two are nearly parallel.
func (c *Shape) nearestOnSegment(start, edge geom.Vec3) (point, away geom.Vec3) {
	point = start.AddScaled(edge, along(start.Flatten(c.Up), edge.Flatten(c.Up)))
	height := point.Dot(c.Up)
	if math.Abs(height) > c.Half {
		end := c.Up.Scale(math.Copysign(c.Half, height))
		point = start.AddScaled(edge, along(start.Sub(end), edge))
		height = geom.Clamp(point.Dot(c.Up), -c.Half, c.Half)
	}
	return point, c.Up.Scale(height).Sub(point)
}

// behind reports whether the whole triangle is on or behind a plane.
func (t *Tri) behind(point, normal geom.Vec3) bool {
	return t.A.Sub(point).Dot(normal) <= contactTolerance && t.B.Sub(point).Dot(normal) <= contactTolerance &&
		t.C.Sub(point).Dot(normal) <= contactTolerance
}

// top returns the height of its highest corner above a plane.
func (t *Tri) top(point, normal geom.Vec3) float64 {
	return max(t.A.Sub(point).Dot(normal), t.B.Sub(point).Dot(normal), t.C.Sub(point).Dot(normal))
}

// Ray returns the fraction of delta at which a ray meets the triangle, if that is at most limit.
// Triangles count as a little wider than they are, so no ray slips through a seam.
func (t *Tri) Ray(from, delta geom.Vec3, limit float64) (fraction float64, normal geom.Vec3, ok bool) {
	normal, height := t.facing(from)
	closing := -normal.Dot(delta)
	if height <= contactTolerance {
		height = 0 // on the surface, where rounding must not choose the side
	}
	if height == 0 && closing < 0 {
		normal, closing = normal.Neg(), -closing
	}
	if closing <= 0 {
		return 0, normal, false
	}
	if fraction = height / closing; fraction > limit {
		return 0, normal, false
	}
	p := from.AddScaled(delta, fraction)
	point, inside := t.closest(p)
	return fraction, normal, inside || point.Sub(p).LenSq() <= Slop*Slop
}
