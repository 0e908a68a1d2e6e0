package modecheck

import (
	"github.com/footwork-go/footwork/backends/replay"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

// The size of a check. It has so many characters, and some more for each mode.
const (
	Ticks             = 600
	leastCharacters   = 8
	charactersPerMode = 2
)

func characters(modes []mover.ModeName) int { return leastCharacters + charactersPerMode*len(modes) }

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

// Tape is a trial that has been run, with every frame and state.
type Tape struct {
	world  *world.World
	frames []*mover.Frame
	states []mover.Snapshot // before each frame, and after the last
}

// Record runs a trial.
func Record(set *mover.Set, modes []mover.ModeName) (*Tape, error) {
	trial, err := NewTrial(set, modes, characters(modes))
	if err != nil {
		return nil, err
	}
	tape := &Tape{world: trial.Sim.World(), states: make([]mover.Snapshot, Ticks+1)}
	trial.Sim.Save(&tape.states[0])
	for i := range Ticks {
		frame, err := trial.Advance()
		if err != nil {
			return nil, err
		}
		frame = frame.Clone()
		frame.Joins = nil // they are in the first snapshot
		tape.frames = append(tape.frames, frame)
		trial.Sim.Save(&tape.states[i+1])
	}
	return tape, nil
}

// Repeat steps the tape from a tick on with a twin of its set, such as one whose plugin runs
// in another process. If a state differs, the error is a *replay.Mismatch.
func (t *Tape) Repeat(twin *mover.Set, from int) error {
	start := t.states[from]
	start.Characters = append([]mover.Character(nil), start.Characters...)
	for i := range start.Characters {
		start.Characters[i].Set = twin
	}
	sim := mover.NewSim(t.world.Clone(), mover.Options{})
	if err := sim.Restore(&start); err != nil {
		return err
	}
	for tick := from; tick < len(t.frames); tick++ {
		if err := sim.Step(t.frames[tick].Clone()); err != nil {
			return err
		}
		if err := firstFault(sim); err != nil {
			return err
		}
		for _, was := range t.states[tick+1].Characters {
			if d, differs := twin.Diff(&was.State, sim.Character(was.ID).State()); differs {
				return &replay.Mismatch{Tick: int64(tick), Character: was.ID, Field: d.Field, First: d.A, Again: d.B}
			}
		}
	}
	return nil
}
