package orca

import (
	"math/rand/v2"
	"testing"

	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

func randomVec(r *rand.Rand, size float64) vec2.Vec {
	return vec2.Vec{X: size * (2*r.Float64() - 1), Y: size * (2*r.Float64() - 1)}
}

func TestAvoidanceJustGrazes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		e := Obstacle{randomVec(r, 500), randomVec(r, 900), 70}
		if e.Offset.Len() <= e.Radius {
			continue
		}
		miss := func(v vec2.Vec) float64 { return vec2.Nearest(vec2.Vec{}, v, e.Offset).Sub(e.Offset).Len() - e.Radius }
		normal, size := e.Avoidance(1, 0.1)
		way := e.Closing.Add(normal.Scale(size))
		if size > 0 {
			way = way.Unit().Scale(1000) // however long it is kept up
		}
		if after := miss(way); after < -1e-6 || after > 1e-6 || (size > 0) != (miss(e.Closing) < 0) {
			t.Fatalf("%+v: a change of %g along %v misses by %g", e, size, normal, after)
		}
	}
}

func TestSolveBeatsEverySampledVelocity(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		constraints := make([]Constraint, 1+r.IntN(6))
		for i := range constraints {
			constraints[i] = Constraint{randomVec(r, 1).Unit(), 400*r.Float64() - 300}
		}
		breach := func(v vec2.Vec) (worst float64) {
			for _, l := range constraints {
				worst = max(worst, l.Offset-v.Dot(l.Normal))
			}
			return worst
		}
		preferred := randomVec(r, 400)
		got := Solve(constraints, 0, preferred, 600)
		for range 300 {
			v := randomVec(r, 420)
			if breach(v) < breach(got)-1 || breach(v) == 0 && v.Sub(preferred).Len() < got.Sub(preferred).Len()-1e-6 || got.Len() > 600.001 {
				t.Fatalf("%v wanting %v: chose %v, but %v is better", constraints, preferred, got, v)
			}
		}
	}
}
