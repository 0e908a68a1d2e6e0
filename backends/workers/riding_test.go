package workers_test

import (
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/backends/workers"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/alloctest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// fleet is rows of platforms that run into each other's riders, with a horse and two people on each.
type fleet struct {
	*mover.Sim
	random *rand.Rand
}

func newFleet(options mover.Options, platforms int) fleet {
	loader := defs.Loader{FS: fstest.MapFS{"rider.yaml": {Data: []byte("{version: 1, extends: cmc, modes: {seated: {type: seated}}}")}}}
	platform, horse, rider := must(loader.LoadSet("platform")), must(loader.LoadSet("horse")), must(loader.LoadSet("rider.yaml"))
	f := fleet{mover.NewSim(must(world.New(movertest.Floor())), options), rand.New(rand.NewPCG(1, 1))}
	for i := range platforms {
		at := func(x, y, z float64) mover.Spawn {
			return mover.Spawn{Position: mgl64.Vec3{500*float64(i%6) + x, 400*float64(i/6) + y, z}}
		}
		must(f.Join(rider, at(0, 100, 145.15)))
		must(f.Join(platform, at(0, 0, 40)))
		must(f.Join(horse, at(0, 0, 137.15)))
		must(f.Join(rider, at(0, 0, 307.15)))
	}
	return f
}

func (f fleet) act(count int) {
	pick := func() *mover.Component { return f.Character(mover.ID(1 + f.random.IntN(count))) }
	for range count / 30 {
		switch c := pick(); f.random.IntN(6) {
		case 0:
			_ = c.Mount(pick(), mover.Seat{Offset: geom.V(0, 0, 150), Steers: true}) // only people can sit
		case 1:
			c.Dismount()
		case 2:
			c.Tap(mover.Jump)
		default:
			c.Move(mgl64.Vec3{f.random.Float64() - 0.5, f.random.Float64() - 0.5, 0})
		}
	}
}

func TestRidersAndSeatsGiveTheSameBitsForAnyNumberOfWorkers(t *testing.T) {
	const platforms = 36
	play := func(n int) (hashes []uint64, seated, standing int) {
		pool := workers.New(n)
		defer pool.Close()
		f := newFleet(pool.Options(), platforms)
		resim := replay.NewResim(f.Sim)
		for tick := range 80 {
			f.act(4 * platforms)
			frame := f.NextFrame(mover.Second / 60)
			if err := f.Step(frame); err != nil {
				t.Fatal(err)
			}
			if n == 1 && tick < 12 {
				if err := resim.Check(frame); err != nil {
					t.Fatal(err)
				}
			}
			for c := range f.Characters() {
				if hashes = append(hashes, c.Hash()); c.Seated() {
					seated++
				} else if c.Base() != nil {
					standing++
				}
			}
			for e := range f.Events() {
				if e.Kind == mover.EventFault {
					t.Fatal(e)
				}
			}
		}
		return hashes, seated, standing
	}
	hashes, seated, standing := play(1)
	if seated < 400 || standing < 3000 {
		t.Fatalf("characters were seated for %d ticks in all, and stood on others for %d", seated, standing)
	}
	if again, _, _ := play(3); !slices.Equal(again, hashes) {
		t.Error("three workers differ from one")
	}
}

func TestRidingAllocatesNothing(t *testing.T) {
	var f fleet
	if n := alloctest.Count(func() func() {
		f = newFleet(mover.Options{}, 2)
		if err := f.Character(4).Mount(f.Character(3), mover.Seat{Offset: geom.V(0, 0, 150), Steers: true}); err != nil {
			t.Fatal(err)
		}
		f.Character(2).Move(mgl64.Vec3{0, -1, 0})
		var samples [4]mover.Sample
		return func() {
			for range 20 {
				_ = f.Advance(mover.Second / 60)
				_ = f.Character(1).Predict(mover.Input{}, mover.Second/60, samples[:])
			}
		}
	}); n != 0 {
		t.Errorf("%g allocations", n)
	}
	if !f.Character(4).Seated() {
		t.Error("the rider is not seated")
	}
}
