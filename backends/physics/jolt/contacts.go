package jolt

// #include "shim.h"
import "C"

import (
	"cmp"
	"slices"
	"unsafe"

	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

func (e *engine) keepContacts(o *C.fw_outcome) {
	for _, from := range unsafe.Slice(o.contacts, o.contactCount) {
		c := physics.Contact{
			Body: physics.BodyID(e.jolt.ids[from.body]), Piece: world.BodyID(from.piece), Tag: world.Tag(from.tag), Kinematic: uint64(from.kinematic),
			Point: fromVec(from.point, cm), Normal: fromVec(from.normal, 1), Impulse: float64(from.impulse) / cm,
		}
		if from.other != C.fw_no_slot {
			if c.Other = physics.BodyID(e.jolt.ids[from.other]); c.Other < c.Body {
				c.Body, c.Other, c.Normal = c.Other, c.Body, c.Normal.Neg()
			}
		}
		if c.Impulse < hardest && c.Point.Finite() && c.Normal.Finite() {
			e.contacts = append(e.contacts, c)
		}
	}
}

func comparePartners(a, b physics.Contact) int {
	return cmp.Or(cmp.Compare(a.Body, b.Body), cmp.Compare(a.Other, b.Other), cmp.Compare(a.Kinematic, b.Kinematic), cmp.Compare(a.Tag, b.Tag))
}

// Contacts sums those of the sub-steps that have the same partners and about the same normal.
func (e *engine) Contacts(into []physics.Contact) []physics.Contact {
	const alike = 0.95 // a cosine
	slices.SortStableFunc(e.contacts, comparePartners)
	first := len(into)
	for i, c := range e.contacts {
		if i > 0 && comparePartners(e.contacts[i-1], c) != 0 {
			first = len(into)
		}
		k := slices.IndexFunc(into[first:], func(sum physics.Contact) bool { return sum.Normal.Dot(c.Normal) > alike })
		if k < 0 {
			into = append(into, c)
			continue
		}
		sum := &into[first+k]
		sum.Impulse += c.Impulse
		sum.Piece, sum.Point = min(sum.Piece, c.Piece), sum.Point.Lerp(c.Point, c.Impulse/sum.Impulse)
	}
	return into
}
