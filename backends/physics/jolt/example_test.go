package jolt_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/physics"
	"github.com/footwork-go/footwork/backends/physics/jolt"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// The hero walks into a crate, which Jolt moves.
func Example() {
	level := must(defs.LoadLevel("physics_yard"))
	sim := mover.NewSim(level.NewWorld(), mover.Options{Physics: jolt.New})
	hero := must(sim.Join(must(defs.LoadSet("cmc")), level.Spawn()))
	liaison := must(physics.New(sim, physics.Options{}))
	for range 120 {
		hero.Move(mgl64.Vec3{1, 0, 0})
		if err := liaison.Step(); err != nil {
			log.Print(err)
		}
	}
	for id, piece := range sim.World().Pieces(sim.Now()) {
		if crate, _ := sim.Bodies().Motion(id); piece.Name == "crate" {
			fmt.Printf("the crate goes at %.0f m/s\n", crate.Velocity.X/100)
		}
	}
	// Output: the crate goes at 6 m/s
}
