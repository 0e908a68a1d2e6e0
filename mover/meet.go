package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Meet is [Tick.Move] for a mode that keeps out of the level by other means. It heeds
// only characters and moves nothing: it returns the share of delta that is clear.
func (t *Tick) Meet(delta geom.Vec3, hit *world.Hit) (share float64, blocked bool) {
	if !t.meetsCharacters() || delta.IsZero() || !inBounds(delta) || !t.sweepCharacters(t.s.Capsule(), delta, hit, false, true) {
		return 1, false
	}
	if closing := -hit.Normal.Dot(delta); closing > 0 {
		share = max(hit.Fraction-Skin/closing, 0)
	}
	return share, true
}
