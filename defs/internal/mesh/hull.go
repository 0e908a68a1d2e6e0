package mesh

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// maxHullWork limits how often a file's hulls compare a point with a face: a second or two.
const maxHullWork = 200_000_000

var errHullWork = errors.New("its convex shapes have too many corners; export simpler meshes for collision")

// hullGrid is how many steps span a hull's points. With no more, the side of a face that a point is on is exact in 64 bits.
const hullGrid = 1 << 20

type gridPoint [3]int64

func (a gridPoint) minus(b gridPoint) gridPoint {
	return gridPoint{a[0] - b[0], a[1] - b[1], a[2] - b[2]}
}

func (a gridPoint) dot(b gridPoint) int64 { return a[0]*b[0] + a[1]*b[1] + a[2]*b[2] }

func (a gridPoint) cross(b gridPoint) gridPoint {
	return gridPoint{a[1]*b[2] - a[2]*b[1], a[2]*b[0] - a[0]*b[2], a[0]*b[1] - a[1]*b[0]}
}

type hullFace struct {
	corners [3]int
	normal  gridPoint
	outside []int // the points that it must yet make way for
	removed bool
}

// A quickhull grows a convex solid, each time to the point that is farthest beyond a face.
type quickhull struct {
	points []gridPoint
	faces  []*hullFace
	byEdge map[[2]int]*hullFace
	work   *int
}

// hull returns the least convex solid that holds some triangles. Flat ones come back as they are.
func (m *marker) hull(triangles []geom.Triangle) []geom.Triangle {
	points := Corners(triangles)
	h := quickhull{points: onGrid(points), byEdge: map[[2]int]*hullFace{}, work: &m.hullWork}
	if !h.begin() {
		return triangles
	}
	for i := 0; i < len(h.faces) && m.hullWork >= 0; i++ {
		if f := h.faces[i]; len(f.outside) > 0 {
			h.growTo(farthest(f.outside, func(p int) int64 { return h.height(f, p) }), f)
		}
	}
	var solid []geom.Triangle
	for _, f := range h.faces {
		if !f.removed {
			solid = append(solid, geom.Triangle{points[f.corners[0]], points[f.corners[1]], points[f.corners[2]]})
		}
	}
	return solid
}

func onGrid(points []geom.Vec3) []gridPoint {
	box, grid := geom.BoundsOf(points...), make([]gridPoint, len(points))
	size := max(box.Size().X, box.Size().Y, box.Size().Z, 1e-9)
	for i, p := range points {
		p = p.Sub(box.Min).Scale(hullGrid / size)
		grid[i] = gridPoint{int64(math.Round(p.X)), int64(math.Round(p.Y)), int64(math.Round(p.Z))}
	}
	return grid
}

func farthest(points []int, distance func(int) int64) int {
	return slices.MaxFunc(points, func(a, b int) int { return cmp.Compare(distance(a), distance(b)) })
}

// begin makes a tetrahedron, and reports whether the points are not flat.
func (h *quickhull) begin() bool {
	all := make([]int, len(h.points))
	for i := range all {
		all[i] = i
	}
	if len(all) < 4 {
		return false
	}
	from := func(a, b int) gridPoint { return h.points[b].minus(h.points[a]) }
	a := farthest(all, func(p int) int64 { return from(0, p).dot(from(0, p)) })
	b := farthest(all, func(p int) int64 { return from(a, p).dot(from(a, p)) })
	c := farthest(all, func(p int) int64 {
		n := from(a, b).cross(from(a, p))
		return max(n[0], -n[0], n[1], -n[1], n[2], -n[2])
	})
	h.addFace(a, b, c)
	h.addFace(a, c, b)
	base := h.faces[0]
	d := farthest(all, func(p int) int64 { return max(h.height(base, p), -h.height(base, p)) })
	if h.height(base, d) == 0 {
		return false
	} else if h.height(base, d) < 0 {
		base = h.faces[1]
	}
	h.growTo(d, base)
	h.share(all, slices.DeleteFunc(slices.Clone(h.faces), func(f *hullFace) bool { return f.removed }))
	return true
}

func (h *quickhull) addFace(a, b, c int) {
	f := &hullFace{corners: [3]int{a, b, c}, normal: h.points[b].minus(h.points[a]).cross(h.points[c].minus(h.points[a]))}
	h.faces, h.byEdge[[2]int{a, b}], h.byEdge[[2]int{b, c}], h.byEdge[[2]int{c, a}] = append(h.faces, f), f, f, f
	const faceWork = 100 // what a face costs, in comparisons
	*h.work -= faceWork
}

func (h *quickhull) height(f *hullFace, point int) int64 {
	*h.work--
	return f.normal.dot(h.points[point].minus(h.points[f.corners[0]]))
}

// share gives each point to the first face that it is beyond.
func (h *quickhull) share(points []int, faces []*hullFace) {
	for i := 0; i < len(points) && *h.work >= 0; i++ {
		if k := slices.IndexFunc(faces, func(f *hullFace) bool { return h.height(f, points[i]) > 0 }); k >= 0 {
			faces[k].outside = append(faces[k].outside, points[i])
		}
	}
}

// growTo replaces the faces that a point sees, of which first is one, with a cone.
func (h *quickhull) growTo(point int, first *hullFace) {
	var rim [][2]int
	first.removed = true
	seen := []*hullFace{first}
	for i := 0; i < len(seen); i++ {
		for k, a := range seen[i].corners {
			b := seen[i].corners[(k+1)%3]
			switch beside := h.byEdge[[2]int{b, a}]; {
			case beside.removed:
			case h.height(beside, point) > 0:
				beside.removed, seen = true, append(seen, beside)
			default:
				rim = append(rim, [2]int{a, b})
			}
		}
	}
	before := len(h.faces)
	for _, edge := range rim {
		h.addFace(edge[0], edge[1], point)
	}
	for _, f := range seen {
		h.share(f.outside, h.faces[before:])
		f.outside = nil
	}
}
