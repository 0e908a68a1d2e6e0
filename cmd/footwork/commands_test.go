package main

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

// reply is what one use of the tool gave.
type reply struct {
	code     int
	out, err string
}

func call(t *testing.T, line string) reply {
	t.Helper()
	var out, err strings.Builder
	code := execute(&console{Context: t.Context(), out: &out, err: &err}, strings.Fields(line))
	return reply{code, out.String(), err.String()}
}

// wantOutput calls the tool, and checks its exit code and what it says on either stream.
func wantOutput(t *testing.T, line string, code int, parts ...string) reply {
	t.Helper()
	r := call(t, line)
	if r.code != code || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(r.out+r.err, part) }) {
		t.Errorf("footwork %s: want code %d and %q, got code %d and\n%s%s", line, code, parts, r.code, r.out, r.err)
	}
	return r
}

func jsonOf(t *testing.T, text string) (object map[string]any) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &object); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return object
}

// inProject moves to a new folder that has the starter files and these.
func inProject(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	wantOutput(t, "init", 0, "hero.yaml", "hero_test.yaml")
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func contents(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

const misspelt = "version: 1\nextends: cmc\nsettings:\n  max_walk_sped: 3\n  air_control: lots\n"

func TestCompareNeedsNoArgumentOrFile(t *testing.T) {
	t.Chdir(t.TempDir())
	r := wantOutput(t, "compare", 0, "third_person", "cmc", "Whole lap", "jump_z_velocity")
	if !regexp.MustCompile(`Jump height +cm +250\.0 +90\.0 +\+178%`).MatchString(r.out) || r.err != "" {
		t.Errorf("it printed\n%s%s", r.out, r.err)
	}
	first := jsonOf(t, wantOutput(t, "compare --json", 0).out)["figures"].([]any)[0].(map[string]any)
	if first["key"] != "top_speed" || !reflect.DeepEqual(first["values"], []any{500.0, 600.0}) || first["differs"] != true {
		t.Errorf("the first figure is %v", first)
	}
}

func TestTheStarterFilesWorkWithEveryCommand(t *testing.T) {
	inProject(t, nil)
	if r := wantOutput(t, "check hero.yaml hero_test.yaml", 0, "a set of 6 modes", "a scenario of 240 ticks"); r.err != "" {
		t.Errorf("they are not clean: %s", r.err)
	}
	wantOutput(t, "run hero_test.yaml --resim --explain --workers 2 --html run.html", 0, "4 of 4 expectations held", "action jump")
	wantOutput(t, "compare hero.yaml --scenario hero_test.yaml --html report.html", 0, "Sprinting speed", "2 of 4 expectations held", "part at tick 15")
	wantOutput(t, "run hero_test.yaml --record hero.rec --backend standalone", 0)
	wantOutput(t, "replay hero.rec", 0)
	timing := jsonOf(t, wantOutput(t, "bench hero_test.yaml --time 1ms --json", 0).out)
	for _, key := range []string{"ns_per_character_tick", "allocs_per_tick", "build_ms", "world_bytes"} {
		if _, ok := timing[key].(float64); !ok {
			t.Errorf("bench gives no %s: %v", key, timing)
		}
	}
	if jsonOf(t, wantOutput(t, "schema", 0).out)["$schema"] == nil || call(t, "schema").out != contents(t, "footwork.schema.json") {
		t.Error("schema does not print the schema that init wrote")
	}
}

func TestInitOverwritesNothing(t *testing.T) {
	inProject(t, map[string]string{"hero.yaml": "mine"})
	if wantOutput(t, "init", 2, "hero.yaml: this is there already"); contents(t, "hero.yaml") != "mine" {
		t.Error("the set was overwritten")
	}
	if set := jsonOf(t, wantOutput(t, "init new/folder --json", 0).out)["set"]; set != filepath.FromSlash("new/folder/hero.yaml") {
		t.Errorf("the set is at %v", set)
	}
}

func TestExitCodesTellFailuresFromWrongInput(t *testing.T) {
	inProject(t, map[string]string{"bad.yaml": misspelt, "slow.yaml": "version: 1\nticks: 3\nexpect: [{finally: speed > 1}]"})
	wantOutput(t, "run slow.yaml hero_test.yaml", 1, "FAIL  slow.yaml", "ok    hero_test.yaml", "slow.yaml:3:", "speed = 0")
	wantOutput(t, "run hero_test.yaml --set cmc", 1, "hero_test.yaml:25:")
	for line, says := range map[string]string{
		"run slow.yaml missing.yaml":                          "missing.yaml",
		"run hero_test.yaml --set bad.yaml":                   "bad.yaml:4:3:",
		"run hero.yaml":                                       "hero.yaml",
		"run hero_test.yaml --trace out.txt":                  ".jsonl or .csv",
		"run hero_test.yaml slow.yaml --trace out.csv":        "one at a time",
		"run hero_test.yaml --backend lockstep":               "rollback",
		"run hero_test.yaml --rtt 100ms":                      "--backend rollback",
		"run hero_test.yaml --backend rollback --loss 5":      "0.05",
		"run hero_test.yaml --workers=-1":                     "--workers",
		"run hero_test.yaml --plugin-dir nowhere":             "nowhere",
		"compare --html hero.yaml":                            "not written over",
		"run --record slow.yaml hero_test.yaml":               "not written over",
		"compare bad.yaml":                                    "max_walk_speed",
		"compare third_persom":                                "third_person",
		"compare cmc --tick-rate 0":                           "--tick-rate",
		"compare cmc --scenario missing.yaml":                 "missing.yaml",
		"bench hero.yaml":                                     "hero.yaml",
		"check hero.yaml bad.yaml":                            "bad.yaml:5:",
		"run hero_test.yaml --trace no/such/folder/out.jsonl": "out.jsonl: cannot be written",
	} {
		if r := wantOutput(t, line, 2); !strings.Contains(r.err, says) {
			t.Errorf("footwork %s: want %q on standard error, got %q", line, says, r.err)
		}
	}
}

func TestATraceOnStandardOutputIsAlone(t *testing.T) {
	inProject(t, nil)
	r := wantOutput(t, "run hero_test.yaml --trace - --explain --json", 0)
	wantOutput(t, "run hero_test.yaml --trace OUT.JSONL", 0)
	if strings.Count(r.out, "\n") != 241 || r.out != contents(t, "OUT.JSONL") {
		t.Errorf("standard output is not the trace: %.300s", r.out)
	}
	if result := jsonOf(t, r.err); result["passed"] != true || len(result["explain"].([]any)) != 3 {
		t.Errorf("the result is %v", result)
	}
}

func TestRollbackGivesItsCounters(t *testing.T) {
	inProject(t, nil)
	online := jsonOf(t, wantOutput(t, "run hero_test.yaml --backend rollback --rtt 150ms --jitter 20ms --loss 0.05 --json", 0).out)
	offline := jsonOf(t, wantOutput(t, "run hero_test.yaml --json", 0).out)
	if online["corrections"] != 0.0 || online["late_inputs"] != 0.0 || online["bytes_per_second"].(float64) <= 0 || online["hash"] != offline["hash"] {
		t.Errorf("online %v\noffline %v", online, offline)
	}
}

func TestCheckMeasuresMeshesAndWarnsOfDeadModes(t *testing.T) {
	inProject(t, map[string]string{
		"floor.obj": "v 0 0 0\nv 2 0 0\nv 2 0 -3\nv 0 0 -3\nf 1 2 3 4\n", "bad.yaml": misspelt,
		"lost.yaml": "version: 1\nextends: cmc\nmodes:\n  hovering: {type: flying}\n",
	})
	mesh := jsonOf(t, wantOutput(t, "check floor.obj --json", 0).out)
	if mesh["triangles"] != 2.0 || math.Abs(mesh["area"].(float64)-60000) > 1e-6 || !reflect.DeepEqual(mesh["max"], []any{200.0, 300.0, 0.0}) {
		t.Errorf("the mesh is %v", mesh)
	}
	wantOutput(t, "check floor.obj --html floor.html", 0, "solid      no mark: ", "start      at ")
	wantOutput(t, "check hero.yaml --html hero.html", 2, "none of these files has one")
	wantOutput(t, "check lost.yaml", 0, "lost.yaml:4:3: warning: nothing leads to the mode", "1 warning")
	if bad := jsonOf(t, wantOutput(t, "check bad.yaml --json", 2).out); bad["ok"] != false || len(bad["errors"].([]any)) != 2 {
		t.Errorf("the broken set is %v", bad)
	}
}

func TestARunThatGoesWrongLeavesEarlierFilesAlone(t *testing.T) {
	inProject(t, map[string]string{"out.csv": "earlier", "bad.yaml": misspelt})
	wantOutput(t, "run hero_test.yaml --trace out.csv --set bad.yaml", 2)
	wantOutput(t, "run hero_test.yaml --trace out.csv --record no/such/folder", 2)
	wantOutput(t, "run hero_test.yaml --html .", 2, "not a plain file")
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	if code := execute(&console{Context: interrupted, out: io.Discard, err: io.Discard}, strings.Fields("run hero_test.yaml --trace out.csv")); code == 0 {
		t.Error("an interrupted run succeeded")
	}
	if left, _ := filepath.Glob("*.part"); contents(t, "out.csv") != "earlier" || len(left) > 0 {
		t.Errorf("the trace is now %.50q, beside %v", contents(t, "out.csv"), left)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestOutputThatCannotBeWrittenIsAnError(t *testing.T) {
	inProject(t, nil)
	for _, line := range []string{"compare", "schema", "check cmc", "run hero_test.yaml", "run hero_test.yaml --trace -", "bench hero_test.yaml --time 1ms"} {
		var said strings.Builder
		if code := execute(&console{Context: t.Context(), out: fullDisk{}, err: &said}, strings.Fields(line)); code != 2 || !strings.Contains(said.String(), "no space left") {
			t.Errorf("footwork %s: code %d, and %q", line, code, &said)
		}
	}
}

func newParser() *kong.Kong {
	var options []kong.Option
	for _, add := range commands {
		options = append(options, add())
	}
	return kong.Must(&struct{}{}, options...)
}

// misspeltExample returns a line of the text that calls the tool with a command or a flag
// that it does not have.
func misspeltExample(text string) (wrong string, examples int) {
	for _, match := range regexp.MustCompile(`(?m)^\s*(?:\$ )?footwork ([a-z][^#>|&\n]*)`).FindAllStringSubmatch(text, -1) {
		examples++
		if trace, err := kong.Trace(newParser(), strings.Fields(match[1])); err != nil || trace.Error != nil {
			wrong = match[0]
		}
	}
	return wrong, examples
}

func TestEveryCommandHasAnExampleAndAPlaceInTheManual(t *testing.T) {
	manual := contents(t, "../../docs/commands.md")
	if wrong, _ := misspeltExample(manual); wrong != "" {
		t.Errorf("the manual has %q", wrong)
	}
	for _, leaf := range newParser().Model.Leaves(true) {
		if wrong, examples := misspeltExample(wantOutput(t, leaf.Path()+" --help", 0).out); wrong != "" || examples == 0 {
			t.Errorf("%s has %d examples; wrong: %q", leaf.Path(), examples, wrong)
		}
		if !strings.Contains(manual, "`"+strings.Fields(leaf.Path())[0]) {
			t.Errorf("the manual leaves out %s", leaf.Path())
		}
	}
}
