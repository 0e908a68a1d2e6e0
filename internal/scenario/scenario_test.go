package scenario_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/backends/workers"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover"
)

const hop = `
duration: 2
inputs:
  - {at: 0, move: [1, 0, 0]}
  - {tick: 30, tap: [jump]}
`

func loadWith(t *testing.T, loader defs.Loader, yaml string) *defs.Scenario {
	t.Helper()
	loader.FS = fstest.MapFS{"s.yaml": {Data: []byte("version: 1" + yaml)}}
	s, err := loader.LoadScenario("s.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func parse(t *testing.T, yaml string) *defs.Scenario {
	t.Helper()
	return loadWith(t, defs.Loader{}, yaml)
}

func played(t *testing.T, s *defs.Scenario, options scenario.Options, watchers ...scenario.Trace) *scenario.Result {
	t.Helper()
	result, err := scenario.Play(t.Context(), s, options, watchers...)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func traced(t *testing.T, s *defs.Scenario, options scenario.Options) string {
	t.Helper()
	var text strings.Builder
	played(t, s, options, scenario.JSONLines(&text))
	return text.String()
}

func TestAnInputAtTickNActsBetweenRowsNAndNPlusOne(t *testing.T) {
	var rows []scenario.Row
	for line := range strings.Lines(traced(t, parse(t, hop), scenario.Options{})) {
		var row scenario.Row
		if err := json.Unmarshal([]byte(line), &row); err != nil {
			t.Fatal(err)
		}
		rows = append(rows, row)
	}
	if len(rows) != 121 || rows[0].Velocity[0] != 0 || rows[1].Velocity[0] <= 0 || rows[60].Time != 1 {
		t.Fatalf("%d rows, starting %+v", len(rows), rows[:2])
	}
	if !rows[30].Grounded || rows[31].Mode != mover.Falling || rows[31].Events[0].Kind != mover.EventJumped {
		t.Errorf("rows 30 and 31 are %+v", rows[30:32])
	}
}

func TestEachKindOfExpectationHoldsAndFails(t *testing.T) {
	for expect, want := range map[string]string{
		`always: "position.z > 80"`:                 "",
		`always: "grounded"`:                        "`grounded` does not hold for player at tick 31 (0.517 s), where grounded = false",
		`{always: "grounded", before: 0.5}`:         "",
		`eventually: "position.z > 170"`:            "",
		`eventually: "mode == 'flying'"`:            "never held for player up to tick 120 (2 s), where mode = 'walking'",
		`{eventually: "speed == 0", after: 0.1}`:    "never held",
		`{tick: 0, that: "speed == 0"}`:             "",
		`{at: 1, that: "speed > 600"}`:              "at tick 60 (1 s), where speed = 600",
		`finally: "grounded"`:                       "",
		`finally: "position.x < 0 || position.y>0"`: "at tick 120",
	} {
		err := played(t, parse(t, hop+"expect:\n  - "+expect), scenario.Options{}).Failure()
		if want == "" && err != nil {
			t.Errorf("%s: %v", expect, err)
		}
		failed := errors.Is(err, exit.ErrFailed) && strings.HasPrefix(err.Error(), "s.yaml:7:") && strings.Contains(err.Error(), want)
		if want != "" && !failed {
			t.Errorf("%s: got %v, want a failure at line 7 with %q", expect, err, want)
		}
	}
}

func TestNoBackendOrOptionChangesTheTrace(t *testing.T) {
	pool := workers.New(3)
	defer pool.Close()
	crowd := "\nduration: 1.5\ninputs: [{at: 0, move: [1, 0, 0]}, {at: 0.5, tap: [jump]}, {at: 1, do: [{launch: {velocity: [0, 300, 100]}}]}]\ncharacters:\n"
	for i := range 20 {
		crowd += "  - {name: c" + strconv.Itoa(i) + ", start: [0, " + strconv.Itoa(i*200) + ", 90.15]}\n"
	}
	for _, rate := range []string{"1", "59.94", "144"} {
		s := parse(t, crowd+"tick_rate: "+rate)
		want := traced(t, s, scenario.Options{})
		for name, options := range map[string]scenario.Options{
			"standalone": {Backend: scenario.Standalone},
			"rollback":   {Backend: scenario.Rollback, Link: netsim.Conditions{RTT: 80 * time.Millisecond}},
			"all else":   {Sim: pool.Options(), Resim: true, Explain: func(scenario.Reason) {}},
		} {
			if traced(t, s, options) != want {
				t.Errorf("%s Hz: the trace differs with %s", rate, name)
			}
		}
	}
}

func TestWhatAScenarioDoesIsScheduledAndCausesNoCorrection(t *testing.T) {
	const launch = "do: [{launch: {velocity: [0, 300, 100]}}]}\n"
	text := "\nlevel: course\nduration: 5\ninputs:\n  - {at: 0, " + launch + "  - {at: 1.4, " + launch + "  - {at: 4.5, " + launch
	for _, ending := range []string{"", "start_tick: 5000", "tick_rate: 2"} {
		s := parse(t, text+ending)
		want := played(t, s, scenario.Options{}).Hash
		for _, link := range []netsim.Conditions{{}, {RTT: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Loss: 0.05}, {RTT: 1400 * time.Millisecond}} {
			got := played(t, s, scenario.Options{Backend: scenario.Rollback, Link: link})
			if got.Corrections != 0 || got.LateInputs != 0 || got.BytesPerSecond == 0 || got.Hash != want {
				t.Errorf("%q over %+v: %s; want no correction and the offline result", ending, link, got.Summary())
			}
		}
	}
}

func TestPlayersWhoRunIntoEachOtherAreCorrected(t *testing.T) {
	s := parse(t, `
duration: 2
level: [{box: {min: [-5000, -5000, -100], max: [5000, 5000, 0]}}]
characters:
  - {name: a, start: {position: [0, 0, 90.15]}, inputs: [{at: 0, move: [1, 0, 0]}]}
  - {name: b, start: {position: [600, 0, 90.15]}, inputs: [{at: 0, move: [-1, 0, 0]}]}
`)
	got := played(t, s, scenario.Options{Backend: scenario.Rollback, Link: netsim.Conditions{RTT: 150 * time.Millisecond}})
	if got.Corrections == 0 || got.LateInputs != 0 || got.Hash != played(t, s, scenario.Options{}).Hash {
		t.Errorf("%s; want corrections, and the offline result", got.Summary())
	}
}

func TestADeadLinkFailsTheRun(t *testing.T) {
	_, err := scenario.Play(t.Context(), parse(t, hop), scenario.Options{Backend: scenario.Rollback, Link: netsim.Conditions{Loss: 1}})
	if !errors.Is(err, exit.ErrFailed) || !strings.Contains(err.Error(), "the client of player") {
		t.Errorf("got %v", err)
	}
}

// hiddenState keeps a count outside the state.
type hiddenState struct{ calls *int }

func (f *hiddenState) Apply(t *mover.Tick) {
	*f.calls++
	t.Face(float64(*f.calls))
}

func TestResimNamesTheTickAndFieldOfHiddenState(t *testing.T) {
	registry := defs.NewRegistry()
	if err := registry.AddEffect("forgetful", "It counts.", &hiddenState{new(int)}); err != nil {
		t.Fatal(err)
	}
	s := loadWith(t, defs.Loader{Registry: registry}, hop+"  - {tick: 50, do: [{forgetful: {}}]}")
	err := played(t, s, scenario.Options{Resim: true}).Failure()
	if !errors.Is(err, exit.ErrFailed) || !strings.Contains(err.Error(), "tick 50 does not replay: yaw of player was 1 at first, and 2") {
		t.Errorf("got %v", err)
	}
}

func TestExplainGivesRulesAndValuesInOrder(t *testing.T) {
	var lines []string
	s := parse(t, hop+"  - {tick: 100, hold: [crouch]}")
	played(t, s, scenario.Options{Explain: func(r scenario.Reason) { lines = append(lines, r.String()) }})
	want := [][]string{
		{"tick 30 ", "action jump", "cmc.yaml:", "pressed.jump = true"},
		{"tick 30 ", "walking -> falling"},
		{"tick 81 ", "falling -> walking"},
		{"tick 100 ", "walking -> sliding by transition start_slide", "speed > 380", "speed = 600"},
	}
	if len(lines) != len(want) {
		t.Fatalf("got\n%s", strings.Join(lines, "\n"))
	}
	for i, parts := range want {
		if slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(lines[i], part) }) {
			t.Errorf("got\n%s\nwant %q in it", lines[i], parts)
		}
	}
}

func TestAFaultIsReportedOnceAndTheRunGoesOn(t *testing.T) {
	result := played(t, parse(t, hop+`set: {extends: cmc, settings: {air_control: "1 / position.y"}}`), scenario.Options{})
	if len(result.Faults) != 1 || !strings.HasPrefix(result.Faults[0].Source, "s.yaml:6:") || result.Faults[0].Times < 100 || result.Ticks != 120 {
		t.Errorf("%d ticks, with faults %v", result.Ticks, result.Faults)
	}
}

func TestCSVKeepsNumbersExactAndTextInert(t *testing.T) {
	s := parse(t, `
ticks: 5
inputs: [{at: 0, move: [-0.3, 0, 0]}]
characters:
  - {name: "=cmd|'/c calc'!A0", set: {extends: cmc, define: {label: "'@SUM(1,2)'"}, vars: {aim: {start: [1, 2, 3]}}}}
  - {name: "b, \"the second\"", start: [0, 500, 90.15]}`)
	var text bytes.Buffer
	result := played(t, s, scenario.Options{}, scenario.CSV(&text))
	table, err := csv.NewReader(&text).ReadAll()
	if err != nil || len(table) != 1+2*6 {
		t.Fatalf("%d lines (%v)", len(table), err)
	}
	cell := func(row int, column string) string { return table[row][slices.Index(table[0], column)] }
	if cell(11, "character") != "'=cmd|'/c calc'!A0" || cell(11, "vars.label") != "'@SUM(1,2)" || cell(11, "vars.aim.y") != "2" {
		t.Errorf("the first character's row is %q", table[11])
	}
	if cell(12, "character") != `b, "the second"` || cell(12, "vars.label") != "" {
		t.Errorf("the second character's row is %q", table[12])
	}
	if x, err := strconv.ParseFloat(cell(12, "position.x"), 64); err != nil || x != result.Final[1].Position[0] || x >= 0 {
		t.Errorf("x came back as %v (%v), want %v", x, err, result.Final[1].Position[0])
	}
}

func TestAnInterruptedRunIsAnError(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := scenario.Play(ctx, parse(t, hop), scenario.Options{}, func([]*scenario.Row) error { cancel(); return nil })
	if err == nil || !strings.Contains(err.Error(), "interrupted at tick 1") {
		t.Errorf("got %v", err)
	}
}

func TestALongTrackIsThinnedButKeepsItsEndsAndTeleports(t *testing.T) {
	s := parse(t, "\nticks: 9001\ninputs: [{at: 0, move: [0.1, 0, 0]}, {tick: 5001, do: [{teleport: {position: [0, 900, 90.15]}}]}]")
	track := scenario.NewTrack("long", s.Ticks)
	played(t, s, scenario.Options{}, func(rows []*scenario.Row) error { track.Add(rows[0]); return nil })
	n, jump := len(track.Samples), slices.IndexFunc(track.Samples, func(s scenario.Sample) bool { return s.Teleported })
	if n > 3000 || n < 1500 || track.Samples[0].Time != 0 || track.Samples[n-1].Time != 9001.0/60 {
		t.Errorf("%d samples, from %v to %v", n, track.Samples[0], track.Samples[n-1])
	}
	if jump < 1 || track.Samples[jump].Time != 5002.0/60 || track.Distance > 9001 || track.Distance < 8990 {
		t.Errorf("the teleport is sample %d, and the distance %g", jump, track.Distance)
	}
}

func TestBenchCountsNoAllocation(t *testing.T) {
	timing, err := scenario.Bench(t.Context(), parse(t, hop), mover.Options{}, 0)
	if err != nil || timing.AllocsPerTick > 0.5 || timing.WorldBytes == 0 || timing.Ticks != 120 {
		t.Errorf("got %+v (%v)", timing, err)
	}
}
