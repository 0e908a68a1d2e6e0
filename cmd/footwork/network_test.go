package main

import (
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

func TestSavedMovesRunAndRecordAsRollbackDoes(t *testing.T) {
	inProject(t, nil)
	keys := func(backend string) []string {
		result := jsonOf(t, wantOutput(t, "run hero_test.yaml --frame-rate 144 --rtt 150ms --loss 0.05 --json --record a.rec --backend "+backend, 0, `"corrections":0`).out)
		return slices.Sorted(maps.Keys(result))
	}
	if want, got := keys("rollback"), keys("saved_moves"); !slices.Equal(got, want) {
		t.Errorf("it has the keys %v, and not %v", got, want)
	}
	wantOutput(t, "replay a.rec", 0)
	wantOutput(t, "run hero_test.yaml --frame-rate 144", 2, "add --backend")
	wantOutput(t, "run hero_test.yaml --backend saved_moves --frame-rate 1e9", 2, "from 1 to 1000")
}

func TestTheNetworkModelsAreCompared(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays 24 matches")
	}
	inProject(t, nil)
	for _, link := range jsonOf(t, wantOutput(t, "compare hero.yaml --network --json --html n.html", 0).out)["links"].([]any) {
		link, figures := link.(map[string]any), map[string][]any{}
		for _, f := range link["figures"].([]any) {
			figures[f.(map[string]any)["key"].(string)] = f.(map[string]any)["values"].([]any)
		}
		for side := range 2 {
			value := func(key string) float64 { return figures[key][side].(float64) }
			if over := value("delay") - link["rtt_ms"].(float64)/2; over < 0 || over > 200 || value("corrections") > 0 || value("knocked_corrections") < 28 || value("bytes_per_second") == 0 {
				t.Errorf("%v, model %d: %v", link["name"], side, figures)
			}
		}
	}
	if page, _ := os.ReadFile("n.html"); !strings.Contains(string(page), "Delay to the server") || strings.Contains(string(page), "ZgotmplZ") {
		t.Errorf("the page is\n%s", page)
	}
	wantOutput(t, "compare hero.yaml cmc --network", 2, "one set")
}
