package playground

import (
	"os"
	"strings"
	"testing"
)

func TestSlidersApplyAtOnceAndAreWrittenWhenAsked(t *testing.T) {
	const text = "extends: cmc\r\nsettings:\r\n  JumpZVelocity: 600   # 184 cm\r\n\r\n# The end\r\n"
	p := newHarness(t, hero(t, text))
	p.runAndJump()
	p.do(command{Do: "loop"})
	for _, speed := range []float64{700, 800, 900} {
		p.do(command{Do: "tune", Name: "settings.jump_z_velocity", Value: speed})
	}
	p.do(command{Do: "tune", Name: "settings.air_control", Value: 0.25})
	wantRise(t, "the new path", p.watch(200), 413.3)
	wantRise(t, "the path from before the drag", p.before.samples, 183.7)
	if err := p.save(); err == nil || !strings.Contains(err.Error(), "sliders") {
		t.Errorf("saving a take that no file would play: %v", err)
	}

	p.do(command{Do: "write"})
	written, err := os.ReadFile(p.options.Set)
	must(t, err)
	if want := strings.Replace(text, "600   # 184 cm\r\n", "900   # 184 cm\r\n  air_control: 0.25\r\n", 1); string(written) != want {
		t.Fatalf("wrote %q, want %q", written, want)
	}
	if p.edit(p.options.Set, string(written)); len(p.sliders.changed) > 0 {
		t.Errorf("%v are still unwritten", p.sliders.changed)
	}
	wantRise(t, "the old path, once the file is written", p.before.samples, 183.7)
	p.do(command{Do: "seek", Value: 1e9})
	p.saveAndRerun()
}

func TestASliderGivesWayOnlyToAnEditOfItsOwnNumber(t *testing.T) {
	p := newHarness(t, hero(t, jumping(600)))
	p.do(command{Do: "tune", Name: "settings.jump_z_velocity", Value: 700})
	p.do(command{Do: "tune", Name: "settings.max_walk_speed", Value: -5})
	for name, value := range map[string]float64{"settings.max_step_height": 900, "settings.nothing": 1} {
		if p.runCommand(command{Do: "tune", Name: name, Value: value}) == nil {
			t.Errorf("%s was set to %g", name, value)
		}
	}
	p.edit(p.options.Set, jumping(800))
	if s := p.set.Set.Settings(); s.JumpZVelocity != 800 || s.MaxWalkSpeed != 0 || s.MaxStepHeight != 45 {
		t.Errorf("it jumps at %g, walks at %g and steps %g", s.JumpZVelocity, s.MaxWalkSpeed, s.MaxStepHeight)
	}
	if p.do(command{Do: "revert"}); p.set.Set.Settings().MaxWalkSpeed != 600 {
		t.Error("reverting left a slider's value")
	}
}
