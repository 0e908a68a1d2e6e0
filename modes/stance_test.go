package modes_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
)

func TestAForcedCrouchEndsAsSoonAsThereIsRoom(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, ""), hz, at(0, 0, standing), floor(), box(v(200, -500, 130), v(600, 500, 400)))
		s.Hold(mover.Crouch, true)
		s.Head(0)
		timeTo(s, 300, 5)
		s.Hold(mover.Crouch, false)
		s.Tap(mover.Jump)
		for _, state := range s.Run(3) {
			x, halfHeight := state.Position().X, state.HalfHeight()
			if x < 633 && halfHeight != 60 || x > 634+2*300/hz && halfHeight != 88 || !state.Grounded() {
				t.Fatalf("%s with half-height %g at x=%g", s.Mode(), halfHeight, x)
			}
		}
		if s.Position().X() < 1000 {
			t.Errorf("stuck at %v", s.Position())
		}
	})
}

func TestCrouchingKeepsTheFeetOnTheGroundAndTheCentreInTheAir(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, stick := range []float64{0, 1} {
			s := movertest.Start(t, plain(t, ""), hz, at(0, 0, standing), floor())
			s.Move(mgl64.Vec3{stick, 0, 0})
			for tick := range 100 {
				s.Hold(mover.Crouch, tick/10%2 == 1)
				near(t, "feet", s.Step().Feet().Z, 2.15, 0.01)
				near(t, "half-height", s.State().HalfHeight(), 88-28*float64(tick/10%2), 0)
			}
		}
		s := movertest.Start(t, plain(t, "gravity_scale: 0"), hz, at(0, 0, 500))
		s.Hold(mover.Crouch, true)
		near(t, "centre", s.Wait(0.1).Position().Z, 500, 0)
		near(t, "half-height", s.State().HalfHeight(), 60, 0)
	})
}

func TestTheSlideBoostsSlowsAndCoolsDown(t *testing.T) {
	spawn := at(0, 0, standing)
	spawn.Velocity = mgl64.Vec3{585, 0, 0}
	s := movertest.Start(t, cmc(t, ""), 60, spawn, floor())
	s.Head(0)
	s.Hold(mover.Crouch, true)
	near(t, "speed after the boost", s.Wait(0.2).Velocity().X, 800, 0.01)
	for s.Mode() == "sliding" {
		s.Step()
	}
	near(t, "time", s.Sim.Now().Seconds(), 1.4, 0.04)
	near(t, "distance", s.Position().X(), 748, 10)

	s.Hold(mover.Crouch, false)
	s.Wait(0.4)
	s.Hold(mover.Crouch, true)
	if s.Step(); s.Mode() != mover.Walking {
		t.Errorf("%s again within the cooldown", s.Mode())
	}
	s.Hold(mover.Crouch, false)
	s.Wait(0.4)
	s.Hold(mover.Crouch, true)
	if s.Step(); s.Mode() != "sliding" {
		t.Errorf("%s after the cooldown", s.Mode())
	}
}

func TestASlideTakesItsSpeedFromTheSlope(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for degrees, speed := range map[float64]float64{25: 650, 40: 800} {
			s := movertest.Start(t, cmc(t, ""), hz, onSlope(t, degrees), slope(degrees))
			s.Head(180)
			s.Wait(0.5)
			s.Hold(mover.Crouch, true)
			near(t, "speed", s.Wait(3).Velocity().Len(), speed, 0.01)
		}
	})
}

func TestBothRotationModesTurnAtTheirRate(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for settings, want := range map[string][2]float64{
			"":                                      {0, 0},
			"orient_rotation_to_movement: true":     {36, 90},
			"use_controller_desired_rotation: true": {-36, -120},
			"use_controller_rotation_yaw: true":     {-120, -120},
			"orient_rotation_to_movement: true, rotation_rate: -1": {90, 90},
		} {
			s := movertest.Start(t, plain(t, settings), hz, at(0, 0, standing), floor())
			s.Head(90)
			s.Look(-120, 0)
			near(t, settings+": yaw after 0.1 s", s.Wait(0.1).Yaw(), want[0], 1e-6)
			near(t, settings+": yaw at the end", s.Wait(1).Yaw(), want[1], 1e-6)
		}
	})
}

func TestSmoothWalkingTurnsWithoutOvershootAndLetsGoOfWalls(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		set := cmc(t, "settings: {orient_rotation_to_movement: true}\nmodes: {walking: {type: smooth_walking}}")
		s := movertest.Start(t, set, hz, at(0, 0, standing), floor(), box(v(-500, 1500, 0), v(500, 1600, 400)))
		s.Head(90)
		yaw := 0.0
		for _, state := range s.Run(4) {
			if state.Yaw() < yaw-1e-9 || state.Yaw() > 90+1e-9 {
				t.Fatalf("yaw went from %g to %g", yaw, state.Yaw())
			}
			yaw = state.Yaw()
		}
		near(t, "yaw", yaw, 90, 1e-9)
		s.Head(-90)
		if speed := s.Wait(0.3).Velocity().Y; speed > -200 {
			t.Errorf("0.3 s after turning from the wall, the speed is %g", speed)
		}
	})
}
