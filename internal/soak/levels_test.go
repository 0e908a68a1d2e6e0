package soak

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/mover"
)

func onPublicLevel(t *testing.T, name string) Options {
	shared := os.Getenv("FOOTWORK_SHARED")
	if shared == "" {
		t.Skip("FOOTWORK_SHARED is not set")
	}
	level := must(defs.LoadLevel(filepath.Join(shared, name)))
	return Options{World: level.NewWorld(), Set: must(defs.LoadSet("cmc")), Starts: []mover.Spawn{level.Spawn()}, Anywhere: true, Together: 4, TickRate: 60}
}

func onEachPublicLevel(t *testing.T, test func(t *testing.T, o Options)) {
	for _, name := range []string{
		"levels/dungeon.obj", "levels/nav_test.obj", "levels/undulating.obj", "levels/playground.glb", "levels/zdm2.glb", "levels/bridges.glb", "exports/tower-big.glb",
	} {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			test(t, onPublicLevel(t, name))
		})
	}
}

func TestAThousandCharactersNeitherTunnelNorOverlap(t *testing.T) {
	const characters, ticks = 1000, 600
	onEachPublicLevel(t, func(t *testing.T, o Options) {
		s := newSoak(o)
		places, rng := newCoverage(s), rand.New(rand.NewPCG(1, 1))
		for range characters {
			spawn, input := places.pick(rng), mover.Input{}
			l := &episode{soak: s, rng: rng, watcher: must(s.level.Start(s.Set, 0, spawn))}
			for tick := range ticks {
				if tick%30 == 0 {
					input, _ = l.nextInput(0, input)
				}
				for _, f := range must(l.watcher.Step(input)) {
					switch f.Kind {
					case detect.Fall:
						must(0, l.watcher.Bots[0].Respawn(spawn))
					case detect.Tunnel, detect.Overlap, detect.Crush:
						t.Fatalf("from %v, tick %d: %+v", spawn.Position, tick, f)
					default:
					}
				}
			}
		}
	})
}

func TestALongSoakFindsNoFaultOfTheMovement(t *testing.T) {
	if os.Getenv("FOOTWORK_LONG") == "" {
		t.Skip("FOOTWORK_LONG is not set")
	}
	onEachPublicLevel(t, func(t *testing.T, o Options) {
		o.Ticks, o.Seed, o.Workers, o.Ignore = 10_000_000, 1, runtime.GOMAXPROCS(0), []detect.Kind{detect.Fall, detect.Pit}
		if report := must(Run(t.Context(), o)); report.Err() != nil {
			t.Error(report)
		}
	})
}
