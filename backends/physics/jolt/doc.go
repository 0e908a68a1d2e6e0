// Package jolt moves Footwork's rigid bodies with Jolt Physics 5.5, in place of the built-in engine.
//
// It is a module of its own, since it needs cgo and Jolt's shared library:
//
//	micromamba create -p ~/jolt -c conda-forge jolt-physics=5.5.0
//	export CGO_CXXFLAGS="-I$HOME/jolt/include" CGO_LDFLAGS="-L$HOME/jolt/lib -Wl,-rpath,$HOME/jolt/lib"
//
// A Jolt that you build yourself must be a Distribution build in single precision, with
// CROSS_PLATFORM_DETERMINISTIC and the object stream on.
//
// Jolt finds and solves the contacts and joints, sweeps fast bodies, measures what is under water and
// puts islands to sleep. It reads the level's triangles from the step's world as it needs them.
// Snapshots are kept in Go, with Jolt's contact cache, so a restored engine gives the same bits again
// and another engine can carry on from a delta.
//
// Unlike the built-in engine, it allocates in a step, and does not run in a browser. Its numbers have
// single precision, so keep bodies within a few km of the origin. Peers must run the same build.
package jolt

/*
#cgo CXXFLAGS: -std=c++17 -O2 -fno-rtti -fno-exceptions -DNDEBUG -DJPH_SHARED_LIBRARY -DJPH_CROSS_PLATFORM_DETERMINISTIC -DJPH_OBJECT_STREAM
#cgo amd64 CXXFLAGS: -mavx2
#cgo LDFLAGS: -lJolt
*/
import "C"
