package modes_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
)

func TestTheSlopeLimitHoldsForWalkingAndJumping(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		set := plain(t, "")
		for _, yaw := range []float64{0, 45} {
			s := movertest.Start(t, set, hz, at(0, 0, standing), floor(), ramp(44, 400))
			s.Head(yaw)
			near(t, "height after a 44° ramp", s.Wait(5).Feet().Z, 400, margin)
			for _, degrees := range []float64{46, 60, 80} {
				s := movertest.Start(t, set, hz, at(0, 0, standing), floor(), ramp(degrees, 400))
				s.Head(yaw)
				if gained := highestFeet(s, 5) - 2.15; gained >= 2 {
					t.Errorf("walked %.2f cm up %g° at yaw %g", gained, degrees, yaw)
				}
				for tick, state := range s.Run(5) {
					if state.Feet().Z > 200 || state.Grounded() && state.Feet().Z > 5 {
						t.Fatalf("%g°, yaw %g, tick %d: jumping got the feet to %v", degrees, yaw, tick, state.Feet())
					}
					s.Hold(mover.Jump, state.Grounded() && tick%2 == 0)
				}
				if jumps := len(s.Seen(mover.EventJumped)); jumps < 3 {
					t.Errorf("%g°, yaw %g: only %d jumps in 5 s, so it hung on the slope", degrees, yaw, jumps)
				}
			}
		}
	})
}

func TestStandingOnASlopeDoesNotCreep(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, degrees := range []float64{5, 30, 44} {
			s := movertest.Start(t, plain(t, ""), hz, onSlope(t, degrees), slope(degrees))
			start := s.Wait(0.5).Position()
			staysGrounded(t, s, 60)
			near(t, "creep", s.State().Position().Distance(start), 0, 0.01)
		}
	})
}

func TestUphillIsAsFastAsDownhill(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, ""), hz, onSlope(t, 20), slope(20))
		var first geom.Vec3
		slowest, fastest := math.Inf(1), 0.0
		for tick := range int(11 * 4 * hz) {
			before := s.State().Position()
			s.Head(90 * float64(tick) / hz)
			if after := s.Step().Position(); tick+1 == int(4*hz) {
				first = after
			} else if tick > int(4*hz) {
				speed := after.Sub(before).Flatten(v(0, 0, 1)).Len()
				slowest, fastest = min(slowest, speed), max(fastest, speed)
			}
		}
		near(t, "drift over ten laps", s.State().Position().Distance(first), 0, 1)
		near(t, "fastest over slowest", fastest/slowest, 1, 0.005)

		s.Head(45)
		from := s.Wait(1).Position()
		way := s.Wait(2).Position().Sub(from)
		near(t, "heading", geom.Atan2(way.Y, way.X), 45, 0.1)
	})
}

func TestSpeedAlongTheSurfaceCanBeKeptInstead(t *testing.T) {
	s := movertest.Start(t, plain(t, "maintain_horizontal_ground_velocity: false"), 60, onSlope(t, 30), slope(30))
	s.Head(0)
	from := s.Wait(1).Position()
	near(t, "distance along the slope", s.Wait(1).Position().Distance(from), 600, 0.01)
}

func TestASlopeAtTheLimitIsKeptToAtAnyYawAndSpeed(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		side := [][2]float64{{-9000, 0}, {200, 0}, {600, 400}, {9000, 400}}
		for _, yaw := range []float64{0, 17, 45} {
			hill := meshOf(t, sheet(3, 1, func(u, w float64) geom.Vec3 {
				p := geom.AxisAngle(v(0, 0, 1), yaw).Rotate(v(side[int(u)][0], 1000*w-500, side[int(u)][1]))
				return v(float64(float32(p.X)), float64(float32(p.Y)), float64(float32(p.Z)))
			}))
			for _, speed := range []float64{600, 1200, 3000} {
				s := movertest.Start(t, plain(t, fmt.Sprintf("max_walk_speed: %g, max_acceleration: 100000", speed)), hz, at(0, 0, standing), hill)
				s.Head(yaw)
				near(t, "the highest point", highestFeet(s, 2), 400, margin)
				s.Head(yaw + 180)
				staysGrounded(t, s, 2.5)
				near(t, "height at the end", s.State().Feet().Z, 0, margin)
			}
		}
	})
}

func TestTheSlopeLimitHoldsOnPlatforms(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		set := plain(t, "")
		posed := ramp(60, 400)
		posed.Motion.Posed = true
		fixed := movertest.Start(t, set, hz, at(0, 0, standing), floor(), ramp(60, 400))
		parked := movertest.Start(t, set, hz, at(0, 0, standing), floor(), posed)
		sliding := movertest.Start(t, set, hz, at(0, 0, standing), floor(), moving(ramp(60, 400), v(0, 5000, 0), 50))
		for _, s := range []*movertest.Scene{fixed, parked, sliding} {
			s.Move(mgl64.Vec3{1, 0, 0})
		}
		for _, state := range fixed.Run(3) {
			near(t, "distance from the path on a fixed ramp", parked.Step().Position().Distance(state.Position()), 0, 0.01)
		}
		near(t, "height", highestFeet(sliding, 2), 0, margin)
		holdsStill(t, sliding, 2)
	})
}

func TestSteepFacesDoNotTrap(t *testing.T) {
	depth := 1000 * geom.Tan(60)
	corners := []geom.Vec3{v(1000, 1000, depth), v(-1000, 1000, depth), v(-1000, -1000, depth), v(1000, -1000, depth)}
	var pit []geom.Triangle
	for i, corner := range corners {
		pit = append(pit, geom.Triangle{{}, corner, corners[(i+1)%4]})
	}
	withEveryBody(t, func(t *testing.T, hz float64) {
		trench := movertest.Start(t, plain(t, ""), hz, at(30, 0, 400), profile(-1000, depth, 0, 0, 1000, depth))
		for _, s := range []*movertest.Scene{trench, movertest.Start(t, plain(t, ""), hz, at(30, 20, 400), meshOf(t, pit))} {
			rest := s.Wait(2)
			near(t, "resting height", rest.Position().Z, byBody(t, 122, 146.9, 146.9), margin)
			near(t, "speed at rest", rest.Velocity().Len(), 0, 0)
			s.Head(90)
			if s.Wait(1); s == trench && s.Position().Y() < 500 {
				t.Errorf("moved only to %v along the trench", s.Position())
			}
			s.Move(mgl64.Vec3{})
			feet := s.Wait(0.5).Feet().Z
			s.Tap(mover.Jump)
			near(t, "jump height", highestFeet(s, 1)-feet, 127.6, 5)
		}
	})
}

func TestAGullyThatStartsToClimbIsFollowed(t *testing.T) {
	gully := meshOf(t, sheet(2, 2, func(u, w float64) geom.Vec3 {
		return v(1000*u-500, 300*(w-1), 300*math.Abs(w-1)*geom.Tan(60)+max(u-1, 0)*300)
	}))
	s := movertest.Start(t, plain(t, ""), 60, at(0, 0, 124), gully)
	s.Head(0)
	if staysGrounded(t, s, 2); s.Position().X() < 1000 {
		t.Errorf("stopped at %v", s.Position())
	}
}

// Along the foot of the face, a push that is 10° to the downhill side would still gain ground uphill.
func TestASteepFaceTurnsAWalkerToTheSameSideOnAnySlope(t *testing.T) {
	face := meshOf(t, sheet(1, 1, func(u, h float64) geom.Vec3 {
		return v(4000*u-2000, 60+(4000*h-2000)/geom.Tan(50), 4000*h-2000)
	}))
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, degrees := range []float64{0, 15, 30} {
			s := movertest.Start(t, plain(t, ""), hz, onSlope(t, degrees), slope(degrees), face)
			s.Head(100)
			last := s.State().Position()
			for tick, state := range s.Run(1) {
				if state.Position().X > last.X {
					t.Fatalf("on %v°, tick %d: turned uphill at %v", degrees, tick, state.Position())
				}
				last = state.Position()
			}
		}
	})
}
