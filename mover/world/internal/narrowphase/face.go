package narrowphase

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// Seam, in cm, is how far apart triangles may be and still meet at a hit's point.
	// Exporters round the corners of a T-junction by about this much.
	Seam = 1e-3

	// flushCosine is the cosine above which a contact's normal is a face's own.
	flushCosine = 1 - 1e-12

	// maxFan caps the triangles at one point that are checked for hiding each other.
	// In a larger fan, every face counts as seen.
	maxFan = 32
)

// ChooseFace settles Face and ID for a hit at an edge or a corner, given the triangles
// around Point. It overwrites candidates. A face that lies flat against the shape wins;
// otherwise, of the faces that can be seen from the shape, the one that most opposes the motion.
func (s *Sweep) ChooseFace(tris []Tri, candidates []int32) {
	fan := candidates[:0]
	for _, i := range candidates {
		if t := &tris[i]; math.Abs(t.N.Dot(s.Point.Sub(t.A))) <= Seam {
			if point, _ := t.closest(s.Point); point.Sub(s.Point).LenSq() <= Seam*Seam {
				fan = append(fan, i)
			}
		}
	}
	// Ranks are apart by more than opposition can span.
	const flushRank, seenRank = 8, 4
	best := -math.MaxFloat64
	for _, i := range fan {
		t := &tris[i]
		face := s.facingNormal(t)
		score := -face.Dot(s.Delta) / s.length
		if face.Dot(s.Normal) > flushCosine {
			score = flushRank
		} else if len(fan) > maxFan || !s.hidden(t, face, tris, fan) {
			score += seenRank
		}
		if score > best+tangentSine || score >= best-tangentSine && t.Before(s.ID) {
			best, s.Face, s.ID = score, face, t.ID
		}
	}
	if best == flushRank && -s.Face.Dot(s.Delta) > geom.Mul(tangentSine, s.length) {
		s.Normal = s.Face
	}
}

// facingNormal returns the triangle's normal on the shape's side.
func (s *Sweep) facingNormal(t *Tri) geom.Vec3 {
	side := t.N.Dot(s.Normal)
	if math.Abs(side) <= tangentSine {
		side = t.N.Dot(s.Center.AddScaled(s.Delta, s.Fraction).Sub(s.Point))
	}
	if side < 0 {
		return t.N.Neg()
	}
	return t.N
}

// hidden reports whether another triangle of the fan stands between a face and the shape.
// Without this, the back of a wedge, seen from inside, would be a wall along its crest.
func (s *Sweep) hidden(t *Tri, face geom.Vec3, tris []Tri, fan []int32) bool {
	for _, i := range fan {
		if other := &tris[i]; other.heightSum(s.Point, face) > Seam && t.heightSum(s.Point, s.facingNormal(other)) < -Seam {
			return true
		}
	}
	return false
}

// heightSum returns the summed heights of the corners above a plane.
func (t *Tri) heightSum(point, normal geom.Vec3) float64 {
	return t.A.Sub(point).Add(t.B.Sub(point)).Add(t.C.Sub(point)).Dot(normal)
}
