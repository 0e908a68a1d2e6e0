package bake

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// A fragment is the part of one triangle within one column.
type fragment struct {
	low, high float64
	above     int32 // the next in the same column, or none
	walkable  bool
}

// A strip is a triangle clipped to one row, in grid coordinates.
type strip struct {
	corners [6]geom.Vec3
	n       int
}

// rasterize adds a fragment to every column that the triangle touches at all,
// so that the thinnest wall still blocks.
func (b *baker) rasterize(t geom.Triangle) {
	normal := t.Normal()
	if normal.IsZero() {
		return
	}
	walkable := math.Abs(normal.Z) >= b.MinNormalZ // triangles are two-sided
	whole := strip{corners: [6]geom.Vec3{b.toGrid(t[0]), b.toGrid(t[1]), b.toGrid(t[2])}, n: 3}
	bounds := whole.bounds()
	for y, last := cellRange(bounds.Min.Y, bounds.Max.Y, b.y0); y <= last; y++ {
		above := whole.clipY(float64(y), 1)
		row := above.clipY(float64(y+1), -1)
		switch {
		case row.n == 0:
		case walkable:
			b.addGround(&row, y, whole.corners[0], normal)
		default:
			b.addObstacle(&row, y)
		}
	}
}

// cellRange returns the cells from low to high that the grid from origin has.
func cellRange(low, high float64, origin int) (first, last int) {
	return max(int(math.Floor(low)), origin), min(int(math.Floor(high)), origin+gridCells-1)
}

// addGround takes heights at the samples themselves; each cell's highest
// point would lift every ramp.
func (b *baker) addGround(row *strip, y int, onPlane, normal geom.Vec3) {
	perX, perY := -normal.X/normal.Z*b.cell, -normal.Y/normal.Z*b.cell
	rowZ := onPlane.Z + geom.Mul(perY, float64(y)+0.5-onPlane.Y)
	bounds := row.bounds()
	first, last := cellRange(bounds.Min.X, bounds.Max.X, b.x0)
	columns, fragments := b.row(y), b.fragments
	for x := first; x <= last; x++ {
		z := rowZ + geom.Mul(perX, float64(x)+0.5-onPlane.X)
		if !(z > bounds.Min.Z) {
			z = bounds.Min.Z
		} else if z > bounds.Max.Z {
			z = bounds.Max.Z
		}
		fragments = addFragment(fragments, &columns[x-b.x0], z, z, true)
	}
	b.fragments = fragments
}

func (b *baker) addObstacle(row *strip, y int) {
	bounds := row.bounds()
	for x, last := cellRange(bounds.Min.X, bounds.Max.X, b.x0); x <= last; x++ {
		if low, high := row.heightsBetween(float64(x), float64(x+1)); low <= high {
			b.fragments = addFragment(b.fragments, &b.row(y)[x-b.x0], low, high, false)
		}
	}
}

func (b *baker) row(y int) []int32 { return b.lowest[(y-b.y0)*gridCells:] }

// addFragment keeps the column that starts at next in order, from the bottom up.
func addFragment(all []fragment, next *int32, low, high float64, walkable bool) []fragment {
	n := len(all)
	all = slices.Grow(all, 1)[:n+1]
	for *next != none && all[*next].low < low {
		next = &all[*next].above
	}
	f := &all[n]
	f.low, f.high, f.above, f.walkable, *next = low, high, *next, walkable, int32(n)
	return all
}

func (s *strip) bounds() geom.Box { return geom.BoundsOf(s.corners[:s.n]...) }

// clipY keeps the part above y for side 1, or below for side -1.
func (s *strip) clipY(y, side float64) (kept strip) {
	add := func(p geom.Vec3) {
		if kept.n < len(kept.corners) {
			kept.corners[kept.n] = p
			kept.n++
		}
	}
	for i, p := range s.corners[:s.n] {
		q := s.corners[(i+1)%s.n]
		if (p.Y-y)*side >= 0 {
			add(p)
		}
		if p.Y < y && q.Y > y || p.Y > y && q.Y < y {
			add(p.Lerp(q, (y-p.Y)/(q.Y-p.Y)))
		}
	}
	return kept
}

// heightsBetween returns the strip's range of heights from x0 to x1.
func (s *strip) heightsBetween(x0, x1 float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i, p := range s.corners[:s.n] {
		q := s.corners[(i+1)%s.n]
		if p.X > q.X {
			p, q = q, p
		}
		if q.X < x0 || p.X > x1 {
			continue
		}
		from, to := p.Z, q.Z
		if p.X < x0 {
			from = geom.Lerp(p.Z, q.Z, (x0-p.X)/(q.X-p.X))
		}
		if q.X > x1 {
			to = geom.Lerp(p.Z, q.Z, (x1-p.X)/(q.X-p.X))
		}
		low, high = min(low, from, to), max(high, from, to)
	}
	return low, high
}
