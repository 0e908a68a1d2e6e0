//go:build unix

package plugins

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// BenchmarkDungeon steps 1,000 characters on the grapple, in a plugin and in process by turns,
// and reports the median tick of each. They never leave the mode: every second they hook on anew.
func BenchmarkDungeon(b *testing.B) {
	level, err := defs.LoadLevel(filepath.Join(os.Getenv("FOOTWORK_SHARED"), "levels", "dungeon.obj"))
	if err != nil {
		b.Skip("set FOOTWORK_SHARED to a directory that has levels/dungeon.obj")
	}
	outside, inside := grapples(b, func(r *mover.Registry) (*mover.Set, error) {
		return loadSet(r, `
settings: {collides_with_characters: false}
modes: {grappling: {type: plugin, plugin: grapple, params: {on_release: grappling}}}`)
	})
	sims := []*mover.Sim{swingers(level.NewWorld(), outside), swingers(level.NewWorld(), inside)}
	var times [2][]time.Duration
	for b.Loop() {
		for i, sim := range sims {
			aimAgain(b, sim)
			began := time.Now()
			check(b, sim.Advance(mover.Second/60))
			times[i] = append(times[i], time.Since(began))
		}
	}
	if !slices.Equal(hashes(sims[0]), hashes(sims[1])) {
		b.Fatal("the two runs differ")
	}
	median := func(all []time.Duration) float64 { slices.Sort(all); return float64(all[len(all)/2].Microseconds()) }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(times[0]), "plugin-µs/tick")
	b.ReportMetric(median(times[1]), "in-process-µs/tick")
	b.ReportMetric(median(times[0])/median(times[1]), "ratio")
}

// swingers stands characters on the level's floors.
func swingers(w *world.World, set *mover.Set) *mover.Sim {
	sim, random, bounds := mover.NewSim(w, mover.Options{}), rand.New(rand.NewPCG(1, 2)), w.Bounds()
	var view world.View
	view.Reset(w, 0)
	for joined := 0; joined < 1000; {
		from := geom.V(geom.Lerp(bounds.Min.X, bounds.Max.X, random.Float64()), geom.Lerp(bounds.Min.Y, bounds.Max.Y, random.Float64()), bounds.Max.Z)
		var hit world.Hit
		if !view.Ray(from, geom.V(0, 0, bounds.Min.Z-bounds.Max.Z), &hit) {
			continue
		}
		at := hit.Point.Add(geom.V(0, 0, 100))
		if len(view.Overlap(world.Capsule{Center: at, Radius: 34, HalfHeight: 88}, nil)) == 0 {
			must(sim.Join(set, mover.Spawn{Position: mgl64.Vec3{at.X, at.Y, at.Z}, Mode: "grappling"})).Look(float64(joined), 5)
			joined++
		}
	}
	return sim
}

func aimAgain(b *testing.B, sim *mover.Sim) {
	for c := range sim.Characters() {
		if n := sim.Tick() + int64(c.ID()); n%60 == 0 {
			c.Look(float64(n*137%360), float64(n%7))
			check(b, c.SetMode(mover.Falling))
			check(b, c.SetMode("grappling"))
		}
	}
}
