package avoid

import (
	"math/rand/v2"
	"testing"

	"github.com/footwork-go/footwork/mover/nav/internal/flat"
)

func randomVec(r *rand.Rand, size float64) flat.Vec {
	return flat.Vec{X: size * (2*r.Float64() - 1), Y: size * (2*r.Float64() - 1)}
}

func TestEscapeJustGrazes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		e := Encounter{randomVec(r, 500), randomVec(r, 900), 70}
		if e.Offset.Len() <= e.Radius {
			continue
		}
		miss := func(v flat.Vec) float64 { return flat.Nearest(flat.Vec{}, v, e.Offset).Sub(e.Offset).Len() - e.Radius }
		normal, size := e.Escape(1, 0.1)
		way := e.Closing.Add(normal.Scale(size))
		if size > 0 {
			way = way.Unit().Scale(1000) // however long it is kept up
		}
		if after := miss(way); after < -1e-6 || after > 1e-6 || (size > 0) != (miss(e.Closing) < 0) {
			t.Fatalf("%+v: a change of %g along %v misses by %g", e, size, normal, after)
		}
	}
}

func TestChooseBeatsEverySampledVelocity(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		limits := make([]Limit, 1+r.IntN(6))
		for i := range limits {
			limits[i] = Limit{randomVec(r, 1).Unit(), 400*r.Float64() - 300}
		}
		breach := func(v flat.Vec) (worst float64) {
			for _, l := range limits {
				worst = max(worst, l.Least-v.Dot(l.Normal))
			}
			return worst
		}
		want := randomVec(r, 400)
		got := Choose(limits, 0, want, 600)
		for range 300 {
			v := randomVec(r, 420)
			if breach(v) < breach(got)-1 || breach(v) == 0 && v.Sub(want).Len() < got.Sub(want).Len()-1e-6 || got.Len() > 600.001 {
				t.Fatalf("%v wanting %v: chose %v, but %v is better", limits, want, got, v)
			}
		}
	}
}
