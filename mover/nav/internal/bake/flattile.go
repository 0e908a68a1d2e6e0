package bake

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

// addFlatTile does a tile without sampling it, if every triangle either misses it or is
// level and covers it. Test levels often stand on a square kilometre of such ground.
func (b *baker) addFlatTile(key tileKey, level []geom.Triangle, near []int32) bool {
	column := [1]int32{none}
	b.fragments = b.fragments[:0]
	for _, i := range near {
		t := level[i]
		switch misses, covers := classifySquare(t, b.square(key, padCells+1)); {
		case misses:
		case covers && isLevel(t):
			b.fragments = addFragment(b.fragments, &column[0], t[0].Z, t[0].Z, true)
		default:
			return false
		}
	}
	b.clearFloors()
	b.addFloors(column[:], b.first[1:])
	c := b.square(key, 0)
	for _, f := range b.floors {
		b.out = append(b.out, geom.Triangle{c[0].At(f.z), c[1].At(f.z), c[2].At(f.z)}, geom.Triangle{c[0].At(f.z), c[2].At(f.z), c[3].At(f.z)})
	}
	return true
}

// unburied leaves out the triangles that lie under level ground which covers the tile, such as the
// undersides of that ground and of what stands on it, if there is no room to stand below.
func (b *baker) unburied(key tileKey, level []geom.Triangle, near []int32) []int32 {
	bottom, square := math.MaxFloat64, b.square(key, padCells+1)
	for _, i := range near {
		bottom = min(bottom, level[i][0].Z, level[i][1].Z, level[i][2].Z)
	}
	cover, z := int32(none), -math.MaxFloat64
	for _, i := range near {
		if t := level[i]; isLevel(t) && t[0].Z > z && t[0].Z-bottom < b.Height {
			if _, covers := classifySquare(t, square); covers {
				cover, z = i, t[0].Z
			}
		}
	}
	return slices.DeleteFunc(near, func(i int32) bool { return i != cover && level[i].Bounds().Max.Z <= z })
}

func isLevel(t geom.Triangle) bool { return t[0].Z == t[1].Z && t[0].Z == t[2].Z }

// square returns a tile's corners in cm, counter-clockwise, with a margin of cells.
func (b *baker) square(key tileKey, margin int) [4]vec2.Vec {
	x0, y0 := key.x*tileCells-margin, key.y*tileCells-margin
	side := tileCells + 2*margin
	at := func(x, y int) vec2.Vec { return vec2.Vec{X: float64(x), Y: float64(y)}.Scale(b.cell) }
	return [4]vec2.Vec{at(x0, y0), at(x0+side, y0), at(x0+side, y0+side), at(x0, y0+side)}
}

// classifySquare reports whether, seen from above, a square lies wholly beyond one of a
// triangle's edges, or within all three.
func classifySquare(t geom.Triangle, square [4]vec2.Vec) (misses, covers bool) {
	corners := [3]vec2.Vec{vec2.Of(t[0]), vec2.Of(t[1]), vec2.Of(t[2])}
	if vec2.SignedArea2(corners[0], corners[1], corners[2]) < 0 {
		corners[1], corners[2] = corners[2], corners[1]
	}
	covers = true
	for i, a := range corners {
		beyond, within := true, true
		for _, p := range square {
			turn := vec2.SignedArea2(a, corners[(i+1)%3], p)
			beyond, within = beyond && turn < 0, within && turn > 0
		}
		misses, covers = misses || beyond, covers && within
	}
	return misses, covers
}
