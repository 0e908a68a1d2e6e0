package defs_test

import (
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/param"
)

// run plays a scenario whose set, hero.yaml, extends cmc.
func run(t *testing.T, set, scenario string) outcome {
	t.Helper()
	s, err := files("hero.yaml", "extends: cmc\n"+set, "run.yaml", "set: hero.yaml\n"+scenario).LoadScenario("run.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return play(t, s)
}

func ruleNames(set *mover.Set) (names []string) {
	for _, rule := range set.Rules() {
		names = append(names, rule.Name)
	}
	return names
}

func TestADiamondMergesItsBaseOnce(t *testing.T) {
	set := must(files(
		"hero.yaml", "extends: [lib/fast.yaml, lib/high]\nsettings: {air_control: null}\nactions: {own: {}, gone: null}",
		"lib/fast.yaml", "extends: base.yaml\nsettings: {MaxWalkSpeed: 900, gravity_scale: 2}\nactions: {fast: {}}",
		"lib/high.yaml", `extends: ..\lib\base.yaml`+"\nsettings: {jump_z_velocity: 800, gravity_scale: 3}\nactions: {high: {}}",
		"lib/base.yaml", "modes: {walking: {}}\nsettings: {max_walk_speed: 100, air_control: 1}\nactions: {base: {}, gone: {}, first: {priority: 1}}",
	).LoadSet("hero.yaml"))
	if s := set.Settings(); s.MaxWalkSpeed != 900 || s.JumpZVelocity != 800 || s.GravityScale != 3 || s.AirControl != 0.05 {
		t.Errorf("speed %g, jump %g, gravity %g, air control %g", s.MaxWalkSpeed, s.JumpZVelocity, s.GravityScale, s.AirControl)
	}
	if got, want := ruleNames(set), []string{"first", "own", "high", "fast", "base"}; !slices.Equal(got, want) {
		t.Errorf("the rules are tried as %v, want %v", got, want)
	}
}

func TestASetsNameIsItsOwn(t *testing.T) {
	loader := files("base.yaml", "extends: cmc\nname: Run / jump", "hero.yaml", "extends: base.yaml")
	base, hero := must(loader.LoadSet("base.yaml")), must(loader.LoadSet("hero.yaml"))
	if base.Name() != "Run / jump" || hero.Name() != "hero" || base.Digest() != hero.Digest() {
		t.Errorf("%q has the digest %x, and %q has %x", base.Name(), base.Digest(), hero.Name(), hero.Digest())
	}
}

func TestMergingKeepsWhatIsNotMentionedAndANewTypeDropsParameters(t *testing.T) {
	play(t, must(files(
		"base.yaml", `
extends: cmc
vars: {fuel: {start: 1, max: 5, per_second: 60}}
modes: {hover: {type: scripted, velocity: "up * 100", settings: {max_fly_speed: 50}}}
actions: {a: {when: pressed.walk, do: {launch: [0, 0, 900]}}}`,
		"run.yaml", `
set: {extends: base.yaml, vars: {fuel: 3}, modes: {hover: {type: flying}}, actions: {a: {do: {emit: e}}}}
duration: 1
start: {mode: hover, position: [0, 0, 500]}
inputs: [{at: 0, tap: walk}]
expect: [{tick: 0, that: fuel == 3}, {finally: "fuel == 5 && position.z == 500 && settings.max_fly_speed == 50"}]`,
	).LoadScenario("run.yaml")))
}

func TestAModeCanBeRemovedThoughAConditionComparesWithIt(t *testing.T) {
	run(t, "modes: {swimming: null, flying: null}", "duration: 1\ninputs: [{at: 0, hold: crouch}]\nexpect: {finally: crouched}")
}

func TestSettingsApplyInOrder(t *testing.T) {
	run(t, `
vars: {base: 100}
settings: {max_walk_speed: base * 2, bCanCrouch: base < 0, RotationRate: {Pitch: 0, Yaw: 500, Roll: 0}}
modes: {flying: {settings: {max_walk_speed: 300}}}
modifiers:
  doubled: {while: input.sprint, multiply: {max_walk_speed: 2}}
  raised: {duration: 0.1, add: {max_walk_speed: 10}}`, `
duration: 1
inputs: [{at: 0.2, hold: sprint}, {at: 0.4, do: {set_mode: flying}}, {at: 0.6, do: {modifier: raised}}]
expect:
  - {at: 0.1, that: "settings.max_walk_speed == 200 && !settings.can_crouch && settings.rotation_rate == 500"}
  - {at: 0.3, that: settings.max_walk_speed == 400}
  - {at: 0.5, that: settings.max_walk_speed == 600}
  - {at: 0.65, that: "settings.max_walk_speed == 620 && active('raised')"}
  - finally: settings.max_walk_speed == 600`)
}

func TestARuleSpendsThePressesThatItReads(t *testing.T) {
	run(t, `
vars: {looked: 0, took: 0, late: 0}
define: {wants: pressed.jump}
actions:
  look: {when: pressed.jump, consume: false, do: {set: {looked: looked + 1}}}
  take: {when: wants, do: {set: {took: took + 1, late: took * 10}}}`, `
duration: 0.5
inputs: [{at: 0.1, tap: jump}]
expect: [{always: grounded}, {finally: looked == 1 && took == 1 && late == 10}]`)
}

func TestOwnNamesHideBuiltInOnesButNotFromBuiltInFiles(t *testing.T) {
	run(t, "vars: {grounded: 7, jump_count: true}\ndefine: {speed: speed + 1}", `
duration: 0.3
inputs: [{at: 0.1, tap: jump}]
expect: [{always: grounded == 7 && speed == 1}, {finally: "mode == 'falling'"}]`)
}

func TestNamesReadWhatTheySay(t *testing.T) {
	run(t, `
inputs: {lean: axis, aim: {type: vector, max: 2}}
probes:
  wall: {toward: forward, reach: 500}
  floor: {toward: down, reach: 500, shape: ray, start: position + up * 10, tag: ice}
  rail: {nearest: rail, reach: 500}
define: {state: "grounded ? 'down' : 'up'"}`, `
duration: 2
level:
  - {box: {min: [-900, -900, -9], max: [900, 900, 0]}, tag: ice, motion: {path: [[500, 0, 0]], speed: 10}}
  - box: {min: [-900, 300, 0], max: [900, 400, 900]}
  - {volume: {min: [-100, -100, 0], max: [300, 100, 400]}, tag: lift, yaw: 180}
  - {line: [[-100, 0, 300], [100, 0, 300]], tag: rail}
start: {yaw: 90}
inputs:
  - {at: 0, look: {yaw: 180, pitch: 0}, input: {lean: -1, aim: [0, 2.001, 0]}, request: flying}
  - {at: 0.5, tap: jump}
expect:
  - {tick: 1, that: "yaw == 90 && forward == [0, 1, 0] && right == [1, 0, 0] && left == -right && back == -forward && down == -up"}
  - {tick: 1, that: "look == [-1, 0, 0] && abs(look_yaw) == 180 && look_pitch == 0 && gravity == [0, 0, -980]"}
  - {tick: 1, that: "radius == 34 && half_height == 88 && distance(feet, position) == 88 && !in_water && immersion == 0 && !on_navmesh"}
  - {tick: 1, that: "input.lean == -1 && distance(input.aim, [0, 2, 0]) < 1e-9 && input.mode == 'flying' && input.move == [0, 0, 0]"}
  - {tick: 1, that: "ground.tag == 'ice' && ground.angle == 0 && ground.normal == up && abs(ground.point.z) < 1e-9 && abs(ground.distance - 2.15) < 1e-6"}
  - {tick: 1, that: "ground.velocity == [10, 0, 0] && floor.velocity == [10, 0, 0] && abs(floor.distance - 100.15) < 1e-6 && floor.walkable"}
  - {tick: 1, that: "abs(wall.distance - 266) < 1e-6 && wall.normal == back && !wall.walkable && wall.tag == ''"}
  - {tick: 1, that: "rail.hit && rail.direction == [1, 0, 0] && abs(rail.remaining - 100) < 1 && rail.point.z == 300"}
  - {tick: 1, that: "in_volume('lift') && !in_volume('other') && volume('lift').center == [100, 0, 200] && volume('lift').forward.x == -1"}
  - {tick: 1, that: "since('falling') > 1e6 && since_fired('jump') > 1e6 && since_grounded == 0 && state == 'down'"}
  - {tick: 31, that: "jumped && input.jump"}
  - {tick: 32, that: "released.jump && !jumped && jump_count == 1 && previous_mode == 'walking' && vertical_speed > 0 && state == 'up'"}
  - {at: 1, that: "time == 1 && time_in_mode == 0.5 && since('walking') == 0.5 && since_fired('jump') == 0.5 && since_grounded == 0.5"}
  - eventually: "landed && abs(landed_speed - 420) < 20"`)
}

func TestOnlyALiveFormulaFollowsTheCharacter(t *testing.T) {
	for velocity, want := range map[string]string{`"[rate, 0, 0]"`: "100", `{live: [rate, 0, 0]}`: "300"} {
		run(t, "vars: {rate: 100}\nactions: {go: {do: {layer: {type: linear_velocity, duration: 9, mix: override_velocity, velocity: "+velocity+"}}}}",
			"duration: 1\ninputs: [{at: 0, do: {trigger: go}}, {at: 0.5, do: {set: {rate: 300}}}]\nexpect: {finally: abs(speed - "+want+") < 1e-6}")
	}
}

func TestCurvesAndPathsInEachForm(t *testing.T) {
	for move, want := range map[string]string{
		"type: linear_velocity, velocity: [100, 0, 0], curve: [1, 0]":                      "[50, 0, 0]",
		"type: linear_velocity, velocity: [100, 0, 0], curve: [[0, 2], {at: 1, value: 2}]": "[200, 0, 0]",
		"type: root_motion, path: [{at: 0}, {at: 1, offset: {x: 30, y: 40}}]":              "[30, 40, 0]",
	} {
		run(t, "", "duration: 1\ninputs: [{at: 0, do: {layer: {duration: 1, mix: override_velocity, "+move+"}}}]\n"+
			"expect: {finally: \"distance(flatten(position), "+want+") < 1\"}")
	}
}

func TestRootMotionFromAClipGoesForward(t *testing.T) {
	clips := filepath.Join(os.Getenv("FOOTWORK_SHARED"), "gltf/derived/root-motion-clips.glb")
	data, err := os.ReadFile(clips)
	if err != nil {
		t.Skip("FOOTWORK_SHARED does not hold the public files")
	}
	for _, hz := range []int{30, 60, 240} {
		play(t, must(files("clips.glb", string(data), "run.yaml", fmt.Sprintf(`
tick_rate: %d
duration: 3
inputs: [{at: 0, do: {layer: {type: root_motion, path: {file: clips.glb, clip: Roll_RM}, finish: set}}}]
expect: {finally: "distance(flatten(position), [499.14, 0, 0]) < 0.1"}`, hz)).LoadScenario("run.yaml")))
	}
}

func TestFaultsNameTheirLineAndLeaveAFiniteState(t *testing.T) {
	o := run(t, `vars: {zero: 0}
modes:
  odd: {type: scripted, velocity: "up * (100 / zero)"}
transitions:
  there: {from: walking, to: flying, when: input.walk}
  back: {from: flying, to: walking, when: input.walk}`, `
ticks: 4
inputs: [{tick: 0, tap: walk}, {tick: 2, do: {set_mode: odd}}]
expect: {always: "abs(position.z - 90) < 1"}`)
	var faults []string
	for _, e := range o.events {
		if e.Kind == mover.EventFault {
			faults = append(faults, e.Name+" "+strings.SplitN(e.Detail, ":", 2)[0])
		}
	}
	if want := []string{"hero.yaml:6:3 modes chase each other", "hero.yaml:4:46 division by zero"}; !slices.Equal(slices.Compact(faults), want) {
		t.Errorf("the faults are %q, want %q", faults, want)
	}
}

func TestConditionsCanBeExplained(t *testing.T) {
	design := must(files("f.yaml", `extends: cmc
vars: {stamina: 20}
define: {tired: stamina < 30}
actions: {dash: {when: "grounded  && !tired"}}`).LoadDesign("f.yaml"))
	c := must(mover.NewSim(flatGround.NewWorld(), mover.Options{}).Join(design.Set, flatGround.Spawn()))
	c.Inspect(func(tick *mover.Tick) {
		when := design.Conditions["dash"]
		got := fmt.Sprint(when.Source, " ", when.Text, " ", when.Holds(tick), when.Readings(tick))
		if want := "f.yaml:4:24 grounded && !tired false [{grounded true} {tired true} {stamina 20}]"; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	})
	if walking := design.Modes[0]; walking.Type != "walking" || !slices.Contains(walking.LeadsTo, mover.Falling) {
		t.Errorf("walking is described as %+v", walking)
	}
}

func TestTheDigestFollowsContentAlone(t *testing.T) {
	const text = "extends: cmc\nsettings:\n  max_walk_speed: 500\nactions:\n  a: {when: \"speed > 1\", consume: false}\n"
	digest := func(name, text string) uint64 { return must(files(name, text).LoadSet(name)).Digest() }
	want := digest("a.yaml", text)
	for _, same := range []string{
		"\uFEFF" + strings.ReplaceAll(text, "\n", "  # note\r\n\r\n"),
		"{version: 1, extends: [cmc], settings: {MaxWalkSpeed: 5e2}, actions: {a: {When: speed  > 1, consume: No}}}",
	} {
		if digest("elsewhere/b.yaml", same) != want {
			t.Errorf("another digest for %q", same)
		}
	}
	if digest("a.yaml", strings.Replace(text, "> 1", "> 2", 1)) == want {
		t.Error("a changed formula keeps the digest")
	}
}

// thruster is a game's own mode, with parameters that it learns of as the program runs.
type thruster struct {
	Kit    string      `help:"Which kit."`
	Params param.Extra `help:"The kit's parameters."`
}

func (m *thruster) DescribeExtra() ([]param.Param, error) {
	if m.Kit != "jet" {
		return nil, fmt.Errorf("there is no kit %q; write jet", m.Kit)
	}
	return []param.Param{{Name: "lift", Kind: param.KindNumber, Formula: true, Max: 500}}, nil
}

func (m *thruster) ExtraCases() iter.Seq2[map[string]string, []param.Param] {
	return func(yield func(map[string]string, []param.Param) bool) {
		yield(map[string]string{"kit": "jet"}, must((&thruster{Kit: "jet"}).DescribeExtra()))
	}
}

func (m *thruster) Propose(t *mover.Tick) mover.Proposal {
	return mover.Proposal{Velocity: t.Up().Scale(m.Params["lift"].(mover.Value[float64]).Get(t))}
}

func (*thruster) Execute(t *mover.Tick, p mover.Proposal) mover.Outcome {
	t.SetVelocity(p.Velocity)
	return mover.Outcome{}
}

func TestAGamesOwnTypeIsCheckedLikeAnyOther(t *testing.T) {
	registry := defs.NewRegistry()
	check(registry.AddMode("thruster", "Rises.", &thruster{}))
	loader := files("f.yaml", `
set: {modes: {up: {type: thruster, kit: jet, params: {lift: radius * 2}}}}
ticks: 1
expect: {finally: vertical_speed == 68}`)
	loader.Registry = registry
	play(t, must(loader.LoadScenario("f.yaml")))
	validate := validator(registry)
	for _, m := range []mistake{
		{"modes: {m: {type: thruster, kit: jet, params: {‸lfit: 1}}}", `"lift"`},
		{"modes: {m: {type: thruster, kit: jet, params: {lift: ‸900}}}", "from 0 to 500"},
		{"modes: {m: {type: thruster, kit: ‸rocket}}", "there is no kit"},
	} {
		m.check(t, func(l defs.Loader) []defs.Problem { l.Registry = registry; return problemsIn(l.LoadSet("f.yaml")) })
		if text := strings.Replace(m.text, "‸", "", 1); strings.Contains(text, "params") && validate([]byte(text)) == nil {
			t.Errorf("the schema accepts %s", text)
		}
	}
}

func TestGoCanExtendASet(t *testing.T) {
	loader := defs.Loader{Extend: func(b *mover.Builder) error {
		b.Rule(mover.Rule{Name: "fly", To: "flying"})
		return nil
	}}
	if names := ruleNames(must(loader.LoadSet("cmc"))); !slices.Contains(names, "fly") {
		t.Errorf("the rules are %v", names)
	}
}
