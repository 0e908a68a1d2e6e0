package defs_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// FuzzLoad reads any text as a set, a level and a scenario. What is refused must say
// where and why; what loads must run, and load again from its bundle.
func FuzzLoad(f *testing.F) {
	for _, pattern := range []string{"builtin/sets/parkour/*.yaml", "builtin/sets/arena.yaml", "testdata/v1/*.yaml"} {
		for _, name := range must(filepath.Glob(pattern)) {
			text := string(must(os.ReadFile(name)))
			f.Add(text)
			f.Add("extends: cmc\n" + text)
		}
	}
	f.Add("a: &a {<<: {x: [1, ~]}, ? [k] : !t v}\nb: *a\n---\nc: |\n  x")
	f.Add("{ticks: 9, characters: [{set: {extends: cmc, inputs: {a: vector}}, inputs: [{at: 0, input: {a: [1, 0, 0]}, request: flying}]}, {start: [0, 99, 99]}]}")
	hero, dungeon := string(must(os.ReadFile("testdata/v1/hero.yaml"))), string(must(os.ReadFile("testdata/v1/dungeon.obj")))
	f.Fuzz(func(t *testing.T, text string) {
		loader := files("f.yaml", text, "hero.yaml", hero, "dungeon.obj", dungeon)
		kind, err := loader.Identify("f.yaml")
		switch kind {
		case defs.KindSet:
			var design *defs.Design
			if design, err = loader.LoadDesign("f.yaml"); err == nil {
				exercise(t, design, mover.Spawn{Position: [3]float64{0, 0, 90.15}})
			}
		case defs.KindLevel:
			_, err = loader.LoadLevel("f.yaml")
		case defs.KindScenario:
			var s *defs.Scenario
			if s, err = loader.LoadScenario("f.yaml"); err == nil {
				exercise(t, s.Characters[0].Design, s.Characters[0].Spawn)
			}
		}
		failure, ok := errors.AsType[*defs.Error](err)
		if err != nil && (!ok || len(failure.Problems) == 0 || failure.Problems[0].File == "" || failure.Problems[0].Message == "") {
			t.Fatalf("the error has no place or no cause: %q", err)
		}
	})
}

var flatGround = must(files("f.yaml", "[{box: {min: [-900, -900, -9], max: [900, 900, 0]}}]").LoadLevel("f.yaml"))

func exercise(t *testing.T, design *defs.Design, spawn mover.Spawn) {
	again, err := defs.Loader{}.UnbundleDesign(design.Bundle())
	if err != nil || again.Set.Digest() != design.Set.Digest() {
		t.Fatalf("the bundle gives another set: %v", err)
	}
	sim := mover.NewSim(flatGround.NewWorld(), mover.Options{})
	c := must(sim.Join(design.Set, spawn))
	for tick := range 6 {
		c.Hold(^mover.Buttons(0), tick%2 == 0)
		for _, rule := range design.Set.Rules() {
			if tick == 3 {
				check(c.Trigger(rule.Name, nil))
			}
		}
		check(sim.Advance(mover.Second / 60))
	}
	if s := c.State(); !s.Position().Finite() || !s.Velocity().Finite() {
		t.Fatalf("the character is at %v, moving at %v", s.Position(), s.Velocity())
	}
}
