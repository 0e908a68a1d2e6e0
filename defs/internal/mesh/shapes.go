package mesh

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// An implicitShape is a primitive about the origin, upright along Y.
type implicitShape struct {
	kind string    // box, plane, sphere, capsule or cylinder
	size geom.Vec3 // of a box or a plane
	// The radii at the two ends, and the distance between their centres.
	top, bottom, height float64
}

// How finely round shapes are cut. They are then within 2% of their radius.
const (
	roundSides     = 24
	roundRings     = roundSides / 2
	roundTriangles = 2 * roundSides * roundRings
)

// place gives a part a shape, in its node's frame.
func (m *marker) place(p *Part, s implicitShape) {
	count := map[string]int{"box": 12, "plane": 2, "cylinder": 4 * roundSides}[s.kind]
	if count == 0 {
		count = roundTriangles
	}
	f, radius := p.frame, p.frame.x.Len()
	even := func(axis geom.Vec3) bool { return math.Abs(axis.Len()-radius) <= geom.Mul(radius, 1e-3) }
	if count == roundTriangles && s.top == s.bottom && even(f.y) && even(f.z) {
		half := geom.Mul(s.height, 0.5)
		p.Round = &Round{[2]geom.Vec3{f.point(geom.V(0, -half, 0)), f.point(geom.V(0, half, 0))}, geom.Mul(s.top, radius)}
	}
	m.added += count
	p.shape = &s
}

func (s implicitShape) triangles() []geom.Triangle {
	half := geom.Mul(s.height, 0.5)
	switch s.kind {
	case "box", "plane":
		return boxTriangles(s.size.Scale(0.5))
	case "cylinder":
		return revolve([][2]float64{{0, -half}, {s.bottom, -half}, {s.top, half}, {0, half}})
	}
	// The side of a tapered capsule touches both spheres at one latitude.
	side := 0.0
	if s.top != s.bottom {
		side = 90 - geom.Acos(geom.Clamp((s.bottom-s.top)/max(s.height, 1e-9), -1, 1))
	}
	var outline [][2]float64
	for _, end := range [...]struct{ from, to, radius, center float64 }{{-90, side, s.bottom, -half}, {side, 90, s.top, half}} {
		for ring := range roundRings/2 + 1 {
			sin, cos := geom.SinCos(geom.Lerp(end.from, end.to, float64(ring)/(roundRings/2)))
			outline = append(outline, [2]float64{geom.Mul(cos, end.radius), end.center + geom.Mul(sin, end.radius)})
		}
	}
	return revolve(outline)
}

// revolve turns an outline of radii and heights, from the bottom up, about Y.
func revolve(outline [][2]float64) (triangles []geom.Triangle) {
	var rim [roundSides + 1]geom.Vec3
	for i := range rim {
		rim[i].X, rim[i].Z = geom.SinCos(geom.Mul(float64(i%roundSides), 360.0/roundSides))
	}
	at := func(ring, i int) geom.Vec3 { return geom.V(0, outline[ring][1], 0).AddScaled(rim[i], outline[ring][0]) }
	for ring := range len(outline) - 1 {
		for i := range roundSides {
			triangles = appendQuad(triangles, at(ring, i), at(ring, i+1), at(ring+1, i+1), at(ring+1, i))
		}
	}
	return triangles
}

// appendQuad leaves out a half that has no area.
func appendQuad(triangles []geom.Triangle, a, b, c, d geom.Vec3) []geom.Triangle {
	for _, t := range [...]geom.Triangle{{a, b, c}, {a, c, d}} {
		if t[0] != t[1] && t[1] != t[2] && t[2] != t[0] {
			triangles = append(triangles, t)
		}
	}
	return triangles
}

// boxTriangles returns only the top of a box that has no height.
func boxTriangles(half geom.Vec3) (triangles []geom.Triangle) {
	axes := [...]geom.Vec3{{Y: half.Y}, {Z: half.Z}, {X: half.X}}
	for i := range axes {
		for _, sign := range [...]float64{1, -1} {
			out, u, v := axes[i].Scale(sign), axes[(i+1)%3].Scale(sign), axes[(i+2)%3]
			triangles = appendQuad(triangles, out.Sub(u).Sub(v), out.Add(u).Sub(v), out.Add(u).Add(v), out.Sub(u).Add(v))
			if half.Y == 0 {
				return triangles
			}
		}
	}
	return triangles
}

// fitRound returns the sphere about a node's triangles, or the thinnest capsule among those
// that lie along one of the node's axes or reach to its farthest corner.
func fitRound(n Node, capsule bool) *Round {
	points := Corners(n.Triangles)
	turn := n.frame.rotation()
	box := geom.BoundsOf()
	for _, p := range points {
		box = box.Union(geom.BoundsOf(turn.Inverse().Rotate(p)))
	}
	center := turn.Rotate(box.Center())
	farthest := slices.MaxFunc(points, func(a, b geom.Vec3) int { return cmp.Compare(a.Distance(center), b.Distance(center)) }).Sub(center)
	best := &Round{[2]geom.Vec3{center, center}, farthest.Len()}
	if !capsule {
		return best
	}
	for _, axis := range [...]geom.Vec3{n.frame.x.Unit(), n.frame.y.Unit(), n.frame.z.Unit(), farthest.Unit()} {
		var radius, reach float64
		for _, p := range points {
			radius, reach = max(radius, p.Sub(center).Flatten(axis).Len()), max(reach, math.Abs(p.Sub(center).Dot(axis)))
		}
		if half := max(reach-radius, 0); radius < best.Radius {
			best = &Round{[2]geom.Vec3{center.AddScaled(axis, -half), center.AddScaled(axis, half)}, radius}
		}
	}
	return best
}

// shape returns the round as an implicit shape, and the frame that puts it in place.
func (r *Round) shape() (implicitShape, affine) {
	along, turn := r.Ends[1].Sub(r.Ends[0]), geom.Identity()
	if !along.IsZero() {
		turn = geom.Between(geom.Vec3{Y: 1}, along.Unit())
	}
	frame := affine{turn.Rotate(geom.Vec3{X: 1}), turn.Rotate(geom.Vec3{Y: 1}), turn.Rotate(geom.Vec3{Z: 1}), r.Ends[0].Lerp(r.Ends[1], 0.5)}
	return implicitShape{kind: "capsule", top: r.Radius, bottom: r.Radius, height: along.Len()}, frame
}

// Corners lists the corners of triangles once each.
func Corners(triangles []geom.Triangle) (points []geom.Vec3) {
	seen := map[geom.Vec3]bool{}
	for _, t := range triangles {
		for _, corner := range t {
			if !seen[corner] {
				seen[corner], points = true, append(points, corner)
			}
		}
	}
	return points
}
