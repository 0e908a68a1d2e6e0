package grid_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/grid"
)

func TestSearchFindsWhatTestingEveryBoxDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	random := func() geom.Box {
		point := func(most int) geom.Vec3 { // whole numbers, so that boxes often just touch
			return geom.V(float64(r.IntN(most)), float64(r.IntN(most)), float64(r.IntN(most))).Scale(8)
		}
		corner := point(100).Sub(geom.V(400, 400, 400))
		return geom.Box{Min: corner, Max: corner.Add(point(int(math.Pow(300, r.Float64()))))}
	}
	var g grid.Grid
	boxes := make([]geom.Box, 300)
	g.Reset(len(boxes))
	for i := range boxes {
		boxes[i] = random()
		g.Set(int32(i), boxes[i])
	}
	for range 3000 {
		moved, query := r.IntN(len(boxes)), random()
		boxes[moved] = random()
		g.Set(int32(moved), boxes[moved])
		var want []int32
		for i, box := range boxes {
			if box.Overlaps(query) {
				want = append(want, int32(i))
			}
		}
		if got := g.Search(&query, nil); !slices.Equal(got, want) {
			t.Fatalf("%v finds %v, want %v", query, got, want)
		}
	}
}
