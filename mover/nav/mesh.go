package nav

import (
	"errors"
	"fmt"
	"iter"
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/bake"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
	"github.com/footwork-go/footwork/mover/world"
)

// Limits of a navmesh. Past one, it is refused.
const (
	maxTriangles  = 1 << 20
	maxCoordinate = 1e8 // cm
	minRadius     = 1.0 // cm
)

// A Walker describes who a navmesh is for. Start from [DefaultWalker].
type Walker struct {
	Radius     float64 // cm kept from walls and drops
	Height     float64 // cm of headroom: twice the capsule's half-height
	StepHeight float64 // cm
	FloorAngle float64 // degrees; the steepest slope that can be walked
}

// DefaultWalker returns the figures of the cmc set.
func DefaultWalker() Walker {
	return Walker{Radius: 34, Height: 176, StepHeight: 45, FloorAngle: 44.76508}
}

// WalkerOf returns the walker that a set's characters are.
func WalkerOf(set *mover.Set) Walker {
	s, shape := set.Settings(), set.Shape()
	radius, height := max(shape.Half.X, shape.Half.Y), 2*shape.Half.Z
	switch shape.Kind {
	case world.BoxShape:
		radius = geom.V(shape.Half.X, shape.Half.Y, 0).Len() // room to turn
	case world.NoShape:
		radius, height = s.CapsuleRadius, 2*max(s.CapsuleHalfHeight, s.CapsuleRadius)
	}
	return Walker{Radius: radius, Height: height, StepHeight: min(s.MaxStepHeight, height-1), FloorAngle: s.WalkableFloorAngle}
}

func (w Walker) check() error {
	switch {
	case !(w.Radius >= minRadius && w.Radius <= maxCoordinate):
		return fmt.Errorf("a navmesh needs a radius of %g cm or more, not %g", minRadius, w.Radius)
	case !(w.StepHeight >= 0 && w.StepHeight+1 <= w.Height && w.Height <= maxCoordinate):
		return fmt.Errorf("a navmesh needs a step height from 0 to below the height, not %g cm for a height of %g", w.StepHeight, w.Height)
	case !(w.FloorAngle >= 0 && w.FloorAngle <= 90):
		return fmt.Errorf("a navmesh needs a floor angle from 0 to 90 degrees, not %g", w.FloorAngle)
	}
	return nil
}

func (w Walker) params() bake.Params {
	const steepest, slack = 89, 1e-5 // a wall has no height to sample; a slope at the limit counts
	return bake.Params{Radius: w.Radius, Height: w.Height, Step: w.StepHeight, MinNormalZ: geom.Cos(min(w.FloorAngle, steepest)) - slack}
}

// A Mesh is the surface on which a character's feet may be. It has any number
// of storeys, with Z up. It is immutable, and safe to share between goroutines.
type Mesh struct {
	faces []face
	edges []edge
	index grid // of faces

	// What the rest was assembled from, and can be again.
	triangles []geom.Triangle
	step      float64

	walker Walker // that [Build] made it for; zero if it was loaded
}

// A face is a triangle, counter-clockwise from above.
type face struct {
	corner     [3]vec2.Vec
	z          float64  // at the first corner
	gradient   vec2.Vec // of z, for each cm along X and Y
	normal     geom.Vec3
	first, end int32    // its edges
	neighbor   [3]int32 // by edge: the face beyond it, a wall, or a seam
	island     int32    // equal for faces that can be walked between
	_          [8]byte  // makes it two whole cache lines
}

// An edge is a stretch of a face's edge that leads to one other face, or is a
// wall. The face is on its left.
type edge struct {
	a, b vec2.Vec
	to   int32
}

const (
	wall = -1
	seam = -2 // an edge that is not wholly one face's or a wall
)

// A Spot is a point on a mesh, with the face that tells its storey.
type Spot struct {
	Position geom.Vec3
	Face     int
}

// Build makes a navmesh from a level's triangles: every place where the walker
// has ground that is not too steep, headroom, and its radius clear of walls and
// drops. Heights are those at which the bottom of its capsule rests, so stairs
// become slopes. Gaps are found from 1.3 times its width along the axes, and
// from 1.7 times at any angle.
func Build(level []geom.Triangle, walker Walker) (*Mesh, error) {
	return BuildWith(level, walker, mover.Options{}, nil)
}

// BuildWith is [Build] on the workers that the options give. Any number of them makes the same mesh.
// Progress, if not nil, is told now and then how many of the level's tiles are done, on the caller's goroutine.
func BuildWith(level []geom.Triangle, walker Walker, workers mover.Options, progress func(done, total int)) (*Mesh, error) {
	if err := errors.Join(walker.check(), checkCoordinates(level)); err != nil {
		return nil, err
	}
	surface, err := bake.Surface(level, walker.params(), bake.Work{Workers: workers.Workers, Parallel: workers.Parallel, Progress: progress})
	if err != nil {
		return nil, err
	}
	if len(surface) == 0 {
		return nil, fmt.Errorf("the level has no room to walk for a radius of %g cm and a height of %g; check its unit and up axis", walker.Radius, walker.Height)
	}
	m, err := buildMesh(surface, 3*bake.HeightError) // either side of a seam may be off
	if err == nil {
		m.walker = walker
	}
	return m, err
}

// FromTriangles makes a navmesh from triangles that already are one, as engines
// export them, in either winding. Edges join wherever they run together within
// 1 cm seen from above and within stepHeight of each other, so corners need not
// be shared. Upright triangles and those with no area are left out.
func FromTriangles(triangles []geom.Triangle, stepHeight float64) (*Mesh, error) {
	if !(stepHeight >= 0) {
		return nil, fmt.Errorf("a navmesh needs a step height of 0 or more, not %g", stepHeight)
	}
	if err := checkCoordinates(triangles); err != nil {
		return nil, err
	}
	return buildMesh(triangles, max(stepHeight, weldDistance))
}

func checkCoordinates(triangles []geom.Triangle) error {
	allowed := geom.Box{}.Grow(maxCoordinate)
	for i, t := range triangles {
		for _, p := range t {
			if !p.Finite() || !allowed.Contains(p) {
				return fmt.Errorf("triangle %d has the corner %v; a navmesh must lie within ±%g cm", i, p, maxCoordinate)
			}
		}
	}
	return nil
}

// Triangles yields each face's number and corners, to draw or export the mesh.
func (m *Mesh) Triangles() iter.Seq2[int, geom.Triangle] {
	return func(yield func(int, geom.Triangle) bool) {
		for i, t := range m.triangles {
			if m.has(i) && !yield(i, t) {
				return
			}
		}
	}
}

// Outline yields the ends of each edge that cannot be walked across, to draw the mesh.
func (m *Mesh) Outline() iter.Seq2[geom.Vec3, geom.Vec3] {
	return func(yield func(a, b geom.Vec3) bool) {
		for i := range m.faces {
			for _, e := range m.edgesOf(int32(i)) {
				if e.to == wall && !yield(m.faces[i].project(e.a), m.faces[i].project(e.b)) {
					return
				}
			}
		}
	}
}

// Connected reports whether a path leads from one spot to the other.
func (m *Mesh) Connected(a, b Spot) bool {
	return m.has(a.Face) && m.has(b.Face) && m.faces[a.Face].island == m.faces[b.Face].island
}

// Normal returns the unit normal of the mesh at a spot.
func (m *Mesh) Normal(s Spot) geom.Vec3 {
	if !m.has(s.Face) {
		return geom.Vec3{Z: 1}
	}
	return m.faces[s.Face].normal
}

func (m *Mesh) has(face int) bool {
	return face >= 0 && face < len(m.faces) && !m.faces[face].normal.IsZero()
}

func (m *Mesh) edgesOf(face int32) []edge { return m.edges[m.faces[face].first:m.faces[face].end] }

func (m *Mesh) spot(face int32, p vec2.Vec) Spot { return Spot{m.faces[face].project(p), int(face)} }

// project returns the point of the face's plane above or below p.
func (f *face) project(p vec2.Vec) geom.Vec3 { return p.At(f.z + p.Sub(f.corner[0]).Dot(f.gradient)) }

func (f *face) bounds() rect { return around(f.corner[0]).with(f.corner[1]).with(f.corner[2]) }

func (f *face) contains(p vec2.Vec) bool {
	a, b, c := f.corner[0].Sub(p), f.corner[1].Sub(p), f.corner[2].Sub(p)
	return a.Cross(b) >= 0 && b.Cross(c) >= 0 && c.Cross(a) >= 0
}

// clamp returns the point of the face nearest p, seen from above.
func (f *face) clamp(p vec2.Vec) vec2.Vec {
	if f.contains(p) {
		return p
	}
	best, bestSq := p, math.Inf(1)
	for i, a := range f.corner {
		q := vec2.Nearest(a, f.corner[(i+1)%3], p)
		if distanceSq := q.Sub(p).LenSq(); distanceSq < bestSq {
			best, bestSq = q, distanceSq
		}
	}
	return best
}
