package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/internal/scenario"
)

const dasher = `
set:
  extends: cmc
  buttons: {dash: {}, slow: {buffer: 0.2}}
  vars: {stamina: 40}
  actions:
    dash: {from: walking, cooldown: 0.5, when: "pressed.dash && !crouched && stamina >= 60", do: [{set: {stamina: 61}}]}
    second: {when: "pressed.dash && stamina == 61"}
    late: {when: "pressed.slow && (grounded || (stamina > 99 and ')' != '('))"}
    tired: {when: "stamina < 10 && 1 / (stamina - 40) > 0"}
duration: 4
inputs:
  - {tick: 10, tap: [dash]}
  - {tick: 20, tap: [dash], do: [{set: {stamina: 61}}]}
  - {tick: 30, tap: [dash]}
  - {tick: 60, tap: [jump]}
  - {tick: 65, tap: [dash, slow], do: [{set: {stamina: 5}}]}
  - {tick: 105, tap: [slow]}
`

func explained(t *testing.T, yaml string, options scenario.Options) (told string) {
	t.Helper()
	options.Explain = func(r scenario.Reason) {
		told += strings.TrimSpace(fmt.Sprintln(r.Tick, r.Kind, r.Name, r.Cause, r.Detail)) + "\n"
	}
	if result := played(t, parse(t, yaml), options); len(result.Faults) > 0 {
		t.Errorf("explaining has caused %v", result.Faults)
	}
	return told
}

func TestWhyTellsWhatKeptARuleFromFiring(t *testing.T) {
	for rule, want := range map[string]string{
		"Dash": "0 not_fired dash condition `stamina >= 60` is false, where stamina = 40\n" +
			"10 not_fired dash condition `stamina >= 60` is false, where stamina = 40\n20 action dash\n" +
			"30 not_fired dash cooldown it cools down for 0.333 s more\n" +
			"65 not_fired dash mode it does not fire from falling; `stamina >= 60` is false, where stamina = 5\n",
		"second": "0 not_fired second condition `stamina == 61` is false, where stamina = 40\n" +
			"10 not_fired second condition `stamina == 61` is false, where stamina = 40\n20 not_fired second spent dash spent the press first\n" +
			"30 action second\n65 not_fired second condition `stamina == 61` is false, where stamina = 5\n",
		"late": "0 not_fired late condition `pressed.slow` is false\n" +
			"65 not_fired late condition `grounded` is false; `stamina > 99` is false, where stamina = 5\n111 action late\n",
		"tired": "0 not_fired tired condition `stamina < 10` is false, where stamina = 40; `1 / (stamina - 40) > 0` is false, where stamina = 40\n" +
			"20 not_fired tired condition `stamina < 10` is false, where stamina = 61\n65 not_fired tired condition `1 / (stamina - 40) > 0` is false, where stamina = 5\n",
	} {
		if got := explained(t, dasher, scenario.Options{Why: rule}); got != want {
			t.Errorf("of %s it says\n%swant\n%s", rule, got, want)
		}
	}
	if _, err := scenario.Start(parse(t, dasher), scenario.Options{Why: "dsah"}); err == nil || !strings.Contains(err.Error(), `did you mean "dash"`) {
		t.Errorf("a misspelt rule gives %v", err)
	}
}

func TestEachPressIsToldOfThoughTheLastStillWaitsInItsBuffer(t *testing.T) {
	const want = "10 not_fired dash condition `ready` is false\n15 not_fired dash condition `ready` is false\n30 action do#1\n30 action dash\n"
	if got := explained(t, `
set: {extends: cmc, buttons: {dash: {buffer: 0.2}}, vars: {ready: false}, actions: {dash: {when: "pressed.dash && ready"}}}
duration: 1
inputs: [{tick: 10, tap: [dash]}, {tick: 15, tap: [dash]}, {tick: 30, tap: [dash], do: [{set: {ready: true}}]}]
`, scenario.Options{}); got != want {
		t.Errorf("it says\n%swant\n%s", got, want)
	}
}

func TestExplainKeepsThePressesThatFiredNothingWithEveryBackend(t *testing.T) {
	for _, backend := range []scenario.Backend{"fixed", "rollback", "saved_moves"} {
		got := explained(t, dasher, scenario.Options{Backend: backend})
		if !strings.Contains(got, "not_fired dash condition `stamina >= 60`") || !strings.Contains(got, "not_fired dash mode") || strings.Contains(got, "cools down") {
			t.Errorf("%s says\n%s", backend, got)
		}
	}
}

func TestExplainTellsOfBeingCrushedOrStuck(t *testing.T) {
	for want, yaml := range map[string]string{
		" crushed ": `
duration: 2
level: [{box: {min: [-900, -900, -50], max: [900, 900, 0]}}, {box: {min: [-800, -800, 200], max: [800, 800, 250]}, motion: {path: [[0, 0, -150]], speed: 100}}]
start: {feet: [0, 0, 2]}`,
		" stuck ": `
duration: 2
set: {extends: cmc, actions: {hold: {when: "true", do: [{teleport: [0, 0, 90.15]}]}}}
inputs: [{at: 0, move: [1, 0, 0]}]`,
	} {
		if got := explained(t, yaml, scenario.Options{}); !strings.Contains(got, want) {
			t.Errorf("it says\n%.900swant %q", got, want)
		}
	}
}

func TestAFailedComparisonShowsHowItsNumbersDiffer(t *testing.T) {
	for formula, want := range map[string]string{
		"a == b": "a = 0.30000000000000004, b = 0.3", "a <= 0.3": "a = 0.30000000000000004", "v.x == 100": "v = [100.0001, 2, 3]", "a > 5": "a = 0.3",
	} {
		result := played(t, parse(t, `
duration: 0.1
set: {extends: cmc, vars: {a: 0.30000000000000004, b: 0.3, v: [100.0001, 2, 3]}}
expect: [{finally: "`+formula+`"}]`), scenario.Options{})
		if got := fmt.Sprint(result.Failure()); !strings.HasSuffix(strings.TrimSpace(got), "where "+want) {
			t.Errorf("%s fails with %q, want %s", formula, got, want)
		}
	}
}
