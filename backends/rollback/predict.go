package rollback

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/netcode"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// prediction is a client's own Sim. It starts from the last state that the server
// confirmed, and its world has every edit from before then.
type prediction struct {
	sim           *mover.Sim
	confirmed     netcode.Snapshot // without its proxy states; its net frame is 0 until there is one
	confirmedTick int64
	stale         bool             // a control message has come for a tick that was already stepped
	maxTicksAhead int64            // how many ticks it may run past the confirmed one
	history       []mover.Snapshot // a ring, by tick
	earliest      int64            // the first tick in it that belongs to the present timeline
	steps         int64            // ever
	frame         mover.Frame
	courses       courses
	bodyIDs       []world.BodyID
	common        [2]physics.Snapshot // the bodies that both a guess and the truth have
}

// predict steps up to the present, and goes back first if the server disagrees.
func (c *Client) predict() {
	due := c.match.TickAt(c.clocks.predicted)
	c.unpackParcels(due)
	s := c.confirmable(due)
	if most := c.match.Ticks(snapThreshold) + 1; due-c.sim.Tick() <= most || c.confirmed.NetFrame == 0 {
		c.stepUntil(due)
	} else if s != nil && c.match.NetFrameTick(s.NetFrame) > c.sim.Tick() { // it has slept, and starts from the snapshot
		due = min(due, c.match.NetFrameTick(s.NetFrame)+c.match.Ticks(c.clocks.lead())+most)
	} else {
		due = c.sim.Tick() + most
		c.stepUntil(due)
	}
	if s == nil && !c.stale {
		return
	}
	wrong := s != nil && !c.matchesPrediction(s)
	if !wrong && !c.stale {
		c.confirm(s)
		c.drainEdits(c.confirmedTick, nil)
		c.placeTracked()
		c.stepUntil(due)
		return
	}
	c.savePosesBeforeRollback(s)
	c.saveBodiesBeforeRollback(s)
	reached, joined := c.sim.Tick(), c.confirmed.NetFrame != 0
	if c.rollBack(s); joined {
		c.stats.Replayed += max(reached-c.confirmedTick, 0)
	}
	c.stepUntil(due)
	c.smoothBodies()
	c.smoothCorrections()
}

// confirmable returns the newest snapshot that is new, is not of a tick still to come, and
// has had all the control messages that lead up to it. It may return nil.
func (c *Client) confirmable(due int64) *netcode.Snapshot {
	for _, s := range slices.Backward(c.in.snapshots) {
		if s.NetFrame <= c.confirmed.NetFrame {
			break
		}
		if s.ControlBytes <= c.in.controlStream.Read && !c.waitsForParcel(s) && (c.match.NetFrameTick(s.NetFrame) <= max(due, c.sim.Tick()) || c.confirmed.NetFrame == 0) {
			return s
		}
	}
	return nil
}

// matchesPrediction compares a snapshot with the prediction for its tick, and reports a correction.
func (c *Client) matchesPrediction(s *netcode.Snapshot) bool {
	tick := c.match.NetFrameTick(s.NetFrame)
	if c.confirmed.NetFrame == 0 || tick > c.sim.Tick() || s.Self != c.confirmed.Self {
		return false
	}
	predicted := slotOf(c.history, tick).Characters
	same := len(predicted) == len(s.Exact)
	for i := range s.Exact {
		actual := &s.Exact[i]
		guess := netcode.Find(predicted, actual.ID)
		if guess == nil {
			same = false
		} else if d, differs := difference(guess, actual); differs {
			if same = false; actual.ID == s.Self {
				c.corrected(Correction{Tick: tick, Field: d.Field, Predicted: d.A, Actual: d.B, Distance: guess.State.Position().Distance(actual.State.Position())})
			}
		} else if actual.Input != c.confirmed.FindExact(actual.ID).Input {
			same = false
		}
	}
	return c.bodiesMatch(tick, slotOf(c.history, tick).Bodies, s.Bodies.Predicted) && same && slices.Equal(s.Bodies.Sets, c.confirmed.Bodies.Sets)
}

func difference(a, b *mover.Character) (mover.Difference, bool) {
	if a.Set != b.Set {
		return mover.Difference{Field: "set", A: a.Set.Name(), B: b.Set.Name()}, true
	}
	return a.Set.Diff(&a.State, &b.State)
}

func (c *Client) corrected(correction Correction) {
	if c.stats.Corrections++; c.options.OnCorrection != nil {
		c.options.OnCorrection(correction)
	}
}

// confirm makes a snapshot the start of the prediction, and lets go of all before it but the edits.
func (c *Client) confirm(s *netcode.Snapshot) {
	if s.Self != c.confirmed.Self {
		c.events.predicted = c.events.predicted[:0]
	}
	bodies := netcode.Bodies{Predicted: c.confirmBodies(s.Bodies.Predicted), Sets: append(c.confirmed.Bodies.Sets[:0], s.Bodies.Sets...)}
	c.sim.UseSurfacesOf(bodies.Sets)
	c.confirmed = netcode.Snapshot{NetFrame: s.NetFrame, Self: s.Self, Exact: append(c.confirmed.Exact[:0], s.Exact...), Bodies: bodies}
	c.confirmedTick = c.match.NetFrameTick(s.NetFrame)
	c.in.respawns.drain(c.confirmedTick, nil)
	c.in.swaps.drain(c.confirmedTick, nil)
	c.in.commands.drain(c.confirmedTick, nil)
	c.in.bodyCommands.drain(c.confirmedTick, nil)
	c.events.confirm(c.confirmedTick, c.match)
}

// rollBack takes the Sim to a snapshot, or if that is nil to the one last confirmed.
func (c *Client) rollBack(s *netcode.Snapshot) {
	from := int64(math.MinInt64)
	if c.confirmed.NetFrame != 0 {
		from = c.confirmedTick
		world.Editor{World: c.sim.World()}.Rewind(c.match.TimeOf(from))
	}
	c.events.markUnconfirmed()
	if s != nil {
		c.confirm(s)
		c.redoEdits(from, c.confirmedTick)
	}
	if c.stale = false; c.confirmed.NetFrame == 0 {
		return
	}
	start := mover.Snapshot{Tick: c.confirmedTick, Time: c.match.TimeOf(c.confirmedTick), Characters: c.confirmed.Exact, Bodies: c.confirmed.Bodies.Predicted}
	if err := c.sim.Restore(&start); err != nil {
		c.conn.Err = fmt.Errorf("%w: %w", ErrClosed, err)
	}
	c.earliest = c.confirmedTick
	c.sim.Save(slotOf(c.history, c.confirmedTick))
	c.placeTracked()
}

func (c *Client) stepUntil(due int64) {
	for c.confirmed.NetFrame != 0 && c.conn.Err == nil && c.sim.Tick() < min(due, c.confirmedTick+c.maxTicksAhead) {
		tick, f := c.sim.Tick(), &c.frame
		*f = mover.Frame{
			DT: c.match.Period, Edits: c.appendPoses(append(f.Edits[:0], c.in.edits.at(tick)...), tick),
			Joins: respawns(c.sim, c.in.respawns.at(tick)), Swaps: c.in.swaps.at(tick), Commands: c.in.commands.at(tick), BodyCommands: c.in.bodyCommands.at(tick),
			Inputs: f.Inputs[:0], Proxies: c.predictProxies(tick, f.Proxies[:0]),
		}
		for i := range c.confirmed.Exact {
			who := &c.confirmed.Exact[i]
			in := &who.Input // the others are thought to go on as they were
			if who.ID == c.confirmed.Self {
				in = c.inputs.at(tick)
			}
			f.Inputs = append(f.Inputs, mover.CharacterInput{ID: who.ID, Input: *in})
		}
		_ = c.sim.Step(f) // an edit that fails does so on the server too
		c.sim.Save(slotOf(c.history, tick+1))
		c.steps++
		if player := c.Player(); player != nil {
			for _, e := range player.Events() {
				c.events.report(e, c.match)
			}
		}
	}
}

// maxExtrapolation is how long the others are thought to keep their velocity.
const maxExtrapolation = mover.Second / 3

// collisionRange, in cm, is how near another character must be for the prediction to collide with it.
const collisionRange = 1500

func (c *Client) mayCollide(other *netcode.ProxyState) (near bool) {
	feet := other.Feet()
	for who := range c.sim.Characters() {
		if who.ID() == other.ID {
			return false
		}
		near = near || who.State().Position().Sub(feet).LenSq() < collisionRange*collisionRange
	}
	return near
}

// predictProxies guesses where the characters that are only drawn will be at a tick's start.
func (c *Client) predictProxies(tick int64, into []mover.Proxy) []mover.Proxy {
	s := c.in.newest()
	seen, now := c.match.TimeOf(c.match.NetFrameTick(s.NetFrame)), c.match.TimeOf(tick)
	for _, proxy := range s.Proxies {
		if !c.mayCollide(proxy) {
			continue
		}
		b := proxy.Proxy()
		if exact := s.FindContact(b.ID); exact != nil {
			b.Shape.Center, b.Shape.Half, b.Shape.Forward, b.Shape.Up = exact.Center, exact.Half, exact.Forward, exact.Up
		}
		level := b.Velocity.Flatten(b.Up)
		ahead := min(max(now-seen, -maxExtrapolation), maxExtrapolation)
		carried := c.baseMotion(s, b.Base, (*mover.Component).Pose, func(id world.BodyID) (geom.Pose, bool) { return c.sim.World().PoseAt(id, now) })
		b.Shape.Center = carried.Apply(b.Shape.Center.AddScaled(level, ahead.Seconds()))
		b.Shape.Forward = cmp.Or(carried.Rotation.Rotate(b.Shape.Forward).Flatten(b.Shape.Up).Unit(), b.Shape.Forward)
		b.Moved = level.Scale(c.match.Period.Seconds())
		into = append(into, b)
	}
	return into
}
