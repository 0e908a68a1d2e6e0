package modes_test

import (
	"math"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// navYard has a wall at y = 300, a drop at x = -1000, and a block to step onto at x = 500.
const navYard = `
- box: {min: [-1000, -1000, -10], max: [2000, 1000, 0]}
- box: {min: [-1000, 300, 0], max: [2000, 320, 200]}
- box: {min: [500, -1000, 0], max: [900, 300, 30]}
`

const autoNavmesh = "- navmesh: auto\n"

// A navWalker notes what it has been through.
type navWalker struct {
	*mover.Component
	t      testing.TB
	sim    *mover.Sim
	modes  []string
	events []mover.EventKind
}

func navLoad(t testing.TB, set, level string) (*mover.Set, *world.World) {
	t.Helper()
	files := defs.Loader{FS: fstest.MapFS{
		"set.yaml": {Data: []byte("extends: crowd\n" + set)}, "level.yaml": {Data: []byte(level)},
		"sunk.obj": {Data: []byte("v -5 -0.15 -2\nv 4 -0.15 -2\nv 4 -0.15 2\nv -5 -0.15 2\nf 1 2 3 4\n")},
	}}
	s, err := files.LoadSet("set.yaml")
	if err != nil {
		t.Fatal(err)
	}
	l, err := files.LoadLevel("level.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return s, l.NewWorld()
}

func startNavWalker(t testing.TB, set, level string, at mgl64.Vec3) *navWalker {
	t.Helper()
	s, w := navLoad(t, set, level)
	sim := mover.NewSim(w, mover.Options{})
	c, err := sim.Join(s, mover.Spawn{Position: at})
	if err != nil {
		t.Fatal(err)
	}
	return &navWalker{Component: c, t: t, sim: sim}
}

func (w *navWalker) run(seconds float64) {
	w.t.Helper()
	for range int(math.Round(60 * seconds)) {
		if err := w.sim.Advance(mover.Second / 60); err != nil {
			w.t.Fatal(err)
		}
		for _, e := range w.Events() {
			switch w.events = append(w.events, e.Kind); e.Kind {
			case mover.EventFault, mover.EventCrushed:
				w.t.Fatalf("%+v", e)
			case mover.EventModeChanged:
				w.modes = append(w.modes, e.Name)
			}
		}
	}
}

func (w *navWalker) wentThrough(modes ...string) {
	w.t.Helper()
	if !slices.Equal(w.modes, modes) {
		w.t.Errorf("went through %v to %.1f, want %v", w.modes, w.Position(), modes)
	}
	w.modes = nil
}

func TestNavWalkingKeepsPaceWithWalking(t *testing.T) {
	level := navYard + "- triangles: [[[1000, -900, 0], [4000, 0, 1500], [1000, 290, 0]]]\n" + autoNavmesh
	for settings, x := range map[string]float64{"": -200, "settings: {maintain_horizontal_ground_velocity: false}\n": 950} {
		a := startNavWalker(t, settings, level, mgl64.Vec3{x, 0, 90.15})
		b := startNavWalker(t, settings+"start_mode: walking\ntransitions: {back_on_navmesh: null}", level, mgl64.Vec3{x, 0, 90.15})
		for _, stick := range []mgl64.Vec3{{0.5, 0, 0}, {1, -0.1, 0}, {1, 0, 0}, {}} {
			a.Move(stick)
			b.Move(stick)
			a.run(1)
			b.run(1)
			if a.Position().Sub(b.Position()).Len() > 10 || a.Velocity().Sub(b.Velocity()).Len() > 1e-6 {
				t.Fatalf("%q: at %v going %v; walking is at %v going %v", settings, a.Position(), a.Velocity(), b.Position(), b.Velocity())
			}
		}
		if a.wentThrough(); a.State().Floor().Normal.Distance(b.State().Floor().Normal) > 0.02 {
			t.Errorf("floors %v and %v", a.State().Floor(), b.State().Floor())
		}
	}
}

func TestNavWalkingSlidesAlongWallsAndStopsAtDrops(t *testing.T) {
	w := startNavWalker(t, "", navYard+autoNavmesh, mgl64.Vec3{0, 0, 90})
	w.Move(mgl64.Vec3{-1, 1, 0})
	w.run(5)
	if p := w.Position(); p.Sub(mgl64.Vec3{-955, 255, 90.15}).Len() > 20 || p.Y() > 300-34 || w.Velocity().Len() > 1e-6 {
		t.Errorf("at %v going %v", p, w.Velocity())
	}
	w.wentThrough()
}

func TestNavWalkingHandsOverAndComesBack(t *testing.T) {
	for name, throw := range map[string]func(*navWalker){
		"a jump":     func(w *navWalker) { w.Tap(mover.Jump) },
		"a launch":   func(w *navWalker) { w.Launch(mgl64.Vec3{100, 0, 300}) },
		"a velocity": func(w *navWalker) { w.SetVelocity(mgl64.Vec3{0, 0, 300}) },
		"a teleport": func(w *navWalker) { w.Teleport(mgl64.Vec3{0, 0, 400}) },
	} {
		for _, navmesh := range []string{autoNavmesh, "- navmesh: sunk.obj\n"} {
			t.Run(name, func(t *testing.T) {
				w := startNavWalker(t, "", navYard+navmesh, mgl64.Vec3{0, 0, 90})
				w.run(0.1)
				throw(w)
				if w.run(1.0 / 60); w.State().Feet().Z < 0 {
					t.Errorf("it falls from inside the floor, at %v", w.Position())
				}
				w.run(2)
				w.wentThrough("falling", "walking", "nav_walking")
			})
		}
	}
}

func TestOffTheNavmeshACharacterWalksUntilItIsBackOn(t *testing.T) {
	w := startNavWalker(t, "", navYard+"- navmesh: sunk.obj\n", mgl64.Vec3{-800, 0, 90.15})
	w.run(0.5)
	w.wentThrough("walking")
	w.Move(mgl64.Vec3{1, 0, 0})
	w.run(3)
	if w.wentThrough("nav_walking"); math.Abs(w.Position().X()-400) > 1e-3 {
		t.Errorf("at %v, not the navmesh's edge", w.Position())
	}
	w.SetGravity(mgl64.Vec3{0, 980, 0})
	if w.run(0.1); w.Mode() != mover.Falling {
		t.Errorf("%s with gravity sideways", w.Mode())
	}
}

func TestNavWalkingWithNoNavmeshSaysSoAndStillMoves(t *testing.T) {
	for _, set := range []string{"", "transitions: {back_on_navmesh: {when: grounded}}"} {
		w := startNavWalker(t, set, navYard, mgl64.Vec3{0, 0, 90.15})
		w.Move(mgl64.Vec3{-1, 0, 0})
		if w.run(1); w.Position().X() > -500 || !slices.Contains(w.events, mover.EventRefused) {
			t.Errorf("%q: at %v after %v", set, w.Position(), w.events)
		}
	}
}

func TestAPlatformOverTheNavmeshIsRiddenAndWaterIsSwum(t *testing.T) {
	level := navYard + autoNavmesh + `
- {box: {min: [-100, -100, 5], max: [100, 100, 20]}, motion: {sway: [200, 0, 0], period: 8}}
- water: {min: [1200, -1000, 0], max: [2000, 300, 300]}`
	w := startNavWalker(t, "", level, mgl64.Vec3{0, 0, 160})
	w.run(2)
	if w.wentThrough("falling", "walking"); w.Position().X() < 100 {
		t.Errorf("the platform left it at %v", w.Position())
	}
	w.Move(mgl64.Vec3{1, 0, 0})
	w.run(2.5)
	w.wentThrough("nav_walking", "swimming")
}

func TestNavWalkersBlockAndSlidePastEachOther(t *testing.T) {
	for aside, passes := range map[float64]bool{0: false, 30: true} {
		w := startNavWalker(t, "", navYard+autoNavmesh, mgl64.Vec3{-400, 0, 90})
		other, err := w.sim.Join(w.Set(), mover.Spawn{Position: mgl64.Vec3{200, aside, 90}})
		if err != nil {
			t.Fatal(err)
		}
		w.Move(mgl64.Vec3{1, 0, 0})
		other.Move(mgl64.Vec3{-1, 0, 0})
		for range 120 {
			if w.run(1.0 / 60); w.State().Position().Sub(other.State().Position()).Flatten(geom.V(0, 0, 1)).Len() < 68 {
				t.Fatalf("they overlap, at %v and %v", w.Position(), other.Position())
			}
		}
		if w.Position().X() > other.Position().X() != passes || !slices.Contains(w.events, mover.EventHit) {
			t.Errorf("%g cm aside: at %v and %v", aside, w.Position(), other.Position())
		}
	}
}
