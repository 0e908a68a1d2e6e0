package narrowphase

import (
	"cmp"
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// Nearest measures from o's core to that of c, with c moved to center. Both have a Prism, or neither.
// Axes that meet get a normal at right angles to both.
func (o *Shape) Nearest(c *Shape, center geom.Vec3) Closest {
	if c.Prism != nil {
		return o.nearestPrism(c, center)
	}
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

// nearestPrism takes the two in one order whichever asks, so that they get opposite normals even in a tie.
func (o *Shape) nearestPrism(c *Shape, center geom.Vec3) Closest {
	offset := center.Sub(o.Center)
	ownFits, itsFits := c.Prism.turnsWith(o.Prism), o.Prism.turnsWith(c.Prism)
	first, second, at := o.Prism, c.Prism, o.Center
	swapped := itsFits
	if ownFits == itsFits {
		swapped = cmp.Or(offset.X, offset.Y, offset.Z) < 0
	}
	if swapped {
		first, second, at, offset = second, first, center, o.Center.Sub(center)
	}
	var near Closest
	if ownFits || itsFits {
		near = first.nearestAxial(second, offset)
	} else if !first.besideBox(second, offset, &near) {
		near = target{shape: &Shape{Prism: first}}.nearest(second, offset)
	}
	if near.Point = at.Add(near.Point); swapped {
		near.Point, near.Normal = near.Point.AddScaled(near.Normal, near.Distance), near.Normal.Neg()
	}
	return near
}

// turnsWith reports whether the prism would be the same with the other's axes.
func (p *Prism) turnsWith(other *Prism) bool {
	return p.axial() && (p.Up == other.Up || p.Half.Z == 0 && p.Round == 0)
}

// nearestAxial measures from p to a prism at offset that turnsWith it. That is to measure from their sum to a point.
func (p *Prism) nearestAxial(other *Prism, offset geom.Vec3) Closest {
	at := p.Local(offset)
	inner := at.Max(p.Half.Neg()).Min(p.Half)
	out := geom.V(at.X-inner.X, at.Y-inner.Y, 0)
	aside, toEnd, toSide := levelLength(out), p.Half.X-math.Abs(at.X), p.Half.Y-math.Abs(at.Y)
	switch {
	case aside > flatTolerance:
		out = out.Unit()
	case toEnd <= toSide:
		out, aside = geom.Vec3{X: math.Copysign(1, at.X)}, -toEnd
	default:
		out, aside = geom.Vec3{Y: math.Copysign(1, at.Y)}, -toSide
	}
	up := geom.Vec3{Z: math.Copysign(1, at.Z)}
	levelGap, upGap := aside-p.Round-other.Round, math.Abs(at.Z)-p.Half.Z-other.Half.Z
	near := Closest{inner.AddScaled(out, p.Round-min(aside, 0)), out, levelGap}
	switch {
	case levelGap > 0 && upGap > 0:
		away := out.Scale(levelGap).AddScaled(up, upGap)
		near.Normal, near.Distance = away.Unit(), away.Len()
	case upGap > levelGap:
		near = Closest{inner.AddScaled(out, geom.Clamp(aside, 0, p.Round)), up, upGap}
		near.Point.Z = math.Copysign(p.Half.Z, at.Z)
	}
	return Closest{p.world(near.Point), p.world(near.Normal), near.Distance}
}

// besideBox measures from p to a prism at offset, if they are boxes with the same Up that are apart as seen along it.
// Then a corner of one or the other is nearest. It reports false for any other two.
func (p *Prism) besideBox(other *Prism, offset geom.Vec3, near *Closest) bool {
	if p.Up != other.Up || p.Round+other.Round > 0 {
		return false
	}
	corner, away, apart := p.nearestCorner(other, offset)
	itsCorner, itsAway, itsApart := other.nearestCorner(p, offset.Neg())
	if !apart && !itsApart {
		return false
	}
	point := p.world(corner.Sub(away))
	if itsAway.LenSq() < away.LenSq() {
		point, away = offset.Add(other.world(itsCorner)).Flatten(p.Up), other.world(itsAway).Neg()
	} else {
		away = p.world(away)
	}
	rise := offset.Dot(p.Up)
	away = away.AddScaled(p.Up, math.Copysign(max(math.Abs(rise)-p.Half.Z-other.Half.Z, 0), rise))
	distance := away.Len()
	*near = Closest{point.AddScaled(p.Up, geom.Clamp(rise, -p.Half.Z, p.Half.Z)), away.Scale(1 / distance), distance}
	return true
}

// nearestCorner looks along Up at a box at offset. It returns that box's nearest corner and the vector to
// it, along p's axes, and whether the whole box is beyond one of p's sides.
func (p *Prism) nearestCorner(other *Prism, offset geom.Vec3) (corner, away geom.Vec3, apart bool) {
	cos, sin := other.Forward.Dot(p.Forward), other.Forward.Dot(p.Left)
	middle, half := geom.V(offset.Dot(p.Forward), offset.Dot(p.Left), 0), p.Half
	ahead, aside := geom.V(cos, sin, 0).Scale(other.Half.X), geom.V(-sin, cos, 0).Scale(other.Half.Y)
	least := math.MaxFloat64
	for _, to := range [...]geom.Vec3{ahead.Add(aside), ahead.Sub(aside), aside.Sub(ahead), aside.Add(ahead).Neg()} {
		at := middle.Add(to)
		if v := at.Sub(geom.V(geom.Clamp(at.X, -half.X, half.X), geom.Clamp(at.Y, -half.Y, half.Y), 0)); v.LenSq() < least {
			corner, away, least = at, v, v.LenSq()
		}
	}
	gaps := middle.Abs().Sub(ahead.Abs()).Sub(aside.Abs()).Sub(half)
	return corner, away, gaps.X > Slop || gaps.Y > Slop
}

// staysBeside reports whether an upright plane stays between the swept prism and another, which saves measuring them.
func (s *Sweep) staysBeside(other *Shape) bool {
	offset := s.Center.Sub(other.Center)
	n := offset.Flatten(other.Up).Unit()
	return offset.Dot(n)+min(s.Delta.Dot(n), 0)-s.Prism.Extent(n)-other.Prism.Extent(n) > s.Radius+other.Radius+Slop
}

// Away returns the shortest vector from p to a prism at offset, or zero if they meet.
func (p *Prism) Away(other *Prism, offset geom.Vec3) geom.Vec3 {
	if near, apart := (&Shape{Prism: p}).apartFrom(other, offset); apart {
		return near.Normal.Scale(near.Distance)
	}
	return geom.Vec3{}
}
