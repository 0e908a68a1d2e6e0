package fixed_test

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/fixed"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// A 30 Hz simulation is drawn evenly at 120 frames a second.
func Example() {
	level := must(defs.LoadLevel("course"))
	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	hero := must(sim.Join(must(defs.LoadSet("cmc")), level.Spawn()))
	loop := must(fixed.New(sim, fixed.Options{TickRate: 30}))

	for frame := range 64 {
		hero.Move(mgl64.Vec3{1, 0, 0})
		if err := loop.Update(time.Second / 120); err != nil {
			log.Print(err)
		}
		if frame >= 60 {
			fmt.Printf("tick %d: drawn at x = %.0f\n", sim.Tick(), loop.Pose(hero).Feet.X())
		}
	}
	// Output:
	// tick 15: drawn at x = -93
	// tick 15: drawn at x = -88
	// tick 15: drawn at x = -83
	// tick 16: drawn at x = -78
}
