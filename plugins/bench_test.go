//go:build unix

package plugins

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/examples/plugins/grapple/hook"
	"github.com/footwork-go/footwork/internal/modecheck"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/world"
	"github.com/footwork-go/footwork/plugins/steer"
)

// BenchmarkDungeon steps 1,000 characters who never leave a plugin's mode, out of process and in
// process by turns, and reports the median tick of each. The skimmer does very little, so it
// shows the plugin's cost at its worst, and it is also timed as a mode that is no plugin.
func BenchmarkDungeon(b *testing.B) {
	level, err := defs.LoadLevel(filepath.Join(os.Getenv("FOOTWORK_SHARED"), "levels", "dungeon.obj"))
	if err != nil {
		b.Skip("set FOOTWORK_SHARED to a directory that has levels/dungeon.obj")
	}
	for _, mode := range []steer.Mode{&hook.Grapple{}, &skimmer{}} {
		name := mode.Info().Name
		b.Run(name, func(b *testing.B) {
			var sims []*mover.Sim
			for _, set := range equivalentSets(b, mode) {
				sims = append(sims, crowd(level.NewWorld(), set))
			}
			timeByTurns(b, sims)
		})
	}
}

// equivalentSets returns sets whose mode "timed" is the same: in a plugin, in process and, for the
// skimmer, written as a built-in mode is.
func equivalentSets(t testing.TB, mode steer.Mode) []*mover.Set {
	text := func(mode string) string {
		return "settings: {collides_with_characters: false}\nmodes: {timed: {" + mode + "}}\n" +
			"transitions: {again: {from: falling, to: timed, when: 'true'}}"
	}
	name, local := mode.Info().Name, defs.NewRegistry()
	check(t, steer.Register(local, name, mode))
	check(t, local.AddMode("skimmer", "It floats.", &nativeSkimmer{}))
	plugin := text("type: plugin, plugin: " + name)
	sets := []*mover.Set{newHarness(t, Options{}, name).load(plugin), must(loadSet(local, plugin))}
	if name == "skimmer" {
		sets = append(sets, must(loadSet(local, text("type: skimmer, moves_by: free"))))
	}
	return sets
}

// nativeSkimmer is the skimmer with no rounds and no rows.
type nativeSkimmer struct{ motion.Steering }

func (*nativeSkimmer) Propose(t *mover.Tick) mover.Proposal {
	k := skimmer{Speed: 500, Below: t.Cast(&mover.ProbeSpec{Toward: mover.Const(t.Up().Neg()), Reach: mover.Const(30.0)})}
	return mover.Proposal{Velocity: k.velocity(t.MoveInput(), t.Up())}
}

func TestAPluginMovesAsTheSameModeBuiltInWould(t *testing.T) {
	sets, modes := equivalentSets(t, &skimmer{}), []mover.ModeName{"timed"}
	plugin, native := must(modecheck.NewTrial(sets[0], modes, 10)), must(modecheck.NewTrial(sets[2], modes, 10))
	for tick := range 120 {
		must(plugin.Advance())
		if must(native.Advance()); !slices.Equal(hashes(plugin.Sim), hashes(native.Sim)) {
			t.Fatalf("tick %d differs", tick)
		}
	}
}

func timeByTurns(b *testing.B, sims []*mover.Sim) {
	times := make([][]time.Duration, len(sims))
	for b.Loop() {
		for i, sim := range sims {
			aimAgain(b, sim)
			began := time.Now()
			check(b, sim.Advance(mover.Second/60))
			times[i] = append(times[i], time.Since(began))
		}
	}
	median := func(all []time.Duration) float64 { slices.Sort(all); return float64(all[len(all)/2].Microseconds()) }
	b.ReportMetric(0, "ns/op")
	for i, sim := range sims {
		name := []string{"plugin", "in-process", "native"}[i]
		if !slices.Equal(hashes(sim), hashes(sims[0])) {
			b.Fatalf("the %s run differs", name)
		}
		b.ReportMetric(median(times[i]), name+"-µs/tick")
	}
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
			must(sim.Join(set, mover.Spawn{Position: at.MGL(), Mode: "timed"}))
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
