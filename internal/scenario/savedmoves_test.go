package scenario_test

import (
	"math"
	"slices"
	"testing"
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
)

var poorLink = netsim.Conditions{RTT: 150 * time.Millisecond, Loss: 0.05}

func TestSavedMovesAtTheTickRateGiveTheSameTraceAndReasons(t *testing.T) {
	for _, ending := range []string{"", "start_tick: 5000", "tick_rate: 30", "level: course"} {
		s := parse(t, hop+ending)
		var reasons [2][]string
		explain := func(i int) func(scenario.Reason) {
			return func(r scenario.Reason) { reasons[i] = append(reasons[i], r.String()) }
		}
		want := traced(t, s, scenario.Options{Explain: explain(0)})
		got := traced(t, s, scenario.Options{Backend: scenario.SavedMoves, Link: poorLink, Resim: true, Explain: explain(1)})
		if got != want || !slices.Equal(reasons[0], reasons[1]) {
			t.Errorf("%q: the trace differs, or the reasons %q", ending, reasons)
		}
	}
}

func TestSavedMovesMeetExpectationsAtAnyFrameRate(t *testing.T) {
	s := parse(t, hop+"expect: [{eventually: jumped}, {eventually: landed}, {finally: grounded}]")
	want := played(t, s, scenario.Options{}).Final[0].Position[0]
	for _, rate := range []float64{10, 30, 75, 144, 1000} {
		r := played(t, s, scenario.Options{Backend: scenario.SavedMoves, Link: poorLink, FrameRate: rate})
		if !r.Passed || r.Corrections != 0 || r.BytesPerSecond == 0 || math.Abs(r.Final[0].Position[0]-want) > 40 {
			t.Errorf("%g Hz: %s, at %v and not %g", rate, r.Summary(), r.Final[0].Position, want)
		}
	}
}

func TestWithSavedMovesBodiesAreExpectedOnTheServersClock(t *testing.T) {
	s, err := defs.Loader{}.LoadScenario("../../examples/physics/explosion.yaml")
	if err != nil {
		t.Fatal(err)
	}
	if r := played(t, s, scenario.Options{Backend: scenario.SavedMoves, Link: poorLink}); !r.Passed || len(r.Expectations) != 2 {
		t.Error(r.Summary(), r.Failure())
	}
}

func TestWithSavedMovesWhatAScenarioDoesIsOneCorrection(t *testing.T) {
	s := parse(t, "\nduration: 2\ninputs: [{at: 0.5, do: [{launch: {velocity: [0, 300, 100]}}]}]")
	r := played(t, s, scenario.Options{Backend: scenario.SavedMoves, Link: netsim.Conditions{RTT: 150 * time.Millisecond}})
	if want := played(t, s, scenario.Options{}); r.Corrections != 1 || r.Final[0].Position != want.Final[0].Position {
		t.Errorf("%s, at %v and not %v", r.Summary(), r.Final[0].Position, want.Final[0].Position)
	}
}
