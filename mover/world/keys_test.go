package world_test

import (
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func TestAPieceFollowsItsKeysInALoop(t *testing.T) {
	up := geom.V(0, 0, 1)
	deck := world.Piece{
		Mesh: world.BoxMesh(geom.Box{Min: geom.V(400, -50, -10), Max: geom.V(600, 50, 0)}), Pose: geom.Pose{Position: geom.V(1000, 0, 0)},
		Motion: world.Motion{Keys: []world.Key{{}, {At: 2, Offset: up.Scale(200), Turn: geom.AxisAngle(up, 90)}, {At: 3}}},
	}
	made, err := world.New(deck)
	if err != nil {
		t.Fatal(err)
	}
	var w world.World
	if data, _ := made.MarshalBinary(); w.UnmarshalBinary(data) != nil {
		t.Fatal("it does not decode")
	}
	for _, seconds := range []float64{1, 4, -2} {
		var view world.View
		var hit world.Hit
		over := geom.V(1353.553, 353.553, 300)
		if view.Reset(&w, world.Seconds(seconds)); !view.Ray(over, up.Scale(-400), &hit) || hit.Fraction != 0.5 {
			t.Errorf("at %g s: %+v", seconds, hit)
		}
		if got := w.VelocityAt(1, over, world.Seconds(seconds)); got.Distance(geom.V(-277.68, 277.68, 100)) > 0.01 {
			t.Errorf("at %g s it moves at %v", seconds, got)
		}
	}
	for _, keys := range [][]world.Key{{{}}, {{At: 1}, {At: 2}}, {{}, {At: 2}, {At: 1}}, {{}, {At: 1, Offset: up.Scale(1e99)}}} {
		deck.Motion.Keys = keys
		if _, err := world.New(deck); err == nil {
			t.Errorf("%v is accepted", keys)
		}
	}
}
