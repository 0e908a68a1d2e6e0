package world_test

import (
	"fmt"
	"log"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func Example() {
	floor := world.BoxMesh(geom.Box{Min: geom.V(-1000, -1000, -20), Max: geom.V(1000, 1000, 0)})
	lift := world.BoxMesh(geom.Box{Min: geom.V(-200, -200, 0), Max: geom.V(200, 200, 20)})
	w, err := world.New(
		world.Piece{Mesh: floor},
		world.Piece{Mesh: lift, Tag: "metal", Motion: world.Motion{Path: []geom.Vec3{{Z: 300}}, Speed: 100}},
	)
	if err != nil {
		log.Fatal(err)
	}

	var view world.View
	var hit world.Hit
	capsule := world.Capsule{Center: geom.V(0, 0, 500), Up: geom.V(0, 0, 1), Radius: 34, HalfHeight: 88}
	for _, at := range []world.Time{0, 2 * world.Second} {
		view.Reset(w, at)
		if view.Sweep(capsule, geom.V(0, 0, -500), &hit) {
			fmt.Printf("at %g s it lands on %s, %.0f cm up\n", at.Seconds(), w.TagName(hit.Tag), hit.Point.Z)
		}
	}
	// Output:
	// at 0 s it lands on metal, 20 cm up
	// at 2 s it lands on metal, 220 cm up
}
