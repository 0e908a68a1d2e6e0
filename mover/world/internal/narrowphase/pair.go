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
	} else {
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
	at := p.local(offset)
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

// Away returns the shortest vector from p to a prism at offset, or zero if they meet.
func (p *Prism) Away(other *Prism, offset geom.Vec3) geom.Vec3 {
	if near, apart := (&Shape{Prism: p}).apartFrom(other, offset); apart {
		return near.Normal.Scale(near.Distance)
	}
	return geom.Vec3{}
}
