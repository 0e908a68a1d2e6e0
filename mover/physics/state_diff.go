package physics

import (
	"math"
	"slices"
)

// changedBodies visits the bodies that are not the same in two states, in the order of their ids.
// One of the two is nil if the body is only in the other state.
func changedBodies(s, o *state, visit func(ours, theirs *bodyState) bool) {
	differ := func(a, b *bodyState) bool {
		if a.asleep() && b.asleep() {
			return a.hash != b.hash
		}
		return a.spec.hash != b.spec.hash || a.words() != b.words() ||
			!slices.EqualFunc(s.forcesOf(a), o.forcesOf(b), func(f, g contactForces) bool { return f.words() == g.words() })
	}
	if s.sameVersion(o) {
		for _, slot := range s.awake {
			if a, b := &s.bodies[slot], &o.bodies[slot]; differ(a, b) && !visit(a, b) {
				return
			}
		}
		return
	}
	zip(s.bodies, o.bodies, func(b *bodyState) uint64 { return uint64(b.id) }, func(a, b *bodyState) bool {
		return a != nil && b != nil && !differ(a, b) || visit(a, b)
	})
}

// changedJoints is changedBodies for joints.
func changedJoints(s, o *state, visit func(ours, theirs *jointState) bool) {
	if s.sameVersion(o) && len(s.awakeJoints) == 0 {
		return
	}
	zip(s.joints, o.joints, func(j *jointState) uint64 { return uint64(j.id) }, func(a, b *jointState) bool {
		return a != nil && b != nil && a.spec.hash == b.spec.hash && a.words() == b.words() || visit(a, b)
	})
}

// zip pairs up the items of two sorted lists by their ids, until visit returns false.
func zip[T any](left, right []T, id func(*T) uint64, visit func(a, b *T) bool) {
	for len(left)+len(right) > 0 {
		var a, b *T
		if len(left) > 0 && (len(right) == 0 || id(&left[0]) <= id(&right[0])) {
			a, left = &left[0], left[1:]
		}
		if len(right) > 0 && (a == nil || id(a) == id(&right[0])) {
			b, right = &right[0], right[1:]
		}
		if !visit(a, b) {
			return
		}
	}
}

func (s *state) Diff(other Snapshot) (d Difference, found bool) {
	o, _ := stateOf(other, &state{})
	changedBodies(s, o, func(a, b *bodyState) bool {
		d, found = bodyDifference(a, b), true
		return false
	})
	if !found {
		changedJoints(s, o, func(a, b *jointState) bool {
			d, found = jointDifference(a, b), true
			return false
		})
	}
	return d, found
}

func bodyDifference(a, b *bodyState) Difference {
	switch {
	case a == nil:
		return Difference{Body: b.id, Field: "exists", Theirs: 1}
	case b == nil:
		return Difference{Body: a.id, Field: "exists", Ours: 1}
	case a.spec.hash != b.spec.hash:
		return Difference{Body: a.id, Field: "description"}
	case a.asleep() != b.asleep():
		return Difference{Body: a.id, Field: "asleep", Ours: float64(bit(a.asleep())), Theirs: float64(bit(b.asleep()))}
	}
	ours, theirs := a.numbers(), b.numbers()
	for i, field := range [len(ours)]string{
		"position.x", "position.y", "position.z", "rotation.x", "rotation.y", "rotation.z", "rotation.w",
		"velocity.x", "velocity.y", "velocity.z", "spin.x", "spin.y", "spin.z",
	} {
		if x, y := *ours[i], *theirs[i]; math.Float64bits(x) != math.Float64bits(y) {
			if field[0] == 's' {
				x, y = x/radians, y/radians
			}
			return Difference{Body: a.id, Field: field, Ours: x, Theirs: y}
		}
	}
	switch {
	case a.idle != b.idle:
		return Difference{Body: a.id, Field: "idle_time", Ours: a.idle.Seconds(), Theirs: b.idle.Seconds()}
	case a.island != b.island:
		return Difference{Body: a.id, Field: "island", Ours: float64(a.island), Theirs: float64(b.island)}
	}
	return Difference{Body: a.id, Field: "contacts"}
}

func jointDifference(a, b *jointState) Difference {
	switch {
	case a == nil:
		return Difference{Joint: b.id, Field: "exists", Theirs: 1}
	case b == nil:
		return Difference{Joint: a.id, Field: "exists", Ours: 1}
	case a.spec.hash != b.spec.hash:
		return Difference{Joint: a.id, Field: "description"}
	}
	return Difference{Joint: a.id, Field: "forces"}
}
