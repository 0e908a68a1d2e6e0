package detect

import (
	"math"

	"github.com/footwork-go/footwork/internal/soak/oracle"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// A bot is stuck if in stuckSeconds of one input it moves under stuckWithin cm, although it could go
// freeDistance cm at no more than freeAngle degrees to the way that it wants to. A body that is not
// round must also have turned by under stuckTurn degrees; one that turns before it goes needs room for freeTurn.
const stuckSeconds, stuckWithin, freeDistance, freeAngle, stuckTurn, freeTurn = 0.5, 0.2, 20, 60, 2, 20

func (w *track) checkStuck() {
	s := w.bot.State()
	if w.undisturbedSince == w.ticks || w.at.Distance(w.rest.Position) > stuckWithin || !isRound(s) && turnTo(s, w.rest.Forward) > stuckTurn {
		w.rest = groundPointOf(w.ticks, s)
	}
	if w.ticks-w.rest.Tick != w.level.TicksIn(stuckSeconds) {
		return
	}
	hangs, walks, mayWalk := w.intent()
	if hangs {
		w.report(Stuck, w.rest.Tick-1, "it hangs in the air, and never lands")
		return
	}
	way, towards, turn := w.input.Move.Unit(), "its input", 0.0
	if mayWalk && (s.Shaped() || s.Up() != upright) {
		if went, turned := w.inTheOpen(); !went.IsZero() {
			way, towards, turn, walks = went, "the way that it would go in the open", turned, true
		}
	}
	if !walks {
		return
	}
	if !isRound(s) && math.Abs(turn) > stuckTurn {
		if w.isFree(geom.Vec3{}, math.Copysign(freeTurn, turn)) {
			w.report(Stuck, w.rest.Tick-1, "it does not turn, although there is room")
		}
		return
	}
	for angle := -freeAngle; angle <= freeAngle; angle += 5 {
		if w.isFree(geom.AxisAngle(s.Up(), float64(angle)).Rotate(way), 0) {
			w.report(Stuck, w.rest.Tick-1, "it does not move, although there is room at %d° to %s", angle, towards)
			return
		}
	}
}

// isRound reports whether a turn of yaw needs no room.
func isRound(s *mover.State) bool {
	shape := s.Shape()
	return shape.Kind != world.BoxShape && shape.Half.X == shape.Half.Y
}

// turnTo returns the degrees between the way that a bot faces and another.
func turnTo(s *mover.State, forward geom.Vec3) float64 { return geom.Acos(s.Forward().Dot(forward)) }

// intent says what a bot that does not move should be doing. It may walk if it has input, on the
// ground, and the set does not hold it still on purpose. It walks if its mode and settings say so too.
func (w *track) intent() (falls, walks, mayWalk bool) {
	w.bot.Inspect(func(t *mover.Tick) {
		if len(t.Moves()) > 0 || !t.FloorVelocity().IsZero() {
			return
		}
		s := t.Settings()
		speed, leavesLedges := s.MaxWalkSpeed, s.CanWalkOffLedges
		if t.State().Crouched() {
			speed, leavesLedges = s.MaxWalkSpeedCrouched, leavesLedges && s.CanWalkOffLedgesWhenCrouching
		}
		falls = t.Mode() == mover.Falling && (t.Gravity().Z < 0 || t.Gravity().Dot(t.Up()) < 0)
		mayWalk = (t.Mode() == mover.Walking || t.State().Grounded()) && !w.input.Move.IsZero() && leavesLedges
		walks = mayWalk && t.Mode() == mover.Walking && min(speed, s.MaxAcceleration) > freeDistance
	})
	return falls, walks, mayWalk
}

// inTheOpen asks the set where it wants to go, since one with a turning circle does not go where the
// input points. It steps a copy of the bot on a bare floor, and returns the way in which that sets off and
// the yaw by which it has turned before then. The way is zero if the copy stays, or changes its mode.
func (w *track) inTheOpen() (way geom.Vec3, turn float64) {
	const wide = 1e5 // cm
	start := w.bot.State()
	open, err := world.New(world.Piece{
		Mesh: world.BoxMesh(geom.Box{Min: geom.V(-wide, -wide, -100), Max: geom.V(wide, wide, 0)}),
		Pose: geom.Pose{Position: start.Feet().AddScaled(start.Up(), -max(start.Floor().Distance, mover.Skin)), Rotation: geom.Between(upright, start.Up())},
	})
	if err != nil {
		return way, 0
	}
	sim := mover.NewSim(open, mover.Options{})
	err = sim.Restore(&mover.Snapshot{Tick: w.Sim.Tick(), Time: w.Sim.Now(), Characters: []mover.Character{{ID: w.bot.ID(), Set: w.bot.Set(), State: *start}}})
	for tick := 0; err == nil && tick < w.level.TicksIn(2*stuckSeconds); tick++ {
		twin := sim.Character(w.bot.ID())
		twin.SetInput(w.input)
		if err = sim.Advance(w.level.step); twin.Mode() != w.bot.Mode() {
			break
		}
		went := twin.State().Position().Sub(start.Position()).Flatten(start.Up())
		if way.IsZero() && twin.Velocity().Len() == 0 {
			turn = geom.WrapDegrees(twin.State().Yaw() - start.Yaw())
		} else if way.IsZero() && went.Len() > minShake {
			way = went.Unit()
		}
		if went.Len() > freeDistance {
			return way, turn
		}
	}
	return geom.Vec3{}, 0
}

// isFree reports whether the bot has room to go freeDistance cm along a direction, and to turn by an angle.
// A way that a moving piece has only just cleared does not count.
func (w *track) isFree(direction geom.Vec3, turn float64) bool {
	const strides = 80 // between two that are 0.25 cm apart, nothing can be over 0.001 cm into a capsule's path
	s, now := w.bot.State(), w.Sim.Now()
	shape, step := s.Shape(), geom.AxisAngle(s.Up(), turn/strides)
	for range strides {
		shape.Center, shape.Forward, shape.Up = shape.Center.AddScaled(direction, float64(freeDistance)/strides), step.Rotate(shape.Forward), step.Rotate(shape.Up)
		solid := oracle.SolidOf(shape).Widened(mover.Skin / 2) // a move keeps its distance, so a gap that fits more tightly is no way
		if w.Solids.Depth(solid, now) > 0 || w.Solids.MovingDepth(solid, now-mover.Seconds(stuckSeconds/2)) > 0 {
			return false
		}
	}
	return true
}
