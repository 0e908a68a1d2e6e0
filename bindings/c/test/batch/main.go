// Command batch is the benchmark that the bindings are held against: a frame's input, tick and poses for 100
// characters. It prints the microseconds of a frame, taking each frame's best round, and a sum of the last poses.
package main

import (
	"fmt"
	"log"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/fixed"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

const count, frames, rounds = 100, 300, 15

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	level, set := must(defs.LoadLevel("course")), must(defs.LoadSet("third_person"))
	var best [frames]time.Duration
	var sum float64
	for round := range rounds {
		sim := mover.NewSim(level.NewWorld(), mover.Options{})
		liaison := must(fixed.New(sim, fixed.Options{}))
		var all [count]*mover.Component
		for i := range all {
			all[i] = must(sim.Join(set, mover.Spawn{Position: level.Spawn().Position.Add(mgl64.Vec3{float64(i / 10 * 150), float64(i % 10 * 150)})}))
		}
		for frame := range best {
			began := time.Now()
			for i, c := range all {
				c.Move(mgl64.Vec3{float64((frame+i)/40%3 - 1), float64((frame+i)/70%3 - 1)})
			}
			sum = must(0.0, liaison.Update(16666667))
			for _, c := range all {
				sum += liaison.Pose(c).Feet.X()
			}
			if took := time.Since(began); round == 0 || took < best[frame] {
				best[frame] = took
			}
		}
	}
	var total time.Duration
	for _, took := range best {
		total += took
	}
	fmt.Printf("%.1f %.3f\n", total.Seconds()*1e6/frames, sum)
}
