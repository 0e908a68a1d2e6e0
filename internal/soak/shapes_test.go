package soak

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// harmed returns a loader whose sets do something wrong in every tick.
func harmed(harm mover.EffectFunc) defs.Loader {
	return defs.Loader{Extend: func(b *mover.Builder) error {
		b.Rule(mover.Rule{Name: "harm", When: mover.Const(true), Do: []mover.Effect{harm}})
		return nil
	}}
}

// The horse is 220 by 80 by 160 cm. Where it can, each case harms only what lies outside the capsule within it.
func TestEachDetectorFiresForABox(t *testing.T) {
	const height = 82.15
	hold := func(t *mover.Tick, x, y float64) { t.Place(geom.V(x, y, height)); t.SetVelocity(geom.Vec3{}) }
	odd := func(t *mover.Tick) float64 { return float64(t.End() / (mover.Second / 60) % 2) }
	post, wall := movertest.Box(geom.V(509.8, 39.8, 0), geom.V(520, 50, 500)), movertest.Box(geom.V(-500, 500, 0), geom.V(500, 501, 500))
	stub := movertest.Box(geom.V(50, -500, 0), geom.V(500, -499, 500))
	ground := movertest.Floor()
	ground.Tag = "glue"
	for name, c := range map[string]struct {
		kind detect.Kind
		move geom.Vec3
		harm mover.EffectFunc
	}{
		"a corner in a post":      {kind: detect.Overlap, harm: func(t *mover.Tick) { hold(t, 400, 0) }},
		"through a wall":          {kind: detect.Tunnel, harm: func(t *mover.Tick) { hold(t, 0, 1000) }},
		"its nose through a wall": {kind: detect.Tunnel, harm: func(t *mover.Tick) { hold(t, 0, -1000) }},
		"corners in each other":   {kind: detect.Merge, harm: func(t *mover.Tick) { hold(t, 0-215*float64(t.ID()-1), 75*float64(t.ID()-1)) }},
		"shaking":                 {kind: detect.Jitter, harm: func(t *mover.Tick) { hold(t, odd(t), 0) }},
		"rocking on the spot":     {kind: detect.Jitter, harm: func(t *mover.Tick) { t.Face(odd(t)) }},
		"held in the open":        {kind: detect.Stuck, move: geom.V(1, 0, 0), harm: func(t *mover.Tick) { hold(t, 0, 0) }},
		"snagged on this floor, with input that it cannot follow": {kind: detect.Stuck, move: geom.V(0, 1, 0), harm: func(t *mover.Tick) {
			if t.State().Floor().Tag != 0 || t.Now() == 0 {
				hold(t, 0, 458)
				t.Face(0)
			}
		}},
	} {
		t.Run(name, func(t *testing.T) {
			o := Options{World: must(world.New(ground, post, wall, stub)), TickRate: 60}
			for loader, want := range map[*defs.Loader]bool{new(harmed(c.harm)): true, {}: false} {
				spawns := []mover.Spawn{{Position: geom.V(0, 0, height).MGL()}}
				if c.kind == detect.Merge {
					spawns = append(spawns, mover.Spawn{Position: geom.V(-300, 0, height).MGL()})
				}
				o.Set = must(loader.LoadSet("horse"))
				w, found := must(newSoak(o).level.Start(o.Set, 0, spawns...)), false
				for range 45 {
					faults := must(w.Step(mover.Input{Move: c.move}, mover.Input{}))
					found = found || slices.ContainsFunc(faults, func(f detect.Fault) bool { return f.Kind == c.kind })
				}
				if found != want {
					t.Errorf("found is %v, want %v", found, want)
				}
			}
		})
	}
}

func TestAHorseThatCannotTurnOrFitIsNotStuck(t *testing.T) {
	v := geom.V
	// A dead end 81 cm wide, whose left wall has a door that only a narrower or a shorter body could take.
	o := Options{Set: must(defs.LoadSet("horse")), TickRate: 60, World: must(world.New(movertest.Floor(),
		movertest.Box(v(110.1, -100, 0), v(200, 100, 300)), movertest.Box(v(-500, -100, 0), v(200, -40.5, 300)),
		movertest.Box(v(-500, 40.5, 0), v(-60, 100, 300)), movertest.Box(v(60, 40.5, 0), v(200, 100, 300))))}
	for _, yaw := range []float64{0, 90, 130} { // at 130° the way back is free, and is not the way that it goes
		leanInto(t, o, v(0, 0, 82.15), yaw, 1, 0)
	}
}

func TestABoxMeetsTheLevelsFaults(t *testing.T) {
	for kind, pieces := range map[detect.Kind]string{
		detect.Fall:  holed,
		detect.Pit:   holed + shaft + "  - box: {min: [500, 500, -300], max: [850, 850, -250]}\n",
		detect.Crush: floor + "  - {box: {min: [200, 200, 250], max: [800, 800, 390]}, motion: {path: [[0, 0, -200]], speed: 100}}\n",
	} {
		t.Run(string(kind), func(t *testing.T) {
			j := jobOn(t, walls+pieces)
			j.Set, j.Ticks, j.TickRate = filepath.Join(t.TempDir(), "box.yaml"), 1, 10
			j.Ignore = slices.DeleteFunc(detect.Kinds(), func(k detect.Kind) bool { return k == kind })
			must(0, os.WriteFile(j.Set, []byte("extends: cmc\nshape: {box: {length: 200, width: 160, height: 100}}"), 0o600))
			wantOnly(t, j, defs.Loader{}, kind)
		})
	}
}

func TestAFaultThatNeedsATiltIsSavedWithIt(t *testing.T) {
	j := jobOn(t, walls+floor)
	j.Set, j.Ticks, j.TickRate, j.Ignore = "ball", 1, 30, []detect.Kind{detect.Overlap, detect.Crush}
	report := wantOnly(t, j, harmed(func(t *mover.Tick) {
		if pitch, roll := t.State().PitchAndRoll(); t.End() > 20*mover.Second && math.Abs(pitch-roll-50) < 1 {
			t.Place(t.Position().Add(geom.Vec3{Y: 3000}))
		}
	}), detect.Tunnel)
	if !slices.ContainsFunc(report.Findings, func(f *Finding) bool { return f.repro.exact != nil }) {
		t.Errorf("no scenario starts from a whole state: %v", report)
	}
}

func TestWhatASetDoesOnPurposeIsNoFault(t *testing.T) {
	o := Options{World: must(world.New(movertest.Floor())), Set: must(defs.LoadSet("spider")), TickRate: 60}
	w := must(newSoak(o).level.Start(o.Set, 0, mover.Spawn{Position: geom.V(0, 0, -142.15).MGL(), Gravity: geom.V(0, 0, 980).MGL()}))
	for range 60 {
		if f := must(w.Step(mover.Input{Move: geom.V(1, 0, 0)})); len(f) > 0 {
			t.Fatalf("a spider under the level: %+v", f)
		}
	}
	ghost := filepath.Join(t.TempDir(), "ghost.yaml")
	must(0, os.WriteFile(ghost, []byte("modes: {haunting: {type: scripted, moves_by: noclip, velocity: 'input.move * 600'}}"), 0o600))
	for _, set := range []string{"spectator", "platform", ghost} {
		j := jobOn(t, walls+floor+"  - {line: [[0, 0, 100], [2000, 0, 100]], tag: platform}\n")
		j.Set, j.Ticks = set, 1
		if report := wantOnly(t, j, defs.Loader{}, ""); report.Area == 0 && set != ghost {
			t.Errorf("%s finds no place for later bots to start", set)
		}
	}
}
