package fixed_test

import (
	"cmp"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/fixed"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

const fastFrame = time.Second / 144

var east = mgl64.Vec3{1, 0, 0}

type game struct {
	*fixed.Liaison
	t    *testing.T
	sim  *mover.Sim
	hero *mover.Component
}

func newGame(t *testing.T, options fixed.Options, ground world.Piece) *game {
	t.Helper()
	g := &game{t: t, sim: mover.NewSim(must(world.New(ground)), mover.Options{})}
	g.hero = must(g.sim.Join(must(defs.LoadSet("cmc")), mover.Spawn{Position: mgl64.Vec3{0, 0, 90.15}}))
	g.Liaison = must(fixed.New(g.sim, options))
	return g
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// draw takes one frame, and returns where the feet are drawn.
func (g *game) draw(elapsed time.Duration) mgl64.Vec3 {
	g.t.Helper()
	if err := g.Update(elapsed); err != nil {
		g.t.Fatal(err)
	}
	return g.Pose(g.hero).Feet
}

func (g *game) count(kind mover.EventKind) (n int) {
	for _, e := range g.Events() {
		if e.Kind == kind {
			n++
		}
	}
	return n
}

func TestASteadyRunIsDrawnSteadilyFromAnyPhase(t *testing.T) {
	for _, hz := range []float64{30, 59.94, 60} {
		for phase := range 20 {
			g := newGame(t, fixed.Options{TickRate: hz}, movertest.Floor())
			g.hero.Move(east)
			last := g.draw(time.Duration(phase) * time.Second / 20 / time.Duration(hz))
			for frame := range 3 * 144 {
				feet := g.draw(fastFrame)
				if step := feet.X() - last.X(); step < 0 || frame > 144 && math.Abs(step-600.0/144) > 0.001 {
					t.Fatalf("%g Hz, phase %d, frame %d: drawn %g cm on, want 4.167", hz, phase, frame, step)
				}
				last = feet
			}
		}
	}
}

func TestNoFrameIsDrawnBetweenTheEndsOfATeleport(t *testing.T) {
	ways := map[string]func(*mover.Component, mgl64.Vec3){
		"teleport": (*mover.Component).Teleport,
		"respawn":  func(c *mover.Component, to mgl64.Vec3) { _ = c.Respawn(mover.Spawn{Position: to}) },
	}
	for name, move := range ways {
		for _, distance := range []float64{50, 5000} {
			for _, frame := range []time.Duration{fastFrame, 41 * time.Millisecond} {
				g := newGame(t, fixed.Options{}, movertest.Floor())
				g.draw(100 * time.Millisecond)
				move(g.hero, mgl64.Vec3{distance, 0, 90.15})
				x := 0.0
				for range 10 {
					if x = g.draw(frame).X(); x != 0 && x != distance {
						t.Fatalf("a %s of %g cm was drawn at %g", name, distance, x)
					}
				}
				if x != distance {
					t.Errorf("a %s of %g cm was never drawn", name, distance)
				}
			}
		}
	}
}

func TestDrawnFeetKeepStillThroughCrouches(t *testing.T) {
	for _, move := range []mgl64.Vec3{{}, east} {
		var g *game
		toggle := func() { g.hero.Hold(mover.Crouch, g.sim.Tick()/10%2 == 1) }
		g = newGame(t, fixed.Options{BeforeTick: toggle}, movertest.Floor())
		g.hero.Move(move)
		lowest := math.Inf(1)
		for frame := range 3 * 144 {
			g.draw(fastFrame)
			pose := g.Pose(g.hero)
			if math.Abs(pose.Feet.Z()-2.15) > 0.01 || math.Abs(pose.Position.Z()-pose.HalfHeight-2.15) > 0.01 {
				t.Fatalf("frame %d: drawn as %+v, want the feet at 2.15", frame, pose)
			}
			lowest = min(lowest, pose.HalfHeight)
		}
		if lowest != 40 {
			t.Errorf("the lowest half-height drawn was %g, want 40", lowest)
		}
	}
}

func TestAPressBetweenTwoTicksCountsOnce(t *testing.T) {
	g := newGame(t, fixed.Options{TickRate: 20}, movertest.Floor())
	jumps := 0
	for frame := range 3 * 144 {
		g.hero.Hold(mover.Jump, frame == 2)
		g.draw(fastFrame)
		jumps += g.count(mover.EventJumped)
	}
	if jumps != 1 {
		t.Errorf("%d jumps, want 1", jumps)
	}
}

func TestALongFrameGivesTheEventsOfAllItsTicks(t *testing.T) {
	g := newGame(t, fixed.Options{MaxCatchUp: 3 * time.Second}, movertest.Floor())
	g.hero.Tap(mover.Jump)
	g.draw(3 * time.Second)
	if g.count(mover.EventJumped) != 1 || g.count(mover.EventApex) != 1 || g.count(mover.EventLanded) != 1 {
		t.Errorf("events %+v, want one jump, apex and landing", g.Events())
	}
	if g.draw(0); len(g.Events()) != 0 {
		t.Errorf("a frame with no tick repeated %+v", g.Events())
	}
}

func TestCatchingUpIsCapped(t *testing.T) {
	g := newGame(t, fixed.Options{}, movertest.Floor())
	if g.draw(time.Hour); g.sim.Tick() != 15 || g.Dropped() != 3600*60-15 {
		t.Errorf("%d ticks taken and %d dropped, want 15 and the rest of the hour", g.sim.Tick(), g.Dropped())
	}
	if g.draw(-time.Second); g.sim.Tick() != 15 {
		t.Errorf("a clock that went back gave tick %d", g.sim.Tick())
	}
}

func TestTheFrameRateChangesNoBit(t *testing.T) {
	var hashes []uint64
	for _, frame := range []time.Duration{fastFrame, time.Second / 60, 97 * time.Millisecond} {
		var g *game
		g = newGame(t, fixed.Options{
			BeforeTick: func() { g.hero.Hold(mover.Jump, g.sim.Tick()%70 == 30) },
			AfterTick: func(*mover.Frame) {
				if g.sim.Tick() == 120 {
					hashes = append(hashes, g.hero.Hash())
				}
			},
		}, movertest.Floor())
		for g.hero.Move(east); g.sim.Tick() < 120; {
			g.draw(frame)
		}
	}
	if hashes[0] != hashes[1] || hashes[0] != hashes[2] {
		t.Errorf("hashes %x differ", hashes)
	}
}

func TestARiderIsDrawnOnItsPlatform(t *testing.T) {
	platform := movertest.Box(geom.V(-500, -500, -20), geom.V(500, 500, 0))
	platform.Motion = world.Motion{Path: []geom.Vec3{{X: 5000}}, Speed: 300}
	g := newGame(t, fixed.Options{TickRate: 30}, platform)
	for frame := range 144 {
		feet := g.draw(fastFrame)
		if pose, _ := g.sim.World().PoseAt(1, g.DrawTime()); math.Abs(pose.Position.X-feet.X()) > 0.001 {
			t.Fatalf("frame %d: the platform is drawn at %g and its rider at %g", frame, pose.Position.X, feet.X())
		}
	}
}

func TestARestoredSimIsNotBlendedWithItsFuture(t *testing.T) {
	g := newGame(t, fixed.Options{}, movertest.Floor())
	var start mover.Snapshot
	g.sim.Save(&start)
	g.hero.Move(east)
	g.draw(205 * time.Millisecond)
	if err := g.sim.Restore(&start); err != nil || g.draw(0).X() != 0 {
		t.Errorf("drawn at %v (%v), want the start", g.draw(0), err)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	g := newGame(t, fixed.Options{}, movertest.Floor())
	g.hero.Move(east)
	if n := testing.AllocsPerRun(100, func() { g.draw(time.Second / 60) }); n != 0 {
		t.Errorf("%g allocations a frame", n)
	}
}

func TestAWrongRateIsRefused(t *testing.T) {
	if _, err := fixed.New(mover.NewSim(new(world.World), mover.Options{}), fixed.Options{TickRate: -1}); err == nil {
		t.Error("a rate of -1 was accepted")
	}
}

func TestOnlyWholeTicksAreDropped(t *testing.T) {
	sim := mover.NewSim(new(world.World), mover.Options{})
	l, err := fixed.New(sim, fixed.Options{TickRate: 10, MaxCatchUp: 500 * time.Millisecond})
	if err = cmp.Or(err, l.Update(1234*time.Millisecond)); err != nil {
		t.Fatal(err)
	}
	if sim.Tick() != 5 || l.Dropped() != 7 || l.DrawTime() != mover.Seconds(0.434) {
		t.Errorf("%d ticks, %d dropped, drawn at %g s; want 5, 7 and 0.434", sim.Tick(), l.Dropped(), l.DrawTime().Seconds())
	}
}
