package mover

import (
	"fmt"

	"github.com/footwork-go/footwork/mover/internal/state"
)

// scratch is a copy of a character, which can be looked at or run ahead.
type scratch struct {
	tick *Tick
	actor
}

// acquireScratch returns a copy of a character, with its tick attached. With meetOthers, it
// meets the other characters where they are now.
func (sim *Sim) acquireScratch(who *Character, meetOthers bool) *scratch {
	s := sim.scratch
	if sim.scratch = nil; s == nil {
		s = &scratch{tick: newTick()}
	}
	if meetOthers && !sim.othersFresh {
		sim.buildBroadphase()
	}
	s.id, s.set, s.state, s.input = who.ID, who.Set, who.State, who.Input
	s.tick.attach(sim.environment, &s.actor, sim.now, 0)
	s.tick.pressed, s.tick.released, s.tick.dt = 0, 0, sim.lastDT.Seconds()
	return s
}

func (sim *Sim) releaseScratch(s *scratch) { sim.scratch = s }

// Inspect calls look with a copy of the character as the latest tick left it, so that
// it can read formulas, probes and settings. It returns the events that look caused,
// such as a formula's faults, until the next call.
func (c *Component) Inspect(look func(t *Tick)) []Event {
	s := c.sim.acquireScratch(&Character{c.id, c.set, c.state, c.input}, true)
	defer c.sim.releaseScratch(s)
	s.tick.pressed, s.tick.released, s.tick.reads.past = c.pressed, c.released, c.events
	look(s.tick)
	return s.tick.events
}

// Sample is one point of a predicted trajectory.
type Sample struct {
	Ahead Time // of the present
	Mode  ModeName
	State State
}

// Predict fills samples with where the character would be after each of that many
// ticks of length dt, if it were given this input throughout. It runs the real tick,
// with collision, on a copy. Other characters stay where they are.
func (c *Component) Predict(input Input, dt Time, samples []Sample) error {
	return c.sim.Predict(&Character{c.id, c.set, c.state, input}, dt, samples)
}

// Predict is [Component.Predict] from any state and input.
func (sim *Sim) Predict(who *Character, dt Time, samples []Sample) error {
	if who.Set == nil {
		return fmt.Errorf("mover: character %d has no set", who.ID)
	}
	if err := checkStep(dt); err != nil {
		return err
	}
	if err := who.Set.check(&who.State); err != nil {
		return err
	}
	s := sim.acquireScratch(who, true)
	defer sim.releaseScratch(s)
	for i := range samples {
		s.tick.stepAlone(sim.environment, &s.actor, sim.now+Time(i)*dt, dt)
		samples[i] = Sample{Time(i+1) * dt, s.tick.mode.name, s.state}
	}
	return nil
}

// Activity is a layered move or a modifier that is in force.
type Activity struct {
	Name      string
	Mix       Mix     // of a move
	Stacks    int     // of a modifier
	Remaining float64 // in seconds; negative if it has no set end
}

// Moves lists the layered moves that are running, oldest first.
func (t *Tick) Moves() (moves []Activity) {
	for n := range t.s.slots.Of(state.Moves) {
		if t.moveExpired(n) {
			continue
		}
		slot := t.set.moveSlot(t.s, n)
		def, remaining := t.set.moves[slot.Def], -1.0
		if slot.Duration >= 0 {
			remaining = max(slot.Duration-(t.now-slot.Began), 0).Seconds()
		}
		moves = append(moves, Activity{Name: def.Name, Mix: def.Mix, Remaining: remaining})
	}
	return moves
}

// Modifiers lists the modifiers that are in force, in the order in which they apply.
func (t *Tick) Modifiers() (modifiers []Activity) {
	for _, def := range t.set.modifiers {
		if t.s.modifiers&def.bit == 0 {
			continue
		}
		remaining := -1.0
		for _, slot := range t.set.timed(t.s) {
			if left := (slot.Ends - t.now).Seconds(); slot.Def == def.index && left <= state.LongAgo {
				remaining = max(remaining, left)
			}
		}
		modifiers = append(modifiers, Activity{Name: def.Name, Stacks: t.stacks(def), Remaining: remaining})
	}
	return modifiers
}

// Probes answers every probe that has a name.
func (t *Tick) Probes() map[string]ProbeResult {
	results := map[string]ProbeResult{}
	for i, spec := range t.set.probes {
		if spec.Name != "" {
			results[spec.Name] = *t.probe(i)
		}
	}
	return results
}
