package abilities_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
)

// playlist is a character that plays scenarios one after another, with no checks.
type playlist struct {
	sim    *mover.Sim
	hero   *mover.Component
	starts []mover.Snapshot
	inputs [][]mover.Input
	ticks  int
}

// everyAbility spends much of its time in the air and beside walls, where parkour has most to ask.
func everyAbility(t testing.TB) (scenarios []*defs.Scenario) {
	for _, ability := range parkourAbilities() {
		scenarios = append(scenarios, load(t, ability, "", 60))
	}
	return scenarios
}

// inTheOpen is where a tick of the CMC is cheapest.
func inTheOpen(t testing.TB, inputs string) []*defs.Scenario {
	s, err := playtest.Loader("run.yaml", "level: course\nduration: 10\nstart: {place: strafing_run}\ninputs: ["+inputs+"]").LoadScenario("run.yaml")
	playtest.Must(t, err)
	return []*defs.Scenario{s}
}

func newPlaylist(t testing.TB, setName string, scenarios []*defs.Scenario) *playlist {
	set, err := defs.LoadSet(setName)
	playtest.Must(t, err)
	level, err := defs.LoadLevel("course")
	playtest.Must(t, err)
	o := &playlist{sim: mover.NewSim(level.NewWorld(), mover.Options{})}
	o.hero, err = o.sim.Join(set, level.Spawn())
	playtest.Must(t, err)
	for _, s := range scenarios {
		playtest.Must(t, errors.Join(o.hero.Respawn(s.Characters[0].Spawn), o.sim.Advance(s.Step)))
		var start mover.Snapshot
		o.sim.Save(&start)
		inputs := make([]mover.Input, s.Ticks)
		for tick := range inputs {
			inputs[tick] = s.Characters[0].At(int64(tick)).Input
		}
		o.starts, o.inputs, o.ticks = append(o.starts, start), append(o.inputs, inputs), o.ticks+len(inputs)
	}
	return o
}

func (o *playlist) play(t testing.TB) {
	for i := range o.starts {
		playtest.Must(t, o.sim.Restore(&o.starts[i]))
		for _, input := range o.inputs[i] {
			o.hero.SetInput(input)
			if err := o.sim.Advance(mover.Second / 60); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestNoBuiltinSetAllocatesInATick(t *testing.T) {
	scenarios := everyAbility(t)
	for _, set := range []string{"parkour", "arena", "animation_sample", "animation_sample_cmc"} {
		o := newPlaylist(t, set, scenarios)
		// Every pass is the same, so the mean leaves out only what the runtime does once.
		if allocations := testing.AllocsPerRun(10, func() { o.play(t) }); allocations != 0 {
			t.Errorf("%s: %g allocations in %d ticks", set, allocations, o.ticks)
		}
	}
}

func BenchmarkTick(b *testing.B) {
	hops := "{at: 0, move: [1, 0, 0]}"
	for second := range 10 {
		hops += fmt.Sprintf(", {at: %d, hold: [jump]}, {at: %[1]d.5, hold: []}", second)
	}
	b.Run("abilities", func(b *testing.B) { compare(b, everyAbility(b)) })
	b.Run("hopping", func(b *testing.B) { compare(b, inTheOpen(b, hops)) })
	b.Run("running", func(b *testing.B) { compare(b, inTheOpen(b, "{at: 0, move: [1, 0, 0]}")) })
	b.Run("standing", func(b *testing.B) { compare(b, inTheOpen(b, "")) })
}

// compare plays the same inputs with each set by turns, so that a busy machine slows both
// alike, and reports the fastest pass of each.
func compare(b *testing.B, scenarios []*defs.Scenario) {
	playlists := []*playlist{newPlaylist(b, "cmc", scenarios), newPlaylist(b, "parkour", scenarios)}
	best := []float64{math.Inf(1), math.Inf(1)}
	b.ReportAllocs()
	for b.Loop() {
		for i, o := range playlists {
			start := b.Elapsed()
			o.play(b)
			best[i] = min(best[i], float64(b.Elapsed()-start)/float64(o.ticks))
		}
	}
	b.ReportMetric(best[0], "cmc-ns/tick")
	b.ReportMetric(best[1], "parkour-ns/tick")
	b.ReportMetric(best[1]/best[0], "parkour/cmc")
}
