package replay

import (
	"testing"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func TestAProxyOfAnyShapeIsRecordedExactly(t *testing.T) {
	capsule := world.Capsule{Center: geom.V(1, 2, 3), Up: geom.V(0, 0, 1), Radius: 34, HalfHeight: 88}.Shape()
	box := world.Shape{Kind: world.BoxShape, Center: geom.V(1, 2, 3), Forward: geom.V(0.6, 0, 0.8), Up: geom.V(-0.8, 0, 0.6), Half: geom.V(110, 40, 80)}
	for _, p := range []mover.Proxy{{ID: 3, Shape: capsule, Layers: 1}, {ID: 4, Shape: box, Up: geom.V(0, 0, 1), Base: 7}, {ID: 5, Shape: capsule, Up: geom.V(0, 1, 0)}} {
		var w wire.Writer
		writeProxy(&w, &p)
		r := wire.Reader{Bytes: w.Bytes}
		if got := readProxy(&r); got != p || r.Finish() != nil {
			t.Errorf("%+v was read as %+v, %v", p, got, r.Err)
		}
	}
}
