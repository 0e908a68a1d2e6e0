package examples_test

import (
	"fmt"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func Example_shape() {
	b := mover.NewBuilder("cart")
	b.Shape(mover.Shape{Kind: world.BoxShape, Length: 220, Width: 80, Height: 160})
	b.Settings.AlignToFloor = true

	b.Mode(mover.ModeSpec{Name: "flying", Mode: &modes.Flying{}})
	sim, _, _ := start()
	shape := must(sim.Join(must(b.Build()), mover.Spawn{Position: geom.V(0, 0, 2000).MGL()})).State().Shape()
	fmt.Println(shape.Kind == world.BoxShape, shape.Half.X, shape.Half.Z)
	// Output: true 110 80
}

func Example_mount() {
	sim, horse, _ := start()
	set := must(playtest.Load("modes: {seated: {type: seated}}"))
	rider := must(sim.Join(set, mover.Spawn{Position: geom.V(-300, 200, 90.15).MGL()}))

	check(rider.Mount(horse, mover.Seat{Offset: geom.V(-20, 0, 120), Steers: true}))
	check(sim.Advance(mover.Second / 60))
	fmt.Println(rider.Seated(), rider.Base() == horse) // true true
	rider.Dismount()

	check(sim.Advance(mover.Second / 60))
	fmt.Println(rider.Seated())
	// Output:
	// true true
	// false
}
