package narrowphase

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// flatTolerance, in cm, is how far from level a side of a prism may be and still lie flat.
	flatTolerance = contactTolerance / 100

	// rightAngleCosine is the cosine below which a search along an edge has found the nearest point.
	rightAngleCosine = tangentSine / 100
)

// Prism is a box about the origin, widened by Round at right angles to Up. With no Round it is
// a box, and with no length or width it is a cylinder.
type Prism struct {
	Forward, Left, Up geom.Vec3 // unit vectors at right angles
	Half              geom.Vec3 // along each of those
	Round             float64
}

// Local turns a vector from the world's axes to the prism's.
func (p *Prism) Local(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: v.Dot(p.Forward), Y: v.Dot(p.Left), Z: v.Dot(p.Up)}
}

// world undoes Local.
func (p *Prism) world(v geom.Vec3) geom.Vec3 {
	return p.Forward.Scale(v.X).AddScaled(p.Left, v.Y).AddScaled(p.Up, v.Z)
}

// levelLength returns the length of a vector without its Z.
func levelLength(v geom.Vec3) float64 { return math.Sqrt(geom.Mul(v.X, v.X) + geom.Mul(v.Y, v.Y)) }

// Extent returns how far the prism reaches along a unit vector.
func (p *Prism) Extent(direction geom.Vec3) float64 {
	d := geom.Vec3{X: direction.Dot(p.Forward), Y: direction.Dot(p.Left), Z: direction.Dot(p.Up)}
	extent := d.Abs().Dot(p.Half)
	if p.Round > 0 {
		extent += geom.Mul(p.Round, levelLength(d))
	}
	return extent
}

// HalfSize returns its extents along the world's axes.
func (p *Prism) HalfSize() geom.Vec3 {
	half := p.Forward.Abs().Scale(p.Half.X).AddScaled(p.Left.Abs(), p.Half.Y).AddScaled(p.Up.Abs(), p.Half.Z)
	if p.Round > 0 {
		f, l := p.Forward, p.Left
		half = half.AddScaled(geom.V(levelLength(geom.V(f.X, l.X, 0)), levelLength(geom.V(f.Y, l.Y, 0)), levelLength(geom.V(f.Z, l.Z, 0))), p.Round)
	}
	return half
}

// support returns its furthest point along a unit vector. Of a side or an edge that lies flat, that is the middle.
func (p *Prism) support(direction geom.Vec3) geom.Vec3 {
	d := p.Local(direction)
	point := geom.V(furthest(d.X, p.Half.X), furthest(d.Y, p.Half.Y), furthest(d.Z, p.Half.Z))
	if p.Round > 0 {
		if length := levelLength(d); geom.Mul(length, p.Round) > flatTolerance {
			point = point.AddScaled(geom.V(d.X, d.Y, 0), p.Round/length)
		}
	}
	return p.world(point)
}

func furthest(direction, half float64) float64 {
	if math.Abs(geom.Mul(direction, half)) <= flatTolerance {
		return 0
	}
	return math.Copysign(half, direction)
}

// beyond returns the shortest vector from the prism to a point, both along the prism's axes.
func (p *Prism) beyond(point geom.Vec3) geom.Vec3 {
	away := point.Sub(point.Max(p.Half.Neg()).Min(p.Half))
	if p.Round > 0 {
		share := 0.0
		if length := levelLength(away); length > p.Round {
			share = 1 - p.Round/length
		}
		away.X, away.Y = geom.Mul(away.X, share), geom.Mul(away.Y, share)
	}
	return away
}

// nearestOnSegment returns the point of a segment nearest to the prism, and beyond of it, all along the prism's axes.
// The square of the distance is convex along the segment, so Newton's method finds its least inside a bracket.
func (p *Prism) nearestOnSegment(from, to geom.Vec3) (point, away geom.Vec3) {
	edge := to.Sub(from)
	length := edge.Len()
	way := edge.Scale(1 / length)
	// It measures from the point nearest to the axis, which keeps its precision on a long segment.
	var start float64
	if level := geom.V(edge.X, edge.Y, 0); level.LenSq() > Slop*Slop {
		start = along(from, level)
	} else {
		start = along(from, edge)
	}
	origin := from.AddScaled(edge, start)
	low, high := -geom.Mul(start, length), geom.Mul(1-start, length)
	triedLow, triedHigh, at := false, false, 0.0
	for range maxSteps {
		point = origin.AddScaled(way, at)
		away = p.beyond(point)
		slope := away.Dot(way)
		if geom.Mul(slope, slope) <= geom.Mul(rightAngleCosine*rightAngleCosine, away.LenSq()) {
			break
		}
		if slope > 0 {
			high, triedHigh = at, true
		} else {
			low, triedLow = at, true
		}
		next := at - slope/p.curvature(away, way)
		switch {
		case next == at || low >= high:
			return point, away
		case next <= low && !triedLow:
			next = low
		case next >= high && !triedHigh:
			next = high
		case next <= low || next >= high:
			next = geom.Mul(low+high, 0.5)
		}
		at = next
	}
	return point, away
}

// curvature returns how fast away·way grows as a point that is away beyond the prism moves along the unit vector way.
func (p *Prism) curvature(away, way geom.Vec3) float64 {
	if away.X == 0 && p.Half.X > 0 {
		way.X = 0
	}
	if away.Y == 0 && p.Half.Y > 0 {
		way.Y = 0
	}
	if away.Z == 0 {
		way.Z = 0
	}
	if p.Round == 0 {
		return way.LenSq()
	}
	length := levelLength(away)
	if length == 0 {
		return geom.Mul(way.Z, way.Z)
	}
	outward, around := geom.V(away.X, away.Y, 0).Dot(way)/length, away.Cross(way).Z/length
	return geom.V(outward, way.Z, 0).LenSq() + geom.Mul(geom.Mul(around, around), length/(length+p.Round))
}

// apartFrom measures from the triangle to a prism at center. It reports false if the two meet.
func (t *Tri) apartFrom(p *Prism, center geom.Vec3) (Closest, bool) {
	n, height := t.facing(center)
	toLowest := p.support(n.Neg())
	extent := -toLowest.Dot(n)
	gap := height - extent
	if gap < 0 && t.covers(center.AddScaled(toLowest, height/extent)) {
		return Closest{}, false
	}
	// Mostly the point that is nearest to the plane is over the triangle, or another that is as near.
	if gap >= 0 {
		point, inside := t.closest(center.Add(toLowest))
		if inside || p.beyond(p.Local(point.Sub(center))).Len() <= gap+contactTolerance {
			return Closest{point, n, gap}, true
		}
	}
	var point, away geom.Vec3
	a, b, c := p.Local(t.A.Sub(center)), p.Local(t.B.Sub(center)), p.Local(t.C.Sub(center))
	for i := range 3 {
		if q, v := p.nearestOnSegment(a, b); i == 0 || v.LenSq() < away.LenSq() {
			// With the third corner further off, no other edge is nearer.
			if point, away = q, v; c.Sub(point).Dot(away) >= 0 {
				break
			}
		}
		a, b, c = b, c, a
	}
	point, distance := center.Add(p.world(point)), away.Len()
	switch {
	case distance < Slop:
		return Closest{}, false
	case distance <= gap+contactTolerance:
		return Closest{point, n, gap}, true // an edge under a flat side is no more than a seam
	}
	return Closest{point, p.world(away.Unit()).Neg(), distance}, true
}
