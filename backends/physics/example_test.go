package physics_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/physics"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	engine "github.com/footwork-go/footwork/mover/physics"
)

// An engine takes 50 steps a second. It then learns that the hero jumped ten steps ago.
func Example() {
	level := must(defs.LoadLevel("physics_yard"))
	sim := mover.NewSim(level.NewWorld(), mover.Options{Physics: engine.New}) // or jolt.New, or the game's own
	hero := must(sim.Join(must(defs.LoadSet("cmc")), level.Spawn()))
	liaison := must(physics.New(sim, physics.Options{TickRate: 50, History: 25}))

	onFixedStep := func() {
		hero.Move(mgl64.Vec3{1, 0, 0})
		if err := liaison.Step(); err != nil {
			log.Print(err)
		}
	}
	for range 50 {
		onFixedStep()
	}
	fmt.Println(hero.Mode())

	_, frame := liaison.Saved(40)
	frame.Inputs[0].Input.Buttons |= mover.Jump
	if err := liaison.Resimulate(40); err != nil {
		log.Print(err)
	}
	fmt.Printf("%s, and drawn %.0f cm up\n", hero.Mode(), liaison.Pose(hero, 0.5).Feet.Z())
	// Output:
	// walking
	// falling, and drawn 64 cm up
}
