package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Off the ground, a character's base is what its mode holds on to: a ladder's volume, a
// ledge, a wall, a line or another character. What follows finds it, and rideBase rides it like a floor.

// holdDef says where a mode looks for its base.
type holdDef struct {
	sources []holdSource
	named   bool // the one source is certain, however far it reaches
}

// holdSource is a volume's tag, or else a probe.
type holdSource struct {
	tag   world.Tag
	probe int
}

// hold is the state, in sets that have such a mode.
type hold struct {
	Body   world.BodyID // 0 unless it moves
	Source uint32       // counted from 1, or 0 for a base that an earlier mode found
}

// heldBody returns the moving body that the character holds on to, or 0.
func (t *Tick) heldBody() world.BodyID {
	if t.set.holdAt == 0 {
		return 0
	}
	return at[hold](t.s, t.set.holdAt).Body
}

// findHold looks for the base of a mode that is about to begin. One that moves comes first.
func (t *Tick) findHold(mode *modeDef) {
	if mode.holds == nil {
		return
	}
	h := at[hold](t.s, t.set.holdAt)
	h.Source = 0
	body := h.Body
	for i, source := range mode.holds.sources {
		found := t.findBase(source, mode.holds.named)
		if moves := t.CanRide(found); moves || h.Source == 0 && (found != 0 || mode.holds.named) {
			if body, h.Source = found, uint32(i+1); moves {
				break
			}
		}
	}
	t.changeHold(body)
}

// heldBodyNow returns what the mode has hold of, where the character is now.
func (t *Tick) heldBodyNow() world.BodyID {
	def, h := t.mode.holds, at[hold](t.s, t.set.holdAt)
	if def == nil {
		return 0
	}
	if h.Source > 0 && uint64(h.Source) <= uint64(len(def.sources)) {
		source := def.sources[h.Source-1]
		if source.tag == 0 && source.probe >= 0 && t.set.probes[source.probe].Obstacle.wanted() {
			return h.Body // the probe loses an obstacle that is being climbed, or finds the next
		}
		if found := t.findBase(source, def.named); found != 0 {
			return found
		}
	}
	if h.Body != 0 && t.withinReach(h.Body) {
		return h.Body
	}
	return 0
}

// updateHold starts a sub-step: the character may have climbed from one piece to another,
// or off. The rules come first, so that they see it where its base has taken it.
func (t *Tick) updateHold() {
	if t.set.holdAt != 0 {
		t.changeHold(t.heldBodyNow())
	}
}

// holdAfterTeleport finds the base afresh, and takes no velocity from the old one.
func (t *Tick) holdAfterTeleport() {
	if t.heldBody() != 0 {
		t.setHeldBody(t.heldBodyNow())
	}
}

func (t *Tick) setHeldBody(body world.BodyID) {
	if !t.CanRide(body) {
		body = 0
	}
	at[hold](t.s, t.set.holdAt).Body = body
}

// reachShape returns the shape within which a character can hold on: its own, grown by half its height.
func (t *Tick) reachShape() world.Shape {
	shape := t.s.Shape()
	return shape.Inflated(t.s.halfHeight)
}

// findBase asks one source. Unless it is certain, what is out of reach or under the feet
// is not held: a mode may well start by aiming at a far wall, or near a floor.
func (t *Tick) findBase(source holdSource, certain bool) world.BodyID {
	if source.tag != 0 {
		volumes := t.Volumes()
		for i := range volumes {
			if volumes[i].Tag == source.tag {
				return volumes[i].Body
			}
		}
		touched, _ := t.Touching(source.tag)
		return touched.Body
	}
	if source.probe < 0 {
		return 0
	}
	found := t.probeHit(source.probe)
	if !found.Hit || certain || t.set.probes[source.probe].Nearest != "" && found.Distance <= geom.Mul(2, t.s.halfHeight) {
		return found.Body
	}
	reach, point := t.reachShape(), world.Capsule{Center: found.Point}.Shape()
	underfoot := found.Point.Sub(t.s.position).Dot(t.s.up) < min(t.s.radius-t.s.HalfHeight(), 0) && found.Normal.Dot(t.s.up) > 0
	if _, within := reach.Overlap(&point); underfoot || !within {
		return 0
	}
	return found.Body
}

func (t *Tick) withinReach(body world.BodyID) bool {
	if other, isCharacter := t.Other(body); isCharacter {
		_, within := other.Shape.Overlap(new(t.reachShape()))
		return within
	}
	for _, volume := range t.Volumes() {
		if volume.Body == body {
			return true
		}
	}
	t.contacts = t.view.OverlapShape(new(t.reachShape()), t.contacts[:0])
	for i := range t.contacts {
		if t.contacts[i].Body == body {
			return true
		}
	}
	return false
}
