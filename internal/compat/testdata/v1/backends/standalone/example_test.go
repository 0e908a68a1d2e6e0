package standalone_test

import (
	"fmt"
	"log"
	"time"

	"github.com/footwork-go/footwork/backends/standalone"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

func start() (*mover.Sim, *mover.Component) {
	level := must(defs.LoadLevel("course"))
	sim := mover.NewSim(level.NewWorld(), mover.Options{})
	return sim, must(sim.Join(must(defs.LoadSet("cmc")), level.Spawn()))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func Example() {
	sim, hero := start()
	loop := standalone.New(sim, standalone.Options{})

	hero.Tap(mover.Jump)
	for frame := range 60 {
		if err := loop.Update(time.Duration(5+frame%30) * time.Millisecond); err != nil {
			log.Print(err)
		}
		for _, event := range loop.Events() {
			if event.Kind == mover.EventApex {
				fmt.Printf("rose %.1f cm\n", event.Point.Z-90.15)
			}
		}
	}
	// Output: rose 90.0 cm
}
