package geom_test

import (
	"fmt"

	"github.com/footwork-go/footwork/mover/geom"
)

func Example() {
	facing := geom.AxisAngle(geom.V(0, 0, 1), 30).Rotate(geom.V(1, 0, 0))
	wall := geom.V(-1, 0, 0)
	slide := facing.Scale(600).Flatten(wall)
	fmt.Printf("%.0f cm/s at %.0f°\n", slide.Len(), geom.Atan2(slide.Y, slide.X))
	// Output: 300 cm/s at 90°
}
