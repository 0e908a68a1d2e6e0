// Package bodytest has the rigid bodies, sets and engines that the backends' tests share.
package bodytest

import (
	"fmt"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Block returns a box of a mass.
func Block(name string, half geom.Vec3, mass float64, at geom.Vec3, joints ...physics.Joint) world.Piece {
	return must(physics.NewPiece(name, physics.NewBody(physics.Shape{Kind: physics.Box, Half: half}, mass, at), joints...))
}

// Crate returns a cube of 60 cm, on the floor or on so many others.
func Crate(x, y float64, under int) world.Piece {
	return Block("crate", geom.V(30, 30, 30), 20, geom.V(x, y, float64(30+60*under)))
}

// Ball returns one that rolls on and on.
func Ball(at, velocity geom.Vec3) world.Piece {
	b := physics.NewBody(physics.Shape{Kind: physics.Sphere, Radius: 30}, 5, at)
	b.Velocity, b.RollingFriction, b.SpinDamping = velocity, 0, 0
	return must(physics.NewPiece("ball", b))
}

// Door returns one across X, whose middle is at a place.
func Door(x, y float64) world.Piece {
	hinge := physics.Joint{Kind: physics.Hinge, At: geom.V(x, y-60, 0), Axis: geom.Vec3{Z: 1}, Limited: true, Min: -100, Max: 100}
	return Block("door", geom.V(3, 60, 104), 30, geom.V(x, y, 106), hinge)
}

// SetText returns the YAML of cmc with a ragdoll mode, which it is in while the button Walk is held.
func SetText(physicsDriven bool) string {
	return fmt.Sprintf(`
version: 1
extends: cmc
settings: {physics_driven: %t}
modes: {ragdoll: {type: ragdoll}}
transitions:
  collapse: {from: [walking, falling], to: ragdoll, when: input.walk}
  get_up: {from: ragdoll, to: falling, when: "!input.walk"}`, physicsDriven)
}

// MoonEngine stands for a game's own engine: it gives other results than the built-in one.
func MoonEngine(c physics.Config) (physics.Engine, error) {
	c.Gravity = c.Gravity.Scale(1.0 / 6)
	return physics.New(c)
}
