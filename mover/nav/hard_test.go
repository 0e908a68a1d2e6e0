package nav_test

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
)

// soup returns triangles on a coarse lattice, so that many share, overlap or nearly touch.
func soup(r *rand.Rand, spacing float64) []geom.Triangle {
	triangles := make([]geom.Triangle, 1+r.IntN(60))
	for i := range triangles {
		for j := range 3 {
			corner := geom.V(float64(r.IntN(5)), float64(r.IntN(5)), float64(r.IntN(3))/8).Scale(spacing)
			triangles[i][j] = corner.Add(geom.V(float64(r.IntN(4)/3)*1.2, 0, 0))
		}
	}
	return triangles
}

func FuzzTriangleSoup(f *testing.F) {
	for seed := range uint64(120) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		r := rand.New(rand.NewPCG(seed, 9))
		m, err := nav.FromTriangles(soup(r, []float64{2, 100}[seed%2]), 45)
		if seed%8 == 0 {
			m, err = nav.Build(soup(r, 200), nav.DefaultWalker())
		}
		if err != nil {
			return
		}
		next, _ := randomSpots(m, seed)
		for range 30 {
			from, to := next(), next()
			if path := m.Path(from, to); len(path) < 2 || path[len(path)-1] != to.Position || !geom.Finite(length(path)) {
				t.Fatalf("from %v to %v: %v", from, to, path)
			}
			end, _ := m.Move(from, to.Position.Sub(from.Position))
			if _, near := m.Nearest(end.Position, 1.01, 1e9); !near {
				t.Fatalf("from %v towards %v: %v is off the mesh", from, to, end)
			}
		}
	})
}

func TestBakingGivesTheSameBitsOnEveryMachine(t *testing.T) {
	const golden uint64 = 0x1ed29ba9bd23e02d
	level := append(box(-900, -900, -10, 900, 900, 0), box(-100, -300, 0, 150, 200, 150)...)
	m, hash := build(turned(25, append(level, sheet(200, -300, 0, 700, 300, 210)...))), fnv.New64a()
	for _, triangle := range m.Triangles() {
		fmt.Fprint(hash, triangle)
	}
	fmt.Fprint(hash, m.Path(spotAt(t, m, geom.V(-600, -100, 0)), spotAt(t, m, geom.V(780, 300, 0))))
	if hash.Sum64() != golden {
		t.Errorf("hash %#x", hash.Sum64())
	}
}
