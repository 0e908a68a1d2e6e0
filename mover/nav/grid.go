package nav

import (
	"iter"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

// A rect is a box seen from above.
type rect struct{ low, high vec2.Vec }

func around(p vec2.Vec) rect { return rect{p, p} }

func (r rect) with(p vec2.Vec) rect {
	return rect{vec2.Vec{X: min(r.low.X, p.X), Y: min(r.low.Y, p.Y)}, vec2.Vec{X: max(r.high.X, p.X), Y: max(r.high.Y, p.Y)}}
}

func (r rect) grow(margin float64) rect {
	by := vec2.Vec{X: margin, Y: margin}
	return rect{r.low.Sub(by), r.high.Add(by)}
}

// A grid finds the items near a place. Filling it again reuses its memory.
type grid struct {
	origin        vec2.Vec
	cell          float64 // cm
	columns, rows int
	start         []int32 // by cell: its first entry
	entries       []int32
	changed       map[int][]int32 // the cells that add and remove have changed; nil in a grid that is only filled
}

// maxEntriesPerItem bounds a grid's memory: cells grow until long items fit it.
const maxEntriesPerItem = 16

// fill sorts items into cells of at least minCell, and no more cells than a
// small multiple of the items.
func (g *grid) fill(items []rect, minCell float64) {
	var all rect
	for i, r := range items {
		if i == 0 {
			all = r
		}
		all = all.with(r.low).with(r.high)
	}
	size, cells := all.high.Sub(all.low), float64(4*len(items)+1)
	g.origin = all.low
	g.cell = max(minCell, math.Sqrt(size.X*size.Y/cells), max(size.X, size.Y)/cells)
	for !g.count(items, size) { // ends at the latest when one cell holds all
		g.cell *= 2
	}
	for i := 1; i < len(g.start); i++ {
		g.start[i] += g.start[i-1]
	}
	total := int(g.start[len(g.start)-1])
	g.entries = slices.Grow(g.entries[:0], total)[:total]
	for i := len(items) - 1; i >= 0; i-- {
		for cell := range g.cells(items[i]) {
			g.start[cell]--
			g.entries[g.start[cell]] = int32(i)
		}
	}
}

// count sets start to the number of items in each cell, if they are few enough.
func (g *grid) count(items []rect, size vec2.Vec) bool {
	g.columns, g.rows = int(size.X/g.cell)+1, int(size.Y/g.cell)+1
	cells := g.columns*g.rows + 1
	g.start = slices.Grow(g.start[:0], max(cells, 12*len(items)+5))[:cells] // room to spare, so that items on the move never make it grow
	clear(g.start)
	total := 0
	for _, r := range items {
		for cell := range g.cells(r) {
			g.start[cell]++
			total++
		}
		if total > maxEntriesPerItem*len(items) {
			return false
		}
	}
	return true
}

func (g *grid) cells(r rect) iter.Seq[int] {
	return func(yield func(int) bool) {
		x0, y0 := g.locate(r.low)
		x1, y1 := g.locate(r.high)
		for y := y0; y <= y1; y++ {
			for x := x0; x <= x1; x++ {
				if !yield(y*g.columns + x) {
					return
				}
			}
		}
	}
}

func (g *grid) locate(p vec2.Vec) (x, y int) {
	p = p.Sub(g.origin)
	return int(geom.Clamp(p.X/g.cell, 0, float64(g.columns-1))), int(geom.Clamp(p.Y/g.cell, 0, float64(g.rows-1)))
}

// in returns the items that may touch a cell, in order.
func (g *grid) in(cell int) []int32 {
	if g.changed != nil {
		if items, changed := g.changed[cell]; changed {
			return items
		}
	}
	return g.entries[g.start[cell]:g.start[cell+1]]
}

func (g *grid) add(item int32, r rect) {
	for cell := range g.cells(r) {
		i, _ := slices.BinarySearch(g.in(cell), item)
		g.changed[cell] = slices.Insert(slices.Clip(g.in(cell)), i, item)
	}
}

func (g *grid) remove(item int32, r rect) {
	for cell := range g.cells(r) {
		g.changed[cell] = slices.DeleteFunc(slices.Clone(g.in(cell)), func(i int32) bool { return i == item })
	}
}
