package bake

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// Straightening a jagged wall may give up maxLoss cells of floor, enough for
// the teeth of any slant, but gain only maxGain, which comes out of clearance.
const (
	maxLoss = 1.3
	maxGain = 0.3
)

// A point is a sample's place on the tile's grid. Whole numbers keep the
// tests of the triangulation exact.
type point struct{ x, y int }

func (p point) column() int { return p.y*gridCells + p.x }

// turn is twice the area of a, b, c; positive if they turn left.
func turn(a, b, c point) int { return (b.x-a.x)*(c.y-a.y) - (b.y-a.y)*(c.x-a.x) }

// A patch is one region's samples, by column.
type patch struct {
	samples [gridCells * gridCells]sample
	serial  int32
	level   bool // all have one height
}

type sample struct {
	z     float64
	floor int32 // none in an open tile
	stamp int32 // equal to the patch's serial where the region has a sample
}

func (b *baker) loadPatch(r region) {
	b.patch.serial++
	floors, serial, z, level := b.floors, b.patch.serial, b.floors[r[0].start].z, true
	for k, row := range r {
		at, above := row.start, run{x0: gridCells}
		if k+1 < len(r) {
			above = r[k+1]
		}
		for x := row.x0; x <= row.x1; x++ {
			f, column := &floors[at], point{x, row.y}.column()
			b.patch.samples[column], level = sample{f.z, at, serial}, level && f.z == z
			if n := f.link[north]; x < above.x0 || x > above.x1 { // or else the next row has it
				b.patch.samples[column+gridCells], level = sample{floors[n].z, n, serial}, level && floors[n].z == z
			}
			at = f.link[east]
		}
	}
	b.patch.level = level
}

func (b *baker) height(p point) float64 { return b.patch.samples[p.column()].z }

// An outlineStep is one cell's length of an outline, from its point to the next.
type outlineStep struct {
	point
	direction int
	open      bool    // another region lies beyond it
	slope     float64 // cm a cell, across the step
}

// trace returns a region's exact outline, counter-clockwise.
func (b *baker) trace(r region) []outlineStep {
	steps := b.steps[:0]
	at := point{r[0].x0, r[0].y}
	walk := func(x, y int) {
		for at != (point{x, y}) {
			direction := south
			switch {
			case at.x < x:
				direction = east
			case at.x > x:
				direction = west
			case at.y < y:
				direction = north
			}
			steps = append(steps, b.outlineStepFrom(at, direction))
			at = at.toward(direction)
		}
	}
	for _, row := range r {
		walk(row.x1, row.y+1)
	}
	for _, row := range slices.Backward(r) {
		walk(row.x0, row.y)
	}
	b.steps = slices.Grow(steps, len(steps)) // simplify goes round twice
	return b.steps
}

func (p point) toward(direction int) point {
	step := [...]point{east: {1, 0}, north: {0, 1}, west: {-1, 0}, south: {0, -1}}[direction]
	return point{p.x + step.x, p.y + step.y}
}

func (b *baker) outlineStepFrom(p point, direction int) outlineStep {
	left, right := (direction+1)%4, (direction+3)%4
	offset := [...]point{east: {0, 0}, north: {-1, 0}, west: {-1, -1}, south: {0, -1}}[direction]
	square := b.patch.samples[point{p.x + offset.x, p.y + offset.y}.column()].floor // on the left
	return outlineStep{
		point:     p,
		direction: direction,
		open:      square == none || b.isSquare(b.floors[square].link[right]),
		slope:     math.Abs(b.height(p.toward(left)) - b.height(p)),
	}
}

// outline returns a region's corners. Where straightened walls would cross or
// touch, as in a very narrow place, they stay jagged.
func (b *baker) outline(r region) []point {
	steps := b.trace(r)
	for _, share := range [...]float64{1, 0.6} {
		if corners := b.simplify(steps, share*maxLoss, share*maxGain); isSimple(corners) {
			return corners
		}
	}
	const exact = 1e-6 // cells
	return b.simplify(steps, exact, exact)
}

// simplify keeps the ends of every opening, and between them as few points
// as stay within the errors allowed.
func (b *baker) simplify(steps []outlineStep, loss, gain float64) []point {
	var fixed []int
	for i, p := range steps {
		before := steps[(i+len(steps)-1)%len(steps)]
		if p.open != before.open || p.open && p.direction != before.direction {
			fixed = append(fixed, i)
		}
	}
	if len(fixed) == 0 { // an island
		fixed = []int{0, slices.IndexFunc(steps, func(p outlineStep) bool { return p.direction == south })}
	}
	fixed = append(fixed, fixed[0]+len(steps))
	steps = append(steps, steps...)

	var corners []point
	var split func(chain []outlineStep)
	split = func(chain []outlineStep) {
		if worst := b.worstDeviation(chain, loss, gain); worst > 0 {
			split(chain[:worst+1])
			split(chain[worst:])
		} else {
			corners = append(corners, chain[0].point)
		}
	}
	for i, from := range fixed[:len(fixed)-1] {
		split(steps[from : fixed[i+1]+1])
	}
	return corners
}

// worstDeviation returns the point that strays furthest beyond what is allowed from
// the line between a chain's ends, or 0. Straying sideways comes before height.
func (b *baker) worstDeviation(chain []outlineStep, loss, gain float64) int {
	from, to := chain[0].point, chain[len(chain)-1].point
	dx, dy := to.x-from.x, to.y-from.y
	lengthSq := float64(dx*dx + dy*dy)
	length := math.Sqrt(lengthSq)
	sideways, sidewaysBy, upright, uprightBy := 0, 1.0, 0, HeightError
	for i := 1; i < len(chain)-1; i++ {
		p := chain[i]
		inward := float64(turn(from, to, p.point)) / length
		along := float64((p.x-from.x)*dx+(p.y-from.y)*dy) / lengthSq
		beyond := geom.Mul(max(-along, along-1), length)
		if by := max(inward/gain, -inward/loss, beyond/loss); by > sidewaysBy {
			sideways, sidewaysBy = i, by
		}
		// A point beside the line differs in height on a plain slope too.
		excused := geom.Mul(math.Abs(inward), p.slope+chain[i-1].slope)
		if by := math.Abs(geom.Lerp(b.height(from), b.height(to), along)-b.height(p.point)) - excused; by > uprightBy {
			upright, uprightBy = i, by
		}
	}
	if sideways > 0 {
		return sideways
	}
	return upright
}

// isSimple reports whether the corners enclose an area counter-clockwise,
// with sides that meet only at their ends.
func isSimple(corners []point) bool {
	n, area := len(corners), 0
	for i, a := range corners {
		b := corners[(i+1)%n]
		area += turn(corners[0], a, b)
		for j, c := range corners {
			d := corners[(j+1)%n]
			if j != i && j != (i+1)%n && (liesOn(a, b, c) || straddles(a, b, c, d) && straddles(c, d, a, b)) {
				return false
			}
		}
	}
	return area > 0
}

func liesOn(a, b, p point) bool {
	return turn(a, b, p) == 0 && (p.x-a.x)*(p.x-b.x)+(p.y-a.y)*(p.y-b.y) <= 0
}

func straddles(a, b, c, d point) bool { return turn(a, b, c)*turn(a, b, d) < 0 }
