package playground

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
)

// playRandomly changes every kind of input, by amounts that no short decimal gives.
func (p *harness) playRandomly(ticks int) {
	p.t.Helper()
	for i := range ticks {
		held := [][]string{nil, {"jump"}, {"sprint"}, {"jump", "dash"}, {"crouch"}}[i/7%5]
		p.play(1, controls{Stick: [3]float64{1, float64(i%9) / 27, 0}, Yaw: 180 + float64(i)/7, Pitch: -float64(i) / 13, Held: held, Axes: map[string]float64{"lean": 1 / float64(i+1)}})
	}
}

const everyInputSet = "extends: parkour\ninputs: {lean: {min: -1, max: 1}}\nvars: {tilt: {start: 0, per_second: input.lean}}\n"

func TestASavedScenarioGivesTheSameBits(t *testing.T) {
	for name, c := range map[string]struct {
		play  func(p *harness)
		ticks int64
	}{
		"from a place": {func(p *harness) { p.playRandomly(200) }, 200},
		"after an edit, on a platform": {func(p *harness) {
			p.play(70, controls{Stick: ahead, Yaw: 180})
			p.edit(p.options.Set, everyInputSet+"settings: {jump_z_velocity: 900}")
			p.playRandomly(100)
		}, 99},
		"after a forced mode": {func(p *harness) {
			p.playRandomly(30)
			p.do(command{Do: "mode", Name: "flying"})
			p.playRandomly(50)
		}, 49},
		"up to where it is scrubbed": {func(p *harness) {
			p.playRandomly(100)
			p.do(command{Do: "step", Value: -40})
		}, 60},
		"across a second try": {func(p *harness) {
			p.playRandomly(100)
			p.do(command{Do: "step", Value: -40})
			p.playRandomly(70)
		}, 130},
		"the last 30 s of more": {func(p *harness) { p.playRandomly(100); p.play(ticksKept-100, controls{}); p.playRandomly(50) }, ticksKept},
	} {
		t.Run(name, func(t *testing.T) {
			p := newHarness(t, hero(t, everyInputSet))
			p.goToPlace("turntable")
			c.play(p)
			if result := p.saveAndRerun(); result.Ticks != c.ticks {
				t.Errorf("saved %d ticks, want %d", result.Ticks, c.ticks)
			}
		})
	}
}

func TestATakeInTheLevelOfAScenarioRuns(t *testing.T) {
	options := hero(t, everyInputSet)
	options.Level = write(t, filepath.Join(t.TempDir(), "trial.yaml"), "duration: 1\nlevel: course")
	p := newHarness(t, options)
	p.playRandomly(30)
	p.saveAndRerun()
	write(t, options.Level, "duration: 1\nlevel: trial.yaml")
	if _, err := defs.LoadLevel(options.Level); err == nil || !strings.Contains(err.Error(), "name each other") {
		t.Errorf("a scenario that is its own level gave %v", err)
	}
}

func (p *harness) saveAndRerun() *scenario.Result {
	p.t.Helper()
	path := freeName(p.options.SaveDir)
	p.do(command{Do: "save"})
	result, truth := rerun(p.t, path), &p.history.now().authoritative
	if want := scenario.HashText(truth.Set.Hash(&truth.State)); result.Hash != want {
		p.t.Errorf("the run ends with hash %s, and play with %s", result.Hash, want)
	}
	return result
}

func TestSavingOverwritesNothingAndRefusesWhatWouldNotRunTheSame(t *testing.T) {
	p := newHarness(t, hero(t, everyInputSet))
	mine := write(t, filepath.Join(p.options.SaveDir, "take-1.yaml"), "mine")
	if p.save() == nil {
		t.Error("saved before anything was played")
	}
	p.playRandomly(10)
	p.saveAndRerun()
	if text, _ := os.ReadFile(mine); string(text) != "mine" { //nolint:gosec // the test's own file
		t.Error("an earlier file was overwritten")
	}
	p.edit(p.options.Set, "extends: cmc")
	p.saveAndRerun() // the take has been played again
	p.goToPlace("pool")
	p.playRandomly(10)
	p.edit(p.options.Set, everyInputSet)
	if p.do(command{Do: "seek", Value: 5}); p.save() == nil {
		t.Error("saved play of a set that is gone")
	}
}
