package layered_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/layered"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// A dash of 300 cm, which game code triggers by name.
func Example() {
	dash := &layered.LinearVelocity{
		Layer:    mover.Layer{Duration: mover.Const(0.2), Mix: mover.OverrideVelocity, Finish: mover.FinishSet},
		Velocity: mover.Func(func(t *mover.Tick) geom.Vec3 { return t.Forward().Scale(1500) }),
	}
	b := mover.NewBuilder("hero")
	b.Mode(mover.ModeSpec{Name: mover.Walking, Mode: &modes.Walking{}})
	b.Rule(mover.Rule{Name: "dash", Do: []mover.Effect{&effects.Layer{Move: dash}}})
	set, err := b.Build()
	if err != nil {
		panic(err)
	}
	level, _ := world.New(movertest.Floor())
	sim := mover.NewSim(level, mover.Options{})
	hero, _ := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{0, 0, 90.15}})

	_ = hero.Trigger("dash", nil)
	for range 60 {
		_ = sim.Advance(mover.Second / 60)
	}
	fmt.Printf("%.0f cm\n", hero.Position().X())
	// Output: 300 cm
}
