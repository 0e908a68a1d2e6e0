package report

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/compare"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func loaderOf(files map[string]string) defs.Loader {
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte("version: 1\n" + text)}
	}
	return defs.Loader{FS: folder}
}

func comparisonPage(t *testing.T, loader defs.Loader, sets [2]string, scenarios ...string) string {
	t.Helper()
	c, err := compare.Sets(t.Context(), loader, sets, scenarios, 30)
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	if err := Comparison(&page, c); err != nil {
		t.Fatal(err)
	}
	return checkPage(t, page.String())
}

func runPage(t *testing.T, loader defs.Loader, name string) string {
	t.Helper()
	s, err := loader.LoadScenario(name)
	if err != nil {
		t.Fatal(err)
	}
	track := scenario.NewTrack(s.Characters[0].Name, s.Ticks)
	var bodies []*scenario.BodyTrack
	result, err := scenario.Play(t.Context(), s, scenario.Options{}, func(rows []*scenario.Row) error { track.Add(rows[0]); return nil }, scenario.TrackBodies(&bodies, s.Ticks))
	if err != nil {
		t.Fatal(err)
	}
	var page strings.Builder
	if err := Runs(&page, []Run{{s, result, []*scenario.Track{track}, bodies}}); err != nil {
		t.Fatal(err)
	}
	return checkPage(t, page.String())
}

// checkPage checks that a page runs nothing, fetches nothing and has no broken number.
func checkPage(t *testing.T, page string) string {
	t.Helper()
	if bad := regexp.MustCompile(`<script|<img|https?:|src=|@import|NaN|Inf\b|ZgotmplZ|width="-`).FindStringIndex(page); bad != nil {
		t.Errorf("the page has …%s…", page[max(bad[0]-80, 0):min(bad[1]+80, len(page))])
	}
	return page
}

func TestTheComparisonHasAllItsParts(t *testing.T) {
	page := comparisonPage(t, defs.Loader{}, [2]string{"third_person", "cmc"})
	for _, part := range []string{
		`<tr class="differs"><td title="Full input on level ground.">Top speed`, "<code>jump_z_velocity</code>",
		">Start<", ">Stop<", ">Turn<", ">Jump arc<", ">Slide<", ">Swim<", `class="water"`, "Modes of third_person",
		"part at tick", "walking → sliding",
	} {
		if !strings.Contains(page, part) {
			t.Errorf("the page lacks %s", part)
		}
	}
	if len(page) > 300_000 {
		t.Errorf("the page has %d bytes", len(page))
	}
}

func TestNamesStayText(t *testing.T) {
	const name, escaped = `<script>alert(1)</script>`, `&lt;script&gt;alert(1)&lt;/script&gt;`
	loader := loaderOf(map[string]string{
		name + ".yaml": strings.ReplaceAll(`extends: cmc
modes: {"NAME": {type: flying}}
transitions:
  "NAME": {from: falling, to: "NAME", when: "mode != 'NAME' && vertical_speed < 0"}
  back: {from: "NAME", to: falling, when: "time_in_mode > 1"}`, "NAME", name),
		"hop.yaml": strings.ReplaceAll(`name: "NAME"
set: "NAME.yaml"
duration: 2
characters: [{name: "\"><img src NAME", inputs: [{at: 0, tap: [jump]}], expect: [{finally: "'NAME' == 'x'"}]}]`, "NAME", name),
	})
	if page := comparisonPage(t, loader, [2]string{name + ".yaml", name + ".yaml"}, "hop.yaml"); !strings.Contains(page, `<span class="name s0">`+escaped) {
		t.Error("the set's name is not in the comparison's heading")
	}
	if page := runPage(t, loader, "hop.yaml"); !strings.Contains(page, "<h1>"+escaped) || !strings.Contains(page, "</i>"+escaped) {
		t.Error("the names of the scenario and the mode are not in the run's page")
	}
}

func TestRunsWithNothingToShowAreStillDrawn(t *testing.T) {
	loader := loaderOf(map[string]string{
		"still.yaml": "modes: {none: {type: none}}",
		"short.yaml": "set: still.yaml\nticks: 1\nlevel: []\nstart: [0, 0, 0]",
		"far.yaml":   "duration: 60\nlevel: []\nstart: {position: [9e7, 0, 0], velocity: [1e5, 0, 0], mode: falling}",
	})
	comparisonPage(t, loader, [2]string{"still.yaml", "still.yaml"})
	runPage(t, loader, "short.yaml")
	runPage(t, loader, "far.yaml")
}

func TestAShapeIsOutlinedAsItIsTurned(t *testing.T) {
	p, box := &topView{scale: 1}, world.Shape{Kind: world.BoxShape, Forward: geom.V(0, 1, 0), Up: geom.V(0, 0, 1), Half: geom.V(110, 40, 80)}
	var got, want svgPath
	p.drawBody(&got, &box)
	p.outline(&want, geom.V(-40, 110, 0), geom.V(-40, -110, 0), geom.V(40, -110, 0), geom.V(40, 110, 0))
	if got.String() != want.String() {
		t.Errorf("the outline is %s, want %s", got.String(), want.String())
	}
	for set, outlined := range map[string]bool{"horse": true, "cmc": false} {
		if page := runPage(t, loaderOf(map[string]string{"s.yaml": "duration: 1\nset: " + set}), "s.yaml"); strings.Contains(page, `class="body"`) != outlined {
			t.Errorf("%s: want an outline to be %v", set, outlined)
		}
	}
}

func TestARunsPageShowsWhereBodiesWent(t *testing.T) {
	page := runPage(t, defs.Loader{FS: fstest.MapFS{"s.yaml": {Data: []byte(`
duration: 2
level:
  - {name: <script>, sphere: {center: [0, 0, 900], radius: 20}, body: {mass: 1}}
  - {box: {min: [-900, -900, -10], max: [900, 900, 0]}}
  - {name: gone, box: {min: [100, 0, 0], max: [150, 50, 50]}, body: {mass: 1}}
start: [300, 300, 90.15]
inputs: [{at: 1, do: [{remove_body: gone}]}]
`)}}}, "s.yaml")
	for _, part := range []string{"&lt;script&gt;, which ended 8.8 m from its start", "gone and was removed", `class="way"`} {
		if !strings.Contains(page, part) {
			t.Errorf("the page lacks %q", part)
		}
	}
}
