package defs_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
)

// mistake is a file with a ‸ where its one problem should be reported, and what the
// message must say.
type mistake struct{ text, says string }

func (m mistake) check(t *testing.T, problemsOf func(defs.Loader) []defs.Problem) {
	t.Helper()
	before, after, _ := strings.Cut(m.text, "‸")
	place := fmt.Sprintf("f.yaml:%d:%d: ", strings.Count(before, "\n")+1, len([]rune(before[strings.LastIndex(before, "\n")+1:]))+1)
	got := problemsOf(files("f.yaml", before+after, "room.obj", room))
	if len(got) != 1 || !strings.HasPrefix(got[0].String(), place) || !strings.Contains(got[0].Message, m.says) {
		t.Errorf("%s\n got %q\nwant %s… %s", m.text, got, place, m.says)
	}
}

func problemsIn[T any](_ T, err error) []defs.Problem {
	if failure, ok := errors.AsType[*defs.Error](err); ok {
		return failure.Problems
	}
	return nil
}

func TestErrorsInASetHaveTheirPosition(t *testing.T) {
	for _, m := range []mistake{
		{"probes: {p: {toward: up, reach: 1}}\nactions: {a: {do: [{affect: {probe: ‸p, push: up}}]}}", "characters: true"},
		{"probes: {p: {toward: up, reach: 1, characters: true}}\nactions: {‸a: {do: [{affect: p}]}}", "launch, push or trigger"},
		{"probes: {p: {toward: up, reach: 1, layers: ‸2}}", "without characters"},
		{"‸setings: {}", `did you mean "settings"?`},
		{"settings: {‸max_walk_sped: 1}", `did you mean "max_walk_speed"?`},
		{"settings:\n‸max_walk_speed: 1", "indent it under"},
		{"modes: {walking: {‸MaxWalkSpeed: 1}}", "indent it under"},
		{"modes: {‸sliding: null}\ntransitions: {start_slide: null}", "transitions.end_slide still names it"},
		{"settings: {‸MaxWalkSped: 1}", `did you mean "max_walk_speed"?`},
		{"settings: {max_walk_speed: 500, ‸MaxWalkSpeed: 400}", "given twice"},
		{"settings: {air_control: ‸-1}", "must be from 0 to 1000"},
		{"settings: {max_walk_speed: ‸6 m/s}", "centimetres"},
		{"settings: {can_crouch: ‸1}", "must be true or false"},
		{"settings: {max_step_height: ‸450}", "the character is only 176 cm tall"},
		{"settings: {capsule_radius: ‸100}", "less than the capsule_radius"},
		{"settings: {crouched_half_height: ‸100}", "more than the capsule_half_height"},
		{"surfaces: {ice: {‸fiction: 0}}", `"friction"`},
		{"start_mode: ‸flyin", `"flying"`},
		{"buttons: {‸move: {}}", "already means something"},
		{"buttons: {‸air-dash: {}}", "a formula could not use"},
		{"inputs: {a: vector, b: vector, ‸c: vector}", "at most 8 numbers"},
		{"vars: {v: {start: ‸5, max: 3}}", "outside the variable's min and max"},
		{"vars: {v: ‸speed}", "cannot change"},
		{"vars: {v: 1}\ndefine: {‸v: 2}", "already a name under vars"},
		{"define: {a: b + 1, b: ‸a + 1}", "in terms of itself"},
		{"define: {a: \"1 + ‸sped\", b: a * 2}", `did you mean "speed"?`},
		{"define:\n  a: >\n    grounded &&\n    ‸crouchd", `"crouched"`},
		{"define: {a: speed ‸// 2}", "floor(a / b)"},
		{"define: {a: \"mode == 'walking' ‸/* or not */\"}", "no /* */"},
		{"define:\n  a: >\n    grounded ‸# for now\n    && crouched", "cannot hold #"},
		{"actions: {a: {when: ‸happened('landd')}}", `did you mean "landed"?`},
		{"actions: {a: {when: ‸happened('Boom')}, b: {do: {emit: boom}}}", `did you mean "boom"?`},
		{"define: {a: ‸sprint}", `"input.sprint"`},
		{"define: {a: ‸max_walk_speed}", `"settings.max_walk_speed"`},
		{"define: {a: mode == ‸walking}", "in quotes"},
		{"define: {a: \"mode == ‸'walkin'\"}", `"walking"`},
		{"define: {a: \"‸since('Slidng')\"}", `"sliding"`},
		{"define: {a: \"‸since_fired('jum')\"}", `"jump"`},
		{"define: {a: ‸pressed.jmp}", `"jump"`},
		{"define: {a: ‸ground.angel}", `"angle"`},
		{"define: {a: \"‸now()\"}", "unknown function"},
		{"modifiers: {slowed: {}}\ndefine: {a: \"1 > 0 && active(‸'slowd')\"}", `"slowed"`},
		{"probes: {wall: {toward: forward, reach: 9}}\ndefine: {a: ‸wall.hti}", `"hit"`},
		{"probes: {wall: ‸{toward: forward}}", "has no reach"},
		{"probes: {wall: {toward: ‸speed, reach: 9}}", "must be a vector"},
		{"modifiers: {m: {multiply: {can_crouch: ‸2}}}", "move it to settings"},
		{"modes: {m: {type: ‸scriptd}}", `"scripted"`},
		{"modes: {m: {‸tpye: scripted}}", `"type"`},
		{"modes: {‸walkng: {on_fall: flying}}", `"walking"`},
		{"modes: {m: {type: ‸plugin}}", "no plugins have been loaded"},
		{"modes: {m: {type: scripted, ‸velocty: up}}", `"velocity"`},
		{"modes: {m: {type: scripted, velocity: up, on_land: ‸wlking}}", `"walking"`},
		{"modes: {m: {type: scripted, velocity: up, moves_by: ‸grond}}", `"ground"`},
		{"transitions: {t: {to: ‸fallin}}", `"falling"`},
		{"transitions: {t: ‸{when: grounded}}", "has no to"},
		{"transitions: {t: {to: falling, from: ‸[]}}", "names no mode"},
		{"transitions: {t: {to: falling, when: ‸speed}}", "must be true or false"},
		{"transitions:\n  t:\n    to: falling\n    ‸when:", "is empty"},
		{"actions: {‸start_slide: {}}", "bears the name of the transition"},
		{"actions: {a: {to: ‸falling}}", "under transitions"},
		{"actions: {a: {do: [{‸lanch: up}]}}", `"launch"`},
		{"actions: {a: {do: [{‸move_to: {}}]}}", "write layer:"},
		{"actions: {a: {do: [{launch: up, ‸emit: e}]}}", "a dash of its own"},
		{"actions: {a: {do: [‸launch]}}", "has no velocity"},
		{"vars: {fuel: 1}\nactions: {a: {do: [{set: {‸feul: 0}}]}}", `"fuel"`},
		{"vars: {fuel: 1}\nactions: {a: {do: [{set: {fuel: ‸up}}]}}", "must be a number"},
		{"actions: {a: {do: [{set: {‸max_walk_speed: 0}}]}}", "use a modifier"},
		{"modifiers: {slowed: {}}\nactions: {a: {do: [{modifier: ‸slowd}]}}", `did you mean "slowed"?`},
		{"actions: {dash: {do: [{layer: {type: launch, velocity: up}}]}, b: {do: [{cancel: ‸dsh}]}}", `did you mean "dash"?`},
		{"actions: {a: {do: [{layer: {type: multi_jump, button: ‸jmp}}]}}", `did you mean "jump"?`},
		{"actions: {a: {do: [{layer: {type: ‸linear_velocty}}]}}", `"linear_velocity"`},
		{"actions: {a: {do: [{layer: {type: launch, velocity: up, priority: ‸1.9}}]}}", "whole number"},
		{"actions: {a: {do: [{layer: {type: linear_velocity, velocity: up, curve: [[1, 0], ‸[0, 1]]}}]}}", "rising order"},
		{"actions: {a: {do: [{layer: {type: root_motion, path: {file: ‸none.glb}}}]}}", "there is no file"},
		{"actions: {a: {do: [{set: {‸velocity: up}}]}}", "use the effect apply_velocity"},
		{"actions: {a: {when: ‸pressed.dash}}", "under buttons"},
		{"actions: {a: {from: ‸any}}", "leave from out"},
		{"actions: {a: {‸then: jump}}", `did you mean "do"?`},
		{"modifiers: {m: {‸when: grounded}}", `did you mean "while"?`},
		{"actions: {a: {params: {p: 1}}, b: {when: ‸p > 0}}", "unknown name"},
	} {
		m.text = "extends: cmc\n" + m.text
		m.check(t, func(l defs.Loader) []defs.Problem { return problemsIn(l.LoadSet("f.yaml")) })
	}
}

func TestMistakesInWhatASetExtends(t *testing.T) {
	for _, m := range []mistake{
		{"extends: ‸cmv", `"cmc"`},
		{"extends: [cmc, ‸parkour/dsh]", `"parkour/dash"`},
		{"extends: ‸cmc, parkour/dash", "in brackets"},
		{"extends: parkour\nsettings: {‸dash_speed: 900}", "a name under define"},
		{"extends: ‸f.yaml", "extends itself"},
		{"extends: ‸../up.yaml", "lies outside"},
		{"‸settings: {max_walk_speed: 500}", "extends: cmc"},
		{"‸extends: parkour/dash", "extends: [cmc, others]"},
		{"version: ‸2", "newer Footwork"},
		{"‸# nothing\n", "empty"},
		{"‸duration: 1", "this is a scenario"},
	} {
		m.check(t, func(l defs.Loader) []defs.Problem { return problemsIn(l.LoadSet("f.yaml")) })
	}
}

// Each of these is silently misread, or panics, when YAML is decoded in the usual way.
func TestYAMLTrapsGiveAMessage(t *testing.T) {
	for _, m := range []mistake{
		{"settings:\n  air_control: 0.1\n  ‸air_control: 0.2", "given twice"},
		{"define: &a {x: ‸*a}", "stands inside the value"},
		{"settings: {air_control: 0,‸5}", "decimals with a point"},
		{"settings:\n  air_control: ‸0,5", "decimals with a point"},
		{"vars: {v: [1, ‸~, 2]}", "must be a number"},
		{"settings: {air_control: ‸.nan}", "finite"},
		{"settings: {air_control: ‸-.inf}", "finite"},
		{"modifiers: {m: {stacks: ‸1.9}}", "whole number"},
		{"settings: {}\n‸---\nsettings: {}", "second YAML document"},
		{"settings: {<<: {air_control: 1}, ‸[a]: 1}", "plain name"},
		{"settings:\n‸\tair_control: 1", "tab"},
		{"define:\n  a: ‸grounded ? 1 : 2", "double quotes"},
	} {
		m.text = "extends: cmc\n" + m.text
		m.check(t, func(l defs.Loader) []defs.Problem { return problemsIn(l.LoadSet("f.yaml")) })
	}
}

func TestYAMLTrapsGiveTheRightValue(t *testing.T) {
	design := must(files("f.yaml", `
extends: cmc
settings: {<<: {max_step_height: 010, can_crouch: no}, jump_z_velocity: 600.f}
actions:
  tight:
    when: !crouched
  loose:
    when: ! crouched
`).LoadDesign("f.yaml"))
	if s := design.Set.Settings(); s.MaxStepHeight != 10 || s.CanCrouch || s.JumpZVelocity != 600 {
		t.Errorf("step %g, crouch %v, jump %g", s.MaxStepHeight, s.CanCrouch, s.JumpZVelocity)
	}
	if got := design.Conditions["tight"].Text + "|" + design.Conditions["loose"].Text; got != "!crouched|! crouched" {
		t.Errorf("the conditions are %s", got)
	}
}

func TestErrorsInAScenarioHaveTheirPosition(t *testing.T) {
	for _, m := range []mistake{
		{"tick_rate: ‸0", "from 1 to 1000"},
		{"ticks: ‸5", "both duration and ticks"},
		{"set: ‸parkur", `"parkour"`},
		{"set: {extends: cmc, settings: {‸gravity: 1}}", `"gravity_scale"`},
		{"start: {mode: ‸flyin}", `"flying"`},
		{"start: {place: ‸stort}", `"start"`},
		{"start: {position: ‸[0, 0]}", "three numbers"},
		{"start: {gravity: ‸[0, 0, 0]}", "gravity_scale: 0"},
		{"start: {exact: ‸rubbish}", "damaged"},
		{"inputs: [‸{move: [1, 0, 0]}]", "give one of at, tick"},
		{"inputs: [{tick: ‸1.9}]", "whole number"},
		{"inputs: [{at: 0, tap: [‸jmp]}]", `"jump"`},
		{"inputs: [{at: 0, move: [1, 0, 0], go_to: ‸[1, 0, 0]}]", "both move and go_to"},
		{"inputs: [{at: 0, request: ‸flyin}]", `"flying"`},
		{"inputs: [{at: 0, input: {‸lean: 1}}]", "unknown key"},
		{"inputs: [{at: 0, do: [{trigger: ‸jum}]}]", `"jump"`},
		{"inputs: [{at: 0, do: [{trigger: jump, ‸push: 1}]}]", "unknown key"},
		{"inputs: [{at: 0, do: [{modifier: ‸crouchin}]}]", "unknown modifier"},
		{"inputs: [{at: 0, do: [{move_piece: {name: ‸door}}]}]", "unknown piece"},
		{"inputs: [{at: 0, do: [{move_piece: ‸{turn: 5}}]}]", "name"},
		{"level: [{name: a, box: {min: [0, 0, 0], max: [1, 1, 1]}}]\ninputs: [{at: 0, do: [{move_piece: {name: ‸a}}]}]", "posed: true"},
		{"expect: [{always: \"‸character('playr').grounded\"}]", `"player"`},
		{"expect: [{always: ‸character('player').mode == 'flyin'}]", `"flying"`},
		{"inputs: [{at: 0, do: [{teleport: ‸character('player').position}]}]", "only for a scenario's expectations"},
		{"expect: [{always: ‸posotion.z > 0}]", `"position"`},
		{"expect: [{‸allways: grounded}]", `"always"`},
		{"expect: [{at: ‸2, that: grounded}]", "after the run has ended"},
		{"expect: [{always: grounded, after: 0.5, before: ‸0.2}]", "swap them"},
		{"characters: [{name: a}, ‸{name: a}]", "two characters"},
		{"level: ‸corse", `"course"`},
		{"expect: [‸grounded]", "put always:"},
		{"level: [{box: {min: [0, 0, 0], max: [1, 1, 1], ‸tag: ice}}]", "beside the shape"},
		{"level:\n- box:\n  ‸min: [0, 0, 0]\n  max: [1, 1, 1]", "indent it further"},
		{"level: [{‸bx: {}}]", `"box"`},
		{"level: [{box: {min: [0, 0, 0], max: ‸[1, -1, 1]}}]", "swap"},
		{"level: [{box: {min: [0, 0, 0], max: [1, 1, ‸1e9]}}]", "within ±100000000"},
		{"level: [{mesh: ‸rom.obj}]", `"room.obj"`},
		{"level: [{mesh: room.obj, only: ‸Flor}]", `"Floor"`},
		{"level: [{box: {min: [0, 0, 0], max: [1, 1, 1]}, motion: {sway: ‸[1, 0, 0]}}]", "needs period"},
		{"level: [{mesh: room.obj}, {navmesh: room.obj}, ‸{navmesh: auto}]", "already has a navmesh"},
	} {
		m.text = "duration: 1\n" + m.text
		m.check(t, func(l defs.Loader) []defs.Problem { return problemsIn(l.LoadScenario("f.yaml")) })
	}
}

func TestSuspectSetsLoadWithAWarning(t *testing.T) {
	for _, m := range []mistake{
		{"modes: {‸m: {type: scripted, velocity: up, on_land: walking}}", "nothing leads to"},
		{"modes: {‸m: {type: scripted, velocity: up}}\ntransitions: {t: {to: m}}", "nothing leads out"},
		{"modes: {‸m: {type: flying}}\nactions: {a: {do: {set_mode: m}}}", "nothing leads out"},
		{"transitions: {t: {to: flying, do: {set_mode: ‸none}}}", "in place of the transition's mode"},
		{"transitions: {t: {to: flying, do: {layer: {type: launch, velocity: up, preferred_mode: ‸falling}}}}", "in place of the transition's mode"},
		{"modes: {walking: {on_exit: [{set_mode: ‸none}]}}", "on_exit cannot lead to"},
		{"actions: {a: {do: {layer: {type: launch, velocity: up, finish_speed: ‸9}}}}", "add finish: clamp"},
		{"actions: {a: {do: {layer: {type: launch, velocity: up, finish_velocity: ‸up}}}}", "add finish: set"},
		{"actions: {a: {do: {layer: {type: launch, velocity: up, finish: ‸clamp}}}}", "stops the character dead"},
		{"actions: {a: {when: ‸happened('explosion')}}", "nothing in the set's files emits"},
		{"modes: {m: {type: scripted, velocity: up}}\ntransitions: {t: {to: m}, u: {from: m, to: walking, when: ‸grounded}}", "give it on_land"},
		{"modes: {walking: {on_enter: {set_mode: flying}}, ‸flying: {on_enter: {set_mode: walking}}}", "chase each other"},
		{"actions: {‸jmp: null}", `"jump"`},
		{"settings: {max_walk_speed: ‸6}", "centimetres"},
		{"define: {a: 1 ‸/ 0}", "division by zero"},
	} {
		m.text = "extends: cmc\n" + m.text
		m.check(t, func(l defs.Loader) []defs.Problem { return must(l.LoadDesign("f.yaml")).Warnings })
	}
}

func TestAMisspeltDefineGivesAWarning(t *testing.T) {
	m := mistake{"extends: parkour\ndefine: {‸dash_sped: 900, dash_cost: 1, camera_height: 160, dash_coat: speed}", `did you mean "dash_speed"?`}
	m.check(t, func(l defs.Loader) []defs.Problem { return must(l.LoadDesign("f.yaml")).Warnings })
}

func TestSuspectScenariosLoadWithAWarning(t *testing.T) {
	for _, m := range []mistake{
		{"inputs: [{at: ‸2, tap: jump}]", "after the run has ended"},
		{"inputs: [{at: 0, move: ‸[600, 0, 0]}]", "it is a direction"},
		{"level: [{mesh: room.obj, except: ‸Roof}]", "matches no node"},
		{"set: {extends: cmc, surfaces: {ice: {}}}\nlevel: [‸{mesh: room.obj, tag: Ice}]", `looks for "ice"`},
		{"expect: {always: \"ground.tag != 'ice'\"}\nlevel: [‸{mesh: room.obj, tags: {Floor: ICE}}]", `looks for "ice"`},
	} {
		m.text = "duration: 1\n" + m.text
		m.check(t, func(l defs.Loader) []defs.Problem { return must(l.LoadScenario("f.yaml")).Warnings })
	}
}

func TestAllProblemsAreReportedAtOnceWithTheFilesToWatch(t *testing.T) {
	_, err := files(
		"run.yaml", "duration: 1\nset: hero.yaml\nlevel: gone.yaml\nexpect: [{always: sped > 0}]",
		"hero.yaml", "extends: [cmc, lib/base.yaml]\nactions: {a: {do: [{modifier: nope}]}}\nsettings: {x: 1}",
		"lib/base.yaml", "vars: {v: {stort: 1}}",
	).LoadScenario("run.yaml")
	failure, _ := errors.AsType[*defs.Error](err)
	var places []string
	for _, p := range failure.Problems {
		places = append(places, fmt.Sprint(p.File, ":", p.Line))
	}
	if want := []string{"hero.yaml:2", "hero.yaml:3", "lib/base.yaml:1", "run.yaml:3", "run.yaml:4"}; !slices.Equal(places, want) {
		t.Errorf("got\n%v\nwant problems at %v", err, want)
	}
	if want := []string{"gone.yaml", "hero.yaml", "lib/base.yaml", "run.yaml"}; !slices.Equal(failure.Files, want) {
		t.Errorf("files to watch: %v, want %v", failure.Files, want)
	}
}
