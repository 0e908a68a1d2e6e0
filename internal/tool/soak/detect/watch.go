package soak

import (
	"fmt"
	"math/bits"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// What counts as a fault. docs/soak.md states these too.
const (
	// allowedOverlap, in cm, is the deepest overlap that passes.
	allowedOverlap = 0.1

	// Jitter is this many reversals among 32 ticks of one input, each between moves longer than leastShake cm.
	leastReversals, leastShake = 8, 0.01

	// A bot is stuck if in stuckSeconds of one input it moves under stuckWithin cm,
	// although it could go freeWay cm at no more than freeAngle degrees to that input.
	stuckSeconds, stuckWithin, freeWay, freeAngle = 0.5, 0.2, 20, 60
)

// watcher steps one bot, and judges each tick.
type watcher struct {
	*soak
	sim   *mover.Sim
	bot   *mover.Component
	ticks int

	input      mover.Input
	inputSince int
	moved      geom.Vec3 // in the last tick
	reversals  uint32    // a bit for each recent tick
	rest       stand     // where the bot has stayed, and since when
	footing    stand     // where it was last on the ground
}

func (s *soak) watch(spawn mover.Spawn) (*watcher, error) {
	w := &watcher{soak: s, sim: mover.NewSim(s.World.Clone(), mover.Options{})}
	var err error
	if w.bot, err = w.sim.Join(s.Set, spawn); err != nil {
		return nil, err
	}
	w.footing.position = w.bot.State().Position()
	return w, nil
}

func (w *watcher) found(kind Kind, format string, args ...any) *Finding {
	at := w.bot.State().Position()
	return &Finding{Kind: kind, Blame: kind.blame(), Position: gameVec(at), Detail: fmt.Sprintf(format, args...), end: at, ticks: w.ticks, began: w.ticks - 1}
}

func (w *watcher) tick(input mover.Input) (*Finding, error) {
	s := w.bot.State()
	from, teleports, wasGrounded := s.Position(), s.Teleports(), s.Grounded()
	w.bot.SetInput(input)
	if err := w.sim.Advance(w.step); err != nil {
		return nil, err
	}
	w.ticks++
	if s = w.bot.State(); s.Teleports() != teleports {
		from = s.Position()
	}
	if input != w.input || w.World.Moves(s.Floor().Body) {
		w.input, w.inputSince, w.reversals = input, w.ticks, 0
	}
	if f := w.checkSolids(from); f != nil {
		return f, nil
	}
	if f := w.checkFall(); f != nil {
		return f, nil
	}
	if f := w.checkJitter(s.Position().Sub(from), wasGrounded != s.Grounded()); f != nil {
		return f, nil
	}
	return w.checkStuck(), nil
}

func (w *watcher) checkSolids(from geom.Vec3) *Finding {
	s, now := w.bot.State(), w.sim.Now()
	for _, e := range w.bot.Events() {
		if e.Kind == mover.EventCrushed {
			return w.found(Crush, "there is no way out of piece %d", e.Body)
		}
	}
	if w.level.Crosses(from, s.Position(), now-w.step, now) {
		return w.found(Tunnel, "its centre passed through a triangle")
	}
	if s.Grounded() && s.Floor().Body == 0 {
		return nil // a navmesh only approximates the floor
	}
	if depth := w.level.Depth(s.Capsule(), now); depth > allowedOverlap {
		return w.found(Overlap, "it is %.2f cm into a triangle", depth)
	}
	return nil
}

func (w *watcher) checkFall() *Finding {
	s := w.bot.State()
	if s.Grounded() {
		w.footing = stand{w.ticks, s.Position()}
	}
	if s.Capsule().Bounds().Max.Z >= w.lowest {
		return nil
	}
	f := w.found(Fall, "it left the ground here, and fell out of the level")
	f.Position, f.began = gameVec(w.footing.position), max(w.footing.tick-1, 0)
	return f
}

// checkJitter counts the ticks in which the bot turns back, lands or leaves the ground.
func (w *watcher) checkJitter(moved geom.Vec3, footingChanged bool) *Finding {
	const back = -0.5 // cosine
	before, after := w.moved.Len(), moved.Len()
	if w.reversals <<= 1; footingChanged || min(before, after) > leastShake && moved.Dot(w.moved) < back*before*after {
		w.reversals |= 1
	}
	w.moved = moved
	// At a low tick rate, 32 ticks are long enough for that many hops.
	recent := w.reversals << max(32-w.ticksIn(0.55), 0)
	if bits.OnesCount32(recent) < leastReversals {
		return nil
	}
	f := w.found(Jitter, "it shakes by %.2f cm under one input", after)
	f.began = w.inputSince - 1
	return f
}

func (w *watcher) checkStuck() *Finding {
	at := w.bot.State().Position()
	if w.inputSince == w.ticks || at.Distance(w.rest.position) > stuckWithin {
		w.rest = stand{w.ticks, at}
	}
	if w.ticks-w.rest.tick != w.ticksIn(stuckSeconds) || !w.meansToMove() {
		return nil
	}
	if w.bot.Mode() == mover.Falling {
		return w.found(Stuck, "it hangs in the air, and never lands")
	}
	for angle := -freeAngle; angle <= freeAngle; angle += 5 {
		if way := geom.AxisAngle(geom.Vec3{Z: 1}, float64(angle)).Rotate(w.input.Move.Unit()); w.isFree(way) {
			return w.found(Stuck, "it does not move, although there is room at %d° to its input", angle)
		}
	}
	return nil
}

// meansToMove is false where the set holds the bot still on purpose, or might.
func (w *watcher) meansToMove() (means bool) {
	w.bot.Inspect(func(t *mover.Tick) {
		s := t.Settings()
		speed, leavesLedges := s.MaxWalkSpeed, s.CanWalkOffLedges
		if t.State().Crouched() {
			speed, leavesLedges = s.MaxWalkSpeedCrouched, leavesLedges && s.CanWalkOffLedgesWhenCrouching
		}
		walks := t.Mode() == mover.Walking && !w.input.Move.IsZero() && min(speed, s.MaxAcceleration) > freeWay && leavesLedges
		means = len(t.Moves()) == 0 && (walks || t.Mode() == mover.Falling && t.Gravity().Z < 0)
	})
	return means
}

func (w *watcher) isFree(way geom.Vec3) bool {
	const stride = 0.25 // cm; nothing between two such places can be over 0.001 cm into the path
	c := w.bot.State().Capsule()
	for range int(freeWay / stride) {
		if c.Center = c.Center.AddScaled(way, stride); w.level.Depth(c, w.sim.Now()) > 0 {
			return false
		}
	}
	return true
}
