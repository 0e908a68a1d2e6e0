package main

import (
	"cmp"
	"io"
	"math"

	"github.com/footwork-go/footwork/backends/workers"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
)

// scaling measures pairs of runs that differ in one thing.
type scaling struct {
	*options
	out     io.Writer
	hills   *level
	dungeon *workload
}

func (o *options) scale(out io.Writer) error {
	s := scaling{options: o, out: out}
	var errs [2]error
	s.dungeon, errs[0] = o.loadWorkload("dungeon.obj")
	s.hills, errs[1] = o.loadLevel("terrain")
	if err := cmp.Or(errs[:]...); err != nil {
		return err
	}
	row(out, true, "A | B | Unit | A | B | A ÷ B")
	for _, measure := range []func() error{s.crowdSize, s.area, s.workers, s.navWalking, s.stateCopy} {
		if err := measure(); err != nil {
			return err
		}
	}
	return nil
}

func (s *scaling) print(what, against, unit string, a, b float64) {
	row(s.out, false, "%s | %s | %s | %.3f | %.3f | %.2f", what, against, unit, a, b, a/b)
}

// pair prints the CPU time of two trials.
func (s *scaling) pair(what, against string, a, b trial) ([]result, error) {
	r, err := s.interleave(a, b)
	if err == nil {
		s.print(what, against, "CPU µs a character-tick", r[0].cpu*1e6, r[1].cpu*1e6)
	}
	return r, err
}

func (s *scaling) crowdSize() error {
	var trials []trial
	for _, count := range []int{10 * s.Characters, s.Characters} {
		w, err := s.hills.crowd(capsule, count, (s.Ticks+1)/2, within(terrainSquares/2, math.Sqrt(float64(areaEach*count))))
		if err != nil {
			return err
		}
		w.collides = true
		trials = append(trials, bind(footwork{}.run, w))
	}
	_, err := s.pair("Ten times the crowd, colliding, on terrain", "the same density", trials[0], trials[1])
	return err
}

func (s *scaling) area() error {
	const squares, rim = 158, 30 // a tenth of the area, and the metres of it that have no spawns
	small, err := newLevel(terrain(squares))
	if err != nil {
		return err
	}
	w, err := small.crowd(capsule, s.Characters, s.Ticks, within(squares/2, squares-2*rim))
	if err != nil {
		return err
	}
	r, err := s.pair("Ten times the terrain", "the same spawns", bind(footwork{}.run, &workload{level: s.hills, shape: capsule, spawns: w.spawns, inputs: w.inputs}), bind(footwork{}.run, w))
	if err == nil {
		s.print("Building ten times the terrain", "a tenth", "CPU ms", r[0].build*1e3, r[1].build*1e3)
	}
	return err
}

func (s *scaling) workers() error {
	pool := workers.New(2)
	defer pool.Close()
	r, err := s.interleave(bind(footwork{options: pool.Options()}.run, s.dungeon), bind(footwork{}.run, s.dungeon))
	if err == nil {
		s.print("Two workers, in the dungeon", "one", "character-ticks a wall µs", 1e-6/r[0].wall, 1e-6/r[1].wall)
	}
	return err
}

// navWalking starts both crowds on the navmesh, and has neither jump.
func (s *scaling) navWalking() error {
	navmesh, err := nav.Build(s.dungeon.triangles, nav.DefaultWalker())
	if err != nil {
		return err
	}
	w, err := s.dungeon.crowd(capsule, s.Characters, s.Ticks, func(p geom.Vec3) bool {
		_, found := navmesh.Nearest(p, 1, stepHeight)
		return found
	})
	if err != nil {
		return err
	}
	for i := range w.inputs {
		w.inputs[i].Jump = 0
	}
	_, err = s.pair("Walking, in the dungeon", "nav walking", bind(footwork{}.run, w), bind(footwork{base: "crowd", navmesh: navmesh}.run, w))
	return err
}

func (s *scaling) stateCopy() error {
	_, err := s.pair("Saving and restoring a state", "a tick in the dungeon", bind(footwork{}.copyStates, s.dungeon), bind(footwork{}.run, s.dungeon))
	return err
}
