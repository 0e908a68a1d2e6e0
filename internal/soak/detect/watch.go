package detect

import (
	"fmt"
	"math/bits"

	"github.com/footwork-go/footwork/internal/soak/oracle"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// What counts as a fault. docs/soak.md states these too.
const (
	// allowedOverlap, in cm, is the deepest overlap that passes.
	allowedOverlap = 0.1

	// Two bots have merged if for mergeSeconds they overlap by mergeDepth cm more than the faster
	// moves in a tick. That much is fair, since each sees where the other was a tick ago.
	mergeSeconds, mergeDepth = 0.25, 1

	// Jitter is this many reversals among 32 ticks of one input, each between moves longer than minShake cm.
	minReversals, minShake = 8, 0.01

	// A bot is stuck if in stuckSeconds of one input it moves under stuckWithin cm,
	// although it could go freeDistance cm at no more than freeAngle degrees to that input.
	stuckSeconds, stuckWithin, freeDistance, freeAngle = 0.5, 0.2, 20, 60
)

// track is what a Watcher remembers of one bot.
type track struct {
	*Watcher
	bot   *mover.Component
	index int

	at                 geom.Vec3
	moved, movedBefore geom.Vec3 // in the latest tick, and in the one before
	teleports          int64
	grounded           bool
	groundedChanged    bool
	crushed            bool
	input              mover.Input
	undisturbedSince   int         // the latest tick in which its input changed, or something had a right to move it
	reversals          uint32      // a bit for each recent tick
	apartAt            int         // the latest tick in which it was in no other bot
	rest               GroundPoint // where it has stayed, and since when
	lastGround         GroundPoint // where it was last on the ground
	groundPoints       []GroundPoint
}

func (w *track) report(kind Kind, began int, format string, args ...any) {
	w.found = append(w.found, Fault{kind, w.index, w.at, fmt.Sprintf(format, args...), w.ticks, max(began, 0)})
}

// update takes in the latest tick.
func (w *track) update() {
	s := w.bot.State()
	if s.Teleports() != w.teleports {
		w.at, w.teleports = s.Position(), s.Teleports()
	}
	w.at, w.moved, w.movedBefore = s.Position(), s.Position().Sub(w.at), w.moved
	w.grounded, w.groundedChanged = s.Grounded(), s.Grounded() != w.grounded
	w.crushed = s.Crushed()
	for _, e := range w.bot.Events() {
		w.crushed = w.crushed || e.Kind == mover.EventCrushed
	}
	if input := w.bot.LastInput(); input != w.input || w.crushed || w.level.world.Moves(s.Floor().Body) {
		w.input, w.undisturbedSince = input, w.ticks
	}
}

// checkSolids lets a crushed bot overlap what crushes it, but its centre must stay outside.
func (w *track) checkSolids() {
	s, now := w.bot.State(), w.Sim.Now()
	if w.level.Solids.Crosses(w.at.Sub(w.moved), w.at, now-w.level.step, now) {
		w.report(Tunnel, w.ticks-1, "its centre passed through a triangle")
	}
	if w.crushed {
		w.report(Crush, w.ticks-1, "a solid presses on it, and it has no room to give way")
		return
	}
	if s.Grounded() && s.Floor().Body == 0 {
		w.checkNavWalker()
	} else if depth := w.level.Solids.Depth(s.Capsule(), now); depth > allowedOverlap {
		w.report(Overlap, w.ticks-1, "it is %.2f cm into a triangle", depth)
	}
}

// checkNavWalker looks only at pieces that move, since a navmesh only approximates the rest.
func (w *track) checkNavWalker() {
	if depth := w.level.Solids.MovingDepth(w.bot.State().Capsule(), w.Sim.Now()); depth > allowedOverlap {
		w.report(Overlap, w.ticks-1, "it is %.2f cm into a piece that moves", depth)
	}
}

// checkOtherBots looks for a bot that this one is inside. One that is merely within reach may
// jostle or block it, which is neither jitter nor being stuck.
func (w *track) checkOtherBots() {
	const crushReach = 10 // radii; a crush takes the room of all who are pressed together
	own, depth, excess, squeezed := w.bot.State().Proxy(0), 0.0, 0.0, w.crushed
	for _, t := range w.tracks {
		other := t.bot.State().Proxy(0)
		if t == w || own.Layers>>32&other.Layers == 0 || other.Layers>>32&own.Layers == 0 {
			continue
		}
		gap, stride := oracle.Gap(own.Shape.Capsule(), other.Shape.Capsule()), max(w.moved.Len(), t.moved.Len())
		if gap < freeDistance+2*stride {
			w.undisturbedSince = w.ticks
		}
		if squeezed = squeezed || t.crushed && gap < crushReach*own.Shape.Capsule().Radius; -gap-stride > excess {
			depth, excess = -gap, -gap-stride
		}
	}
	if squeezed || excess <= mergeDepth {
		w.apartAt = w.ticks
	} else if excess > own.Shape.Capsule().Radius || w.ticks-w.apartAt > w.level.TicksIn(mergeSeconds) {
		w.report(Merge, w.apartAt-1, "it is %.2f cm into another character", depth)
	}
}

func (w *track) checkFall() {
	if w.grounded {
		w.lastGround = GroundPoint{w.ticks, w.at}
	}
	if w.bot.State().Capsule().Bounds().Max.Z < w.level.lowest {
		w.report(Fall, w.lastGround.Tick-1, "it left the ground, and fell out of the level")
		w.found[len(w.found)-1].Position = w.lastGround.Position
	}
}

// checkJitter counts the ticks in which the bot turns back, lands or leaves the ground.
func (w *track) checkJitter() {
	const back = -0.5 // cosine
	if w.undisturbedSince == w.ticks {
		w.reversals = 0
	}
	before, after := w.movedBefore.Len(), w.moved.Len()
	if w.reversals <<= 1; w.groundedChanged || min(before, after) > minShake && w.moved.Dot(w.movedBefore) < back*before*after {
		w.reversals |= 1
	}
	// At a low tick rate, 32 ticks are long enough for that many hops.
	if recent := w.reversals << max(32-w.level.TicksIn(0.55), 0); bits.OnesCount32(recent) >= minReversals {
		w.report(Jitter, w.undisturbedSince-1, "it shakes by %.2f cm under one input", after)
	}
}

func (w *track) checkStuck() {
	if w.undisturbedSince == w.ticks || w.at.Distance(w.rest.Position) > stuckWithin {
		w.rest = GroundPoint{w.ticks, w.at}
	}
	if w.ticks-w.rest.Tick != w.level.TicksIn(stuckSeconds) || !w.intendsToMove() {
		return
	}
	if w.bot.Mode() == mover.Falling {
		w.report(Stuck, w.rest.Tick-1, "it hangs in the air, and never lands")
		return
	}
	now := w.Sim.Now()
	for angle := -freeAngle; angle <= freeAngle; angle += 5 {
		// A way that a moving piece has only just cleared does not count.
		if direction := geom.AxisAngle(geom.Vec3{Z: 1}, float64(angle)).Rotate(w.input.Move.Unit()); w.isFree(direction, now) && w.isFree(direction, now-mover.Seconds(stuckSeconds/2)) {
			w.report(Stuck, w.rest.Tick-1, "it does not move, although there is room at %d° to its input", angle)
			return
		}
	}
}

// intendsToMove is false where the set holds the bot still on purpose, or might.
func (w *track) intendsToMove() (means bool) {
	w.bot.Inspect(func(t *mover.Tick) {
		s := t.Settings()
		speed, leavesLedges := s.MaxWalkSpeed, s.CanWalkOffLedges
		if t.State().Crouched() {
			speed, leavesLedges = s.MaxWalkSpeedCrouched, leavesLedges && s.CanWalkOffLedgesWhenCrouching
		}
		walks := t.Mode() == mover.Walking && !w.input.Move.IsZero() && min(speed, s.MaxAcceleration) > freeDistance && leavesLedges
		means = len(t.Moves()) == 0 && t.FloorVelocity().IsZero() && (walks || t.Mode() == mover.Falling && t.Gravity().Z < 0)
	})
	return means
}

func (w *track) isFree(direction geom.Vec3, at mover.Time) bool {
	const stride = 0.25 // cm; nothing between two such places can be over 0.001 cm into the path
	c := w.bot.State().Capsule()
	c.Radius += mover.Skin / 2 // a move keeps its distance, so a gap that fits more tightly is no way
	for range int(freeDistance / stride) {
		if c.Center = c.Center.AddScaled(direction, stride); w.level.Solids.Depth(c, at) > 0 {
			return false
		}
	}
	return true
}
