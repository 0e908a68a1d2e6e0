package ffi

import (
	"errors"
	"fmt"

	"github.com/footwork-go/footwork/mover/geom"
)

type (
	vector     = [3]float64
	quaternion = [4]float64
)

// axes converts between a host's axes and units and Footwork's. In Footwork's own, it changes no bit.
type axes struct {
	from        [3]int     // which of Footwork's axes each of the host's lies along
	sign        [3]float64 // and which way
	centimetres float64    // in the host's unit
	hand        float64    // 1 for right-handed axes, and -1 for left-handed, whose yaw turns right
	facing      float64    // the yaw, in Footwork, of the host's forward
	pitch       float64    // 1 if it is positive upwards
}

var conventions = [...]axes{
	{[3]int{0, 1, 2}, vector{1, 1, 1}, 1, 1, 0, 1},         // Footwork
	{[3]int{0, 2, 1}, vector{1, 1, -1}, 100, 1, -90, 1},    // glTF
	{[3]int{0, 2, 1}, vector{1, 1, -1}, 100, 1, 90, 1},     // three.js and Godot
	{[3]int{0, 2, 1}, vector{-1, 1, -1}, 100, -1, -90, -1}, // Unity
	{[3]int{0, 1, 2}, vector{1, -1, 1}, 1, -1, 0, 1},       // Unreal
}

const gltfAxes = 1

func axesOf(number int32) (*axes, error) {
	if number < 0 || int(number) >= len(conventions) {
		return nil, fmt.Errorf("%d is none of the FW_AXES", number)
	}
	return &conventions[number], nil
}

var errNotFinite = errors.New("a number is NaN or infinite")

func finite(numbers ...float64) error {
	for _, x := range numbers {
		if !geom.Finite(x) {
			return errNotFinite
		}
	}
	return nil
}

func (a *axes) directionOut(v geom.Vec3) vector {
	own := vector{v.X, v.Y, v.Z}
	return vector{own[a.from[0]] * a.sign[0], own[a.from[1]] * a.sign[1], own[a.from[2]] * a.sign[2]}
}

func (a *axes) out(v geom.Vec3) vector {
	return a.directionOut(geom.V(v.X/a.centimetres, v.Y/a.centimetres, v.Z/a.centimetres))
}

func (a *axes) directionIn(v vector) geom.Vec3 {
	var own vector
	for i, axis := range a.from {
		own[axis] = v[i] * a.sign[i]
	}
	return geom.V(own[0], own[1], own[2])
}

func (a *axes) in(v vector) geom.Vec3 { return a.directionIn(v).Scale(a.centimetres) }

func (a *axes) yawIn(yaw float64) float64 {
	if a.facing == 0 {
		return yaw * a.hand
	}
	return geom.Mul(yaw, a.hand) + a.facing
}

func (a *axes) yawOut(yaw float64) float64 { return geom.WrapDegrees((yaw - a.facing) * a.hand) }

func (a *axes) rotationOut(q geom.Quat) quaternion {
	v := a.directionOut(geom.V(q.X, q.Y, q.Z).Scale(a.hand))
	return quaternion{v[0], v[1], v[2], q.W}
}

func (a *axes) rotationIn(q quaternion) geom.Quat {
	v := a.directionIn(vector(q[:3])).Scale(a.hand)
	return geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: q[3]}
}

// facingOut is rotationOut for a character, whose model faces the host's forward.
func (a *axes) facingOut(q geom.Quat) quaternion {
	const halfRoot = 0.7071067811865476
	if a.facing != 0 {
		q = q.Mul(geom.Quat{Z: -halfRoot * a.facing / 90, W: halfRoot})
	}
	return a.rotationOut(q)
}

// aligned takes a vector in a character's own frame to where it would point if the character faced the host's forward.
func (a *axes) aligned(v geom.Vec3, way float64) geom.Vec3 {
	if a.facing == 0 {
		return v
	}
	left := way * a.facing / 90
	return geom.V(-left*v.Y, left*v.X, v.Z)
}

func (a *axes) localOut(v [3]float64) vector { return a.out(a.aligned(geom.FromMGL(v), 1)) }

func (a *axes) localIn(v vector) geom.Vec3 { return a.aligned(a.in(v), -1) }
