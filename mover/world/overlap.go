package world

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

const (
	// maxDepenetrationRounds caps the rounds of Depenetrate. At the cap it returns
	// the shortest clear push that it has found, or fails if there was none.
	maxDepenetrationRounds = 12

	// minPushGain, in cm, is the gain below which Depenetrate stops shortening its push.
	minPushGain = 1e-3
)

// Overlap appends a contact for every triangle that the capsule overlaps by more
// than 0.000001 cm, in the order of their bodies and indices.
func (v *View) Overlap(c Capsule, into []Contact) []Contact {
	return v.OverlapShape(new(c.Shape()), into)
}

// OverlapShape is [View.Overlap] for any shape.
func (v *View) OverlapShape(c *Shape, into []Contact) []Contact {
	var shape narrowphase.Shape
	if v.world == nil || !c.prepare(&shape, &v.prism) {
		return into
	}
	first, box := len(into), boxAround(c.Center, halfSize(&shape, margin))
	for _, i := range v.trianglesNearPath(&shape, geom.Vec3{}, &box) {
		t := &v.tris[i]
		if t.PlaneClears(&shape) {
			continue
		}
		near := t.Nearest(&shape, c.Center)
		if depth := shape.Radius - near.Distance; depth > narrowphase.Slop {
			into = append(into, Contact{near.Point, near.Normal, depth, BodyID(t.Body), t.Index, Tag(t.Tag)})
		}
	}
	into = append(into, v.overlapCustoms(c)...)
	if len(into) > first+1 {
		slices.SortStableFunc(into[first:], func(a, b Contact) int { return cmp.Compare(a.Body, b.Body) })
	}
	return into
}

// overlapCustoms returns the contacts with the game's own physics. The list lasts until the next call.
func (v *View) overlapCustoms(c *Shape) []Contact {
	if v.world.groups[customs].count == 0 {
		return nil
	}
	v.contacts = v.contacts[:0]
	for b := range v.customs {
		first := len(v.contacts)
		v.contacts = c.overlapCustom(b.Custom, v.at, v.contacts)
		for i := first; i < len(v.contacts); i++ {
			v.contacts[i].Body, v.contacts[i].Tag = b.id, cmp.Or(v.contacts[i].Tag, b.tag)
		}
	}
	v.contacts = slices.DeleteFunc(v.contacts, func(c Contact) bool {
		return !(c.Depth > narrowphase.Slop && geom.Finite(c.Depth) && c.Point.Finite() && c.Normal.Finite())
	})
	return v.contacts
}

// Depenetrate returns a short push that leaves gap between the capsule and everything else, to within
// 0.000001 cm, and that takes its centre through no triangle. A capsule that is clear gets zero and true.
// If it finds no such push within maxDistance, it returns zero and false.
func (v *View) Depenetrate(c Capsule, gap, maxDistance float64) (push geom.Vec3, ok bool) {
	return v.DepenetrateShape(new(c.Shape()), gap, maxDistance)
}

// DepenetrateShape is [View.Depenetrate] for any shape.
func (v *View) DepenetrateShape(s *Shape, gap, maxDistance float64) (push geom.Vec3, ok bool) {
	if s.Kind == NoShape || v.world == nil {
		return push, true
	}
	var shape narrowphase.Shape
	grown := s.Inflated(gap)
	if s.Kind == CapsuleShape {
		ok = s.prepareCapsule(&shape)
		shape.Radius = geom.Clamp(shape.Radius+gap, minRadius, MaxCoordinate)
		grown = Capsule{shape.Center, shape.Up, shape.Radius, shape.Radius + shape.Half}.Shape()
	} else {
		ok = grown.prepare(&shape, &v.prism)
	}
	if !ok {
		return push, false
	}
	v.depenetrator.Start(shape, false)
	if push, ok = v.solvePush(&grown, maxDistance); !v.depenetrator.Pierced {
		return push, ok
	}
	// A ledge that reaches just past the core is better left by its edge than by its face.
	if ok {
		maxDistance = push.Len() - minPushGain
	}
	v.depenetrator.Start(shape, true)
	if sideways, found := v.solvePush(&grown, maxDistance); found {
		return sideways, true
	}
	return push, ok
}

func (v *View) solvePush(s *Shape, maxDistance float64) (best geom.Vec3, ok bool) {
	e, shortest, rounds := &v.depenetrator, 0.0, maxDepenetrationRounds
	if e.Prism != nil {
		rounds *= 3 // it takes in one surface a round, and a corner has three
	}
	for range rounds {
		if !v.addConstraints(*s) {
			length := e.Push.Len()
			if length == 0 {
				return best, true
			}
			done := shortest > 0 && length > shortest-minPushGain
			if length <= maxDistance && (!ok || length < best.Len()) {
				best, ok = e.Push, true
			}
			if shortest = length; done || !e.Relax() {
				break
			}
		}
		// A first guess may be too long by this much, before its constraints are relaxed.
		if !e.Solve() || !(e.Push.Len() <= maxDistance+e.Radius+e.Half) {
			break
		}
	}
	return best, ok
}

// addConstraints gives the depenetrator everything around its present push, and reports whether anything rules it out.
func (v *View) addConstraints(s Shape) (blocked bool) {
	e := &v.depenetrator
	box := sweptBox(e.Center, e.Push, halfSize(&e.Shape, margin))
	candidates := v.trianglesNearPath(&e.Shape, e.Push, &box)
	blocked = e.AddConstraints(v.tris, candidates)
	s.Center = s.Center.Add(e.Push)
	for _, contact := range v.overlapCustoms(&s) {
		e.AddContactConstraint(contact.Normal, contact.Depth)
		blocked = true
	}
	return blocked
}
