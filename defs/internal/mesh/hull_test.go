package mesh

import (
	"math/rand/v2"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
)

// Points on a coarse lattice are often in one plane or line, and those on a sphere all count.
func TestAHullIsClosedAndHoldsEveryPoint(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 300 {
		triangles := make([]geom.Triangle, 4+trial/3)
		for i := range 3 * len(triangles) {
			p := geom.V(float64(random.IntN(5)), float64(random.IntN(5)), float64(random.IntN(5)))
			if trial%2 == 0 {
				p = geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit()
			}
			triangles[i/3][i%3] = p
		}
		edges, points := map[[2]geom.Vec3]int{}, Corners(triangles)
		for _, face := range (&marker{hullWork: maxHullWork}).hull(triangles) {
			for i, corner := range face {
				edges[[2]geom.Vec3{corner, face[(i+1)%3]}]++
			}
			for _, p := range points {
				if beyond := p.Sub(face[0]).Dot(face.Normal()); beyond > 1e-3 {
					t.Fatalf("trial %d: %v is %g beyond %v", trial, p, beyond, face)
				}
			}
		}
		for edge, count := range edges {
			if count != 1 || edges[[2]geom.Vec3{edge[1], edge[0]}] != 1 {
				t.Fatalf("trial %d: the hull is open at %v", trial, edge)
			}
		}
	}
}
