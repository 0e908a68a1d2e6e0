package bvh

import (
	"math/bits"

	"github.com/footwork-go/footwork/mover/geom"
)

// A word holds four lanes of 16 bits: a coordinate in the low 15, and a guard
// bit that survives a subtraction only if it did not borrow.
const (
	laneBits  = 16
	everyLane = 0x0001_0001_0001_0001
	guards    = everyLane << (laneBits - 1)
	emptyLane = 1<<(laneBits-1) - 1
	lastCell  = emptyLane - 1
)

// Grid cuts a box into cubic cells. Its mapping never reverses the order of two
// coordinates, so boxes that overlap have spans that overlap.
type Grid struct {
	origin geom.Vec3
	scale  float64 // cells per cm
}

// NewGrid returns the finest grid that covers bounds.
func NewGrid(bounds geom.Box) Grid {
	size := bounds.Size()
	return Grid{bounds.Min, lastCell / max(size.X, size.Y, size.Z, 1)}
}

// Span is the range of cells that a box touches.
type Span struct{ lo, hi [3]uint16 }

// Span returns the cells of a box. Whatever lies outside counts as the outermost cell.
func (g *Grid) Span(b *geom.Box) Span {
	lo, hi := b.Min.Sub(g.origin).Scale(g.scale), b.Max.Sub(g.origin).Scale(g.scale)
	return Span{
		[3]uint16{cell(lo.X), cell(lo.Y), cell(lo.Z)},
		[3]uint16{cell(hi.X), cell(hi.Y), cell(hi.Z)},
	}
}

func cell(x float64) uint16 { return uint16(int32(geom.Clamp(x, 0, lastCell))) }

func (s *Span) include(o *Span) {
	for k := range s.lo {
		s.lo[k], s.hi[k] = min(s.lo[k], o.lo[k]), max(s.hi[k], o.hi[k])
	}
}

// Probe is a span repeated in every lane, ready to test quads.
type Probe struct{ loX, loY, loZ, hiX, hiY, hiZ uint64 }

// Set sets the probe to a box, of any size.
func (p *Probe) Set(g *Grid, b *geom.Box) {
	s := g.Span(b)
	p.loX, p.hiX = uint64(s.lo[0])*everyLane, uint64(s.hi[0])*everyLane|guards
	p.loY, p.hiY = uint64(s.lo[1])*everyLane, uint64(s.hi[1])*everyLane|guards
	p.loZ, p.hiZ = uint64(s.lo[2])*everyLane, uint64(s.hi[2])*everyLane|guards
}

// Quad is four spans, which plain integer arithmetic tests at once.
type Quad struct{ loX, loY, loZ, hiX, hiY, hiZ uint64 }

// EmptyQuad returns a quad that overlaps nothing.
func EmptyQuad() Quad {
	return Quad{loX: emptyLane * everyLane, hiX: guards, hiY: guards, hiZ: guards}
}

// Set fills a lane that is still empty.
func (q *Quad) Set(lane int, s Span) {
	shift := uint(lane&3) * laneBits
	q.loX ^= uint64(s.lo[0]^emptyLane) << shift
	q.loY |= uint64(s.lo[1]) << shift
	q.loZ |= uint64(s.lo[2]) << shift
	q.hiX |= uint64(s.hi[0]) << shift
	q.hiY |= uint64(s.hi[1]) << shift
	q.hiZ |= uint64(s.hi[2]) << shift
}

// Lanes is a set of a quad's lanes. It is empty when zero.
type Lanes uint64

// First returns the lowest lane in the set.
func (l Lanes) First() int { return bits.TrailingZeros64(uint64(l)) / laneBits & 3 }

// Rest returns the set without its lowest lane.
func (l Lanes) Rest() Lanes { return l & (l - 1) }

// Overlap returns the lanes that overlap the probe.
func (q *Quad) Overlap(p *Probe) Lanes {
	return Lanes((p.hiX - q.loX) & (q.hiX - p.loX) &
		(p.hiY - q.loY) & (q.hiY - p.loY) &
		(p.hiZ - q.loZ) & (q.hiZ - p.loZ) & guards)
}

// box returns a lane's span in units of cells.
func (q *Quad) box(lane int) geom.Box {
	at := func(word uint64) float64 { return float64(int32(word >> (uint(lane&3) * laneBits) & emptyLane)) }
	return geom.Box{
		Min: geom.V(at(q.loX), at(q.loY), at(q.loZ)),
		Max: geom.V(at(q.hiX)+1, at(q.hiY)+1, at(q.hiZ)+1),
	}
}
