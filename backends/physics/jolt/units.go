package jolt

// #include "shim.h"
import "C"

import (
	"math"
	"unsafe"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
)

// Footwork's cm and degrees in Jolt's metres and radians.
const (
	cm     = 0.01
	degree = math.Pi / 180
)

func toVec(v geom.Vec3, unit float64) C.fw_vec {
	return C.fw_vec{C.float(v.X * unit), C.float(v.Y * unit), C.float(v.Z * unit)}
}

func fromVec(v C.fw_vec, unit float64) geom.Vec3 {
	return geom.V(float64(v.x)/unit, float64(v.y)/unit, float64(v.z)/unit)
}

func toPose(p geom.Pose) C.fw_pose {
	q := p.Rotation.Unit()
	return C.fw_pose{toVec(p.Position, cm), C.fw_quat{C.float(q.X), C.float(q.Y), C.float(q.Z), C.float(q.W)}}
}

func fromQuat(q C.fw_quat) geom.Quat {
	return geom.Quat{X: float64(q.x), Y: float64(q.y), Z: float64(q.z), W: float64(q.w)}
}

func fromPose(p C.fw_pose) geom.Pose {
	return geom.Pose{Position: fromVec(p.position, cm), Rotation: fromQuat(p.rotation).Unit()}
}

func toBounds(b geom.Box) C.fw_bounds { return C.fw_bounds{toVec(b.Min, cm), toVec(b.Max, cm)} }

func fromBounds(b C.fw_bounds) geom.Box {
	return geom.Box{Min: fromVec(b.min, cm), Max: fromVec(b.max, cm)}
}

func toForm(s *physics.Shape) C.fw_form {
	half := s.Half
	if s.Kind != physics.Box {
		half = geom.V(s.Radius, s.Radius, s.Radius)
	}
	if s.Kind == physics.Capsule {
		half.Z = s.HalfHeight
	}
	return C.fw_form{C.int32_t(s.Kind), toVec(half, cm)}
}

// The shim's states are made of 32-bit numbers, with no padding.

func sizeInWords[T any]() int { return int(unsafe.Sizeof(*new(T)) / 4) }

func asWords[T any](items []T) []uint32 {
	return unsafe.Slice((*uint32)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*sizeInWords[T]())
}

func fromWords[T any](words []uint32) []T {
	if len(words) < sizeInWords[T]() {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&words[0])), len(words)/sizeInWords[T]())
}
