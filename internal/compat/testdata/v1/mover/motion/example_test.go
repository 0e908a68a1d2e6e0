package motion_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/world"
)

// Balloon rises until its gas is gone.
type Balloon struct {
	motion.Steering
	Lift mover.Value[float64] `unit:"cm/s" default:"200" min:"0" help:"How fast it rises."`
	Gas  mover.Value[float64] `unit:"s" default:"2" min:"0" help:"How long it can rise for."`

	Used mover.Memory[float64] // saved, hashed and rolled back with the character
}

func (b *Balloon) Propose(t *mover.Tick) mover.Proposal {
	used := b.Used.Of(t)
	if *used >= b.Gas.Get(t) {
		return mover.Proposal{Velocity: motion.Gravity(t, t.Velocity())}
	}
	*used += t.DT()
	return mover.Proposal{Velocity: t.MoveInput().Scale(100).AddScaled(t.Up(), b.Lift.Get(t))}
}

const balloonist = `
version: 1
extends: cmc
modes:
  floating: {type: balloon, lift: 300, on_land: walking}
transitions:
  let_go: {from: falling, to: floating, when: "pressed.jump"}
`

func Example() {
	registry := defs.NewRegistry()
	if err := registry.AddMode("balloon", "Rises until its gas is gone.", &Balloon{}); err != nil {
		log.Fatal(err)
	}
	loader := defs.Loader{Registry: registry, FS: fstest.MapFS{"set.yaml": {Data: []byte(balloonist)}}}
	set, err := loader.LoadSet("set.yaml")
	if err != nil {
		log.Fatal(err)
	}
	sim := mover.NewSim(&world.World{}, mover.Options{})
	player, err := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{0, 0, 100}, Mode: mover.Falling})
	if err != nil {
		log.Fatal(err)
	}
	player.Tap(mover.Jump)
	for range 60 {
		if err := sim.Advance(mover.Second / 60); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%s at %.0f cm\n", player.Mode(), player.Position().Z())
	// Output: floating at 400 cm
}
