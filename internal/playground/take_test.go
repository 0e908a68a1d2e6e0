package playground

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"testing"
)

func jumping(speed int) string {
	return fmt.Sprintf("extends: cmc\nsettings: {jump_z_velocity: %d}\n", speed)
}

// runAndJump returns the tick of the jump. The take ends as the character stands again.
func (p *harness) runAndJump() int64 {
	p.goToPlace("strafing_run")
	p.play(90, controls{})
	p.play(30, controls{Stick: ahead})
	p.play(0, controls{Stick: ahead, Held: []string{"jump"}})
	jump := p.play(1, controls{Stick: ahead}).Sample.Tick
	p.play(75, controls{Stick: ahead})
	p.play(10, controls{})
	return jump
}

func (p *harness) watch(ticks int) (shown []characterSample) {
	p.t.Helper()
	for range ticks {
		must(p.t, p.advance())
		shown = append(shown, p.history.now().frame.Sample.Player)
	}
	return shown
}

func wantRise(t *testing.T, what string, samples []characterSample, want float64) {
	t.Helper()
	heights := mapSlice(samples, func(s characterSample) float64 { return s.Height })
	if got := slices.Max(heights) - slices.Min(heights); math.Abs(got-want) > 0.6 {
		t.Errorf("%s rises %g cm, want %g", what, got, want)
	}
}

func TestAnEditPlaysTheTakeAgainWhereverItIsScrubbedTo(t *testing.T) {
	for _, after := range []int64{-60, -5, 30, 85} {
		p := newHarness(t, hero(t, jumping(600)))
		jump := p.runAndJump()
		p.do(command{Do: "seek", Value: float64(jump + after)})
		p.edit(p.options.Set, jumping(900))
		if p.history.shown() != jump+after || !p.paused {
			t.Fatalf("the edit went from tick %d to %d", jump+after, p.history.shown())
		}
		wantRise(t, "the old path", p.before.samples, 183.7)
		p.do(command{Do: "seek", Value: float64(jump - 5)})
		p.do(command{Do: "play"})
		wantRise(t, "the new path", p.watch(115), 413.3)
		if p.history.now().frame.Sample.Player.Mode != "walking" {
			t.Error("the take was not run on to the landing")
		}
		p.saveAndRerun()
	}
}

func TestAnEditThatIsUndoneGivesTheSameBits(t *testing.T) {
	const set = everyInputSet + "actions: {shove: {do: [{launch: {velocity: [0, 0, 500]}}]}}\n"
	for _, place := range []string{"turntable", "stack"} {
		options := hero(t, set)
		if place == "stack" {
			options.Level = "physics_yard"
		}
		p := newHarness(t, options)
		p.goToPlace(place)
		p.play(100, controls{})
		p.playRandomly(60)
		p.do(command{Do: "trigger", Name: "shove"})
		p.do(command{Do: "resetGhost"})
		p.playRandomly(60)
		p.do(command{Do: "pause"})
		was := p.history.now()
		if p.edit(options.Set, set+"settings: {gravity_scale: 0.5}"); p.history.now().frame.Player.Feet == was.frame.Player.Feet {
			t.Fatal("the edit changed nothing")
		}
		p.edit(options.Set, set)
		if now := p.history.now(); now.shown.State != was.shown.State || now.ghost.State != was.ghost.State || !slices.Equal(now.frame.Platforms, was.frame.Platforms) {
			t.Errorf("at %s it ends at %v, and not %v", place, now.frame.Player.Feet, was.frame.Player.Feet)
		}
	}
}

func TestATakeLoopsThroughEditsUntilAKeyTakesOver(t *testing.T) {
	p := newHarness(t, hero(t, jumping(600)))
	if p.runCommand(command{Do: "loop"}) == nil {
		t.Error("it loops before anything is played")
	}
	p.runAndJump()
	p.do(command{Do: "loop"})
	p.watch(200)
	wantRise(t, "a later lap", p.watch(200), 183.7)
	p.edit(p.options.Set, jumping(900))
	p.play(0, controls{Yaw: 70})
	wantRise(t, "a lap after the edit", p.watch(200), 413.3)

	p.do(command{Do: "seek", Value: float64(p.take.from + 1)})
	p.do(command{Do: "play"})
	p.play(0, controls{Stick: [3]float64{0, 1, 0}})
	if shown := p.watch(20); p.take.looping || p.history.inPast() || shown[19].Feet[1] < shown[0].Feet[1]+50 {
		t.Errorf("with a key held it went from %v to %v, and the take is %+v", shown[0].Feet, shown[19].Feet, p.take)
	}
}

func TestAnEditLeavesWhatCameBeforeAMarkedStart(t *testing.T) {
	p := newHarness(t, hero(t, "extends: cmc"))
	p.goToPlace("strafing_run")
	marked := p.play(60, controls{Stick: ahead}).Player.Feet[0]
	p.do(command{Do: "startTake"})
	p.play(60, controls{Stick: ahead})
	p.do(command{Do: "pause"})
	p.do(command{Do: "tune", Name: "settings.max_walk_speed", Value: 300})
	if ran := p.frame().Player.Feet[0] - marked; ran < 300 || ran > 330 {
		t.Errorf("it ran %g cm from the mark, want a second at about 300 cm/s", ran)
	}
}

func TestAnEditInLivePlayComparesTheTakeAndLeavesTheCharacter(t *testing.T) {
	p := newHarness(t, hero(t, jumping(600)))
	p.runAndJump()
	was := p.play(200, controls{}).Player.Feet
	p.edit(p.options.Set, "extends: cmc\nsettings: {jump_z_velocity: 900, max_walk_speed: 300}")
	wantRise(t, "the new path", mapSlice(p.history.records[p.history.index(p.take.from):], func(r *tickRecord) characterSample { return r.frame.Sample.Player }), 413.3)
	if now := p.watch(1)[0].Feet; now != was {
		t.Errorf("the character went from %v to %v", was, now)
	}
	for i := 0; i < ticksKept && !p.paused; i++ {
		p.watch(1)
	}
	if !p.paused || p.take.from < p.history.oldest() {
		t.Fatal("standing still pushed the take out of the timeline")
	}
	if p.play(0, controls{Stick: ahead}); p.paused {
		t.Error("a key does not end that pause")
	}
}

func TestAnEditOfTheLevelKeepsTheTimelineAndTheVariables(t *testing.T) {
	options := hero(t, "extends: cmc\nvars: {age: {start: 0, per_second: 60}}")
	const floor = "places: {start: [0, 0, 90.15]}\npieces:\n  - box: {min: [-900, -900, -500], max: [2000, 900, 0]}\n"
	options.Level = write(t, filepath.Join(t.TempDir(), "room.yaml"), floor)
	p := newHarness(t, options)
	p.play(120, controls{})
	p.play(90, controls{Stick: ahead})
	p.do(command{Do: "pause"})
	p.edit(options.Level, floor+"  - {box: {min: [400, -900, 0], max: [500, 900, 300]}, tag: brick}\n")
	f := p.history.now().frame
	if p.history.oldest() != 0 || f.Sample.Tick != 210 || math.Abs(f.Player.Feet[0]-366) > 0.5 || p.frame().Before.Feet[0] < 800 || f.Debug.Vars[0].Value != 210.0 {
		t.Fatalf("at tick %d it is at %v with %v, want it at the new wall", f.Sample.Tick, f.Player.Feet, f.Debug.Vars)
	}
	p.saveAndRerun()
	p.do(command{Do: "seek", Value: 10})
	if got := len(p.frame().Debug.Walkable); got != len(p.scene.Tags) {
		t.Errorf("an early frame knows %d of the tags %q", got, p.scene.Tags)
	}
	if x := p.play(90, controls{Stick: ahead}).Player.Feet[0]; math.Abs(x-366) > 0.5 {
		t.Errorf("played on from before the take, it is at %g, want it at the new wall", x)
	}
}

// BenchmarkRerun times the longest take.
func BenchmarkRerun(b *testing.B) {
	p := newHarness(b, hero(b, everyInputSet))
	p.playRandomly(ticksKept)
	p.fixTake(0)
	for p.do(command{Do: "pause"}); b.Loop(); {
		_, err := p.rerun(false)
		must(b, err)
	}
}
