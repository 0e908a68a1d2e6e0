package nav_test

import (
	"math/rand/v2"
	"testing"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

// hills returns a square of rolling ground, in quads of 5 m.
func hills(side float64) (level []geom.Triangle) {
	const quad = 500
	at := func(x, y float64) geom.Vec3 { return geom.V(x, y, 300*geom.Sin(x/20)*geom.Cos(y/27)) }
	for y := 0.0; y < side; y += quad {
		for x := 0.0; x < side; x += quad {
			a, b, c, d := at(x, y), at(x+quad, y), at(x+quad, y+quad), at(x, y+quad)
			level = append(level, geom.Triangle{a, b, c}, geom.Triangle{a, c, d})
		}
	}
	return level
}

// town returns a square of level ground, with a house to every 20 m.
func town(side float64) []geom.Triangle {
	level, r := box(0, 0, -100, side, side, 0), rand.New(rand.NewPCG(1, 2))
	for y := 0.0; y < side; y += 2000 {
		for x := 0.0; x < side; x += 2000 {
			x, y := x+800*r.Float64(), y+800*r.Float64()
			level = append(level, box(x, y, 0, x+900, y+700, 400)...)
		}
	}
	return level
}

func BenchmarkBuildASquareKilometre(b *testing.B) {
	for name, level := range map[string]func(float64) []geom.Triangle{"hills": hills, "town": town} {
		b.Run(name, func(b *testing.B) {
			triangles := level(100_000)
			for b.Loop() {
				w := must(world.New(world.Piece{Mesh: must(world.NewMesh(triangles, nil))}))
				if err := must(nav.Build(triangles, nav.DefaultWalker())).Attach(w); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkSteerAfterAChangeOnASquareKilometre(b *testing.B) {
	for name, ground := range map[string]func(float64) []geom.Triangle{"hills": hills, "town": town} {
		b.Run(name, func(b *testing.B) {
			s := newScene(b, level(ground(100_000)), mover.Walking)
			s.join(geom.V(100, 100, 400))
			for c := range s.sim.Characters() {
				s.Agent(c)
			}
			for i := 0; b.Loop(); i++ {
				at := geom.V(50_000+float64(i%10)*1000, 50_000, 0)
				s.sim.Edit(world.Edit{Add: &world.Piece{Mesh: world.BoxMesh(geom.Box{Min: at, Max: at}.Grow(400))}})
				s.run(0.25)
			}
		})
	}
}
