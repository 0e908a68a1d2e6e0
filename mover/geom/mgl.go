package geom

import "github.com/go-gl/mathgl/mgl64"

// Games give and get mathgl's types. Its arithmetic differs between machines, so the
// simulation converts them at its edge.

// FromMGL returns a game's vector as a Vec3.
func FromMGL(v mgl64.Vec3) Vec3 { return Vec3{v[0], v[1], v[2]} }

// MGL returns the vector as a game has it.
func (a Vec3) MGL() mgl64.Vec3 { return mgl64.Vec3{a.X, a.Y, a.Z} }

// QuatFromMGL returns a game's rotation as a Quat.
func QuatFromMGL(q mgl64.Quat) Quat { return Quat{X: q.V[0], Y: q.V[1], Z: q.V[2], W: q.W} }

// MGL returns the rotation as a game has it.
func (q Quat) MGL() mgl64.Quat { return mgl64.Quat{W: q.W, V: mgl64.Vec3{q.X, q.Y, q.Z}} }
