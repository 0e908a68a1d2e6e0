//go:build wasip1

// Command plain plays the benchmark's frames in Go alone, as a wasm module with no binding.
package main

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/fixed"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

var (
	loop   *fixed.Liaison
	heroes []*mover.Component
	poses  [100]mover.Pose
	frame  int
	ways   = [...]mgl64.Vec3{{1, 0, 0}, {0.6, 0.8, 0}, {-1, 0, 0}, {-0.6, -0.8, 0}}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func init() {
	set, sim := must(defs.LoadSet("third_person")), mover.NewSim(must(defs.LoadLevel("course")).NewWorld(), mover.Options{})
	for i := range poses {
		heroes = append(heroes, must(sim.Join(set, mover.Spawn{Position: mgl64.Vec3{float64(i%10*200 - 900), float64(i/10*200 - 900), 300}})))
	}
	loop = must(fixed.New(sim, fixed.Options{}))
}

//go:wasmexport play
func play(frames int32) {
	for range frames {
		for i, hero := range heroes {
			hero.Move(ways[(frame+i)>>5&3])
			hero.Look(float64(frame), 0)
			hero.Hold(mover.Jump, (frame+i)%120 < 10)
		}
		if err := loop.Update(16666667); err != nil {
			panic(err)
		}
		for i, hero := range heroes {
			poses[i] = loop.Pose(hero)
		}
		frame++
	}
}

//go:wasmexport hash
func hash(i int32) uint64 { return heroes[i].Hash() }

func main() {}
