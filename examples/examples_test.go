// The examples are tested here: programs by what they print, scenarios by what they expect.
package examples_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover/world"
)

func TestProgramsPrintWhatTheyDo(t *testing.T) {
	for folder, want := range map[string]string{
		"game":   `(?s)^walking at \[\d+ 0 2\].*walking at \[\d+ 0 202\]\nfalling at .*thud at 70\d cm/s\nwalking at [^\n]*\n$`,
		"server": `^player 1 joins as cmc\nplayer 2 joins as parkour\nplayer 1 respawns\nplayer 2 respawns\nplayer 1 leaves, \w+\n$`,
	} {
		out, err := exec.CommandContext(t.Context(), "go", "run", "./"+folder).CombinedOutput()
		if err != nil || !regexp.MustCompile(want).Match(out) {
			t.Errorf("%s (%v) printed:\n%s", folder, err, out)
		}
	}
}

func passes(t *testing.T, loader defs.Loader, name string) {
	t.Helper()
	s, err := loader.LoadScenario(name)
	if err != nil {
		t.Fatal(err)
	}
	result, err := scenario.Play(t.Context(), s, scenario.Options{Resim: true})
	if err != nil {
		t.Fatal(err)
	}
	if err := result.Failure(); err != nil || len(result.Expectations) == 0 || len(result.Faults)+len(s.Warnings) > 0 {
		t.Errorf("%s%v\nfaults: %v\nwarnings: %v", result, err, result.Faults, s.Warnings)
	}
}

// Scenarios that need a plugin built are run by the plugins' own test.
func TestEveryScenarioPassesAndReplays(t *testing.T) {
	found := 0
	err := fs.WalkDir(os.DirFS("."), ".", func(name string, entry fs.DirEntry, err error) error {
		if name == "plugins" || entry.Name() == "node_modules" {
			return fs.SkipDir
		}
		if filepath.Ext(name) != ".yaml" {
			return err
		}
		if file, _ := (defs.Loader{}).Load(name); file.Kind == defs.KindScenario {
			found++
			t.Run(name, func(t *testing.T) { passes(t, defs.Loader{}, name) })
		}
		return err
	})
	if err != nil || found == 0 {
		t.Errorf("%d scenarios were found (%v)", found, err)
	}
}

// workout uses only the buttons that every set has, from each place of the course.
const workout = `version: 1
level: course
duration: 4
inputs:
  - {at: 0, move_local: [1, 0, 0], hold: [sprint]}
  - {at: 0.6, tap: [jump]}
  - {at: 1, tap: [jump]}
  - {at: 2, hold: [crouch]}
  - {at: 2.8, move_local: [0.3, 1, 0], hold: [jump]}
expect:
  - always: "position.z > -300"
characters:
`

func TestEveryBuiltInSetReplaysAllOverTheCourse(t *testing.T) {
	course, err := defs.LoadLevel("course")
	if err != nil {
		t.Fatal(err)
	}
	text := workout
	for _, place := range course.Places {
		text += "  - {name: " + place.Name + ", start: " + place.Name + "}\n"
	}
	for _, set := range defs.BuiltinSets() {
		if strings.Contains(set, "/") {
			continue // a part of another set
		}
		text := text
		if loaded, err := defs.LoadSet(set); err == nil && loaded.Shape().Kind == world.NoShape {
			text = strings.Replace(text, "-300", "-10000", 1) // no floor holds it
		}
		loader := defs.Loader{FS: fstest.MapFS{"workout.yaml": {Data: []byte(text)}}, ScenarioSet: set}
		t.Run(set, func(t *testing.T) { passes(t, loader, "workout.yaml") })
	}
}
