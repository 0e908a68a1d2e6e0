package defs_test

import (
	"math"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
)

func TestPropertiesLoadAsUnrealsEditorCopiesThem(t *testing.T) {
	design := must(files("base.yaml", "{extends: cmc, settings: {walkable_floor_angle: 20}}", "hero.yaml", `
extends: base.yaml
settings:
  RotationRate: (Pitch=0.000000,Yaw=500.000000,Roll=0.000000)
  WalkableFloorZ: 0.500000
  NavAgentProps: (AgentRadius=42.000000,AgentHeight=192.000000,PreferredNavData=None,bCanCrouch=False,bCanJump=True,bCanWalk=True,bCanSwim=True,bCanFly=False)
  JumpOffJumpZFactor: 0.500000
modifiers:
  rooted: {settings: {NavAgentProps: {bCanJump: false}, RotationRate: (stamina + 1)}}
vars: {stamina: 3}
`).LoadDesign("hero.yaml"))
	if s := design.Set.Settings(); s.RotationRate != 500 || math.Abs(s.WalkableFloorAngle-60) > 1e-9 || s.CanCrouch || s.JumpOffJumpZFactor != 0.5 || s.JumpMaxCount != 1 {
		t.Errorf("the settings are %+v", s)
	}
	for text, want := range map[string]string{
		"WalkableFloorAngle: 44.765083\n  WalkableFloorZ: 0.710000": "",
		"WalkableFloorAngle: 30\n  WalkableFloorZ: 0.710000":        "hero.yaml:4:3: WalkableFloorZ means a walkable_floor_angle of 44.76",
		"WalkableFloorZ: 45": "must be from 0 to 1",
		"NavAgentProps: (bCanCrouch=True)\n  can_crouch: false": "line 4 gives another",
		"NavAgentProps: (bCanCrunch=True)":                      `did you mean "bCanCrouch"`,
		"NavAgentProps: ()":                                     "",
		`NavAgentProps: (PreferredNavData=(AssetPath=None,SubPathString="a,b"),bCanCrouch=True)`: "",
		"NavAgentProps: 3":                                          "must be a map",
		"NavAgentProps: (bCanSwim=False)":                           "modes: {swimming: null}",
		"NetworkSmoothingMode: Exponential":                         "hero.yaml:3:3: NetworkSmoothingMode does nothing here: a network model",
		"use_rvo_avoidance: true":                                   "does nothing here: avoidance",
		"PlaneConstraintNormal: (X=0.000000,Y=1.000000,Z=0.000000)": "does nothing here: there is no plane",
	} {
		if got := messagesOf("hero.yaml", "extends: cmc\nsettings:\n  "+text); !strings.Contains(got, want) || strings.Count(got, "\n") != min(len(want), 1) {
			t.Errorf("%s gives %q, want one line with %q", text, got, want)
		}
	}
}

func TestAnAngleIsWrittenBackIntoAPastedFloorZ(t *testing.T) {
	angle := []defs.Number{{Path: []string{"settings", "walkable_floor_angle"}, Value: 60}}
	for was, want := range map[string]string{
		"settings: {WalkableFloorZ: 0.71}":                         "settings: {WalkableFloorZ: 0.5}",
		"settings: {WalkableFloorAngle: 45, WalkableFloorZ: 0.71}": "settings: {WalkableFloorAngle: 60, WalkableFloorZ: 0.5}",
	} {
		if got, err := defs.SetNumbers([]byte(was), angle); string(got) != want {
			t.Errorf("%q became %q (%v), want %q", was, got, err, want)
		}
	}
}

// messagesOf loads the first of some files, and gives a line to each fault or warning.
func messagesOf(pairs ...string) (lines string) {
	design, err := files(pairs...).LoadDesign(pairs[0])
	if err != nil {
		return err.Error() + "\n"
	}
	for _, warning := range design.Warnings {
		lines += warning.String() + "\n"
	}
	return lines
}

func TestWithJumpOffACharacterDoesNotStayOnAnothersHead(t *testing.T) {
	for factor, expect := range map[string]string{"0": "finally: position.z > 250 && grounded", "0.5": "eventually: velocity.z > 200 && speed > 500}, {finally: position.z < 95"} {
		for _, hz := range []string{"20", "60", "240"} {
			play(t, must(files("a.yaml", `
set: {extends: cmc, settings: {JumpOffJumpZFactor: `+factor+`}}
duration: 2
tick_rate: `+hz+`
characters:
  - {name: top, start: {position: [0, 0, 300]}, expect: [{`+expect+`}]}
  - {name: under, start: {position: [0, 0, 91]}}
`).LoadScenario("a.yaml")))
		}
	}
}
