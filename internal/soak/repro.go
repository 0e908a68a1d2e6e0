package soak

import (
	"slices"

	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/mover"
)

// afterSeconds is how long a repro goes on after its fault, so that it still shows one that comes a little later.
const afterSeconds = 1

// repro is a part of an episode that shows a fault.
type repro struct {
	tickRate  float64
	startTick int
	spawns    []mover.Spawn
	exact     []mover.State   // if the spawns will not do
	inputs    [][]mover.Input // by bot, then by tick
	subject   int             // the bot that meets the fault
}

// minimize returns as little of the episode, with as few of its bots, as still shows a fault.
// If not even all of it does, it returns all of it and false.
func (e *episode) minimize(f detect.Fault) (repro, bool) {
	last := len(e.checkpoints) - 1
	for e.checkpoints[last].tick > f.Began {
		last--
	}
	for back := 0; ; back = 2*back + 1 {
		from := e.checkpoints[max(last-back, 0)]
		s := e.reproFrom(from, f)
		shown := e.reproduces(s, f)
		if !shown && from.exact != nil {
			s.exact = from.exact
			shown = e.reproduces(s, f)
		}
		if shown {
			for bot := len(s.spawns) - 1; bot >= 0; bot-- {
				if fewer := s.without(bot); bot != s.subject && e.reproduces(fewer, f) {
					s = fewer
				}
			}
			return s, true
		}
		if back >= last {
			return s, false
		}
	}
}

func (e *episode) reproFrom(t checkpoint, f detect.Fault) repro {
	s := repro{tickRate: e.TickRate, startTick: t.tick, spawns: t.spawns, subject: f.Bot}
	for _, inputs := range e.inputs {
		after := inputs[f.Tick-1]
		if f.Kind == detect.Fall || f.Kind == detect.Pit {
			after = mover.Input{Yaw: after.Yaw} // or on a mended level it would run into the next
		}
		s.inputs = append(s.inputs, slices.Concat(inputs[t.tick:f.Tick], slices.Repeat([]mover.Input{after}, e.level.TicksIn(afterSeconds))))
	}
	return s
}

func (s repro) without(bot int) repro {
	s.spawns, s.inputs = slices.Concat(s.spawns[:bot], s.spawns[bot+1:]), slices.Concat(s.inputs[:bot], s.inputs[bot+1:])
	if s.exact != nil {
		s.exact = slices.Concat(s.exact[:bot], s.exact[bot+1:])
	}
	if bot < s.subject {
		s.subject--
	}
	return s
}

// reproduces plays a repro, and reports whether its subject meets a fault like the wanted one.
func (s *soak) reproduces(c repro, want detect.Fault) bool {
	const same = 50 // cm
	alike := func(f detect.Fault) bool {
		return f.Kind == want.Kind && f.Bot == c.subject && f.Position.Distance(want.Position) < same
	}
	w, err := s.level.Start(s.Set, c.startTick, c.spawns...)
	if c.exact != nil {
		w, err = s.level.StartExactly(s.Set, c.startTick, c.exact)
	}
	inputs := make([]mover.Input, len(c.inputs))
	for tick := 0; tick < len(c.inputs[0]) && err == nil; tick++ {
		for bot := range inputs {
			inputs[bot] = c.inputs[bot][tick]
		}
		var found []detect.Fault
		if found, err = w.Step(inputs...); slices.ContainsFunc(found, alike) {
			return true
		}
	}
	return err == nil && want.Kind == detect.Pit && len(w.FinalFaults(c.subject, detect.Pit)) > 0
}
