// Package standalone steps a Sim once a frame, by the game's own frame time, as
// Unreal does in a game with no network.
//
// Input acts at once and poses need no smoothing, but the path depends a little on the
// frame rate. For the same path on every machine, use package fixed.
//
// A [Liaison] belongs to the goroutine that owns its Sim.
package standalone

import (
	"slices"
	"time"

	"github.com/footwork-go/footwork/backends/internal/clock"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// shortestTick is 0.1 ms. A shorter frame is added to the next, since velocities that
// are worked out from so short a distance are mostly noise.
const shortestTick = mover.Second / 10_000

// Options tune a [Liaison]. The zero Options will do.
type Options struct {
	// MaxFrame is the longest frame that is simulated in full; the rest of a longer one
	// is dropped, so that a hitch does not fling characters. Zero is 250 ms, and it is
	// never more than [mover.MaxStep].
	MaxFrame time.Duration
	// AfterTick is given the frame that has just been stepped, to record or to react to.
	// It must not keep it.
	AfterTick func(*mover.Frame)
}

// Liaison drives a Sim by the game's frame time.
type Liaison struct {
	sim      *mover.Sim
	after    func(*mover.Frame)
	maxFrame mover.Time
	spare    mover.Time
	events   []mover.Event
	animator animation.Tracker
}

// New returns a liaison for a Sim.
func New(sim *mover.Sim, options Options) *Liaison {
	if options.MaxFrame <= 0 {
		options.MaxFrame = 250 * time.Millisecond
	}
	return &Liaison{sim: sim, after: options.AfterTick, maxFrame: min(max(clock.Time(options.MaxFrame), shortestTick), mover.MaxStep)}
}

// Update steps one tick as long as the time that has passed. Call it once a frame, after
// giving the characters their input. The error tells of an edit or a join that was left
// out; the tick has been taken all the same.
func (l *Liaison) Update(elapsed time.Duration) error {
	l.events = l.events[:0]
	if l.spare += clock.Time(elapsed); l.spare < shortestTick {
		return nil
	}
	frame := l.sim.NextFrame(min(l.spare, l.maxFrame))
	l.spare = 0
	err := l.sim.Step(frame)
	l.events = slices.AppendSeq(l.events, l.sim.Events())
	if l.after != nil {
		l.after(frame)
	}
	return err
}

// Events returns what happened in the latest Update, until the next.
func (l *Liaison) Events() []mover.Event { return l.events }

// Pose returns where to draw a character.
func (l *Liaison) Pose(c *mover.Component) mover.Pose { return c.Pose() }

// Animation describes a character as it is drawn.
func (l *Liaison) Animation(c *mover.Component) *animation.Data { return l.animator.Of(l.sim, c) }

// BodyPose returns where to draw a piece of the world or a ragdoll's limb, and whether it is there.
func (l *Liaison) BodyPose(id world.BodyID) (geom.Pose, bool) {
	if mover.LimbName(id) == "" {
		return l.sim.World().PoseAt(id, l.DrawTime())
	}
	m, there := l.sim.Bodies().Motion(id)
	return m.Pose, there
}

// Ragdoll appends a character's limbs as they are to be drawn, the pelvis first, or nothing if it is not a ragdoll.
func (l *Liaison) Ragdoll(id mover.ID, into []mover.Limb) []mover.Limb {
	if c := l.sim.Character(id); c != nil {
		return c.Ragdoll(into)
	}
	return into
}

// DrawTime returns the time at which to draw platforms, so that they meet their riders.
func (l *Liaison) DrawTime() mover.Time { return l.sim.Now() }
