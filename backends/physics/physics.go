// Package physics steps a Sim for an outside physics engine that owns the clock, as Chaos does for
// Unreal's Mover.
//
// Give the Sim that engine in [mover.Options.Physics]. Call [Liaison.Step] at each of the engine's fixed
// steps, in place of stepping its bodies: the Sim gives the engine the characters' shapes and forces,
// has it step, and then moves the characters among its bodies. The liaison keeps no time of its own,
// so to draw, tell it how far the engine's clock is into the next step.
//
// An engine that rewinds, to put a late input or a server's state right, changes what
// [Liaison.Saved] returns and calls [Liaison.Resimulate].
//
// A [Liaison] belongs to the goroutine that owns its Sim.
package physics

import (
	"errors"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/backends/internal/blend"
	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// MaxHistory bounds [Options.History].
const MaxHistory = 10_000

// Options tune a [Liaison]. The zero Options will do.
type Options struct {
	// TickRate is the engine's steps a second, from 1 to 1000. Zero is 60.
	TickRate float64
	// History is how many of the latest ticks can be stepped again. Each costs a snapshot and a frame.
	History int
	// AfterTick is given the frame that has just been stepped, and whether that was not the first time.
	// It must not keep the frame.
	AfterTick func(f *mover.Frame, again bool)
}

// Liaison drives a Sim by a physics engine's steps.
type Liaison struct {
	sim    *mover.Sim
	period mover.Time
	after  func(*mover.Frame, bool)

	ring       []savedTick
	first, end int64 // the ticks that it has
	poses      blend.Poses
	events     []mover.Event
}

// savedTick is the state before a tick, and what came into it.
type savedTick struct {
	state mover.Snapshot
	frame mover.Frame
}

// New returns a liaison for a Sim.
func New(sim *mover.Sim, options Options) (*Liaison, error) {
	period, err := clock.Period(options.TickRate)
	if err != nil {
		return nil, fmt.Errorf("physics: %w", err)
	}
	if options.History < 0 || options.History > MaxHistory {
		return nil, fmt.Errorf("physics: a history of %d ticks cannot be kept; it must be from 0 to %d", options.History, MaxHistory)
	}
	return &Liaison{sim: sim, period: period, after: options.AfterTick, ring: make([]savedTick, options.History)}, nil
}

// Step takes one tick, of the engine's bodies and then of the characters. The error tells of an edit
// or a join that was left out; the tick has been taken all the same.
func (l *Liaison) Step() error {
	l.events = l.events[:0]
	if len(l.ring) == 0 {
		return l.step(l.sim.NextFrame(l.period), false)
	}
	tick := l.sim.Tick()
	if tick != l.end { // something else has stepped or restored the Sim
		l.first = tick
	}
	l.first, l.end = max(l.first, tick+1-int64(len(l.ring))), tick+1
	saved := l.at(tick)
	l.sim.Save(&saved.state)
	saved.frame.CopyFrom(l.sim.NextFrame(l.period))
	return l.step(&saved.frame, false)
}

func (l *Liaison) at(tick int64) *savedTick { return &l.ring[uint64(tick)%uint64(len(l.ring))] }

func (l *Liaison) step(f *mover.Frame, again bool) error {
	l.poses.Save(l.sim)
	err := l.sim.Step(f)
	l.events = slices.AppendSeq(l.events, l.sim.Events())
	if l.after != nil {
		l.after(f, again)
	}
	return err
}

// Saved returns the state that the Sim had when [mover.Sim.Tick] was tick, and the frame that it then
// stepped. Both are nil if that is not in the history. Change either, and then resimulate from that tick.
func (l *Liaison) Saved(tick int64) (*mover.Snapshot, *mover.Frame) {
	if tick < l.first || tick >= l.end || l.sim.Tick() != l.end {
		return nil, nil
	}
	return &l.at(tick).state, &l.at(tick).frame
}

// Resimulate takes the characters, the engine and the world back to a saved tick, and steps them to the
// present again. If they cannot go back, nothing changes. Otherwise the error is as for [Liaison.Step].
func (l *Liaison) Resimulate(from int64) error {
	state, _ := l.Saved(from)
	switch {
	case state == nil:
		return fmt.Errorf("physics: tick %d is not in the history, which has room for the latest %d", from, len(l.ring))
	case state.Tick != from:
		return fmt.Errorf("physics: the state that is saved for tick %d is of tick %d", from, state.Tick)
	}
	for tick := from; tick < l.end; tick++ {
		if l.at(tick).frame.DT != l.period {
			return fmt.Errorf("physics: the length of tick %d has been changed", tick)
		}
	}
	if err := l.sim.Restore(state); err != nil {
		return err
	}
	l.events = l.events[:0]
	var err error
	for tick := from; tick < l.end; tick++ {
		l.sim.Save(&l.at(tick).state)
		err = errors.Join(err, l.step(&l.at(tick).frame, true))
	}
	return err
}

// Events returns what happened in the latest Step, or in all the ticks of the latest Resimulate, until the next of either.
func (l *Liaison) Events() []mover.Event { return l.events }

// Pose returns where to draw a character when the engine's clock is a share, from 0 to 1, into its next step.
// That is between the two latest ticks, but never between the two ends of a teleport.
func (l *Liaison) Pose(c *mover.Component, share float64) mover.Pose {
	return l.poses.Character(l.sim, c, clamp(share))
}

// Animation describes a character as [Liaison.Pose] draws it.
func (l *Liaison) Animation(c *mover.Component, share float64) *animation.Data {
	return l.poses.Animation(l.sim, c, clamp(share), l.DrawTime(share))
}

// BodyPose is [Liaison.Pose] for a piece of the world or a ragdoll's limb. It reports whether that is there.
func (l *Liaison) BodyPose(id world.BodyID, share float64) (geom.Pose, bool) {
	return l.poses.Body(l.sim, id, clamp(share), l.DrawTime(share))
}

// Ragdoll appends a character's limbs as they are to be drawn, the pelvis first, or nothing if it is not a ragdoll.
func (l *Liaison) Ragdoll(id mover.ID, share float64, into []mover.Limb) []mover.Limb {
	return l.poses.Ragdoll(l.sim, id, clamp(share), into)
}

// DrawTime returns the time at which to draw platforms, so that they meet their riders.
func (l *Liaison) DrawTime(share float64) mover.Time {
	return max(l.sim.Now()-l.period+mover.Time(clamp(share)*float64(l.period)), 0)
}

// clamp takes a NaN for the latest tick.
func clamp(share float64) float64 {
	if share < 1 {
		return max(share, 0)
	}
	return 1
}
