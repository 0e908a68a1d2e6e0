package measure

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

func setOf(t *testing.T, yaml string) *mover.Set {
	t.Helper()
	set, err := defs.Loader{FS: fstest.MapFS{"set.yaml": {Data: []byte("version: 1\n" + yaml)}}}.LoadSet("set.yaml")
	if err != nil {
		t.Fatal(err)
	}
	return set
}

func measured(t *testing.T, yaml string, hz float64) *Profile {
	t.Helper()
	p, err := Run(setOf(t, yaml), hz)
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range Metrics() {
		if f, ok := p.Results[m.Key]; !ok || math.IsNaN(f.Value) || math.IsInf(f.Value, 0) {
			t.Errorf("%s is %+v, and was taken: %t", m.Key, f, ok)
		}
	}
	return p
}

func near(t *testing.T, p *Profile, key string, want, within float64) {
	t.Helper()
	if f := p.Results[key]; f.Missing != "" || f.AtLeast || math.Abs(f.Value-want) > within {
		t.Errorf("%s is %+v, want %g within %g", key, f, want, within)
	}
}

func TestFiguresAreThoseThatTheLawsGive(t *testing.T) {
	p := measured(t, "extends: cmc", 60)
	for key, want := range map[string]float64{
		"top_speed": 600, "sprint_speed": 600, "time_to_top_speed": 594.0 / 2048, "time_to_apex": 420.0 / 980, "jump_height": 90, "tallest_step": 45,
		"crouch_speed": 300, "crouch_height": 80, "swim_speed": 300, "fly_speed": 600,
	} {
		near(t, p, key, want, 0.001)
	}
	const flight = 2 * 420.0 / 980
	near(t, p, "air_time", flight+2.15/420, 0.001) // it starts over the floor, and falls to touch it
	near(t, p, "jump_length", 600*(flight+2.15/420), 1)
	near(t, p, "steepest_slope", 44.765, 0.01)
	near(t, p, "widest_gap", 600*flight+2*34+10, 20) // the capsule hangs over both edges, and lands a little low
	near(t, p, "slide_time", 1.4, 0.05)
	near(t, p, "slide_distance", 748, 10)
	near(t, measured(t, "extends: third_person", 60), "jump_height", 250, 0.001)
	near(t, measured(t, "extends: cmc", 1), "jump_height", 90, 0.001)
}

func TestTheHighestLedgeCountsDoubleJumpsAndMantles(t *testing.T) {
	for _, hz := range []float64{20, 60} {
		const overTheEdge = 20 // the round foot of a capsule gains up to its radius
		near(t, measured(t, "extends: cmc", hz), "highest_ledge", 90+overTheEdge, 15)
		near(t, measured(t, "extends: [cmc, parkour/double_jump]", hz), "highest_ledge", 180+overTheEdge, 15)
		near(t, measured(t, "extends: [cmc, parkour/mantle]", hz), "highest_ledge", 90+165+overTheEdge, 20)
		near(t, measured(t, "extends: cmc\nactions: {jump: null}", hz), "highest_ledge", 45, 0)
	}
}

func TestTimesFallBetweenTicks(t *testing.T) {
	for speed := 400.0; speed < 420; speed += 3 {
		set := setOf(t, fmt.Sprintf("extends: cmc\nsettings: {jump_z_velocity: %g, max_walk_speed: %[1]g}", speed))
		for _, hz := range []float64{20, 60, 240} {
			p, _ := RunOnly(set, hz, "time_to_apex")
			near(t, p, "time_to_apex", speed/980, 0.001)
			near(t, p, "air_time", 2*speed/980+2.15/speed, 0.002)
			near(t, p, "time_to_top_speed", 0.99*speed/2048, 0.001)
		}
	}
}

func TestAFigureMeasuredAloneIsTheSame(t *testing.T) {
	all := measured(t, "extends: cmc", 30)
	for _, m := range Metrics() {
		if alone, _ := RunOnly(setOf(t, "extends: cmc"), 30, m.Key); alone.Results[m.Key] != all.Results[m.Key] {
			t.Errorf("%s is %+v alone, and %+v among all", m.Key, alone.Results[m.Key], all.Results[m.Key])
		}
	}
}

func TestStopDistancesAtThreeTickRates(t *testing.T) {
	const shooter = `extends: cmc
settings: {max_acceleration: 1200, use_separate_braking_friction: true, braking_friction: 3, braking_friction_factor: 1, braking_deceleration_walking: 1400}`
	for yaml, want := range map[string][3]float64{
		"extends: cmc":          {11.5348, 15.6235, 19.5297},
		"extends: third_person": {8.8955, 12.0280, 15.3441},
		shooter:                 {59.7259, 64.6216, 67.9662},
	} {
		for i, hz := range []float64{30, 60, 120} {
			near(t, measured(t, yaml, hz), "stop_distance", want[i], 0.001)
		}
	}
}

// Unreal's sample pawn was recorded stopping in 87.73 cm, in unsplit steps of about 1/18 s.
func TestTheSamplePawnStopsAsRecorded(t *testing.T) {
	near(t, measured(t, "extends: animation_sample\nsettings: {max_simulation_time_step: 0.2}", 18), "stop_distance", 87.73, 1.5)
}

func TestFiguresFollowFormulasAndModifiers(t *testing.T) {
	p := measured(t, `extends: cmc
settings: {max_step_height: "grounded ? 20 : 0", walkable_floor_angle: 30, jump_cut_multiplier: 0.5}
modifiers: {sprinting: {while: "input.sprint", multiply: {max_walk_speed: 1.5}}}`, 60)
	near(t, p, "tallest_step", 20, 0.1)
	near(t, p, "steepest_slope", 30, 0.01)
	near(t, p, "sprint_speed", 900, 0.001)
	near(t, p, "tap_jump_height", 28, 3)
	if p.Settings.MaxStepHeight != 20 {
		t.Errorf("the step height in force is %g, want 20", p.Settings.MaxStepHeight)
	}
}

func TestASetThatCannotDoATrialSaysWhy(t *testing.T) {
	for _, c := range []struct{ yaml, key, why string }{
		{"extends: cmc\nactions: {jump: null}", "jump_length", "cannot jump"},
		{"extends: cmc\nsettings: {can_crouch: false}", "crouch_speed", "cannot crouch"},
		{"extends: cmc\ntransitions: {start_slide: null}", "slide_time", "does not slide"},
		{"extends: cmc\nsettings: {max_walk_speed: 0}", "tallest_step", "does not move"},
		{"modes: {walking: {type: walking}, falling: {type: falling}}", "swim_speed", "does not swim"},
		{"modes: {walking: {type: walking}}", "fly_speed", "no flying mode"},
		{"modes: {flying: {type: flying}}", "steepest_slope", "does not walk"},
		{"modes: {none: {type: none}}", "stop_distance", "does not move"},
		{"extends: cmc\ntransitions: {drop: {from: flying, to: falling, when: 'true'}}", "fly_speed", "does not stay up"},
	} {
		if f := measured(t, c.yaml, 30).Results[c.key]; f.Missing != c.why {
			t.Errorf("%s: %s is %+v, want %q", c.yaml, c.key, f, c.why)
		}
	}
}

func TestATrialWithNoEndGivesALowerBound(t *testing.T) {
	for settings, key := range map[string]string{
		"ground_friction: 0, braking_deceleration_walking: 0": "stop_distance",
		"gravity_scale: 0":    "jump_height",
		"max_acceleration: 5": "top_speed",
	} {
		if f := measured(t, "extends: cmc\nsettings: {"+settings+"}", 30).Results[key]; !f.AtLeast {
			t.Errorf("%s: %s is %+v, want a lower bound", settings, key, f)
		}
	}
}

func TestSetsOfExtremeSizeAndSpeed(t *testing.T) {
	for settings, step := range map[string]float64{
		"max_walk_speed: 1e6, max_acceleration: 1e9": 45,
		"max_walk_speed: 20":                         45,
		"capsule_radius: 3, capsule_half_height: 8, max_step_height: 4, max_walk_speed: 50":         4,
		"capsule_radius: 900, capsule_half_height: 3000, max_step_height: 700, max_walk_speed: 4e3": 700,
		"can_walk_off_ledges: false": 45,
	} {
		t.Run(settings, func(t *testing.T) {
			near(t, measured(t, "extends: cmc\nsettings: {"+settings+"}", 30), "tallest_step", step, 0.11)
		})
	}
}

func TestAFaultInAFormulaIsReportedOnceWithItsLine(t *testing.T) {
	p := measured(t, "extends: cmc\nsettings: {air_control: 1 / speed}", 30)
	if len(p.Faults) != 1 || !strings.HasPrefix(p.Faults[0], "set.yaml:3:") {
		t.Errorf("faults %q, want one at set.yaml:3", p.Faults)
	}
}

func TestATickRateThatCannotBeSteppedIsRefused(t *testing.T) {
	for _, hz := range []float64{0, -60, 1001, math.NaN()} {
		if _, err := Run(nil, hz); err == nil {
			t.Errorf("%g was accepted", hz)
		}
	}
}

func TestObstaclesSuitTheShape(t *testing.T) {
	const flight = 2 * 420.0 / 980
	for shape, length := range map[string]float64{"{box: {length: 600, width: 80, height: 10}}": 600, "{cylinder: {radius: 40, height: 500}}": 80} {
		p := measured(t, "extends: cmc\nshape: "+shape+"\nsettings: {can_crouch: false}", 30)
		near(t, p, "jump_height", 90, 0.001)
		near(t, p, "tallest_step", 45, 0.1)
		near(t, p, "steepest_slope", 44.765, 0.01)
		near(t, p, "widest_gap", 600*flight+length, 40) // it hangs over both edges
		if got := p.Results["crouch_height"]; got.Missing != "cannot crouch" {
			t.Errorf("%s: the crouched height is %+v", shape, got)
		}
	}
}

func TestASpectatorHasNoFiguresThatNeedAFloor(t *testing.T) {
	p := measured(t, "extends: spectator", 30)
	near(t, p, "fly_speed", 1200, 0.001)
	for _, key := range []string{"jump_height", "air_time", "tallest_step", "widest_gap", "crouch_height"} {
		if got := p.Results[key]; got.Missing == "" {
			t.Errorf("%s is %+v", key, got)
		}
	}
}
