// Package narrowphase is the geometry of a capsule or a ray against triangles.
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

// Capsule is the points within Radius of an axis that runs Half each way along the unit vector Up.
type Capsule struct {
	Center, Up   geom.Vec3
	Half, Radius float64
}

// Closest is where a shape comes nearest to a capsule's axis.
type Closest struct {
	Point    geom.Vec3 // on the shape
	Normal   geom.Vec3 // unit, towards the axis
	Distance float64   // negative if the axis reaches that far through
}

// Nearest measures from the triangle to the capsule's axis, with the capsule moved to center.
// An axis that pierces it gets the face's normal on the side of center.
func (t *Tri) Nearest(c *Capsule, center geom.Vec3) Closest {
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
		return Closest{point, n, height - tilt}
	}
	away := end.Sub(point)
	if away.Dot(toEnd) > 0 {
		if height < tilt {
			if crossing := center.AddScaled(toEnd, height/tilt); t.covers(crossing) {
				return Closest{crossing, n, height - tilt}
			}
		}
		point, away = t.nearestEdge(c, center)
	}
	distance := away.Len()
	if distance < Slop {
		return Closest{point, n, min(0, height-tilt)}
	}
	return Closest{point, away.Scale(1 / distance), distance}
}

// PlaneClears reports whether the capsule is clear of the triangle's whole plane.
func (t *Tri) PlaneClears(c *Capsule) bool {
	return math.Abs(t.N.Dot(c.Center.Sub(t.A)))-geom.Mul(math.Abs(t.N.Dot(c.Up)), c.Half) >= c.Radius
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
func (t *Tri) nearestEdge(c *Capsule, center geom.Vec3) (point, away geom.Vec3) {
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
func (c *Capsule) nearestOnSegment(start, edge geom.Vec3) (point, away geom.Vec3) {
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

// Nearest measures from o's axis to the axis of c, with c moved to center.
// Axes that meet get a normal at right angles to both.
func (o *Capsule) Nearest(c *Capsule, center geom.Vec3) Closest {
	start := o.Center.Sub(center).AddScaled(o.Up, -o.Half)
	point, away := c.nearestOnSegment(start, o.Up.Scale(o.Half+o.Half))
	if distance := away.Len(); distance >= Slop {
		return Closest{center.Add(point), away.Unit(), distance}
	}
	across := c.Up.Cross(o.Up)
	if across.Len() < Slop {
		across = c.Up.Perpendicular()
	}
	return Closest{center.Add(point), across.Unit(), 0}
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
