package main

import (
	"runtime"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

// result is one run of one side.
type result struct {
	build, bytes float64 // of the level's collision data; CPU seconds
	cpu, wall    float64 // seconds for one character in one tick
	allocations  float64 // in all ticks
	samples      []sample
}

// footwork is our side.
type footwork struct {
	set     *mover.Set
	options mover.Options
	navmesh *nav.Mesh
	pieces  []world.Piece // besides the level
}

// match is a crowd in a Sim.
type match struct {
	*workload
	sim   *mover.Sim
	crowd []*mover.Component
}

func spawnAt(p geom.Vec3) mover.Spawn {
	return mover.Spawn{Position: p.MGL(), Mode: mover.Falling}
}

func (f footwork) start(w *workload, r *result) (*match, error) {
	runtime.GC()
	began := cpuSeconds()
	built, err := buildWorld(w.triangles, f.pieces...)
	if err != nil {
		return nil, err
	}
	r.build, r.bytes = cpuSeconds()-began, float64(built.Bytes())
	if f.navmesh != nil {
		if err := f.navmesh.Attach(built); err != nil {
			return nil, err
		}
	}
	m := &match{workload: w, sim: mover.NewSim(built, f.options), crowd: make([]*mover.Component, len(w.spawns))}
	for i, p := range w.spawns {
		if m.crowd[i], err = m.sim.Join(f.set, spawnAt(p)); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// tick does what a server would: it gives every character its input, steps, and reads the outcome.
func (m *match) tick(inputs []input, last, next []sample) error {
	for i, c := range m.crowd {
		c.Move(mgl64.Vec3{float64(inputs[i].X), float64(inputs[i].Y)})
		if inputs[i].Jump != 0 {
			c.Tap(mover.Jump)
		}
		if next[i].Flags = 0; last != nil && float64(last[i].Z) < m.lowest {
			next[i].Flags = respawned
			if err := c.Respawn(spawnAt(m.spawns[i])); err != nil {
				return err
			}
		}
	}
	if err := m.sim.Advance(mover.Second / tickRate); err != nil {
		return err
	}
	for i, c := range m.crowd {
		p, s := c.Position(), &next[i]
		if s.X, s.Y, s.Z = float32(p[0]), float32(p[1]), float32(p[2]); c.Grounded() {
			s.Flags |= grounded
		}
	}
	return nil
}

func (m *match) play(samples []sample) error {
	var last []sample
	for n, count := 0, len(m.crowd); n < len(samples); n += count {
		if err := m.tick(m.inputs[n:n+count], last, samples[n:n+count]); err != nil {
			return err
		}
		last = samples[n : n+count]
	}
	return nil
}

func (f footwork) run(w *workload) (result, error) {
	r := result{samples: make([]sample, len(w.inputs))}
	m, err := f.start(w, &r)
	if err != nil {
		return r, err
	}
	for i := range r.samples {
		r.samples[i].Flags = grounded // so that the system maps the pages before the clock starts
	}
	var before, after runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&before)
	began, wall := cpuSeconds(), time.Now()
	err = m.play(r.samples)
	r.cpu, r.wall = (cpuSeconds()-began)/float64(len(r.samples)), time.Since(wall).Seconds()/float64(len(r.samples))
	runtime.ReadMemStats(&after)
	r.allocations = float64(after.Mallocs - before.Mallocs)
	return r, err
}

// copyStates times saving every character and restoring it, once they are under way.
func (f footwork) copyStates(w *workload) (result, error) {
	const rounds = 500
	var r result
	m, err := f.start(w, &r)
	if err == nil {
		err = m.play(make([]sample, min(tickRate*len(w.spawns), len(w.inputs))))
	}
	var snapshot mover.Snapshot
	began := cpuSeconds()
	for i := 0; i < rounds && err == nil; i++ {
		m.sim.Save(&snapshot)
		err = m.sim.Restore(&snapshot)
	}
	r.cpu = (cpuSeconds() - began) / float64(rounds*len(w.spawns))
	return r, err
}
