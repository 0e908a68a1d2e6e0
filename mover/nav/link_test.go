package nav_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover"
)

// A trip is a scenario in which a character is sent somewhere.
type trip struct {
	set, level, from, to string // from is for the feet
	more                 string // inputs
	keys                 string
	seconds              float64
	events               string // of the crowd; "arrived" if empty
	always, eventually   string
}

const (
	ground = "{box: {min: [-1500, -600, -100], max: [1500, 600, 0]}}, "
	ledge  = ground + "{box: {min: [0, -600, 0], max: [1500, 600, 150]}}"
	cliff  = ground + "{box: {min: [0, -600, 0], max: [1500, 600, 220]}}"
	gap    = "{box: {min: [-1500, -300, -100], max: [0, 300, 0]}}, {box: {min: [300, -300, -100], max: [1500, 300, 0]}}"
	// A wall with a near doorway, which has a door, and a far one.
	doorways = ground + `{box: {min: [0, -600, 0], max: [20, -100, 700]}}, {box: {min: [0, 100, 0], max: [20, 400, 700]}},
  {name: door, box: {min: [0, -100, 700], max: [20, 100, 1400]}, motion: {posed: true}}`
	closeDoor = ", {at: 0.3, do: [{move_piece: {name: door, offset: [0, 0, -700], duration: 0.3}}]}"
	pool      = `{box: {min: [-1500, -600, -500], max: [-600, 600, 0]}}, {box: {min: [600, -600, -500], max: [1500, 600, 0]}},
  {box: {min: [-600, -600, -600], max: [600, 600, -500]}}, {water: {min: [-600, -600, -500], max: [600, 600, -20]}}, `
)

func (c trip) yaml(hz int) string {
	text := fmt.Sprintf("set: %s\ntick_rate: %d\nduration: %g\nlevel: %s\nstart: {feet: %s}\ninputs: [{at: 0, go_to: %s}%s]\n%s\nexpect:\n",
		c.set, hz, c.seconds, c.level, c.from, c.to, c.more, c.keys)
	if c.events == "" {
		text += fmt.Sprintf("  - finally: \"length(flatten(position - vec(%s))) < 60 && speed < 5\"\n", strings.Trim(c.to, "[]"))
	}
	for key, condition := range map[string]string{"always": c.always, "eventually": c.eventually} {
		if condition != "" {
			text += fmt.Sprintf("  - %s: %q\n", key, condition)
		}
	}
	return text + "  - always: \"position.z > -1000\"\n"
}

func (c trip) check(t *testing.T, hz int, options scenario.Options) {
	t.Helper()
	s, err := defs.Loader{FS: fstest.MapFS{"s.yaml": {Data: []byte(c.yaml(hz))}}}.LoadScenario("s.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var events, story []string
	var mode mover.ModeName
	result, err := scenario.Play(t.Context(), s, options, func(rows []*scenario.Row) error {
		row := rows[0]
		for _, e := range row.Events {
			if e.Kind == "arrived" || e.Kind == "stuck" {
				events = append(events, strings.TrimSpace(string(e.Kind)+" "+e.Detail))
			}
		}
		if row.Mode != mode || row.Tick%int64(hz) == 0 {
			mode, story = row.Mode, append(story, fmt.Sprintf("%.2f %s %.0f", row.Time, row.Mode, row.Position))
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	want := c.events
	if want == "" {
		want = "arrived"
	}
	if got := strings.Join(events, ", "); result.Failure() != nil || got != want {
		t.Errorf("at %d Hz: %v, with events %q, not %q\n%s", hz, result.Failure(), got, want, strings.Join(story, "; "))
	}
}

func checkTrips(t *testing.T, rates []int, trips map[string]trip) {
	for name, c := range trips {
		t.Run(name, func(t *testing.T) {
			if c.level != "course" {
				c.level = "[" + c.level + "]"
			}
			for _, hz := range rates {
				c.check(t, hz, scenario.Options{})
			}
		})
	}
}

var everyRate = []int{20, 60, 240}

func TestThirdPersonAgentsClimbALedgeCrossAGapAndGoRoundAClosedDoor(t *testing.T) {
	checkTrips(t, everyRate, map[string]trip{
		"ledge": {set: "third_person", level: ledge, from: "[-800, 0, 2]", to: "[800, 200, 150]", seconds: 5, eventually: "grounded && position.z > 240"},
		"gap":   {set: "third_person", level: gap, from: "[-800, 0, 2]", to: "[800, 100, 0]", seconds: 5, always: "position.z > 90"},
		"door": {
			set: "third_person", level: doorways, from: "[-900, 0, 2]", to: "[800, 0, 0]", more: closeDoor, seconds: 5.5,
			always: "!happened('hit')", eventually: "position.y > 400",
		},
	})
}

func TestLinksAreThoseThatTheSetCanCross(t *testing.T) {
	const wall, noPath = ground + "{box: {min: [0, -600, 0], max: [30, 600, 70]}}", "stuck no path"
	checkTrips(t, everyRate, map[string]trip{
		"too high": {set: "cmc", level: cliff, from: "[-800, 0, 2]", to: "[800, 0, 220]", seconds: 3, events: noPath, always: "grounded"},
		"too far": {
			set: "{extends: cmc, settings: {max_walk_speed: 200}}", level: gap, from: "[-300, 0, 2]", to: "[800, 0, 0]", seconds: 3, events: noPath, always: "grounded",
		},
		"a drop":              {set: "cmc", level: ledge, from: "[800, 0, 152]", to: "[-800, 0, 0]", seconds: 4, always: "!happened('jumped')"},
		"a low wall":          {set: "cmc", level: wall, from: "[-800, 0, 2]", to: "[800, 0, 0]", seconds: 4},
		"a nav walker jumps":  {set: "crowd", level: gap, from: "[-800, 0, 2]", to: "[800, 0, 0]", seconds: 4},
		"from the foot of it": {set: "third_person", level: ledge, from: "[-50, 0, 2]", to: "[100, 0, 150]", seconds: 4},
		"a forbidden kind":    {set: "third_person", level: gap, from: "[-800, 0, 2]", to: "[800, 0, 0]", keys: "costs: {jump: never}", seconds: 3, events: noPath},
		"a short way round":   {set: "third_person", level: ground + "{box: {min: [0, -300, 0], max: [30, 300, 70]}}", from: "[-500, 0, 2]", to: "[500, 0, 0]", seconds: 4, always: "grounded"},
		"a long way round":    {set: "third_person", level: ground + "{box: {min: [-1500, 0, 0], max: [1200, 30, 70]}}", from: "[-900, -400, 2]", to: "[-900, 400, 0]", seconds: 4},
		"stepping stones": {set: "third_person", from: "[-400, 0, 2]", to: "[1400, 500, 100]", seconds: 12, level: `{box: {min: [-600, -200, -50], max: [0, 200, 0]}},
  {box: {min: [200, 100, 0], max: [400, 300, 50]}}, {box: {min: [550, 450, 0], max: [750, 650, 120]}}, {box: {min: [1000, 300, 0], max: [1600, 700, 100]}}`},
	})
}

func TestParkourAgentsUseTheirAbilitiesOnTheCourse(t *testing.T) {
	onCourse := func(from, to string, seconds float64, eventually string) trip {
		return trip{set: "parkour", level: "course", from: from, to: to, seconds: seconds, eventually: eventually}
	}
	zipline := onCourse("[1100, 1700, 602]", "[4700, 1500, 0]", 7, "mode == 'ziplining'")
	zipline.keys = "costs: {zipline: 0.2}"
	checkTrips(t, []int{60}, map[string]trip{
		"ladder":   onCourse("[300, 1500, 2]", "[1200, 1600, 600]", 7, "mode == 'climbing'"),
		"zipline":  zipline,
		"ledges":   onCourse("[300, -1700, 2]", "[1600, -1700, 350]", 7, ""),
		"pillars":  onCourse("[2400, -2500, 2]", "[4450, -2500, 480]", 10, ""),
		"dash":     onCourse("[3800, 0, 202]", "[5300, 0, 200]", 7, ""),
		"jump pad": onCourse("[300, 2700, 2]", "[1500, 2700, 900]", 7, "happened('jump_pad')"),
	})
}

func TestTraversalIsALink(t *testing.T) {
	over := func(obstacle, to, event string) trip {
		return trip{
			set: "{extends: [third_person, traversal], settings: {jump_z_velocity: 300}}", level: ground + obstacle,
			from: "[-800, 0, 2]", to: to, seconds: 8, eventually: "happened('" + event + "')",
		}
	}
	checkTrips(t, everyRate, map[string]trip{
		"hurdle": over("{box: {min: [0, -600, 0], max: [30, 600, 120]}}", "[800, 0, 0]", "hurdle"),
		"mantle": over("{box: {min: [0, -600, 0], max: [1500, 600, 260]}}", "[800, 0, 260]", "mantle"),
		"vault":  over("{box: {min: [1470, -600, 0], max: [1500, 600, 110]}}, {box: {min: [1500, -600, -500], max: [2500, 600, -400]}}", "[1800, 0, -400]", "vault"),
	})
}

func TestWrittenLinksAreTakenWheneverTheyAreShorter(t *testing.T) {
	const (
		fence  = ground + "{box: {min: [0, -450, 0], max: [30, 450, 70]}}, "
		tunnel = ground + "{box: {min: [0, -600, 130], max: [400, 600, 900]}}, "
	)
	checkTrips(t, everyRate, map[string]trip{
		"a jump":        {set: "third_person", level: fence + "{link: [[-150, 0, 0], [180, 0, 0]]}", from: "[-400, 0, 2]", to: "[400, 0, 0]", seconds: 4, always: "abs(position.y) < 100"},
		"one way":       {set: "third_person", level: fence + "{link: [[180, 0, 0], [-150, 0, 0]]}", from: "[-400, 0, 2]", to: "[400, 0, 0]", seconds: 4, always: "grounded"},
		"a dear one":    {set: "third_person", level: fence + "{name: stile, link: [[-150, 0, 0], [180, 0, 0]]}", keys: "costs: {stile: 9}", from: "[-400, 0, 2]", to: "[400, 0, 0]", seconds: 4, always: "grounded"},
		"a low passage": {set: "cmc", level: tunnel + "{link: [[-100, 0, 0], [500, 0, 0]]}", from: "[-800, 200, 2]", to: "[900, 0, 0]", seconds: 6, eventually: "crouched"},
		"beyond it":     {set: "cmc", level: cliff + ", {link: [[-100, 0, 0], [100, 0, 220]]}", from: "[-800, 0, 2]", to: "[800, 0, 220]", seconds: 3, events: "stuck no path"},
	})
}

func TestPathsFollowDoorsAndObstacles(t *testing.T) {
	const (
		farDoorShut = ", {box: {min: [0, 400, 0], max: [20, 600, 700]}}"
		openDoor    = ", {at: 6, do: [{move_piece: {name: door}}]}"
		drawbridge  = gap + ", {name: bridge, box: {min: [0, -100, 980], max: [300, 100, 1000]}, motion: {posed: true}}"
	)
	checkTrips(t, []int{60}, map[string]trip{
		"an open door":  {set: "cmc", level: doorways, from: "[-900, 0, 2]", to: "[800, 0, 0]", seconds: 4, always: "abs(position.y) < 50"},
		"a nav walker":  {set: "crowd", level: doorways, from: "[-900, 0, 2]", to: "[800, 0, 0]", more: closeDoor, seconds: 5, always: "mode == 'nav_walking' && !happened('hit')"},
		"the only door": {set: "cmc", level: doorways + farDoorShut, from: "[-900, 0, 2]", to: "[800, 0, 0]", more: closeDoor + openDoor, seconds: 9, events: "stuck blocked, arrived"},
		"a heavy crate": {
			set: "cmc", level: doorways, from: "[-1400, 0, 2]", to: "[800, 0, 0]", seconds: 6, always: "!happened('hit')",
			more: ", {at: 0.1, do: [{add_body: {box: {min: [-80, -90, 1], max: [-5, 90, 200]}, body: {mass: 500}}}]}",
		},
		"a bridge": {
			set: "{extends: cmc, settings: {max_walk_speed: 200}}", level: drawbridge, from: "[-800, 0, 2]", to: "[600, 0, 0]", seconds: 8, always: "grounded",
			more: ", {at: 1, do: [{move_piece: {name: bridge, offset: [0, 0, -1000]}}]}",
		},
	})
}

func TestTagsHaveCosts(t *testing.T) {
	const mud, fire = ground + "{tag: mud, box: {min: [-300, -600, 0], max: [300, 300, 2]}}", ground + "{tag: fire, volume: {min: [-200, -200, 0], max: [200, 200, 100]}, yaw: 30}"
	across := func(level, costs, always string) trip {
		return trip{set: "cmc", level: level, from: "[-900, 0, 2]", to: "[900, 0, 0]", keys: "costs: " + costs, seconds: 5.5, always: always}
	}
	road := across(ground+"{tag: road, box: {min: [-1500, 300, 0], max: [1500, 500, 2]}}", "{road: 0.2}", "abs(position.x) > 500 || ground.tag == 'road'")
	moat := across(ground+"{tag: mud, box: {min: [-600, -600, 0], max: [600, 600, 2]}}", "{mud: never}", "position.x < -570")
	moat.events = "stuck no path"
	checkTrips(t, []int{60}, map[string]trip{
		"a little dearer": across(mud, "{mud: 1.05}", "abs(position.y) < 150"),
		"much dearer":     across(mud, "{mud: 5}", "abs(position.x) > 290 || position.y > 290"),
		"a volume":        across(fire, "{fire: never}", "length(flatten(position)) > 195"),
		"cheaper":         road,
		"no way round":    moat,
	})
}

func TestFliersAndSwimmersReachTheirGoals(t *testing.T) {
	const (
		flier  = "{extends: cmc, start_mode: flying}"
		window = ground + `{box: {min: [0, -9000, -9000], max: [20, 9000, 500]}}, {box: {min: [0, -9000, 750], max: [20, 9000, 9000]}},
  {box: {min: [0, -9000, 500], max: [20, 300, 750]}}, {box: {min: [0, 450, 500], max: [20, 9000, 750]}}`
		steps = "{stairs: {min: [-200, -600, -500], max: [600, 600, 0]}}"
	)
	checkTrips(t, everyRate, map[string]trip{
		"up in the air":    {set: flier, level: ledge, from: "[-800, 0, 2]", to: "[800, 300, 900]", seconds: 6, eventually: "abs(position.z - 900) < 20 && speed < 5"},
		"empty space":      {set: flier, from: "[0, 0, 0]", to: "[800, 300, -500]", seconds: 4, eventually: "abs(position.z + 500) < 20"},
		"through a window": {set: flier, level: window, from: "[-800, 0, 2]", to: "[800, 0, 0]", seconds: 9},
		"a spectator":      {set: "spectator", level: ledge, from: "[-800, 0, 2]", to: "[800, 300, 900]", seconds: 3},
		"under a wall":     {set: "cmc", level: pool + "{box: {min: [0, -600, -250], max: [20, 600, 900]}}", from: "[-400, 0, -200]", to: "[400, 0, -100]", seconds: 9},
		"into the water":   {set: "cmc", level: pool, from: "[-1000, 0, 2]", to: "[300, 0, -300]", seconds: 8, eventually: "position.x > 270 && position.z < -270"},
		"out by steps":     {set: "cmc", level: pool + steps, from: "[-400, 0, -300]", to: "[1000, 0, 0]", seconds: 8},
		"across a pool":    {set: "cmc", level: pool, from: "[-1000, 0, 2]", to: "[1000, 0, 0]", seconds: 12},
	})
}

func TestFliersAndSwimmersWeighCosts(t *testing.T) {
	const (
		smoke = "{tag: smoke, volume: {min: [-200, -300, -700], max: [200, 300, -100]}}, "
		fog   = "{tag: fog, volume: {min: [500, -9000, -9000], max: [600, 9000, 9000]}}, "
		wind  = "{tag: wind, volume: {min: [-900, 300, -600], max: [900, 600, -200]}}, "
		sea   = "{water: {min: [-9000, -9000, -9000], max: [9000, 9000, 0]}}, {box: {min: [-1500, -900, -1100], max: [1500, 900, -1000]}}, "
		clear = "max(abs(position.x) - 180, abs(position.y) - 280, abs(position.z + 400) - 280) > 0"
	)
	trips := map[string]trip{}
	for name, who := range map[string]trip{"flier": {set: "{extends: cmc, start_mode: flying}"}, "swimmer": {set: "cmc", level: sea}} {
		across := func(what, level, costs, always string) {
			trips[name+" "+what] = trip{set: who.set, level: who.level + level, from: "[-900, 0, -490]", to: "[900, 0, -400]", keys: "costs: " + costs, seconds: 13, always: always}
		}
		across("a little dearer", smoke, "{smoke: 1.05}", "abs(position.y) < 30 && abs(position.z + 400) < 60")
		across("dearer", smoke, "{smoke: 2}", clear)
		across("much dearer", smoke, "{smoke: 50}", clear)
		across("with no way round one", smoke+fog, "{smoke: 5, fog: 5}", clear)
		across("cheaper", wind, "{wind: 0.2}", "abs(position.x) > 500 || position.y > 300")
		across("not cheap enough", wind, "{wind: 0.9}", "abs(position.y) < 30")
	}
	checkTrips(t, []int{60}, trips)
}

func TestCrossingsReplayAndWorkOnline(t *testing.T) {
	c := trip{set: "third_person", level: "[" + gap + ", {box: {min: [700, -300, 0], max: [1500, 300, 150]}}]", from: "[-800, 0, 2]", to: "[1200, 0, 150]", seconds: 7}
	var recordings [][]byte
	for _, options := range []scenario.Options{{Resim: true}, {}, {Backend: scenario.Rollback}, {Backend: scenario.SavedMoves}} {
		var recording bytes.Buffer
		options.Record = &recording
		c.check(t, 60, options)
		recordings = append(recordings, recording.Bytes())
	}
	if !slices.Equal(recordings[0], recordings[1]) {
		t.Error("two runs are recorded differently")
	}
}
