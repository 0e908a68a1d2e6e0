package mover_test

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func cmcWith(tb testing.TB, text string) *mover.Set {
	tb.Helper()
	set, err := defs.Loader{FS: fstest.MapFS{"set.yaml": {Data: []byte("version: 1\nextends: cmc\n" + text)}}}.LoadSet("set.yaml")
	must(tb, err)
	return set
}

func hillAt(x, y float64) geom.Vec3 {
	return geom.V(x, y, 150*math.Sin(x/600)*math.Sin(y/800)+25*math.Sin(x/140)*math.Cos(y/110))
}

// hills is a square of triangles that are a metre wide.
func hills(tb testing.TB, side float64) *world.World {
	tb.Helper()
	var triangles []geom.Triangle
	for x := -side / 2; x < side/2; x += 100 {
		for y := -side / 2; y < side/2; y += 100 {
			a, c := hillAt(x, y), hillAt(x+100, y+100)
			triangles = append(triangles, geom.Triangle{a, hillAt(x+100, y), c}, geom.Triangle{a, c, hillAt(x, y+100)})
		}
	}
	mesh, err := world.NewMesh(triangles, nil)
	must(tb, err)
	level, err := world.New(world.Piece{Mesh: mesh})
	must(tb, err)
	return level
}

// wanderers are a crowd with 16 m² each, who turn once a second and jump every third.
type wanderers struct {
	sim    *mover.Sim
	all    []*mover.Component
	ways   []mgl64.Vec3
	half   float64 // of the side of their square
	random *rand.Rand
}

func newWanderers(tb testing.TB, level *world.World, set *mover.Set, count int, options mover.Options) *wanderers {
	tb.Helper()
	w := &wanderers{sim: mover.NewSim(level, options), ways: make([]mgl64.Vec3, count), half: 200 * math.Sqrt(float64(count)), random: rand.New(rand.NewPCG(1, 1))}
	for range count {
		c, err := w.sim.Join(set, mover.Spawn{Position: w.anywhere().Add(mgl64.Vec3{0, 0, 115}), Mode: mover.Falling})
		must(tb, err)
		w.all = append(w.all, c)
	}
	return w
}

func (w *wanderers) anywhere() mgl64.Vec3 {
	return hillAt((2*w.random.Float64()-1)*w.half, (2*w.random.Float64()-1)*w.half).MGL()
}

func (w *wanderers) tick(tb testing.TB) {
	for i, c := range w.all {
		phase := i + int(w.sim.Tick())
		if phase%60 == 0 {
			sin, cos := geom.SinCos(360 * w.random.Float64())
			w.ways[i] = mgl64.Vec3{cos, sin, 0}
		}
		if c.Move(w.ways[i]); phase%180 == 30 {
			c.Tap(mover.Jump)
		}
	}
	must(tb, w.sim.Advance(mover.Second/60))
	for i, c := range w.all {
		if p := c.Position(); max(math.Abs(p[0]), math.Abs(p[1])) > w.half {
			w.ways[i] = mgl64.Vec3{-p[0], -p[1], 0}
		}
	}
}

// BenchmarkCrowd times crowds of one density. Ten times the crowd should cost little more for each character.
func BenchmarkCrowd(b *testing.B) {
	level := hills(b, 50_000)
	for _, collides := range []bool{true, false} {
		set := cmcWith(b, fmt.Sprintf("settings: {max_acceleration: 100000, air_control: 1, orient_rotation_to_movement: false, collides_with_characters: %t}", collides))
		for _, count := range []int{1000, 10_000} {
			b.Run(fmt.Sprintf("collides=%t/%d", collides, count), func(b *testing.B) {
				w := newWanderers(b, level.Clone(), set, count, mover.Options{})
				for range 60 {
					w.tick(b)
				}
				var times []time.Duration
				for b.Loop() {
					start := time.Now()
					w.tick(b)
					times = append(times, time.Since(start))
				}
				slices.Sort(times)
				b.ReportMetric(float64(times[len(times)/4])/float64(count), "quartile-ns/character")
			})
		}
	}
}

var pileShapes = map[string]string{
	"capsule":  "",
	"box":      "shape: {box: {length: 120, width: 60, height: 100}}",
	"cylinder": "shape: {cylinder: {radius: 40, height: 160}}",
	"sphere":   "shape: {sphere: {radius: 40}}",
}

// pile joins characters on one spot.
func pile(tb testing.TB, set *mover.Set, count int, options mover.Options) *mover.Sim {
	tb.Helper()
	level, err := world.New(movertest.Floor())
	must(tb, err)
	sim := mover.NewSim(level, options)
	for range count {
		_, err := sim.Join(set, mover.Spawn{Position: mgl64.Vec3{0, 0, set.Shape().Half.Z + 2.15}})
		must(tb, err)
	}
	return sim
}

// BenchmarkPile times the first second of a pile.
func BenchmarkPile(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(pileShapes)) {
		for _, count := range []int{100, 300, 1000, 3000, 10_000} {
			b.Run(fmt.Sprintf("%s/%d", name, count), func(b *testing.B) {
				var least [60]time.Duration // of each tick, over the runs
				for b.Loop() {
					sim := pile(b, cmcWith(b, pileShapes[name]), count, mover.Options{})
					for i := range least {
						start := time.Now()
						must(b, sim.Advance(mover.Second/60))
						if took := time.Since(start); least[i] == 0 || took < least[i] {
							least[i] = took
						}
					}
				}
				b.ReportMetric(slices.Max(least[:]).Seconds()*1000, "worst-ms")
			})
		}
	}
}

// worstWork returns the most entries and the most shapes that any of some ticks takes.
func worstWork(sim *mover.Sim, ticks int, tick func()) (entries, shapes float64) {
	for range ticks {
		e0, s0 := sim.NeighborWork()
		tick()
		e1, s1 := sim.NeighborWork()
		entries, shapes = max(entries, float64(e1-e0)), max(shapes, float64(s1-s0))
	}
	return entries, shapes
}

func TestACharacterLooksAtFewOthersInACrowdOfAnySize(t *testing.T) {
	level, set := hills(t, 14_000), cmcWith(t, "")
	for _, count := range []int{100, 1000} {
		w := newWanderers(t, level.Clone(), set, count, mover.Options{})
		entries, shapes := worstWork(w.sim, 60, func() { w.tick(t) })
		if entries, shapes = entries/float64(count), shapes/float64(count); entries > 8 || shapes > 1 || shapes == 0 {
			t.Errorf("each of %d looks at %.1f entries and tests %.1f shapes", count, entries, shapes)
		}
	}
}

func TestTenTimesThePileIsAtMostFifteenTimesTheWork(t *testing.T) {
	cases := maps.Clone(pileShapes)
	cases["that pass through each other"] = "settings: {collision_mask: 2}"
	for name, text := range cases {
		last := math.Inf(1)
		for count := 100; count <= 1000 || count == 10_000 && name == "capsule"; count *= 10 {
			sim := pile(t, cmcWith(t, text), count, mover.Options{})
			for c := range sim.Characters() {
				c.Move(mgl64.Vec3{0, 1, 0}) // so that shapes turn
			}
			entries, shapes := worstWork(sim, 4, func() { must(t, sim.Advance(mover.Second/60)) })
			const entriesPerShape = 25 // that take as long as the cheapest
			work := entries/entriesPerShape + shapes
			if work > 15*last {
				t.Errorf("%s: the work grows from %.0f to %.0f for %d", name, last, work, count)
			}
			last = work
		}
	}
}

func TestAPileSpreadsOutAndComesToRest(t *testing.T) {
	sim := pile(t, cmcWith(t, ""), 150, mover.Options{})
	var last []mgl64.Vec3
	for moved := true; moved; {
		if must(t, sim.Advance(mover.Second/60)); sim.Tick() > 1200 {
			t.Fatal("it is still moving after 20 s")
		}
		var now []mgl64.Vec3
		for c := range sim.Characters() {
			now = append(now, c.Position())
		}
		moved, last = !slices.EqualFunc(now, last, func(a, b mgl64.Vec3) bool { return a.Sub(b).Len() < 0.001 }), now
	}
	for i, a := range last {
		for _, b := range last[:i] {
			if a.Sub(b).Len() < 67.9 || math.Abs(a.Z()-90.15) > 0.3 {
				t.Fatalf("two rest at %v and %v", a, b)
			}
		}
	}
}

func TestAPileMovesAlikeWithWorkersAndWithFarCharacters(t *testing.T) {
	set, giant := cmcWith(t, ""), cmcWith(t, "shape: {sphere: {radius: 900}}")
	backwards := mover.Options{Workers: 3, Parallel: func(n int, job func(int)) {
		for i := range n {
			job(n - 1 - i)
		}
	}}
	alone, among := pile(t, set, 150, mover.Options{}), pile(t, set, 150, backwards)
	for i := range 200 {
		join(t, among, []*mover.Set{giant, set}[min(i, 1)], mover.Spawn{Position: mgl64.Vec3{9000 + 3000*float64(i%20), 3000 * float64(i/20), 1000}})
	}
	for range 30 {
		must(t, errors.Join(alone.Advance(mover.Second/60), among.Advance(mover.Second/60)))
	}
	for c := range alone.Characters() {
		if twin := among.Character(c.ID()); twin.Hash() != c.Hash() {
			t.Fatalf("character %d is at %v, and its twin at %v", c.ID(), c.Position(), twin.Position())
		}
	}
}

func TestAPileLandsOnAWiderCharacterThatJoinedLater(t *testing.T) {
	for _, settings := range []string{"", "\nsettings: {immovable: true}"} {
		sim, set := pile(t, nil, 0, mover.Options{}), cmcWith(t, "")
		for range 100 {
			join(t, sim, set, mover.Spawn{Position: mgl64.Vec3{0, 0, 200}, Velocity: mgl64.Vec3{0, 0, -600}, Mode: mover.Falling})
		}
		deck := join(t, sim, cmcWith(t, "shape: {box: {length: 4000, width: 4000, height: 100}}"+settings), mover.Spawn{Position: mgl64.Vec3{0, 0, 52.15}})
		for range 10 {
			must(t, sim.Advance(mover.Second/60))
			for c := range sim.Characters() {
				if c != deck && c.State().Feet().Z < 102 {
					t.Fatalf("%q: in tick %d character %d has sunk to %v", settings, sim.Tick(), c.ID(), c.State().Feet())
				}
			}
		}
	}
}
