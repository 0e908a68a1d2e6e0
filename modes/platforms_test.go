package modes_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func poseOf(s *movertest.Scene, body world.BodyID) geom.Pose {
	pose, _ := s.Sim.World().PoseAt(body, s.Sim.Now())
	return pose
}

func TestARiderKeepsItsGapOnALift(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, speed := range []float64{300, 1000, 5000} {
			s := movertest.Start(t, plain(t, ""), hz, at(0, 0, standing), moving(box(v(-200, -200, -20), v(200, 200, 0)), v(0, 0, 1000), speed))
			for tick, state := range s.Run(60) {
				if gap := state.Feet().Z - poseOf(s, 1).Position.Z; state.Floor().Body != 1 || gap < 2.1 || gap > 2.2 {
					t.Fatalf("%g cm/s, tick %d: %s with a gap of %g", speed, tick, s.Mode(), gap)
				}
			}
		}
	})
}

func TestARiderCirclesWithATurntable(t *testing.T) {
	disc := box(v(-500, -500, -20), v(500, 500, 0))
	disc.Motion.Spin = 90
	withEveryBody(t, func(t *testing.T, hz float64) {
		for settings, yaw := range map[string]float64{"": 45, "ignore_base_rotation: true": 0} {
			s := movertest.Start(t, plain(t, settings), hz, at(300, 0, standing), disc)
			state := s.Wait(60.5)
			near(t, "distance from where the disc has taken it", state.Position().Distance(v(300*geom.Cos(45), 300*geom.Sin(45), standing)), 0, 0.1)
			near(t, "yaw", state.Yaw(), yaw, 0.001)
			s.Tap(mover.Jump)
			near(t, "speed thrown off", s.Step().Velocity().Flatten(v(0, 0, 1)).Len(), 471.24, 0.1)
		}
	})
}

func TestAJumpOnAPlatformComesDownWhereItLeft(t *testing.T) {
	train := moving(box(v(-1000, -500, -20), v(1000, 500, 0)), v(40000, 0, 0), 400)
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, ""), hz, at(0, 0, standing), train)
		for range 5 {
			s.Tap(mover.Jump)
			near(t, "speed in the air", s.Wait(0.5).Velocity().X, 400, 1e-6)
			near(t, "place on the platform", s.Wait(1).Position().X-poseOf(s, 1).Position.X, 0, 0.01)
		}
		s = movertest.Start(t, plain(t, "impart_base_velocity_x: false"), hz, at(0, 0, standing), train)
		s.Tap(mover.Jump)
		near(t, "speed in the air with nothing imparted", s.Wait(0.5).Velocity().X, 0, 0)
	})
}

func TestAMovingWallPushesAtAnySpeed(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, speed := range []float64{100, 1000, 4000} {
			s := movertest.Start(t, plain(t, ""), hz, at(100, 0, standing), floor(), moving(box(v(-10, -500, 0), v(0, 500, 300)), v(20000, 0, 0), speed))
			near(t, "distance from the wall", s.Wait(2).Position().X-poseOf(s, 2).Position.X, 34, margin)
			near(t, "height", s.Position().Z(), standing, 0.01)
		}
	})
}

func TestARisingLiftCatchesAFaller(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, speed := range []float64{300, 4000} {
			spawn := at(0, 0, 1000)
			spawn.Velocity = mgl64.Vec3{0, 0, -2000}
			s := movertest.Start(t, plain(t, ""), hz, spawn, moving(box(v(-200, -200, -20), v(200, 200, 0)), v(0, 0, 20000), speed))
			near(t, "gap", s.Wait(2).Feet().Z-poseOf(s, 1).Position.Z, 2.15, 0.3)
		}
	})
}

func TestBeingCrushedIsAnEventAndPushesNobodyThroughTheFloor(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, ""), hz, at(0, 0, standing), floor(), moving(box(v(-2000, -2000, 300), v(2000, 2000, 900)), v(0, 0, -200), 200))
		for _, state := range s.Run(2) {
			near(t, "height", state.Feet().Z, 0, margin)
		}
		if len(s.Seen(mover.EventCrushed)) == 0 {
			t.Error("no event")
		}
	})
}

func TestPiecesComeGoAndArePosedWhileRunning(t *testing.T) {
	s := movertest.Start(t, plain(t, ""), 60, at(0, 0, 500+standing), floor(), box(v(-100, -100, 480), v(100, 100, 500)))
	s.Wait(1)
	raft := box(v(-100, -100, 180), v(100, 100, 200))
	raft.Motion.Posed = true
	id := s.Sim.Edit(world.Edit{Add: &raft})
	s.Sim.Edit(world.Edit{Body: 2, Remove: true})
	near(t, "height on the new piece", s.Wait(2).Feet().Z, 200, margin)
	for i := range 60 {
		s.Sim.Edit(world.Edit{Body: id, Pose: &geom.Pose{Position: v(5*float64(i+1), 0, 0)}})
		s.Step()
	}
	near(t, "distance carried", s.Position().X(), 300, 1e-6)
}

func TestAJumpFromALiftIsAsHighAsOneFromTheGround(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, speed := range []float64{-2000, -1000, -300, 300, 1000, 4000} {
			lift := moving(box(v(-200, -200, -20), v(200, 200, 0)), v(0, 0, 100*speed), math.Abs(speed))
			s, top := movertest.Start(t, plain(t, ""), hz, at(0, 0, standing), lift), 0.0
			s.Wait(0.2)
			s.Tap(mover.Jump)
			for _, state := range s.Run(0.8) {
				top = max(top, state.Position().Z-standing-poseOf(s, 1).Position.Z)
			}
			near(t, fmt.Sprintf("height over a lift at %g cm/s", speed), top, 127.55, 0.1)
		}
	})
}

func TestAJumpThatIsCutKeepsTheSpeedOfItsLift(t *testing.T) {
	height := func(speed float64) (top float64) {
		lift := moving(box(v(-200, -200, -20), v(200, 200, 0)), v(0, 0, 9000), speed)
		s := movertest.Start(t, plain(t, "jump_cut_multiplier: 0.4"), 60, at(0, 0, standing), lift)
		s.Wait(0.2)
		s.Tap(mover.Jump)
		for _, state := range s.Run(0.5) {
			top = max(top, state.Position().Z-standing-poseOf(s, 1).Position.Z)
		}
		return top
	}
	near(t, "height over the lift", height(600), height(0.001), 0.1)
}

func TestWalkingOffAPlatformLosesNoneOfItsTravel(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, speed := range []float64{-400, 400, 1500} {
			s := movertest.Start(t, plain(t, "air_control: 0"), hz, at(0, 0, standing), moving(box(v(-300, -300, -20), v(400, 300, 0)), v(100*speed, 0, 0), math.Abs(speed)))
			s.Head(0)
			last := s.Wait(0.5).Position().X
			for s.Grounded() {
				x := s.Step().Position().X
				near(t, "speed over the ground", (x-last)*hz, 600+speed, 0.01)
				last = x
			}
		}
	})
}

func TestAWalkerCanJumpInTheTickOfATeleport(t *testing.T) {
	for height, jumps := range map[float64]int{standing: 1, 88: 1, 300: 0} {
		s := movertest.Start(t, plain(t, ""), 60, at(0, 0, standing), floor())
		s.Teleport(mgl64.Vec3{500, 0, height})
		s.Tap(mover.Jump)
		if s.Step(); len(s.Seen(mover.EventJumped)) != jumps {
			t.Errorf("put at a height of %g, it is %s at %v", height, s.Mode(), s.Position())
		}
	}
}
