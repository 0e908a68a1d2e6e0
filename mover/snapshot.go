package mover

import (
	"errors"
	"fmt"
	"slices"
)

// Snapshot is a [Sim] between two ticks. The world is not in it: the world keeps its
// own history.
type Snapshot struct {
	Tick       int64
	Time       Time
	Characters []Character // in order of id

	leaving int // characters that had been asked to leave in the next tick
}

// Save copies the Sim into a snapshot, reusing its memory.
func (sim *Sim) Save(into *Snapshot) {
	into.Tick, into.Time, into.leaving = sim.tick, sim.now, len(sim.pending.Leaves)
	into.Characters = slices.Grow(into.Characters[:0], len(sim.characters))[:len(sim.characters)]
	for i, c := range sim.characters {
		saved := &into.Characters[i]
		saved.ID, saved.Set, saved.State, saved.Input = c.id, c.set, c.state, c.input
	}
}

// Restore makes the Sim what a snapshot says, and undoes later edits of the world. The
// snapshot may be of any time, and may have been changed or come from another Sim, but
// its states must have come from a Sim or [Set.ReadState]. A character keeps its
// Component, even if it has left since. What has been asked for the next tick stays asked,
// but for a Leave that came after a snapshot of this same tick.
//
// If a later edit is older than [Options.History], it is an error and nothing changes.
// Edits that have been undone come back only by stepping their frames again.
func (sim *Sim) Restore(from *Snapshot) error {
	if err := from.check(); err != nil {
		return err
	}
	if from.Time < sim.earliest {
		return fmt.Errorf("mover: the snapshot is of %g s, and the world has edits since then that can no longer be undone; raise Options.History from %g s",
			from.Time.Seconds(), sim.options.History.Seconds())
	}
	if from.Tick == sim.tick {
		sim.pending.Leaves = sim.pending.Leaves[:min(from.leaving, len(sim.pending.Leaves))]
	}
	sameCast := len(sim.characters) == len(from.Characters)
	for i := 0; sameCast && i < len(from.Characters); i++ {
		sameCast = sim.characters[i].id == from.Characters[i].ID
	}
	if !sameCast {
		sim.rebuildCharacters(from.Characters)
	}
	for i, c := range sim.characters {
		c.load(&from.Characters[i])
		c.events = nil
	}
	sim.tick, sim.now, sim.proxies, sim.othersFresh = from.Tick, from.Time, sim.proxies[:0], false
	sim.editor().Rewind(from.Time)
	return nil
}

func (s *Snapshot) check() error {
	const latest = 1 << 62 // leaves a century to run
	if s.Time < 0 || s.Time > latest || len(s.Characters) > MaxCharacters {
		return errors.New("mover: the snapshot's time or number of characters is out of range")
	}
	var last ID
	for i := range s.Characters {
		c := &s.Characters[i]
		if c.ID <= last || c.Set == nil || !c.Set.indexesValid(&c.State) {
			return fmt.Errorf("mover: character %d of the snapshot is out of order, or its state is not of its set", c.ID)
		}
		last = c.ID
	}
	return nil
}

func (sim *Sim) rebuildCharacters(saved []Character) {
	cast := make([]*Component, len(saved))
	for i := range saved {
		if cast[i] = sim.Character(saved[i].ID); cast[i] == nil {
			cast[i] = sim.componentFor(saved[i].ID)
		}
		sim.lastID = max(sim.lastID, saved[i].ID)
	}
	before := sim.characters
	sim.characters = cast
	for _, c := range before {
		if !c.present() {
			sim.departed.add(c)
		}
	}
	sim.reserve()
}
