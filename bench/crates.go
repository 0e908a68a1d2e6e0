package main

import (
	"cmp"
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

const crateHalf, crateMass = 30, 20

func newCrate(at geom.Vec3) physics.Body {
	return physics.NewBody(physics.Shape{Kind: physics.Box, Half: geom.V(crateHalf, crateHalf, crateHalf)}, crateMass, at)
}

// layout sets crates out in columns on a square grid.
type layout struct {
	name        string
	high        int
	pitch, rise float64 // cm between the centres of columns, and of the crates in one
	tilt        float64 // degrees, times from 0 to 6
}

func layouts() []layout {
	return []layout{
		{"Side by side", 1, 100, 2 * crateHalf, 0},
		{"Stacks of five", 5, 100, 2 * crateHalf, 0},
		{"Tumbling into a heap", 5, 105, 110, 13},
	}
}

// crates is the work of a run: crates that never sleep, on a floor.
type crates struct {
	floor  []geom.Triangle
	bodies []physics.Body
	ticks  int
}

func (l layout) crates(n, ticks int) *crates {
	const margin = 2000
	side := int(math.Ceil(math.Sqrt(float64(n) / float64(l.high))))
	low, high := -float64(margin), float64(side)*l.pitch+margin
	a, b, c, d := geom.V(low, low, 0), geom.V(high, low, 0), geom.V(high, high, 0), geom.V(low, high, 0)
	work := &crates{floor: []geom.Triangle{{a, b, c}, {a, c, d}}, ticks: ticks}
	for i := range n {
		column := i / l.high
		at := geom.V(float64(column%side)*l.pitch, float64(column/side)*l.pitch, (0.5+float64(i%l.high))*l.rise)
		crate := newCrate(at)
		crate.Rotation, crate.NeverSleep = geom.AxisAngle(geom.V(float64(i%3-1), float64(i%5-2), 1), l.tilt*float64(i%7)), true
		work.bodies = append(work.bodies, crate)
	}
	return work
}

// yard is the crates in the built-in engine.
type yard struct {
	physics.Engine
	floor *world.World
}

func (w *crates) start() (y yard, err error) {
	if y.floor, err = buildWorld(w.floor); err != nil {
		return y, err
	}
	y.Engine, err = physics.New(physics.Config{Gravity: geom.V(0, 0, -gravity)})
	for i := 0; i < len(w.bodies) && err == nil; i++ {
		err = y.AddBody(physics.BodyID(i+1), w.bodies[i])
	}
	return y, err
}

// play steps some ticks, and returns the CPU seconds.
func (y yard) play(first, end int) float64 {
	began := cpuSeconds()
	for tick := world.Time(first); tick < world.Time(end); tick++ {
		y.Step(physics.Step{World: y.floor, From: tick * world.Second / tickRate, Until: (tick + 1) * world.Second / tickRate})
	}
	return cpuSeconds() - began
}

// onFootwork plays the work twice and times the second, so that the buffers have grown. Jolt's are sized beforehand.
func (w *crates) onFootwork() (r result, err error) {
	y, err := w.start()
	if err != nil {
		return r, err
	}
	start := y.Save(nil)
	y.play(0, w.ticks)
	if err := y.Restore(start); err != nil {
		return r, err
	}
	r.allocations = allocationsOf(func() { r.cpu = y.play(0, w.ticks) / float64(w.ticks) })
	for _, id := range y.Bodies(nil) {
		m, _ := y.Motion(id)
		r.samples = append(r.samples, sample{Z: float32(m.Position.Z)})
	}
	return r, nil
}

// timesAsLongAs plays two works in turns, so that the machine's drift meets both.
func (w *crates) timesAsLongAs(other *crates) (float64, error) {
	a, errA := w.start()
	b, errB := other.start()
	if err := cmp.Or(errA, errB); err != nil {
		return 0, err
	}
	var ours, theirs float64
	for first := 0; first < w.ticks; first += turn {
		end := min(first+turn, w.ticks)
		ours, theirs = ours+a.play(first, end), theirs+b.play(first, end)
	}
	return ours / theirs, nil
}

func (w *crates) onJolt(j peer) (r result, err error) {
	var poses [][7]float32
	for _, b := range w.bodies {
		poses = append(poses, poseToPeer(b.Position, b.Rotation))
	}
	ends, crate := make([][3]float32, len(poses)), &w.bodies[0]
	err = j.call([]any{
		[]uint32{uint32(len(w.floor)), uint32(len(poses)), uint32(w.ticks)},
		[]float32{1.0 / tickRate, crateHalf / 100.0, crateMass, float32(crate.Friction), float32(crate.SpinDamping), gravity / 100.0},
		trianglesToPeer(w.floor), poses,
	}, &r.cpu, ends)
	r.cpu /= float64(w.ticks)
	for _, p := range ends {
		r.samples = append(r.samples, sample{Z: 100 * p[1]})
	}
	return r, err
}
