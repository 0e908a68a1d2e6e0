package defs_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/manual"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/internal/starter"
)

func TestTheTutorialWorksStepByStep(t *testing.T) {
	written, err := starter.Write(t.TempDir(), nil)
	playtest.Must(t, err)
	scenarios := []string{written.Scenario}
	for _, block := range manual.Texts(t, "docs/tutorial.md", "yaml") {
		words := strings.Fields(block) // "# Add to FILE" or "# Save as FILE"
		path := filepath.Join(filepath.Dir(written.Set), words[3])
		if words[1] == "Add" {
			before, err := os.ReadFile(path)
			playtest.Must(t, err)
			block = string(before) + "\n" + block
		} else {
			scenarios = append(scenarios, path)
		}
		playtest.Must(t, os.WriteFile(path, []byte(block), 0o600))
		for _, name := range scenarios {
			s, err := defs.LoadScenario(name)
			playtest.Must(t, err)
			if err := playtest.Play(t, s); err != nil || len(s.Warnings) > 0 {
				t.Errorf("after %q: %v, with warnings %v", words[:4], err, s.Warnings)
			}
		}
	}
	if len(scenarios) != 3 {
		t.Errorf("the scenarios are %v, want the starter's, the dash's and the glider's", scenarios)
	}
	t.Run("with the ready-made abilities that it ends on", func(t *testing.T) {
		bases := regexp.MustCompile("change the `extends` line to `(.*?)`").FindSubmatch(must(os.ReadFile("../docs/tutorial.md")))[1]
		hero := regexp.MustCompile(`(?m)^extends:.*`).ReplaceAll(must(os.ReadFile(written.Set)), append([]byte("extends: "), bases...))
		playtest.Must(t, os.WriteFile(written.Set, hero, 0o600))
		for _, name := range scenarios {
			s := must(defs.LoadScenario(name))
			if err := playtest.Play(t, s); err != nil || !slices.Contains(s.Characters[0].Design.Set.Modes(), "mantling") {
				t.Errorf("%s: %v, with the modes %v", name, err, s.Characters[0].Design.Set.Modes())
			}
		}
	})
}

func TestTheFilesOfTheManualRun(t *testing.T) {
	pairs := []string{"dungeon.obj", v1("dungeon.obj")}
	for _, block := range manual.Texts(t, "docs/files.md", "yaml") {
		pairs = append(pairs, strings.Fields(block)[1], block) // "# FILE"
	}
	s := must(files(pairs...).LoadScenario("run.yaml"))
	if err := playtest.Play(t, s); err != nil || len(s.Warnings) > 0 || len(s.Files) != len(pairs)/2 {
		t.Errorf("%v; it reads %v of %d files, with the warnings %v", err, s.Files, len(pairs)/2, s.Warnings)
	}
}

func TestTheLevelOfTheManualLoads(t *testing.T) {
	l := must(files("town.yaml", manual.Texts(t, "docs/levels.md", "yaml")[0], "town.gltf", marked()).LoadLevel("town.yaml"))
	if len(l.Warnings) > 0 || !strings.Contains(roles(l), "platform[Lift-col]") {
		t.Errorf("%s, with the warnings %v", roles(l), l.Warnings)
	}
}

func TestTheSetsOfTheDesignersPageDoWhatItSays(t *testing.T) {
	const floor = "{box: {min: [-5000, -5000, -100], max: [5000, 5000, 0]}}"
	scenarios := []struct{ level, inputs, expect string }{
		{"", "{at: 0, tap: [dash]}, {at: 0.5, tap: [dash]}", "{at: 0.1, that: 'abs(stamina - 52) < 1'}, {at: 0.6, that: 'speed == 0'}"},
		{"", "{at: 0, do: [{teleport: [0, 0, 1000]}]}, {at: 1.5, move: [1, 0, 0], hold: [sprint], do: [{modifier: slowed}, {modifier: slowed}]}", "{at: 1.45, that: \"active('slowed')\"}, {finally: 'abs(speed - 225) < 0.01'}"},
		{"", "{at: 0, move: [1, 0, 0], tap: [boost], input: {throttle: 1}}, {at: 2, request: flying}", "{at: 1, that: 'speed > 1399 && fuel < 4.1'}, {finally: \"mode == 'flying'\"}"},
		{"", "{at: 0, do: [{trigger: knockback, push: [0, 900, 300]}]}", "{at: 0.1, that: 'speed == 900 && yaw == -90'}"},
		{"", "{at: 0, tap: [roll]}, {at: 0.1, look: {yaw: 90}}, {at: 0.3, tap: [jump]}", "{at: 0.2, that: 'velocity.y > 899'}, {at: 0.4, that: 'abs(speed - 300) < 0.01'}"},
		{", {volume: {min: [-900, -900, 0], max: [900, 900, 900]}, tag: wind}", "{at: 1, tap: [jump]}", "{always: 'abs(speed - 200) < 0.01', after: 0.1}, {finally: 'own_speed < 0.01'}"},
		{"", "{at: 0, tap: [jump]}, {at: 0.3, hold: [jump]}", "{finally: 'position.z > 1000'}"},
		{
			", {box: {min: [400, -100, 0], max: [500, 100, 500]}, tag: rubber}, {volume: {min: [-900, -100, 0], max: [-200, 100, 900]}, tag: updraught}",
			"{at: 0, move: [1, 0, 0]}, {at: 0.5, tap: [jump], move: [0, 0, 0]}, {at: 1.4, move: [-1, 0, 0]}", "{at: 1, that: 'velocity.x < -599'}, {eventually: 'position.z > 300'}",
		},
		{
			"", "{at: 1.5, do: [{teleport: [-100, 0, 90.15]}]}, {at: 1.6, tap: [sprint]}]\ncharacters: [{start: [0, 0, 400]}, {name: foe, inputs: [], expect: [{at: 1, that: 'health == 2'}]}",
			"{at: 0.9, that: \"character('player').velocity.z > 0\"}, {at: 1.7, that: \"character('foe').speed == 600\"}",
		},
		{
			", {box: {min: [-900, -900, 0], max: [4000, 900, 1]}, tag: ice}, {box: {min: [2500, -900, 0], max: [4000, 900, 20]}, tag: fence}",
			"{at: 0, do: [{apply_velocity: [2000, 0, 0]}]}", "{at: 0.5, that: 'speed > 1000'}, {finally: 'position.x > 2400 && position.x < 2500'}",
		},
		{
			", {box: {min: [-900, -900, 0], max: [900, 900, 1]}, tag: belt}, {box: {min: [-900, -900, 20], max: [900, 900, 60]}, tag: grate}",
			"{at: 1, tap: [jump]}, {at: 2, tap: [crouch]}", "{at: 1, that: 'abs(position.x - 200) < 0.01'}, {at: 1.9, that: \"ground.tag == 'grate'\"}, {finally: 'ground.velocity.x == 200'}",
		},
		{
			", {box: {min: [-1900, -1900, 400], max: [1900, 1900, 500]}, motion: {path: [[0, 0, -300]], speed: 300}}",
			"", "{always: 'position.z < 91', before: 0.7}, {finally: 'position.x == 2500 && !crushed'}",
		},
	}
	sets := manual.Texts(t, "docs/designing.md", "yaml")
	if len(sets) != len(scenarios) {
		t.Fatalf("the page has %d sets, and this test %d scenarios", len(sets), len(scenarios))
	}
	for i, c := range scenarios {
		text := fmt.Sprintf("set: set.yaml\nduration: 3\nstart: {position: [0, 0, 90.15]}\nlevel: [%s%s]\ninputs: [%s]\nexpect: [%s]", floor, c.level, c.inputs, c.expect)
		s, err := playtest.Loader("set.yaml", sets[i], "test.yaml", text).LoadScenario("test.yaml")
		playtest.Must(t, err)
		if err := playtest.Play(t, s); err != nil || len(s.Warnings) > 0 {
			t.Errorf("set %d: %v, with warnings %v", i+1, err, s.Warnings)
		}
	}
}

func TestTheSetsOfThePageOnShapesDoWhatItSays(t *testing.T) {
	const level = "[{box: {min: [-5000, -5000, -100], max: [5000, 5000, 0]}}, {ramp: {min: [400, -900, 0], max: [2400, 900, 500]}}]"
	expectations := []string{
		"{finally: 'shape.length == 220 && abs(shape.pitch - 14.04) < 0.1'}",
		"{at: 0.5, that: 'shape.height == 192'}, {finally: 'shape.height == 70 && speed > 699'}",
		"{at: 0.6, that: 'abs(shape.pitch + 10) < 0.1'}, {finally: 'abs(shape.pitch - 4.04) < 0.1'}",
	}
	sets := manual.Texts(t, "docs/bodies.md", "yaml")
	if len(sets) != len(expectations) {
		t.Fatalf("the page has %d sets, and this test %d scenarios", len(sets), len(expectations))
	}
	for i, expect := range expectations {
		text := fmt.Sprintf("set: set.yaml\nduration: 3\nstart: {feet: [0, 0, 2]}\nlevel: %s\ninputs: [{at: 0, move: [1, 0, 0]}, {at: 1, hold: [walk]}]\nexpect: [%s]", level, expect)
		s, err := playtest.Loader("set.yaml", sets[i], "test.yaml", text).LoadScenario("test.yaml")
		playtest.Must(t, err)
		if err := playtest.Play(t, s); err != nil || len(s.Warnings) > 0 {
			t.Errorf("set %d: %v, with warnings %v", i+1, err, s.Warnings)
		}
	}
}

func TestTheFilesOfThePageOnPhysicsDoWhatItSays(t *testing.T) {
	const walk = "level: yard.yaml\nduration: 5\nstart: [0, 0, 90.15]\n"
	pairs := []string{
		"kick.yaml", walk + "set: mule.yaml\ninputs: [{at: 0, move: [1, 0, 0]}, {at: 0.3, move: [0, 0, 0], tap: sprint}]\nexpect: [{eventually: \"body('crate').position.z > 60\"}]",
		"shove.yaml", walk + "set: wrestler.yaml\ninputs: [{at: 0, move: [1, 0, 0]}]\nexpect: [{at: 2, that: \"body('crate').position.x > 700\"}]",
		"blow.yaml", walk + "set: stuntman.yaml\ninputs: [{at: 0.5, do: {add_body: {sphere: {center: [-300, 0, 70], radius: 70}, body: {mass: 300, velocity: [900, 0, 0]}}}}]\n" +
			"expect: [{at: 2, that: \"mode == 'ragdoll' && position.x > 100\"}, {finally: \"mode == 'walking'\"}]",
	}
	for _, block := range manual.Texts(t, "docs/physics.md", "yaml") {
		pairs = append(pairs, strings.Fields(block)[1], block) // "# FILE"
	}
	for _, name := range []string{"push.yaml", "kick.yaml", "shove.yaml", "blow.yaml"} {
		s, err := files(pairs...).LoadScenario(name)
		playtest.Must(t, err)
		if err := playtest.Play(t, s); err != nil || len(s.Warnings) > 0 {
			t.Errorf("%s: %v, with warnings %v", name, err, s.Warnings)
		}
	}
}

// The clip Hurdle is a roll, which never leaves the floor: warping alone takes it over the wall.
func TestTheSetsOfTheTraversalPageDoWhatItSays(t *testing.T) {
	shared := os.Getenv("FOOTWORK_SHARED")
	if shared == "" {
		t.Skip("FOOTWORK_SHARED does not name the folder of public files")
	}
	const wall = "{box: {min: [100, -900, 0], max: [130, 900, 120]}}"
	model, clips := string(must(os.ReadFile(filepath.Join(shared, "models", "mannequin.glb")))), strings.NewReplacer("clip: Hurdle", "clip: Roll_RM", "clip: Attack", "clip: Sword_Attack_RM")
	scenarios := []struct{ level, inputs, expect, other string }{
		{wall, "{at: 0.2, tap: jump}", `{eventually: "happened('hurdle')"}, {finally: "grounded && position.x > 200"}`, "-900, 0"},
		{wall, "{at: 0.2, tap: jump}", `{at: 1.6, that: "mode == 'traversing'"}, {finally: "grounded && abs(position.x - 237.15) < 1"}`, "-900, 0"},
		{"", "{at: 0.2, tap: attack}", `{eventually: "happened('blow') && abs(position.x - 330) + abs(position.y - 30) < 1"}`, "450, 30"},
		{wall, "", "{finally: show_climb_prompt}", "-900, 0"},
	}
	sets := manual.Texts(t, "docs/traversal.md", "yaml")
	if len(sets) != len(scenarios) {
		t.Fatalf("the page has %d sets, and this test %d scenarios", len(sets), len(scenarios))
	}
	for i, c := range scenarios {
		for _, hz := range []int{20, 60, 240} {
			s, err := files("hero.glb", model, "hero.yaml", clips.Replace(sets[i]), "run.yaml", fmt.Sprintf(`
tick_rate: %d
duration: 3
level: [{box: {min: [-5000, -5000, -100], max: [5000, 5000, 0]}}, %s]
characters:
  - {name: hero, set: hero.yaml, start: {position: [0, 0, 98.15]}, inputs: [%s], expect: [%s]}
  - {name: other, set: cmc, start: {position: [%s, 90.15]}}`, hz, c.level, c.inputs, c.expect, c.other)).LoadScenario("run.yaml")
			playtest.Must(t, err)
			if err := playtest.Play(t, s); err != nil || len(s.Warnings) > 0 {
				t.Errorf("set %d at %d Hz: %v, with the warnings %v", i+1, hz, err, s.Warnings)
			}
		}
	}
}
