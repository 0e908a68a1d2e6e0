package cull

import (
	"math"
	"math/bits"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

// The portable kernel has three stages, and each sees only what the one before has left: bounding boxes,
// eight at a time in plain integers; the plane of each face; and the edges, when a triangle's turn comes.

// A word holds eight lanes: a cell in the low 7 bits, and a guard bit that survives a subtraction only if it did not borrow.
const (
	everyLane = 0x0101_0101_0101_0101
	guard     = 0x80
	emptyCell = guard - 1 // the low X of a lane that is not used
	lastCell  = guard - 2
)

// group is eight triangles.
type group struct {
	low, high [3]uint64 // the cells of their bounds along each axis; high has the guard bit
	triangles [lanes]triangle
}

type triangle struct {
	normal  [3]float32
	corners [3][3]float32
}

// scalarSweep is a motion, kept for the last stage.
type scalarSweep struct {
	center, delta geom.Vec3
	half, radius  float64
	isPrism       bool
	prism         narrowphase.Prism
	refined       [MaxTriangles]bool // for each key
}

func widen(v *[3]float32) geom.Vec3 { return geom.V(float64(v[0]), float64(v[1]), float64(v[2])) }

// cell never reverses the order of two coordinates, so boxes that overlap have cells that overlap.
func cell(x, perCm float64) int64 { return int64(geom.Mul(x, perCm) + lastCell/2) }

func clampCell(c int64) uint64 { return uint64(min(max(c, 0), lastCell)) }

// lowLanes and highLanes repeat an end of a sweep's box, which is inside the culler's but for rounding.
func lowLanes(c int64) uint64  { return uint64(max(c, 0)) * everyLane }
func highLanes(c int64) uint64 { return uint64(min(c, lastCell)|guard) * everyLane }

func (s *Culler) beginGroups(count int, size geom.Vec3) {
	if s.turned {
		size = geom.V(1, 1, 1).Scale(size.Len())
	}
	s.cells = geom.V(lastCell/(size.X+1), lastCell/(size.Y+1), lastCell/(size.Z+1))
	s.groups = s.groups[:(count+lanes-1)/lanes]
	for i := range s.groups {
		s.groups[i].low, s.groups[i].high = [3]uint64{emptyCell * everyLane}, [3]uint64{guard * everyLane, guard * everyLane, guard * everyLane}
	}
}

func (s *Culler) setInGroup(i int, a, b, c geom.Vec3) {
	g, lane := &s.groups[uint(i)/lanes], uint(i)%lanes
	t := &g.triangles[lane]
	narrow(&t.corners[0], a)
	narrow(&t.corners[1], b)
	narrow(&t.corners[2], c)
	g.low[0] ^= emptyCell << (8 * lane)
	g.bound(0, lane, cell(a.X, s.cells.X), cell(b.X, s.cells.X), cell(c.X, s.cells.X))
	g.bound(1, lane, cell(a.Y, s.cells.Y), cell(b.Y, s.cells.Y), cell(c.Y, s.cells.Y))
	g.bound(2, lane, cell(a.Z, s.cells.Z), cell(b.Z, s.cells.Z), cell(c.Z, s.cells.Z))
	b, c = b.Sub(a), c.Sub(a)
	n := b.Cross(c)
	n = n.Scale(1 / math.Sqrt(n.LenSq()+tiny))
	narrow(&t.normal, n)
	// A sliver's corners may be off the plane that rounding gives it.
	s.slack += geom.Mul(geom.V(n.Dot(b), n.Dot(c), 0).LenSq(), 4/(rounding*rounding))
}

func (g *group) bound(axis, lane uint, a, b, c int64) {
	g.low[axis] |= clampCell(min(a, b, c)) << (8 * lane)
	g.high[axis] |= clampCell(max(a, b, c)) << (8 * lane)
}

// tiny keeps a divisor above zero.
const tiny = 1e-100

func keyOf(fraction float64, index int) Key {
	return Key(math.Float32bits(float32(fraction)))&^(MaxTriangles-1) | Key(index)
}

// rankGroups ranks the triangles for a shape whose bounds have that half size.
func (s *Culler) rankGroups(r *Ranking, half geom.Vec3) Key {
	step := r.delta.Scale(0.5)
	middle, reach := r.center.Add(step), half.Add(step.Abs())
	low, high := middle.Sub(reach), middle.Add(reach)
	lowX, highX := lowLanes(cell(low.X, s.cells.X)), highLanes(cell(high.X, s.cells.X))
	lowY, highY := lowLanes(cell(low.Y, s.cells.Y)), highLanes(cell(high.Y, s.cells.Y))
	lowZ, highZ := lowLanes(cell(low.Z, s.cells.Z)), highLanes(cell(high.Z, s.cells.Z))
	r.count = 0
	for i := range s.groups {
		g := &s.groups[i]
		near := (highX - g.low[0]) & (g.high[0] - lowX) & (highY - g.low[1]) & (g.high[1] - lowY) & (highZ - g.low[2]) & (g.high[2] - lowZ)
		if near &= guard * everyLane; near != 0 {
			r.rankFaces(g, i*lanes, near)
		}
	}
	if r.count == 0 {
		return none
	}
	return s.firstFrom(0, 1, r)
}

// rankFaces gives a key to those of a group's lanes that the shape may reach.
func (r *Ranking) rankFaces(g *group, first int, near uint64) {
	for ; near != 0; near &= near - 1 {
		lane := bits.TrailingZeros64(near) / 8 % lanes
		t := &g.triangles[lane]
		n := widen(&t.normal)
		gap, closing := n.Dot(widen(&t.corners[0]).Sub(r.center)), n.Dot(r.delta)
		if gap < 0 {
			gap, closing = -gap, -closing
		}
		if gap -= r.radius; r.isPrism {
			gap -= r.prism.Extent(n)
		} else {
			gap -= geom.Mul(math.Abs(n.Z), r.half)
		}
		switch {
		case gap <= 0: // its turn would come first
			if fraction := r.byEdges(t); fraction <= 1 {
				r.add(keyOf(fraction, first+lane), true)
			}
		case gap <= closing:
			r.add(keyOf(gap/closing, first+lane), false)
		}
	}
}

func (r *Ranking) add(k Key, refined bool) {
	r.keys[uint8(r.count)], r.refined[uint8(r.count)] = k, refined
	r.count++
}

// firstFrom returns the least key that is not below from. It refines no more keys than that takes.
func (s *Culler) firstFrom(from Key, limit float64, r *Ranking) Key {
	for {
		least := uint64(none-from) << 32 // keys below from wrap round, and so become the greatest
		for i, k := range r.keys[:r.count] {
			least = min(least, uint64(k-from)<<32|uint64(i))
		}
		if k, place := Key(least>>32)+from, uint8(least); !k.By(limit) || r.refined[place] || s.refine(int(place), r) == k {
			return k
		}
	}
}

// refine takes the last stage for the key at a place, and returns it.
func (s *Culler) refine(place int, r *Ranking) Key {
	k := &r.keys[place]
	if i := uint(k.Index()); !r.refined[place] {
		*k, r.refined[place] = max(*k, keyOf(r.byEdges(&s.groups[i/lanes].triangles[i%lanes]), k.Index())), true
	}
	return *k
}

// never is a fraction beyond the motion's end.
const never = 2

// byEdges is the last stage. For a capsule, it returns the fraction at which that reaches the plane that faces it at the triangle's nearest edge.
func (q *scalarSweep) byEdges(t *triangle) float64 {
	if q.isPrism {
		return q.byAxes(t)
	}
	n := widen(&t.normal)
	a, b, c := widen(&t.corners[0]).Sub(q.center), widen(&t.corners[1]).Sub(q.center), widen(&t.corners[2]).Sub(q.center)
	// Only the edges that the axis's nearer end is beyond are tried.
	end := math.Copysign(q.half, geom.Mul(n.Dot(a), n.Z))
	fromA, fromB, fromC := geom.V(a.X, a.Y, a.Z-end), geom.V(b.X, b.Y, b.Z-end), geom.V(c.X, c.Y, c.Z-end)
	acrossA := n.Cross(fromA)
	var way geom.Vec3
	sq := math.MaxFloat64
	if acrossA.Dot(fromB) < 0 {
		way = q.toEdge(a, b)
		sq = way.LenSq()
	}
	if n.Cross(fromB).Dot(fromC) < 0 {
		if other := q.toEdge(b, c); other.LenSq() < sq {
			way, sq = other, other.LenSq()
		}
	}
	if acrossA.Dot(fromC) > 0 {
		if other := q.toEdge(c, a); other.LenSq() < sq {
			way, sq = other, other.LenSq()
		}
	}
	if sq == math.MaxFloat64 {
		return 0
	}
	gap := min(way.Dot(a), way.Dot(b), way.Dot(c)) - geom.Mul(math.Abs(way.Z), q.half) - geom.Mul(math.Sqrt(sq+tiny), q.radius)
	if gap <= 0 {
		return 0
	}
	if closing := way.Dot(q.delta); gap <= closing {
		return gap / closing
	}
	return never
}

// toEdge returns the shortest vector from the axis to an edge. It takes the point that is nearest
// seen from above, and then the one nearest to that height on the axis.
func (q *scalarSweep) toEdge(from, to geom.Vec3) geom.Vec3 {
	e := to.Sub(from)
	level, along := geom.Mul(e.X, e.X)+geom.Mul(e.Y, e.Y)+tiny, -geom.Mul(from.X, e.X)-geom.Mul(from.Y, e.Y)
	height := geom.Clamp(from.Z+geom.Mul(e.Z, geom.Clamp(along/level, 0, 1)), -q.half, q.half)
	way := from.AddScaled(e, geom.Clamp((along+geom.Mul(height-from.Z, e.Z))/(level+geom.Mul(e.Z, e.Z)), 0, 1))
	way.Z -= geom.Clamp(way.Z, -q.half, q.half)
	return way
}

// byAxes returns the fraction by which a prism overlaps the triangle along all the separating axes but the face's own.
func (q *scalarSweep) byAxes(t *triangle) float64 {
	p := &q.prism
	var corners [4]geom.Vec3 // along the prism's own axes
	for i := range t.corners {
		corners[i] = p.Local(widen(&t.corners[i]).Sub(q.center))
	}
	corners[3] = corners[0]
	delta, sizes := p.Local(q.delta), p.Half.Add(geom.V(q.radius, q.radius, q.radius))
	enter, leave := 0.0, 1.0
	parts := func(axis geom.Vec3) bool {
		a, b, c := axis.Dot(corners[0]), axis.Dot(corners[1]), axis.Dot(corners[2])
		reach, speed := axis.Abs().Dot(sizes)+tiny, axis.Dot(delta)
		if p.Round > 0 {
			reach += geom.Mul(p.Round, geom.V(axis.X, axis.Y, 0).Len())
		}
		speed = 1 / (speed + math.Copysign(tiny, speed))
		first, last := geom.Mul(min(a, b, c)-reach, speed), geom.Mul(max(a, b, c)+reach, speed)
		enter, leave = max(enter, min(first, last)), min(leave, max(first, last))
		return enter > leave
	}
	if parts(geom.Vec3{X: 1}) || parts(geom.Vec3{Y: 1}) || parts(geom.Vec3{Z: 1}) {
		return never
	}
	for i := range 3 {
		if e := corners[i+1].Sub(corners[i]); parts(geom.V(e.Y, -e.X, 0)) || parts(geom.V(e.Z, 0, -e.X)) || parts(geom.V(0, e.Z, -e.Y)) {
			return never
		}
	}
	return enter
}
