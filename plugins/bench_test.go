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
	"github.com/footwork-go/footwork/examples/plugins/grapple/hook"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/plugins/steer"
)

// BenchmarkDungeon steps 1,000 characters who never leave a plugin's mode, out of process and in
// process by turns, and reports the median tick of each. The skimmer does very little, so it
// shows the plugin's cost at its worst.
func BenchmarkDungeon(b *testing.B) {
	level, err := defs.LoadLevel(filepath.Join(os.Getenv("FOOTWORK_SHARED"), "levels", "dungeon.obj"))
	if err != nil {
		b.Skip("set FOOTWORK_SHARED to a directory that has levels/dungeon.obj")
	}
	for _, mode := range []steer.Mode{&hook.Grapple{}, &skimmer{}} {
		name := mode.Info().Name
		b.Run(name, func(b *testing.B) {
			text := "settings: {collides_with_characters: false}\nmodes: {timed: {type: plugin, plugin: " + name + "}}\n" +
				"transitions: {again: {from: falling, to: timed, when: 'true'}}"
			local := defs.NewRegistry()
			check(b, steer.Register(local, name, mode))
			race(b, crowd(level.NewWorld(), newHarness(b, Options{}, name).load(text)), crowd(level.NewWorld(), must(loadSet(local, text))))
		})
	}
}

func race(b *testing.B, sims ...*mover.Sim) {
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

// crowd stands characters on the level's floors.
func crowd(w *world.World, set *mover.Set) *mover.Sim {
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
			must(sim.Join(set, mover.Spawn{Position: mgl64.Vec3{at.X, at.Y, at.Z}, Mode: "timed"}))
			joined++
		}
	}
	return sim
}

// aimAgain turns each character about once a second, and whenever its hook lets go, towards
// something that the hook can reach.
func aimAgain(b *testing.B, sim *mover.Sim) {
	for c := range sim.Characters() {
		n := sim.Tick() + int64(c.ID())
		if n%60 != 0 && sim.Tick() > 0 && c.Mode() == "timed" {
			continue
		}
		check(b, c.SetMode(mover.Falling))
		c.Inspect(func(t *mover.Tick) {
			for try := range int64(20) {
				yaw, pitch := float64((n+try)*137%360), float64(-2*try)
				look := geom.V(geom.Cos(yaw), geom.Sin(yaw), geom.Tan(pitch))
				c.SetInput(mover.Input{Move: look, Yaw: yaw, Pitch: pitch})
				if t.Cast(&mover.ProbeSpec{Ray: true, Toward: mover.Const(look), Reach: mover.Const(3000.0)}).Distance > 300 {
					return
				}
			}
		})
	}
}
