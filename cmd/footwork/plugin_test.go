//go:build unix

package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/internal/manual"
)

func TestTheManualsPluginCommandsRun(t *testing.T) {
	t.Chdir("../..")
	elsewhere := strings.NewReplacer(" bin", " "+t.TempDir())
	_, noPackages := os.Stat("examples/plugins/jetpack/node_modules")
	for _, line := range commandLines(strings.Join(manual.Texts(t, "docs/plugins.md", "sh"), "")) {
		switch words := strings.Fields(elsewhere.Replace(line)); {
		case words[0] == "go":
			if out, err := exec.CommandContext(t.Context(), "go", words[1:]...).CombinedOutput(); err != nil {
				t.Fatalf("%s: %v\n%s", line, err, out)
			}
		case words[0] == "npm": // it needs the network
			contents(t, words[len(words)-1]+"/package-lock.json")
		case words[0] != "footwork": // it takes long
			bench := regexp.MustCompile(`go test (\S+) .*-bench (\w+)`).FindStringSubmatch(line)
			if bench == nil || !strings.Contains(contents(t, bench[1]+"/bench_test.go"), "func Benchmark"+bench[2]+"(") {
				t.Errorf("%s runs no benchmark", line)
			}
		case !strings.Contains(line, "jetpack") || noPackages == nil:
			wantOutput(t, strings.Join(words[1:], " "), 0)
		}
	}
}

func TestAFileThatIsNoPluginIsWrongInput(t *testing.T) {
	inProject(t, map[string]string{"hover": "not executable"})
	for line, want := range map[string]string{
		"plugin check hero.yaml":            "hero.yaml is not a plugin's program",
		"plugin check hover":                "chmod +x",
		"plugin check .":                    "is a directory",
		"plugin list --plugin-dir hover":    "give the directory that holds it",
		"plugin new mode --source anywhere": "is not Footwork's source",
	} {
		wantOutput(t, line, 2, want)
	}
}
