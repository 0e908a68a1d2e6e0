package world

import (
	"iter"
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/bvh"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

// accepts reports whether the view has a world, and a point is within the limits of a query.
func (v *View) accepts(point geom.Vec3) bool {
	around := boxAround(point, geom.V(margin, margin, margin))
	return v.world != nil && validQuery(&around)
}

// solidsAround yields the solids whose bounds hold a point, each with the point in its mesh's own space.
func (v *View) solidsAround(point geom.Vec3) iter.Seq2[*body, geom.Vec3] {
	return func(yield func(*body, geom.Vec3) bool) {
		if !v.accepts(point) {
			return
		}
		around := boxAround(point, geom.V(margin, margin, margin))
		for _, k := range [...]kind{stillSolids, movingSolids} {
			for _, slot := range v.bodiesNear(k, &around) {
				b := &v.world.bodies[slot]
				if !v.includes(b) {
					continue
				}
				if local := b.poseAt(v.at).Unapply(point); b.local.Contains(local) && !yield(b, local) {
					return
				}
			}
		}
	}
}

// AddedAround reports whether a point is in the bounds of a solid that did not exist at an earlier time.
// It looks at no triangle, so it costs far less than [View.PieceAround].
func (v *View) AddedAround(point geom.Vec3, earlier Time) bool {
	if v.world == nil || len(v.world.journal) == 0 {
		return false
	}
	for b := range v.solidsAround(point) {
		if !b.exists(earlier) {
			return true
		}
	}
	return false
}

// PieceAround returns the smallest closed piece that has the point inside it, or 0, and whether it is
// a box more than width across. A box counts whichever way its faces look, and another mesh if they look outwards.
func (v *View) PieceAround(point geom.Vec3, width float64) (found BodyID, wideBox bool) {
	var size geom.Vec3
	for b, local := range v.solidsAround(point) {
		if found != 0 && b.local.Size().LenSq() >= size.LenSq() {
			continue
		}
		if isBox := b.Mesh.isBox() && !v.oneWay.skips(b, 0); isBox || v.encloses(b, local, 1) && b.Mesh.isClosed() {
			found, size = b.id, b.local.Size()
			wideBox = isBox && min(size.X, size.Y) > width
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

// InSolid reports whether a point is inside a closed solid: whichever way it looks, it is behind
// more faces of one piece than it is in front of. So a room, whose faces look inwards, is no solid,
// and nor is the space under a terrain. A point on a surface is outside.
func (v *View) InSolid(point geom.Vec3) bool {
	for b, local := range v.solidsAround(point) {
		if v.encloses(b, local, 1) {
			return true
		}
	}
	return v.accepts(point) && len(v.overlapCustoms(new(Capsule{Center: point}.Shape()))) > 0
}

// Encloses reports whether a point is inside a closed piece, whichever way its faces look.
func (v *View) Encloses(id BodyID, point geom.Vec3) bool {
	b := v.world.find(id)
	if b == nil || b.Mesh == nil || !v.includes(b) {
		return false
	}
	point = b.poseAt(v.at).Unapply(point)
	return v.encloses(b, point, 1) || v.encloses(b, point, -1)
}

// encloses takes a point in the mesh's own space, and 1 for faces that look outwards or -1.
func (v *View) encloses(b *body, point geom.Vec3, outwards int) bool {
	if !b.local.Contains(point) {
		return false
	}
	// Three directions and their opposites, near the axes but askew, so that they meet no edge of a regular mesh.
	for _, direction := range [...]geom.Vec3{{X: 0.0137, Y: 0.0291, Z: 1}, {X: 1, Y: 0.0173, Z: 0.0319}, {X: 0.0233, Y: 1, Z: 0.0113}} {
		if delta := direction.Scale(b.local.Size().Len()); outwards*b.winding(point, delta, &v.oneWay) <= 0 || outwards*b.winding(point, delta.Neg(), &v.oneWay) <= 0 {
			return false
		}
	}
	return true
}

// winding returns how many more faces a ray leaves through than it enters through.
func (b *body) winding(from, delta geom.Vec3, filter *oneWay) (count int) {
	var t narrowphase.Tri
	unmoved := geom.Pose{Rotation: geom.Identity()}
	b.Mesh.tree.Cast(from, delta, geom.V(margin, margin, margin), 1, func(leaf bvh.Leaf) float64 {
		for i, end := leaf.Range(); i < end; i++ {
			b.load(&t, i, &unmoved)
			switch fraction, _, met := t.Ray(from, delta, 1); {
			case !met || fraction == 0 || filter.skips(b, i):
			case t.N.Dot(delta) > 0:
				count++
			default:
				count--
			}
		}
		return 1
	})
	return count
}
