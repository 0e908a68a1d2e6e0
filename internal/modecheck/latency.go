package modecheck

import (
	"time"

	"github.com/footwork-go/footwork/mover"
)

// TimeTicks returns how long each of some ticks took with every character in one of the modes.
func TimeTicks(set *mover.Set, modes []mover.ModeName, characters int) ([]time.Duration, error) {
	const warmUp, timed = 5, 25
	trial, err := NewTrial(set, modes, characters)
	if err != nil {
		return nil, err
	}
	var times []time.Duration
	for range warmUp + timed {
		for c := range trial.Sim.Characters() {
			if err := c.SetMode(modes[int(c.ID())%len(modes)]); err != nil {
				return nil, err
			}
		}
		began := time.Now()
		if _, err := trial.Advance(); err != nil {
			return nil, err
		}
		times = append(times, time.Since(began))
	}
	return times[warmUp:], nil
}
