package modes_test

import (
	"math"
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
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

// BenchmarkNavWalking times whole ticks of the same crowd in both modes, turn about,
// and compares the medians. It needs an idle core.
func BenchmarkNavWalking(b *testing.B) {
	dir := os.Getenv("FOOTWORK_SHARED")
	if dir == "" {
		b.Skip("FOOTWORK_SHARED is not set")
	}
	const settings = "settings: {collides_with_characters: false, max_acceleration: 100000, orient_rotation_to_movement: false}\n"
	navSet, _ := navLoad(b, settings, navYard)
	walkSet, _ := navLoad(b, settings+"start_mode: walking\ntransitions: {back_on_navmesh: null}", navYard)
	for _, name := range []string{"dungeon.obj", "undulating.obj"} {
		b.Run(name, func(b *testing.B) {
			level, err := defs.LoadLevel(filepath.Join(dir, "levels", name))
			if err != nil {
				b.Fatal(err)
			}
			w := level.NewWorld()
			mesh, err := nav.Build(nav.Solids(w), nav.DefaultWalker())
			if err != nil || mesh.Attach(w) != nil {
				b.Fatal(err)
			}
			onMesh, walking := newRoamers(b, w, navSet), newRoamers(b, w, walkSet)
			for b.Loop() {
				onMesh.second(b)
				walking.second(b)
			}
			b.ReportMetric(onMesh.median(), "ns/nav-walker")
			b.ReportMetric(walking.median(), "ns/walker")
			b.ReportMetric(walking.median()/onMesh.median(), "times")
		})
	}
}

// roamers head in a new direction every second.
type roamers struct {
	sim    *mover.Sim
	random *rand.Rand
	spawns []mover.Spawn
	costs  []float64 // ns a character, by tick
}

func newRoamers(b *testing.B, w *world.World, set *mover.Set) *roamers {
	r := &roamers{sim: mover.NewSim(w.Clone(), mover.Options{}), random: rand.New(rand.NewPCG(1, 1))}
	for box := w.Bounds(); len(r.spawns) < 1000; {
		size := box.Size()
		p := box.Min.Add(geom.V(size.X*r.random.Float64(), size.Y*r.random.Float64(), size.Z*r.random.Float64()))
		if spot, ok := nav.Of(w).Nearest(p, 0, 100); ok {
			spawn := mover.Spawn{Position: mgl64.Vec3{spot.Position.X, spot.Position.Y, spot.Position.Z + 95}}
			if _, err := r.sim.Join(set, spawn); err != nil {
				b.Fatal(err)
			}
			r.spawns = append(r.spawns, spawn)
		}
	}
	return r
}

func (r *roamers) second(b *testing.B) {
	for c := range r.sim.Characters() {
		sin, cos := math.Sincos(2 * math.Pi * r.random.Float64())
		if c.Move(mgl64.Vec3{cos, sin, 0}); !c.Grounded() {
			_ = c.Respawn(r.spawns[c.ID()-1]) // it has joined there before
		}
	}
	for range 60 {
		start := time.Now()
		if err := r.sim.Advance(mover.Second / 60); err != nil {
			b.Fatal(err)
		}
		r.costs = append(r.costs, float64(time.Since(start))/float64(len(r.spawns)))
	}
}

func (r *roamers) median() float64 {
	slices.Sort(r.costs)
	return r.costs[len(r.costs)/2]
}
