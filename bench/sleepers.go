package main

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// sleepers prints what sleeping crates add to the whole tick of a crowd on the terrain.
func (o *options) sleepers(out io.Writer) error {
	hills, err := o.loadLevel("terrain")
	if err != nil {
		return err
	}
	pieces, err := shelved(o.Crates + 1)
	if err != nil {
		return err
	}
	// As most levels do, this has a moving platform, which must not make the crates cost more.
	lift := world.Piece{Mesh: world.BoxMesh(geom.Box{Min: geom.V(-900, 0, 0), Max: geom.V(-600, 300, 20)}), Motion: world.Motion{Sway: geom.V(0, 0, 200), Period: 4}}
	row(out, true, "Characters | Awake crates | CPU µs a tick | With %d sleeping crates too | Added | Allocations", o.Crates)
	for _, count := range []int{o.Characters, (o.Characters + 9) / 10} {
		w, err := hills.crowd(capsule, count, o.Ticks, nil)
		if err != nil {
			return err
		}
		for awake := range 2 {
			without := append([]world.Piece{lift}, pieces[:1+awake]...) // the shelf, and perhaps the crate that never sleeps
			r, err := o.inTurns(w, awake, footwork{pieces: without}, footwork{pieces: slices.Concat(without, pieces[2:])})
			if err != nil {
				return err
			}
			row(out, false, "%d | %d | %.1f | %.1f | %.1f%% | %.0f", count, awake, r[0].cpu*1e6, r[1].cpu*1e6, 100*(r[1].cpu/r[0].cpu-1), r[1].allocations)
		}
	}
	return nil
}

// shelved returns a shelf over the whole terrain, just above the highest jump, and crates spread over it. The first never sleeps.
func shelved(crates int) ([]world.Piece, error) {
	const height, size = 1100, 100 * terrainSquares
	pieces := []world.Piece{{Mesh: world.BoxMesh(geom.Box{Min: geom.V(0, 0, height), Max: geom.V(size, size, height)})}}
	side := int(math.Ceil(math.Sqrt(float64(crates))))
	for i := range crates {
		at := geom.V(float64(i%side)+0.5, float64(i/side)+0.5, 0).Scale(size / float64(side)).Add(geom.V(0, 0, height+crateHalf))
		crate := newCrate(at)
		crate.NeverSleep = i == 0
		piece, err := physics.NewPiece("", crate)
		if err != nil {
			return nil, err
		}
		pieces = append(pieces, piece)
	}
	return pieces, nil
}

// inTurns plays the work on two sides, which take turns every few ticks, since the difference is less than
// the machine's drift. A first round, which is not timed, lets the crates fall asleep.
func (o *options) inTurns(w *workload, awake int, a, b footwork) (r [2]result, err error) {
	var matches [2]*match
	var samples [2][]sample
	for i, side := range [...]footwork{a, b} {
		if matches[i], err = side.start(w, &r[i]); err != nil {
			return r, err
		}
		samples[i] = make([]sample, len(w.spawns))
	}
	playRound := func() {
		for first := 0; first < o.Ticks; first += turn {
			for i, m := range matches {
				began, count := cpuSeconds(), len(m.crowd)
				for tick := first; tick < min(first+turn, o.Ticks); tick++ {
					err = cmp.Or(err, m.tick(w.inputs[tick*count:], samples[i], samples[i]))
				}
				r[i].cpu += (cpuSeconds() - began) / float64(o.Runs*o.Ticks)
			}
		}
	}
	for round := range 1 + o.Runs {
		if r[1].allocations += allocationsOf(playRound); round == 0 {
			r = [2]result{}
		}
		if n := len(matches[1].sim.Bodies().Awake(nil)); n != awake {
			return r, fmt.Errorf("%d crates are awake after %d ticks, and not %d", n, (round+1)*o.Ticks, awake)
		}
	}
	return r, err
}
