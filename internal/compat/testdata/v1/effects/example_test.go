package effects_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// A blink that uses up a charge, and tells the game so.
func Example() {
	b := mover.NewBuilder("hero")
	b.Mode(mover.ModeSpec{Name: mover.Walking, Mode: &modes.Walking{}})
	charges := mover.NewVar(b, mover.VarSpec[float64]{Name: "charges", Start: 3})
	b.Rule(mover.Rule{Name: "blink", Do: []mover.Effect{
		&effects.Teleport{Position: mover.Func(func(t *mover.Tick) geom.Vec3 { return t.Position().AddScaled(t.Forward(), 500) })},
		effects.SetVar(charges, mover.Func(func(t *mover.Tick) float64 { return charges.Get(t) - 1 })),
		&effects.Emit{Name: "blinked", Value: mover.Func(charges.Get)},
	}})
	set, err := b.Build()
	if err != nil {
		panic(err)
	}
	level, _ := world.New(movertest.Floor())
	sim := mover.NewSim(level, mover.Options{})
	hero, _ := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{0, 0, 90.15}})

	_ = hero.Trigger("blink", nil)
	_ = sim.Advance(mover.Second / 60)
	for _, e := range hero.Events() {
		if e.Kind == mover.EventCustom {
			fmt.Printf("%s to x = %.0f, with %g charges left\n", e.Name, e.Point.X, e.Value)
		}
	}
	// Output: blinked to x = 500, with 2 charges left
}
