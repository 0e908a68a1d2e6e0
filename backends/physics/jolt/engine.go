package jolt

// #include "shim.h"
import "C"

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
)

// engine is a [physics.Engine]. Edits change only its snapshot, which Jolt is brought up to when it is next needed.
type engine struct {
	snapshot
	config physics.Config
	jolt   *system
	edited bool
	stepper
}

// New returns an engine with no bodies. Jolt's memory is freed along with it.
func New(c physics.Config) (physics.Engine, error) {
	if _, err := physics.New(c); err != nil { // the same configurations are wrong for both
		return nil, err
	}
	e := &engine{config: c, jolt: &system{gravity: c.Gravity}, edited: true}
	runtime.AddCleanup(e, (*system).free, e.jolt)
	return e, nil
}

// sync brings Jolt up to date.
func (e *engine) sync() {
	if e.edited {
		e.jolt.load(&e.snapshot)
	}
	e.edited = false
}

// edit returns a body that is about to change.
func (e *engine) edit(id physics.BodyID) (*record, error) {
	if b := e.body(id); b != nil {
		e.edited = true
		return b, nil
	}
	return nil, fmt.Errorf("there is no body %d", id)
}

// place returns where in a list a new id goes.
func place(list records, what string, id uint64, most int) (int, error) {
	i, taken := list.find(id)
	switch {
	case id == 0:
		return 0, fmt.Errorf("a %s's id must not be zero", what)
	case taken:
		return 0, fmt.Errorf("there is already a %s %d", what, id)
	case len(list) == most:
		return 0, fmt.Errorf("a %s would be one more than %d, which is the limit", what, most)
	}
	return i, nil
}

func (e *engine) AddBody(id physics.BodyID, b physics.Body) error {
	i, err := place(e.bodies, "body", uint64(id), physics.MaxBodies)
	if err != nil {
		return err
	}
	added := record{id: uint64(id), words: asWords([]C.fw_state{{slot: e.freeSlot()}})}
	if added.spec, err = newBodySpec(b); err == nil {
		added.setMotion(b.Motion)
		e.bodies, e.edited = slices.Insert(e.bodies, i, added), true
	}
	return err
}

func (e *engine) freeSlot() C.uint32_t {
	taken := make([]bool, len(e.bodies)+1)
	for _, b := range e.bodies {
		if int(b.slot()) < len(taken) {
			taken[b.slot()] = true
		}
	}
	return C.uint32_t(slices.Index(taken, false))
}

func (e *engine) RemoveBody(id physics.BodyID) error {
	e.wakeNeighbours(id)
	if _, err := e.edit(id); err != nil {
		return err
	}
	i, _ := e.bodies.find(uint64(id))
	e.bodies = slices.Delete(e.bodies, i, i+1)
	e.joints = slices.DeleteFunc(e.joints, func(j record) bool { return !e.holds(j) })
	return nil
}

// wakeNeighbours wakes what a body may touch or is joined to. Jolt wakes the rest of their islands in the next step.
func (e *engine) wakeNeighbours(id physics.BodyID) {
	b := e.body(id)
	if b == nil {
		return
	}
	e.sync()
	e.wake(e.Overlapping(e.jolt.boundsOf(b).Grow(contactMargin), nil)...)
	for _, r := range e.joints {
		if j := &r.spec.joint; j.Body == id || j.To == id {
			e.wake(j.Body, j.To)
		}
	}
}

func (e *engine) wake(ids ...physics.BodyID) {
	for _, id := range ids {
		if b := e.body(id); b != nil {
			b.wake()
			e.edited = true
		}
	}
}

func (e *engine) AddJoint(id physics.JointID, j physics.Joint) error {
	i, err := place(e.joints, "joint", uint64(id), physics.MaxJoints)
	if err = cmp.Or(err, j.Check(e.has)); err != nil {
		return err
	}
	// Jolt's limits must hold an angle of zero, so that is put in the middle of them.
	onBody := geom.Between(geom.Vec3{Z: 1}, j.Axis.Unit())
	rotations := [...]geom.Quat{onBody, onBody.Mul(geom.AxisAngle(geom.Vec3{Z: 1}, (j.Min+j.Max)/2))}
	var frames [2]C.fw_pose
	for k, body := range [...]physics.BodyID{j.Body, j.To} {
		center := geom.Pose{Rotation: geom.Identity()}
		if b := e.body(body); b != nil {
			center = fromPose(b.state().pose)
		}
		frames[k] = toPose(geom.Pose{Position: center.Unapply(j.At), Rotation: center.Rotation.Inverse().Mul(rotations[k])})
	}
	added := record{id: uint64(id), words: asWords([]C.fw_joint_state{{}})}
	if added.spec, err = newJointSpec(j, frames); err == nil {
		e.joints = slices.Insert(e.joints, i, added)
		e.wake(j.Body, j.To)
	}
	return err
}

func (e *engine) RemoveJoint(id physics.JointID) error {
	i, ok := e.joints.find(uint64(id))
	if !ok {
		return fmt.Errorf("there is no joint %d", id)
	}
	e.wake(e.joints[i].spec.joint.Body, e.joints[i].spec.joint.To)
	e.joints = slices.Delete(e.joints, i, i+1)
	return nil
}

func (e *engine) SetMotion(id physics.BodyID, m physics.Motion) error {
	if err := m.Check(); err != nil {
		return err
	}
	if b := e.body(id); b != nil && (!b.awake() || b.motion().Pose != m.Pose) {
		e.wakeNeighbours(id)
	}
	b, err := e.edit(id)
	if err == nil {
		b.setMotion(m)
	}
	return err
}

func (e *engine) Push(id physics.BodyID, i physics.Impulse) error {
	b, err := e.edit(id)
	if err = cmp.Or(err, i.Check()); err != nil || i.Linear.IsZero() && i.Angular.IsZero() {
		return err
	}
	s := b.wake()
	center := fromPose(s.pose)
	if i.AtPoint {
		i.Angular = i.Angular.Add(i.Point.Sub(center.Position).Cross(i.Linear))
	}
	s.velocity = toVec(fromVec(s.velocity, cm).AddScaled(i.Linear, 1/b.spec.body.Mass).ClampLen(physics.MaxSpeed), cm)
	if turn := center.Rotation.Rotate(b.spec.spinFrom(center.Rotation.Inverse().Rotate(i.Angular))); turn.Finite() {
		s.spin = toVec(fromVec(s.spin, 1).Add(turn).ClampLen(physics.MaxSpin*degree), 1)
	}
	return nil
}

func (e *engine) Overlapping(box geom.Box, into []physics.BodyID) []physics.BodyID {
	defer runtime.KeepAlive(e)
	if !box.Overlaps(box) { // it is inside out, or has a NaN
		return into
	}
	e.sync()
	first := len(into)
	into = e.jolt.overlapping(box, into)
	slices.Sort(into[first:])
	return into
}

func (e *engine) Save(into physics.Snapshot) physics.Snapshot {
	s, ok := into.(*snapshot)
	if !ok {
		s = &snapshot{}
	}
	s.copy(e.snapshot)
	return s
}

func (e *engine) Restore(from physics.Snapshot) error {
	s, ok := snapshotOf(from)
	if !ok {
		return errOtherEngine
	}
	e.copy(s)
	e.edited, e.contacts = true, e.contacts[:0]
	return nil
}
