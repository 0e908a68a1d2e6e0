package layered_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/layered"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
)

var warpRates = []float64{20, 60, 240}

func TestAWarpedRollEndsAtItsTarget(t *testing.T) {
	shared := os.Getenv("FOOTWORK_SHARED")
	if shared == "" {
		t.Skip("FOOTWORK_SHARED does not name the folder of public files")
	}
	model, err := os.ReadFile(filepath.Join(shared, "models", "mannequin.glb"))
	playtest.Must(t, err)
	set, err := playtest.Loader("hero.glb", string(model), "hero.yaml", `
version: 1
extends: cmc
actions:
  roll:
    params: {spot: [0, 0, 0]}
    do: [{layer: {type: root_motion, finish: set, path: {file: hero.glb, clip: Roll_RM}, warp: [{to: 1.46, target: spot, facing: spot - feet}]}}]`).LoadSet("hero.yaml")
	playtest.Must(t, err)
	worst := 0.0
	for _, hz := range warpRates {
		for _, share := range []float64{0.5, 0.75, 1, 1.5, 2} {
			for _, yaw := range []float64{0, 40, -120} {
				sin, cos := geom.SinCos(yaw)
				spot := geom.V(cos, sin, 0).Scale(499 * share)
				scene := movertest.Start(t, set, hz, playtest.Standing, movertest.Floor())
				playtest.Must(t, scene.Trigger("roll", mover.Args{"spot": spot}))
				what, end := fmt.Sprintf("%g Hz, %g times as far at %g°", hz, share, yaw), scene.Wait(2)
				playtest.Near(t, what, end.Position(), spot.Add(geom.V(0, 0, height)), 1)
				playtest.About(t, what+": the yaw", end.Yaw(), yaw, 0.1)
				worst = max(worst, end.Position().Distance(spot.Add(geom.V(0, 0, height))))
			}
		}
	}
	t.Logf("the worst miss is %.4f cm", worst)
}

// lunge waits for 0.2 s, goes 100 cm in 0.4 s, and 50 cm more in the last 0.4 s.
const lunge = "type: root_motion, finish: set, path: [{at: 0}, {at: 0.2}, {at: 0.6, offset: [100, 0, 0]}, {at: 1, offset: [150, 0, 0]}], "

func TestWarping(t *testing.T) {
	const (
		ferry     = "{name: ferry, box: {min: [200, -200, 0], max: [600, 200, 30]}, motion: {path: [[0, 0, 0], [0, 900, 0]], speed: 200}}"
		turntable = "{cylinder: {min: [100, -300, 0], max: [700, 300, 30]}, motion: {spin: 90}}"
		hop       = "mix: override_velocity, preferred_mode: flying, "
	)
	near := func(at float64, x, y float64) string {
		return fmt.Sprintf(`{at: %g, that: "length(flatten(position - vec(%g, %g, 0))) < 0.01"}`, at, x, y)
	}
	for name, c := range map[string]struct{ move, level, expect string }{
		"it waits where the clip does":        {"warp: {to: 0.6, target: [300, 100, 0]}", "", near(0.2, 0, 0) + "," + near(0.4, 150, 50) + "," + near(0.6, 300, 100) + "," + near(1.5, 350, 100)},
		"a window that ends between ticks":    {"warp: {from: 0.31, to: 0.577, target: [300, 0, 0]}", "", near(0.3, 25, 0) + "," + near(1.5, 355.75, 0)},
		"two windows":                         {"warp: [{to: 0.6, target: [50, 50, 0]}, {from: 0.6, to: 1, target: [-100, 0, 0]}]", "", near(0.6, 50, 50) + "," + near(1.5, -100, 0)},
		"a clip that is still":                {"warp: {to: 0.2, target: [40, 0, 0]}", "", near(0.1, 20, 0) + "," + near(1.5, 190, 0)},
		"the rest follows the new facing":     {"warp: {to: 0.2, facing: left}", "", near(1.5, 0, 150) + `, {at: 0.1, that: "abs(yaw - 45) < 0.01"}`},
		"a facing of zero":                    {"warp: {to: 0.2, facing: velocity}", "", near(1.5, 150, 0)},
		"a rate, a scale and a late start":    {"rate: time + 2, scale: 2, start_at: 0.4, warp: {to: 0.6, target: [300, 0, 0]}", "", near(0.1, 300, 0) + "," + near(1.5, 400, 0)},
		"a live rate":                         {"rate: {live: 'time < 0.3 ? 2 : 0.5'}, warp: {to: 1, target: [300, 70, 0]}", "", near(1.5, 300, 70)},
		"a formula is read at the start":      {"warp: {to: 1, target: feet + left * 80}", "", near(1.5, 0, 80)},
		"a live target and facing":            {"warp: {to: 1, target: {live: 'vec(300, min(time, 0.8) * 100, 0)'}, facing: {live: 'vec(0, time - 0.5, 0)'}}", "", near(1.5, 300, 80) + `, {finally: "abs(yaw - 90) < 0.01"}`},
		"a limit on speed":                    {"warp: {to: 0.2, target: [900, 0, 0], max_speed: 100}", "", near(0.2, 20, 0)},
		"a wall still stops it":               {"warp: {to: 1, target: [600, 0, 0]}", "{box: {min: [300, -900, 0], max: [320, 900, 300]}}", `{always: "position.x < 266"}`},
		"upwards, though the clip is level":   {hop + "warp: {to: 0.6, target: [100, 0, 202.15]}", "", `{at: 0.2, that: "feet.z < 2.2"}, {at: 0.4, that: "abs(feet.z - 102.15) < 0.01"}`},
		"a target on a platform":              {hop + "warp: [{to: 0.2, target: [0, 0, 60]}, {from: 0.2, to: 1, target: [400, 0, 33]}]", ferry, near(1, 400, 190)},
		"a fixed target over a platform":      {hop + "warp: [{to: 0.2, target: [0, 0, 60]}, {from: 0.2, to: 1, target: [400, 0, 33], fixed: true}]", ferry, near(1, 400, 0)},
		"a target and a facing that are spun": {hop + "warp: [{to: 0.2, target: [0, 0, 60]}, {from: 0.2, to: 1, target: [200, 0, 33], facing: forward}]", turntable, `{at: 1, that: "length(flatten(position - vec(400, -200, 0))) < 16 && abs(yaw - 90) < 4.6"}`},
	} {
		for _, hz := range warpRates {
			// A tick sees a platform where it is at its end, so that is when the target was read.
			expect := strings.Replace(c.expect, "400, 190,", fmt.Sprintf("400, %g,", 200-200/hz), 1)
			s, err := playtest.Loader("test.yaml", fmt.Sprintf(`
set: cmc
tick_rate: %g
duration: 1.5
start: {position: [0, 0, 90.15]}
level: [{box: {min: [-9000, -9000, -100], max: [9000, 9000, 0]}}, %s]
inputs: [{at: 0, do: {layer: {%s}}}]
expect: [%s]`, hz, c.level, lunge+c.move, expect)).LoadScenario("test.yaml")
			playtest.Must(t, err)
			if err := playtest.Play(t, s); err != nil {
				t.Errorf("%s, at %g Hz: %v", name, hz, err)
			}
		}
	}
}

func TestAWarpFollowsTheCharacterThatAProbeFound(t *testing.T) {
	s, err := playtest.Loader("test.yaml", `
duration: 1.5
level: [{box: {min: [-9000, -9000, -100], max: [9000, 9000, 0]}}]
characters:
  - name: hero
    set:
      extends: cmc
      probes: {enemy: {toward: forward, reach: 500, characters: true}}
      actions:
        attack: {when: pressed.jump && enemy.character, priority: 1, do: {layer: {`+lunge+`moves_with: enemy, warp: {to: 1, target: enemy.feet - forward * 90}}}}
    start: {position: [0, 0, 90.15]}
    inputs: [{at: 0.1, tap: jump}]
    expect: [{finally: "position.y > 200 && length(character('enemy').position - position - vec(90, 0, 0)) < 0.01"}]
  - {name: enemy, set: cmc, start: {position: [400, 0, 90.15]}, inputs: [{at: 0.2, move: [0, 1, 0]}, {at: 0.7, move: [0, 0, 0]}]}`).LoadScenario("test.yaml")
	playtest.Must(t, err)
	playtest.Must(t, playtest.Play(t, s))
}

func TestEachMomentOfAPathIsOneEvent(t *testing.T) {
	const events = "events: [{at: 0, name: start}, {at: 0.5, name: blow}, {at: 0.51, name: recoil}, {at: 1.004, name: end}]"
	for params, want := range map[string]string{"rate: 1": "start blow recoil end", "rate: 30": "start blow recoil end", "start_at: 0.505": "recoil end", "duration: 0.4": "start"} {
		for _, hz := range warpRates {
			// The hop has the mode hand time back at its apex and at its landing.
			scene := playtest.Do(t, hz, "{launch: [0, 0, 245]}, {layer: {"+lunge+events+", "+params+"}}")
			scene.Wait(2)
			var names []string
			for _, e := range scene.Seen(mover.EventCustom) {
				if names = append(names, e.Name); params == "rate: 1" {
					playtest.About(t, e.Name+": the tick", float64(e.Tick), e.Value*hz-0.5, 1.5)
				}
			}
			if got := strings.Join(names, " "); got != want {
				t.Errorf("%s at %g Hz: the events are %q, want %q", params, hz, got, want)
			}
		}
	}
}

func TestMistakesInWindowsAreNamedAtTheirLine(t *testing.T) {
	for move, want := range map[string]string{
		"warp: [\n{to: 80, target: feet}]":                                   ":4:1: entry 1 of warp is outside the path, which ends at 1.000 s",
		"warp: [\n{from: 0.5, to: 0.2, target: feet}]":                       ":4:1: entry 1 of warp ends no later",
		"warp: [{to: 0.5, target: feet},\n{from: 0.4, to: 1, target: feet}]": ":4:1: entry 2 of warp begins before",
		"warp: [\n{to: 1}]":                                                  ":4:1: entry 1 of warp has nothing to reach",
		"warp: [\n{to: 1, tagret: feet}]":                                    `did you mean "target"`,
		"warp: [\n{to: 1, target: speed}]":                                   "target must be a vector",
		"warp: 3":                                                            "an entry of warp",
		"events: [\n{at: 2, name: blow}]":                                    ":4:1: entry 1 of events is outside",
		"events: [\n{at: 1}]":                                                "name",
		"moves_with: enemy, warp: {to: 1, target: feet}":                     `probe "enemy"`,
		"moves_with: enemy":                                                  "moves_with is for the targets of warp",
		"warp: [" + strings.Repeat("{to: 1, facing: left}, ", 65) + "]":      "more than 64 entries",
	} {
		if _, err := playtest.Load("actions: {act: {do: {layer: {" + lunge + move + "}}}}"); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%.60s: %v, want %q", move, err, want)
		}
	}
}

func TestAWarpInGoRollsBackAndLeavesTheCallersWindowsAlone(t *testing.T) {
	move := &layered.RootMotion{
		Path:   anim.Path{{}, {At: 1, Offset: geom.V(100, 0, 0)}},
		Warp:   []layered.WarpWindow{{To: 1, Target: mover.Func(func(t *mover.Tick) geom.Vec3 { return t.State().Feet().AddScaled(t.Right(), 200) })}},
		Events: []layered.PathEvent{{At: 0.5, Name: "blow"}},
	}
	build := func() *mover.Set {
		b := mover.NewBuilder("hero")
		b.Mode(mover.ModeSpec{Name: mover.Walking, Mode: &modes.Walking{}})
		b.Mode(mover.ModeSpec{Name: mover.Falling, Mode: &modes.Falling{}})
		pressed := mover.Func(func(t *mover.Tick) bool { return t.Pressed(mover.Jump) })
		b.Rule(mover.Rule{Name: "step", When: pressed, Cooldown: mover.Const(1.0), Do: []mover.Effect{&effects.Layer{Move: move}}})
		set, err := b.Build()
		playtest.Must(t, err)
		return set
	}
	set := build()
	if again := build(); again.Digest() != set.Digest() {
		t.Error("the same move gives another digest the second time")
	}
	if move.Warp[0].To = 0.5; build().Digest() == set.Digest() {
		t.Error("another window gives the same digest")
	}
	movertest.CheckRollback(t, set)
	scene := movertest.Start(t, set, 60, playtest.Standing, movertest.Floor())
	playtest.Must(t, scene.Trigger("step", nil))
	playtest.Near(t, "the position", scene.Wait(1).Position(), geom.V(0, -200, height), 0.01)
}
