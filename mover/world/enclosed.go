package world

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/bvh"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

// InSolid reports whether a point is inside a closed solid: whichever way it looks, it is behind
// more faces of one piece than it is in front of. So a room, whose faces look inwards, is no solid,
// and nor is the space under a terrain. A point on a surface is outside.
func (v *View) InSolid(point geom.Vec3) bool {
	box := boxAround(point, geom.V(margin, margin, margin))
	if v.world == nil || !validQuery(&box) {
		return false
	}
	for _, k := range [...]kind{stillSolids, movingSolids} {
		for _, slot := range v.bodiesNear(k, &box) {
			if b := &v.world.bodies[slot]; v.includes(b) && b.encloses(b.poseAt(v.at).Unapply(point), 1) {
				return true
			}
		}
	}
	return len(v.overlapCustoms(Capsule{Center: point})) > 0
}

// Encloses reports whether a point is inside a closed piece, whichever way its faces look.
func (v *View) Encloses(id BodyID, point geom.Vec3) bool {
	b := v.world.find(id)
	if b == nil || b.Mesh == nil || !v.includes(b) {
		return false
	}
	point = b.poseAt(v.at).Unapply(point)
	return b.encloses(point, 1) || b.encloses(point, -1)
}

// encloses takes a point in the mesh's own space, and 1 for faces that look outwards or -1.
func (b *body) encloses(point geom.Vec3, outwards int) bool {
	if !b.local.Contains(point) {
		return false
	}
	// Three ways and their opposites, near the axes but askew, so that they meet no edge of a regular mesh.
	for _, way := range [...]geom.Vec3{{X: 0.0137, Y: 0.0291, Z: 1}, {X: 1, Y: 0.0173, Z: 0.0319}, {X: 0.0233, Y: 1, Z: 0.0113}} {
		if delta := way.Scale(b.local.Size().Len()); outwards*b.winding(point, delta) <= 0 || outwards*b.winding(point, delta.Neg()) <= 0 {
			return false
		}
	}
	return true
}

// winding returns how many more faces a ray leaves through than it enters through.
func (b *body) winding(from, delta geom.Vec3) (count int) {
	var t narrowphase.Tri
	unmoved := geom.Pose{Rotation: geom.Identity()}
	b.Mesh.tree.Cast(from, delta, geom.V(margin, margin, margin), 1, func(leaf bvh.Leaf) float64 {
		for i, end := leaf.Range(); i < end; i++ {
			b.load(&t, i, &unmoved)
			switch fraction, _, met := t.Ray(from, delta, 1); {
			case !met || fraction == 0:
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
