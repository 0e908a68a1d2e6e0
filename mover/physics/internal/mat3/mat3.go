// Package mat3 has 3×3 matrices. Like package geom, it rounds every product.
package mat3

import "github.com/footwork-go/footwork/mover/geom"

// M is a matrix, by its rows.
type M struct{ X, Y, Z geom.Vec3 }

// Diagonal returns the matrix with d on its diagonal.
func Diagonal(d geom.Vec3) M { return M{geom.Vec3{X: d.X}, geom.Vec3{Y: d.Y}, geom.Vec3{Z: d.Z}} }

// Rotation returns the matrix that turns as q does.
func Rotation(q geom.Quat) M {
	v := geom.V(q.X+q.X, q.Y+q.Y, q.Z+q.Z)
	x, y, z, w := v.Scale(q.X), v.Scale(q.Y), v.Scale(q.Z), v.Scale(q.W)
	return M{
		geom.V(1-y.Y-z.Z, x.Y-w.Z, x.Z+w.Y),
		geom.V(x.Y+w.Z, 1-x.X-z.Z, y.Z-w.X),
		geom.V(x.Z-w.Y, y.Z+w.X, 1-x.X-y.Y),
	}
}

// Outer returns a·bᵀ.
func Outer(a, b geom.Vec3) M { return M{b.Scale(a.X), b.Scale(a.Y), b.Scale(a.Z)} }

// Apply returns m·v.
func (m *M) Apply(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{
		X: float64(m.X.X*v.X) + float64(m.X.Y*v.Y) + float64(m.X.Z*v.Z),
		Y: float64(m.Y.X*v.X) + float64(m.Y.Y*v.Y) + float64(m.Y.Z*v.Z),
		Z: float64(m.Z.X*v.X) + float64(m.Z.Y*v.Y) + float64(m.Z.Z*v.Z),
	}
}

// Unapply returns mᵀ·v, which undoes a rotation.
func (m *M) Unapply(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{
		X: float64(m.X.X*v.X) + float64(m.Y.X*v.Y) + float64(m.Z.X*v.Z),
		Y: float64(m.X.Y*v.X) + float64(m.Y.Y*v.Y) + float64(m.Z.Y*v.Z),
		Z: float64(m.X.Z*v.X) + float64(m.Y.Z*v.Y) + float64(m.Z.Z*v.Z),
	}
}

// AddScaled returns m + o·f.
func (m *M) AddScaled(o M, f float64) M {
	return M{m.X.AddScaled(o.X, f), m.Y.AddScaled(o.Y, f), m.Z.AddScaled(o.Z, f)}
}

// Rotated returns r·m·rᵀ: a symmetric m, such as an inertia, after the rotation r.
func (m *M) Rotated(r *M) M {
	return M{r.Apply(m.Apply(r.X)), r.Apply(m.Apply(r.Y)), r.Apply(m.Apply(r.Z))}
}

// Inverse returns the inverse of a symmetric matrix that is positive definite, and zero for any other.
func (m *M) Inverse() M {
	x, y, z := m.Y.Cross(m.Z), m.Z.Cross(m.X), m.X.Cross(m.Y)
	determinant := m.X.Dot(x)
	if !(determinant > 1e-200) {
		return M{}
	}
	f := 1 / determinant
	return M{x.Scale(f), y.Scale(f), z.Scale(f)}
}
