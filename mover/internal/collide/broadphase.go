// Package collide tests one character's shape against the level and the other characters.
//
// The [Broadphase] holds every solid character as the previous tick left it, and passes
// the pushes of moving solids along rows of them. [Neighbors] is one character's view of
// it, and parts two that overlap. Nothing here knows of modes, settings or states.
package collide

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"sort"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// FirstBody is where characters' body ids start; the world's stay below it.
const FirstBody world.BodyID = 1 << 32

// Proxy is a character in the broadphase. It has the fields of mover.Proxy.
type Proxy struct {
	ID              uint32
	Shape           world.Shape
	Up              geom.Vec3
	Velocity, Moved geom.Vec3
	Layers          uint64
	Base            world.BodyID

	root    uint32 // the lowest of the stack that it is in, or 0
	carried bool   // its Base, and those under that, do not meet it
	settled bool   // it has been stepped already
}

func (p *Proxy) body() world.BodyID { return FirstBody + world.BodyID(p.ID) }

func (p *Proxy) valid() bool {
	c := &p.Shape
	return p.Layers != 0 && InBounds(c.Center) && InBounds(p.Moved) && InBounds(p.Velocity) && math.Abs(c.Up.LenSq()-1) < 1e-3 && math.Abs(p.Up.LenSq()-1) < 1e-3 &&
		c.Kind != world.NoShape && SizeValid(c.Kind, c.Half) && c.Margin == 0 &&
		(c.Forward.IsZero() && c.Kind == world.CapsuleShape && c.Half.X == c.Half.Y || math.Abs(c.Forward.LenSq()-1) < 1e-3 && math.Abs(c.Forward.Dot(c.Up)) < 1e-3)
}

// cellSize, in cm, makes the usual search for neighbours cover one or two cells each way.
const cellSize = 400

// Broadphase finds the solid characters near a place, through a hashed grid over X and Y.
// Fill it with Reset, Add and Build; any number of goroutines may then query it.
type Broadphase struct {
	all     []Proxy // in order of id
	starts  []int32 // where each bucket's entries start
	entries []entry
	extent  geom.Vec3 // the largest of any shape, along each axis
	pushes  pushes

	anySettled bool

	// OneWayOf, if not nil, gives a character's tags for [world.View.SetOneWay].
	OneWayOf func(id uint32) []world.Tag
}

type entry struct {
	center geom.Vec3
	cell   cell
	index  int32
	id     uint32
}

type cell struct{ x, y int32 }

func cellOf(p geom.Vec3) cell {
	index := func(x float64) int32 {
		return int32(math.Floor(geom.Clamp(x, -2*MaxCoordinate, 2*MaxCoordinate) / cellSize))
	}
	return cell{index(p.X), index(p.Y)}
}

// bucket keeps cells that are side by side along X together in memory.
func (b *Broadphase) bucket(of cell) int {
	const scatter = 0x9e3779b1
	return int((uint32(of.y)*scatter>>8 + uint32(of.x)) & uint32(len(b.starts)-2))
}

// Reset empties the broadphase.
func (b *Broadphase) Reset() { b.all, b.pushes.all, b.anySettled = b.all[:0], b.pushes.all[:0], false }

// Add adds a character, for the caller to fill in.
func (b *Broadphase) Add() *Proxy {
	b.all = append(b.all, Proxy{})
	return &b.all[len(b.all)-1]
}

// Len returns how many characters there are.
func (b *Broadphase) Len() int { return len(b.all) }

// Sanitize drops the characters that are out of range, and sorts the rest by id. Build
// needs it unless all of them came from valid states, in that order.
func (b *Broadphase) Sanitize() {
	for i := range b.all {
		b.all[i].Up = cmp.Or(b.all[i].Up, b.all[i].Shape.Up)
	}
	b.all = slices.DeleteFunc(b.all, func(p Proxy) bool { return !p.valid() })
	slices.SortStableFunc(b.all, func(p, q Proxy) int { return cmp.Compare(p.ID, q.ID) })
}

// Reserve empties the broadphase and makes room for n characters, so that building allocates nothing.
func (b *Broadphase) Reserve(n int) {
	b.all = slices.Grow(b.all[:0], n)
	b.entries = slices.Grow(b.entries[:0], n)
	b.starts = slices.Grow(b.starts[:0], bucketsFor(n)+1)
	b.pushes.reserve(n)
}

func bucketsFor(n int) int { return 1 << bits.Len(uint(n)) }

// Build sorts the characters into buckets by counting.
func (b *Broadphase) Build() {
	if len(b.all) < 2 {
		return
	}
	buckets := bucketsFor(len(b.all))
	b.starts = slices.Grow(b.starts[:0], buckets+1)[:buckets+1]
	b.entries = slices.Grow(b.entries[:0], len(b.all))[:len(b.all)]
	clear(b.starts)
	b.extent = geom.Vec3{}
	for i := range b.all {
		b.starts[b.bucket(cellOf(b.all[i].Shape.Center))]++
		b.extent = b.extent.Max(b.all[i].Shape.HalfSize())
	}
	for i := 1; i <= buckets; i++ {
		b.starts[i] += b.starts[i-1]
	}
	for i := range b.all {
		center := b.all[i].Shape.Center
		in := cellOf(center)
		start := &b.starts[b.bucket(in)]
		*start--
		b.entries[*start] = entry{center, in, int32(i), b.all[i].ID}
	}
}

// near appends the characters but one that may touch a box, in no particular order.
func (b *Broadphase) near(center, halfSize geom.Vec3, but uint32, into []neighbor) []neighbor {
	halfSize = halfSize.Add(b.extent)
	low, high := center.Sub(halfSize), center.Add(halfSize)
	take := func(entries []entry, only *cell) {
		for i := range entries {
			e := &entries[i]
			off := e.center.Sub(center).Abs()
			if off.X <= halfSize.X && off.Y <= halfSize.Y && off.Z <= halfSize.Z && e.id != but && (only == nil || e.cell == *only) {
				into = append(into, neighbor{Proxy: &b.all[e.index], index: e.index})
			}
		}
	}
	first, last := cellOf(low), cellOf(high)
	if int64(last.x-first.x+1)*int64(last.y-first.y+1) > int64(len(b.entries)) {
		take(b.entries, nil)
		return into
	}
	for y := first.y; y <= last.y; y++ {
		for x := first.x; x <= last.x; x++ {
			bucket := b.bucket(cell{x, y})
			take(b.entries[b.starts[bucket]:b.starts[bucket+1]], &cell{x, y})
		}
	}
	return into
}

// Find returns the character that a body id names, or nil.
func (b *Broadphase) Find(body world.BodyID) *Proxy {
	if body < FirstBody {
		return nil
	}
	if i, found := b.search(uint32(body)); found {
		return &b.all[i]
	}
	return nil
}

func (b *Broadphase) search(id uint32) (int, bool) {
	i := sort.Search(len(b.all), func(i int) bool { return b.all[i].ID >= id }) // by index, since a proxy is dear to copy
	return i, i < len(b.all) && b.all[i].ID == id
}
