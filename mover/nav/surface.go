package nav

import (
	"cmp"
	"iter"
	"maps"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/bake"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
	"github.com/footwork-go/footwork/mover/world"
)

// maxChangedTiles caps the tiles that one piece has made again. A larger piece is not heeded.
const maxChangedTiles = 16384

// A surface is the navmesh as a crowd knows it: the world's, with the tiles made again in which
// the scenery differs from it, or in which an area with a cost ends.
type surface struct {
	search
	confined bool                     // it keeps within the world's navmesh
	version  int                      // counts its meshes
	seen     int                      // the crowd's count of changes when it was made
	tiles    map[tile][]geom.Triangle // that replace the world's
	tagged   int                      // how many of the crowd's tags it has been divided by
	written  bool                     // one of the features is a written link
	features map[int32][]site         // by face; nil until they are needed
}

type tile struct{ x, y int }

func sortedTiles[V any](tiles map[tile]V) []tile {
	return slices.SortedFunc(maps.Keys(tiles), func(a, b tile) int { return cmp.Or(a.y-b.y, a.x-b.x) })
}

// tileMaker returns a tiler for the walker of the world's navmesh or, if that was loaded, for the first agent.
func (c *Crowd) tileMaker() *bake.Tiler {
	if c.tiler == nil {
		set := c.agents[0].character.Set()
		c.tiler = bake.NewTiler(cmp.Or(c.plain.mesh.walker, WalkerOf(set)).params())
	}
	return c.tiler
}

// surfaceFor returns the surface on which an agent's paths are found, up to date.
func (c *Crowd) surfaceFor(a *Agent) *surface {
	if len(c.changed) == 0 && len(c.tags) == 0 {
		return c.plain
	}
	confined, which := a.confined || c.plain.mesh.walker == Walker{}, &c.open
	if confined {
		which = &c.confined
	}
	if *which == nil {
		*which = &surface{search: newSearch(c.plain.mesh), confined: confined, tiles: map[tile][]geom.Triangle{}}
	}
	s := *which
	if s.seen < c.changeCount || s.tagged < len(c.tags) {
		c.refresh(s, c.tileMaker())
	}
	return s
}

func (c *Crowd) refresh(s *surface, tiler *bake.Tiler) {
	still, stale := c.stillWorld(), map[tile]bool{} // true where a solid has changed
	for t, change := range c.changed {              // the order changes nothing
		if change.latest > s.seen {
			stale[t] = change.solid
		}
	}
	if s.tagged < len(c.tags) {
		c.tags.markPieces(still, func(box geom.Box) {
			for t := range tilesIn(box, tiler) {
				stale[t] = c.changed[t].solid
			}
		})
	}
	s.seen, s.tagged = c.changeCount, len(c.tags)
	for _, t := range sortedTiles(stale) {
		c.bakeTile(s, tiler, t, stale[t])
	}
	mesh := c.plain.mesh
	if len(s.tiles) > 0 {
		if patched, err := buildMesh(s.patch(mesh, tiler.Side), max(mesh.step, 3*bake.HeightError)); err == nil { // or else nothing is left, or too much
			mesh = patched
		}
	}
	s.search, s.features = newSearch(mesh), nil
	s.version++
	for i := 0; i < len(mesh.triangles) && len(c.tags) > 0; i++ {
		t := mesh.triangles[i]
		s.areas = append(s.areas, c.tags.areaAt(still, t[0].Add(t[1]).Add(t[2]).Scale(1.0/3)))
	}
}

// tilesIn goes through the tiles for which what is in a box counts.
func tilesIn(box geom.Box, tiler *bake.Tiler) iter.Seq[tile] {
	return func(yield func(tile) bool) {
		r, side := rectOf(box).grow(tiler.Margin), tiler.Side
		x0, y0, x1, y1 := math.Floor(r.low.X/side), math.Floor(r.low.Y/side), math.Floor(r.high.X/side), math.Floor(r.high.Y/side)
		if (x1-x0+1)*(y1-y0+1) > maxChangedTiles {
			return
		}
		for y := int(y0); y <= int(y1); y++ {
			for x := int(x0); x <= int(x1); x++ {
				if !yield(tile{x, y}) {
					return
				}
			}
		}
	}
}

func (t tile) rect(side float64) rect {
	return rect{vec2.Vec{X: float64(t.x), Y: float64(t.y)}.Scale(side), vec2.Vec{X: float64(t.x + 1), Y: float64(t.y + 1)}.Scale(side)}
}

func (c *Crowd) bakeTile(s *surface, tiler *bake.Tiler, t tile, solidChanged bool) {
	still, r := c.stillWorld(), t.rect(tiler.Side).grow(tiler.Margin)
	box := geom.Box{Min: r.low.At(-world.MaxCoordinate), Max: r.high.At(world.MaxCoordinate)}
	faces := still.view.Faces(box, still.sim.Now(), nil)
	divided := c.tags.divide(still, box, faces)
	if _, patched := s.tiles[t]; !solidChanged && !patched && !divided {
		return
	}
	level := make([]geom.Triangle, len(faces))
	for i, f := range faces {
		level[i] = f.Triangle
	}
	var label func(geom.Vec3) (int, bool)
	if divided || s.confined {
		base, half := c.plain.mesh, tiler.Cell/2
		label = func(p geom.Vec3) (area int, keep bool) {
			if keep = true; s.confined {
				_, keep = base.Nearest(p, half, max(base.step, lowestObstacle))
			}
			if keep && divided {
				area = c.tags.areaAt(still, p.Add(geom.V(half, half, 0)))
			}
			return area, keep
		}
	}
	s.tiles[t] = tiler.Tile(t.x, t.y, level, label)
}

// patch returns a mesh's triangles, with the surface's tiles in place of what it has there.
func (s *surface) patch(base *Mesh, side float64) (triangles []geom.Triangle) {
	order, pieces := sortedTiles(s.tiles), map[int32][][]geom.Vec3{}
	for _, t := range order {
		r, cut := t.rect(side), map[int32]bool{}
		for cell := range base.index.cells(r) {
			for _, i := range base.index.in(cell) {
				if _, known := pieces[i]; !known {
					pieces[i] = [][]geom.Vec3{base.triangles[i][:]}
				}
				if !cut[i] {
					pieces[i], cut[i] = subtract(pieces[i], r), true
				}
			}
		}
	}
	for i, t := range base.triangles {
		outlines, cut := pieces[int32(i)]
		if !cut {
			triangles = append(triangles, t)
		}
		for _, outline := range outlines {
			for k := 2; k < len(outline); k++ {
				triangles = append(triangles, geom.Triangle{outline[0], outline[k-1], outline[k]})
			}
		}
	}
	for _, t := range order {
		triangles = append(triangles, s.tiles[t]...)
	}
	return triangles
}

// subtract returns the parts of convex outlines that lie outside a rectangle.
func subtract(outlines [][]geom.Vec3, r rect) (outside [][]geom.Vec3) {
	for _, outline := range outlines {
		if b, inner := geom.BoundsOf(outline...), r.grow(-minEdgeLength); b.Max.X < inner.low.X || b.Min.X > inner.high.X || b.Max.Y < inner.low.Y || b.Min.Y > inner.high.Y {
			outside = append(outside, outline)
			continue
		}
		for side := range 4 {
			within := func(p geom.Vec3) float64 {
				return [...]float64{p.X - r.low.X, r.high.X - p.X, p.Y - r.low.Y, r.high.Y - p.Y}[side]
			}
			if part := geom.ClipPolygon(nil, outline, func(p geom.Vec3) float64 { return -within(p) }); len(part) > 2 {
				outside = append(outside, part)
			}
			outline = geom.ClipPolygon(nil, outline, within)
		}
	}
	return outside
}

// A changedTile is one in which the scenery has changed.
type changedTile struct {
	latest int  // the crowd's count of changes when it last did
	solid  bool // some change was of a solid
}

// followScenery notes what has changed, and forgets the links that were tried there.
func (c *Crowd) followScenery() {
	changes := c.scenery.update(c.sim.World(), c.sim.Now())
	if len(changes) == 0 {
		return
	}
	c.changeCount++
	c.plain.features = nil
	for _, change := range changes {
		if !change.solid && len(c.tags) == 0 || len(c.plain.mesh.faces) == 0 {
			continue
		}
		for t := range tilesIn(change.box, c.tileMaker()) {
			c.changed[t] = changedTile{c.changeCount, change.solid || c.changed[t].solid}
		}
	}
	maps.DeleteFunc(c.tried, func(_ triedKey, t triedSite) bool {
		return slices.ContainsFunc(changes, func(change sceneryChange) bool { return change.box.Overlaps(t.reach) })
	})
	for _, a := range c.agents {
		a.replan()
	}
}
