//go:build unix

package plugin

import (
	"bytes"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/cmd/footwork/internal/setup"
	"github.com/footwork-go/footwork/internal/scenario"
)

const examples = "../../../../examples/plugins/"

// play runs a scenario with the plugins of a directory, rolling back after every tick.
func play(t *testing.T, file, dir string) {
	t.Helper()
	loader, closePlugins, err := setup.Plugins{PluginDir: []string{dir}}.Loader(io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	defer closePlugins()
	s, err := loader.LoadScenario(file)
	if err != nil {
		t.Fatal(err)
	}
	result, err := scenario.Play(t.Context(), s, scenario.Options{Resim: true})
	if err != nil || result.Failure() != nil || len(result.Faults) > 0 {
		t.Fatal(err, result)
	}
}

func TestTheGrapplesScenarioPasses(t *testing.T) {
	t.Parallel()
	play(t, examples+"grapple/scenario.yaml", installPlugins(t, "grapple"))
}

func TestTheJetpackFliesAndPassesTheCheck(t *testing.T) {
	t.Parallel()
	_, noNode := exec.LookPath("node")
	if _, noPackages := os.Stat(examples + "jetpack/node_modules"); noNode != nil || noPackages != nil {
		t.Skip("it needs Node.js, and npm ci in examples/plugins/jetpack")
	}
	play(t, examples+"jetpack/scenario.yaml", examples+"jetpack")
	if verdict := check(t, examples+"jetpack/jetpack"); verdict.Err() != nil {
		t.Error(verdict)
	}
}

func TestANewModuleBuildsAndPassesItsTestsAndChecks(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds two programs")
	}
	t.Parallel()
	created, err := New(filepath.Join(t.TempDir(), "my-mode"), "")
	if err != nil {
		t.Fatal(err)
	}
	for step := range strings.Lines(created.Steps()) {
		if words := strings.Fields(step); words[0] == "go" {
			cmd := exec.CommandContext(t.Context(), "go", words[1:]...)
			cmd.Dir = created.Dir
			if out, err := cmd.CombinedOutput(); err != nil || words[1] == "test" && !bytes.HasPrefix(out, []byte("ok")) {
				t.Fatalf("%s%v\n%s", step, err, out)
			}
		}
	}
	play(t, filepath.Join(created.Dir, "scenario.yaml"), filepath.Join(created.Dir, "bin"))
	if verdict := check(t, filepath.Join(created.Dir, "bin", "my-mode")); verdict.Err() != nil {
		t.Error(verdict)
	}
}

func TestNewRefusesWhatWouldNotWork(t *testing.T) {
	dir := t.TempDir()
	for want, args := range map[string][2]string{
		"is already there":         {"../plugin", ""},
		"cannot name a plugin":     {filepath.Join(dir, "My Mode"), ""},
		"is not Footwork's source": {filepath.Join(dir, "mode"), dir},
	} {
		if _, err := New(args[0], args[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: the error is %v, want %q", args, err, want)
		}
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		t.Errorf("it left %v behind", entries)
	}
}
