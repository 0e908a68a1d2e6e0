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

	"github.com/footwork-go/footwork/internal/prefetch"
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
	entries []entry // by bucket, and then by rank
	pushes  pushes

	unsorted   []entry   // as Build made them, in order of id
	extent     geom.Vec3 // the largest of any shape, along each axis
	narrowest  float64   // the least width of any
	mixed      bool      // their ranks are of several groups
	anySettled bool
	stale      bool // a character no longer matches its entry

	// Uncapped lifts the cap of [MaxOverlaps].
	Uncapped bool

	// OneWayOf, if not nil, gives a character's tags for [world.View.SetOneWay].
	OneWayOf func(id uint32) []world.Tag
}

// entry is the little of a proxy that a search reads.
type entry struct {
	center geom.Vec3
	rank   rank
	half   [3]float32
	id     uint32
}

// touches reports whether the character's bounds overlap a box. It tests three signs at once, as no branch on one could be predicted.
func (e *entry) touches(box *region) bool {
	x := box.half.X + float64(e.half[0]) - math.Abs(e.center.X-box.center.X)
	y := box.half.Y + float64(e.half[1]) - math.Abs(e.center.Y-box.center.Y)
	z := box.half.Z + float64(e.half[2]) - math.Abs(e.center.Z-box.center.Z)
	return int64(math.Float64bits(x)|math.Float64bits(y)|math.Float64bits(z)) >= 0
}

// rank is the order in which a character in a pile heeds others: the immovable, then the rest from the widest class
// down, and in each class by layers and by id. From the top, its bits are the class, the layers and the index of the proxy.
type rank uint64

const (
	indexBits, classShift      = 28, 60
	anyRank               rank = math.MaxUint64
)

func (r rank) index() int32   { return int32(r & (1<<indexBits - 1)) }
func (r rank) group() rank    { return r >> indexBits }
func (r rank) layers() uint64 { return uint64(uint32(r.group())) }
func (r rank) class() rank    { return r >> classShift }

// rank leaves out the index. Each class is half as wide as the one before.
func (p *Proxy) rank() rank {
	r := rank(uint32(p.Layers|Seated)) << indexBits // Link may seat it at any time
	if p.Layers&Immovable == 0 {
		r |= rank(15-bits.Len(uint(p.width()))) << classShift
	}
	return r
}

// sameBounds reports whether two characters' shapes differ only in where they are.
func sameBounds(a, b *world.Shape) bool {
	return a.Kind == b.Kind && a.Half == b.Half && a.Up == b.Up && a.Forward == b.Forward
}

func (p *Proxy) width() float64 { return max(p.Shape.Half.X, p.Shape.Half.Y) }

type cell struct{ x, y int32 }

func cellOf(x, y float64) cell { return cell{cellAlong(x), cellAlong(y)} }

func cellAlong(x float64) int32 {
	if x > 2*MaxCoordinate {
		x = 2 * MaxCoordinate
	} else if !(x > -2*MaxCoordinate) {
		x = -2 * MaxCoordinate
	}
	return int32(math.Floor(x / cellSize))
}

// bucket keeps cells that are side by side along X together in memory.
func (b *Broadphase) bucket(of cell) int {
	const scatter = 0x9e3779b1
	return int((uint32(of.y)*scatter>>8 + uint32(of.x)) & uint32(len(b.starts)-2))
}

func (b *Broadphase) entriesOf(c cell) []entry {
	bucket := b.bucket(c)
	return b.entries[b.starts[bucket]:b.starts[bucket+1]]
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
	b.entries, b.unsorted = slices.Grow(b.entries[:0], n), slices.Grow(b.unsorted[:0], n)
	b.starts = slices.Grow(b.starts[:0], bucketsFor(n)+1)
	b.pushes.reserve(n)
}

func bucketsFor(n int) int { return 1 << bits.Len(uint(n)) }

// Build sorts the characters into buckets by counting.
func (b *Broadphase) Build() {
	if b.stale = false; len(b.all) < 2 {
		return
	}
	buckets := bucketsFor(len(b.all))
	b.starts = slices.Grow(b.starts[:0], buckets+1)[:buckets+1]
	b.entries = slices.Grow(b.entries[:0], len(b.all))[:len(b.all)]
	b.unsorted = slices.Grow(b.unsorted[:0], len(b.all))[:len(b.all)]
	clear(b.starts)
	b.extent, b.narrowest, b.mixed = geom.Vec3{}, MaxSize, false
	var e entry // what runs of characters share
	for i := range b.all {
		p := &b.all[i]
		if i == 0 || p.Layers != b.all[i-1].Layers || !sameBounds(&p.Shape, &b.all[i-1].Shape) {
			half := p.Shape.HalfSize()
			e.rank, e.half = p.rank(), [3]float32{float32(half.X), float32(half.Y), float32(half.Z)}
			b.extent, b.narrowest, b.mixed = b.extent.Max(half), min(b.narrowest, p.width()), b.mixed || i > 0 && e.rank.group() != b.unsorted[0].rank.group()
		}
		to := &b.unsorted[i]
		to.center, to.rank, to.half, to.id = p.Shape.Center, e.rank|rank(i), e.half, p.ID
		b.starts[b.bucket(cellOf(to.center.X, to.center.Y))]++
	}
	for i := 1; i <= buckets; i++ {
		b.starts[i] += b.starts[i-1]
	}
	for i := len(b.unsorted) - 1; i >= 0; i-- {
		start := &b.starts[b.bucket(cellOf(b.unsorted[i].center.X, b.unsorted[i].center.Y))]
		*start--
		b.entries[*start] = b.unsorted[i]
	}
	for i := 0; b.mixed && i < buckets; i++ {
		if in := b.entries[b.starts[i]:b.starts[i+1]]; len(in) > 1 {
			slices.SortFunc(in, func(p, q entry) int { return cmp.Compare(p.rank, q.rank) })
		}
	}
}

// reshape changes a character's shape. One that only moves within its cell keeps its entry, so
// that a few riders do not have a whole crowd sorted again.
func (b *Broadphase) reshape(p *Proxy, to *world.Shape) {
	in := cellOf(to.Center.X, to.Center.Y)
	b.stale = b.stale || len(b.all) < 2 || in != cellOf(p.Shape.Center.X, p.Shape.Center.Y) || !sameBounds(&p.Shape, to)
	if p.Shape = *to; b.stale {
		return
	}
	index, _ := b.search(p.ID)
	entries, own := b.entriesOf(in), b.unsorted[index].rank
	entries[sort.Search(len(entries), func(i int) bool { return entries[i].rank >= own })].center = to.Center
}

// Refresh is Build after [Broadphase.Settle] or [Broadphase.Carry].
func (b *Broadphase) Refresh() {
	if b.stale {
		b.Build()
	}
}

// span is the entries of a bucket. Other cells share the bucket, so only those of one cell count, unless whole is set.
type span struct {
	entries []entry
	cell    cell
	whole   bool
	found   bool // see [Neighbors.seek]
}

func (s *span) holds(e *entry) bool { return s.whole || cellOf(e.center.X, e.center.Y) == s.cell }

// spans sets s, in turn, to the entries whose centres may be in a box, each once.
func (b *Broadphase) spans(center *geom.Vec3, halfX, halfY float64, s *span) func(func() bool) {
	return func(yield func() bool) {
		first, last := cellOf(center.X-halfX, center.Y-halfY), cellOf(center.X+halfX, center.Y+halfY)
		whole := int64(last.x-first.x+1)*int64(last.y-first.y+1) > int64(len(b.entries))
		if whole {
			first, last = cell{}, cell{x: int32(len(b.starts) - 2)}
		}
		for y := first.y; y <= last.y; y++ {
			for x := first.x; x <= last.x; x++ {
				if s.entries, s.cell, s.whole = b.entriesOf(cell{x, y}), (cell{x, y}), whole; len(s.entries) > 0 && !yield() {
					return
				}
			}
		}
	}
}

// near appends the characters but one that may touch a box: cell by cell, and in each the highest id first.
func (b *Broadphase) near(center, halfSize geom.Vec3, but uint32, into []neighbor) []neighbor {
	halfSize = halfSize.Add(b.extent)
	var s span
	for range b.spans(&center, halfSize.X, halfSize.Y, &s) {
		start := len(into)
		for i := len(s.entries) - 1; i >= 0; i-- {
			e := &s.entries[i]
			if off := e.center.Sub(center).Abs(); off.X <= halfSize.X && off.Y <= halfSize.Y && off.Z <= halfSize.Z && e.id != but && s.holds(e) {
				into = append(into, b.neighborOf(e))
			}
		}
		if b.mixed {
			slices.SortFunc(into[start:], func(p, q neighbor) int { return cmp.Compare(q.index(), p.index()) })
		}
	}
	return into
}

func (b *Broadphase) neighborOf(e *entry) neighbor {
	return neighbor{Proxy: &b.all[e.rank.index()], entry: e, gap: unmeasured}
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
	if len(b.all) > 0 { // ids mostly run on without a gap
		if i := id - b.all[0].ID; i < uint32(len(b.all)) && b.all[i].ID == id && (i == 0 || b.all[i-1].ID != id) {
			return int(i), true
		}
	}
	i := sort.Search(len(b.all), func(i int) bool { return b.all[i].ID >= id }) // by index, since a proxy is dear to copy
	return i, i < len(b.all) && b.all[i].ID == id
}

// Prefetch asks the CPU for the entries that a character at a place is likely to look at.
func (b *Broadphase) Prefetch(at *geom.Vec3) {
	const usualReach, usualEntries = 100, 4 // cm, and in a row of cells
	const fewest = 2000                     // a smaller grid stays in a near cache
	if len(b.all) < fewest {
		return
	}
	first, last := cellOf(at.X-usualReach, at.Y-usualReach), cellOf(at.X+usualReach, at.Y+usualReach)
	for y := first.y; y <= last.y; y++ {
		start := int(b.starts[b.bucket(cell{first.x, y})])
		prefetch.Slice(b.entries[start:min(start+usualEntries, len(b.entries))])
	}
}
