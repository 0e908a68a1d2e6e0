package world

import "github.com/footwork-go/footwork/mover/geom"

// CenterAt returns the centre of a body's bounds, about which a scripted one spins, and
// whether the body exists at that time.
func (w *World) CenterAt(id BodyID, at Time) (geom.Vec3, bool) {
	if b := w.find(id); b != nil && b.exists(at) {
		return b.poseAt(at).Apply(b.local.Center()), true
	}
	return geom.Vec3{}, false
}

// BoxAround returns the smallest solid box that has the point inside it, or 0, and its size
// along its own axes. Other meshes are left out, since a room cannot be told from a rock.
func (v *View) BoxAround(point geom.Vec3) (found BodyID, size geom.Vec3) {
	around := boxAround(point, geom.V(margin, margin, margin))
	if v.world == nil || !validQuery(&around) {
		return 0, size
	}
	for _, k := range [...]kind{stillSolids, movingSolids} {
		for _, slot := range v.bodiesNear(k, &around) {
			b := &v.world.bodies[slot]
			smaller := found == 0 || b.local.Size().LenSq() < size.LenSq()
			if smaller && v.sees(b) && b.local.Contains(b.poseAt(v.at).Unapply(point)) && b.Mesh.isBox() {
				found, size = b.id, b.local.Size()
			}
		}
	}
	return found, size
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
