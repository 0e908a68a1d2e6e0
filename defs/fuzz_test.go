package defs_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"gopkg.in/yaml.v3"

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
	f.Add(rarerKeys)
	f.Fuzz(checkLoad)
}

// TestAnyValueMayHaveTheWrongShape swaps each value of some whole files for one of every shape.
func TestAnyValueMayHaveTheWrongShape(t *testing.T) {
	if os.Getenv("FOOTWORK_LONG") == "" {
		t.Skip("set FOOTWORK_LONG=1 to run it")
	}
	for _, text := range []string{v1("hero.yaml"), v1("level.yaml"), v1("scenario.yaml"), rarerKeys} {
		var root yaml.Node
		check(yaml.Unmarshal([]byte(text), &root))
		for queue := slices.Clone(root.Content); len(queue) > 0; queue = append(queue[1:], queue[0].Content...) {
			n, was := queue[0], *queue[0]
			for _, other := range []string{"~", "''", "x", "-1", "1e300", "[]", "[~, ~]", "[[], {}, x]", "{}", "{live: }", "{x: ~}"} {
				var swap yaml.Node
				check(yaml.Unmarshal([]byte(other), &swap))
				*n = *swap.Content[0]
				checkLoad(t, string(must(yaml.Marshal(&root))))
			}
			*n = was
		}
	}
}

const rarerKeys = `
ticks: 9
start_tick: 5
level: {pieces: [{mesh: dungeon.obj, volumes: {Ice*: water}, except: [x]}], places: {a: [0, 0, 99]}}
characters:
  - name: a
    avoidance: {weight: 2}
    start: {place: a, gravity: [0, 1, -9], exact: "0:"}
    inputs: [{at: 0, input: {aim: [1, 0, 0]}, request: m, go_to: a}, {tick: 1, move_local: [1, 0, 0], do: [{trigger: r, p: 1}]}]
    expect: [{always: "true", after: 0, before: 1}]
    set:
      name: n
      start_mode: m
      buttons: [b]
      inputs: {aim: vector}
      surfaces: {ice: {friction: 0}}
      probes: {q: {nearest: t, reach: 1, start: position}}
      modifiers: {s: {type: stance, stacks: 1, add: {air_control: 1}}}
      modes: {m: {type: falling, on_enter: [{modifier: s}], settings: {rotation_rate: {yaw: 1}}}}
      actions:
        r:
          params: {p: 0}
          do: [jump, {layer: {type: move_to, target: {live: up}, curve: [[0, 0], {at: 1, value: 1}], path: [{at: 0, offset: [0, 0, 1]}]}}, {cancel: r}]`

func v1(name string) string { return string(must(os.ReadFile("testdata/v1/" + name))) }

func checkLoad(t *testing.T, text string) {
	loader := files("f.yaml", text, "hero.yaml", v1("hero.yaml"), "dungeon.obj", v1("dungeon.obj"))
	f, err := loader.Load("f.yaml")
	switch {
	case f.Design != nil:
		exercise(t, f.Design, mover.Spawn{Position: [3]float64{0, 0, 90.15}})
	case f.Scenario != nil:
		exercise(t, f.Scenario.Characters[0].Design, f.Scenario.Characters[0].Spawn)
	}
	failure, ok := errors.AsType[*defs.Error](err)
	if err != nil && (!ok || len(failure.Problems) == 0 || failure.Problems[0].File == "" || failure.Problems[0].Message == "") {
		t.Fatalf("the error has no place or no cause: %q", err)
	}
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

func TestTheRarerKeysLoad(t *testing.T) {
	must(files("f.yaml", rarerKeys, "dungeon.obj", v1("dungeon.obj")).LoadScenario("f.yaml"))
}
