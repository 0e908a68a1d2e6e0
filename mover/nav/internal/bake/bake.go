// Package bake finds where a capsule can stand in a level, as triangles.
//
// The level is sampled on a grid, one tile at a time. In each tile the solid
// spans of every column give floors; floors within a step of each other are
// linked, also over cracks; those near an edge are dropped; and the rest are gathered into
// regions, outlined, and cut into triangles that follow their heights.
package bake

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync/atomic"

	"github.com/footwork-go/footwork/mover/geom"
)

// HeightError is how far, in cm, the result may lie from a sampled height.
// Less would trace the scallops that a capsule makes on stairs.
const HeightError = 5.0

const (
	// radiusCells is the capsule's radius in cells. The half lets the fourth
	// sample from a wall's cell stand exactly one radius clear of it.
	radiusCells = 3.5
	// reachCells is how many samples either side of its own a capsule covers.
	reachCells = 3
	// tileCells is a tile's side. Tiles bound the memory that a level needs.
	tileCells = 128
	// padCells of the neighbouring tiles are sampled too, so that both sides
	// of a seam agree on it.
	padCells  = reachCells + 1 + crackCells
	gridCells = tileCells + 1 + 2*padCells

	// maxTiles covers about 2.5 km² for a radius of 34 cm.
	maxTiles = 16384
	// maxTileEntries caps the pairs of a tile and a triangle that may touch it.
	maxTileEntries = 32 << 20
)

// Params describes the capsule, in cm.
type Params struct {
	Radius, Height, Step float64
	MinNormalZ           float64 // of a walkable triangle
	// Label, if not nil, gives the area that a point of the surface is in, and whether to keep it.
	// No triangle lies in two areas.
	Label func(geom.Vec3) (area int, keep bool)
}

type tileKey struct{ x, y int }

// A baker holds one tile's work, and keeps its memory for the next.
type baker struct {
	Params
	cell      float64 // cm
	x0, y0    int     // the grid's first sample, in cells from the world's origin
	fragments []fragment
	lowest    [gridCells * gridCells]int32 // by column: its lowest fragment, or none
	floors    []floor
	first     [gridCells*gridCells + 1]int32 // by column: its first floor
	headrooms []headroom                     // by floor
	unlifted  []float64                      // by floor
	areas     []int                          // by floor
	uneven    bool                           // some linked floors differ in height
	deadEnds  [2][]deadEnd                   // to the east and the north
	patch     patch
	steps     []outlineStep
	out       []geom.Triangle
}

const none = -1

// Work says who does the work, and who is told of it.
type Work struct {
	Workers  int
	Parallel func(n int, job func(worker int)) // nil for one worker
	Progress func(done, total int)             // in tiles; may be nil
}

// Surface returns triangles at the height of the capsule's lowest point,
// counter-clockwise from above. Neighbours may meet in T-junctions.
func Surface(level []geom.Triangle, p Params, work Work) ([]geom.Triangle, error) {
	const tilesInRound = 64 // for each worker, between two reports of progress
	bakers := []*baker{newBaker(p)}
	tiles, err := bakers[0].sortIntoTiles(level)
	if err != nil {
		return nil, err
	}
	keys := slices.SortedFunc(maps.Keys(tiles), func(a, b tileKey) int { return cmp.Or(a.y-b.y, a.x-b.x) })
	for work.Parallel != nil && len(bakers) < min(work.Workers, len(keys)) {
		bakers = append(bakers, newBaker(p))
	}
	results := make([][]geom.Triangle, len(keys))
	for done := 0; done < len(keys); {
		var claimed atomic.Int64
		first, end := done, min(done+tilesInRound*len(bakers), len(keys))
		job := func(worker int) {
			for i := first + int(claimed.Add(1)) - 1; i < end; i = first + int(claimed.Add(1)) - 1 {
				results[i] = bakers[worker].bake(keys[i], level, tiles[keys[i]])
			}
		}
		if len(bakers) > 1 {
			work.Parallel(len(bakers), job)
		} else {
			job(0)
		}
		if done = end; work.Progress != nil {
			work.Progress(done, len(keys))
		}
	}
	return slices.Concat(results...), nil
}

func newBaker(p Params) *baker { return &baker{Params: p, cell: p.Radius / radiusCells} }

// bake returns the surface in one tile, from the triangles that are near it.
func (b *baker) bake(key tileKey, level []geom.Triangle, near []int32) []geom.Triangle {
	if b.out = nil; b.Label == nil && b.addFlatTile(key, level, near) {
		return b.out
	}
	b.startTile(key)
	for _, i := range b.unburied(key, level, near) {
		b.rasterize(level[i])
	}
	if b.Label == nil && b.addOpenTile() {
		return b.out
	}
	b.findFloors()
	for _, direction := range [...]int{east, north} { // in turn, which covers the places where cracks cross
		if b.coverCracks(direction) {
			b.findFloors()
		}
	}
	b.erode()
	if b.uneven {
		b.restCapsule()
	}
	if b.Label != nil {
		b.label()
	}
	for _, region := range b.findRegions() {
		b.loadPatch(region)
		b.triangulate(region)
	}
	return b.out
}

// A Tiler makes parts of a surface again, one tile at a time. Tile x, y starts at x and y times Side.
type Tiler struct {
	Cell         float64 // cm between samples
	Side, Margin float64 // cm; what lies within the margin of a tile counts for it
	baker        *baker
}

// NewTiler returns a Tiler whose tiles are those of [Surface].
func NewTiler(p Params) *Tiler {
	b := newBaker(p)
	return &Tiler{Cell: b.cell, Side: tileCells * b.cell, Margin: (padCells + 1) * b.cell, baker: b}
}

// Tile returns the surface in a tile. See [Params] for label.
func (t *Tiler) Tile(x, y int, level []geom.Triangle, label func(geom.Vec3) (area int, keep bool)) []geom.Triangle {
	all := make([]int32, len(level))
	for i := range all {
		all[i] = int32(i)
	}
	t.baker.Label = label
	return t.baker.bake(tileKey{x, y}, level, all)
}

// toGrid scales x and y so that sample n stands for the cell from n to n+1.
func (b *baker) toGrid(p geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: p.X/b.cell + 0.5, Y: p.Y/b.cell + 0.5, Z: p.Z}
}

func (b *baker) sortIntoTiles(level []geom.Triangle) (map[tileKey][]int32, error) {
	tile := func(cells float64) int { return int(math.Floor(cells / tileCells)) }
	tiles, entries := map[tileKey][]int32{}, 0
	for i, triangle := range level {
		bounds := triangle.Bounds()
		low, high := b.toGrid(bounds.Min), b.toGrid(bounds.Max)
		for y := tile(low.Y - padCells - 1); y <= tile(high.Y+padCells); y++ {
			for x := tile(low.X - padCells - 1); x <= tile(high.X+padCells); x++ {
				tiles[tileKey{x, y}] = append(tiles[tileKey{x, y}], int32(i))
				if entries++; len(tiles) > maxTiles || entries > maxTileEntries {
					side := tileCells * b.cell / 100
					return nil, fmt.Errorf("the level is too large to make a navmesh from: the limit is about %.0f m² for a radius of %g cm; "+
						"use a smaller level, or load a navmesh", maxTiles*side*side, b.Radius)
				}
			}
		}
	}
	return tiles, nil
}

func (b *baker) startTile(key tileKey) {
	b.x0, b.y0 = key.x*tileCells-padCells, key.y*tileCells-padCells
	b.fragments = b.fragments[:0]
	for i := range b.lowest {
		b.lowest[i] = none
	}
}
