// Package simdcull finds, eight triangles at a time, those that a capsule, a box or a cylinder
// may touch in a sweep.
//
// For each triangle it works out a fraction of the motion before which there can be no touch: it
// finds a plane between the two, and asks when the shape reaches that. Any plane would do, so
// float32 only makes the bound less tight, and the shape is widened by more than all rounding.
// A box or a cylinder tries thirteen planes, the separating axes of a box and a triangle.
// Callers test the triangles that are left exactly, and get the same bits as without a culler.
package simdcull

import (
	"cmp"
	"math"

	"github.com/footwork-go/footwork/internal/prefetch"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

const (
	lanes = 8

	// MaxTriangles is the most that a culler holds.
	MaxTriangles = 256

	// rounding bounds the error of a gap, as a share of the largest length that went into it.
	rounding = 1e-6

	// farAway, in cm, is where the unused lanes of a block are.
	farAway = 1e9
)

// block is eight triangles. The assembly knows its layout.
type block struct {
	corners [9][lanes]float32 // X, Y and Z of A, of B and of C, from the origin
}

// Keys holds those of one sweep, in the order of the triangles.
type Keys [MaxTriangles]Key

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

// sweep is a motion as the assembly reads it.
type sweep struct {
	center, delta [3]float32
	half, radius  float32
}

// prismSweep is a prism's motion. Its radius is the prism's Round, and all else is in its sizes.
type prismSweep struct {
	sweep
	bounds, sizes     [3]float32 // half of each: along the world's axes, and along its own
	forward, left, up [3]float32
}

// Culler holds some triangles that are near each other. Use one only if [Available].
type Culler struct {
	blocks []block
	origin geom.Vec3
	slack  float64 // in cm, once it is ready
	// The kernel's capsules are along Z. For another axis, everything is turned until it is.
	turned bool
	axes   [3]geom.Vec3
}

// Serves reports whether Rank takes a shape. If not, fill the culler again for that.
func (s *Culler) Serves(c *narrowphase.Shape) bool {
	if s.turned {
		return c.Up == s.axes[2] || !hasAxis(c)
	}
	return c.Up.X == 0 && c.Up.Y == 0 || !hasAxis(c)
}

func hasAxis(c *narrowphase.Shape) bool { return c.Prism == nil && c.Half != 0 }

func (s *Culler) turn(v geom.Vec3) geom.Vec3 {
	return geom.V(v.Dot(s.axes[0]), v.Dot(s.axes[1]), v.Dot(s.axes[2]))
}

// Reserve makes the room that Begin needs.
func (s *Culler) Reserve(triangles int) { s.blocks = make([]block, 0, (triangles+lanes-1)/lanes) }

// Begin makes way for that many triangles, for sweeps of a shape that stay inside the box. Set each, and then End.
func (s *Culler) Begin(count int, box *geom.Box, c *narrowphase.Shape) {
	if s.turned = false; !s.Serves(c) {
		across := geom.Vec3{X: -c.Up.Y, Y: c.Up.X}.Scale(1 / max(math.Abs(c.Up.X), math.Abs(c.Up.Y), math.SmallestNonzeroFloat32)).Unit()
		across = cmp.Or(across, geom.Vec3{X: 1})
		s.turned, s.axes = true, [3]geom.Vec3{across, c.Up.Cross(across), c.Up}
	}
	s.origin, s.blocks = box.Center(), s.blocks[:(count+lanes-1)/lanes]
	s.slack = box.Size().LenSq()
	if count > 0 {
		last := &s.blocks[len(s.blocks)-1]
		for row := range last.corners {
			last.corners[row] = [lanes]float32{farAway, farAway, farAway, farAway, farAway, farAway, farAway, farAway}
		}
	}
}

// Set gives the corners of triangle i.
func (s *Culler) Set(i int, p, q, r *geom.Vec3) {
	rows, lane := &s.blocks[uint(i)/lanes].corners, uint(i)%lanes
	a, b, c := p.Sub(s.origin), q.Sub(s.origin), r.Sub(s.origin)
	if s.turned {
		a, b, c = s.turn(a), s.turn(b), s.turn(c)
	}
	rows[0][lane], rows[1][lane], rows[2][lane] = float32(a.X), float32(a.Y), float32(a.Z)
	rows[3][lane], rows[4][lane], rows[5][lane] = float32(b.X), float32(b.Y), float32(b.Z)
	rows[6][lane], rows[7][lane], rows[8][lane] = float32(c.X), float32(c.Y), float32(c.Z)
	s.slack += a.LenSq() + b.LenSq() + c.LenSq() // a sum of squares bounds each of them, and takes no branch
}

// End makes the culler ready.
func (s *Culler) End() { s.slack = 2*narrowphase.Seam + geom.Mul(rounding, math.Sqrt(s.slack)) }

// Rank bounds every triangle for a sweep of a shape that it serves, and returns the least key.
// The triangles that it may overlap at the start come first, in the order of their indices.
func (s *Culler) Rank(c *narrowphase.Shape, delta geom.Vec3, keys *Keys) Key {
	if len(s.blocks) == 0 {
		return none
	}
	center := c.Center.Sub(s.origin)
	if s.turned {
		center, delta = s.turn(center), s.turn(delta)
	}
	if c.Prism != nil {
		return s.rankPrism(c, center, delta, keys)
	}
	var q sweep
	narrow(&q.center, center)
	narrow(&q.delta, delta)
	q.half, q.radius = float32(c.Half), float32(c.Radius+s.slack)
	return rank(&s.blocks[0], len(s.blocks), &q, keys)
}

func (s *Culler) rankPrism(c *narrowphase.Shape, center, delta geom.Vec3, keys *Keys) Key {
	p, grow := c.Prism, geom.V(1, 1, 1).Scale(c.Radius+s.slack)
	if s.turned {
		turned := *p
		turned.Forward, turned.Left, turned.Up = s.turn(p.Forward), s.turn(p.Left), s.turn(p.Up)
		p = &turned
	}
	var q prismSweep
	q.radius = float32(p.Round)
	narrow(&q.center, center)
	narrow(&q.delta, delta)
	narrow(&q.bounds, p.HalfSize().Add(grow))
	narrow(&q.sizes, p.Half.Add(grow))
	narrow(&q.forward, p.Forward)
	narrow(&q.left, p.Left)
	narrow(&q.up, p.Up)
	return rankPrism(&s.blocks[0], len(s.blocks), &q, keys)
}

func narrow(to *[3]float32, v geom.Vec3) {
	to[0], to[1], to[2] = float32(v.X), float32(v.Y), float32(v.Z)
}

// Next returns the key that follows one of the latest sweep's.
func (s *Culler) Next(k Key, keys *Keys) Key { return next(keys, len(s.blocks), k) }

// Prefetch asks the CPU to load the triangles.
func (s *Culler) Prefetch() { prefetch.Slice(s.blocks) }
