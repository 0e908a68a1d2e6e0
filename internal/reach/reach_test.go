package reach_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/exit"
	"github.com/footwork-go/footwork/internal/reach"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover/geom"
)

func write(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func job(t *testing.T, level, set string, ticks int64) *reach.Job {
	return &reach.Job{Level: level, Set: set, Out: t.TempDir(), Ticks: ticks, TickRate: 60, Seed: 1, Quiet: true}
}

// search does a job, and plays every route with a rollback on each tick.
func search(t *testing.T, j *reach.Job) (report *reach.Report, byName map[string]*reach.Place) {
	t.Helper()
	report, err := j.Do(t.Context(), defs.Loader{}, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	byName = map[string]*reach.Place{}
	for _, p := range report.Places {
		if byName[p.Name] = p; p.Reached {
			replay(t, p.Scenario)
		}
	}
	return report, byName
}

func replay(t *testing.T, path string) {
	t.Helper()
	s, err := defs.LoadScenario(path)
	if err != nil || len(s.Warnings) > 0 {
		t.Fatal(err, s)
	}
	result, err := scenario.Play(t.Context(), s, scenario.Options{Resim: true})
	if err != nil || result.Mismatch != "" || len(result.Expectations) != 1 || !result.Expectations[0].Held {
		t.Errorf("%s gives %+v, %v", path, result, err)
	}
}

func missed(r *reach.Report) (names []string) {
	for _, p := range r.Places {
		if !p.Reached {
			names = append(names, p.Name)
		}
	}
	return names
}

func TestParkourReachesAllOfTheCourseAndCMCDoesNot(t *testing.T) {
	report, _ := search(t, job(t, "course", "parkour", 300_000))
	if report.Err() != nil {
		t.Errorf("parkour misses %v", missed(report))
	}
	report, places := search(t, job(t, "course", "cmc", 300_000))
	// The jump to the place named dash needs the very edge, and so a longer search.
	if got := fmt.Sprint(slices.DeleteFunc(missed(report), func(name string) bool { return name == "dash" })); got != "[zipline glide far_island zipline_post]" || !errors.Is(report.Err(), exit.ErrFailed) {
		t.Errorf("cmc misses %s, with the error %v", got, report.Err())
	}
	top := geom.V(1060, 1700, 600) // standing at its foot is 605 cm away, so it must have jumped there
	if tower := places["zipline"]; tower.Distance > 600 || math.Abs(tower.Distance-top.Distance(geom.FromMGL(*tower.Nearest))) > 0.01 {
		t.Errorf("cmc %s", tower.Outcome())
	}
	if text, _ := os.ReadFile(places["tunnel"].Scenario); strings.Count(string(text), "{at:") != 2 {
		t.Errorf("a straight walk is more than a start and a stop:\n%s", text)
	}
}

func TestAPlaceOfTheCourseIsFoundByTheAbilityThatItNeeds(t *testing.T) {
	if os.Getenv("FOOTWORK_LONG") == "" {
		t.Skip("FOOTWORK_LONG is not set")
	}
	for _, c := range [][3]string{
		{"parkour/ladder", "zipline", "climbing"}, {"parkour/wall_run", "far_island", "wall_running"}, {"parkour/ladder, parkour/zipline", "zipline_post", "ziplining"},
	} {
		_, places := search(t, job(t, "course", write(t, "hero.yaml", "extends: [cmc, "+c[0]+"]"), 10_000_000))
		if p := places[c[1]]; !slices.Contains(p.Uses, c[2]) {
			t.Errorf("with %s, %s: %s", c[0], c[1], p.Outcome())
		}
	}
}

// Each scene has a start at the origin, on a pier that ends at x = 500, and a goal that one thing leads to.
const scene = `
places: {start: [0, 0, 90.15], goal: [%s]}
pieces:
  - box: {min: [-500, -300, -100], max: [500, 300, 0]}
  - box: {min: [%s], max: [%s]}
`

func TestEachSceneIsSolvedOnlyWithWhatItNeeds(t *testing.T) {
	for _, c := range []struct{ name, abilities, goal, min, max, piece, uses string }{
		{"wall run", ", parkour/wall_run", "2000, 0, 90.15", "1700, -300, -100", "2300, 300, 0", "box: {min: [300, 300, -100], max: [1900, 350, 900]}", "wall_running"},
		{"ladder", ", parkour/ladder", "800, 0, 690.15", "500, -300, -100", "1100, 300, 600", "{volume: {min: [440, 100, 0], max: [500, 200, 690]}, tag: ladder}", "climbing"},
		{"zipline", ", parkour/zipline", "3500, 0, -209.85", "3000, -300, -400", "4000, 300, -300", "{line: [[300, 100, 290], [3300, 100, 0]], tag: zipline}", "ziplining"},
		{"lift", "", "1100, 0, 890.15", "800, -300, -100", "1400, 300, 800", "{box: {min: [505, -150, -20], max: [795, 150, 0]}, motion: {path: [[0, 0, 800], [0, 0, 0]], speed: 150}}", ""},
		{"ferry", "", "3300, 0, 90.15", "3000, -300, -100", "3600, 300, 0", "{box: {min: [1600, -150, -20], max: [1900, 150, 0]}, motion: {sway: [1090, 0, 0], period: 12}}", ""},
		{"crate to push", "", "800, 0, 330.15", "500, -300, -100", "1100, 300, 240", "{box: {min: [-400, 100, 0], max: [-280, 220, 100]}, body: {mass: 20}}", "jump"},
	} {
		t.Run(c.name, func(t *testing.T) {
			level, set := fmt.Sprintf(scene, c.goal, c.min, c.max), write(t, "hero.yaml", "extends: [cmc"+c.abilities+"]")
			_, with := search(t, job(t, write(t, "with.yaml", level+"  - "+c.piece), set, 200_000))
			if goal := with["goal"]; !goal.Reached || c.uses != "" && !slices.Contains(goal.Uses, c.uses) {
				t.Errorf("with it: %s", goal.Outcome())
			}
			if _, without := search(t, job(t, write(t, "without.yaml", level), set, 50_000)); without["goal"].Reached {
				t.Errorf("without it: %s", without["goal"].Outcome())
			}
		})
	}
}

const yard = `
places: {start: [0, 0, 90.15], step: [900, 600, 150.15], in the air: [-400, 0, 200], walled in: [-900, -900, 90.15]}
pieces:
  - box: {min: [-1500, -1500, -100], max: [1500, 1500, 0]}
  - box: {min: [600, 300, 0], max: [1200, 900, 60]}
  - box: {min: [-940, -940, 0], max: [-860, -860, 500]}
`

func TestWorkersAndAMapChangeNoRoute(t *testing.T) {
	level := write(t, "yard.yaml", yard+"  - {box: {min: [300, 100, 0], max: [360, 160, 60]}, body: {mass: 5}}")
	results := map[string]bool{}
	for _, workers := range []uint{1, 3} {
		j := job(t, level, "parkour", 60_000)
		if j.Workers = workers; workers > 1 {
			j.HTML = "map.html"
		}
		report, _ := search(t, j)
		var all string
		for _, p := range report.Places {
			text, _ := os.ReadFile(p.Scenario)
			_, inputs, _ := strings.Cut(string(text), "start:")
			all += p.Outcome() + inputs
		}
		if results[all] = true; fmt.Sprint(missed(report)) != "[walled in]" {
			t.Errorf("it misses %v", missed(report))
		}
	}
	if len(results) != 1 {
		t.Errorf("the routes differ: %v", results)
	}
}

func TestEveryBuiltInSetGetsAcrossAYardAtAnyTickRate(t *testing.T) {
	level := write(t, "yard.yaml", strings.Replace(yard, "step: [900, 600, 150.15]", "corner: [1200, -1000, 90.15]", 1))
	for i, set := range defs.BuiltinSets() {
		if strings.Contains(set, "/") || set == "platform" || set == "ragdoll" || set == "traversal" { // parts of sets, and one that no stick moves
			continue
		}
		j := job(t, level, set, 15_000)
		j.TickRate = []float64{20, 60, 59.94, 240}[i%4]
		if _, places := search(t, j); !places["corner"].Reached {
			t.Errorf("%s at %g Hz %s", set, j.TickRate, places["corner"].Outcome())
		}
	}
}

func TestAnyNameOfAPlaceGivesAFileOfItsOwnInTheFolder(t *testing.T) {
	j := job(t, write(t, "a level.yaml", `
pieces: [{box: {min: [-500, -500, -100], max: [500, 500, 0]}}]
places: {"../up: #1": [0, 0, 90.15], "a/b": [100, 0, 90.15], "a?b": [200, 0, 90.15], "null": [0, 200, 90.15], Aux: [100, 100, 0], "two\nlines": [0, 100, 0]}`), "cmc", 20_000)
	j.From = "NULL"
	report, _ := search(t, j)
	files, _ := os.ReadDir(j.Out)
	if len(files) != 6 || files[0].Name() != "Aux_2.yaml" || report.Err() != nil {
		t.Errorf("it wrote %v and misses %v", files, missed(report))
	}
	var printed struct {
		Places map[string]struct{ Reached bool }
	}
	if text, err := json.Marshal(report); err != nil || json.Unmarshal(text, &printed) != nil || !printed.Places["a/b"].Reached {
		t.Errorf("the JSON is %s (%v)", text, err)
	}
}

func TestOnlyEarlierRoutesAreWrittenOver(t *testing.T) {
	level := write(t, "step.yaml", yard)
	j := job(t, level, "cmc", 20_000)
	search(t, j)
	search(t, j)
	j.Out = filepath.Dir(level)
	_, err := j.Do(t.Context(), defs.Loader{}, io.Discard)
	if text, _ := os.ReadFile(level); err == nil || string(text) != yard {
		t.Errorf("the error is %v, and the level is now:\n%s", err, text)
	}
}

func TestTheManualsRoutePasses(t *testing.T) {
	page, _ := os.ReadFile("../../docs/reach.md")
	_, text, _ := strings.Cut(string(page), "```yaml")
	text, _, _ = strings.Cut(text, "```")
	replay(t, write(t, "route.yaml", text))
}

func TestBothEndsOfARealDungeonAreReached(t *testing.T) {
	shared := os.Getenv("FOOTWORK_SHARED")
	if shared == "" {
		t.Skip("FOOTWORK_SHARED is not set")
	}
	level := write(t, "dungeon.yaml", fmt.Sprintf(`
pieces: [{mesh: %q}]
places: {start: [1208, 3984, 1098], round_room: [4000, 0, 1098], cave: [1985, 7759, 1871], cellar: [-1457, 259, 252]}`, filepath.Join(shared, "levels", "dungeon.obj")))
	if report, _ := search(t, job(t, level, "cmc", 400_000)); report.Err() != nil {
		t.Error(report)
	}
}
