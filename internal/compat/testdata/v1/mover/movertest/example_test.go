package movertest_test

import (
	"fmt"

	"github.com/footwork-go/footwork/mover/movertest"
)

// A floor, a kerb 20 cm high at x=200, and a ramp from there, for [movertest.Start].
func ExampleProfile() {
	ground := movertest.Profile(-500, 0, 200, 0, 200, 20, 600, 220)
	bounds := ground.Mesh.Bounds()
	fmt.Println(ground.Mesh.Len(), "triangles, up to", bounds.Max.Z, "cm")
	// Output: 6 triangles, up to 220 cm
}
