package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
)

// Instantly returns what a value would be if the sub-step took no time. For a velocity,
// that parts what it sets outright from what it gains at a rate. A value that divides by
// the time has no such part: the result is then false, and no fault is reported.
func (t *Tick) Instantly(value Value[geom.Vec3]) (geom.Vec3, bool) {
	dt, events := t.dt, len(t.events)
	t.dt = 0
	v := value.Get(t)
	ok := len(t.events) == events && collide.InBounds(v)
	t.dt, t.events = dt, t.events[:events]
	return v, ok
}
