package physics

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/solver"
	"github.com/footwork-go/footwork/mover/world"
)

// state is the built-in engine's [Snapshot]. Its lists are in the order of their ids.
type state struct {
	bodies []bodyState
	joints []jointState
	// The last step's forces, by whether the body that owns them is asleep.
	awakeForces, sleepingForces []contactForces

	// The rest follows from the above: see index.
	awake, awakeJoints []int32 // slots
	sleepingHash       uint64

	// States with the same version differ only in what is awake, so only that need be copied or compared.
	version version
}

// version is zero for a state that no engine has vouched for.
type version struct {
	engine *builtin
	count  uint64
}

type bodyState struct {
	id       BodyID
	spec     *bodySpec
	position geom.Vec3 // of the centre of mass
	rotation geom.Quat
	velocity geom.Vec3
	spin     geom.Vec3  // radians a second
	idle     world.Time // for how long it has hardly moved
	island   BodyID     // zero while it is awake; the same for all that wake together
	hash     uint64     // while it is asleep, once index has found it
}

type jointState struct {
	id          JointID
	spec        *jointSpec
	forces      solver.JointForces
	body, other int32 // slots
}

// noSlot stands for the world, or for anything else that is not a body.
const noSlot = -1

func (b *bodyState) asleep() bool { return b.island != 0 }

func (b *bodyState) motion() Motion {
	pose := geom.Pose{Position: b.position.Sub(b.rotation.Rotate(b.spec.center)), Rotation: b.rotation}
	return Motion{pose, b.velocity, b.spin.Scale(1 / radians)}
}

// slotOf returns where the body with an id is, or would be.
func (s *state) slotOf(id BodyID) (int32, bool) {
	low, high := 0, len(s.bodies)
	if high > 0 && id-s.bodies[0].id < BodyID(high) && s.bodies[id-s.bodies[0].id].id == id { // ids often have no gaps
		return int32(id - s.bodies[0].id), true
	}
	for low < high {
		if middle := (low + high) / 2; s.bodies[middle].id < id {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return int32(low), low < len(s.bodies) && s.bodies[low].id == id
}

func (s *state) has(id BodyID) bool {
	_, ok := s.slotOf(id)
	return ok
}

func (s *state) Bodies(into []BodyID) []BodyID {
	for i := range s.bodies {
		into = append(into, s.bodies[i].id)
	}
	return into
}

func (s *state) Awake(into []BodyID) []BodyID {
	for _, slot := range s.awake {
		into = append(into, s.bodies[slot].id)
	}
	return into
}

func (s *state) Body(id BodyID) (b Body, ok bool) {
	if slot, ok := s.slotOf(id); ok {
		b = s.bodies[slot].spec.Body
		b.Motion = s.bodies[slot].motion()
		return b, true
	}
	return b, false
}

func (s *state) Motion(id BodyID) (Motion, bool) {
	if slot, ok := s.slotOf(id); ok {
		return s.bodies[slot].motion(), true
	}
	return Motion{Pose: geom.Pose{Rotation: geom.Identity()}}, false
}

func (s *state) Asleep(id BodyID) bool {
	slot, ok := s.slotOf(id)
	return ok && s.bodies[slot].asleep()
}

// forcesOf returns the forces that a body owns.
func (s *state) forcesOf(b *bodyState) []contactForces {
	list := s.awakeForces
	if b.asleep() {
		list = s.sleepingForces
	}
	first, end := 0, len(list)
	for first < end {
		if middle := (first + end) / 2; list[middle].body < b.id {
			first = middle + 1
		} else {
			end = middle
		}
	}
	list = list[first:]
	return takeForces(&list, b.id)
}

// takeForces moves the start of a list past a body's forces, and returns them.
func takeForces(list *[]contactForces, id BodyID) []contactForces {
	rest := *list
	for len(rest) > 0 && rest[0].body < id {
		rest = rest[1:]
	}
	n := 0
	for n < len(rest) && rest[n].body == id {
		n++
	}
	*list = rest[n:]
	return rest[:n]
}

// add appends a body, whose id must be the highest.
func (s *state) add(b *bodyState, forces []contactForces) {
	if s.bodies = append(s.bodies, *b); b.asleep() {
		s.sleepingForces = append(s.sleepingForces, forces...)
	} else {
		s.awakeForces = append(s.awakeForces, forces...)
	}
}

// index derives what follows from the bodies, the joints and the forces.
func (s *state) index() {
	s.awake, s.awakeJoints, s.sleepingHash = s.awake[:0], s.awakeJoints[:0], 0
	for i := range s.bodies {
		b := &s.bodies[i]
		if !b.asleep() {
			s.awake = append(s.awake, int32(i))
			continue
		}
		if b.hash == 0 {
			b.hash = b.hashWith(s.forcesOf(b))
		}
		s.sleepingHash += b.hash
	}
	for i := range s.joints {
		j := &s.joints[i]
		j.body, _ = s.slotOf(j.spec.Body)
		if j.other = noSlot; j.spec.To != 0 {
			j.other, _ = s.slotOf(j.spec.To)
		}
		if s.bodies[j.body].asleep() {
			s.sleepingHash += j.hash()
		} else {
			s.awakeJoints = append(s.awakeJoints, int32(i))
		}
	}
}

func (s *state) clear() {
	*s = state{
		bodies: s.bodies[:0], joints: s.joints[:0], awakeForces: s.awakeForces[:0], sleepingForces: s.sleepingForces[:0],
		awake: s.awake[:0], awakeJoints: s.awakeJoints[:0],
	}
}

func (s *state) sameVersion(o *state) bool { return s.version == o.version && s.version != version{} }

func (s *state) copy(from *state) {
	s.awakeForces = append(s.awakeForces[:0], from.awakeForces...)
	if s.sameVersion(from) {
		for _, slot := range s.awake {
			s.bodies[slot] = from.bodies[slot]
		}
		for _, slot := range s.awakeJoints {
			s.joints[slot] = from.joints[slot]
		}
		return
	}
	s.bodies, s.joints = append(s.bodies[:0], from.bodies...), append(s.joints[:0], from.joints...)
	s.awake, s.awakeJoints = append(s.awake[:0], from.awake...), append(s.awakeJoints[:0], from.awakeJoints...)
	s.sleepingForces, s.sleepingHash, s.version = append(s.sleepingForces[:0], from.sleepingForces...), from.sleepingHash, from.version
}

// stateOf returns the state behind a snapshot. That of nil, or of another kind of engine, is none.
func stateOf(snapshot Snapshot, none *state) (s *state, ok bool) {
	if s, ok = snapshot.(*state); ok {
		return s, true
	}
	return none, snapshot == nil
}

// apartFrom returns o, or a copy if o is s, so that s can be rebuilt from it.
func (s *state) apartFrom(o *state) *state {
	if o != s {
		return o
	}
	return &state{
		bodies: slices.Clone(s.bodies), joints: slices.Clone(s.joints),
		awakeForces: slices.Clone(s.awakeForces), sleepingForces: slices.Clone(s.sleepingForces),
	}
}

func (s *state) Select(from Snapshot, keep func(BodyID) bool) {
	whole, _ := stateOf(from, &state{})
	whole = s.apartFrom(whole)
	s.clear()
	for i := range whole.bodies {
		if b := &whole.bodies[i]; keep(b.id) {
			s.add(b, whole.forcesOf(b))
		}
	}
	for i := range whole.joints {
		if j := &whole.joints[i]; s.has(j.spec.Body) && (j.spec.To == 0 || s.has(j.spec.To)) {
			s.joints = append(s.joints, *j)
		}
	}
	s.index()
}
