// Package grid is the broadphase: it finds the boxes that overlap a box.
//
// It is a hashed grid at several scales. A box is listed once, in the cell of its lowest corner, at
// the finest scale whose cells are as large as it is. Moving one takes a fixed time.
package grid

import (
	"math"
	"math/bits"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// finestCell is in cm. Each further scale has cells four times as wide.
	finestCell = 32
	scaleCount = 14
	none       = -1
)

// Grid holds boxes, which are numbered from zero. What it finds depends only on the boxes that it holds.
type Grid struct {
	items  []item
	heads  []int32 // of the buckets' lists
	shift  uint
	scales [scaleCount]scale
	used   uint // a bit for each scale that has items
}

type item struct {
	box        geom.Box
	cell       uint64
	next, prev int32
	scale      int32
}

// scale's measures only grow, until it is empty.
type scale struct {
	count   int
	largest geom.Vec3 // of the sizes
	bounds  geom.Box
}

// Reset empties the grid, and makes room for n boxes.
func (g *Grid) Reset(n int) {
	width := bits.Len(uint(n)) + 2
	g.items, g.heads = slices.Grow(g.items[:0], n)[:n], slices.Grow(g.heads[:0], 1<<width)[:1<<width]
	g.shift, g.scales, g.used = uint(64-width), [scaleCount]scale{}, 0
	for i := range g.items {
		g.items[i].scale = none
	}
	for i := range g.heads {
		g.heads[i] = none
	}
}

func cellOf(p geom.Vec3, scale int32) (x, y, z int64) {
	p = p.Scale(1 / float64(int64(finestCell)<<(2*scale)))
	return int64(math.Floor(p.X)), int64(math.Floor(p.Y)), int64(math.Floor(p.Z))
}

func key(x, y, z int64, scale int32) uint64 {
	const mask = 1<<20 - 1
	return uint64(x&mask) | uint64(y&mask)<<20 | uint64(z&mask)<<40 | uint64(scale)<<60
}

func (g *Grid) head(cell uint64) *int32 { return &g.heads[cell*0x9e3779b97f4a7c15>>g.shift] }

// Set puts box i in the grid, or moves it.
func (g *Grid) Set(i int32, box geom.Box) {
	size, k := box.Size(), int32(0)
	for width := float64(finestCell); k < scaleCount-1 && (size.X > width || size.Y > width || size.Z > width); width *= 4 {
		k++
	}
	x, y, z := cellOf(box.Min, k)
	it, s := &g.items[i], &g.scales[k]
	if cell := key(x, y, z, k); it.scale == none || it.cell != cell {
		g.unlink(it)
		head := g.head(cell)
		it.cell, it.scale, it.next, it.prev = cell, k, *head, none
		if *head != none {
			g.items[*head].prev = i
		}
		*head = i
		if s.count++; s.count == 1 {
			s.largest, s.bounds, g.used = size, box, g.used|1<<k
		}
	}
	it.box, s.largest, s.bounds = box, s.largest.Max(size), s.bounds.Union(box)
}

func (g *Grid) unlink(it *item) {
	if it.scale == none {
		return
	}
	if it.prev == none {
		*g.head(it.cell) = it.next
	} else {
		g.items[it.prev].next = it.next
	}
	if it.next != none {
		g.items[it.next].prev = it.prev
	}
	if g.scales[it.scale].count--; g.scales[it.scale].count == 0 {
		g.used &^= 1 << it.scale
	}
}

// Box returns box i.
func (g *Grid) Box(i int32) *geom.Box { return &g.items[i].box }

// Search returns the numbers of the boxes that overlap a box, in rising order, in the memory of found.
func (g *Grid) Search(box *geom.Box, found []int32) []int32 {
	found = found[:0]
	for used := g.used; used != 0; used &= used - 1 {
		if k := int32(bits.TrailingZeros(used)); Overlap(&g.scales[k].bounds, box) {
			found = g.searchScale(k, box, found)
		}
	}
	if len(found) > 1 {
		slices.Sort(found)
	}
	return found
}

func (g *Grid) searchScale(k int32, box *geom.Box, found []int32) []int32 {
	const rounding = 1e-3 // cm
	s := &g.scales[k]
	x0, y0, z0 := cellOf(box.Min.Sub(s.largest).Sub(geom.V(rounding, rounding, rounding)).Max(s.bounds.Min), k)
	x1, y1, z1 := cellOf(box.Max.Min(s.bounds.Max), k)
	if float64(x1-x0+1)*float64(y1-y0+1)*float64(z1-z0+1) > float64(len(g.items)) {
		for i := range g.items {
			if it := &g.items[i]; it.scale == k && Overlap(&it.box, box) {
				found = append(found, int32(i))
			}
		}
		return found
	}
	for z := z0; z <= z1; z++ {
		for y := y0; y <= y1; y++ {
			for x := x0; x <= x1; x++ {
				cell := key(x, y, z, k)
				for i := *g.head(cell); i != none; i = g.items[i].next {
					if it := &g.items[i]; it.cell == cell && Overlap(&it.box, box) {
						found = append(found, i)
					}
				}
			}
		}
	}
	return found
}

// Overlap is [geom.Box.Overlaps] for pointers, since a box is dear to copy.
func Overlap(a, b *geom.Box) bool {
	return a.Min.X <= b.Max.X && b.Min.X <= a.Max.X && a.Min.Y <= b.Max.Y && b.Min.Y <= a.Max.Y && a.Min.Z <= b.Max.Z && b.Min.Z <= a.Max.Z
}
