// Package cull finds the few triangles that a capsule, a box or a cylinder may touch in a sweep.
//
// For each triangle it works out a fraction of the motion before which there can be no touch: it
// finds a plane between the two, and asks when the shape reaches that. Any plane would do, so
// float32 only makes the bound less tight, and the shape is widened by more than all rounding.
// A box or a cylinder tries thirteen planes, the separating axes of a box and a triangle.
// Callers test the triangles that are left exactly, and get the same bits as without a culler.
//
// The kernels in assembly bound eight triangles at a time. The portable one, in scalar.go, bounds as few as it can.
package cull

import (
	"cmp"
	"math"

	"github.com/footwork-go/footwork/internal/prefetch"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

const (
	// lanes is how many triangles are stored together.
	lanes = 8

	// MaxTriangles is the most that a culler holds.
	MaxTriangles = 256

	// rounding bounds the error of a gap, as a share of the largest length that went into it.
	rounding = 1e-6
)

// Key ranks a triangle in a sweep. It is the bits of a float32 fraction before which there is
// no touch, rounded down to make room for the triangle's index.
type Key uint32

// none follows every key of a fraction up to 1.
const none Key = math.MaxInt32

// Index returns the place of the key's triangle among those that the culler was filled with.
func (k Key) Index() int { return int(k % MaxTriangles) }

// By reports whether the triangle may come within [narrowphase.Seam] of the shape by the fraction.
func (k Key) By(fraction float64) bool {
	return k <= Key(math.Float32bits(float32(fraction)))|(MaxTriangles-1)
}

// Ranking is the keys of one sweep.
type Ranking struct {
	keys  [MaxTriangles]Key // in the order of their triangles
	count int
	scalarSweep
}

// Culler holds some triangles that are near each other. Call Reserve first.
type Culler struct {
	blocks []block   // for a kernel in assembly
	groups []group   // for the portable kernel
	Origin geom.Vec3 // the middle of the box that it was filled for
	slack  float64   // in cm, once it is ready
	// The kernels' capsules are along Z. For another axis, everything is turned until it is.
	turned     bool
	cells      geom.Vec3 // to the cm, in the bounds of groups
	across, up geom.Vec3 // its own X and Z, if it is turned
}

// Reserve makes the room that Begin needs. The culler uses the CPU's vector instructions only if it may and can.
func (s *Culler) Reserve(triangles int, vector bool) {
	if n := (triangles + lanes - 1) / lanes; vector && HasVectorKernel() {
		s.blocks = make([]block, 0, n)
	} else {
		s.groups = make([]group, 0, n)
	}
}

// Turned reports whether its own space has other axes than the world's.
func (s *Culler) Turned() bool { return s.turned }

// Serves reports whether Rank takes a shape. If not, fill the culler again for that.
func (s *Culler) Serves(c *narrowphase.Shape) bool {
	if s.turned {
		return c.Up == s.up || !hasAxis(c)
	}
	return c.Up.X == 0 && c.Up.Y == 0 || !hasAxis(c)
}

func hasAxis(c *narrowphase.Shape) bool { return c.Prism == nil && c.Half != 0 }

func (s *Culler) turn(v geom.Vec3) geom.Vec3 {
	return geom.V(v.Dot(s.across), v.Dot(s.up.Cross(s.across)), v.Dot(s.up))
}

// Begin makes way for that many triangles, for sweeps of a shape that stay inside the box. Set each, and then End.
func (s *Culler) Begin(count int, box *geom.Box, c *narrowphase.Shape) {
	if s.turned = false; !s.Serves(c) {
		across := geom.Vec3{X: -c.Up.Y, Y: c.Up.X}.Scale(1 / max(math.Abs(c.Up.X), math.Abs(c.Up.Y), math.SmallestNonzeroFloat32)).Unit()
		s.turned, s.across, s.up = true, cmp.Or(across, geom.Vec3{X: 1}), c.Up
	}
	size := box.Size()
	if s.Origin, s.slack = box.Center(), size.LenSq(); s.blocks != nil {
		s.beginBlocks(count)
	} else {
		s.beginGroups(count, size)
	}
}

// Set gives the corners of triangle i.
func (s *Culler) Set(i int, p, q, r *geom.Vec3) {
	a, b, c := p.Sub(s.Origin), q.Sub(s.Origin), r.Sub(s.Origin)
	if s.turned || s.blocks == nil {
		s.setAny(i, a, b, c)
		return
	}
	s.slack += a.LenSq() + b.LenSq() + c.LenSq() // a sum of squares bounds each of them, and takes no branch
	rows, lane := &s.blocks[uint(i)/lanes].corners, uint(i)%lanes
	rows[0][lane], rows[1][lane], rows[2][lane] = float32(a.X), float32(a.Y), float32(a.Z)
	rows[3][lane], rows[4][lane], rows[5][lane] = float32(b.X), float32(b.Y), float32(b.Z)
	rows[6][lane], rows[7][lane], rows[8][lane] = float32(c.X), float32(c.Y), float32(c.Z)
}

func (s *Culler) setAny(i int, a, b, c geom.Vec3) {
	if s.slack += a.LenSq() + b.LenSq() + c.LenSq(); s.turned {
		a, b, c = s.turn(a), s.turn(b), s.turn(c)
	}
	if s.blocks == nil {
		s.setInGroup(i, a, b, c)
		return
	}
	for row, x := range [...]float64{a.X, a.Y, a.Z, b.X, b.Y, b.Z, c.X, c.Y, c.Z} {
		s.blocks[i/lanes].corners[row][i%lanes] = float32(x)
	}
}

// End makes the culler ready.
func (s *Culler) End() { s.slack = 2*narrowphase.Seam + geom.Mul(rounding, math.Sqrt(s.slack)) }

// Rank bounds the triangles for a sweep of a shape that it serves, and returns the least key.
// The triangles that it may overlap at the start come first, in the order of their indices.
func (s *Culler) Rank(c *narrowphase.Shape, delta geom.Vec3, r *Ranking) Key {
	center := c.Center.Sub(s.Origin)
	if s.turned {
		center, delta = s.turn(center), s.turn(delta)
	}
	if c.Prism != nil {
		return s.rankPrism(c, center, delta, r)
	}
	return s.RankCapsule(center, delta, c.Radius, c.Half, r)
}

// RankCapsule is Rank for a capsule in the culler's own space: its centre is from the Origin, and its axis runs half each way along Z.
func (s *Culler) RankCapsule(center, delta geom.Vec3, radius, half float64, r *Ranking) Key {
	if s.blocks == nil {
		r.center, r.delta, r.half, r.radius, r.isPrism = center, delta, half, radius+s.slack, false
		return s.rankGroups(r, geom.V(r.radius, r.radius, r.radius+r.half))
	}
	if r.count = lanes * len(s.blocks); r.count == 0 {
		return none
	}
	var q sweep
	narrow(&q.center, center)
	narrow(&q.delta, delta)
	q.half, q.radius = float32(half), float32(radius+s.slack)
	return rank(&s.blocks[0], len(s.blocks), &q, &r.keys)
}

func (s *Culler) rankPrism(c *narrowphase.Shape, center, delta geom.Vec3, r *Ranking) Key {
	p, grow := &r.prism, geom.V(1, 1, 1).Scale(c.Radius+s.slack)
	if *p = *c.Prism; s.turned {
		p.Forward, p.Left, p.Up = s.turn(p.Forward), s.turn(p.Left), s.turn(p.Up)
	}
	bounds := p.HalfSize().Add(grow)
	if s.blocks == nil {
		r.center, r.delta, r.radius, r.isPrism = center, delta, grow.X, true
		return s.rankGroups(r, bounds)
	}
	if r.count = lanes * len(s.blocks); r.count == 0 {
		return none
	}
	var q prismSweep
	q.radius = float32(p.Round)
	narrow(&q.center, center)
	narrow(&q.delta, delta)
	narrow(&q.bounds, bounds)
	narrow(&q.sizes, p.Half.Add(grow))
	narrow(&q.forward, p.Forward)
	narrow(&q.left, p.Left)
	narrow(&q.up, p.Up)
	return rankPrism(&s.blocks[0], len(s.blocks), &q, &r.keys)
}

// Next returns the key that follows one of the latest sweep's, if that is by the limit, and otherwise some key that is not.
func (s *Culler) Next(k Key, limit float64, r *Ranking) Key {
	if s.blocks == nil {
		return s.firstFrom(k+1, limit, r)
	}
	return next(&r.keys, len(s.blocks), k)
}

// By appends the indices of the latest sweep's triangles that may be touched by the limit, in rising order.
func (s *Culler) By(limit float64, r *Ranking, into []int32) []int32 {
	for i, k := range r.keys[:r.count] {
		if k.By(limit) && (s.blocks != nil || s.refine(i, r).By(limit)) {
			into = append(into, int32(k.Index()))
		}
	}
	return into
}

// Prefetch asks the CPU to load the triangles.
func (s *Culler) Prefetch() {
	if s.blocks != nil {
		prefetch.Slice(s.blocks)
	} else {
		prefetch.Slice(s.groups)
	}
}
