package jolt

import (
	"cmp"
	"errors"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
)

var errOtherEngine = errors.New("the snapshot is from another kind of physics engine")

// snapshot is a [physics.Snapshot].
type snapshot struct{ bodies, joints records }

// snapshotOf returns an empty one for nil, or for that of another kind of engine.
func snapshotOf(s physics.Snapshot) (snapshot, bool) {
	if ours, ok := s.(*snapshot); ok {
		return *ours, true
	}
	return snapshot{}, s == nil
}

func (s *snapshot) copy(from snapshot) {
	s.bodies, s.joints = append(s.bodies[:0], from.bodies...), append(s.joints[:0], from.joints...)
}

func (s *snapshot) body(id physics.BodyID) *record { return s.bodies.get(uint64(id)) }

func (s *snapshot) has(id physics.BodyID) bool { return s.body(id) != nil }

func (s *snapshot) holds(joint record) bool {
	j := &joint.spec.joint
	return s.has(j.Body) && (j.To == 0 || s.has(j.To))
}

func (s *snapshot) Bodies(into []physics.BodyID) []physics.BodyID {
	for _, b := range s.bodies {
		into = append(into, physics.BodyID(b.id))
	}
	return into
}

func (s *snapshot) Awake(into []physics.BodyID) []physics.BodyID {
	for _, b := range s.bodies {
		if b.awake() {
			into = append(into, physics.BodyID(b.id))
		}
	}
	return into
}

func (s *snapshot) Body(id physics.BodyID) (b physics.Body, ok bool) {
	r := s.body(id)
	if r != nil {
		b = r.spec.body
		b.Motion = r.motion()
	}
	return b, r != nil
}

func (s *snapshot) Motion(id physics.BodyID) (physics.Motion, bool) {
	if r := s.body(id); r != nil {
		return r.motion(), true
	}
	return physics.Motion{Pose: geom.Pose{Rotation: geom.Identity()}}, false
}

func (s *snapshot) Asleep(id physics.BodyID) bool {
	r := s.body(id)
	return r != nil && !r.awake()
}

func (s *snapshot) Hash() uint64 { return s.bodies.hash() + s.joints.hash() }

func (s *snapshot) Select(from physics.Snapshot, keep func(physics.BodyID) bool) {
	whole, _ := snapshotOf(from)
	s.copy(whole)
	s.bodies = slices.DeleteFunc(s.bodies, func(b record) bool { return !keep(physics.BodyID(b.id)) })
	s.joints = slices.DeleteFunc(s.joints, func(j record) bool { return !s.holds(j) })
}

func (s *snapshot) Diff(other physics.Snapshot) (physics.Difference, bool) {
	o, _ := snapshotOf(other)
	for a, b := range s.bodies.changes(o.bodies) {
		d := difference(a, b, bodyDifference)
		d.Body = physics.BodyID(cmp.Or(a, b).id)
		return d, true
	}
	for a, b := range s.joints.changes(o.joints) {
		d := difference(a, b, func(_, _ *record) physics.Difference { return physics.Difference{Field: "forces"} })
		d.Joint = physics.JointID(cmp.Or(a, b).id)
		return d, true
	}
	return physics.Difference{}, false
}

func difference(a, b *record, inWords func(a, b *record) physics.Difference) physics.Difference {
	switch {
	case a == nil:
		return physics.Difference{Field: "exists", Theirs: 1}
	case b == nil:
		return physics.Difference{Field: "exists", Ours: 1}
	case !sameSpec(a, b):
		return physics.Difference{Field: "description"}
	}
	return inWords(a, b)
}

func bodyDifference(a, b *record) physics.Difference {
	numbers := func(r *record) [15]float64 {
		s := r.state()
		p, q, v, w := fromVec(s.pose.position, cm), fromQuat(s.pose.rotation), fromVec(s.velocity, cm), fromVec(s.spin, degree)
		return [...]float64{float64(1 - s.awake), p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W, v.X, v.Y, v.Z, w.X, w.Y, w.Z, float64(s.slot)}
	}
	ours, theirs := numbers(a), numbers(b)
	for i, field := range [len(ours)]string{
		"asleep", "position.x", "position.y", "position.z", "rotation.x", "rotation.y", "rotation.z", "rotation.w",
		"velocity.x", "velocity.y", "velocity.z", "spin.x", "spin.y", "spin.z", "slot",
	} {
		if ours[i] != theirs[i] {
			return physics.Difference{Field: field, Ours: ours[i], Theirs: theirs[i]}
		}
	}
	if a.state().sleepTest != b.state().sleepTest {
		return physics.Difference{Field: "idle_time"}
	}
	return physics.Difference{Field: "contacts"}
}
