package motion

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func mayWalkOff(t *mover.Tick) bool {
	s := t.Settings()
	return s.CanWalkOffLedges && (s.CanWalkOffLedgesWhenCrouching || !t.State().Crouched())
}

// avoidLedge takes back a stride of span seconds that has gone over a drop, and goes along the edge, or
// less far, instead. It is false if the character should stay where it was.
func (w *walk) avoidLedge(found bool, span float64) bool {
	const tries = 6 // after these the character stays where it was
	t, wish, seconds, turned := w.t, w.wish, span, false
	for range tries {
		outward, over := w.overhang(found)
		if turned && w.velocity.Dot(wish) <= 0 {
			break // it is in a corner, between the edge and a wall
		}
		if !over {
			if seconds < span && !turned {
				w.velocity = geom.Vec3{}
			}
			return true
		}
		if w.isOnRim() {
			break
		}
		if w.wish.Dot(outward) > 0 && !turned {
			w.wish, turned = w.wish.Flatten(outward), true
		} else {
			seconds /= 2
		}
		t.Place(w.from)
		w.advance(seconds)
		found = w.findFloor()
	}
	return false
}

// isOnRim reports whether the stride began so far out over an edge that a slide along it
// would turn every millimetre sideways into a jolt up or down.
func (w *walk) isOnRim() bool {
	const rim = 0.94 // radii from the axis, where the capsule's side is 20° from upright
	s := w.t.State()
	return isUpright(w.t) && s.Floor().Point.Sub(w.from).Flatten(w.up).Len() > geom.Mul(rim, s.Radius())
}

// alongEdge, in cm, is how far out over an edge a move may go and count as along it.
const alongEdge = 1e-6

// overhang reports whether the move has taken the character out over a drop, and the
// level direction in which the drop lies, if that is known.
func (w *walk) overhang(found bool) (outward geom.Vec3, over bool) {
	t, f := w.t, &w.floor
	if !isUpright(t) {
		return w.middleOverhang(found)
	}
	if !found {
		return w.ledgeDirection(), true
	}
	contact := f.contact
	if c := t.State().Capsule(); f.freeDrop < f.Distance { // that is of something beside it, and not of the floor
		contact = c.Center.AddScaled(w.up, c.Radius-c.HalfHeight-f.Distance).Sub(f.Point).Unit()
	}
	if t.Walkable(contact, f.Tag) {
		return outward, false
	}
	if outward = contact.Flatten(w.up).Unit(); t.Position().Sub(w.from).Dot(outward) <= alongEdge {
		return outward, false
	}
	return outward, !w.stepsLeadDown(contact)
}

// middleOverhang is overhang for a long or a flat shape, which could hang on by its last corner.
// It asks what a ball under the middle would rest on.
func (w *walk) middleOverhang(found bool) (outward geom.Vec3, over bool) {
	var hit, below world.Hit
	t, shape := w.t, w.t.State().Shape()
	ball, step := world.Capsule{Center: shape.Center, Radius: shape.Capsule().Radius}, t.Settings().MaxStepHeight+maxGap(t)
	outward = shape.Center.Sub(t.State().Floor().Point).Flatten(w.up).Unit()
	if t.Sweep(ball, w.up.Scale(-shape.Half.Len()-shape.Half.Z-step), &hit) && hit.Point.Sub(w.floor.Point).Dot(w.up) > -step-hit.Point.Sub(w.floor.Point).Flatten(w.up).Len() {
		outward = hit.Normal.Flatten(w.up).Unit()
		beyond := hit.Point.AddScaled(outward, maxGap(t))
		if t.Walkable(hit.Normal, hit.Tag) || t.Level().Ray(beyond, w.up.Scale(-step), &below) && t.Walkable(below.Face, below.Tag) {
			return outward, !found
		}
	}
	return outward, !found || t.Position().Sub(w.from).Dot(outward) > alongEdge
}

// stepsLeadDown reports whether a floor is within a step below the edge that the character
// is on, or another edge of which the same is true. At the open side of a stair the next edge
// is within a step too, but leads nowhere.
func (w *walk) stepsLeadDown(contact geom.Vec3) bool {
	const stair = 3 // edges; this many in a row are taken to lead to a floor
	t, f := w.t, &w.floor
	hit := world.Hit{Normal: contact, Tag: f.Tag, Point: f.Point}
	at := t.Position().AddScaled(w.up, -f.freeDrop)
	for range stair {
		reach := t.Settings().MaxStepHeight + maxGap(t) - heightOf(t, hit.Point) - t.Position().Sub(at).Dot(w.up)
		if !slideDown(t, at, &hit, reach, 0, func(rest geom.Vec3) bool { at = rest; return true }) {
			return false
		}
		if t.Walkable(hit.Normal, hit.Tag) {
			break
		}
	}
	return true
}

// ledgeDirection returns the direction out over the edge that the move began on, or zero for a face.
func (w *walk) ledgeDirection() geom.Vec3 {
	floor := w.t.State().Floor()
	offset := w.from.Sub(floor.Point).Flatten(w.up)
	onFace := floor.Normal.Flatten(w.up).Scale(w.t.State().Radius())
	if offset.Distance(onFace) < skin(w.t) {
		return geom.Vec3{}
	}
	return offset.Unit()
}
