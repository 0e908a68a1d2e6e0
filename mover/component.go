package mover

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover/geom"
)

// Component is the game's handle on one character. It takes input and commands, which
// act in the next tick, and reports the character as the latest tick left it.
type Component struct {
	controls controls
	sim      *Sim
	tick     *Tick     // its own, if its set can park it
	clock    *ownClock // nil until it first has a move

	events            []Event
	pressed, released Buttons // in the latest tick, for Inspect

	actor
}

func (c *Component) load(who *Character) {
	c.state.copyFrom(&who.State)
	c.input = who.Input
	c.pressed, c.released = Buttons(c.state.buffered), 0
	c.sim.othersFresh, c.sim.bodies.wanted = false, c.sim.bodies.wanted || c.state.has(flagPhysical)
	c.bindSet(who.Set)
}

func (c *Component) bindSet(set *Set) {
	if set == c.set {
		return
	}
	if c.set != nil {
		c.controls.translate(c.set, set)
	}
	c.set = set
	if c.tick == nil && slices.ContainsFunc(set.modes, func(m *modeDef) bool { return m.batched != nil }) {
		c.tick = newTick()
	}
}

func (c *Component) present() bool { return c.sim.Character(c.id) == c }

// ID returns the character's id.
func (c *Component) ID() ID { return c.id }

// Set returns the character's set.
func (c *Component) Set() *Set { return c.set }

// State returns the character's state, to read or copy. The next tick changes it.
func (c *Component) State() *State { return &c.state }

// Position returns the centre of the capsule.
func (c *Component) Position() mgl64.Vec3 { return c.state.position.MGL() }

// Velocity is relative to the floor while grounded, and to the world otherwise.
func (c *Component) Velocity() mgl64.Vec3 { return c.state.velocity.MGL() }

// Pose returns where to draw the character. A liaison has a smoother one.
func (c *Component) Pose() Pose { return c.state.Pose() }

// Mode returns the character's mode.
func (c *Component) Mode() ModeName { return c.set.ModeOf(&c.state) }

// Grounded reports whether the character stands on a floor.
func (c *Component) Grounded() bool { return c.state.Grounded() }

// Base returns the character that carries this one, or nil: the one that it stands on, holds on to or is seated on.
func (c *Component) Base() *Component {
	if id, isCharacter := CharacterOf(c.set.BaseOf(&c.state)); isCharacter {
		return c.sim.Character(id)
	}
	return nil
}

// Seated reports whether the character has a seat on another.
func (c *Component) Seated() bool { return c.set.seatAt != 0 && c.set.seatOf(&c.state).Taken }

// Hash returns [Set.Hash] of the character's state.
func (c *Component) Hash() uint64 { return c.set.Hash(&c.state) }

// Events returns what happened to the character in the latest tick, until the next.
func (c *Component) Events() []Event { return c.events }

// LastInput returns the input of the latest tick.
func (c *Component) LastInput() Input { return c.input }

// Read returns a variable or a named formula: a float64, bool, mgl64.Vec3 or string.
func (c *Component) Read(name string) (value any, ok bool) {
	c.Inspect(func(t *Tick) { value, ok = t.Read(name) })
	if v, isVector := value.(geom.Vec3); isVector {
		return v.MGL(), ok
	}
	return value, ok
}

// Leave takes the character out of the Sim in the next tick.
func (c *Component) Leave() { c.sim.pending.Leaves = append(c.sim.pending.Leaves, c.id) }

// SwapSet gives the character another set from the next tick on, as when a file has
// been edited. Its place, velocity and whatever the two sets have under the same names
// carry over, input included. Until that tick, its methods take the old set's names and
// buttons.
func (c *Component) SwapSet(set *Set) {
	others := slices.DeleteFunc(c.sim.pending.Swaps, func(s Swap) bool { return s.ID == c.id })
	c.sim.pending.Swaps = append(others, Swap{c.id, set})
}

// Respawn starts the character afresh in the next tick, as if it had just joined. Commands
// that it was given earlier, and that have yet to act, are dropped.
func (c *Component) Respawn(spawn Spawn) error {
	who, err := c.sim.newCharacter(c.id, c.set, spawn, c.Now())
	if err == nil && c.present() {
		who.Replaces(&c.state)
		pending := &c.sim.pending
		pending.Joins = append(pending.Joins, who)
		pending.Commands = slices.DeleteFunc(pending.Commands, func(command Command) bool { return command.Character == c.id })
	}
	return err
}

// Respawning reports whether [Component.Respawn] has been called since the latest tick.
func (c *Component) Respawning() bool {
	return slices.ContainsFunc(c.sim.pending.Joins, func(who Character) bool { return who.ID == c.id && who.State.teleports != c.state.teleports })
}

// scratch is a copy of a character, which can be looked at or run ahead.
type scratch struct {
	tick *Tick
	actor
}

// acquireScratch returns a copy of a character, with its tick attached. With meetOthers, it
// meets the other characters where they are now.
func (sim *Sim) acquireScratch(id ID, set *Set, state *State, input *Input, now Time, meetOthers bool) *scratch {
	s := sim.scratch
	if sim.scratch = nil; s == nil {
		s = &scratch{tick: newTick()}
	}
	if meetOthers && !sim.othersFresh {
		sim.buildBroadphase()
	}
	s.id, s.set, s.input = id, set, *input
	s.state.copyFrom(state)
	s.tick.attach(&sim.environment, &s.actor, now, 0)
	s.tick.pressed, s.tick.released, s.tick.dt = 0, 0, sim.lastDT.Seconds()
	return s
}

func (sim *Sim) releaseScratch(s *scratch) {
	sim.scratch, s.tick.peerOf, s.tick.inspected = s, nil, nil
}

// Inspect calls look with a copy of the character as the latest tick left it, so that
// it can read formulas, probes and settings. It returns the events that look caused,
// such as a formula's faults, until the next call.
func (c *Component) Inspect(look func(t *Tick)) []Event {
	s := c.sim.acquireScratch(c.id, c.set, &c.state, &c.input, c.Now(), true)
	defer c.sim.releaseScratch(s)
	s.tick.pressed, s.tick.released, s.tick.reads.past = c.pressed, c.released, c.events
	s.tick.peerOf, s.tick.inspected = c.sim.peerOf, c.sim.bodies.engine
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
// with collision, on a copy. Other characters stay where they are, but for
// its bases and the immovable ones near it, which go on with their latest inputs.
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
	if err := who.Set.validate(&who.State); err != nil {
		return err
	}
	if sim.predictWithBases(who, dt, samples) {
		return nil
	}
	s := sim.acquireScratch(who.ID, who.Set, &who.State, &who.Input, sim.now, true)
	defer sim.releaseScratch(s)
	for i := range samples {
		s.tick.stepAlone(&sim.environment, &s.actor, sim.now+Time(i)*dt, dt)
		samples[i] = Sample{Time(i+1) * dt, s.tick.mode.name, s.state}
	}
	return nil
}
