package levels

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// A turnedBox is a box about the origin, and where that is put.
type turnedBox struct {
	geom.Pose
	half geom.Vec3
}

// fitVolume gives a piece the box that fits a mesh: turned as its node is, unless another is clearly tighter.
func fitVolume(piece *world.Piece, m *world.Mesh, turn geom.Quat) {
	const clearlyLess, upright = 0.999, 1e-6
	var points []geom.Vec3
	for i := range m.Len() {
		t := m.Triangle(i)
		points = append(points, t[:]...)
	}
	fitted := world.RegionOf(m)
	piece.Region.Box, piece.Region.Yaw = fitted.Box, fitted.Yaw
	if len(points) == 0 {
		return
	}
	best := turnedBox{half: fitted.Box.Size().Scale(0.5)}
	if own := boxAlong(turn, points); turn.AngleTo(geom.Identity()) > upright && geom.Mul(own.room(), clearlyLess) <= best.room() {
		best = own
	}
	if exact, ok := asBox(points); ok && exact.room() < geom.Mul(best.room(), clearlyLess) {
		best = exact
	}
	if best.Rotation == (geom.Quat{}) {
		return
	}
	center := best.Rotation.Inverse().Rotate(best.Position)
	piece.Region.Box, piece.Region.Yaw, piece.Pose.Rotation = geom.Box{Min: center.Sub(best.half), Max: center.Add(best.half)}, 0, best.Rotation
}

func boxAlong(turn geom.Quat, points []geom.Vec3) turnedBox {
	box, back := geom.BoundsOf(), turn.Inverse()
	for _, p := range points {
		box = box.Union(geom.BoundsOf(back.Rotate(p)))
	}
	return turnedBox{geom.Pose{Position: turn.Rotate(box.Center()), Rotation: turn}, box.Size().Scale(0.5)}
}

// room is in proportion to the volume, but tells flat boxes apart too.
func (b turnedBox) room() float64 { return geom.Mul(geom.Mul(b.half.X+1, b.half.Y+1), b.half.Z+1) }

// asBox returns the box whose corners are those of some triangles, if they make one. It
// finds the tilt of a mesh whose rotation has been applied to its vertices.
func asBox(points []geom.Vec3) (turnedBox, bool) {
	const slack = 0.5 // cm, for rounded coordinates
	first := geom.Triangle(points[:3])
	for i := range first {
		box := boxAlong(levelled(first[(i+1)%3].Sub(first[i]).Unit(), first.Normal()), points)
		if min(box.half.X, box.half.Y, box.half.Z) > slack && !slices.ContainsFunc(points, func(p geom.Vec3) bool { return box.Unapply(p).Abs().Distance(box.half) > slack }) {
			return box, true
		}
	}
	return turnedBox{}, false
}

// levelled returns, of the rotations that line the axes up with two perpendicular directions, one that turns little.
func levelled(a, b geom.Vec3) geom.Quat {
	axes := []geom.Vec3{a, b, a.Cross(b)}
	nearest := func(to geom.Vec3) geom.Vec3 {
		best := 0
		for i, axis := range axes {
			if math.Abs(axis.Dot(to)) > math.Abs(axes[best].Dot(to)) {
				best = i
			}
		}
		axis := axes[best]
		axes = slices.Delete(axes, best, best+1)
		return axis.Scale(math.Copysign(1, axis.Dot(to)))
	}
	up := nearest(geom.Vec3{Z: 1})
	return geom.FromBasis(nearest(geom.Vec3{X: 1}), up)
}
