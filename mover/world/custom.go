package world

import "github.com/footwork-go/footwork/mover/geom"

// Custom asks only a view's custom pieces. It is for a physics engine, which has the rest from [View.Faces].
type Custom struct{ view *View }

// Custom returns the view's custom pieces, and whether there are any.
func (v *View) Custom() (Custom, bool) {
	return Custom{v}, v.world != nil && v.world.groups[customs].count > 0
}

// Overlap is as [View.Overlap]. The list lasts until the next query.
func (c Custom) Overlap(capsule Capsule) []Contact {
	return c.view.overlapCustoms(new(capsule.Shape()))
}

// Sweep is as [View.Sweep].
func (c Custom) Sweep(capsule Capsule, delta geom.Vec3, hit *Hit) bool {
	return c.view.sweepCustoms(new(capsule.Shape()), delta, hit, false)
}

// Ray is as [View.Ray].
func (c Custom) Ray(from, delta geom.Vec3, hit *Hit) bool {
	return c.view.rayCustoms(from, delta, hit, false)
}

func (v *View) rayCustoms(from, delta geom.Vec3, hit *Hit, found bool) bool {
	for b := range v.customs {
		if h, ok := b.Custom.Ray(v.at, from, delta); ok {
			found = b.mergeCustomHit(h, hit, found)
		}
	}
	return found
}
