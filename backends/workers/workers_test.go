package workers_test

import (
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/workers"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func Example() {
	pool := workers.New(0) // a worker for each core
	defer pool.Close()

	sim := mover.NewSim(must(world.New()), pool.Options())
	if err := sim.Advance(mover.Second / 60); err != nil {
		log.Fatal(err)
	}
	fmt.Println(sim.Tick())
	// Output: 1
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// hills is 140 m square.
func hills() *world.World {
	at := func(x, y int) geom.Vec3 {
		return geom.V(100*float64(x), 100*float64(y), 150*geom.Sin(10*float64(x))*geom.Sin(7*float64(y)))
	}
	var triangles []geom.Triangle
	for x := -70; x < 70; x++ {
		for y := -70; y < 70; y++ {
			triangles = append(triangles, geom.Triangle{at(x, y), at(x+1, y), at(x+1, y+1)}, geom.Triangle{at(x, y), at(x+1, y+1), at(x, y+1)})
		}
	}
	return must(world.New(world.Piece{Mesh: must(world.NewMesh(triangles, nil))}))
}

// A crowdSim is a crowd that runs about and jumps, and keeps near where it started.
type crowdSim struct {
	*mover.Sim
	random *rand.Rand
	side   float64
}

func newCrowd(w *world.World, options mover.Options, n int, spacing float64, solid bool) crowdSim {
	loader := defs.Loader{Extend: func(b *mover.Builder) error { b.Settings.CollidesWithCharacters = solid; return nil }}
	set, columns := must(loader.LoadSet("cmc")), int(math.Sqrt(float64(n)))
	t := crowdSim{mover.NewSim(w.Clone(), options), rand.New(rand.NewPCG(1, 1)), spacing * float64(columns)}
	for i := range n {
		must(t.Join(set, mover.Spawn{Position: mgl64.Vec3{spacing*float64(i%columns) - t.side/2, spacing*float64(i/columns) - t.side/2, 260}}))
	}
	return t
}

func (t crowdSim) tick() {
	for id := mover.ID(t.Tick()%60 + 1); t.Character(id) != nil; id += 60 {
		c := t.Character(id)
		goal := mgl64.Vec3{t.random.Float64() - 0.5, t.random.Float64() - 0.5, 0}.Mul(t.side)
		if c.Move(goal.Sub(c.Position())); t.random.IntN(3) == 0 {
			c.Tap(mover.Jump)
		}
	}
	if err := t.Advance(mover.Second / 60); err != nil {
		panic(err)
	}
}

func TestAnyNumberOfWorkersGivesTheSameBits(t *testing.T) {
	w := hills()
	play := func(n int) (hashes []uint64, events []mover.Event) {
		pool := workers.New(n)
		defer pool.Close()
		crowd := newCrowd(w, pool.Options(), 150, 90, true)
		for range 180 {
			crowd.tick()
			events = slices.AppendSeq(events, crowd.Events())
			for c := range crowd.Characters() {
				hashes = append(hashes, c.Hash())
			}
		}
		return hashes, events
	}
	hashes, events := play(1)
	bumps := slices.DeleteFunc(slices.Clone(events), func(e mover.Event) bool { _, ok := mover.CharacterOf(e.Body); return !ok })
	if len(bumps) < 1000 {
		t.Fatalf("characters met only %d times", len(bumps))
	}
	for _, n := range []int{2, 3, 8} {
		if h, e := play(n); !slices.Equal(h, hashes) || !slices.Equal(e, events) {
			t.Errorf("%d workers differ from one", n)
		}
	}
}

func TestATickOnSeveralWorkersAllocatesNothing(t *testing.T) {
	pool := workers.New(3)
	defer pool.Close()
	crowd := newCrowd(hills(), pool.Options(), 200, 200, true)
	for range 240 {
		crowd.tick()
	}
	if allocs := testing.AllocsPerRun(100, crowd.tick); allocs != 0 {
		t.Errorf("%g allocations a tick", allocs)
	}
}

// BenchmarkTwoWorkers times whole ticks of 1,000 characters on one worker and on two,
// turn about, and compares the medians. It needs two idle cores.
func BenchmarkTwoWorkers(b *testing.B) {
	w, pool := hills(), workers.New(2)
	defer pool.Close()
	for _, solid := range []bool{false, true} {
		b.Run(fmt.Sprint("colliding=", solid), func(b *testing.B) {
			crowds := []crowdSim{newCrowd(w, mover.Options{}, 1000, 350, solid), newCrowd(w, pool.Options(), 1000, 350, solid)}
			var times [2][]time.Duration
			for b.Loop() {
				for i, crowd := range crowds {
					for range 60 {
						start := time.Now()
						crowd.tick()
						times[i] = append(times[i], time.Since(start))
					}
				}
			}
			median := func(d []time.Duration) float64 { slices.Sort(d); return float64(d[len(d)/2]) }
			b.ReportMetric(median(times[0]), "ns/tick-on-one")
			b.ReportMetric(median(times[1]), "ns/tick-on-two")
			b.ReportMetric(median(times[0])/median(times[1]), "times")
		})
	}
}
