package jolt

// #include "shim.h"
import "C"

import (
	"runtime"
	"slices"
	"unsafe"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
)

// spec is what never changes about a body or a joint. Snapshots share it.
type spec struct {
	encoded string
	hash    uint64

	body  physics.Body // with no motion
	shape unsafe.Pointer
	mass  C.fw_mass

	joint  physics.Joint
	frames [2]C.fw_pose // on its Body and its To
}

func (s *spec) setEncoded(data []byte) {
	s.encoded = string(data)
	for _, b := range data {
		s.hash = mix(s.hash, uint64(b))
	}
}

func newBodySpec(b physics.Body) (*spec, error) {
	if err := b.Check(); err != nil {
		return nil, err
	}
	b.Motion, b.Shape.Points = physics.Motion{}, slices.Clone(b.Shape.Points)
	var points []C.fw_vec
	for _, p := range b.Shape.Points {
		points = append(points, toVec(p, cm))
	}
	var mass C.fw_mass
	shape := C.fw_shape_new(toForm(&b.Shape), unsafe.SliceData(points), C.int32_t(len(points)), &mass)
	if shape == nil {
		return nil, &physics.FieldError{Field: "points", Problem: "make a hull that is too small or too thin for Jolt"}
	}
	s := &spec{body: b, shape: shape, mass: mass}
	runtime.AddCleanup(s, func(shape unsafe.Pointer) { C.fw_shape_free(shape) }, shape)
	data, err := b.AppendBinary(nil)
	s.setEncoded(data)
	return s, err
}

func readBodySpec(data []byte) (*spec, error) {
	var b physics.Body
	if err := b.UnmarshalBinary(data); err != nil {
		return nil, err
	}
	return newBodySpec(b)
}

func (s *spec) forJolt() C.fw_body {
	b, rolling := &s.body, 0.0
	if b.Shape.Kind == physics.Sphere || b.Shape.Kind == physics.Capsule {
		rolling = b.RollingFriction * b.Shape.Radius * cm
	}
	return C.fw_body{
		mass: C.float(b.Mass), friction: C.float(b.Friction), bounce: C.float(b.Bounce), damping: C.float(b.Damping), spinDamping: C.float(b.SpinDamping),
		rolling: C.float(rolling), group: C.uint64_t(b.Group), lockRotation: C.bool(b.LockRotation), neverSleep: C.bool(b.NeverSleep),
	}
}

// spinFrom returns the radians a second that an angular impulse adds, both in the body's axes.
func (s *spec) spinFrom(angular geom.Vec3) geom.Vec3 {
	if s.body.LockRotation {
		return geom.Vec3{}
	}
	columns, v := &s.mass.inverseInertia, angular.Scale(cm*cm/s.body.Mass)
	return fromVec(columns[0], 1).Scale(v.X).AddScaled(fromVec(columns[1], 1), v.Y).AddScaled(fromVec(columns[2], 1), v.Z)
}

func newJointSpec(j physics.Joint, frames [2]C.fw_pose) (*spec, error) {
	s := &spec{joint: j, frames: frames}
	data, err := j.AppendBinary(nil)
	var out wire.Writer
	out.Block(data)
	writeWords(&out, asWords(frames[:]), nil)
	s.setEncoded(out.Bytes)
	return s, err
}

func readJointSpec(data []byte) (*spec, error) {
	var j physics.Joint
	var frames [2]C.fw_pose
	in := wire.Reader{Bytes: data}
	in.Fail(j.UnmarshalBinary(in.Block()))
	copy(frames[:], fromWords[C.fw_pose](readWords(&in, nil)))
	if in.Require(isSoundPose(frames[0]) && isSoundPose(frames[1])); in.Finish() != nil {
		return nil, in.Err
	}
	return newJointSpec(j, frames)
}
