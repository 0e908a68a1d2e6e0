package mesh

import (
	"errors"
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// An affine transform is where it takes the three axes and the origin. Nested
// uneven scales can shear, so a rotation and a scale would not do.
type affine struct{ x, y, z, origin geom.Vec3 }

func identity() affine {
	return affine{x: geom.Vec3{X: 1}, y: geom.Vec3{Y: 1}, z: geom.Vec3{Z: 1}}
}

func (a affine) direction(v geom.Vec3) geom.Vec3 {
	return a.x.Scale(v.X).Add(a.y.Scale(v.Y)).Add(a.z.Scale(v.Z))
}

func (a affine) point(p geom.Vec3) geom.Vec3 { return a.direction(p).Add(a.origin) }

// times returns the transform that applies child, then a.
func (a affine) times(child affine) affine {
	return affine{a.direction(child.x), a.direction(child.y), a.direction(child.z), a.point(child.origin)}
}

// inverse is all zero if a flattens things.
func (a affine) inverse() affine {
	x, y, z := a.y.Cross(a.z), a.z.Cross(a.x), a.x.Cross(a.y)
	volume := a.x.Dot(x)
	if volume == 0 {
		return affine{}
	}
	x, y, z = x.Scale(1/volume), y.Scale(1/volume), z.Scale(1/volume)
	back := affine{x: geom.V(x.X, y.X, z.X), y: geom.V(x.Y, y.Y, z.Y), z: geom.V(x.Z, y.Z, z.Z)}
	back.origin = back.direction(a.origin).Neg()
	return back
}

// triangles returns a transformed copy.
func (a affine) triangles(list []geom.Triangle) []geom.Triangle {
	moved, second := make([]geom.Triangle, len(list)), 1
	if a.mirrors() {
		second = 2
	}
	for i, t := range list {
		moved[i] = geom.Triangle{a.point(t[0]), a.point(t[second]), a.point(t[3-second])}
	}
	return moved
}

func (a affine) mirrors() bool { return a.x.Cross(a.y).Dot(a.z) < 0 }

// rotation returns the transform's turn, without its scale or mirroring.
func (a affine) rotation() geom.Quat {
	x, y, z := a.x.Unit(), a.y.Unit(), a.z.Unit()
	if a.mirrors() {
		x = x.Scale(-1)
	}
	// Each row is the quaternion times one of its own parts. The row with the
	// largest such part loses least precision.
	rows := [4][4]float64{
		{1 + x.X - y.Y - z.Z, x.Y + y.X, z.X + x.Z, y.Z - z.Y},
		{x.Y + y.X, 1 - x.X + y.Y - z.Z, y.Z + z.Y, z.X - x.Z},
		{z.X + x.Z, y.Z + z.Y, 1 - x.X - y.Y + z.Z, x.Y - y.X},
		{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + x.X + y.Y + z.Z},
	}
	best := 0
	for i := range rows {
		if rows[i][i] > rows[best][best] {
			best = i
		}
	}
	return toQuat(rows[best])
}

// facing is like rotation, but keeps the direction of X through mirroring and shear.
func (a affine) facing() geom.Quat {
	const square = 1e-4
	x, y, z := a.x.Unit(), a.y.Unit(), a.z.Unit()
	if a.mirrors() || max(math.Abs(x.Dot(y)), math.Abs(x.Dot(z)), math.Abs(y.Dot(z))) > square {
		a.z = x.Cross(y)
		a.y = a.z.Cross(x)
	}
	return a.rotation()
}

func toQuat(e [4]float64) geom.Quat { return geom.Quat{X: e[0], Y: e[1], Z: e[2], W: e[3]}.Unit() }

// A pose holds a translation, a rotation and a scale, as accessors give them.
type pose [3][4]float64

// The parts of a pose.
const (
	translation = iota
	rotation
	scale
)

func restPose() pose { return pose{rotation: {3: 1}, scale: {1, 1, 1}} }

func partShape(part int) shape {
	if part == rotation {
		return vec4
	}
	return vec3
}

func (p pose) affine() affine {
	q, size := toQuat(p[rotation]), p[scale]
	return affine{
		x:      q.Rotate(geom.Vec3{X: size[0]}),
		y:      q.Rotate(geom.Vec3{Y: size[1]}),
		z:      q.Rotate(geom.Vec3{Z: size[2]}),
		origin: toVec3(p[translation]),
	}
}

func (n *gltfNode) checkTransform() error {
	for part, given := range [][]float64{n.Translation, n.Rotation, n.Scale} {
		if len(given) != 0 && len(given) != partShape(part).width {
			return errors.New("a translation and a scale need 3 numbers, and a rotation 4")
		}
	}
	if len(n.Matrix) != 0 && len(n.Matrix) != 16 {
		return errors.New("a matrix needs 16 numbers")
	}
	return nil
}

func (n *gltfNode) pose() pose {
	p := restPose()
	copy(p[translation][:], n.Translation)
	copy(p[rotation][:], n.Rotation)
	copy(p[scale][:], n.Scale)
	return p
}

// local returns the node's transform within its parent.
func (n *gltfNode) local() affine {
	if len(n.Matrix) == 0 {
		return n.pose().affine()
	}
	column := func(i int) geom.Vec3 { return toVec3([4]float64(n.Matrix[4*i:])) }
	return affine{column(0), column(1), column(2), column(3)}
}
