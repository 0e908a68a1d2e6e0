// Game is a game loop with one character, who runs up the course's stairs and jumps.
package main

import (
	"fmt"
	"time"

	"github.com/footwork-go/footwork/backends/fixed"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

func main() {
	level := must(defs.LoadLevel("course"))   // or a .glb, .obj or .yaml file
	set := must(defs.LoadSet("third_person")) // or your own hero.yaml
	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	hero := must(sim.Join(set, level.Spawn()))
	loop := must(fixed.New(sim, fixed.Options{TickRate: 60}))
	for frame := range 6 * 144 { // a display at 144 Hz
		hero.Move([3]float64{1, 0, 0}) // read the stick and the buttons
		hero.Hold(mover.Jump, frame == 4*144)
		must(0, loop.Update(time.Second/144))
		for _, event := range loop.Events() {
			if event.Kind == mover.EventLanded { // play a sound
				fmt.Printf("thud at %.0f cm/s\n", event.Value)
			}
		}
		if pose := loop.Pose(hero); frame%144 == 143 { // draw the model at pose.Matrix()
			fmt.Printf("%s at %.0f\n", hero.Mode(), pose.Feet)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
