package mover

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// firstCharacterBody is where characters' body ids start; the world's stay below it.
const firstCharacterBody world.BodyID = 1 << 32

// CharacterOf returns the character that a hit or a floor names, if it names one.
func CharacterOf(body world.BodyID) (ID, bool) {
	return ID(body), body >= firstCharacterBody
}

func (id ID) body() world.BodyID { return firstCharacterBody + world.BodyID(id) }

// Bystander is a character as others meet it: where it was at the end of the previous
// tick. The order in which characters are stepped therefore changes nothing.
type Bystander struct {
	ID       ID
	Capsule  world.Capsule
	Velocity geom.Vec3
	Moved    geom.Vec3    // in the previous tick; whoever stands on it follows
	Layers   uint64       // its collision layers in the low half, those it meets in the high half
	Base     world.BodyID // what it stands on
}

// Bystander returns the character as others would meet it.
func (s *State) Bystander(id ID) Bystander {
	return Bystander{id, s.Capsule(), s.velocity, s.moved, s.layers, s.floor.Body}
}

// cellSize, in cm, makes the usual search for neighbours cover one or two cells each way.
const cellSize = 400

// crowd finds the solid characters near a place, through a hashed grid over X and Y.
type crowd struct {
	all     []Bystander // in order of id
	starts  []int32     // where each bucket's entries start
	entries []crowdEntry
	extent  geom.Vec3 // the largest of any capsule, along each axis
	fresh   bool      // it has been built since the states last changed
	pushes  pushes
}

type crowdEntry struct {
	center geom.Vec3
	cell   cell
	index  int32
	id     ID
}

type cell struct{ x, y int32 }

func cellOf(p geom.Vec3) cell {
	index := func(x float64) int32 {
		return int32(math.Floor(geom.Clamp(x, -2*maxCoordinate, 2*maxCoordinate) / cellSize))
	}
	return cell{index(p.X), index(p.Y)}
}

// bucket keeps cells that are side by side along X together in memory.
func (c *crowd) bucket(of cell) int {
	const scatter = 0x9e3779b1
	return int((uint32(of.y)*scatter>>8 + uint32(of.x)) & uint32(len(c.starts)-2))
}

func (c *crowd) build(characters []*Component, extra []Bystander) {
	c.all, c.fresh, c.pushes.all = c.all[:0], true, c.pushes.all[:0]
	for _, who := range characters {
		if who.state.layers != 0 {
			c.all = append(c.all, who.state.Bystander(who.id))
		}
	}
	if len(extra) > 0 {
		c.all = slices.DeleteFunc(append(c.all, extra...), func(b Bystander) bool { return !b.sound() })
		slices.SortStableFunc(c.all, func(a, b Bystander) int { return cmp.Compare(a.ID, b.ID) })
	}
	if len(c.all) > 1 {
		c.index()
	}
}

func (b *Bystander) sound() bool {
	c := &b.Capsule
	return b.Layers != 0 && inBounds(c.Center) && inBounds(b.Moved) && inBounds(b.Velocity) && math.Abs(c.Up.LenSq()-1) < 1e-3 &&
		c.Radius >= minCapsuleSize && c.HalfHeight >= c.Radius && c.HalfHeight <= maxCapsuleSize
}

// reserve makes room for n characters, so that building allocates nothing.
func (c *crowd) reserve(n int) {
	c.all = slices.Grow(c.all[:0], n)
	c.entries = slices.Grow(c.entries[:0], n)
	c.starts = slices.Grow(c.starts[:0], bucketsFor(n)+1)
	c.pushes.reserve(n)
	c.fresh = false
}

func bucketsFor(n int) int { return 1 << bits.Len(uint(n)) }

// index sorts the characters into buckets by counting.
func (c *crowd) index() {
	buckets := bucketsFor(len(c.all))
	c.starts = slices.Grow(c.starts[:0], buckets+1)[:buckets+1]
	c.entries = slices.Grow(c.entries[:0], len(c.all))[:len(c.all)]
	clear(c.starts)
	c.extent = geom.Vec3{}
	for i := range c.all {
		c.starts[c.bucket(cellOf(c.all[i].Capsule.Center))]++
		c.extent = c.extent.Max(halfSizeOf(&c.all[i].Capsule))
	}
	for i := 1; i <= buckets; i++ {
		c.starts[i] += c.starts[i-1]
	}
	for i := range c.all {
		center := c.all[i].Capsule.Center
		in := cellOf(center)
		start := &c.starts[c.bucket(in)]
		*start--
		c.entries[*start] = crowdEntry{center, in, int32(i), c.all[i].ID}
	}
}

func halfSizeOf(c *world.Capsule) geom.Vec3 {
	return geom.V(c.Radius, c.Radius, c.Radius).AddScaled(c.Up.Abs(), c.HalfHeight-c.Radius)
}

// near appends the characters but one that may touch a box, in no particular order.
func (c *crowd) near(center, halfSize geom.Vec3, but ID, into []neighbor) []neighbor {
	halfSize = halfSize.Add(c.extent)
	low, high := center.Sub(halfSize), center.Add(halfSize)
	take := func(entries []crowdEntry, only *cell) {
		for i := range entries {
			e := &entries[i]
			off := e.center.Sub(center).Abs()
			if off.X <= halfSize.X && off.Y <= halfSize.Y && off.Z <= halfSize.Z && e.id != but && (only == nil || e.cell == *only) {
				into = append(into, neighbor{Bystander: &c.all[e.index], index: e.index})
			}
		}
	}
	first, last := cellOf(low), cellOf(high)
	if int64(last.x-first.x+1)*int64(last.y-first.y+1) > int64(len(c.entries)) {
		take(c.entries, nil)
		return into
	}
	for y := first.y; y <= last.y; y++ {
		for x := first.x; x <= last.x; x++ {
			bucket := c.bucket(cell{x, y})
			take(c.entries[c.starts[bucket]:c.starts[bucket+1]], &cell{x, y})
		}
	}
	return into
}

// find returns the character that a body id names, or nil.
func (c *crowd) find(body world.BodyID) *Bystander {
	id, ok := CharacterOf(body)
	if !ok {
		return nil
	}
	if i, found := c.search(id); found {
		return &c.all[i]
	}
	return nil
}

func (c *crowd) search(id ID) (int, bool) {
	return slices.BinarySearchFunc(c.all, id, func(b Bystander, id ID) int { return cmp.Compare(b.ID, id) })
}
