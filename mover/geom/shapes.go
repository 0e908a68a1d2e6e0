package geom

import (
	"math"
)

// Box is a box along the axes, faces included.
type Box struct{ Min, Max Vec3 }

// BoundsOf returns the smallest box that holds the points. With none it is inside out: it
// contains nothing, and changes no box that it is joined to.
func BoundsOf(points ...Vec3) Box {
	far := Vec3{math.MaxFloat64, math.MaxFloat64, math.MaxFloat64}
	b := Box{far, far.Neg()}
	for _, p := range points {
		b = Box{b.Min.Min(p), b.Max.Max(p)}
	}
	return b
}

// Center returns the middle of the box.
func (b Box) Center() Vec3 { return b.Min.Add(b.Max).Scale(0.5) }

// Size returns the lengths of the sides.
func (b Box) Size() Vec3 { return b.Max.Sub(b.Min) }

// Grow returns the box with every face moved out by margin.
func (b Box) Grow(margin float64) Box {
	m := Vec3{margin, margin, margin}
	return Box{b.Min.Sub(m), b.Max.Add(m)}
}

// Union returns the smallest box that holds both.
func (b Box) Union(o Box) Box { return Box{b.Min.Min(o.Min), b.Max.Max(o.Max)} }

// Overlaps reports whether the boxes share a point.
func (b Box) Overlaps(o Box) bool {
	return b.Min.X <= o.Max.X && o.Min.X <= b.Max.X &&
		b.Min.Y <= o.Max.Y && o.Min.Y <= b.Max.Y &&
		b.Min.Z <= o.Max.Z && o.Min.Z <= b.Max.Z
}

// Contains reports whether p is in the box.
func (b Box) Contains(p Vec3) bool {
	return b.Min.X <= p.X && p.X <= b.Max.X &&
		b.Min.Y <= p.Y && p.Y <= b.Max.Y &&
		b.Min.Z <= p.Z && p.Z <= b.Max.Z
}

// Triangle is three corners.
type Triangle [3]Vec3

// Normal returns the unit normal on the side from which the corners run
// anticlockwise, or zero if the triangle has no area.
func (t Triangle) Normal() Vec3 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Unit() }

// Area returns the area.
func (t Triangle) Area() float64 { return Mul(t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Len(), 0.5) }

// Bounds returns the smallest box that holds the triangle.
func (t Triangle) Bounds() Box { return Box{t[0].Min(t[1]).Min(t[2]), t[0].Max(t[1]).Max(t[2])} }

// ClipPolygon appends to kept the part of a convex polygon where a linear function is not negative.
func ClipPolygon(kept, polygon []Vec3, inside func(Vec3) float64) []Vec3 {
	for i, p := range polygon {
		q := polygon[(i+1)%len(polygon)]
		from, to := inside(p), inside(q)
		if from >= 0 {
			kept = append(kept, p)
		}
		if (from >= 0) != (to >= 0) {
			kept = append(kept, p.AddScaled(q.Sub(p), from/(from-to)))
		}
	}
	return kept
}
