package soak

import (
	"cmp"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

func onPublicLevel(t *testing.T, name string) Options {
	shared := os.Getenv("FOOTWORK_SHARED")
	if shared == "" {
		t.Skip("FOOTWORK_SHARED is not set")
	}
	level := must(defs.LoadLevel(filepath.Join(shared, "levels", name)))
	return Options{World: level.NewWorld(), Set: must(defs.LoadSet("cmc")), Starts: []mover.Spawn{level.Spawn()}, Anywhere: true, TickRate: 60}
}

func onEachPublicLevel(t *testing.T, test func(t *testing.T, o Options)) {
	for _, name := range []string{"dungeon.obj", "nav_test.obj", "undulating.obj", "playground.glb", "zdm2.glb", "bridges.glb"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, onPublicLevel(t, name))
		})
	}
}

func TestAThousandCharactersNeitherTunnelNorOverlap(t *testing.T) {
	const characters, ticks = 1000, 600
	onEachPublicLevel(t, func(t *testing.T, o Options) {
		s := newSoak(o)
		places, dice := newPlaces(s), rand.New(rand.NewPCG(1, 1))
		for range characters {
			l := &life{soak: s, dice: dice, spawn: places.pick(dice)}
			w, input := must(s.watch(l.spawn)), mover.Input{}
			for tick := range ticks {
				if tick%30 == 0 {
					input = l.choose(input)
				}
				switch f := cmp.Or(must(w.tick(input)), &Finding{}); f.Kind {
				case Fall:
					must(0, w.bot.Respawn(l.spawn))
				case Tunnel, Overlap, Crush:
					t.Fatalf("from %v, tick %d: %+v", l.spawn.Position, tick, f)
				default:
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
		o.Ticks, o.Seed, o.Workers, o.Ignore = 10_000_000, 1, runtime.GOMAXPROCS(0), []Kind{Fall, Pit}
		if report := must(Run(t.Context(), o)); report.Err() != nil {
			t.Error(report)
		}
	})
}
