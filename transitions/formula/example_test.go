package formula_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/transitions/formula"
)

// Pressing jump at a run takes off into flight.
func Example() {
	b := mover.NewBuilder("hero")
	b.Mode(mover.ModeSpec{Name: mover.Walking, Mode: &modes.Walking{}})
	b.Mode(mover.ModeSpec{Name: "flying", Mode: &modes.Flying{}})

	mover.NewVar(b, mover.VarSpec[float64]{Name: "fuel", Start: 50})
	f := formula.New(b)
	b.Rule(mover.Rule{
		Name: "take_off", To: "flying", Spends: mover.Jump,
		When: f.Bool("pressed.jump && fuel > 0 && speed > settings.max_walk_speed / 2"),
	})

	set, err := b.Build()
	if err != nil {
		log.Fatal(err)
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

func Example_mistake() {
	b := mover.NewBuilder("hero")
	b.Mode(mover.ModeSpec{Name: "flying", Mode: &modes.Flying{}})
	mover.NewVar(b, mover.VarSpec[float64]{Name: "fuel"})
	b.Modifier(mover.ModifierSpec{Name: "fuelled", While: formula.New(b).Bool("fule > 0")})

	_, err := b.Build()
	fmt.Println(err)
	// Output: set "hero": formula "fule > 0", column 1: unknown name "fule"; did you mean "fuel"?
}
