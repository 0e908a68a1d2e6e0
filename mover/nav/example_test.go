package nav_test

import (
	"fmt"
	"log"
	"math"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

func Example() {
	files := defs.Loader{FS: fstest.MapFS{"yard.yaml": {Data: []byte(`
- box: {min: [-1000, -1000, -10], max: [1000, 1000, 0]}
- box: {min: [-20, -500, 0], max: [20, 500, 200]}
- navmesh: auto
`)}}}
	yard, err := files.LoadLevel("yard.yaml")
	if err != nil {
		log.Fatal(err)
	}
	set, err := files.LoadSet("crowd")
	if err != nil {
		log.Fatal(err)
	}
	sim := mover.NewSim(yard.NewWorld(), mover.Options{})
	guard, err := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{-500, 0, 90}})
	if err != nil {
		log.Fatal(err)
	}

	crowd, err := nav.NewCrowd(sim)
	if err != nil {
		log.Fatal(err)
	}
	if err := crowd.Agent(guard).GoTo(mgl64.Vec3{500, 0, 0}); err != nil {
		log.Fatal(err)
	}
	for range 300 {
		for _, e := range crowd.Steer() {
			fmt.Printf("%s after %.0f s\n", e.Kind, sim.Now().Seconds())
		}
		if err := sim.Advance(mover.Second / 60); err != nil {
			log.Fatal(err)
		}
	}
	// Output: arrived after 3 s
}

func ExampleAgent_SetCost() {
	sim := mover.NewSim(field(), mover.Options{})
	sim.Edit(world.Edit{Add: &world.Piece{Tag: "fire", Region: &world.Region{Box: geom.Box{Min: geom.V(0, -3000, 0), Max: geom.V(100, 3000, 100)}}}})
	crowd, guard := must(nav.NewCrowd(sim)), must(sim.Join(sets[mover.Walking], mover.Spawn{Position: mgl64.Vec3{-500, 0, 90}}))

	if err := crowd.Agent(guard).SetCost("fire", math.Inf(1)); err != nil {
		log.Fatal(err)
	}

	if err := crowd.Agent(guard).GoTo(mgl64.Vec3{500, 0, 0}); err != nil {
		log.Fatal(err)
	}
	for range 300 {
		for _, e := range crowd.Steer() {
			fmt.Printf("%s: %s\n", e.Kind, e.Detail)
		}
		if err := sim.Advance(mover.Second / 60); err != nil {
			log.Fatal(err)
		}
	}
	// Output: stuck: no path
}
