package narrowphase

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

	// sharpGrazingSine is the same for a prism, whose edges are barely rounded.
	sharpGrazingSine = 5e-2

	// maxSlidePlanes caps the overlapped surfaces that a sweep slides along for free.
	// Beyond it, their seams may block.
	maxSlidePlanes = 4
)

// Sweep finds the first touch of a moving shape. Set Shape, call Start,
// and pass it every triangle that it might touch. Each triangle is judged on its own, so
// their order matters only among those that the shape overlaps from the start.
type Sweep struct {
	Shape
	Delta  geom.Vec3
	length float64

	// Limit is the fraction beyond which no touch can take the place of the one found.
	Limit float64
	rank  float64 // of that touch; the lowest wins

	Found         bool
	Fraction      float64
	Depth         float64
	Point, Normal geom.Vec3
	Face          geom.Vec3
	OnFace        bool // Face needs no ChooseFace
	ID

	// A slide plane is the tangent plane of a surface that the shape overlaps and does not
	// move into. What lies wholly behind one can never be overlapped by more than that.
	slidePlanes     [maxSlidePlanes]plane
	slidePlaneCount int
	retrying        bool

	sunk
}

type plane struct{ point, normal geom.Vec3 }

// Start sets the motion, and forgets any earlier one.
func (s *Sweep) Start(delta geom.Vec3) {
	s.Delta, s.length, s.Limit = delta, delta.Len(), 1
	if s.Found, s.slidePlaneCount, s.retrying = false, 0, false; s.Prism != nil {
		s.sunk = sunk{}
	}
}

// Retry reports whether the triangles must be passed once more, because the shape
// slides along a surface that it overlaps and the hit may be only a seam in it.
func (s *Sweep) Retry() bool {
	return s.Found && (s.slidePlaneCount > 0 || s.Prism != nil) && s.retry()
}

func (s *Sweep) retry() bool {
	if s.Prism != nil && !s.takeSlidePlane() || s.Prism == nil && s.retrying {
		return false
	}
	s.retrying, s.Found, s.Limit = true, false, 1
	return true
}

// TestTriangles tests the candidate triangles, and overwrites candidates. Faces come first:
// they are cheap, and a hit on one rules out most edges.
func (s *Sweep) TestTriangles(tris []Tri, candidates []int32) {
	rest := candidates[:0]
	for _, i := range candidates {
		if !s.resolvedByPlane(&tris[i]) {
			rest = append(rest, i)
		}
	}
	for _, i := range rest {
		s.testEdges(&tris[i])
	}
}

func (s *Sweep) behindSlidePlane(t *Tri) bool {
	for _, p := range s.slidePlanes[:s.slidePlaneCount] {
		if t.behind(p.point, p.normal) {
			return true
		}
	}
	return false
}

// TestTriangle tests a triangle.
func (s *Sweep) TestTriangle(t *Tri) {
	if !s.resolvedByPlane(t) {
		s.testEdges(t)
	}
}

// resolvedByPlane reports whether planes alone rule a triangle out, or give its hit.
func (s *Sweep) resolvedByPlane(t *Tri) bool {
	if s.retrying && s.behindSlidePlane(t) {
		return true
	}
	gap, closing := s.toPlane(t)
	return gap >= -Slop && (gap > geom.Mul(closing, s.Limit) || closing <= geom.Mul(tangentSine, s.length) || s.hitsFace(t, gap, closing))
}

// toPlane returns the gap between the shape and the triangle's plane, and how much of it the motion closes.
func (s *Sweep) toPlane(t *Tri) (gap, closing float64) {
	height, closing := t.N.Dot(s.Center.Sub(t.A)), t.N.Dot(s.Delta)
	if height >= 0 {
		closing = -closing
	}
	if s.Prism != nil {
		return math.Abs(height) - s.Prism.Extent(t.N) - s.Radius, closing
	}
	return math.Abs(height) - geom.Mul(math.Abs(t.N.Dot(s.Up)), s.Half) - s.Radius, closing
}

// hitsFace reports whether the shape meets the plane inside the triangle, and keeps that hit.
func (s *Sweep) hitsFace(t *Tri, gap, closing float64) bool {
	fraction := geom.Clamp(gap/closing, 0, 1)
	n, _ := t.facing(s.Center)
	var toLowest geom.Vec3
	switch {
	case s.Prism != nil:
		toLowest = s.Prism.support(n.Neg())
	case n.Dot(s.Up) < 0:
		toLowest = s.Up.Scale(s.Half)
	default:
		toLowest = s.Up.Scale(-s.Half)
	}
	point := s.Center.Add(toLowest).AddScaled(n, -s.Radius).AddScaled(s.Delta, fraction)
	if !t.covers(point) {
		return false
	}
	s.recordHit(t.ID, fraction, fraction, point, n, true)
	return true
}

// recordHit takes a hit if it has the lowest rank, and among those the first id.
// The rank of an overlap is minus its depth, and that of a touch is about its fraction.
func (s *Sweep) recordHit(id ID, rank, fraction float64, point, normal geom.Vec3, onFace bool) {
	if s.Found && (rank > s.rank || rank == s.rank && !id.Before(s.ID)) {
		return
	}
	s.Found, s.ID, s.rank, s.Fraction, s.Depth = true, id, rank, fraction, 0
	s.Point, s.Normal, s.Face, s.OnFace = point, normal, normal, onFace
	// Slop keeps a tie from being ruled out by rounding.
	if s.Limit = geom.Clamp(rank+Slop, Slop, 1); rank < 0 {
		s.Depth = -rank
	}
}

// testEdges tests a triangle that can be met only at an edge or a corner, or that overlaps from the start.
func (s *Sweep) testEdges(t *Tri) {
	from := 0.0
	if gap, closing := s.toPlane(t); gap > 0 {
		if from = gap / closing; from > s.Limit {
			return
		}
	}
	s.findContact(target{tri: t}, t.ID, from)
}

// TestShape tests another shape.
func (s *Sweep) TestShape(other *Shape) {
	if s.Prism != nil && s.staysBeside(other) {
		return
	}
	radius := s.Radius
	s.Radius += other.Radius
	s.findContact(target{shape: other}, ID{}, 0)
	s.Radius, s.Point = radius, s.Point.AddScaled(s.Normal, other.Radius)
}

// target is something convex: a triangle, or else another shape's core.
type target struct {
	tri   *Tri
	shape *Shape
}

// measure sets near to where the target is nearest at a fraction of the motion.
func (s *Sweep) measure(to target, fraction float64, near *Closest) {
	switch center := s.Center.AddScaled(s.Delta, fraction); {
	case to.tri == nil:
		*near = to.shape.Nearest(&s.Shape, center)
	case s.Prism != nil:
		*near = to.nearest(s.Prism, center)
	default:
		near.Point, near.Normal, near.Distance = to.tri.nearestToAxis(&s.Shape, center)
	}
}

// findContact looks for a touch, given a fraction before which there is none.
func (s *Sweep) findContact(to target, id ID, from float64) {
	var near Closest
	s.measure(to, from, &near)
	if depth := s.Radius - near.Distance; depth > Slop && from == 0 {
		if s.Prism != nil && to.tri != nil {
			depth = s.noteOverlap(to.tri, near, depth)
		}
		s.handleInitialOverlap(id, near, depth)
		return
	}
	fraction, touches := s.newton(to, &near, from, s.Limit, s.Radius)
	if !touches {
		return
	}
	closing := -near.Normal.Dot(s.Delta)
	if closing < geom.Mul(grazingSine, s.length) || s.Prism != nil && closing < geom.Mul(sharpGrazingSine, s.length) {
		// A path that only brushes the target, as over a seam in a floor, is free.
		if _, enters := s.newton(to, new(near), fraction, math.MaxFloat64, s.Radius-2*Slop); !enters {
			return
		}
	}
	// The search stops a little early, which must not let the rim of a neighbour beat a face.
	s.recordHit(id, fraction+2*contactTolerance/closing, fraction, near.Point, near.Normal, false)
}

// newton finds the fraction, up to limit, at which the distance falls to radius, and moves near on to there. The
// distance between convex shapes is convex along a line, so a step along its tangent never goes too far.
func (s *Sweep) newton(to target, near *Closest, fraction, limit, radius float64) (float64, bool) {
	for range maxSteps {
		gap, closing := near.Distance-radius, -near.Normal.Dot(s.Delta)
		if closing <= geom.Mul(tangentSine, s.length) {
			return 0, false
		}
		if gap <= contactTolerance {
			break
		}
		if fraction += gap / closing; fraction > limit {
			return 0, false
		}
		s.measure(to, fraction, near)
	}
	return fraction, true
}

// handleInitialOverlap handles what the shape overlaps from the start.
func (s *Sweep) handleInitialOverlap(id ID, near Closest, depth float64) {
	if s.enters(near.Normal) {
		s.recordHit(id, -depth, 0, near.Point, near.Normal, false)
		return
	}
	if s.retrying || s.Prism != nil {
		return
	}
	// Keep those that the motion runs most nearly along: it is their seams that it would meet.
	slot, leaving := s.slidePlaneCount, near.Normal.Dot(s.Delta)
	if slot < maxSlidePlanes {
		s.slidePlaneCount++
	} else {
		for i := range s.slidePlanes {
			if l := s.slidePlanes[i].normal.Dot(s.Delta); l > leaving {
				slot, leaving = i, l
			}
		}
	}
	if slot < maxSlidePlanes {
		s.slidePlanes[slot] = plane{near.Point, near.Normal}
	}
}
