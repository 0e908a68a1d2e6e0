package mover

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// A crushed character's shape shrinks to the room that is left, so it stays outside both
// solids and on its own side of each. If they close altogether, it waits where it is until
// the one that moved has gone again.

// squash fits the shape into the room that there is, and ends the crush if that is enough.
// The contact is what presses on it, if that is known.
func (t *Tick) squash(contact world.Contact) {
	t.s.flags |= flagSquashed
	whole := t.uncrushedShape()
	t.s.setSize(&world.Shape{Half: geom.V(collide.MinSize, collide.MinSize, collide.MinSize)})
	t.neighbors.Invalidate()
	if enclosed, stays := t.depenetrateSmallest(); stays {
		t.s.flags |= flagPinned
		t.reportCrush(enclosed)
		return
	}
	fitted := collide.LargestFit(t.view, t.s.Shape(), whole, t.skin())
	t.Place(fitted.Center)
	t.s.setSize(&fitted)
	t.s.setFlag(flagPinned, fitted.Half.X < whole.Half.X || fitted.Half.Y < whole.Half.Y)
	if fitted.Half == whole.Half {
		t.s.flags &^= flagSquashed
		return
	}
	t.reportCrush(t.crushContact(fitted.Inflated(1), contact))
}

// depenetrateSmallest keeps the smallest shape, at the character's centre, clear of the level.
// If there is no room even for that, it returns what has closed over it.
func (t *Tick) depenetrateSmallest() (contact world.Contact, enclosed bool) {
	smallest, body := t.s.Shape(), t.s.enclosingBody()
	if body != 0 {
		contact = t.crushContact(smallest.Inflated(1), world.Contact{})
		if contact.Body != body && !t.view.Encloses(body, smallest.Center) {
			t.s.setEnclosingBody(0)
			return contact, false
		}
		return world.Contact{Body: body, Point: smallest.Center}, true
	}
	contact, free := t.pushAheadOfBody(t.from, math.Inf(1))
	if free {
		return contact, false
	}
	contact = t.crushContact(smallest, contact)
	t.view.Ignore(contact.Body)
	collide.PushAlong(t.view, &smallest, contact.Normal, contact.Depth, t.skin())
	t.view.Ignore(0)
	t.Place(smallest.Center)
	if t.s.setEnclosingBody(contact.Body); t.s.floor.Body == contact.Body {
		t.dropFloor()
	}
	return contact, true
}

// crushContact returns the contact that causes a crush: one with a piece that moves,
// if the known one or one of the shape's is.
func (t *Tick) crushContact(shape world.Shape, known world.Contact) world.Contact {
	t.contacts = t.view.OverlapShape(&shape, t.contacts[:0])
	for _, contact := range t.contacts {
		if known.Body == 0 || contact.Body == t.s.enclosingBody() || t.world.Moves(contact.Body) && !t.world.Moves(known.Body) {
			known = contact
		}
	}
	return known
}

func (t *Tick) reportCrush(contact world.Contact) {
	t.s.flags |= flagCrushed
	t.Emit(Event{Kind: EventCrushed, Body: contact.Body, Point: contact.Point, Normal: contact.Normal, Value: contact.Depth})
}

// uncrushedShape returns the shape that the character would have if it were not crushed.
func (t *Tick) uncrushedShape() world.Shape {
	if t.s.has(flagSquashed) {
		return t.wantedShape()
	}
	return t.s.Shape()
}

// endCrush gives the character its size back, with no check for room.
func (t *Tick) endCrush() {
	t.s.setSize(new(t.uncrushedShape()))
	t.s.flags &^= flagCrushed | flagSquashed | flagPinned
	t.s.setEnclosingBody(0)
}

func (s *State) enclosingBody() world.BodyID { return world.BodyID(s.flags >> enclosingBodyShift) }

func (s *State) setEnclosingBody(body world.BodyID) {
	s.flags = s.flags&(1<<enclosingBodyShift-1) | flags(body)<<enclosingBodyShift
}
