package nav_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

// seeds returns how many seeds to try.
func seeds(usual int) uint64 {
	if os.Getenv("FOOTWORK_LONG") != "" {
		return uint64(10 * usual)
	}
	return uint64(usual)
}

func dungeon(t testing.TB) *world.World {
	dir := os.Getenv("FOOTWORK_SHARED")
	if dir == "" {
		t.Skip("FOOTWORK_SHARED is not set")
	}
	w := must(defs.LoadLevel(filepath.Join(dir, "levels", "dungeon.obj"))).NewWorld()
	if err := must(nav.Build(nav.Solids(w), nav.DefaultWalker())).Attach(w); err != nil {
		t.Fatal(err)
	}
	return w
}

// scattered returns journeys with no start or goal within 150 cm of another.
func scattered(next func() nav.Spot, n int) (journeys []leg) {
	var points []geom.Vec3
	for len(points) < 2*n {
		if p := next().Position; !slices.ContainsFunc(points, func(q geom.Vec3) bool { return p.Distance(q) < 150 }) {
			points = append(points, p)
		}
	}
	for pair := range slices.Chunk(points, 2) {
		journeys = append(journeys, leg{pair[0], pair[1]})
	}
	return journeys
}

func TestTwoHundredAgentsCrossTheDungeon(t *testing.T) {
	w := dungeon(t)
	for seed := range seeds(3) {
		next, squareMetres := randomSpots(nav.Of(w), seed)
		if squareMetres < 1400 {
			t.Fatalf("the largest floor has %g m²", squareMetres)
		}
		mode := []mover.ModeName{navWalking, navWalking, mover.Walking}[seed%3]
		s := newScene(t, w, mode)
		s.rest = []int64{0, 2, 0}[seed%3]
		worst := s.travel(scattered(next, 200), true)
		t.Logf("seed %d, %s on %.0f m²: the slowest took %.0f%% of its time", seed, mode, squareMetres, 100*worst)
	}
}

// hall is 50 m long, between walls.
func hall(width float64) []geom.Triangle {
	y := width / 2
	return slices.Concat(sheet(-2500, -y, 0, 2500, y, 0), box(-2500, y, 0, 2500, y+20, 300), box(-2500, -y-20, 0, 2500, -y, 300))
}

// opposed returns two blocks, five abreast, that swap ends. Seed 0 lines them up exactly.
func opposed(each int, seed uint64) (journeys []leg) {
	r := rand.New(rand.NewPCG(seed, 1))
	for i := range 2 * each {
		side, row, file := float64(i%2*2-1), float64(i/2/5), float64(i/2%5-2)
		jitter := geom.V(r.Float64()-0.5, r.Float64()-0.5, 0).Scale(40 * float64(min(seed, 1)))
		from := geom.V(side*(800+150*row), 120*file, 0).Add(jitter)
		journeys = append(journeys, leg{from, from.Sub(geom.V(side*(1450+150*float64(each/5)), 0, 0))})
	}
	return journeys
}

func TestTwoGroupsOfFiftyPassInAHall(t *testing.T) {
	for _, width := range []float64{800, 1200} {
		w := level(hall(width))
		for seed := range seeds(3) {
			s := newScene(t, w, []mover.ModeName{navWalking, mover.Walking}[seed%2])
			s.hz = []int{60, 60, 20}[seed%3]
			t.Logf("%g cm wide, seed %d: the slowest took %.0f%% of its time", width, seed, 100*s.travel(opposed(50, seed), false))
		}
	}
}

func TestGroupsTakeTurnsInADoorway(t *testing.T) {
	for _, depth := range []float64{10, 200} {
		w := level(hall(800), box(-depth, 60, 0, depth, 400, 300), box(-depth, -400, 0, depth, -60, 300))
		for seed := range seeds(3) {
			t.Logf("%g cm deep, seed %d: the slowest took %.0f%% of its time", 2*depth, seed, 100*newScene(t, w, navWalking).travel(opposed(3, seed), false))
		}
	}
}

func BenchmarkSteer(b *testing.B) {
	w := dungeon(b)
	next, _ := randomSpots(nav.Of(w), 1)
	s := newScene(b, w, navWalking)
	const agents = 200
	for _, j := range scattered(next, agents) {
		s.send(j.from, j.to)
	}
	var spent time.Duration
	for b.Loop() {
		start := time.Now()
		events := s.Steer()
		spent += time.Since(start)
		for _, e := range events {
			_ = s.Agent(s.sim.Character(e.Character)).GoTo(next().Position.MGL())
		}
		_ = s.sim.Advance(mover.Second / 60)
	}
	b.ReportMetric(float64(spent)/agents/float64(b.N), "ns/agent")
}
