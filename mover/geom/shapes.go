package geom

// Box is a box along the axes, faces included.
type Box struct{ Min, Max Vec3 }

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
