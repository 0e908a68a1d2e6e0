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

// BoxAround returns the smallest solid box that has the point inside it, or 0. Other
// meshes have no inside, since a room cannot be told from a rock. It looks at every
// piece, so it suits a teleport and not a tick.
func (w *World) BoxAround(point geom.Vec3, at Time) BodyID {
	var found *body
	for i := range w.bodies {
		b := &w.bodies[i]
		if b.Mesh == nil || !b.reach.Contains(point) || !b.exists(at) || !b.Mesh.isBox() {
			continue
		}
		smaller := found == nil || b.local.Size().LenSq() < found.local.Size().LenSq()
		if smaller && b.local.Contains(b.poseAt(at).Unapply(point)) {
			found = b
		}
	}
	if found == nil {
		return 0
	}
	return found.id
}

// isBox reports whether the mesh is twelve triangles on the corners of its bounds.
func (m *Mesh) isBox() bool {
	low, high := m.bounds.Min, m.bounds.Max
	for _, v := range m.vertices {
		if v.X != low.X && v.X != high.X || v.Y != low.Y && v.Y != high.Y || v.Z != low.Z && v.Z != high.Z {
			return false
		}
	}
	return m.Len() == 12
}
