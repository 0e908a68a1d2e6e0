package layered_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/layered"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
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

// A warp window brings the feet to a target, however far the path itself goes.
func ExampleRootMotion() {
	attack := &layered.RootMotion{
		Path:   anim.Path{{At: 0}, {At: 1, Offset: geom.V(150, 0, 0)}},
		Warp:   []layered.WarpWindow{{From: 0.2, To: 1, Target: mover.Const(geom.V(300, 100, 0))}},
		Events: []layered.PathEvent{{At: 0.8, Name: "blow"}},
	}
	b := mover.NewBuilder("hero")
	b.Mode(mover.ModeSpec{Name: "flying", Mode: &modes.Flying{}})
	b.Rule(mover.Rule{Name: "attack", Do: []mover.Effect{&effects.Layer{Move: attack}}})
	set, _ := b.Build()
	level, _ := world.New()
	sim := mover.NewSim(level, mover.Options{})
	hero, _ := sim.Join(set, mover.Spawn{})
	_ = hero.Trigger("attack", nil)
	for tick := range 10 {
		_ = sim.Advance(mover.Second / 10)
		for _, e := range hero.Events() {
			fmt.Println(tick, e.Kind, e.Name)
		}
	}
	fmt.Printf("%.0f, %.0f\n", hero.Position().X(), hero.Position().Y())
	// Output:
	// 7 custom blow
	// 9 move_ended attack
	// 300, 100
}
