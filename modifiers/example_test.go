package modifiers_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/modifiers"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/transitions"
)

// A crouch that also halves the acceleration.
func Example() {
	b := mover.NewBuilder("hero")
	b.Mode(mover.ModeSpec{Name: mover.Walking, Mode: &modes.Walking{}})
	b.Modifier(mover.ModifierSpec{
		Name:     "crouching",
		While:    transitions.Held(mover.Crouch),
		Changes:  []mover.Change{modifiers.Multiply("max_acceleration", mover.Const(0.5))},
		Modifier: &modifiers.Stance{},
	})
	set, err := b.Build()
	if err != nil {
		panic(err)
	}
	level, _ := world.New(movertest.Floor())
	sim := mover.NewSim(level, mover.Options{})
	hero, _ := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{0, 0, 90.15}})

	hero.Hold(mover.Crouch, true)
	_ = sim.Advance(mover.Second / 60)
	fmt.Println(hero.State().Crouched(), hero.State().Capsule().HalfHeight)
	// Output: true 40
}
