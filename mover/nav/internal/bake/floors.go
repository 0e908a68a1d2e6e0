package bake

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// Directions on the grid, counter-clockwise.
const (
	east = iota
	north
	west
	south
)

// stepSlack, in cm, lets a step of exactly the greatest height survive rounding.
const stepSlack = 0.01

// A floor is a sample at which the capsule has ground and headroom.
type floor struct {
	z    float64
	link [4]int32 // by direction: the floor one step away, or none. Those to the west and south come earlier
	run  int32    // that holds the square to its north-east, or none
	// The rest are set by erode. A reach counts floors, up to reachCells. A row's is the less of east and west.
	westReach, eastReach uint8
	rows                 uint8 // the reach of its row and of the next three to the north or the south, two bits each
	clear                bool  // of edges, by the capsule's radius
}

// A headroom is what only the linking of a floor needs.
type headroom struct {
	ceiling float64
	ground  float64 // below the floor on a steep face, which is no foothold for a further step
}

// findFloors lists each column's floors, and joins them to their neighbours.
func (b *baker) findFloors() {
	b.clearFloors()
	b.uneven, b.deadEnds[east], b.deadEnds[north] = false, b.deadEnds[east][:0], b.deadEnds[north][:0]
	for row := 0; row < len(b.lowest); row += gridCells { // a row at a time, while it is in the cache
		first := b.first[row : row+gridCells+1]
		b.addFloors(b.lowest[row:row+gridCells], first[1:])
		if b.linkColumns(row, first[1:], east, west); row > 0 {
			b.linkColumns(row-gridCells, first, north, south)
		}
	}
}

// clearFloors leaves room for a floor on each fragment.
func (b *baker) clearFloors() {
	b.floors, b.headrooms = slices.Grow(b.floors[:0], len(b.fragments)), slices.Grow(b.headrooms[:0], len(b.fragments))
}

// addFloors takes each column's fragments from the bottom up. The top of a solid
// is a floor if it is ground, or within a step above ground, as a kerb's side is.
// It notes where each column's floors end.
func (b *baker) addFloors(columns, ends []int32) {
	fragments, n, step, height := b.fragments, int32(len(b.floors)), b.Step+stepSlack, b.Height
	floors, rooms := b.floors[:len(fragments)], b.headrooms[:len(fragments)]
	for column, at := range columns {
		top, ground := -math.MaxFloat64, -math.MaxFloat64
		for at != none {
			f := &fragments[at]
			if f.high > top { // max would test for NaN, which is slow
				top = f.high
			}
			if f.walkable && f.high > ground {
				ground = f.high
			}
			ceiling := math.MaxFloat64
			if at = f.above; at != none {
				ceiling = fragments[at].low
			}
			if ceiling-top >= height && top-ground <= step {
				floors[n] = unlinked
				floors[n].z, rooms[n] = top, headroom{ceiling, ground}
				n++
			}
		}
		ends[column] = n
	}
	b.floors, b.headrooms = floors[:n], rooms[:n]
}

var unlinked = floor{link: [4]int32{none, none, none, none}, run: none}

// linkColumns joins the floors of a row, from a column on, to those of the columns beside them, given by the first of each.
// A step is lower than the capsule, so a floor has at most one neighbour in each direction.
func (b *baker) linkColumns(column int, to []int32, there, back uint8) {
	floors, from, step, height := b.floors, b.first[column:], b.Step+stepSlack, b.Height
	rooms, i, j := b.headrooms[:len(floors)], from[0], to[0]
	from, to = from[1:len(to)], to[1:]
	for x, end := range to {
		for last := from[x]; i < last; i++ {
			f := &floors[i]
			if j < end && floors[j].z == f.z { // the usual case, and no other floor is within a step
				f.link[there%4], floors[j].link[back%4] = j, i
				j++
				continue
			}
			for ; j < end && floors[j].z <= f.z+step; j++ {
				if g := &floors[j]; canStep(f.z, g.z, &rooms[i], &rooms[j], step, height) {
					f.link[there%4], g.link[back%4] = j, i
					b.uneven = b.uneven || f.z != g.z
				}
			}
			if f.link[there%4] == none {
				b.deadEnds[there] = append(b.deadEnds[there], deadEnd{i, column + x})
			}
		}
		j = end
	}
}

// canStep reports whether the capsule can go between floors at two heights.
func canStep(a, b float64, overA, overB *headroom, step, height float64) bool {
	return a-overB.ground <= step && b-overA.ground <= step && overA.ceiling-b >= height && overB.ceiling-a >= height
}

// erode marks the floors whose capsule touches no cell that cannot be
// stepped into: a wall, a drop, a steep slope or a low ceiling.
func (b *baker) erode() {
	const halfDisc = 0b10_11_11_11 // the reach that it needs of each row: 3 of its own, then 3, 3 and 2
	floors := b.floors
	for i := range floors {
		if f := &floors[i]; f.link[west] != none {
			f.westReach = min(floors[f.link[west]].westReach+1, reachCells)
		}
	}
	for i := len(floors) - 1; i >= 0; i-- {
		f := &floors[i]
		if f.link[east] != none {
			f.eastReach = min(floors[f.link[east]].eastReach+1, reachCells)
		}
		if f.rows = min(f.westReach, f.eastReach); f.link[north] != none {
			f.rows |= floors[f.link[north]].rows << 2
		}
	}
	for i := range floors {
		f := &floors[i]
		toNorth := f.rows
		if f.rows &= 0b11; f.link[south] != none {
			f.rows |= floors[f.link[south]].rows << 2
		}
		f.clear = toNorth&f.rows&halfDisc == halfDisc
	}
}

// restCapsule lifts each floor to where the capsule's round end comes to rest,
// which turns steps into the slopes that a walking character really follows.
func (b *baker) restCapsule() {
	var rise [reachCells + 1]float64 // of the capsule's underside, by cells from its axis
	for n := range rise {
		across := float64(n) / radiusCells
		rise[n] = b.Radius * (1 - math.Sqrt(1-geom.Mul(across, across)))
	}
	b.unlifted = slices.Grow(b.unlifted[:0], len(b.floors))[:len(b.floors)]
	floors, heights := b.floors, b.unlifted
	// lift rests the capsule on one floor from those that follow it, starting with one that is lower by drop. Where
	// the ground falls away more gently than the underside rises, a nearer floor holds the capsule higher.
	lift := func(z, drop float64, at int32, direction int) {
		for n := 1; n <= reachCells && at != none && drop+stepSlack > rise[n]-rise[n-1]; n++ {
			if touch := z - rise[n]; touch > floors[at].z {
				floors[at].z = touch
			}
			at = floors[at].link[direction]
		}
	}
	for _, axis := range [...][2]int{{east, west}, {north, south}} {
		for i := range floors {
			heights[i] = floors[i].z
		}
		for i, z := range heights {
			if j := floors[i].link[axis[0]]; j == none {
				continue
			} else if drop := z - heights[j]; drop+stepSlack > rise[1] {
				lift(z, drop, j, axis[0])
			} else if stepSlack-drop > rise[1] {
				lift(heights[j], -drop, int32(i), axis[1])
			}
		}
	}
}
