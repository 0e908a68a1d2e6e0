package main

import (
	"strings"
	"testing"
)

func TestTuneWritesASetThatExtendsTheUsers(t *testing.T) {
	inProject(t, nil)
	wantOutput(t, "tune hero.yaml --want jump_height=120 --vary jump_z_velocity --out tuned.yaml", 0, "met", "air_time", "tuning")
	if text := contents(t, "tuned.yaml"); !strings.Contains(text, "extends: hero.yaml\n\nsettings:\n  jump_z_velocity: 485 ") {
		t.Errorf("it wrote\n%s", text)
	}
	r := wantOutput(t, "tune hero.yaml --want jump_height=120 --want air_time=3 --vary jump_z_velocity --json", 1, "jump_height=120 and air_time=3 conflict")
	if conflicts, _ := jsonOf(t, r.out)["conflicts"].([]any); len(conflicts) != 1 {
		t.Errorf("it prints %s", r.out)
	}
	for line, message := range map[string]string{
		"":                                        "--want jump_height=120",
		"--want jump_hight=3":                     `"jump_height"`,
		"--want jump_height":                      "has no figure",
		"--want time_to_apex=0,35":                "with a point",
		"--want top_speed=NaN":                    "give a number",
		"--want top_speed=5 --vary gravity":       `"gravity_scale"`,
		"--want top_speed=5 --out ./hero.yaml":    "not written over",
		"--want top_speed=5 --out no/such.yaml":   "there is no folder no",
		"--match a.csv":                           "needs --scenario",
		"--match a.csv --scenario hero_test.yaml": "a.csv",
	} {
		wantOutput(t, "tune hero.yaml "+line, 2, message)
	}
}

func TestTuneMatchesATraceAndPlotsIt(t *testing.T) {
	inProject(t, map[string]string{
		"fast.yaml": "extends: hero.yaml\nsettings: {max_walk_speed: 560}",
		"yard.yaml": "pieces: [{box: {min: [-5000, -5000, -100], max: [5000, 5000, 0]}}]",
		"run.yaml":  "duration: 2\nlevel: yard.yaml\ninputs: [{at: 0, move: [1, 1, 0]}, {at: 1, do: [{launch: [0, 0, 500]}]}]",
	})
	wantOutput(t, "run run.yaml --set fast.yaml --trace <b>.csv", 0)
	const line = "tune hero.yaml --match <b>.csv --scenario run.yaml --vary max_walk_speed,air_control"
	wantOutput(t, line+" --html fit.html", 0, "max_walk_speed: 560 ", "is 0.00 cm")
	if page := contents(t, "fit.html"); !strings.Contains(page, "&lt;b&gt;.csv") || !strings.Contains(page, "The error that is left") {
		t.Errorf("the page is %s", page)
	}
	wantOutput(t, line+" --axes unreal", 0, "try --axes footwork")
	wantOutput(t, line+" --out yard.yaml", 2, "not written over")
	wantOutput(t, line+" --out fit.html --html ./fit.html", 2, "the same file")
	wantOutput(t, line+" --time-zero 9", 2, "--time-zero")
}
