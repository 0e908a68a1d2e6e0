package narrowphase

import "github.com/footwork-go/footwork/mover/geom"

// A prism that starts out sunk into a surface may lie across any number of its seams, and its shortest
// way out of one triangle may be across those. So each pass of its sweep takes up one slide plane, which
// is likely to be the surface's own, and the next pass looks only at what that does not hide.

// sunkFactor bounds how much deeper a corner is in a surface than in any of its triangles. The most is √3.
const sunkFactor = 2

// sunk is what a prism overlaps in one pass.
type sunk struct {
	deepest    overlap // of the contacts that the motion does not enter
	underneath overlap // the nearest face that its furthest point is right behind, and that it would leave another way
	faceDepth  float64 // of the deepest contact that is along its triangle's normal
}

// overlap is a plane that the shape is behind by depth. Zero is none.
type overlap struct {
	plane
	depth float64
	ID
}

// noteOverlap takes in a triangle that a prism starts out in. It returns the depth by which to rank it.
func (s *Sweep) noteOverlap(t *Tri, near Closest, depth float64) float64 {
	n, _ := t.facing(s.Center)
	if near.Normal == n {
		s.faceDepth = max(s.faceDepth, depth)
	} else {
		depth -= Slop / 2 // a face wins a tie
	}
	if gap, _ := s.toPlane(t); near.Normal != n && (s.underneath.depth == 0 || -gap < s.underneath.depth) {
		furthest := s.Center.Add(s.Prism.support(n.Neg()))
		if point, _ := t.closest(furthest); point.Sub(furthest).Flatten(n).LenSq() <= Slop*Slop {
			s.underneath = overlap{plane{point, n}, -gap, t.ID}
		}
	}
	if depth > s.deepest.depth && !s.enters(near.Normal) {
		point := near.Point.AddScaled(near.Normal, t.top(near.Point, near.Normal))
		s.deepest = overlap{plane{point, near.Normal}, depth, t.ID}
	}
	return depth
}

// takeSlidePlane ends a pass that has found a hit, and reports whether there is a new slide plane.
func (s *Sweep) takeSlidePlane() bool {
	next, face := s.deepest, s.underneath
	most := max(next.depth, s.Depth)
	acrossSeam := s.faceDepth < most
	s.sunk = sunk{}
	if acrossSeam && face.depth > max(most-Slop, 0) && face.depth <= geom.Mul(sunkFactor, most) {
		if next = face; s.enters(face.normal) {
			s.Found = false
			s.recordHit(face.ID, -face.depth, 0, face.point, face.normal, true)
			return false
		}
	}
	if next.depth == 0 || s.slidePlaneCount == maxSlidePlanes {
		return false
	}
	s.slidePlanes[s.slidePlaneCount] = next.plane
	s.slidePlaneCount++
	return true
}

func (s *Sweep) enters(normal geom.Vec3) bool {
	return -normal.Dot(s.Delta) > geom.Mul(tangentSine, s.length)
}
