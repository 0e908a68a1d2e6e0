package detect

import (
	"fmt"
	"math"
	"math/bits"

	"github.com/footwork-go/footwork/internal/soak/oracle"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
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
)

// track is what a Watcher remembers of one bot.
type track struct {
	*Watcher
	bot   *mover.Component
	index int

	at                        geom.Vec3
	moved, movedBefore        geom.Vec3 // in the latest tick, and in the one before
	shape, shapeBefore        world.Shape
	rotation                  geom.Quat
	turned, turnedBefore      geom.Vec3 // likewise: about this vector, by as far as that moves the shape's furthest point
	teleports                 int64
	grounded                  bool
	groundedChanged           bool
	intangible, wasIntangible bool // it has no shape, or has one and is in a mode that passes through the level
	crushed                   bool
	input                     mover.Input
	undisturbedSince          int         // the latest tick in which its input changed, or something had a right to move it
	clearAt                   int         // the latest tick that it ended with no overlap
	reversals                 uint32      // a bit for each recent tick
	apartAt                   int         // the latest tick in which it was in no other bot
	rest                      GroundPoint // where it has stayed, and since when
	lastGround                GroundPoint // where it was last on the ground
	groundPoints, airPoints   []GroundPoint
}

func (w *track) report(kind Kind, began int, format string, args ...any) {
	w.found = append(w.found, Fault{kind, w.index, w.at, fmt.Sprintf(format, args...), w.ticks, max(began, 0)})
}

// update takes in the latest tick.
func (w *track) update() {
	s := w.bot.State()
	if s.Teleports() != w.teleports {
		w.at, w.teleports, w.shape, w.rotation = s.Position(), s.Teleports(), s.Shape(), s.Rotation()
	}
	if w.shape, w.shapeBefore = s.Shape(), w.shape; s.Shaped() {
		turn := s.Rotation().Mul(w.rotation.Inverse())
		w.turned, w.turnedBefore = geom.V(turn.X, turn.Y, turn.Z).Scale(math.Copysign(2*w.shape.Half.Len(), turn.W)), w.turned
		w.rotation = s.Rotation()
	}
	w.at, w.moved, w.movedBefore = s.Position(), s.Position().Sub(w.at), w.moved
	w.grounded, w.groundedChanged = s.Grounded(), s.Grounded() != w.grounded
	w.intangible, w.wasIntangible = isIntangible(w.bot), w.intangible
	w.crushed = s.Crushed()
	for _, e := range w.bot.Events() {
		w.crushed = w.crushed || e.Kind == mover.EventCrushed
	}
	if input := w.bot.LastInput(); input != w.input || w.crushed || w.level.world.Moves(s.Floor().Body) {
		w.input, w.undisturbedSince = input, w.ticks
	}
}

// isIntangible reports whether a bot passes through the level on purpose. A plain capsule that is a ragdoll does not.
func isIntangible(c *mover.Component) bool {
	s := c.State()
	traits := c.Set().TraitsOf(s)
	return s.Shape().Kind == world.NoShape || traits.Intangible && (s.Shaped() || !traits.Ragdoll)
}

// checkSolids lets a crushed bot overlap what crushes it, but its centre must stay outside.
func (w *track) checkSolids() {
	s, now := w.bot.State(), w.Sim.Now()
	if w.intangible || w.wasIntangible {
		return
	}
	if w.passesThrough(w.at.Sub(w.moved), w.at) {
		w.report(Tunnel, w.ticks-1, "its centre passed through a triangle")
	} else if s.Shaped() && !w.crushed && w.shape.Half == w.shapeBefore.Half {
		tailBefore, noseBefore := oracle.SolidOf(w.shapeBefore).Ends()
		if tail, nose := oracle.SolidOf(w.shape).Ends(); tail != nose && (w.passesThrough(tailBefore, tail) || w.passesThrough(noseBefore, nose)) {
			w.report(Tunnel, w.ticks-1, "one of its ends passed through a triangle")
		}
	}
	if w.crushed {
		w.report(Crush, w.ticks-1, "a solid presses on it, and it has no room to give way")
		return
	}
	if s.Grounded() && s.Floor().Body == 0 {
		w.checkNavWalker()
	} else if depth := w.Solids.Depth(oracle.SolidOf(w.shape), now); depth <= allowedOverlap {
		w.clearAt = w.ticks
	} else if !w.bodyGivesWay(depth) {
		w.report(Overlap, w.ticks-1, "it is %.2f cm into a triangle", depth)
	}
}

// bodyGivesWay reports whether an overlap is only that of a rigid body which presses the bot against
// something, and which still has time to give way.
func (w *track) bodyGivesWay(depth float64) bool {
	const seconds = 0.25
	return depth < mover.BodyOverlap*w.bot.State().Radius() && w.ticks-w.clearAt <= w.level.TicksIn(seconds) &&
		w.Solids.WithoutBodies().Depth(oracle.SolidOf(w.shape), w.Sim.Now()) <= allowedOverlap
}

// passesThrough reports whether a point of the bot went through a triangle in the latest tick. A shape
// may be lower than a step, so it is allowed the way round that a step up or down takes.
func (w *track) passesThrough(from, to geom.Vec3) bool {
	s, now, solids := w.bot.State(), w.Sim.Now(), w.Solids
	before := now - w.level.step
	if crosses := solids.Crosses(from, to, before, now); !crosses || !s.Shaped() {
		return crosses
	}
	rise := to.Sub(from).Along(s.Up())
	if rise.Dot(s.Up()) > 0 {
		return solids.Crosses(from, from.Add(rise), before, before) || solids.Crosses(from.Add(rise), to, before, now)
	}
	return solids.Crosses(from, to.Sub(rise), before, now) || solids.Crosses(to.Sub(rise), to, now, now)
}

// stride returns about the furthest that the bot's surface moved in the latest tick.
func (w *track) stride() float64 {
	if h := w.shape.Half; isRound(w.bot.State()) && (!w.bot.State().Tilted() || w.shape.Kind == world.CapsuleShape && h.Z == h.X) {
		return w.moved.Len()
	}
	return w.moved.Len() + w.turned.Len()
}

// checkNavWalker looks only at pieces that move, since a navmesh only approximates the rest.
func (w *track) checkNavWalker() {
	if depth := w.Solids.MovingDepth(oracle.SolidOf(w.shape), w.Sim.Now()); depth > allowedOverlap {
		w.report(Overlap, w.ticks-1, "it is %.2f cm into a piece that moves", depth)
	}
}

// checkOtherBots looks for a bot that this one is inside. One that is merely within reach may
// jostle or block it, which is neither jitter nor being stuck.
func (w *track) checkOtherBots() {
	const crushReach = 10 // radii; a crush takes the room of all who are pressed together
	own, depth, excess, squeezed := w.bot.State().Proxy(0), 0.0, 0.0, w.crushed
	radius := w.bot.State().Radius()
	for _, t := range w.tracks {
		other := t.bot.State().Proxy(0)
		if t == w || own.Layers>>32&other.Layers == 0 || other.Layers>>32&own.Layers == 0 {
			continue
		}
		stride := max(w.stride(), t.stride())
		gap := oracle.Gap(oracle.SolidOf(w.shape), oracle.SolidOf(t.shape), max(freeDistance+2*stride, crushReach*radius))
		if gap < freeDistance+2*stride {
			w.undisturbedSince = w.ticks
		}
		if w.givesNoWay() && t.givesNoWay() || w.isSeated() || t.isSeated() {
			continue // they are meant to overlap
		}
		if squeezed = squeezed || t.crushed && gap < crushReach*radius; -gap-stride > excess {
			depth, excess = -gap, -gap-stride
		}
	}
	if squeezed || excess <= mergeDepth {
		w.apartAt = w.ticks
	} else if excess > radius || w.ticks-w.apartAt > w.level.TicksIn(mergeSeconds) {
		w.report(Merge, w.apartAt-1, "it is %.2f cm into another character", depth)
	}
}

func (w *track) givesNoWay() bool { return w.bot.Set().Settings().Immovable }
func (w *track) isSeated() bool   { return w.bot.Set().TraitsOf(w.bot.State()).Seated }

func (w *track) checkFall() {
	if w.grounded {
		w.lastGround = groundPointOf(w.ticks, w.bot.State())
	}
	if s := w.bot.State(); !w.intangible && (w.level.isUnder(w.shape, s.Up()) || !s.Shaped() && w.level.isUnder(w.shape, upright)) {
		w.report(Fall, w.lastGround.Tick-1, "it left the ground, and fell out of the level")
		w.found[len(w.found)-1].Position = w.lastGround.Position
	}
}

// isUnder reports whether all of a shape is under all of the level, for some way up.
func (l *Level) isUnder(shape world.Shape, up geom.Vec3) bool {
	return shape.Center.Dot(up)+oracle.SolidOf(shape).Extent(up) < l.bounds.Center().Dot(up)-l.bounds.Size().Dot(up.Abs())/2
}

func reverses(before, after geom.Vec3) bool {
	const back = -0.5 // cosine
	return min(before.Len(), after.Len()) > minShake && after.Dot(before) < back*before.Len()*after.Len()
}

// checkJitter counts the ticks in which the bot turns back, lands or leaves the ground, or rocks on the spot.
func (w *track) checkJitter() {
	if w.undisturbedSince == w.ticks {
		w.reversals = 0
	}
	shake := w.moved.Len()
	rocks := shake < min(w.turned.Len(), stuckWithin) && reverses(w.turnedBefore, w.turned)
	if rocks {
		shake = w.turned.Len()
	}
	if w.reversals <<= 1; w.groundedChanged || rocks || reverses(w.movedBefore, w.moved) {
		w.reversals |= 1
	}
	// At a low tick rate, 32 ticks are long enough for that many hops.
	if recent := w.reversals << max(32-w.level.TicksIn(0.55), 0); bits.OnesCount32(recent) >= minReversals {
		w.report(Jitter, w.undisturbedSince-1, "it shakes by %.2f cm under one input", shake)
	}
}
