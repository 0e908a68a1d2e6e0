package touch

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// maxSteps caps the search for one touch. A graze, the slowest case, halves the
	// distance in each step. At the cap the search reports a touch, which is the safe side.
	maxSteps = 80

	// grazingSine is the sine of the angle below which a touch may be no more than a graze.
	grazingSine = 1e-2

	// maxShields caps the overlapped surfaces that a sweep slides along for free.
	// Beyond it, their seams may block.
	maxShields = 4
)

// Sweep finds the first touch of a moving capsule. Set Capsule, call Start,
// and pass it every triangle that it might touch.
type Sweep struct {
	Capsule
	Delta  geom.Vec3
	length float64

	Found         bool
	Fraction      float64 // of the first touch so far; 1 before any
	Depth         float64
	Point, Normal geom.Vec3
	Face          geom.Vec3
	OnFace        bool // Face needs no ChooseFace
	ID

	// A shield is the tangent plane of a surface that the capsule overlaps and does not
	// move into. What lies wholly behind one can never be overlapped by more than that.
	shields  [maxShields]plane
	shielded int
	retrying bool
}

type plane struct{ point, normal geom.Vec3 }

// Start sets the motion.
func (s *Sweep) Start(delta geom.Vec3) { s.Delta, s.length, s.Fraction = delta, delta.Len(), 1 }

// Retry reports whether the triangles must be passed once more, because the capsule
// slides along a surface that it overlaps and the hit may be only a seam in it.
func (s *Sweep) Retry() bool {
	if s.shielded == 0 || !s.Found || s.retrying {
		return false
	}
	s.retrying, s.Found, s.Fraction, s.Depth = true, false, 1, 0
	return true
}

// Against tests the picked triangles, and overwrites picks. Faces come first:
// they are cheap, and a hit on one rules out most edges.
func (s *Sweep) Against(tris []Tri, picks []int32) {
	if s.retrying {
		picks = s.unshielded(tris, picks)
	}
	for _, i := range s.againstFaces(tris, picks) {
		s.againstRim(&tris[i])
	}
}

func (s *Sweep) unshielded(tris []Tri, picks []int32) []int32 {
	kept := picks[:0]
	for _, i := range picks {
		if !s.isShielded(&tris[i]) {
			kept = append(kept, i)
		}
	}
	return kept
}

func (s *Sweep) isShielded(t *Tri) bool {
	for _, shield := range s.shields[:s.shielded] {
		if t.behind(shield.point, shield.normal) {
			return true
		}
	}
	return false
}

// againstFaces settles the triangles that their plane alone can settle, and returns the rest.
func (s *Sweep) againstFaces(tris []Tri, picks []int32) []int32 {
	rest := 0
	for _, i := range picks {
		t := &tris[i]
		gap, closing := s.toPlane(t)
		if gap >= -Slop {
			if gap > geom.Mul(closing, s.Fraction) || closing <= geom.Mul(levelSine, s.length) || s.hitsFace(t, gap, closing) {
				continue
			}
		}
		picks[rest] = i
		rest++
	}
	return picks[:rest]
}

// toPlane returns the gap between the capsule and the triangle's plane, and how much of it the motion closes.
func (s *Sweep) toPlane(t *Tri) (gap, closing float64) {
	height, closing := t.N.Dot(s.Center.Sub(t.A)), t.N.Dot(s.Delta)
	if height >= 0 {
		closing = -closing
	}
	return math.Abs(height) - geom.Mul(math.Abs(t.N.Dot(s.Up)), s.Half) - s.Radius, closing
}

// hitsFace reports whether the capsule meets the plane inside the triangle, and keeps that hit.
func (s *Sweep) hitsFace(t *Tri, gap, closing float64) bool {
	fraction := geom.Clamp(gap/closing, 0, 1)
	n, _ := t.facing(s.Center)
	toEnd := -s.Half
	if n.Dot(s.Up) < 0 {
		toEnd = s.Half
	}
	point := s.Center.AddScaled(s.Up, toEnd).AddScaled(n, -s.Radius).AddScaled(s.Delta, fraction)
	if !t.covers(point) {
		return false
	}
	s.keep(t.ID, fraction, 0, point, n, true)
	return true
}

// keep takes a hit if it is the earliest, then the deepest, then the first by id.
func (s *Sweep) keep(id ID, fraction, depth float64, point, normal geom.Vec3, onFace bool) {
	if s.Found {
		if fraction > s.Fraction || depth < s.Depth {
			return
		}
		if fraction == s.Fraction && depth == s.Depth && !id.Before(s.ID) {
			return
		}
	}
	s.Found, s.ID, s.Fraction, s.Depth = true, id, fraction, depth
	s.Point, s.Normal, s.Face, s.OnFace = point, normal, normal, onFace
}

// againstRim tests a triangle that can be met only at an edge or a corner, or that overlaps from the start.
func (s *Sweep) againstRim(t *Tri) {
	if s.Found && s.Depth == 0 && t.behind(s.Point, s.Normal) {
		return
	}
	from := 0.0
	if gap, closing := s.toPlane(t); gap > 0 {
		if from = gap / closing; from > s.Fraction {
			return
		}
	}
	s.approach(target{tri: t}, t.ID, from)
}

// AgainstCapsule tests another capsule.
func (s *Sweep) AgainstCapsule(other *Capsule) {
	radius := s.Radius
	s.Radius += other.Radius
	s.approach(target{capsule: other}, ID{}, 0)
	s.Radius, s.Point = radius, s.Point.AddScaled(s.Normal, other.Radius)
}

// target is a convex shape: a triangle, or else a capsule's axis.
type target struct {
	tri     *Tri
	capsule *Capsule
}

func (s *Sweep) measure(to target, fraction float64) Near {
	center := s.Center.AddScaled(s.Delta, fraction)
	if to.tri != nil {
		return to.tri.Nearest(&s.Capsule, center)
	}
	return to.capsule.Nearest(&s.Capsule, center)
}

// approach looks for a touch, given a fraction before which there is none.
func (s *Sweep) approach(to target, id ID, from float64) {
	near := s.measure(to, from)
	if depth := s.Radius - near.Distance; depth > Slop && from == 0 {
		s.overlapped(id, near, depth)
		return
	}
	fraction, near, touches := s.newton(to, near, from, s.Fraction, s.Radius)
	if !touches {
		return
	}
	if -near.Normal.Dot(s.Delta) < geom.Mul(grazingSine, s.length) {
		// A path that only brushes the shape, as over a seam in a floor, is free.
		if _, _, enters := s.newton(to, s.measure(to, fraction), fraction, math.MaxFloat64, s.Radius-2*Slop); !enters {
			return
		}
	}
	s.keep(id, fraction, 0, near.Point, near.Normal, false)
}

// newton finds the fraction, up to limit, at which the distance falls to radius. The distance
// between convex shapes is convex along a line, so a step along its tangent never goes too far.
func (s *Sweep) newton(to target, near Near, fraction, limit, radius float64) (float64, Near, bool) {
	for range maxSteps {
		gap, closing := near.Distance-radius, -near.Normal.Dot(s.Delta)
		if closing <= geom.Mul(levelSine, s.length) {
			return 0, near, false
		}
		if gap <= arrived {
			break
		}
		if fraction += gap / closing; fraction > limit {
			return 0, near, false
		}
		near = s.measure(to, fraction)
	}
	return fraction, near, true
}

// overlapped handles a shape that the capsule overlaps from the start.
func (s *Sweep) overlapped(id ID, near Near, depth float64) {
	if -near.Normal.Dot(s.Delta) > geom.Mul(levelSine, s.length) {
		s.keep(id, 0, depth, near.Point, near.Normal, false)
		return
	}
	if s.retrying {
		return
	}
	// Keep those that the motion runs most nearly along: it is their seams that it would meet.
	slot, leaving := s.shielded, near.Normal.Dot(s.Delta)
	if slot < maxShields {
		s.shielded++
	} else {
		for i := range s.shields {
			if l := s.shields[i].normal.Dot(s.Delta); l > leaving {
				slot, leaving = i, l
			}
		}
	}
	if slot < maxShields {
		s.shields[slot] = plane{near.Point, near.Normal}
	}
}
