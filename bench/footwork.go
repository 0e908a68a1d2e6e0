package main

import (
	"cmp"
	"runtime"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

// footwork is our side.
type footwork struct {
	base    string // the set that it extends, if not cmc
	options mover.Options
	navmesh *nav.Mesh
	pieces  []world.Piece // besides the level and its platforms
}

// match is a crowd in a Sim.
type match struct {
	*workload
	sim        *mover.Sim
	crowd      []*mover.Component
	heapBefore float64 // with the level, and no Sim
}

func spawnAt(p geom.Vec3) mover.Spawn {
	return mover.Spawn{Position: p.MGL(), Mode: mover.Falling}
}

func (f footwork) start(w *workload, r *result) (*match, error) {
	set, err := loadSet(setText(cmp.Or(f.base, "cmc"), w.shape, w.collides))
	if err != nil {
		return nil, err
	}
	runtime.GC()
	began := cpuSeconds()
	built, err := buildWorld(w.triangles, slices.Concat(w.platforms, f.pieces)...)
	if err != nil {
		return nil, err
	}
	r.build, r.levelBytes = cpuSeconds()-began, float64(built.Bytes())
	if f.navmesh != nil {
		if err := f.navmesh.Attach(built); err != nil {
			return nil, err
		}
	}
	m := &match{workload: w, heapBefore: heapBytes(), sim: mover.NewSim(built, f.options), crowd: make([]*mover.Component, len(w.spawns))}
	for i, p := range w.spawns {
		if m.crowd[i], err = m.sim.Join(set, spawnAt(p)); err != nil {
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

// play steps the ticks from first up to end.
func (m *match) play(samples []sample, first, end int) (err error) {
	for count, tick := len(m.crowd), first; tick < end && err == nil; tick++ {
		var last []sample
		if tick > 0 {
			last = samples[(tick-1)*count:]
		}
		err = m.tick(m.inputs[tick*count:], last, samples[tick*count:])
	}
	return err
}

func (f footwork) run(w *workload) (result, error) {
	r := result{samples: make([]sample, len(w.inputs))}
	for i := range r.samples {
		r.samples[i].Flags = grounded // so that the system maps the pages before the clock starts
	}
	m, err := f.start(w, &r)
	if err == nil {
		err = m.play(r.samples, 0, w.warmUp())
	}
	if err != nil {
		return r, err
	}
	r.allocations = allocationsOf(func() {
		began, wall := cpuSeconds(), time.Now()
		err = m.play(r.samples, w.warmUp(), w.ticks())
		r.cpu, r.wall = (cpuSeconds()-began)/w.timed(), time.Since(wall).Seconds()/w.timed()
	})
	r.bytesEach = (heapBytes() - m.heapBefore) / float64(len(m.crowd))
	runtime.KeepAlive(m)
	return r, err
}

// copyStates times saving every character and restoring it, once they are under way.
func (f footwork) copyStates(w *workload) (result, error) {
	const rounds = 500
	var r result
	m, err := f.start(w, &r)
	if err == nil {
		err = m.play(make([]sample, len(w.inputs)), 0, w.warmUp())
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
