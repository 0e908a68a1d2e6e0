// Package bvh finds the boxes near a box or along a path.
//
// [Build] sorts items into a tree, which [Tree.Search] and [Tree.Cast] read.
// A search may return too much, never too little. Trees are immutable.
package bvh

import (
	"math"
	"unsafe"

	"github.com/footwork-go/footwork/mover/geom"
)

// Tree is a hierarchy of boxes, four to a node. The zero Tree is empty.
type Tree struct {
	grid  Grid
	nodes []node
}

// node fills one cache line. A child is a Leaf, or a node's index shifted as a Leaf's is, with no count.
type node struct {
	Quad
	children [4]Leaf
}

// Leaf is a run of items, by their places in the order that Build returned.
type Leaf uint32

const countBits = 3

// Range returns the first place and the one after the last.
func (l Leaf) Range() (first, end int32) {
	first = int32(l >> countBits)
	return first, first + int32(l&(1<<countBits-1))
}

func (l Leaf) isNode() bool { return l&(1<<countBits-1) == 0 }

// Bytes returns the memory that the tree holds.
func (t *Tree) Bytes() int { return cap(t.nodes) * int(unsafe.Sizeof(node{})) }

// Search appends the leaves that overlap the box, in rising order.
func (t *Tree) Search(box *geom.Box, into []Leaf) []Leaf {
	if len(t.nodes) == 0 {
		return into
	}
	var p Probe
	p.Set(&t.grid, box)
	return t.search(&t.nodes[0], &p, into)
}

func (t *Tree) search(n *node, p *Probe, into []Leaf) []Leaf {
	for lanes := n.Overlap(p); lanes != 0; {
		child := n.children[lanes.First()]
		lanes = lanes.Rest()
		switch {
		case !child.isNode():
			into = append(into, child)
		case lanes == 0:
			n = &t.nodes[child>>countBits]
			lanes = n.Overlap(p)
		default:
			into = t.search(&t.nodes[child>>countBits], p, into)
		}
	}
	return into
}

// cast is a moving box, in units of cells.
type cast struct {
	from, delta, half geom.Vec3
	limit             float64
}

// Cast visits the leaves that a box of the given half size meets as its centre
// moves along delta, roughly nearest first. Visit returns the fraction of delta
// beyond which nothing matters any more.
func (t *Tree) Cast(from, delta, half geom.Vec3, limit float64, visit func(Leaf) float64) {
	if len(t.nodes) == 0 {
		return
	}
	g := &t.grid
	c := cast{from.Sub(g.origin).Scale(g.scale), delta.Scale(g.scale), half.Scale(g.scale), limit}
	t.cast(&t.nodes[0], &c, visit)
}

func (t *Tree) cast(n *node, c *cast, visit func(Leaf) float64) {
	var entries [4]float64
	var children [4]Leaf
	count := 0
	for lane, child := range n.children {
		if child == 0 {
			break
		}
		entry, meets := c.enter(n.box(lane))
		if !meets {
			continue
		}
		i := count
		for ; i > 0 && entries[i-1] > entry; i-- {
			entries[i], children[i] = entries[i-1], children[i-1]
		}
		entries[i], children[i] = entry, child
		count++
	}
	for i, child := range children[:count] {
		switch {
		case entries[i] > c.limit:
			return
		case child.isNode():
			t.cast(&t.nodes[child>>countBits], c, visit)
		default:
			c.limit = visit(child)
		}
	}
}

// enter returns the fraction at which the moving box first meets b.
func (c *cast) enter(b geom.Box) (float64, bool) {
	lo, hi := b.Min.Sub(c.half).Sub(c.from), b.Max.Add(c.half).Sub(c.from)
	enter, leave := clip(0, c.limit, lo.X, hi.X, c.delta.X)
	enter, leave = clip(enter, leave, lo.Y, hi.Y, c.delta.Y)
	enter, leave = clip(enter, leave, lo.Z, hi.Z, c.delta.Z)
	return enter, enter <= leave
}

// clip narrows a range of fractions to those at which fraction·delta is between lo and hi.
func clip(enter, leave, lo, hi, delta float64) (float64, float64) {
	if delta == 0 {
		if lo > 0 || hi < 0 {
			return math.MaxFloat64, leave
		}
		return enter, leave
	}
	if delta < 0 {
		lo, hi = hi, lo
	}
	return max(enter, lo/delta), min(leave, hi/delta)
}
