package world

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// CenterAt returns the centre of a body's bounds, about which a scripted one spins, and
// whether the body exists at that time.
func (w *World) CenterAt(id BodyID, at Time) (geom.Vec3, bool) {
	if b := w.find(id); b != nil && b.exists(at) {
		return b.poseAt(at).Apply(b.local.Center()), true
	}
	return geom.Vec3{}, false
}

// PieceAround returns the smallest closed piece that has the point inside it, or 0, and whether it is
// a box more than width across. A box counts whichever way its faces look, and another mesh if they look outwards.
func (v *View) PieceAround(point geom.Vec3, width float64) (found BodyID, wideBox bool) {
	var size geom.Vec3
	around := boxAround(point, geom.V(margin, margin, margin))
	if v.world == nil || !validQuery(&around) {
		return 0, false
	}
	for _, k := range [...]kind{stillSolids, movingSolids} {
		for _, slot := range v.bodiesNear(k, &around) {
			b := &v.world.bodies[slot]
			if !v.includes(b) || found != 0 && b.local.Size().LenSq() >= size.LenSq() {
				continue
			}
			if local := b.poseAt(v.at).Unapply(point); b.local.Contains(local) && (b.Mesh.isBox() || b.encloses(local, 1) && b.Mesh.isClosed()) {
				found, size = b.id, b.local.Size()
				wideBox = min(size.X, size.Y) > width && b.Mesh.isBox()
			}
		}
	}
	return found, wideBox
}

// isClosed reports whether the mesh has no hole, as a house with single walls has for its door.
// Its volume is then the same along whichever axis it is summed.
func (m *Mesh) isClosed() bool {
	const rounding = 1e-4 // of the volume
	var volume geom.Vec3
	outside := m.bounds.Min.Sub(m.bounds.Size())
	for i := range m.Len() {
		t := m.Triangle(i)
		area, at := t[1].Sub(t[0]).Cross(t[2].Sub(t[0])), t[0].Add(t[1]).Add(t[2]).AddScaled(outside, -3)
		volume = volume.Add(geom.V(geom.Mul(area.X, at.X), geom.Mul(area.Y, at.Y), geom.Mul(area.Z, at.Z)))
	}
	return max(math.Abs(volume.X-volume.Z), math.Abs(volume.Y-volume.Z)) < geom.Mul(rounding, volume.Z)
}

// isBox reports whether the mesh is twelve triangles on the corners of its bounds.
func (m *Mesh) isBox() bool {
	if m.Len() != 12 {
		return false
	}
	low, high := m.bounds.Min, m.bounds.Max
	for _, v := range m.vertices {
		if v.X != low.X && v.X != high.X || v.Y != low.Y && v.Y != high.Y || v.Z != low.Z && v.Z != high.Z {
			return false
		}
	}
	return true
}
