package compare

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
)

func compared(t *testing.T, files map[string]string, a, b string, scenarios ...string) *Comparison {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte("version: 1\n" + text)}
	}
	c, err := Sets(t.Context(), defs.Loader{FS: folder}, [2]string{a, b}, scenarios, 60)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func (c *Comparison) figure(key string) Figure {
	for _, f := range c.Figures {
		if f.Key == key {
			return f
		}
	}
	panic(key)
}

func TestASetDoesNotDifferFromItself(t *testing.T) {
	c := compared(t, nil, "parkour", "parkour")
	if !strings.Contains(c.Summary(), "differ in 0 of") || len(c.Settings) != 0 || c.Scenes[0].Divergence != nil {
		t.Errorf("they differ:\n%s", c)
	}
}

func TestTheUsualSetsFinishTheLapInEveryMode(t *testing.T) {
	c := compared(t, nil, "third_person", "cmc")
	for side, track := range c.Scenes[0].Tracks {
		seen := map[string]bool{}
		for _, span := range track.Spans {
			seen[string(span.Mode)] = true
		}
		if c.figure("lap").Values[side] == nil || !seen["falling"] || !seen["sliding"] || !seen["swimming"] || track.Jumps != 1 {
			t.Errorf("%s made %d jumps, in the modes %v:\n%s", track.Name, track.Jumps, seen, c)
		}
	}
}

func TestTheDriverStandsUpAgainIfCrouchToggles(t *testing.T) {
	c := compared(t, map[string]string{"toggle.yaml": "extends: cmc\nbuttons: {crouch: {toggle: true}}"}, "toggle.yaml", "cmc")
	if c.Scenes[0].Divergence != nil {
		t.Errorf("%s\n%s", c.Scenes[0].Summary(), c)
	}
}

func TestALegThatIsFailedDoesNotSpoilTheNext(t *testing.T) {
	c := compared(t, map[string]string{"heavy.yaml": "extends: cmc\nactions: {jump: null}"}, "heavy.yaml", "cmc")
	if c.figure("lap_gap").Text(0) != "fails" || c.figure("lap").Text(0) != "unfinished" || c.figure("lap_pool").Values[0] == nil {
		t.Errorf("want the gap failed and the pool swum:\n%s", c)
	}
	if f := c.figure("jump_height"); f.Text(0) != "cannot jump" || f.Change() != "differs" {
		t.Errorf("the jump is %q, %q", f.Text(0), f.Change())
	}
}

func TestASetThatGoesNowhereStillEndsItsLap(t *testing.T) {
	files := map[string]string{"a.yaml": "modes: {none: {type: none}}", "b.yaml": "extends: cmc\nsettings: {gravity_scale: -1, max_walk_speed: 2}"}
	if c := compared(t, files, "a.yaml", "b.yaml"); c.figure("lap").Values != [2]*float64{} {
		t.Errorf("one finished:\n%s", c)
	}
}

func TestTheFirstTickAtWhichTwoSetsDiverge(t *testing.T) {
	c := compared(t, map[string]string{
		"old/hero.yaml": "extends: cmc",
		"new/hero.yaml": "extends: cmc\nsettings: {JumpZVelocity: 500}",
		"hop.yaml":      "duration: 2\ninputs: [{at: 0, move: [1, 0, 0]}, {tick: 40, tap: [jump]}]\nexpect: [{eventually: position.z > 200}]",
	}, "new/hero.yaml", "old/hero.yaml", "hop.yaml")
	if hop := c.Scenes[1]; hop.Divergence.Tick != 41 || !hop.Results[0].Passed || hop.Results[1].Passed {
		t.Errorf("want them to part in row 41, and only the new one to pass:\n%s", c)
	}
	if c.Sets != [2]string{"new/hero.yaml", "old/hero.yaml"} || len(c.Settings) != 1 || c.Settings[0].Values != [2]any{500.0, 420.0} {
		t.Errorf("sets %q with settings %v", c.Sets, c.Settings)
	}
}

func TestChangesReadWell(t *testing.T) {
	for want, values := range map[string][2]float64{
		"": {600, 600.01}, "-17%": {500, 600}, "+0.5%": {603, 600}, "+<0.1%": {600.2, 600}, "×11": {1100, 100}, "-100%": {0, 5}, "differs": {5, 0},
	} {
		f := Figure{Values: [2]*float64{&values[0], &values[1]}}
		if f.markDifference(); f.Change() != want {
			t.Errorf("%v reads %q, want %q", values, f.Change(), want)
		}
	}
}

func TestShapesAreListedAndOneThatPassesThroughWallsHasNoLap(t *testing.T) {
	c := compared(t, nil, "horse", "spectator")
	stairs, shape := c.figure("lap_stairs"), c.Settings[0]
	if stairs.Values[0] == nil || stairs.Text(1) != "has no shape" || c.figure("lap_tunnel").Text(0) != "fails" || shape.Text(0) != "box 220×80×160" || shape.Text(1) != "none" {
		t.Errorf("got\n%s", c)
	}
}
