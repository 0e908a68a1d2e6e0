// Package sieve finds, eight triangles at a time, those that an upright capsule may touch in a sweep.
//
// For each triangle it works out a fraction of the motion before which there can be no touch: it
// finds a plane between the two, and asks when the capsule reaches that. Any plane would do, so
// float32 only makes the bound less tight, and the capsule is widened by more than all rounding.
// Callers test the triangles that are left exactly, and get the same bits as without a sieve.
package sieve

import (
	"math"
	"math/bits"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/touch"
)

const (
	lanes = 8

	// MaxTriangles is the most that a sieve holds.
	MaxTriangles = 256

	// rounding bounds the error of a gap, as a share of the largest length that went into it.
	rounding = 1e-6

	// nowhere, in cm, is where the unused lanes of a block are.
	nowhere = 1e9
)

// block is eight triangles, in five cache lines. The assembly knows its layout.
type block struct {
	corners [9][lanes]float32 // X, Y and Z of A, of B and of C, from the origin
	keys    [lanes]key        // of the latest sweep
}

// key is the bits of a float32 fraction, rounded down to make room for the triangle's index.
type key uint32

// keyOf returns the last key that a triangle touched at the fraction can have.
func keyOf(fraction float64) key {
	return key(math.Float32bits(float32(fraction))) | (MaxTriangles - 1)
}

// sweep is a motion as the assembly reads it.
type sweep struct {
	center, delta [3]float32
	half, radius  float32
}

// Sieve holds some triangles that are near each other. Use one only if [Available].
type Sieve struct {
	blocks []block
	origin geom.Vec3
	slack  float64 // in cm
}

// Reserve makes room for that many triangles.
func (s *Sieve) Reserve(triangles int) { s.blocks = make([]block, 0, (triangles+lanes-1)/lanes) }

// Fill replaces the triangles, for sweeps that stay inside the box.
func (s *Sieve) Fill(tris []touch.Tri, box *geom.Box) {
	if len(tris) > lanes*cap(s.blocks) {
		s.Reserve(min(2*len(tris), MaxTriangles))
	}
	s.origin, s.blocks = box.Center(), s.blocks[:(len(tris)+lanes-1)/lanes]
	if len(tris) == 0 {
		return
	}
	last := &s.blocks[len(s.blocks)-1]
	for row := range last.corners {
		last.corners[row] = [lanes]float32{nowhere, nowhere, nowhere, nowhere, nowhere, nowhere, nowhere, nowhere}
	}
	farthest := box.Size().LenSq() // a sum of squares bounds each of them, and takes no branch
	for i := range tris {
		t, rows, lane := &tris[i], &s.blocks[i/lanes].corners, i&(lanes-1)
		a, b, c := t.A.Sub(s.origin), t.B.Sub(s.origin), t.C.Sub(s.origin)
		rows[0][lane], rows[1][lane], rows[2][lane] = float32(a.X), float32(a.Y), float32(a.Z)
		rows[3][lane], rows[4][lane], rows[5][lane] = float32(b.X), float32(b.Y), float32(b.Z)
		rows[6][lane], rows[7][lane], rows[8][lane] = float32(c.X), float32(c.Y), float32(c.Z)
		farthest += a.LenSq() + b.LenSq() + c.LenSq()
	}
	s.slack = 2*touch.Seam + geom.Mul(rounding, math.Sqrt(farthest))
}

// Rank bounds every triangle for a sweep of a capsule whose axis is along Z. It returns the
// one that may be touched first, or -1 if none can be, and whether that one is clear at the start.
func (s *Sieve) Rank(c *touch.Capsule, delta geom.Vec3) (first int, clearAtStart bool) {
	if len(s.blocks) == 0 {
		return -1, true
	}
	var q sweep
	q.center[0], q.center[1], q.center[2] = float32(c.Center.X-s.origin.X), float32(c.Center.Y-s.origin.Y), float32(c.Center.Z-s.origin.Z)
	q.delta[0], q.delta[1], q.delta[2] = float32(delta.X), float32(delta.Y), float32(delta.Z)
	q.half, q.radius = float32(c.Half), float32(c.Radius+s.slack)
	least := rank(&s.blocks[0], len(s.blocks), &q)
	if least > keyOf(1) {
		return -1, true
	}
	return int(least % MaxTriangles), least > keyOf(0)
}

// Within appends, in rising order, at least the triangles that the ranked
// sweep brings within [touch.Seam] of the capsule by the fraction.
func (s *Sieve) Within(fraction float64, into []int32) []int32 {
	const perWord = 64 / lanes
	for at := 0; at < len(s.blocks); at += perWord {
		found := within(&s.blocks[at], min(len(s.blocks)-at, perWord), keyOf(fraction))
		for ; found != 0; found &= found - 1 {
			into = append(into, int32(at*lanes+bits.TrailingZeros64(found)))
		}
	}
	return into
}

// Prefetch asks the CPU to load the triangles, which other characters' have pushed out of its cache.
func (s *Sieve) Prefetch() {
	if len(s.blocks) > 0 {
		prefetch(&s.blocks[0], len(s.blocks))
	}
}
