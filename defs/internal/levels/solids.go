package levels

import "github.com/footwork-go/footwork/mover/geom"

// cylinderSides is how many flat sides stand for a round one.
const cylinderSides = 32

// boxTriangles returns the twelve triangles of a box, facing out.
func boxTriangles(b geom.Box) []geom.Triangle {
	corner := func(bits int) geom.Vec3 {
		ends := [2]geom.Vec3{b.Min, b.Max}
		return geom.V(ends[bits&1].X, ends[bits>>1&1].Y, ends[bits>>2].Z)
	}
	triangles := make([]geom.Triangle, 0, 12)
	for _, q := range [][4]int{{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}} {
		triangles = quad(triangles, corner(q[0]), corner(q[1]), corner(q[2]), corner(q[3]))
	}
	return triangles
}

func quad(triangles []geom.Triangle, a, b, c, d geom.Vec3) []geom.Triangle {
	return append(triangles, geom.Triangle{a, b, c}, geom.Triangle{a, c, d})
}

// rampTriangles returns the wedge that fills half a box, rising along +X.
func rampTriangles(b geom.Box) []geom.Triangle {
	foot, heel, top := geom.V(b.Min.X, 0, b.Min.Z), geom.V(b.Max.X, 0, b.Min.Z), geom.V(b.Max.X, 0, b.Max.Z)
	return extrude(b, []geom.Vec3{foot, heel, top}, []geom.Triangle{{foot, heel, top}})
}

// stairTriangles returns a flight that rises along +X, whose last tread is the box's top.
func stairTriangles(b geom.Box, steps int) []geom.Triangle {
	at := func(across, up int) geom.Vec3 {
		return geom.V(lerpSteps(b.Min.X, b.Max.X, across, steps), 0, lerpSteps(b.Min.Z, b.Max.Z, up, steps))
	}
	outline := []geom.Vec3{at(0, 0), at(steps, 0)}
	var side []geom.Triangle
	for i := steps; i > 0; i-- {
		outline = append(outline, at(i, i), at(i-1, i))
		side = quad(side, at(i-1, 0), at(i, 0), at(i, i), at(i-1, i))
	}
	return extrude(b, outline, side)
}

// lerpSteps returns the point i nths of the way, and the ends exactly.
func lerpSteps(from, to float64, i, n int) float64 {
	if i == n {
		return to
	}
	return from + geom.Mul(to-from, float64(i))/float64(n)
}

// extrude draws an outline, anticlockwise as seen from -Y, across the width of a box.
// Side is the triangles that fill the outline.
func extrude(b geom.Box, outline []geom.Vec3, side []geom.Triangle) (triangles []geom.Triangle) {
	near := func(p geom.Vec3) geom.Vec3 { return geom.V(p.X, b.Min.Y, p.Z) }
	far := func(p geom.Vec3) geom.Vec3 { return geom.V(p.X, b.Max.Y, p.Z) }
	for i, p := range outline {
		q := outline[(i+1)%len(outline)]
		triangles = quad(triangles, near(p), far(p), far(q), near(q))
	}
	for _, t := range side {
		triangles = append(triangles, geom.Triangle{near(t[0]), near(t[1]), near(t[2])}, geom.Triangle{far(t[0]), far(t[2]), far(t[1])})
	}
	return triangles
}

// cylinderTriangles returns the upright cylinder that fills a box.
func cylinderTriangles(b geom.Box) (triangles []geom.Triangle) {
	center, half := b.Center(), b.Max.Sub(b.Min).Scale(0.5)
	rim := func(i int, z float64) geom.Vec3 {
		sin, cos := geom.SinCos(geom.Mul(float64(i%cylinderSides), 360.0/cylinderSides))
		return geom.V(center.X+geom.Mul(half.X, cos), center.Y+geom.Mul(half.Y, sin), z)
	}
	low, high := b.Min.Z, b.Max.Z
	for i := range cylinderSides {
		triangles = append(quad(triangles, rim(i, low), rim(i+1, low), rim(i+1, high), rim(i, high)),
			geom.Triangle{geom.V(center.X, center.Y, high), rim(i, high), rim(i+1, high)},
			geom.Triangle{geom.V(center.X, center.Y, low), rim(i+1, low), rim(i, low)})
	}
	return triangles
}
