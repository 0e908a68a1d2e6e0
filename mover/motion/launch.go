package motion

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// launches reports whether the floor has fallen away so fast in this stride that a thrown body would clear it.
func (w *walk) launches(found bool) bool {
	t, f := w.t, &w.floor
	if w.climbed || !found {
		return !w.climbed
	}
	velocity, hop := w.slopeDelta(1), 2*maxGap(t)
	leaving := max(velocity.Dot(f.contact), velocity.Dot(f.Normal))
	dropped := f.Distance > max(maxGap(t), t.State().Floor().Distance)+hop
	crested := leaving > 0 && leaving*leaving > -2*hop*t.Gravity().Dot(f.contact)
	return f.freeDrop == f.Distance && (dropped || crested) && w.staysAloft(velocity)
}

// staysAloft reports whether a flight would be more than a skip from one bump to the next.
func (w *walk) staysAloft(velocity geom.Vec3) bool {
	const seconds = 0.15
	var hit world.Hit
	t := w.t
	if t.SweepFrom(t.Position(), velocity.Scale(seconds), &hit) {
		return false
	}
	return !t.SweepFrom(t.Position().AddScaled(velocity, seconds), t.Gravity().Scale(seconds*seconds/2).AddScaled(w.up, -restGap(t)), &hit)
}
