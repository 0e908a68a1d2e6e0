package tune_test

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/compare"
	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/internal/tune"
	"github.com/footwork-go/footwork/mover/geom"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func do(t *testing.T, j tune.Job) *tune.Report {
	t.Helper()
	j.Out, j.Quiet = filepath.Join(t.TempDir(), "tuned.yaml"), true
	report, err := j.Do(t.Context(), defs.Loader{}, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func changed(r *tune.Report) string {
	var names []string
	for _, c := range r.Changes {
		names = append(names, c.Name)
	}
	return strings.Join(names, " ")
}

// meets measures the file that was saved, as compare would.
func meets(t *testing.T, r *tune.Report, wishes string) {
	t.Helper()
	design := must(defs.Loader{}.LoadDesign(r.Out))
	for wish := range strings.FieldsSeq(wishes) {
		key, number, _ := strings.Cut(wish, "=")
		got, want := must(compare.Measure(design.Set, 60, key))[key], must(strconv.ParseFloat(number, 64))
		if math.Abs(got.Value-want) > want/100 || len(design.Warnings) > 0 {
			t.Errorf("%s is %+v, with the warnings %v, in\n%s", wish, got, design.Warnings, r.Text)
		}
	}
}

func TestWishesAreMetWithFewChanges(t *testing.T) {
	const feel = "jump_height=120 time_to_apex=0.35 stop_distance=80"
	hero := write(t, "my hero.yaml", `
extends: cmc
define: {hop: 2}
settings: {jump_z_velocity: "200 * hop"}
modifiers: {sprinting: {while: input.sprint, settings: {MaxWalkSpeed: 800}}}`)
	for _, c := range []struct{ set, wishes, vary, changes string }{
		{"cmc", feel, "", "braking_friction_factor gravity_scale jump_z_velocity"},
		{"third_person", feel, "", "braking_deceleration_walking braking_friction_factor gravity_scale jump_z_velocity"},
		{"cmc", "top_speed=600", "gravity_scale", ""},
		{"cmc", "time_to_top_speed=0.2 stop_distance=40 turn_distance=50", "max_walk_speed max_acceleration ground_friction braking_friction_factor", "max_acceleration ground_friction braking_friction_factor"},
		{"cmc", "stop_distance=30", "MaxWalkSpeed", "max_walk_speed"},
		{"cmc", "lap_stairs=6", "max_walk_speed", "max_walk_speed"},
		{"cmc", "slide_time=1", "modes.sliding.flat_deceleration", "modes.sliding.flat_deceleration"},
		{hero, "jump_height=150 sprint_speed=1000", "hop jump_z_velocity max_walk_speed modifiers.sprinting.settings.max_walk_speed", "hop modifiers.sprinting.settings.max_walk_speed"},
		{"animation_sample_cmc", "top_speed=400", "directed_speed max_walk_speed", "directed_speed"},
	} {
		r := do(t, tune.Job{Set: c.set, Want: strings.Fields(c.wishes), Vary: strings.Fields(c.vary)})
		if meets(t, r, c.wishes); r.Err() != nil || changed(r) != c.changes {
			t.Errorf("%s for %s: want changes to %q, got %v and\n%s", c.set, c.wishes, c.changes, r.Err(), r)
		}
	}
}

func TestWishesThatConflictAreNamedAndTheRestAreMet(t *testing.T) {
	for _, c := range []struct{ set, wishes, vary, message, met string }{
		{"cmc", "time_to_apex=1 top_speed=400 air_time=0.5", "gravity_scale jump_z_velocity jump_max_hold_time max_walk_speed", "time_to_apex=1 and air_time=0.5 conflict", "time_to_apex=1 top_speed=400"},
		{"cmc", "jump_height=50 top_speed=400", "max_walk_speed", "jump_height=50 cannot be met, even alone", "top_speed=400"},
		{"spectator", "jump_height=100 fly_speed=300", "", "jump_height=100 cannot be met: compare has no such figure", "fly_speed=300"},
	} {
		r := do(t, tune.Job{Set: c.set, Want: strings.Fields(c.wishes), Vary: strings.Fields(c.vary)})
		if meets(t, r, c.met); !errors.Is(r.Err(), exit.ErrFailed) || !strings.HasPrefix(r.Err().Error(), c.message) || len(r.Conflicts) != 1 {
			t.Errorf("%s gives %v", c.wishes, r.Err())
		}
	}
}

// manualScenario returns the run that the manual suggests.
func manualScenario(t *testing.T) string {
	_, text, _ := strings.Cut(string(must(os.ReadFile("../../docs/tuning.md"))), "```yaml\n# run.yaml")
	text, _, _ = strings.Cut(text, "```")
	return write(t, "run.yaml", "#"+text)
}

// record returns the trace that footwork run writes.
func record(t *testing.T, run, set string) string {
	var trace strings.Builder
	must(scenario.Play(t.Context(), must(defs.Loader{ScenarioSet: set}.LoadScenario(run)), scenario.Options{}, scenario.CSV(&trace)))
	return trace.String()
}

func pathOf(trace string) (path []geom.Vec3) {
	for _, row := range must(csv.NewReader(strings.NewReader(trace)).ReadAll())[1:] {
		number := func(i int) float64 { return must(strconv.ParseFloat(row[i], 64)) }
		path = append(path, geom.V(number(4), number(5), number(6)))
	}
	return path
}

// recovers checks a fit to a trace of a set with other settings, which resave may alter.
func recovers(t *testing.T, j tune.Job, settings map[string]float64, resave func(string) string) {
	t.Helper()
	text := "extends: " + j.Set + "\nsettings:\n"
	for name, value := range settings {
		text += fmt.Sprintf("  %s: %g\n", name, value)
	}
	j.Scenario = manualScenario(t)
	trace := record(t, j.Scenario, write(t, "truth.yaml", text))
	j.Match = write(t, "trace.csv", resave(trace))
	r := do(t, j)
	for _, c := range r.Changes {
		if want := settings[c.Name]; len(r.Changes) != len(settings) || math.Abs(c.To-want) > want/50 {
			t.Fatalf("from %v it makes\n%s", settings, r)
		}
	}
	truth := pathOf(trace)
	for tick, at := range pathOf(record(t, j.Scenario, r.Out)) {
		if at.Distance(truth[tick]) > 1 || r.Match.After.Max > 1 || r.Match.Before.Max < 10 {
			t.Fatalf("at tick %d it is at %v and not %v:\n%s", tick, at, truth[tick], r)
		}
	}
}

func asItIs(trace string) string { return trace }

func TestFiveChangedSettingsAreFoundFromATrace(t *testing.T) {
	recovers(t, tune.Job{Set: "cmc"}, map[string]float64{
		"max_walk_speed": 720, "ground_friction": 4, "braking_deceleration_walking": 900, "jump_z_velocity": 500, "gravity_scale": 1.3,
	}, asItIs)
}

func TestATraceFromUnrealHasItsOwnAxesOriginClockAndUnevenTimes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	recovers(t, tune.Job{Set: "third_person", Axes: "unreal", TimeZero: 31.5}, map[string]float64{
		"max_walk_speed": 383, "max_acceleration": 3010, "ground_friction": 5.2, "jump_z_velocity": 507, "air_control": 0.153,
	}, func(trace string) string {
		text, path := "Z;Time;Y;X\r\n", pathOf(trace)
		for at := 0.7; at < float64(len(path)-1); at += 0.3 + 3*rng.Float64() {
			p := path[int(at)].Lerp(path[int(at)+1], at-math.Floor(at)).Add(geom.V(900, -1200, 12))
			text += fmt.Sprintf("%.2f;%.5f;%.2f;%.2f\r\n", p.Z, 31.5+at/60, -p.Y, p.X)
		}
		return strings.ReplaceAll(text, ".", ",")
	})
}

// The recording is of a character with a speed of 243.75 and an acceleration of 1300, which jumps in its 31st tick.
func TestARecordingOfUnrealGivesItsSettings(t *testing.T) {
	shared := os.Getenv("FOOTWORK_SHARED")
	if shared == "" {
		t.Skip("FOOTWORK_SHARED is not set")
	}
	text := "time,x,y,z\n"
	for _, row := range must(csv.NewReader(strings.NewReader(string(must(os.ReadFile(filepath.Join(shared, "unreal", "cmc-run-jump-land.csv")))))).ReadAll())[1:] {
		text += fmt.Sprintf("%g,%s,0,%s\n", float64(must(strconv.Atoi(row[0]))+1)/60, row[1], row[2])
	}
	run := write(t, "run.yaml", "ticks: 90\nstart: [0, 0, 90]\ninputs: [{tick: 0, move: [1, 0, 0]}, {tick: 30, tap: [jump]}]")
	r := do(t, tune.Job{Set: "cmc", Match: write(t, "unreal.csv", text), Scenario: run})
	if s := must(defs.LoadSet(r.Out)).Settings(); math.Abs(s.MaxWalkSpeed-243.75) > 1 || math.Abs(s.MaxAcceleration-1300) > 13 || r.Match.After.Max > 1 {
		t.Error(r)
	}
}

func TestAnyFiveChangedSettingsAreFound(t *testing.T) {
	if os.Getenv("FOOTWORK_LONG") == "" {
		t.Skip("FOOTWORK_LONG is not set")
	}
	names := strings.Fields("max_walk_speed max_acceleration ground_friction braking_deceleration_walking braking_friction_factor gravity_scale jump_z_velocity air_control")
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			rng, set, settings := rand.New(rand.NewPCG(seed, 0)), []string{"cmc", "third_person"}[seed%2], map[string]float64{}
			numbers := must(defs.Loader{}.LoadDesign(set)).Numbers
			for _, i := range rng.Perm(len(names))[:5] {
				for _, n := range numbers {
					if strings.Join(n.Path, ".") == "settings."+names[i] {
						settings[names[i]] = n.Value * math.Pow(1.1+rng.Float64()/2, float64(2*rng.IntN(2)-1))
					}
				}
			}
			recovers(t, tune.Job{Set: set}, settings, asItIs)
		})
	}
}
