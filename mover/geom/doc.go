// Package geom has the vectors, rotations and functions of the simulation.
// Every result has the same bits on every machine.
//
// Start with [Vec3] and [Quat]. Angles are in degrees, axes are right-handed,
// and yaw 0 faces +X with Z up.
//
// Go may fuse a*b + c into one instruction on some CPUs, which rounds
// differently, and most of package math differs between targets. So use the
// methods and functions here, and write a scalar product that feeds a sum as
// [Mul](a, b) + c.
package geom
