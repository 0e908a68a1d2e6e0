package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// noteLayers keeps in the state how solid the character is to others.
func (t *Tick) noteLayers() {
	t.s.layers = 0
	if s := t.Settings(); s.CollidesWithCharacters && !t.mode.traits.Intangible && geom.Finite(s.CollisionMask+s.CollisionLayers) {
		t.s.layers = uint64(geom.Clamp(s.CollisionMask, 0, 1<<16))<<32 | uint64(geom.Clamp(s.CollisionLayers, 0, 1<<16))
	}
}

func (t *Tick) meetsCharacters() bool { return t.s.layers != 0 && t.others.Len() > 1 }

// nearby returns the characters that this one may meet. Check meetsCharacters first.
func (t *Tick) nearby() *collide.Neighbors {
	if t.neighbors.Stale() {
		t.neighbors.Begin(t.others, t.s.Proxy(t.id).internal())
	}
	return &t.neighbors
}

// pushFromCharacters returns the push that clears a share of each overlap.
func (t *Tick) pushFromCharacters(c world.Capsule, share float64) geom.Vec3 {
	if !t.meetsCharacters() {
		return geom.Vec3{}
	}
	return t.nearby().Separate(c, share, t.s.direction)
}

// leaveCharacters clears half of each overlap; the other character clears the rest.
func (t *Tick) leaveCharacters() {
	const negligible = 1e-6 // cm
	if !t.meetsCharacters() || t.s.has(flagPinned) {
		return
	}
	pushed := t.takePush()
	push := t.pushFromCharacters(t.s.Capsule(), 0.5)
	if push.LenSq() < negligible*negligible {
		return
	}
	from := t.s.position
	push = push.ClampLen(t.Settings().MaxDepenetrationWithPawn)
	t.displace(push, 0)
	switch moved, level := t.s.position.Sub(from), push.Flatten(t.s.up); {
	case pushed:
	case level.LenSq() < geom.Mul(0.5, push.LenSq()) && moved.Dot(push) < geom.Mul(0.5, push.LenSq()):
		// A floor or a ceiling holds it, so it slips out sideways, unless a slope would lift it further in.
		held := t.s.position
		if t.displace(level.Unit().Scale(2*push.Len()), 0); t.s.position.Sub(held).Dot(push) < 0 {
			t.Place(held)
		}
	case moved.Len() < geom.Mul(0.5, push.Len())-t.skin():
		// Against a wall it goes round the other, who is pushed the opposite way and so takes the other side.
		side := t.s.up.Cross(push)
		if side.Dot(moved) < -negligible {
			side = side.Neg()
		}
		t.displace(side, 0)
	}
}

// takePush moves the character by what others have passed on to it, and reports whether
// a solid is pushing it, directly or through them.
func (t *Tick) takePush() (pushed bool) {
	own := t.others.PushOn(uint32(t.id))
	if own == nil {
		return false
	}
	if !own.Relayed.IsZero() {
		t.displace(own.Relayed, 0)
	}
	if own.Crushed && !t.s.Crushed() {
		t.reportCrush(world.Contact{Body: own.Crusher, Point: t.s.position})
	}
	return own.Crusher != 0
}

// displace is [Tick.carry] for a push that only the level may stop.
func (t *Tick) displace(delta geom.Vec3, through world.BodyID) {
	layers := t.s.layers
	t.s.layers = 0
	t.carry(delta, through)
	t.s.layers = layers
}
