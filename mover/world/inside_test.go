package world_test

import (
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func TestAPieceCountsAsAddedOnlyInItsOwnTickAndBounds(t *testing.T) {
	crate := world.Piece{Mesh: world.BoxMesh(geom.Box{Min: geom.V(-9, -9, -9), Max: geom.V(9, 9, 9)})}
	w, err := world.New()
	if err == nil {
		err = world.Editor{World: w}.Apply(10, 20, world.Edit{Body: 1, Add: &crate})
	}
	if err != nil {
		t.Fatal(err)
	}
	var view world.View
	view.Reset(w, 20)
	inside := geom.V(1, 2, 3)
	if !view.AddedAround(inside, 10) || view.AddedAround(inside, 11) || view.AddedAround(geom.V(10, 0, 0), 10) {
		t.Error("it is not added in its tick, or is added later or elsewhere")
	}
	if allocations := testing.AllocsPerRun(10, func() {
		if piece, _ := view.PieceAround(inside, 0); piece != 1 || !view.InSolid(inside) || !view.AddedAround(inside, 10) {
			t.Error("the point is not in the piece")
		}
	}); allocations != 0 {
		t.Errorf("the queries allocate %g times", allocations)
	}
}
