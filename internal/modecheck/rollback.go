package modecheck

import (
	"slices"

	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// The size of a check. It has so many characters, and some more for each mode.
const (
	Ticks             = 600
	minCharacters     = 8
	charactersPerMode = 2
)

func characters(modes []mover.ModeName) int { return minCharacters + charactersPerMode*len(modes) }

// Rollback runs a trial, rolling back and replaying after every tick. If a replay differs,
// the error is a *replay.Mismatch. One of fewer than [Ticks] has more characters, so that it
// tries as many steps.
func Rollback(set *mover.Set, modes []mover.ModeName, ticks int, pieces ...world.Piece) error {
	trial, err := NewTrial(set, modes, characters(modes)*Ticks/ticks, pieces...)
	if err != nil {
		return err
	}
	resim := replay.NewResim(trial.Sim)
	for range ticks {
		frame, err := trial.Advance()
		if err == nil {
			err = resim.Check(frame)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Recording is a trial that has been run, with every frame and state.
type Recording struct {
	world  *world.World
	frames []*mover.Frame
	states []mover.Snapshot // before each frame, and after the last
}

// Record runs a trial.
func Record(set *mover.Set, modes []mover.ModeName) (*Recording, error) {
	trial, err := NewTrial(set, modes, characters(modes))
	if err != nil {
		return nil, err
	}
	recording := &Recording{world: trial.Sim.World(), states: make([]mover.Snapshot, Ticks+1)}
	trial.Sim.Save(&recording.states[0])
	for i := range Ticks {
		frame, err := trial.Advance()
		if err != nil {
			return nil, err
		}
		frame = frame.Clone()
		frame.Joins = nil // they are in the first snapshot
		recording.frames = append(recording.frames, frame)
		trial.Sim.Save(&recording.states[i+1])
	}
	return recording, nil
}

// Replay steps the recording from a tick on with another copy of its set, such as one whose plugin runs
// in another process. If a state differs, the error is a *replay.Mismatch.
func (r *Recording) Replay(other *mover.Set, from int) error {
	start := r.states[from]
	start.Characters = slices.Clone(start.Characters)
	for i := range start.Characters {
		start.Characters[i].Set = other
	}
	sim := mover.NewSim(r.world.Clone(), mover.Options{})
	if err := sim.Restore(&start); err != nil {
		return err
	}
	for tick := from; tick < len(r.frames); tick++ {
		if err := sim.Step(r.frames[tick].Clone()); err != nil {
			return err
		}
		if err := firstFault(sim); err != nil {
			return err
		}
		for _, was := range r.states[tick+1].Characters {
			if d, differs := other.Diff(&was.State, sim.Character(was.ID).State()); differs {
				return &replay.Mismatch{Tick: int64(tick), Character: was.ID, Field: d.Field, First: d.A, Again: d.B}
			}
		}
	}
	return nil
}
