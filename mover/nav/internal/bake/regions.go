package bake

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// A square has four clear, linked floors at its corners, and goes by the one
// at its south-west. A run is a row of squares.
type run struct {
	y, x0, x1    int   // its squares are those from x0 up to, not including, x1
	start        int32 // its first square
	area         int
	below, above int32 // the one run that it touches on that side, none or several
}

const several = -2

// A region is a stack of runs, one to a row, from south to north. So it has no
// holes, never lies over itself, and meets other regions along straight lines.
type region []run

func (b *baker) isSquare(i int32) bool {
	if i == none || !b.floors[i].clear {
		return false
	}
	// Clear floors have all their links.
	e, n := &b.floors[b.floors[i].link[east]], &b.floors[b.floors[i].link[north]]
	return e.clear && n.clear && e.link[north] == n.link[east] && b.floors[e.link[north]].clear
}

// label asks which area each clear floor is in, and drops those in none.
func (b *baker) label() {
	b.areas = slices.Grow(b.areas[:0], len(b.floors))[:len(b.floors)]
	for column := range b.lowest {
		x, y := float64(column%gridCells+b.x0), float64(column/gridCells+b.y0)
		for i := b.first[column]; i < b.first[column+1]; i++ {
			if f := &b.floors[i]; f.clear {
				b.areas[i], f.clear = b.Label(geom.V(geom.Mul(x, b.cell), geom.Mul(y, b.cell), f.z))
			}
		}
	}
}

func (b *baker) areaOf(square int32) int {
	if b.Label == nil {
		return 0
	}
	return b.areas[square]
}

func (b *baker) findRegions() []region {
	runs := b.findRuns()
	var regions []region
	for i, r := range runs {
		if r.below >= 0 && runs[r.below].above == int32(i) {
			continue // part of a region that started further south
		}
		stack := region{r}
		for at := int32(i); runs[at].above >= 0 && runs[runs[at].above].below == at; at = runs[at].above {
			stack = append(stack, runs[runs[at].above])
		}
		regions = append(regions, stack)
	}
	return regions
}

func (b *baker) findRuns() []run {
	var runs []run
	for y := padCells; y < padCells+tileCells; y++ {
		for x := padCells; x < padCells+tileCells; x++ {
			column := y*gridCells + x
			for i := b.first[column]; i < b.first[column+1]; i++ {
				if b.floors[i].run == none && b.isSquare(i) {
					runs = b.addRun(runs, run{y: y, x0: x, x1: x, start: i, below: none, above: none})
				}
			}
		}
	}
	return runs
}

// addRun extends r eastwards as far as it goes, noting the runs that it touches.
func (b *baker) addRun(runs []run, r run) []run {
	index := int32(len(runs))
	r.area = b.areaOf(r.start)
	floors, touched := b.floors, int32(none)
	for at := r.start; r.x1 < padCells+tileCells && b.isSquare(at) && b.areaOf(at) == r.area; at = floors[at].link[east] {
		r.x1++
		floors[at].run = index
		if below := floors[floors[at].link[south]].run; below != touched && below != none && runs[below].area == r.area {
			touched = below
			linkRun(&r.below, below)
			linkRun(&runs[below].above, index)
		}
	}
	return append(runs, r)
}

func linkRun(side *int32, other int32) {
	if *side == none {
		*side = other
	} else if *side != other {
		*side = several
	}
}
