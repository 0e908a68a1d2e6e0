package abilities_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover"
)

const parkourFile = "../../defs/builtin/sets/parkour.yaml"

// removals say how to take out the abilities that have no file of their own.
var removals = map[string]string{
	"air_strafe":          "extends: arena\nmodes: {falling: {type: falling}}",
	"bunny_hop":           "extends: arena\nactions: {jump: {when: pressed.jump && grounded}}",
	"gaits":               "extends: animation_sample\ndefine: {wanted_gait: \"'run'\"}",
	"rotation_modes":      "extends: animation_sample\nmodifiers: {facing_the_camera: null}",
	"slide":               "extends: animation_sample\ntransitions: {start_slide: null}",
	"cover":               "extends: animation_sample\ntransitions: {take_cover: null}",
	"debug_flying":        "extends: animation_sample\ntransitions: {start_flying: null}",
	"traversal_hurdle":    "extends: [third_person, traversal]\ntransitions: {traversal_hurdle: null}",
	"traversal_vault":     "extends: [third_person, traversal]\ntransitions: {traversal_vault: {when: false}}",
	"traversal_mantle":    "extends: [third_person, traversal]\ntransitions: {traversal_mantle: null}",
	"speeds_by_direction": "extends: animation_sample_cmc\ndefine: {strafe_angle: 0}",
}

func read(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	playtest.Must(t, err)
	return string(text)
}

func parkourAbilities() (names []string) {
	for _, set := range defs.BuiltinSets() {
		if name, ok := strings.CutPrefix(set, "parkour/"); ok {
			names = append(names, name)
		}
	}
	return names
}

func abilities() []string { return append(parkourAbilities(), slices.Sorted(maps.Keys(removals))...) }

// parkourWith returns the parkour set with only some of its abilities. It keeps the dash
// button, so that a scenario fails by what happens and not by failing to load.
func parkourWith(t *testing.T, keep func(ability string) bool) string {
	ability := regexp.MustCompile(`(?m)^  - parkour/(\w+)\r?\n`)
	return ability.ReplaceAllStringFunc(read(t, parkourFile), func(line string) string {
		if keep(ability.FindStringSubmatch(line)[1]) {
			return line
		}
		return ""
	}) + "\nbuttons: {dash: {}}\n"
}

// load loads an ability's scenario at a tick rate, with another set unless that is empty.
func load(t testing.TB, ability, set string, hz float64) *defs.Scenario {
	t.Helper()
	loader := playtest.Loader("scenario.yaml", fmt.Sprintf("%s\ntick_rate: %g\n", read(t, ability+".yaml"), hz), "set.yaml", set)
	if set != "" {
		loader.ScenarioSet = "set.yaml"
	}
	s, err := loader.LoadScenario("scenario.yaml")
	playtest.Must(t, err)
	return s
}

func TestEveryScenarioIsOfAKnownAbility(t *testing.T) {
	files, err := filepath.Glob("*.yaml")
	playtest.Must(t, err)
	if len(files) != len(abilities()) {
		t.Errorf("the scenarios are %v, and the abilities %v", files, abilities())
	}
}

func TestEachScenarioPassesAtAnyTickRate(t *testing.T) {
	playtest.AtRates(t, func(t *testing.T, hz float64) {
		for _, ability := range abilities() {
			if err := playtest.Play(t, load(t, ability, "", hz)); err != nil {
				t.Errorf("%s: %v", ability, err)
			}
		}
	})
}

func TestEachScenarioFailsWithoutItsAbility(t *testing.T) {
	for _, ability := range abilities() {
		set, ok := removals[ability]
		if !ok {
			set = parkourWith(t, func(other string) bool { return other != ability })
		}
		if playtest.Play(t, load(t, ability, set, 60)) == nil {
			t.Errorf("%s passes without its ability", ability)
		}
	}
}

func TestEachParkourAbilityNeedsNoOther(t *testing.T) {
	for _, ability := range parkourAbilities() {
		set := parkourWith(t, func(other string) bool { return other == ability })
		if err := playtest.Play(t, load(t, ability, set, 60)); err != nil {
			t.Errorf("%s alone: %v", ability, err)
		}
	}
}

// The CMC neither turns to its movement nor steers much in the air, and jumps lower.
func TestParkourAbilitiesWorkOnThePlainCMC(t *testing.T) {
	signs := map[string]string{
		"double_jump": "double_jump", "dash": "dash", "glide": "gliding", "wall_jump": "wall_jump", "wall_run": "wall_running",
		"mantle": "mantling", "ladder": "climbing", "zipline": "ziplining", "jump_pad": "jump_pad",
	}
	for ability, sign := range signs {
		run, err := scenario.Start(load(t, ability, "extends: [cmc, parkour/"+ability+"]", 60), scenario.Options{})
		playtest.Must(t, err)
		seen := false
		for !seen && run.Next() {
			seen = slices.ContainsFunc(run.Rows()[0].Events, func(e scenario.Event) bool {
				return e.Name == sign && (e.Kind == mover.EventCustom || e.Kind == mover.EventModeChanged)
			})
		}
		if !seen {
			t.Errorf("%s: no event named %s", ability, sign)
		}
	}
}
