// Package fixed steps a Sim in ticks of one length, whatever the frame rate, so that
// the same input gives the same path on every machine. It suits most games, and servers.
//
// Each frame, give the characters their input, call [Liaison.Update] and draw
// [Liaison.Pose]. Of the frames between two ticks the latest stick and look count, and a
// press counts once however short it was. What is drawn is up to one tick old.
//
// A [Liaison] belongs to the goroutine that owns its Sim.
package fixed

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/footwork-go/footwork/backends/internal/blend"
	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Options tune a [Liaison]. The zero Options will do.
type Options struct {
	// TickRate is in ticks a second, from 1 to 1000. Zero is 60.
	TickRate float64
	// MaxCatchUp is the most time that one Update simulates, rounded up to whole ticks.
	// The rest is dropped, so that a slow machine slows the game instead of falling ever
	// further behind. Zero is 250 ms.
	MaxCatchUp time.Duration
	// BeforeTick is the place for whatever must act on every tick, such as a bot's input
	// or a platform's pose.
	BeforeTick func()
	// AfterTick is given the frame that has just been stepped, to record or to react to.
	// It must not keep it.
	AfterTick func(*mover.Frame)
}

// Liaison drives a Sim at a fixed rate.
type Liaison struct {
	sim       *mover.Sim
	options   Options
	period    mover.Time
	remainder mover.Time // since the latest tick was due
	maxTicks  int64
	dropped   int64
	poses     blend.Poses // from before the latest tick
	events    []mover.Event
}

// New returns a liaison for a Sim.
func New(sim *mover.Sim, options Options) (*Liaison, error) {
	period, err := clock.Period(options.TickRate)
	if err != nil {
		return nil, fmt.Errorf("fixed: %w", err)
	}
	if options.MaxCatchUp <= 0 {
		options.MaxCatchUp = 250 * time.Millisecond
	}
	const week = 7 * 24 * time.Hour // as good as no cap
	maxTicks := int64((clock.Time(min(options.MaxCatchUp, week)) + period - 1) / period)
	return &Liaison{sim: sim, options: options, period: period, maxTicks: maxTicks}, nil
}

// Update steps the ticks that have come due in the time that has passed, which may be
// none. The error tells of edits or joins that were left out; the ticks have been taken
// all the same.
func (l *Liaison) Update(elapsed time.Duration) (err error) {
	l.events = l.events[:0]
	l.remainder += clock.Time(elapsed)
	due := int64(l.remainder / l.period)
	l.remainder %= l.period // only whole ticks are given up, so what is drawn between two never goes back
	l.dropped += max(due-l.maxTicks, 0)
	for due = min(due, l.maxTicks); due > 0; due-- {
		err = errors.Join(err, l.tick(due == 1))
	}
	return err
}

func (l *Liaison) tick(last bool) error {
	if l.options.BeforeTick != nil {
		l.options.BeforeTick()
	}
	if last {
		l.poses.Save(l.sim)
	}
	frame := l.sim.NextFrame(l.period)
	err := l.sim.Step(frame)
	l.events = slices.AppendSeq(l.events, l.sim.Events())
	if l.options.AfterTick != nil {
		l.options.AfterTick(frame)
	}
	return err
}

// Events returns what happened in all the ticks of the latest Update, until the next.
func (l *Liaison) Events() []mover.Event { return l.events }

// Pose returns where to draw a character: between its two latest ticks, but never
// between the two ends of a teleport.
func (l *Liaison) Pose(c *mover.Component) mover.Pose {
	return l.poses.Character(l.sim, c, l.share())
}

// Animation describes a character as it is drawn.
func (l *Liaison) Animation(c *mover.Component) *animation.Data {
	return l.poses.Animation(l.sim, c, l.share(), l.DrawTime())
}

func (l *Liaison) share() float64 { return float64(l.remainder) / float64(l.period) }

// BodyPose returns where to draw a piece of the world or a ragdoll's limb, and whether it is there.
func (l *Liaison) BodyPose(id world.BodyID) (geom.Pose, bool) {
	return l.poses.Body(l.sim, id, l.share(), l.DrawTime())
}

// Ragdoll appends a character's limbs as they are to be drawn, the pelvis first, or nothing if it is not a ragdoll.
func (l *Liaison) Ragdoll(id mover.ID, into []mover.Limb) []mover.Limb {
	return l.poses.Ragdoll(l.sim, id, l.share(), into)
}

// DrawTime returns the time at which to draw platforms, so that they meet their riders.
func (l *Liaison) DrawTime() mover.Time {
	return max(l.sim.Now()-l.period+l.remainder, 0)
}

// Dropped returns how many ticks have been given up to [Options.MaxCatchUp] so far.
func (l *Liaison) Dropped() int64 { return l.dropped }
