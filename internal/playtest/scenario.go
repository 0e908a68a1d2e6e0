package playtest

import (
	"fmt"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// Play runs a scenario of one character, and returns its faults and the expectations
// that failed. After each tick it calls watch, unless that is nil.
func Play(t testing.TB, s *defs.Scenario, watch func(*mover.Component)) (failures []string) {
	t.Helper()
	who := &s.Characters[0]
	sim := mover.NewSim(s.Level.NewWorld(), mover.Options{})
	hero, err := sim.Join(who.Design.Set, who.Spawn)
	Must(t, err)
	held := make([]int64, len(who.Expect))
	for row := int64(0); ; row++ {
		hero.Inspect(func(tick *mover.Tick) {
			for i, e := range who.Expect {
				if row >= e.First && row <= e.Last && e.Holds(tick) {
					held[i]++
				}
			}
		})
		if row == s.Ticks {
			break
		}
		failures = append(failures, step(t, sim, hero, who.At(row), s.Step)...)
		if watch != nil {
			watch(hero)
		}
	}
	for i, e := range who.Expect {
		if held[i] == 0 || !e.Once && held[i] <= e.Last-e.First {
			failures = append(failures, fmt.Sprintf("%s: %s: %s", e.Source, e.Kind, e.Text))
		}
	}
	return failures
}

func step(t testing.TB, sim *mover.Sim, hero *mover.Component, cue defs.Cue, dt mover.Time) (faults []string) {
	t.Helper()
	hero.SetInput(cue.Input)
	for _, trigger := range cue.Triggers {
		Must(t, hero.Trigger(trigger.Action, trigger.Args))
	}
	Must(t, sim.Advance(dt))
	for _, e := range hero.Events() {
		if e.Kind == mover.EventFault {
			faults = append(faults, fmt.Sprintf("tick %d: fault at %s: %s", e.Tick, e.Name, e.Detail))
		}
	}
	return faults
}
