package scenario

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"slices"
	"time"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Timing is what a scenario costs.
type Timing struct {
	Scenario           string  `json:"scenario"`
	Characters         int     `json:"characters"`
	Ticks              int64   `json:"ticks"`
	Workers            int     `json:"workers"`
	Passes             int     `json:"passes"`
	NsPerCharacterTick float64 `json:"ns_per_character_tick"` // of the median pass
	AllocsPerTick      float64 `json:"allocs_per_tick"`       // likewise
	Triangles          int     `json:"triangles"`
	BuildMs            float64 `json:"build_ms"` // from triangles to a world that answers queries
	WorldBytes         int     `json:"world_bytes"`

	period float64
}

// Bench times the ticks alone, with no expectation or trace. After one pass to warm up,
// it repeats the scenario for about as long as it is given.
func Bench(ctx context.Context, s *defs.Scenario, options mover.Options, budget time.Duration) (*Timing, error) {
	const maxPasses = 200
	if s.Ticks == 0 || len(s.Characters) == 0 {
		return nil, fmt.Errorf("%s: there is no tick to time; give it a duration and a character", s.Name)
	}
	options.History = mover.Time(s.Ticks+1) * s.Step // each pass undoes the moves of pieces
	r, err := Start(s, Options{Sim: options})
	if err != nil {
		return nil, err
	}
	var start mover.Snapshot
	r.sim.Save(&start)
	r.timePass(ctx, &start)
	var times, allocs []float64
	for began := time.Now(); len(times) == 0 || time.Since(began) < budget && len(times) < maxPasses; {
		took, allocated := r.timePass(ctx, &start)
		times, allocs = append(times, took), append(allocs, allocated)
	}
	if ctx.Err() != nil {
		return nil, fmt.Errorf("%s: interrupted", s.Name)
	}
	ticks, w := float64(s.Ticks), r.sim.World()
	return &Timing{
		s.Name, len(s.Characters), s.Ticks, max(options.Workers, 1), len(times), median(times) / ticks / float64(len(s.Characters)),
		median(allocs) / ticks, s.Level.Triangles, timeBuild(w).Seconds() * 1000, w.Bytes(), s.Step.Seconds(),
	}, r.err
}

// timePass returns the nanoseconds and the allocations of one pass from the start.
func (r *Run) timePass(ctx context.Context, start *mover.Snapshot) (took, allocated float64) {
	r.rewind(start)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	began := time.Now()
	for ; r.tick < r.scenario.Ticks && ctx.Err() == nil; r.tick++ {
		r.applyCues()
		r.err = cmp.Or(r.err, r.sim.Advance(r.scenario.Step))
	}
	took = float64(time.Since(began))
	runtime.ReadMemStats(&after)
	return took, float64(after.Mallocs - before.Mallocs)
}

func (r *Run) rewind(start *mover.Snapshot) {
	r.tick, r.err = 0, cmp.Or(r.err, r.sim.Restore(start), r.startNavDriver())
	for _, a := range r.actors {
		a.nextCue = 0
	}
}

// timeBuild builds the world's meshes again, since loading them included reading files.
func timeBuild(w *world.World) (took time.Duration) {
	for _, piece := range w.Pieces(0) {
		if piece.Mesh == nil {
			continue
		}
		triangles := make([]geom.Triangle, piece.Mesh.Len())
		for i := range triangles {
			triangles[i] = piece.Mesh.Triangle(i)
		}
		began := time.Now()
		_, _ = world.NewMesh(triangles, nil) // they have been accepted once
		took += time.Since(began)
	}
	return took
}

func median(values []float64) float64 {
	slices.Sort(values)
	return values[len(values)/2]
}

func (t *Timing) String() string {
	tick := t.NsPerCharacterTick * float64(t.Characters)
	return fmt.Sprintf("%s: %s, %s, %s; the median of %d\n", textfmt.Sanitize(t.Scenario),
		textfmt.Count(t.Characters, "character"), textfmt.Count(t.Ticks, "tick"), textfmt.Count(t.Workers, "worker"), t.Passes) +
		textfmt.Table("lrl", [][]string{
			{"  A character's tick", textfmt.Fixed(t.NsPerCharacterTick, 0), "ns"},
			{"  A whole tick", textfmt.Fixed(tick/1e3, 1), "µs, " + textfmt.Number(tick/1e7/t.period, 3) + "% of its period"},
			{"  Allocations", textfmt.Number(t.AllocsPerTick, 3), "a tick"},
			{"  Building the world", textfmt.Fixed(t.BuildMs, 1), "ms, for " + textfmt.Count(t.Triangles, "triangle")},
			{"  The world's memory", textfmt.Fixed(float64(t.WorldBytes)/1e3, 1), "kB"},
		})
}
