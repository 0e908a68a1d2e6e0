package defs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// scene is a set on top of cmc, pieces on top of a floor, and three seconds of play.
type scene struct{ name, set, pieces, inputs, expect string }

func playScenes(t *testing.T, scenes ...scene) {
	t.Helper()
	for _, c := range scenes {
		if !strings.HasPrefix(c.set, "extends") {
			c.set = "extends: cmc\n" + c.set
		}
		for _, hz := range []int{20, 60, 240} {
			t.Run(fmt.Sprintf("%s/%dHz", c.name, hz), func(t *testing.T) {
				text := fmt.Sprintf("set: set.yaml\ntick_rate: %d\nduration: 3\nstart: [0, 0, 90.15]\nlevel: [{box: {min: [-9000, -9000, -100], max: [9000, 9000, 0]}}, %s]\ninputs: [%s]\nexpect: [%s]",
					hz, c.pieces, c.inputs, c.expect)
				s, err := playtest.Loader("set.yaml", c.set, "test.yaml", text).LoadScenario("test.yaml")
				playtest.Must(t, err)
				playtest.Must(t, playtest.Play(t, s))
			})
		}
	}
}

const (
	oneJump = "{at: 0.2, tap: jump}"
	walkOn  = "{at: 0, move: [1, 0, 0]}"
	counts  = "do: {set: {n: n + 1}}"
)

// onceWith expects n to rise to 1 in the tick where a condition first holds, and to stay there.
func onceWith(condition string) string {
	return fmt.Sprintf(`{eventually: %q}, {always: "!(%s) || n == 1"}, {finally: "n == 1"}`, condition, condition)
}

func TestRulesSeeAnEventOnceInItsTick(t *testing.T) {
	const gate = "{volume: {min: [300, -99, 0], max: [500, 99, 300]}, tag: gate}"
	action := func(keys string) string { return "vars: {n: 0}\nactions:\n  a: {" + keys + ", " + counts + "}\n" }
	transition := func(keys string) string { return "vars: {n: 0}\ntransitions:\n  a: {" + keys + ", " + counts + "}\n" }
	playScenes(t,
		scene{"first", action("when: jumped, priority: 9"), "", oneJump, onceWith("jumped")},
		scene{"last", action("when: jumped, priority: -1"), "", oneJump, onceWith("jumped")},
		scene{"behind other terms", action("when: j") + `define: {j: "let v = vertical_speed; v > 0 && !grounded && jumped"}`, "", oneJump, onceWith("jumped")},
		scene{"from the mode of the jump", action("from: walking, when: jumped"), "", oneJump, onceWith("jumped")},
		scene{"from the mode of the landing", action("from: falling, when: landed"), "", oneJump, onceWith("landed")},
		scene{"from another mode", action("from: flying, when: jumped"), "", oneJump, "{always: n == 0}"},
		scene{"not jumped", action(`when: "input.jump && !jumped"`), "", oneJump, "{always: n == 0}"},
		scene{"transition", transition("to: flying, when: jumped"), "", oneJump, onceWith("jumped") + `, {always: "!jumped || mode == 'flying'"}`},
		scene{"transition from walking", transition("from: walking, to: flying, when: jumped"), "", oneJump, onceWith("jumped")},
		scene{"transition that is undone", transition("from: walking, to: none, when: landed") + "  b: {from: none, to: walking, when: 'true'}", "", oneJump, onceWith("landed")},
		scene{"first of two transitions", transition(`from: falling, to: flying, when: "happened('apex')"`) + `  b: {from: falling, to: none, when: "happened('apex')"}`,
			"", oneJump, onceWith("happened('apex')") + `, {finally: "mode == 'flying'"}`},
		scene{"apex", action(`when: "happened('apex')"`), "", oneJump, onceWith("happened('apex')")},
		scene{"volume", action(`when: "happened('entered_volume')"`), gate, walkOn, onceWith("in_volume('gate')")},
		scene{"chain of custom events", action(`when: "happened('second')"`) + "  b: {when: \"happened('first')\", do: {emit: second}}\n  c: {when: \"happened('left_volume')\", do: {emit: first}}",
			gate, walkOn, onceWith("position.x > 500")},
		scene{"jump of a layered move", action("when: jumped && jump_count == 2") + "  jump: null\n  go: {do: {layer: multi_jump}}", "",
			"{at: 0, do: {trigger: go}}, {at: 0.3, tap: jump}", onceWith("jump_count == 2")},
		scene{"modifier", action(`when: "active('m')"`) + `modifiers: {m: {while: "happened('entered_volume')"}}`, gate, walkOn,
			onceWith("in_volume('gate')") + `, {always: "active('m') == happened('entered_volume')"}`},
		scene{"teleport at the end of a tick", `actions: {a: {when: "happened('entered_volume')", do: {teleport: [-5000, 0, 90.15]}}}`, gate, walkOn,
			`{always: "position.x < 300 && happened('entered_volume') == happened('left_volume')"}, {eventually: "happened('teleported')"}`},
	)
}

func TestASettingReadsOthersAsTheyFinallyAre(t *testing.T) {
	are := func(walk, crouched, fly float64) string {
		return fmt.Sprintf(`{finally: "settings.max_walk_speed == %g && settings.max_walk_speed_crouched == %g && settings.max_fly_speed == %g"}`, walk, crouched, fly)
	}
	const (
		half  = "settings: {max_walk_speed_crouched: settings.max_walk_speed / 2}\n"
		haste = "  haste: {while: 'true', multiply: {max_walk_speed: 2}}\n"
	)
	playScenes(t,
		scene{"a chain written backwards", "settings: {max_fly_speed: settings.max_walk_speed_crouched + 1, max_walk_speed_crouched: settings.max_walk_speed / 2}\nmodifiers:\n" + haste, "", "", are(1200, 600, 601)},
		scene{"in a mode", "modes: {walking: {settings: {max_fly_speed: settings.max_walk_speed}}}\nmodifiers:\n" + haste, "", "", are(1200, 300, 1200)},
		scene{"in a modifier", "modifiers:\n  m: {while: 'true', settings: {max_fly_speed: settings.max_walk_speed}}\n" + haste, "", "", are(1200, 300, 1200)},
		scene{"itself", half + "modifiers:\n  m: {while: 'true', settings: {max_walk_speed: settings.max_walk_speed + 100}}\n" + haste, "", "", are(1400, 700, 600)},
		scene{"a cycle goes in order", "settings: {max_walk_speed: 1000, max_fly_speed: settings.max_walk_speed, max_walk_speed_crouched: settings.max_walk_speed / 2}\n" +
			"modifiers:\n  sneak: {while: 'true', settings: {max_walk_speed: settings.max_walk_speed_crouched}}\n", "", "", are(500, 500, 500)},
		scene{"no fault from a value so far", "settings: {max_fly_speed: 60 / settings.coyote_time}\nmodifiers: {m: {while: 'true', add: {coyote_time: 0.5}}}", "", "{at: 0, tap: sprint}", are(600, 300, 120)},
		scene{"gravity", "settings: {max_fly_speed: length(gravity)}\nmodifiers: {m: {while: 'true', multiply: {gravity_scale: 0.5}}}", "", "", are(600, 300, 490)},
		scene{"beside a probe", "probes: {p: {toward: down, reach: 9}}\nsettings: {max_walk_speed: 'p.walkable ? 100 : 0', max_walk_speed_crouched: settings.max_walk_speed / 2}\nmodifiers:\n" + haste, "", "", are(200, 100, 600)},
	)
}

func TestOnlyARunStartsASlide(t *testing.T) {
	const slides, never = `{eventually: "mode == 'sliding'"}`, `{always: "mode != 'sliding'"}, {eventually: "crouched && speed > 440"}`
	for _, base := range []string{"cmc", "third_person", "parkour", "animation_sample"} {
		set := "extends: " + base + "\nbuttons: {crouch: {toggle: false}}\ndefine: {gait_speed: 'crouched ? 450 : 585'}\nsettings: {max_walk_speed_crouched: 450}\n"
		const run = "{at: 0, move: [1, 0, 0], hold: sprint, do: {apply_velocity: [500, 0, 0]}}, "
		playScenes(t,
			scene{base + " crouched walk", set, "", "{at: 0, hold: crouch}, {at: 0.5, move: [1, 0, 0]}", never},
			scene{base + " run", set, "", run + "{at: 1.8, hold: [sprint, crouch]}", slides},
			scene{base + " landing", set, "", run + "{at: 1, tap: jump}, {at: 1.2, hold: [sprint, crouch]}", slides + `, {eventually: "!grounded && crouched"}`},
		)
	}
	playScenes(t,
		scene{"a run no faster than a crouched walk", "settings: {max_walk_speed_crouched: 600}", "", walkOn + ", {at: 1, hold: crouch}", slides},
		scene{"haste that runs out", "modifiers: {m: {while: time < 1, multiply: {max_walk_speed_crouched: 3}}}", "", "{at: 0, hold: crouch, move: [1, 0, 0]}", never},
	)
}

func TestAPadThrowsWhoeverTouchesItOnce(t *testing.T) {
	const set = "extends: [cmc, parkour/jump_pad]\nvars: {n: 0}\nactions: {a: {when: \"happened('jump_pad')\", " + counts + "}}\nsettings: {max_acceleration: 99999, max_walk_speed: "
	const thrown = `{eventually: "vertical_speed > 1000 && abs(velocity.y - 330) < 1"}, {finally: n == 1}`
	pad := func(x, length, height float64) string {
		return fmt.Sprintf("{volume: {min: [%g, %g, 0], max: [%g, %g, %g]}, yaw: 90, tag: jump_pad}", x-100, -length/2, x+100, length/2, height)
	}
	playScenes(t, scene{"1 cm thick", set + "600}", pad(400, 200, 1), walkOn, thrown})
	for x := 1000.0; x < 1200; x += 40 {
		playScenes(t, scene{"narrow", set + "4000}", pad(x, 4, 10), walkOn, thrown})
	}
}

func TestTouchingFollowsTheShape(t *testing.T) {
	const ride = "motion: {path: [[8000, 0, 0]], speed: 2500}"
	playScenes(t,
		scene{"sides", "", "{volume: {min: [300, -99, 0], max: [500, 99, 300]}, tag: v}", walkOn, `{always: "touching('v') == (position.x >= 266 && position.x <= 534) && !touching('other')"}`},
		scene{"head", "", "{volume: {min: [-99, -99, 170], max: [99, 99, 300]}, tag: v}", "{at: 1, hold: crouch}", `{always: "touching('v') == !crouched"}`},
		scene{"rounded end", "", "{volume: {min: [25, -99, 0], max: [99, 99, 5]}, tag: v}, {volume: {min: [-99, -99, -9], max: [99, 99, -1]}, tag: v}", "", `{always: "!touching('v')"}`},
		scene{"flush with the floor", "", "{volume: {min: [-99, -99, -9], max: [99, 99, 0]}, tag: v}", oneJump, `{always: "touching('v') == grounded"}`},
		scene{"teleport past", "", "{volume: {min: [2950, -99, 0], max: [2951, 99, 300]}, tag: v}", walkOn + ", {at: 1, do: {teleport: [3000, 0, 90.15]}}", `{always: "!touching('v')"}`},
		scene{"beside one that rides along", "vars: {n: 0}\nactions: {a: {when: \"touching('v')\", " + counts + "}}",
			"{box: {min: [-500, -99, 0], max: [500, 99, 1]}, " + ride + "}, {volume: {min: [-41, -99, 0], max: [-40, 99, 300]}, tag: v, " + ride + "}", "",
			`{always: "n == 0 && !touching('v')"}, {finally: position.x > 7000}`},
		scene{"an expectation changes no volume", "", "{volume: {min: [-99, -99, 0], max: [99, 99, 30]}, tag: v}", "", `{always: "touching('v') && length(volume('v').forward) == 0"}`},
	)
}

func TestATransitionFollowsWhatItsEffectsAskFor(t *testing.T) {
	to := func(mode, do string) string {
		return "modes: {held: {type: scripted, moves_by: ground, velocity: velocity}}\ntransitions: {t: {to: " + mode + ", when: pressed.sprint, consume: false, do: [" + do + "]}}"
	}
	const press, rises = "{at: 0.2, tap: sprint}", `{eventually: "position.z > 170"}, {always: "mode != 'held'"}`
	stays := func(mode string) string { return `{always: "mode == '` + mode + `'", after: 0.3}` }
	playScenes(t,
		scene{"preferred mode", to("held", "{layer: {type: move_to, target: [0, 0, 500], duration: 1, preferred_mode: flying}}"), "", press, rises + ", " + stays("flying")},
		scene{"preferred mode that is the default", to("flying", "{layer: {type: launch, velocity: up * 420, preferred_mode: falling}}"), "", press, rises + ", {finally: grounded}"},
		scene{"set_mode", to("held", "{set_mode: flying}, {launch: up * 420}"), "", press, stays("flying")},
		scene{"jump", to("held", "jump"), "", press, rises},
		scene{"launch", to("held", "{launch: up * 420}"), "", press, rises},
		scene{"layered launch", to("held", "{layer: {type: launch, velocity: up * 450}}"), "", press, rises},
		scene{"layered arc", to("held", "{layer: {type: jump_to, distance: 300}}"), "", press, rises},
		scene{"level launch", to("held", "{launch: forward * 420}"), "", press, stays("held")},
		scene{"level layered launch", to("held", "{layer: {type: launch, velocity: forward * 420}}"), "", press, stays("held")},
		scene{"jump into the air", to("flying", "jump"), "", press, stays("flying")},
		scene{"layered launch into the air", to("flying", "{layer: {type: launch, velocity: up * 420}}"), "", press, stays("flying")},
	)
}

func TestAProbeKnowsThatItBeganInsideASolid(t *testing.T) {
	const bounds = ": {min: [300, -200, 0], max: [700, 200, 400]}"
	for _, solid := range []string{"box" + bounds, "ramp" + bounds, "cylinder" + bounds, "stairs" + bounds + ", steps: 8", "box" + bounds + ", motion: {sway: [0, 20, 0], period: 1}"} {
		playScenes(t, scene{solid, `probes:
  deep: {start: [560, 0, 110], toward: up, reach: 1}
  ray: {start: [560, 0, 100], toward: up, reach: 1, shape: ray}
  over: {start: [560, 0, 401], toward: down, reach: 900, shape: ray}
  sunk: {start: position - up * 5, toward: up, reach: 9}
  free: {toward: down, reach: 9}
  surface: {start: [0, 0, 0], toward: up, reach: 9, shape: ray}`, "{" + solid + "}", "",
			`{always: "deep.inside && ray.inside && !ray.hit && sunk.inside && over.hit && !over.inside && free.hit && !free.inside && !surface.inside"}`})
	}
}

func TestSignsOfCommentsAreTextInQuotes(t *testing.T) {
	playScenes(t, scene{"tag", "", "{volume: {min: [-99, -99, 0], max: [99, 99, 300]}, tag: 'a//b#/*'}", "", `{always: "in_volume('a//b#/*')"}`})
}

func TestAnInputOutOfRangeIsRefusedUnlessItWasSaved(t *testing.T) {
	const set = "extends: cmc\ninputs: {aim: vector, lean: axis}\ndefine: {sum: length(input.aim) + input.lean}"
	for _, m := range []mistake{
		{"aim: ‸[0, 600, 98]", "inputs: {aim: {type: vector, max: 608}}"},
		{"lean: ‸-3", "inputs: {lean: {type: axis, min: -3}}"},
	} {
		m.text = "duration: 1\nset: {extends: cmc, inputs: {aim: vector, lean: axis}}\ninputs: [{at: 0, input: {" + m.text + "}}]"
		m.check(t, func(l defs.Loader) []defs.Problem { return problemsIn(l.LoadScenario("f.yaml")) })
	}
	take := defs.Take{Set: "set.yaml", TickRate: 60, Spawn: playtest.Standing, Inputs: []mover.Input{{Custom: [8]float64{1, 1, 0, 7}}, {Custom: [8]float64{1, 1, 1, 7}}}}
	text := string(must(take.Scenario(must(files("set.yaml", set).LoadSet("set.yaml"))))) + "expect: [{finally: abs(sum - 2) < 1e-9}]"
	s := must(files("set.yaml", set, "take.yaml", text).LoadScenario("take.yaml"))
	if play(t, s); len(s.Warnings) != 2 {
		t.Errorf("the warnings are %v, want one for each input", s.Warnings)
	}
}

func TestEventRulesAndVolumesRollBack(t *testing.T) {
	var zones []world.Piece
	for i := range 8 {
		zones = append(zones, world.Piece{Tag: "v", Region: &world.Region{Box: geom.Box{Min: geom.V(float64(-40*i), -1500, 0), Max: geom.V(300, 1500, 400)}}})
	}
	movertest.CheckRollback(t, playtest.Set(t, `vars: {n: 0}
settings: {max_fly_speed: settings.max_walk_speed, max_walk_speed: settings.max_fly_speed + 1}
modifiers: {m: {while: "touching('v') || happened('hit')", multiply: {max_walk_speed: 2}}}
actions: {a: {when: "jumped || happened('entered_volume') || happened('left_volume')", `+counts+"}}"), zones...)
}

func TestAnInheritedRuleMayAskAboutAModifierThatWasRemoved(t *testing.T) {
	playScenes(t, scene{"no modifiers", "modifiers: null", "", "{at: 0, move: [1, 0, 0]}, {at: 0.5, hold: crouch}", `{always: "mode == 'walking'"}`})
}

func TestAConditionsTermsAreItsTextCutAtEachAndAndOr(t *testing.T) {
	design := must(files("a.yaml", `
extends: [parkour, traversal]
actions:
  own:
    when: |
      ( (grounded   and "é)" != '(')
          || !(crouched && speed > 1) ) &&
        (speed) > (-1)
`).LoadDesign("a.yaml"))
	level := must(defs.LoadLevel("course"))
	must(mover.NewSim(level.NewWorld(), mover.Options{}).Join(design.Set, level.Spawn())).Inspect(func(tick *mover.Tick) {
		for name, when := range design.Conditions {
			var whole, parts string
			for _, term := range when.Terms(tick) {
				whole, parts = whole+term.Before+term.Text+term.After, parts+term.Text+"|"
			}
			if strings.TrimSpace(whole) != when.Text || name == "own" && parts != `grounded|"é)" != '('|!(crouched && speed > 1)|(speed) > (-1)|` {
				t.Errorf("%s is cut into %s, which make %s", when.Text, parts, whole)
			}
		}
	})
}
