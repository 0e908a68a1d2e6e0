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
	if v.world == nil || !c.finite() {
		return into
	}
	var shape narrowphase.Capsule
	c.prepare(&shape)
	first, box := len(into), boxAround(c.Center, halfSize(&shape, margin))
	for _, i := range v.trianglesNearPath(&shape, geom.Vec3{}, &box) {
		t := &v.cache.tris[i]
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
func (v *View) overlapCustoms(c Capsule) []Contact {
	if v.world.groups[customs].count == 0 {
		return nil
	}
	v.contacts = v.contacts[:0]
	for b := range v.customs {
		first := len(v.contacts)
		v.contacts = b.Custom.Overlap(v.at, c, v.contacts)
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
	if !c.finite() {
		return push, false
	}
	if v.world == nil {
		return push, true
	}
	if v.depenetrator == nil {
		v.depenetrator = new(narrowphase.Depenetrator)
	}
	var shape narrowphase.Capsule
	c.prepare(&shape)
	shape.Radius = geom.Clamp(shape.Radius+gap, minRadius, MaxCoordinate)
	v.depenetrator.Start(shape, false)
	if push, ok = v.solvePush(maxDistance); !v.depenetrator.Pierced {
		return push, ok
	}
	// A ledge that reaches just past the axis is better left by its edge than by its face.
	if ok {
		maxDistance = push.Len() - minPushGain
	}
	v.depenetrator.Start(shape, true)
	if sideways, found := v.solvePush(maxDistance); found {
		return sideways, true
	}
	return push, ok
}

func (v *View) solvePush(maxDistance float64) (best geom.Vec3, ok bool) {
	e, shortest := v.depenetrator, 0.0
	for range maxDepenetrationRounds {
		if !v.addConstraints() {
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
func (v *View) addConstraints() (blocked bool) {
	e := v.depenetrator
	box := sweptBox(e.Center, e.Push, halfSize(&e.Capsule, margin))
	for _, i := range v.trianglesNearPath(&e.Capsule, e.Push, &box) {
		blocked = e.AddConstraint(&v.cache.tris[i]) || blocked
	}
	for _, contact := range v.overlapCustoms(Capsule{e.Center.Add(e.Push), e.Up, e.Radius, e.Radius + e.Half}) {
		e.AddContactConstraint(contact.Normal, contact.Depth)
		blocked = true
	}
	return blocked
}

// OverlapCapsule is [View.Overlap] against one other capsule. The contact has no Body. Capsules whose
// axes coincide get c.Up.Perpendicular() as the normal whichever is asked about, so the caller must flip one.
func OverlapCapsule(c, other Capsule) (Contact, bool) {
	if !c.finite() || !other.finite() {
		return Contact{}, false
	}
	var shape, target narrowphase.Capsule
	c.prepare(&shape)
	other.prepare(&target)
	near := target.Nearest(&shape, c.Center)
	depth := shape.Radius + target.Radius - near.Distance
	if depth <= narrowphase.Slop {
		return Contact{}, false
	}
	return Contact{Point: near.Point.AddScaled(near.Normal, target.Radius), Normal: near.Normal, Depth: depth}, true
}
