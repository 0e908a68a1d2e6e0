package bake

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// A triangulation is a Delaunay triangulation within an outline. Edge e belongs to
// triangle e/3 and runs from corner[e] to corner[next(e)].
type triangulation struct {
	corner  []point
	twin    []int // the same edge in the neighbouring triangle, or none
	suspect []int // edges that may need flipping
	changed []int // triangles whose heights need checking
	queued  []bool
}

func next(e int) int { return e - e%3 + (e+1)%3 }

// triangulate adds the triangles of the region whose samples the patch has.
func (b *baker) triangulate(r region) {
	s := clipEars(b.outline(r))
	s.flipToDelaunay()
	// Each round adds a sample that is not yet a corner, so the rounds end.
	for i := 0; i < len(s.changed) && !b.patch.level; i++ {
		t := s.changed[i]
		s.queued[t] = false
		if p, found := b.worstSample(s, t); found {
			s.insert(t, p)
			s.flipToDelaunay()
		}
	}
	for corners := range slices.Chunk(s.corner, 3) {
		var t geom.Triangle
		for i, p := range corners {
			t[i] = geom.Vec3{X: float64(p.x+b.x0) * b.cell, Y: float64(p.y+b.y0) * b.cell, Z: b.height(p)}
		}
		b.out = append(b.out, t)
	}
}

// clipEars triangulates a simple outline, which always has an ear.
func clipEars(ring []point) *triangulation {
	s := &triangulation{}
	edges := map[[2]point]int{}
	for i, tried := 0, 0; len(ring) >= 3 && tried < len(ring); tried++ {
		i %= len(ring)
		a, b, c := ring[(i+len(ring)-1)%len(ring)], ring[i], ring[(i+1)%len(ring)]
		blocks := func(p point) bool {
			return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
		}
		if turn(a, b, c) <= 0 || slices.ContainsFunc(ring, blocks) {
			i++
			continue
		}
		first := s.grow()
		s.set(first, a, b, c, [3]int{none, none, none})
		for e := first; e < first+3; e++ {
			from, to := s.corner[e], s.corner[next(e)]
			if twin, ok := edges[[2]point{to, from}]; ok {
				s.twin[e], s.twin[twin] = twin, e
			}
			edges[[2]point{from, to}] = e
		}
		ring, tried = slices.Delete(ring, i, i+1), -1
	}
	return s
}

// grow makes room for a triangle and returns its first edge.
func (s *triangulation) grow() int {
	s.corner = append(s.corner, point{}, point{}, point{})
	s.twin = append(s.twin, none, none, none)
	s.queued = append(s.queued, false)
	return len(s.corner) - 3
}

// set writes the triangle whose first edge is given, and points its neighbours at it.
func (s *triangulation) set(first int, a, b, c point, twins [3]int) {
	copy(s.corner[first:], []point{a, b, c})
	for i, twin := range twins {
		if s.twin[first+i] = twin; twin != none {
			s.twin[twin] = first + i
		}
		s.suspect = append(s.suspect, first+i)
	}
	if t := first / 3; !s.queued[t] {
		s.queued[t], s.changed = true, append(s.changed, t)
	}
}

// insert splits triangle t at p. If p is on an edge, one part has no area, and
// the flips that follow remove it.
func (s *triangulation) insert(t int, p point) {
	corner, twin := [3]point(s.corner[3*t:]), [3]int(s.twin[3*t:])
	first := [3]int{3 * t, s.grow(), s.grow()}
	for i := range first {
		after, before := (i+1)%3, (i+2)%3
		s.set(first[i], corner[i], corner[after], p, [3]int{twin[i], first[after] + 2, first[before] + 1})
	}
}

// flipToDelaunay ends because the test is exact and every flip makes progress.
func (s *triangulation) flipToDelaunay() {
	for len(s.suspect) > 0 {
		e := s.suspect[len(s.suspect)-1]
		s.suspect = s.suspect[:len(s.suspect)-1]
		f := s.twin[e]
		if f == none {
			continue
		}
		a, b, c, d := s.corner[e], s.corner[f], s.corner[next(next(e))], s.corner[next(next(f))]
		if !inCircle(a, b, c, d) {
			continue
		}
		bc, ca, ad, db := s.twin[next(e)], s.twin[next(next(e))], s.twin[next(f)], s.twin[next(next(f))]
		e, f = e-e%3, f-f%3
		s.set(e, c, a, d, [3]int{ca, ad, f + 2})
		s.set(f, d, b, c, [3]int{db, bc, e + 2})
	}
}

// inCircle reports whether d is inside the circle through a, b and c.
func inCircle(a, b, c, d point) bool {
	lift := func(p point) int64 { return int64((p.x-d.x)*(p.x-d.x) + (p.y-d.y)*(p.y-d.y)) }
	return lift(a)*int64(turn(d, b, c))+lift(b)*int64(turn(d, c, a))+lift(c)*int64(turn(d, a, b)) > 0
}

// worstSample finds the sample furthest above or below triangle t, if that is
// over HeightError. Samples on the outline were judged with it.
func (b *baker) worstSample(s *triangulation, t int) (worst point, found bool) {
	c, twin := s.corner[3*t:3*t+3], s.twin[3*t:3*t+3]
	z := geom.V(b.height(c[2]), b.height(c[0]), b.height(c[1])) // opposite each edge
	area, worstBy := float64(turn(c[0], c[1], c[2])), HeightError
	var least [3]int
	for i := range least {
		if twin[i] == none {
			least[i] = 1
		}
	}
	left, right := min(c[0].x, c[1].x, c[2].x), max(c[0].x, c[1].x, c[2].x)
	slope := z.Dot(geom.V(float64(c[0].y-c[1].y), float64(c[1].y-c[2].y), float64(c[2].y-c[0].y))) / area // cm a cell
	plane := func(p point) float64 {
		return z.Dot(geom.V(float64(turn(c[0], c[1], p)), float64(turn(c[1], c[2], p)), float64(turn(c[2], c[0], p)))) / area
	}
	for y, top := min(c[0].y, c[1].y, c[2].y), max(c[0].y, c[1].y, c[2].y); y <= top; y++ {
		first, last := left, right
		for i, a := range c {
			end := c[(i+1)%3]
			switch spare, gain := turn(a, end, point{left, y})-least[i], a.y-end.y; { // gain is for each cell to the east
			case spare < 0 && gain <= 0:
				last = none
			case spare < 0:
				first = max(first, left+(gain-1-spare)/gain)
			case gain < 0:
				last = min(last, left+spare/-gain)
			}
		}
		rough := plane(point{first, y}) // quick, but it gathers rounding
		for x := first; x <= last; x, rough = x+1, rough+slope {
			p := point{x, y}
			if s := &b.patch.samples[p.column()]; math.Abs(rough-s.z) > worstBy-stepSlack && s.stamp == b.patch.serial {
				if by := math.Abs(plane(p) - s.z); by > worstBy {
					worst, worstBy, found = p, by, true
				}
			}
		}
	}
	return worst, found
}
