package bake

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// addOpenTile does a tile whose samples are all one gentle surface, as most of a landscape's are.
// It has no edges to keep clear of, so it is one region, and needs no floors or links.
func (b *baker) addOpenTile() bool {
	const lift = HeightError / 2 // cm by which a capsule may rest over a slope along each axis, unheeded
	secant := 1 + lift/b.Radius
	rise := min(geom.Mul(b.cell, math.Sqrt(geom.Mul(secant, secant)-1)), b.Step) // between samples
	b.patch.serial++
	fragments, samples, serial := b.fragments, &b.patch.samples, b.patch.serial
	for y := range gridCells {
		for x := range gridCells {
			column := point{x, y}.column()
			if b.lowest[column] == none {
				return false
			}
			f := &fragments[b.lowest[column]]
			bottom := f.low
			for f.walkable && f.above != none {
				f = &fragments[f.above]
			}
			z := f.high
			if !f.walkable || z-bottom >= b.Height ||
				x > 0 && math.Abs(z-samples[column-1].z) > rise || y > 0 && math.Abs(z-samples[column-gridCells].z) > rise {
				return false
			}
			samples[column] = sample{z, none, serial}
		}
	}
	whole := make(region, tileCells)
	for i := range whole {
		whole[i] = run{y: padCells + i, x0: padCells, x1: padCells + tileCells}
	}
	b.patch.level = false
	b.triangulate(whole)
	return true
}
