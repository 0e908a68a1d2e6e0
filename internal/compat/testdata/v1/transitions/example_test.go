package transitions_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/transitions"
)

// Pressing jump at a run takes off into flight.
func Example() {
	b := mover.NewBuilder("hero")
	b.Mode(mover.ModeSpec{Name: mover.Walking, Mode: &modes.Walking{}})
	b.Mode(mover.ModeSpec{Name: "flying", Mode: &modes.Flying{}})
	b.Rule(mover.Rule{
		Name: "take_off", To: "flying", Spends: mover.Jump,
		When: transitions.All(transitions.Pressed(mover.Jump), transitions.FasterThan(500)),
	})
	set, err := b.Build()
	if err != nil {
		panic(err)
	}
	level, _ := world.New(movertest.Floor())
	sim := mover.NewSim(level, mover.Options{})
	hero, _ := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{0, 0, 90.15}})

	hero.Move(mgl64.Vec3{1, 0, 0})
	for range 2 {
		hero.Tap(mover.Jump)
		for range 30 {
			_ = sim.Advance(mover.Second / 60)
		}
		fmt.Println(hero.Mode())
	}
	// Output:
	// walking
	// flying
}
