package scenario_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover"
)

const walledYard = `
level:
  - box: {min: [-1000, -600, -10], max: [1000, 600, 0]}
  - box: {min: [0, -600, 0], max: [20, -75, 200]}
  - box: {min: [0, 75, 0], max: [20, 600, 200]}
start: {position: [-500, 400, 90.15]}
duration: 5
`

func loadNavScenario(t *testing.T, yaml string) *defs.Scenario {
	t.Helper()
	s, err := defs.Loader{FS: fstest.MapFS{"s.yaml": {Data: []byte(yaml)}}}.LoadScenario("s.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestGoToSteersAndItsEventsAreTraced(t *testing.T) {
	const order = "inputs:\n  - {at: 0, go_to: [500, 400, 0]}\n"
	for name, c := range map[string]struct{ yaml, finally, events string }{
		"it arrives":            {order, "position.x > 470 && speed == 0", "arrived"},
		"other input is kept":   {order + "  - {at: 0.2, tap: [jump]}\n", "position.x > 470", "jumped arrived"},
		"a move takes over":     {order + "  - {at: 0.2, move: [0, -0.2, 0]}\n", "velocity.y == -120", ""},
		"a giant does not fit":  {order + "set: {extends: cmc, settings: {capsule_radius: 80}}\n", "position.x < -80", "stuck"},
		"a mode gets a navmesh": {"set: crowd\n", "mode == 'nav_walking'", ""},
	} {
		var events []string
		watch := func(rows []*scenario.Row) error {
			for _, e := range rows[0].Events {
				if e.Kind == "arrived" || e.Kind == "stuck" || e.Kind == mover.EventJumped {
					events = append(events, string(e.Kind))
				}
			}
			return nil
		}
		result, err := scenario.Play(t.Context(), loadNavScenario(t, walledYard+c.yaml+`expect: [{finally: "`+c.finally+`"}]`), scenario.Options{Resim: true}, watch)
		if err != nil {
			t.Fatal(err)
		}
		if got := strings.Join(events, " "); result.Failure() != nil || got != c.events {
			t.Errorf("%s: %v, with events %q", name, result.Failure(), got)
		}
	}
}

func TestGoToWithNowhereToWalkIsRefused(t *testing.T) {
	s := loadNavScenario(t, "level: [{box: {min: [-20, -20, -10], max: [20, 20, 0]}}]\nstart: {position: [0, 0, 90]}\nticks: 1\ninputs: [{at: 0, go_to: [0, 0, 0]}]")
	if _, err := scenario.Start(s, scenario.Options{}); err == nil || !strings.Contains(err.Error(), "go_to needs a navmesh, but the level has no room") {
		t.Errorf("got %v", err)
	}
}

func TestGoToNeedsNoLevel(t *testing.T) {
	s := loadNavScenario(t, "duration: 3\ninputs: [{at: 0, go_to: [1000, 0, 0]}]\nexpect: [{finally: 'abs(position.x - 1000) < 20'}]")
	if result, err := scenario.Play(t.Context(), s, scenario.Options{}); err != nil || result.Failure() != nil {
		t.Errorf("%v, %+v", err, result)
	}
}
