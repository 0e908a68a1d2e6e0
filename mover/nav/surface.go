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
	confined bool             // it keeps within the world's navmesh
	version  int              // counts its meshes
	seen     int              // the crowd's count of changes when it was made
	own      *patchedMesh     // nil while its mesh is the world's
	tiles    map[tile]bool    // that replace the world's
	tileOf   map[int32]tile   // for the faces of those
	tagged   int              // how many of the crowd's tags it has been divided by
	written  bool             // one of the features is a written link
	features map[int32][]site // by face; nil until they are needed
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
		*which = &surface{search: newSearch(c.plain.mesh), confined: confined, tiles: map[tile]bool{}, tileOf: map[int32]tile{}}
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
	newTags := s.tagged < len(c.tags)
	if newTags {
		c.tags.markPieces(still, func(box geom.Box) {
			for t := range tilesIn(box, tiler) {
				stale[t] = c.changed[t].solid
			}
		})
	}
	s.seen, s.tagged = c.changeCount, len(c.tags)
	baked, rects := map[tile][]geom.Triangle{}, make([]rect, 0, len(stale))
	for _, t := range sortedTiles(stale) {
		if triangles, differs := c.bakeTile(s, tiler, t, stale[t]); differs {
			baked[t] = triangles
		}
		rects = append(rects, t.rect(tiler.Side))
	}
	relabel := s.patch(baked, tiler.Side)
	s.features = nil
	s.version++
	if len(c.tags) == 0 {
		return
	}
	s.areas = append(s.areas, make([]int, len(s.mesh.faces)-len(s.areas))...)
	label := func(i int32) {
		t := &s.mesh.triangles[i]
		s.areas[i] = c.tags.areaAt(still, t[0].Add(t[1]).Add(t[2]).Scale(1.0/3))
	}
	if newTags {
		for i := range s.areas {
			label(int32(i))
		}
		return
	}
	for _, i := range append(relabel, s.mesh.facesIn(rects...)...) {
		label(i)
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

// bakeTile makes a tile again, unless the world's will do.
func (c *Crowd) bakeTile(s *surface, tiler *bake.Tiler, t tile, solidChanged bool) (triangles []geom.Triangle, differs bool) {
	still, r := c.stillWorld(), t.rect(tiler.Side).grow(tiler.Margin)
	box := geom.Box{Min: r.low.At(-world.MaxCoordinate), Max: r.high.At(world.MaxCoordinate)}
	faces := still.view.Faces(box, still.sim.Now(), nil)
	divided := c.tags.divide(still, box, faces)
	if !solidChanged && !s.tiles[t] && !divided {
		return nil, false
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
	return tiler.Tile(t.x, t.y, level, label), true
}

// patch puts tiles in place of what the mesh has there, and returns the faces that are new.
func (s *surface) patch(baked map[tile][]geom.Triangle, side float64) []int32 {
	if len(baked) == 0 {
		return nil
	}
	if s.own == nil {
		s.own = newPatchedMesh(s.mesh, max(s.mesh.step, 3*bake.HeightError))
		areas := s.areas
		s.search = newSearch(&s.own.Mesh)
		s.areas = areas
	}
	order, dropped, near := sortedTiles(baked), map[int32]bool{}, []int32{}
	outside := map[int32][][]geom.Vec3{} // what is left of the world's faces
	for _, t := range order {
		r := t.rect(side)
		faces := s.mesh.facesIn(r.grow(2 * weldDistance))
		near = append(near, faces...)
		for _, i := range faces {
			if owner, owned := s.tileOf[i]; owned && owner == t {
				dropped[i] = true
			} else if !owned && !s.tiles[t] && !isOutside(s.mesh.triangles[i][:], r) {
				if !dropped[i] {
					dropped[i], outside[i] = true, [][]geom.Vec3{s.mesh.triangles[i][:]}
				}
				outside[i] = subtract(outside[i], r)
			}
		}
	}
	var added []geom.Triangle
	for _, i := range slices.Sorted(maps.Keys(outside)) {
		for _, outline := range outside[i] {
			for k := 2; k < len(outline); k++ {
				added = append(added, geom.Triangle{outline[0], outline[k-1], outline[k]})
			}
		}
	}
	next := len(added)
	for _, t := range order {
		added = append(added, baked[t]...)
	}
	faces, err := s.own.replace(dropped, added, near)
	if err != nil { // it would be too large, and stays as it was
		return nil
	}
	for i := range dropped { // the order changes nothing
		delete(s.tileOf, i)
	}
	for _, t := range order {
		for _, i := range faces[next:][:len(baked[t])] {
			s.tileOf[i] = t
		}
		s.tiles[t], next = true, next+len(baked[t])
	}
	return slices.DeleteFunc(faces, func(i int32) bool { return i == wall })
}

func isOutside(outline []geom.Vec3, r rect) bool {
	b, inner := geom.BoundsOf(outline...), r.grow(-minEdgeLength)
	return b.Max.X < inner.low.X || b.Min.X > inner.high.X || b.Max.Y < inner.low.Y || b.Min.Y > inner.high.Y
}

// subtract returns the parts of convex outlines that lie outside a rectangle.
func subtract(outlines [][]geom.Vec3, r rect) (outside [][]geom.Vec3) {
	for _, outline := range outlines {
		if isOutside(outline, r) {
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
