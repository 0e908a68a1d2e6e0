package world_test

import (
	"sync"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Among small triangles, a view keeps its cache in the scratch space. With -race, this shows any look back at the one that it has left.
func TestViewsThatSwapTheirScratchSpaceKeepNothingOfIt(t *testing.T) {
	floor := sheet(40, func(i, j float64) geom.Vec3 { return geom.V((i-20)*15, (j-20)*15, 0) })
	w, err := world.New(world.Piece{Mesh: mesh(t, floor...)})
	must(t, err)
	var views [2]world.View
	scratches := [...]*world.Scratch{world.NewScratch(), world.NewScratch()}
	for round := range 6 {
		var workers sync.WaitGroup
		for i := range views {
			workers.Go(func() {
				v, c, down := &views[i], upright(geom.V(float64(200*i-100), 0, 100)), geom.V(0, 0, -30)
				v.Share(scratches[(i+round)%2])
				v.Reset(w, 0)
				var got, want world.Hit
				if v.Sweep(c, down, &got); !viewOf(w, 0).Sweep(c, down, &want) || got != want {
					t.Errorf("round %d, view %d: got %+v, want %+v", round, i, got, want)
				}
			})
		}
		workers.Wait()
	}
}
