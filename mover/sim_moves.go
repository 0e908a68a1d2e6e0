package mover

import (
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
)

// CharacterMove is a step that a character takes on its own clock, which is behind the Sim's. It meets
// the level as it was at that time, and other characters and rigid bodies as they are now.
//
// A character that has any in a [Frame] takes those, in order, in place of the tick. Each should start where
// the last ended. Only one with a length takes commands.
type CharacterMove struct {
	ID    ID
	Start Time
	DT    Time // zero to wait, while a character or a rigid body under it still carries it
	Input Input
}

// End returns the time on the character's clock after the move.
func (m *CharacterMove) End() Time { return m.Start + m.DT }

func (m *CharacterMove) check(end Time) error {
	if m.DT < 0 || m.DT > MaxStep || m.Start < 0 || m.Start > end-m.DT {
		return fmt.Errorf("mover: a move of character %d must last at most %g s, and end no later than the tick", m.ID, MaxStep.Seconds())
	}
	return nil
}

// ownClock is the moves of a character in the latest frame. No later tick reads it.
type ownClock struct {
	moves    []CharacterMove // empty for a character on the Sim's clock
	next     int
	now      Time
	steering *Input
	events   []Event
}

func (c *Component) onOwnClock() bool { return c.clock != nil && len(c.clock.moves) > 0 }

// timeOr returns the time on the character's own clock, if it has one.
func (c *Component) timeOr(simTime Time) Time {
	if c.onOwnClock() {
		return c.clock.now
	}
	return simTime
}

// Now returns the time at which the character's latest step ended: [Sim.Now], unless it is on its own clock.
func (c *Component) Now() Time { return c.timeOr(c.sim.now) }

// distributeMoves gives the characters their moves, and puts all others on the Sim's clock.
func (sim *Sim) distributeMoves(moves []CharacterMove, end Time) (err error) {
	for _, c := range sim.clocked {
		c.clock.moves = c.clock.moves[:0]
	}
	sim.clocked = sim.clocked[:0]
	for i := range moves {
		c := sim.Character(moves[i].ID)
		if refused := moves[i].check(end); refused != nil {
			err, c = refused, nil
		}
		if c == nil {
			continue
		}
		if c.clock == nil {
			c.clock = &ownClock{}
		}
		if own := c.clock; len(own.moves) == 0 {
			own.next, own.now, own.events = 0, moves[i].Start, own.events[:0]
			sim.clocked = append(sim.clocked, c)
		}
		c.clock.moves = append(c.clock.moves, moves[i])
	}
	return err
}

// advanceOwnClock is [scheduler.advance] for a character with moves. Characters and rigid bodies have no
// history, so they carry it once in each tick: a character before its moves, which see that one where it
// has ended, and a body after them, since they see it where it began.
func (c *scheduler) advanceOwnClock(w *worker, who *Component, t *Tick) {
	sim, own := c.sim, who.clock
	if c.resuming {
		t.resume()
	} else {
		own.steering, t.watchers = who.steering, &sim.options
		t.beginWaiting(&sim.environment, &who.actor, own.now, c.dt)
		w.collect(who, t)
	}
	for running := c.resuming; own.next < len(own.moves); own.next, running = own.next+1, false {
		move := &own.moves[own.next]
		if own.now = move.End(); move.DT == 0 {
			continue
		}
		if rounds := t.rounds; !running {
			who.input, who.steering = move.Input, own.steering
			t.beginMove(&sim.environment, &who.actor, move.Start, move.DT)
			t.rounds = rounds // so that a frame's faults tell its moves apart
		}
		if !t.run() {
			w.parked = append(w.parked, who)
			return
		}
		w.collect(who, t)
		if who.pressed, who.released, who.events = t.pressed, t.released, t.events; sim.options.AfterMove != nil {
			sim.options.AfterMove(who)
		}
	}
	if own.now <= sim.now && sim.world.MassOf(who.set.BaseOf(&who.state)) > 0 {
		t.attach(&sim.environment, &who.actor, sim.now, c.dt)
		t.rideBase()
		w.collect(who, t)
	}
	who.events = slices.Clip(own.events)
}

// collect takes what a part of a character's moves has done.
func (w *worker) collect(who *Component, t *Tick) {
	who.clock.events, w.affects = append(who.clock.events, t.events...), append(w.affects, t.affects...)
	w.takePushes(t)
}

// beginWaiting does what happens to a character in each tick, however many moves it has in it.
func (t *Tick) beginWaiting(env *environment, a *actor, now, dt Time) {
	t.attach(env, a, now, 0)
	t.pressed, t.released, t.dt = 0, 0, dt.Seconds()
	if len(t.blows) > 0 {
		t.pushing.last = t.set.pressureOf(t.s).Pushed
		t.takeBlows()
	}
	if t.Base() >= collide.FirstBody {
		t.rideBase()
		t.storeLayers()
	}
}

func (t *Tick) beginMove(env *environment, a *actor, now, dt Time) {
	t.attach(env, a, now, dt)
	t.inMove = true
	t.beginAttached(a)
}

// PredictMove is for a client's Sim, which is never stepped. It makes a character the only one, gives it
// a move among proxies, and sets the time to the move's end. The world and its bodies stay as they are.
func (sim *Sim) PredictMove(who *Character, move CharacterMove, proxies []Proxy) error {
	if who.ID == 0 || who.Set == nil || !who.Set.indexesValid(&who.State) {
		return fmt.Errorf("mover: character %d needs an id, a set and a state of that set", who.ID)
	}
	move.ID = who.ID
	if err := move.check(move.End()); err != nil {
		return err
	}
	if len(sim.characters) != 1 || sim.characters[0].id != who.ID {
		sim.rebuildCharacters([]Character{*who})
	}
	c := sim.characters[0]
	c.load(who)
	c.events, sim.now, sim.proxies = nil, move.End(), append(sim.proxies[:0], proxies...)
	if err := sim.distributeMoves([]CharacterMove{move}, sim.now); move.DT == 0 {
		return err
	}
	sim.scheduler.inputs = nil
	sim.stepCharacters(&Frame{DT: move.DT})
	sim.deliverAffects(move.DT)
	for _, w := range sim.scheduler.workers {
		w.pushes = w.pushes[:0]
	}
	sim.tick, sim.lastDT, sim.othersFresh = sim.tick+1, move.DT, false
	return nil
}

// Rebase moves and turns the character as a base would that went from one pose to another, with no collision.
func (s *State) Rebase(from, to geom.Pose) {
	position := to.Apply(from.Unapply(s.position))
	if from == to || !collide.InBounds(position) {
		return
	}
	if s.Grounded() {
		s.floor.Point = s.floor.Point.Add(position.Sub(s.position))
	}
	if s.position = position; from.Rotation != to.Rotation {
		forward := to.Rotation.Rotate(from.Rotation.Inverse().Rotate(s.forward))
		s.face(geom.Atan2(forward.Dot(s.up.Cross(s.east)), forward.Dot(s.east)))
	}
}
