package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// Limp reports whether the character is a ragdoll whose limbs have been made, as they are at the end of
// its first tick in such a mode. Its position and velocity are then its pelvis's. What a tick adds to
// either, it adds to every limb.
func (t *Tick) Limp() bool { return t.s.has(flagLimp) }

// getUp stands a ragdoll's character where there is room, and reports whether there is any.
func (t *Tick) getUp(next *modeDef) bool {
	spot, found := t.placeToGetUp(next)
	if found {
		t.from = t.from.Add(spot.Sub(t.s.position))
		t.Place(spot)
		t.s.flags &^= flagLimp
	}
	return found
}

// placeToGetUp looks over the pelvis, and then around it within a limb's reach.
func (t *Tick) placeToGetUp(next *modeDef) (geom.Vec3, bool) {
	const directions, rings = 8, 2
	pelvis := t.s.position
	if !t.Limp() || next.traits.Intangible || t.shapeless() {
		return pelvis, true
	}
	shape, half := t.s.Shape(), t.s.HalfHeight()
	room := half + geom.Mul(2, t.Scale())
	var hit world.Hit
	for i := range 1 + directions*rings {
		ring := (i + directions - 1) / directions
		spot := pelvis.AddScaled(t.s.direction(t.s.yaw+geom.Mul(360/directions, float64(i))), half*float64(ring)/rings)
		if t.view.Ray(pelvis, spot.Sub(pelvis), &hit) {
			continue
		}
		if shape.Center = spot; t.view.Ray(spot, t.s.up.Scale(-half), &hit) {
			shape.Center = hit.Point.AddScaled(t.s.up, room)
		} else if t.view.Ray(spot, t.s.up.Scale(half), &hit) { // as when its own gravity is not its limbs'
			shape.Center = hit.Point.AddScaled(t.s.up, -room)
		}
		push, free := collide.Depenetrate(t.view, shape, t.s.up, t.skin(), t.s.radius)
		if center := shape.Center.Add(push); free && !t.view.Ray(spot, center.Sub(spot), &hit) {
			return center, true
		}
	}
	return pelvis, false
}
