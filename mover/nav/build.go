package nav

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

const (
	// weldDistance, in cm, is how far apart corners and edges may lie and still
	// be one. Exports round to float32 or to a few decimals.
	weldDistance = 1.0
	// minFaceWidth, in cm, seen from above. A thinner face has no usable slope.
	minFaceWidth = 0.01
	// minEdgeLength, in cm. Edges that overlap by less only touch at a corner.
	minEdgeLength = 0.1
	// maxSeamTests caps the pairs of loose edges tried, which only a heap of
	// overlapping triangles reaches.
	maxSeamTests = 50_000_000
)

// A meshBuilder joins triangles. Edge e belongs to triangle e/3.
type meshBuilder struct {
	triangles []geom.Triangle
	corners   [][3]int32 // by triangle: numbers that are equal for equal corners
	sources   []int32    // by triangle: its place among those that were given
	kept      int        // how many of those, the first, are faces already and must stay as they are
	joins     []join
	step      float64 // cm between edges that still join
}

// A join is the stretch of an edge, from 0 to 1, along which a face adjoins.
type join struct {
	edge, face int32
	from, to   float64
}

func buildMesh(triangles []geom.Triangle, step float64) (*Mesh, error) {
	if len(triangles) > maxTriangles {
		return nil, fmt.Errorf("the navmesh has %d triangles; the limit is %d", len(triangles), maxTriangles)
	}
	a := meshBuilder{step: step}
	a.weld(triangles)
	if len(a.triangles) == 0 {
		return nil, errors.New("the navmesh has no triangle with an area seen from above; check its unit and up axis")
	}
	if err := a.joinSeams(a.joinSharedEdges()); err != nil {
		return nil, err
	}
	m := a.mesh()
	m.markIslands()
	m.indexFaces()
	return m, nil
}

// weld merges nearby corners, turns every triangle to face up, and drops
// repeats and those without area. Welding its result again changes nothing.
func (a *meshBuilder) weld(triangles []geom.Triangle) {
	w := welder{cubes: make(map[[3]int32]int32, len(triangles))}
	seen := make(map[[3]int32]bool, len(triangles))
	a.triangles, a.corners = make([]geom.Triangle, 0, len(triangles)), make([][3]int32, 0, len(triangles))
	a.sources = make([]int32, 0, len(triangles))
	for i, t := range triangles {
		if i == a.kept {
			w.reach = weldDistance
		}
		ids := [3]int32{w.weld(t[0]), w.weld(t[1]), w.weld(t[2])}
		t = geom.Triangle{w.corners[ids[0]], w.corners[ids[1]], w.corners[ids[2]]}
		p, q, r := vec2.Of(t[0]), vec2.Of(t[1]), vec2.Of(t[2])
		area := vec2.SignedArea2(p, q, r)
		if area < 0 {
			t[1], t[2], ids[1], ids[2] = t[2], t[1], ids[2], ids[1]
		}
		key := ids
		slices.Sort(key[:])
		if i < a.kept || !seen[key] && math.Abs(area) > minFaceWidth*max(q.Sub(p).Len(), r.Sub(q).Len(), p.Sub(r).Len()) {
			seen[key] = true
			a.triangles, a.corners, a.sources = append(a.triangles, t), append(a.corners, ids), append(a.sources, int32(i))
		}
	}
}

// A welder numbers the corners so far, and holds them in cubes.
type welder struct {
	reach   float64 // cm within which corners are one
	corners []geom.Vec3
	cubes   map[[3]int32]int32 // the newest corner in each, plus 1
	older   []int32            // by corner: the one before it in its cube, plus 1
}

func (w *welder) weld(p geom.Vec3) int32 {
	const side = 8 * weldDistance // so that most corners are near one cube only
	cube := func(p geom.Vec3) [3]int32 {
		return [3]int32{int32(math.Round(p.X / side)), int32(math.Round(p.Y / side)), int32(math.Round(p.Z / side))}
	}
	near := geom.Box{Min: p, Max: p}.Grow(weldDistance + minFaceWidth) // with room for rounding
	low, high := cube(near.Min), cube(near.Max)
	for x := low[0]; x <= high[0]; x++ {
		for y := low[1]; y <= high[1]; y++ {
			for z := low[2]; z <= high[2]; z++ {
				if id, found := w.oldestIn([3]int32{x, y, z}, p); found {
					return id
				}
			}
		}
	}
	id := int32(len(w.corners))
	w.corners, w.older = append(w.corners, p), append(w.older, w.cubes[cube(p)])
	w.cubes[cube(p)] = id + 1
	return id
}

func (w *welder) oldestIn(cube [3]int32, p geom.Vec3) (id int32, found bool) {
	for at := w.cubes[cube] - 1; at >= 0; at = w.older[at] - 1 {
		if off := w.corners[at].Sub(p).Abs(); max(off.X, off.Y, off.Z) <= w.reach {
			id, found = at, true
		}
	}
	return id, found
}

func (a *meshBuilder) ends(edge int32) (from, to geom.Vec3) {
	t := &a.triangles[edge/3]
	return t[edge%3], t[(edge+1)%3]
}

// joinSharedEdges returns the edges that are left loose.
func (a *meshBuilder) joinSharedEdges() (loose []int32) {
	waiting, key := map[int64]int32{}, func(from, to int32) int64 { return int64(from)<<32 | int64(to) }
	joined := make([]bool, 3*len(a.triangles))
	a.joins = make([]join, 0, len(joined))
	for edge := range int32(len(joined)) {
		from, to := a.corners[edge/3][edge%3], a.corners[edge/3][(edge+1)%3]
		twin, found := waiting[key(to, from)]
		if !found {
			waiting[key(from, to)] = edge
			continue
		}
		delete(waiting, key(to, from))
		joined[edge], joined[twin] = true, true
		a.joins = append(a.joins, join{edge, twin / 3, 0, 1}, join{twin, edge / 3, 0, 1})
	}
	for edge, done := range joined {
		if !done {
			loose = append(loose, int32(edge))
		}
	}
	return loose
}

// joinSeams joins loose edges that run together: T-junctions, the borders of
// tiles, and steps.
func (a *meshBuilder) joinSeams(loose []int32) error {
	bounds := make([]rect, len(loose))
	for i, edge := range loose {
		from, to := a.ends(edge)
		bounds[i] = around(vec2.Of(from)).with(vec2.Of(to)).grow(weldDistance)
	}
	var index grid
	index.fill(bounds, weldDistance)
	triedBy := make([]int, len(loose))
	tests := 0
	for i, edge := range loose {
		for cell := range index.cells(bounds[i]) {
			if tests += len(index.in(cell)); tests > maxSeamTests || len(a.joins) > 8*maxTriangles {
				return errors.New("too many of the navmesh's triangles lie on top of each other; is it a level, not a navmesh?")
			}
			for _, j := range index.in(cell) {
				if int(j) > i && triedBy[j] != i+1 {
					triedBy[j] = i + 1
					a.tryJoin(edge, loose[j])
				}
			}
		}
	}
	return nil
}

func (a *meshBuilder) tryJoin(e, f int32) {
	e0, e1 := a.ends(e)
	f0, f1 := a.ends(f)
	if e/3 == f/3 || vec2.Of(e1.Sub(e0)).Dot(vec2.Of(f1.Sub(f0))) >= 0 {
		return
	}
	along := func(a, b, p geom.Vec3) float64 { return vec2.Along(vec2.Of(a), vec2.Of(b), vec2.Of(p)) }
	onE := join{e, f / 3, along(e0, e1, f1), along(e0, e1, f0)}
	onF := join{f, e / 3, along(f0, f1, e1), along(f0, f1, e0)}
	start, end := e0.Lerp(e1, onE.from), e0.Lerp(e1, onE.to)
	meet := func(p, q geom.Vec3) bool {
		return vec2.Of(p.Sub(q)).Len() <= weldDistance && math.Abs(p.Z-q.Z) <= a.step
	}
	if vec2.Of(end.Sub(start)).Len() > weldDistance && meet(start, f0.Lerp(f1, onF.to)) && meet(end, f0.Lerp(f1, onF.from)) {
		a.joins = append(a.joins, onE, onF)
	}
}

func (a *meshBuilder) mesh() *Mesh {
	slices.SortFunc(a.joins, func(p, q join) int {
		if p.edge != q.edge {
			return int(p.edge - q.edge)
		}
		return cmp.Or(cmp.Compare(p.from, q.from), cmp.Compare(p.face, q.face))
	})
	m := &Mesh{faces: make([]face, len(a.triangles)), triangles: a.triangles, step: a.step}
	joins := a.joins
	m.edges = make([]edge, 0, 3*len(a.triangles))
	for i, t := range a.triangles {
		normal := t[1].Sub(t[0]).Cross(t[2].Sub(t[0]))
		f := face{z: t[0].Z, gradient: vec2.Of(normal).Scale(-1 / normal.Z), normal: normal.Unit(), first: int32(len(m.edges))}
		for k := range t {
			n := 0
			for n < len(joins) && int(joins[n].edge) == 3*i+k {
				n++
			}
			f.corner[k] = vec2.Of(t[k])
			m.addEdges(vec2.Of(t[k]), vec2.Of(t[(k+1)%3]), joins[:n])
			f.neighbor[k], joins = neighborAcross(joins[:n]), joins[n:]
		}
		f.end = int32(len(m.edges))
		m.faces[i] = f
	}
	return m
}

func neighborAcross(joins []join) int32 {
	switch {
	case len(joins) == 0:
		return wall
	case len(joins) == 1 && joins[0].from == 0 && joins[0].to == 1:
		return joins[0].face
	}
	return seam
}

// addEdges covers an edge with its joins, and with walls between them.
func (m *Mesh) addEdges(a, b vec2.Vec, joins []join) {
	slack := minEdgeLength / b.Sub(a).Len()
	at := func(t float64) vec2.Vec {
		if t >= 1-slack {
			return b
		}
		return a.Lerp(b, t)
	}
	covered := 0.0
	for _, j := range joins {
		if j.from > covered+slack {
			m.edges = append(m.edges, edge{at(covered), at(j.from), wall})
			covered = j.from
		}
		if j.from >= covered-slack {
			j.from = covered
		}
		m.edges = append(m.edges, edge{at(j.from), at(j.to), j.face})
		covered = max(covered, j.to)
	}
	if covered < 1-slack || len(joins) == 0 {
		m.edges = append(m.edges, edge{a.Lerp(b, covered), b, wall})
	}
}

func (m *Mesh) markIslands() {
	var todo []int32
	for i := range m.faces {
		m.faces[i].island = 0
	}
	for i := range m.faces {
		if m.faces[i].island != 0 {
			continue
		}
		island := int32(i + 1)
		m.faces[i].island = island
		for todo = append(todo[:0], int32(i)); len(todo) > 0; {
			at := todo[len(todo)-1]
			todo = todo[:len(todo)-1]
			for _, s := range m.edgesOf(at) {
				if s.to != wall && m.faces[s.to].island == 0 {
					m.faces[s.to].island = island
					todo = append(todo, s.to)
				}
			}
		}
	}
}

func (m *Mesh) indexFaces() {
	const minCell = 50.0 // cm; look-ups reach about this far anyway
	bounds := make([]rect, len(m.faces))
	for i := range m.faces {
		bounds[i] = m.faces[i].bounds()
	}
	m.index.fill(bounds, minCell)
}
