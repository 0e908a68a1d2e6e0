package levels

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// maxFloorSamples is about how many points of a level's floors are looked at, minSampleGap cm apart or more.
	maxFloorSamples, minSampleGap = 24_000, 30
	// maxSampledRows caps the work on slivers that cross many rows of samples, and hold none.
	maxSampledRows = 10_000_000
	// walkableNormalZ is the least upward part of the normal of ground that can be walked on.
	walkableNormalZ = 0.7
)

// A sample is a point of the ground that has headroom.
type sample struct {
	geom.Vec3
	column  [2]int
	flat    bool
	covered bool   // something is above it
	links   [4]int // the samples to which it can be walked, towards +X, +Y, -X and -Y, or -1
	floor   int    // which connected floor it is on
	room    int    // how many samples it is from an edge or a wall
}

// floors is a level's ground, sampled on a grid.
type floors struct {
	view    *world.View
	gap     float64 // cm between columns
	samples []sample
	columns map[[2]int][]int
	sizes   []int // of each connected floor
}

// ground yields the triangles that stay still and are not too steep, whichever way they face.
func ground(w *world.World) iter.Seq[geom.Triangle] {
	return func(yield func(geom.Triangle) bool) {
		for id, piece := range w.Pieces(0) {
			for i := 0; piece.Mesh != nil && !w.Moves(id) && i < piece.Mesh.Len(); i++ {
				if t := piece.Mesh.Triangle(i); math.Abs(t.Normal().Z) >= walkableNormalZ && !yield(t) {
					return
				}
			}
		}
	}
}

func sampleFloors(w *world.World, view *world.View) *floors {
	var area float64
	for t := range ground(w) {
		area += float64(t.Area())
	}
	f := &floors{view: view, gap: max(minSampleGap, math.Sqrt(area/maxFloorSamples)), columns: map[[2]int][]int{}}
	rows, tried := 0, 0
	for t := range ground(w) {
		box := t.Bounds()
		for y := f.firstColumn(box.Min.Y); f.at(y) <= box.Max.Y && rows < maxSampledRows; y, rows = y+1, rows+1 {
			from, to := crossing(t, f.at(y))
			for x := f.firstColumn(from.X); f.at(x) < to.X && tried < 4*maxFloorSamples; x, tried = x+1, tried+1 {
				f.try(sample{Vec3: from.Lerp(to, (f.at(x)-from.X)/(to.X-from.X)), column: [2]int{x, y}}, t.Normal().Z)
			}
		}
	}
	f.link()
	f.measureRoom()
	return f
}

func (f *floors) at(column int) float64 { return geom.Mul(float64(column), f.gap) }

func (f *floors) firstColumn(from float64) int { return int(math.Ceil(from / f.gap)) }

// crossing returns the ends of the line along which a triangle has some y, in order of x.
func crossing(t geom.Triangle, y float64) (from, to geom.Vec3) {
	var ends []geom.Vec3
	for i, a := range t {
		if b := t[(i+1)%3]; a.Y <= y != (b.Y <= y) {
			ends = append(ends, a.Lerp(b, (y-a.Y)/(b.Y-a.Y)))
		}
	}
	if len(ends) < 2 {
		return from, to
	}
	if ends[0].X > ends[1].X {
		return ends[1], ends[0]
	}
	return ends[0], ends[1]
}

// try keeps a sample if there is room above the height of a step, outside any solid.
func (f *floors) try(s sample, normalZ float64) {
	const radius = 15 // cm; narrow enough that some sample gets through a door
	if slices.ContainsFunc(f.columns[s.column], func(i int) bool { return math.Abs(f.samples[i].Z-s.Z) < 1 }) {
		return
	}
	var hit world.Hit
	s.flat, s.covered = math.Abs(normalZ) >= minFloorNormalZ, f.view.Ray(s.Add(geom.Vec3{Z: 1}), geom.Vec3{Z: world.MaxCoordinate}, &hit)
	if s.covered && (geom.Mul(hit.Fraction, world.MaxCoordinate) < walker.Height || f.view.InSolid(s.Add(geom.Vec3{Z: standingHeight}))) {
		return
	}
	half := geom.Mul(walker.Height-walker.StepHeight, 0.5)
	if len(f.view.Overlap(world.Capsule{Center: s.Add(geom.Vec3{Z: walker.StepHeight + half}), Radius: radius, HalfHeight: half}, nil)) == 0 {
		s.links, s.floor = [4]int{-1, -1, -1, -1}, -1
		f.columns[s.column], f.samples = append(f.columns[s.column], len(f.samples)), append(f.samples, s)
	}
}

// link joins neighbours that have no wall between them, and numbers the floors that they make.
func (f *floors) link() {
	knee := geom.Vec3{Z: walker.StepHeight + 1}
	for i := range f.samples {
		a := &f.samples[i]
		for way, column := range [...][2]int{{a.column[0] + 1, a.column[1]}, {a.column[0], a.column[1] + 1}} {
			for _, k := range f.columns[column] {
				var hit world.Hit
				if b := &f.samples[k]; math.Abs(b.Z-a.Z) <= max(walker.StepHeight, f.gap) && b.links[way+2] < 0 && !f.view.Ray(a.Add(knee), b.Sub(a.Vec3), &hit) {
					a.links[way], b.links[way+2] = k, i
					break
				}
			}
		}
	}
	for i := range f.samples {
		if f.samples[i].floor < 0 {
			f.samples[i].floor = len(f.sizes)
			f.sizes = append(f.sizes, f.spread([]int{i}, func(from, to *sample) bool {
				isNew := to.floor < 0
				to.floor = from.floor
				return isNew
			}))
		}
	}
}

// spread goes outwards from some samples, into each that enter accepts, and returns how many it has been to.
func (f *floors) spread(queue []int, enter func(from, to *sample) bool) int {
	for i := 0; i < len(queue); i++ {
		for _, k := range f.samples[queue[i]].links {
			if k >= 0 && enter(&f.samples[queue[i]], &f.samples[k]) {
				queue = append(queue, k)
			}
		}
	}
	return len(queue)
}

func (f *floors) measureRoom() {
	var edges []int
	for i := range f.samples {
		if s := &f.samples[i]; slices.Contains(s.links[:], -1) || !s.flat {
			s.room, edges = 1, append(edges, i)
		}
	}
	f.spread(edges, func(from, to *sample) bool {
		isNew := to.room == 0
		to.room = cmp.Or(to.room, from.room+1)
		return isNew
	})
}

// ranked returns the floors, largest first and roofs last. A roof is mostly open to the sky, and lies over a floor
// that is mostly not, and that is at least a third of its size.
func (f *floors) ranked() []int {
	covered, isRoof := make([]int, len(f.sizes)), make([]bool, len(f.sizes))
	for _, s := range f.samples {
		if s.covered {
			covered[s.floor]++
		}
	}
	isIndoors := func(floor int) bool { return 2*covered[floor] > f.sizes[floor] }
	for _, s := range f.samples {
		for _, k := range f.columns[s.column] {
			if below := f.samples[k]; below.Z < s.Z && !isIndoors(s.floor) && isIndoors(below.floor) && 3*f.sizes[below.floor] >= f.sizes[s.floor] {
				isRoof[s.floor] = true
			}
		}
	}
	order, scores := make([]int, len(f.sizes)), slices.Clone(f.sizes)
	for i := range order {
		if order[i] = i; isRoof[i] {
			scores[i] = 0
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return scores[b] - scores[a] })
	return order
}
