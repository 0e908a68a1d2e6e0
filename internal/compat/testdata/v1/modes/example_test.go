package modes_test

import (
	"fmt"
	"log"

	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
)

// A set can be put together in Go, with no YAML.
func Example() {
	b := mover.NewBuilder("stroller")
	b.Settings.MaxWalkSpeed = 200
	b.Mode(mover.ModeSpec{Name: mover.Walking, Mode: &modes.SmoothWalking{Acceleration: mover.Const(800.0)}})
	b.Mode(mover.ModeSpec{Name: mover.Falling, Mode: &modes.Falling{}})
	set, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(set.Modes())
	// Output: [walking falling]
}
