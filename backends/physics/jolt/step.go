package jolt

// #include "shim.h"
import "C"

import (
	"cmp"
	"math"
	"runtime/cgo"
	"slices"
	"unsafe"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// substepRate is the least number of Jolt's steps in a second, so that results hardly depend on the tick rate.
	substepRate = 240
	maxSubsteps = 32
	// contactMargin, in cm, is more than the gap at which Jolt has a contact.
	contactMargin = 3
)

// stepper is the scratch space of a step.
type stepper struct {
	step       physics.Step
	view       world.View
	faces      []world.Face
	forJolt    []C.fw_face
	volumes    []world.Volume
	platforms  []C.fw_platform // in the order of their pieces
	kinematics []C.fw_kinematic
	drives     []C.fw_drive
	contacts   []physics.Contact // of each sub-step
}

func (e *engine) Step(s physics.Step) {
	if e.contacts = e.contacts[:0]; s.Until <= s.From || s.Until-s.From < 0 || len(e.bodies) == 0 {
		return
	}
	e.step = s
	e.view.Reset(s.World, s.Until)
	e.view.SetOneWay(s.OneWay, upOrZ(e.config.Gravity.Neg()))
	e.wakeNearChanges()
	e.sync()
	e.findPlatforms()
	e.listKinematics()
	e.listDrives()
	outcome, joints := e.run()
	for outcome.overflowed && e.jolt.manifolds < mostManifolds {
		e.jolt.manifolds *= 4
		e.jolt.free()
		e.jolt.load(&e.snapshot)
		outcome, joints = e.run()
	}
	e.keepBodies(&outcome)
	e.keepJoints(joints)
	e.keepContacts(&outcome)
	e.jolt.loaded.copy(e.snapshot)
	e.step = physics.Step{}
}

func (e *engine) seconds() float64 { return (e.step.Until - e.step.From).Seconds() }

func (e *engine) listKinematics() {
	e.kinematics = e.kinematics[:0]
	for i := range e.step.Kinematics {
		if k := &e.step.Kinematics[i]; k.Check() == nil {
			e.kinematics = append(e.kinematics, C.fw_kinematic{
				id: C.uint64_t(k.ID), group: C.uint64_t(k.Group), form: toForm(&k.Shape), pose: toPose(k.Pose),
				velocity: toVec(k.Velocity, cm), friction: C.float(k.Friction), maxForce: C.float(k.MaxForce * cm),
			})
		}
	}
}

func (e *engine) listDrives() {
	e.drives = e.drives[:0]
	for i := range e.step.Drives {
		if d := &e.step.Drives[i]; e.has(cmp.Or(d.Body, d.Ground)) && d.Check() == nil {
			e.drives = append(e.drives, C.fw_drive{
				body: e.slotOf(d.Body), ground: e.slotOf(d.Ground), velocity: toVec(d.Velocity, cm), point: toVec(d.Point, cm), up: toVec(upOrZ(d.Up), 1),
				maxForce: C.float(d.MaxForce * cm), maxLift: C.float(d.MaxLift * cm), maxPress: C.float(d.MaxPress * cm), weightless: C.bool(d.Weightless),
			})
		}
	}
}

func upOrZ(v geom.Vec3) geom.Vec3 {
	if v = v.Unit(); v.IsZero() {
		return geom.Vec3{Z: 1}
	}
	return v
}

// run has Jolt step from the snapshot, which it leaves as it is.
func (e *engine) run() (C.fw_outcome, []C.fw_joint_state) {
	for _, b := range e.bodies {
		if manifolds := b.manifolds(); len(manifolds) > 0 {
			C.fw_add_manifolds(e.jolt.c, b.state(), &manifolds[0], C.int32_t(len(manifolds)))
		}
	}
	joints := make([]C.fw_joint_state, len(e.joints))
	for i, j := range e.joints {
		joints[i] = fromWords[C.fw_joint_state](j.words)[0]
	}
	caller := cgo.NewHandle(e)
	defer caller.Delete()
	step := C.fw_step{
		caller: C.uintptr_t(caller), seconds: C.float(e.seconds()), substeps: C.int32_t(geom.Clamp(math.Ceil(geom.Mul(e.seconds(), substepRate)-1e-6), 1, maxSubsteps)),
		platforms: C.int32_t(len(e.platforms)), kinematics: C.int32_t(len(e.kinematics)), drives: C.int32_t(len(e.drives)),
		hasWater: C.bool(e.step.World != nil && e.step.World.HasVolumes()),
	}
	return C.fw_run(e.jolt.c, step, unsafe.SliceData(e.platforms), unsafe.SliceData(e.kinematics), unsafe.SliceData(e.drives), unsafe.SliceData(joints)), joints
}

func (e *engine) keepBodies(o *C.fw_outcome) {
	manifolds := unsafe.Slice(o.manifolds, o.manifoldCount)
	for _, moved := range unsafe.Slice(o.bodies, o.bodyCount) {
		own := slices.DeleteFunc(manifolds[:min(moved.manifolds, maxManifolds)], func(m C.fw_manifold) bool { return !isSoundManifold(&m) })
		e.bodies.get(e.jolt.ids[moved.state.slot]).words = slices.Concat(asWords([]C.fw_state{moved.state}), asWords(own))
		manifolds = manifolds[moved.manifolds:]
	}
}

func (e *engine) keepJoints(states []C.fw_joint_state) {
	for i := range e.joints {
		j := &e.joints[i]
		if j.words = asWords(states[i : i+1]); !isSoundJoint(j) {
			clear(j.words)
		}
	}
}
