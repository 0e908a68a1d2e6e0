package main

import (
	"strings"
	"testing"
)

func TestReachWritesRoutesThatRunAndFailsForAPlaceOnATower(t *testing.T) {
	inProject(t, map[string]string{"yard.yaml": `
places: {start: [0, 0, 90.15], gate: [600, 0, 90.15], "<b>tower": [0, 700, 990.15]}
pieces: [{box: {min: [-900, -900, -100], max: [900, 900, 0]}}, {box: {min: [-200, 500, 0], max: [200, 900, 900]}}]`})
	r := wantOutput(t, "reach yard.yaml --set hero.yaml --ticks 20000 --json --html map.html", 1, "no route was found to 1 place", "found 2 of 3")
	places, _ := jsonOf(t, r.out)["places"].(map[string]any)
	gate, _ := places["gate"].(map[string]any)
	tower, _ := places["<b>tower"].(map[string]any)
	if gate["reached"] != true || gate["scenario"] != "routes/gate.yaml" || tower["reached"] != false || tower["nearest"] == nil {
		t.Errorf("it prints %s", r.out)
	}
	wantOutput(t, "run routes/gate.yaml", 0)
	if page := contents(t, "map.html"); !strings.Contains(page, "&lt;b&gt;tower") || strings.Contains(page, "<b>tower") || !strings.Contains(page, `class="stood h0"`) {
		t.Errorf("the map is %s", page)
	}
	wantOutput(t, "reach yard.yaml --ticks 20000 --from <b>tower", 0, "reaches 3 of 3 places")
	wantOutput(t, "reach yard.yaml --from gat", 2, `"gate"`)
	wantOutput(t, "reach yard.yaml --ticks 0", 2, "--ticks")
	wantOutput(t, "reach yard.yaml --html hero.yaml", 2, "not written over")
}
