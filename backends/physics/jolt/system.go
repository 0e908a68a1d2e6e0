package jolt

// #include "shim.h"
import "C"

import (
	"slices"
	"unsafe"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
)

// Jolt's room is fixed when it starts, so it is started again with more when it runs out. That changes no result.
const (
	leastSlots     = 64
	leastManifolds = 256
	mostManifolds  = 1 << 18 // beyond them, Jolt leaves contacts out
)

// system is Jolt, and what it has been given.
type system struct {
	c         *C.fw_system
	gravity   geom.Vec3
	manifolds int      // that it has room for
	ids       []uint64 // by slot
	loaded    snapshot
}

func (s *system) free() {
	C.fw_free(s.c)
	s.c, s.loaded = nil, snapshot{}
}

func (s *system) start(slots int) {
	s.free()
	s.manifolds, s.ids = max(s.manifolds, leastManifolds), make([]uint64, slots)
	s.c = C.fw_new(toVec(s.gravity, cm), C.int32_t(slots), C.int32_t(s.manifolds))
}

// load gives Jolt all that differs in a snapshot from what it has.
func (s *system) load(want *snapshot) {
	slots := max(len(s.ids), leastSlots)
	for _, b := range want.bodies {
		for slots <= int(b.slot()) {
			slots *= 2
		}
	}
	if s.c == nil || slots > len(s.ids) {
		s.start(slots)
	}
	sameBody := func(a, b *record) bool { return sameSpec(a, b) && a.slot() == b.slot() }
	sameJoints := slices.EqualFunc(want.joints, s.loaded.joints, func(a, b record) bool { return sameSpec(&a, &b) })
	if !sameJoints {
		C.fw_remove_joints(s.c)
	}
	for b, was := range want.bodies.changes(s.loaded.bodies) {
		if was != nil && !sameBody(b, was) {
			sameJoints = false
			C.fw_remove_joints(s.c)
			C.fw_remove_body(s.c, was.slot())
		}
	}
	for b, was := range want.bodies.changes(s.loaded.bodies) {
		if sameBody(b, was) {
			C.fw_set_state(s.c, b.state())
		} else if b != nil {
			body := b.spec.forJolt()
			C.fw_add_body(s.c, b.spec.shape, &body, b.state())
			s.ids[b.slot()] = b.id
		}
	}
	for i := 0; i < len(want.joints) && !sameJoints; i++ {
		s.addJoint(want, want.joints[i].spec)
	}
	s.loaded.copy(*want)
}

func (s *snapshot) slotOf(id physics.BodyID) C.int32_t {
	if b := s.body(id); b != nil {
		return b.slot()
	}
	return C.fw_no_slot
}

func (s *system) addJoint(in *snapshot, spec *spec) {
	j, halfRange := &spec.joint, 180.0
	if j.Limited {
		halfRange = (j.Max - j.Min) / 2
	}
	C.fw_add_joint(s.c, &C.fw_joint{
		body: in.slotOf(j.Body), to: in.slotOf(j.To), onBody: spec.frames[0], onTo: spec.frames[1], hinge: j.Kind == physics.Hinge,
		halfRange: C.float(halfRange * degree), swing: C.float(j.Swing * degree), friction: C.float(j.Friction * cm * cm),
	})
}

func (s *system) boundsOf(b *record) geom.Box { return fromBounds(C.fw_bounds_of(s.c, b.slot())) }

func (s *system) overlapping(box geom.Box, into []physics.BodyID) []physics.BodyID {
	var n C.int32_t
	slots := C.fw_overlapping(s.c, toBounds(box), &n)
	for _, slot := range unsafe.Slice(slots, n) {
		into = append(into, physics.BodyID(s.ids[slot]))
	}
	return into
}
