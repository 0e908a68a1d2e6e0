package workers_test

import (
	"fmt"
	"log"

	"github.com/footwork-go/footwork/backends/workers"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

func Example() {
	pool := workers.New(0) // a worker for each core
	defer pool.Close()

	sim := mover.NewSim(must(world.New()), pool.Options())
	if err := sim.Advance(mover.Second / 60); err != nil {
		log.Fatal(err)
	}
	fmt.Println(sim.Tick())
	// Output: 1
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
