package bake

import (
	"cmp"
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
	z, ceiling float64
	ground     float64  // below z on a steep face, which is no foothold for a further step
	link       [4]int32 // by direction: the floor one step away, or none
	run        int32    // that holds the square to its north-east, or none
	rowReach   int8     // floors both to the east and to the west, up to reachCells
	clear      bool     // of edges, by the capsule's radius
}

func (b *baker) findFloors() {
	var column []fragment
	for i, newest := range b.newest {
		b.first[i] = int32(len(b.floors))
		column = column[:0]
		for f := newest; f != none; f = b.fragments[f].older {
			column = append(column, b.fragments[f])
		}
		if len(column) > 1 {
			slices.SortFunc(column, func(a, b fragment) int { return cmp.Compare(a.low, b.low) })
		}
		b.addFloors(column)
	}
	b.first[len(b.newest)] = int32(len(b.floors))
}

// addFloors takes a column's fragments from the bottom up. The top of a solid
// is a floor if it is ground, or within a step above ground, as a kerb's side is.
func (b *baker) addFloors(column []fragment) {
	top, ground := math.Inf(-1), math.Inf(-1)
	for i, f := range column {
		if top = max(top, f.high); f.walkable {
			ground = max(ground, f.high)
		}
		ceiling := math.Inf(1)
		if i+1 < len(column) {
			ceiling = column[i+1].low
		}
		if ceiling-top >= b.Height && top-ground <= b.Step+stepSlack {
			b.floors = append(b.floors, floor{z: top, ceiling: ceiling, ground: ground, link: [4]int32{none, none, none, none}, run: none})
		}
	}
}

// linkFloors joins neighbours. A step is lower than the capsule, so a floor
// has at most one neighbour in each direction.
func (b *baker) linkFloors() {
	for y := range gridCells {
		for x := range gridCells {
			column := y*gridCells + x
			if x+1 < gridCells {
				b.linkColumns(column, column+1, east, west)
			}
			if y+1 < gridCells {
				b.linkColumns(column, column+gridCells, north, south)
			}
		}
	}
}

func (b *baker) linkColumns(from, to, there, back int) {
	j, end := b.first[to], b.first[to+1]
	for i := b.first[from]; i < b.first[from+1]; i++ {
		f := &b.floors[i]
		for ; j < end && b.floors[j].z <= f.z+b.Step+stepSlack; j++ {
			g := &b.floors[j]
			if max(f.z-g.ground, g.z-f.ground) <= b.Step+stepSlack && f.ceiling-g.z >= b.Height && g.ceiling-f.z >= b.Height {
				f.link[there], g.link[back] = j, i
			}
		}
	}
}

// erode marks the floors whose capsule touches no cell that cannot be
// stepped into: a wall, a drop, a steep slope or a low ceiling.
func (b *baker) erode() {
	for i := range b.floors {
		b.floors[i].rowReach = min(b.reach(int32(i), east), b.reach(int32(i), west))
	}
	for i := range b.floors {
		f := &b.floors[i]
		f.clear = f.rowReach == reachCells && b.holdsHalfDisc(int32(i), north) && b.holdsHalfDisc(int32(i), south)
	}
}

// reach counts the floors that follow in a direction, as far as the capsule reaches.
func (b *baker) reach(at int32, direction int) (n int8) {
	for ; n < reachCells; n++ {
		if at = b.floors[at].link[direction]; at == none {
			break
		}
	}
	return n
}

func (b *baker) holdsHalfDisc(at int32, direction int) bool {
	for _, halfWidth := range [reachCells]int8{3, 3, 2} { // of the cells that the disc touches, by row
		if at = b.floors[at].link[direction]; at == none || b.floors[at].rowReach < halfWidth {
			return false
		}
	}
	return true
}

// restCapsule lifts each floor to where the capsule's round end comes to rest,
// which turns steps into the slopes that a walking character really follows.
func (b *baker) restCapsule() {
	var rise [reachCells + 1]float64 // of the capsule's underside, by cells from its axis
	for n := range rise {
		across := float64(n) / radiusCells
		rise[n] = b.Radius * (1 - math.Sqrt(1-geom.Mul(across, across)))
	}
	b.lifted = slices.Grow(b.lifted[:0], len(b.floors))[:len(b.floors)]
	for _, axis := range [...][2]int{{east, west}, {north, south}} {
		for i := range b.floors {
			z := b.floors[i].z
			for _, direction := range axis {
				at := b.floors[i].link[direction]
				for n := 1; n <= reachCells && at != none; n++ {
					if touch := b.floors[at].z - rise[n]; touch > z {
						z = touch
					}
					at = b.floors[at].link[direction]
				}
			}
			b.lifted[i] = z
		}
		for i, z := range b.lifted {
			b.floors[i].z = z
		}
	}
}
