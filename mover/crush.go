package mover

import (
	"math"

	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// A crushed character's capsule shrinks to the room that is left, so it stays outside both
// solids and on its own side of each. If they close altogether, it waits where it is until
// the one that moved has gone again.

// squash fits the capsule into the room that there is, and ends the crush if that is enough.
// The contact is what presses on it, if that is known.
func (t *Tick) squash(contact world.Contact) {
	t.s.flags |= flagSquashed
	whole := t.wholeCapsule()
	t.s.radius, t.s.halfHeight = collide.MinSize, collide.MinSize
	t.neighbors.Invalidate()
	if engulfed, stays := t.keepCoreOutside(); stays {
		t.s.flags |= flagPinned
		t.reportCrush(engulfed)
		return
	}
	fitted := collide.LargestFit(t.view, t.s.Capsule(), whole, t.skin())
	t.Place(fitted.Center)
	t.s.radius, t.s.halfHeight = fitted.Radius, fitted.HalfHeight
	t.s.mark(flagPinned, fitted.Radius < whole.Radius)
	if fitted.Radius == whole.Radius && fitted.HalfHeight == whole.HalfHeight {
		t.s.flags &^= flagSquashed
		return
	}
	t.reportCrush(t.pressingOn(collide.Inflate(fitted, 1), contact))
}

// keepCoreOutside keeps the smallest capsule, at the character's centre, clear of the level.
// If there is no room even for that, it returns what has closed over it.
func (t *Tick) keepCoreOutside() (contact world.Contact, engulfed bool) {
	core, body := t.s.Capsule(), t.s.engulfer()
	if body != 0 {
		contact = t.pressingOn(collide.Inflate(core, 1), world.Contact{})
		if contact.Body != body && !t.view.Encloses(body, core.Center) {
			t.s.setEngulfer(0)
			return contact, false
		}
		return world.Contact{Body: body, Point: core.Center}, true
	}
	contact, free := t.giveWay(t.from, math.Inf(1))
	if free {
		return contact, false
	}
	contact = t.pressingOn(core, contact)
	t.view.Ignore(contact.Body)
	collide.PushAlong(t.view, &core, contact.Normal, contact.Depth, t.skin())
	t.view.Ignore(0)
	t.Place(core.Center)
	if t.s.setEngulfer(contact.Body); t.s.floor.Body == contact.Body {
		t.dropFloor()
	}
	return contact, true
}

// pressingOn returns the contact that is to blame for a crush: one with a piece that moves,
// if the known one or one of the capsule's is.
func (t *Tick) pressingOn(c world.Capsule, known world.Contact) world.Contact {
	t.contacts = t.view.Overlap(c, t.contacts[:0])
	for _, contact := range t.contacts {
		if known.Body == 0 || contact.Body == t.s.engulfer() || t.world.Moves(contact.Body) && !t.world.Moves(known.Body) {
			known = contact
		}
	}
	return known
}

func (t *Tick) reportCrush(contact world.Contact) {
	t.s.flags |= flagCrushed
	t.Emit(Event{Kind: EventCrushed, Body: contact.Body, Point: contact.Point, Normal: contact.Normal, Value: contact.Depth})
}

// wholeCapsule returns the capsule that the character would have if it were not crushed.
func (t *Tick) wholeCapsule() world.Capsule {
	c := t.s.Capsule()
	if t.s.has(flagSquashed) {
		c.Radius, c.HalfHeight = t.wantedSize()
	}
	return c
}

// endCrush gives the character its size back, with no check for room.
func (t *Tick) endCrush() {
	whole := t.wholeCapsule()
	t.s.radius, t.s.halfHeight = whole.Radius, whole.HalfHeight
	t.s.flags &^= flagCrushed | flagSquashed | flagPinned
	t.s.setEngulfer(0)
}

func (s *State) engulfer() world.BodyID { return world.BodyID(s.flags >> engulferShift) }

func (s *State) setEngulfer(body world.BodyID) {
	s.flags = s.flags&(1<<engulferShift-1) | flags(body)<<engulferShift
}
