package defs_test

import (
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
)

// files returns a loader over names and texts, given in turn.
func files(pairs ...string) defs.Loader {
	fsys := fstest.MapFS{}
	for i := 0; i < len(pairs); i += 2 {
		fsys[pairs[i]] = &fstest.MapFile{Data: []byte(pairs[i+1])}
	}
	return defs.Loader{FS: fsys}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// outcome is what a run of a scenario left.
type outcome struct {
	sim        *mover.Sim
	characters []*mover.Component
	events     []mover.Event
}

// play runs a scenario and checks its expectations.
func play(t testing.TB, s *defs.Scenario) outcome {
	t.Helper()
	o := outcome{sim: mover.NewSim(s.Level.NewWorld(), mover.Options{})}
	for _, c := range s.Characters {
		o.characters = append(o.characters, must(o.sim.Join(c.Design.Set, c.Spawn)))
	}
	settled := map[*defs.Formula]bool{}
	for row := int64(0); ; row++ {
		for i, c := range s.Characters {
			o.characters[i].Inspect(func(tick *mover.Tick) { checkExpectations(t, tick, row, c.Expect, settled) })
			cue := c.At(row)
			o.characters[i].SetInput(cue.Input)
			for _, trigger := range cue.Triggers {
				check(o.characters[i].Trigger(trigger.Action, trigger.Args))
			}
		}
		if row == s.Ticks {
			return o
		}
		for _, cue := range s.BodyCues(row) {
			cue.Ask(o.sim)
		}
		check(o.sim.Advance(s.Step))
		for e := range o.sim.Events() {
			o.events = append(o.events, e)
		}
	}
}

func checkExpectations(t testing.TB, tick *mover.Tick, row int64, expect []defs.Expectation, settled map[*defs.Formula]bool) {
	t.Helper()
	for _, e := range expect {
		if settled[e.Formula] || row < e.First || row > e.Last {
			continue
		}
		holds := e.Holds(tick)
		if settled[e.Formula] = holds == e.Once; !holds && (!e.Once || row == e.Last) {
			t.Errorf("%s: row %d: %s %s is false: %v", e.Source, row, e.Kind, e.Text, e.Readings(tick))
		}
	}
}
