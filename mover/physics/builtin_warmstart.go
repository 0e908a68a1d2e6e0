package physics

import "github.com/footwork-go/footwork/mover/geom"

// warmStart gives each of the forces that a body owned in the last step to the nearest point of its
// contacts with the same partner. Points are not named by their features or their manifolds, since
// those of a surface change at every seam.
func (e *builtin) warmStart(slot int32, last []contactForces) {
	for i := range last {
		f, total := &last[i], 0.0
		for _, force := range f.forces[:f.count] {
			total += float64(force)
		}
		normal, slide := f.normal.unpack(), geom.V(float64(f.friction[0]), float64(f.friction[1]), float64(f.friction[2]))
		for k, force := range f.forces[:f.count] {
			if c, point := e.nearestPoint(slot, f, normal, f.arms[k].unpack()); c != nil && force > 0 {
				share := float64(force) / total
				c.loads[point] += float64(force)
				c.slide, c.twist = c.slide.AddScaled(slide, share), c.twist+geom.Mul(float64(f.friction[3]), share)
			}
		}
	}
}

// nearestPoint measures by the arm, in outer radii, and by the normal. It may find none.
func (e *builtin) nearestPoint(slot int32, f *contactForces, normal, arm geom.Vec3) (nearest *contact, point int) {
	const farthest = 0.4
	least, scale := farthest*farthest, 1/e.bodies[slot].spec.solid.Outer
	for i := e.work[slot].firstContact; i != noSlot; i = e.contacts[i].next {
		c := &e.contacts[i]
		if c.forces.other != f.other || c.forces.kind != f.kind {
			continue
		}
		turned := c.normal.Sub(normal).LenSq()
		for k := range c.points[:c.count] {
			if d := turned + arm.AddScaled(c.points[k].OnA, -scale).LenSq(); d < least {
				nearest, point, least = c, k, d
			}
		}
	}
	return nearest, point
}
