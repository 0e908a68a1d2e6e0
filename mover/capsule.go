package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// Crouch, called from a [Modifier]'s Modify, puts the character in its low stance for
// as long as the modifier is in force.
func (t *Tick) Crouch() { t.crouching = true }

// fitCapsule gives the capsule the size that the settings ask for. It grows only where
// it fits, and is tried again on every sub-step until it does.
func (t *Tick) fitCapsule() {
	radius, halfHeight := t.wantedSize()
	t.s.mark(flagCrouched, t.crouching)
	if (radius != t.s.radius || halfHeight != t.s.halfHeight) && !t.s.has(flagSquashed) {
		t.resize(radius, halfHeight)
	}
}

func (t *Tick) wantedSize() (radius, halfHeight float64) {
	s := t.Settings()
	radius, halfHeight = s.CapsuleRadius, s.CapsuleHalfHeight
	if t.crouching {
		halfHeight = min(s.CrouchedHalfHeight, halfHeight)
	}
	if radius == t.s.radius && halfHeight == t.s.halfHeight || !geom.Finite(radius+halfHeight) {
		return t.s.radius, t.s.halfHeight
	}
	radius = geom.Clamp(radius, collide.MinSize, collide.MaxSize)
	return radius, geom.Clamp(halfHeight, radius, collide.MaxSize)
}

func (t *Tick) resize(radius, halfHeight float64) {
	center, ok := t.roomFor(radius, halfHeight)
	if !ok {
		return
	}
	t.from = t.from.AddScaled(t.s.up, t.s.halfHeight-halfHeight) // riders follow the top
	t.Place(center)
	t.s.radius, t.s.halfHeight = radius, halfHeight
	t.neighbors.Invalidate()
	t.disturbed = true
}

// HasRoomFor reports whether the capsule could take this size where it is.
func (t *Tick) HasRoomFor(radius, halfHeight float64) bool {
	_, ok := t.roomFor(radius, max(radius, halfHeight))
	return ok
}

// roomFor finds the centre for a capsule of a new size. On the ground the feet stay
// where they are. In the air the centre does if it can, or else the feet, or the head.
func (t *Tick) roomFor(radius, halfHeight float64) (geom.Vec3, bool) {
	s := t.s
	growth := halfHeight - s.halfHeight
	shifts := []float64{0, growth, -growth}
	if s.Grounded() {
		shifts = shifts[1:2]
	}
	capsule := world.Capsule{Up: s.up, Radius: radius, HalfHeight: halfHeight}
	for _, shift := range shifts {
		capsule.Center = s.position.AddScaled(s.up, shift)
		if growth <= 0 && radius == s.radius || t.mode.traits.Intangible || t.Fits(capsule) {
			return capsule.Center, true
		}
	}
	return s.position, false
}
