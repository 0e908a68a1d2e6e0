package defs_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

func TestInputsHoldAndTapsLastATick(t *testing.T) {
	s := must(files("f.yaml", `
tick_rate: 10
ticks: 7
start: {yaw: 90}
inputs:
  - {tick: 5, go_to: [1, 2, 3], hold: []}
  - {at: 0, move_local: [1, 0, 0], hold: [sprint]}
  - {at: 0.1, tap: jump}
  - {tick: 1, tap: crouch, do: [{emit: a}, {emit: b}, {trigger: jump}]}
  - {at: 0.3, look: {yaw: 180}}
  - {tick: 6, move: [0.5, 0, 0]}`).LoadScenario("f.yaml"))
	var got []string
	for tick := range s.Ticks {
		cue := s.Characters[0].At(tick)
		got = append(got, fmt.Sprint(cue.Input.Move.X+0, cue.Input.Move.Y+0, cue.Input.Buttons, len(cue.Triggers), cue.GoTo))
	}
	want := []string{"0 1 4 0 <nil>", "0 1 7 2 <nil>", "0 1 4 0 <nil>", "-1 0 4 0 <nil>", "-1 0 4 0 <nil>", "0 0 0 0 &[1 2 3]", "0.5 0 0 0 <nil>"}
	if !slices.Equal(got, want) || s.Step != mover.Second/10 {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestCharactersShareSetsAndTheFilesDefaults(t *testing.T) {
	loader := files("slow.yaml", "extends: cmc\nsettings: {max_walk_speed: 100}", "f.yaml", `
duration: 1
inputs: [{at: 0, move: [1, 0, 0]}]
expect: [{finally: speed > 99}]
characters:
  - {start: [0, 0, 90.15], expect: {finally: speed > 599}}
  - {name: twin, start: [0, 200, 90.15], avoidance: {weight: 2}}
  - {set: slow.yaml, start: [0, 400, 90.15], expect: {finally: speed < 101}}`)
	s := must(loader.LoadScenario("f.yaml"))
	play(t, s)
	a, b, c := s.Characters[0], s.Characters[1], s.Characters[2]
	if got := fmt.Sprintln(a.Name, b.Name, c.Name, a.Design == b.Design, a.Design == c.Design, len(a.Expect), b.Avoidance); got != "player twin player3 true false 2 {2 1 0}\n" {
		t.Error(got)
	}
	loader.ScenarioSet = "third_person"
	for _, c := range must(loader.LoadScenario("f.yaml")).Characters {
		if c.Design.Set.Name() != "third_person" {
			t.Errorf("%s keeps the set %s", c.Name, c.Design.Set.Name())
		}
	}
}

func TestATakeReplaysToTheBit(t *testing.T) {
	const hero = "extends: cmc\nbuttons: [dash]\ninputs: {lean: axis, aim: vector}"
	set, random := must(files("hero.yaml", hero).LoadSet("hero.yaml")), rand.New(rand.NewPCG(1, 2))
	number := func() float64 {
		return []float64{random.NormFloat64(), math.Copysign(0, -1), 0, 1e-310, 1e22 * random.Float64()}[random.IntN(5)]
	}
	take := defs.Take{Set: "hero.yaml", TickRate: 59.94, Spawn: mover.Spawn{Position: [3]float64{0.1, 1.0 / 3, 200}, Yaw: 33.3, Mode: "falling", Gravity: [3]float64{1, 0, -900}}}
	var in mover.Input
	for range 300 {
		if random.IntN(3) > 0 {
			in = mover.Input{
				Move: geom.V(number(), number(), number()), Yaw: number(), Pitch: number(), Buttons: mover.Buttons(random.IntN(32)),
				Mode: uint8(random.IntN(4)), Custom: [8]float64{number(), number(), number(), number()},
			}
		}
		take.Inputs = append(take.Inputs, in)
	}
	s := must(files("hero.yaml", hero, "f.yaml", string(must(take.Scenario(set)))).LoadScenario("f.yaml"))
	if s.Characters[0].Spawn != take.Spawn || s.TickRate != take.TickRate || s.Ticks != 300 {
		t.Errorf("%d ticks at %g Hz from %+v", s.Ticks, s.TickRate, s.Characters[0].Spawn)
	}
	for tick, want := range take.Inputs {
		if got := s.Characters[0].At(int64(tick)).Input; fmt.Sprint(got) != fmt.Sprint(want) { // as text, to see a negative zero
			t.Fatalf("tick %d:\n got %v\nwant %v", tick, got, want)
		}
	}
	take.Inputs[9].Yaw = math.NaN()
	if _, err := take.Scenario(set); err == nil {
		t.Error("a NaN was written")
	}
}

func TestAnExactStartHoldsWhileTheSetIsTheSame(t *testing.T) {
	c := run(t, "", "duration: 0.3\ninputs: [{at: 0, move: [1, 0, 0], tap: jump}]").characters[0]
	take := defs.Take{TickRate: 60, StartTick: 18, Exact: c.State()}
	loader := files("f.yaml", string(must(take.Scenario(c.Set()))))
	if s := must(loader.LoadScenario("f.yaml")); s.StartTick != 18 || *s.Characters[0].Exact != *c.State() {
		t.Errorf("it starts at tick %d from another state", s.StartTick)
	}
	loader.ScenarioSet = "third_person"
	if s := must(loader.LoadScenario("f.yaml")); s.Characters[0].Exact != nil || len(s.Warnings) != 1 {
		t.Errorf("another set takes the state; warnings: %v", s.Warnings)
	}
}

func TestBundlesLoadWithoutTheFilesAndDoNotDependOnTheirFolder(t *testing.T) {
	var bundles []string
	for range 2 {
		folder := t.TempDir()
		check(os.CopyFS(folder, os.DirFS("testdata/v1")))
		s := must(defs.LoadScenario(filepath.Join(folder, "scenario.yaml")))
		check(os.RemoveAll(folder))
		design := s.Characters[0].Design
		again, level := must(defs.Loader{}.UnbundleDesign(design.Bundle())), must(defs.UnbundleLevel(s.Level.Bundle()))
		if again.Set.Digest() != design.Set.Digest() || level.NewWorld().Digest() != s.Level.NewWorld().Digest() || len(again.Files) != 0 {
			t.Error("the bundles give another set or level")
		}
		if string(again.Bundle()) != string(design.Bundle()) {
			t.Error("a bundle changes when it is opened and made again")
		}
		bundles = append(bundles, string(design.Bundle())+string(s.Level.Bundle()))
	}
	if bundles[0] != bundles[1] {
		t.Error("the bundles hold their folder's name")
	}
}

func TestABundleReadsNoOtherFile(t *testing.T) {
	for _, bundle := range []string{
		"", "[1", `{"Version": 2}`, `{"Version": 1}`,
		`{"Version": 1, "Root": {"Link": {"Ref": "testdata/v1/hero.yaml"}}}`,
		`{"Version": 1, "Root": {"Link": {"Ref": "a"}}, "Links": [{"Ref": "a", "To": "testdata/v1/hero.yaml"}]}`,
	} {
		if _, err := (defs.Loader{}).UnbundleDesign([]byte(bundle)); err == nil {
			t.Errorf("%q gives a set", bundle)
		}
	}
}

// These files must never be edited: every later Footwork has to read them the same.
func TestFilesOfVersion1StillOpen(t *testing.T) {
	s := must(defs.LoadScenario("testdata/v1/scenario.yaml"))
	play(t, s)
	set := s.Characters[0].Design.Set
	if set.Settings().MaxWalkSpeed != 500 || !slices.Contains(set.Modes(), "gliding") || s.Ticks != 300 || len(s.Warnings) > 0 {
		t.Errorf("modes %v, %d ticks, warnings %v", set.Modes(), s.Ticks, s.Warnings)
	}
	level := must(defs.LoadLevel("testdata/v1/level.yaml"))
	if got := fmt.Sprintln(level.Name, level.Triangles, level.Bounds, level.Spawn().Position, len(level.Warnings)); got != "yard 231 {{-2000 -2000 -100} {2000 2000 300}} [0 -300 90.15] 0\n" {
		t.Error(got)
	}
}
