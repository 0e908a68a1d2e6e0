package world_test

import (
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// A shape that slides from touch to touch lives among ties and grazes, where a bound that is a little too tight would show.
func TestCullingChangesNoBitOfASlide(t *testing.T) {
	for seed := range *scenes {
		d := newRandom(seed)
		around, cell := d.place().Scale(float64(1+99*d.IntN(2))), [...]float64{12, 40, 150, 5000}[seed%4]
		steps := sheet(24, func(i, j float64) geom.Vec3 {
			return around.Add(geom.V((i-12)*cell, (j-12)*cell, float64(d.IntN(3)/2*20-150)))
		})
		w := d.level(t, around)
		must(t, edit(w).Apply(-tick, 0, world.Edit{Body: edit(w).NextID(), Add: &world.Piece{Mesh: mesh(t, steps...)}}))
		kernels := [...]*world.View{viewOf(w, 0), viewOf(w, 0).WithoutSIMD()}
		plain, c := viewOf(w, 0).WithoutCuller(), new(upright(around).Shape())
		moves := 300
		if seed%5 == 0 {
			c, moves = d.flatShape(around), 70
		}
		var last world.Hit
		for step := range moves {
			delta := d.vec(40).Add(geom.V(0, 0, -20)).Flatten(last.Normal.Scale(float64(d.IntN(2))))
			want := queryAll(func() *world.View { return plain }, c, delta)
			for kernel, culled := range kernels {
				if got := queryAll(func() *world.View { return culled }, c, delta); got != want {
					t.Fatalf("seed %d, step %d, kernel %d:\nculled %+v\n plain %+v", seed, step, kernel, got, want)
				}
			}
			if last = want.sweep; last.Body != 0 {
				delta = delta.Scale(last.Fraction)
			}
			if c = movedShape(c, delta); step%60 == 59 {
				c.Center = around.Add(d.vec(100))
			}
		}
	}
}
