package oracle_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/footwork-go/footwork/internal/soak/oracle"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func TestItAgreesWithTheWorldsOwnQueries(t *testing.T) {
	dice := rand.New(rand.NewPCG(1, 2))
	vec := func(r float64) geom.Vec3 {
		return geom.V(dice.NormFloat64(), dice.NormFloat64(), dice.NormFloat64()).Scale(r)
	}
	var pieces []world.Piece
	for i := range 30 {
		pieces = append(pieces, world.Piece{
			Mesh:   world.BoxMesh(geom.Box{Max: vec(100)}),
			Pose:   geom.Pose{Position: vec(200), Rotation: geom.AxisAngle(vec(1).Unit(), float64(i%3*50))},
			Motion: world.Motion{Spin: float64(i % 2 * 40)},
		})
	}
	w, err := world.New(pieces...)
	if err != nil {
		t.Fatal(err)
	}
	level, overlaps, crossings := oracle.New(w), 0, 0
	var view world.View
	var hit world.Hit
	view.Reset(w, world.Second)
	for range 2000 {
		c, delta, want := world.Capsule{Center: vec(200), Up: vec(1).Unit(), Radius: 34, HalfHeight: 88}, vec(100), 0.0
		for _, contact := range view.Overlap(c, nil) {
			want, overlaps = max(want, min(contact.Depth, c.Radius)), overlaps+1
		}
		if got := level.Depth(oracle.SolidOf(c.Shape()), world.Second); math.Abs(got-want) > 1e-5 {
			t.Fatalf("%v overlaps by %g, want %g", c, got, want)
		}
		crosses := level.Crosses(c.Center, c.Center.Add(delta), world.Second, world.Second)
		if crosses != view.Ray(c.Center, delta, &hit) {
			t.Fatalf("%v along %v: crosses is %v", c.Center, delta, crosses)
		}
		if crosses {
			crossings++
		}
	}
	if overlaps < 100 || crossings < 100 {
		t.Errorf("%d overlaps and %d crossings test too little", overlaps, crossings)
	}
}
