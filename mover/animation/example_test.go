package animation_test

import (
	"fmt"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/fixed"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func Example() {
	sim := mover.NewSim(must(world.New(movertest.Floor())), mover.Options{})
	hero, loop := must(sim.Join(must(defs.LoadSet("third_person")), mover.Spawn{Position: mgl64.Vec3{0, 0, 92}})), must(fixed.New(sim, fixed.Options{TickRate: 60}))
	hero.Move(mgl64.Vec3{1, 0, 0})
	for range 5 {
		must(0, loop.Update(time.Second/5))
	}
	blend := func(gait string, forward, left float64) { fmt.Printf("%s at %.0f and %.0f\n", gait, forward, left) }
	seekClip := func(name string, playhead float64) { fmt.Println(name, playhead) }

	data := loop.Animation(hero) // online: client.Animation(id), for the player and for others
	blend(data.Gait, data.Velocity.X(), data.Velocity.Y())
	for _, move := range data.Moves {
		seekClip(move.Name, move.Playhead)
	}

	forecast := data.Predict()
	inHalfASecond := forecast.Future[4].Offset

	fmt.Printf("%.0f cm ahead\n", inHalfASecond.X())
	// Output:
	// run at 500 and 0
	// 250 cm ahead
}
