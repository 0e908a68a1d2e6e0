package mover_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func Example() {
	set, err := defs.LoadSet("cmc")
	if err != nil {
		log.Fatal(err)
	}
	level, err := world.New(world.Piece{Mesh: world.BoxMesh(geom.Box{Min: geom.V(-5000, -5000, -100), Max: geom.V(5000, 5000, 0)})})
	if err != nil {
		log.Fatal(err)
	}
	sim := mover.NewSim(level, mover.Options{})
	player, err := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{0, 0, 90}})
	if err != nil {
		log.Fatal(err)
	}
	player.Move(mgl64.Vec3{1, 0, 0})
	for range 60 {
		if err := sim.Advance(mover.Second / 60); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%s at %.0f cm/s, %.0f cm on\n", player.Mode(), player.Velocity().Len(), player.Position().X())
	// Output: walking at 600 cm/s, 517 cm on
}
