package modes_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// timeTo returns the seconds until the character has passed x, or infinity.
func timeTo(s *movertest.Scene, x, patience float64) float64 {
	for _, state := range s.Run(patience) {
		if state.Position().X > x {
			return s.Sim.Now().Seconds()
		}
	}
	return math.Inf(1)
}

func TestAWallBesideStairsDoesNotSlowTheClimb(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, lean := range []float64{0, 0.001, -0.001, 30} {
			side := meshOf(t, sheet(1, 1, func(u, h float64) geom.Vec3 { return v(2000*u-200, 100+lean*h, 1000*h) }))
			for _, speed := range []float64{50, 165, 600} {
				set := plain(t, fmt.Sprintf("max_walk_speed: %g", speed))
				flat := movertest.Start(t, set, hz, at(100, 65, standing), floor(), side)
				s := movertest.Start(t, set, hz, at(100, 65, standing), floor(), side, stairs(10, 18, 28))
				flat.Head(20)
				s.Head(20)
				if took, level := timeTo(s, 500, 20), timeTo(flat, 500, 20); took > 1.05*level {
					t.Errorf("%g cm/s, lean %g: took %.2f s, against %.2f s on the flat", speed, lean, took, level)
				}
				near(t, "height", s.State().Feet().Z, 180, margin)
				s.Head(160)
				staysGrounded(t, s, 600/speed)
				near(t, "height after coming down", s.State().Feet().Z, 0, margin)
			}
		}
	})
}

func TestStairsAreRunUpAndDownWithoutAFallOrAChangeOfSpeed(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, size := range [][2]float64{{5, 10}, {18, 28}, {30, 30}, {40, 60}} {
			for _, yaw := range []float64{0, 60} {
				s := movertest.Start(t, plain(t, ""), hz, at(0, 0, standing), floor(), stairs(8, size[0], size[1]))
				s.Head(yaw)
				last := s.Wait(0.3).Position()
				for tick, state := range s.Run(3) {
					if covered := state.Position().Sub(last).Flatten(v(0, 0, 1)).Len(); math.Abs(covered*hz-600) > 6 || math.Abs(state.Velocity().Len()-600) > 1e-6 {
						t.Fatalf("%v, yaw %g, tick %d: covered %.3f cm at velocity %v", size, yaw, tick, covered, state.Velocity())
					}
					last = state.Position()
				}
				stepped := 0.0
				for _, e := range s.Seen(mover.EventStepped) {
					stepped += e.Value
				}
				near(t, "height", s.State().Feet().Z, 8*size[0], margin)
				near(t, fmt.Sprintf("height reported as stepped on %v at yaw %g", size, yaw), stepped, 8*size[0], 8*margin)
				s.Head(yaw + 180)
				staysGrounded(t, s, 4)
			}
		}
	})
}

func TestTheStepHeightIsExactAtAnySpeedAndAngle(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, limit := range []float64{0, 8, 25, 45, 70} {
			for _, speed := range []float64{20, 600} {
				set := plain(t, fmt.Sprintf("max_step_height: %g, max_walk_speed: %g", limit, speed))
				for _, yaw := range []float64{0, 75} {
					for height, climbs := range map[float64]bool{limit: true, max(limit+0.5, 4): false} {
						s := movertest.Start(t, set, hz, at(160, 0, standing), floor(), box(v(200, -9000, -10), v(9000, 9000, height)))
						s.Head(yaw)
						if passed := timeTo(s, 230, 15) < 15; passed != climbs {
							t.Errorf("limit %g, step %g, %g cm/s, yaw %g: ended at %v", limit, height, speed, yaw, s.State().Feet())
						}
					}
				}
			}
		}
	})
}

func TestLowObstaclesWithSteepSidesAreCrossed(t *testing.T) {
	var log []float64
	for i := range 17 {
		sin, cos := geom.SinCos(22.5 * float64(i))
		log = append(log, 200+15*cos, 15+15*sin)
	}
	obstacles := map[string]world.Piece{
		"log": profile(log...), "kerb": ramp(70, 20), "bank": ramp(50, 38), "leaning step": ramp(82, 39),
		"fence": profile(200, 0, 200, 30), "ridge": profile(200, 0, 220, 35, 240, 0), "shelf": profile(200, 30, 9000, 30),
	}
	withEveryBody(t, func(t *testing.T, hz float64) {
		for name, obstacle := range obstacles {
			for _, speed := range []float64{30, 100, 600} {
				s := movertest.Start(t, plain(t, fmt.Sprintf("max_walk_speed: %g", speed)), hz, at(100, 0, standing), floor(), obstacle)
				s.Head(0)
				if patience := 0.3 + 210/speed; timeTo(s, 300, patience) > patience || len(s.Seen(mover.EventLeftLedge)) > 0 {
					t.Errorf("%s at %g cm/s: ended at %v, after %d falls", name, speed, s.State().Feet(), len(s.Seen(mover.EventLeftLedge)))
				}
			}
		}
	})
}

func TestAStepNeedsOnlyTheHeadroomThatItUses(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		set := plain(t, "")
		for offset := range 10 {
			for _, scene := range []struct {
				sill, roofFrom, roof float64
				passes               bool
			}{{10, -500, 200, true}, {10, -500, 180, false}, {10, 200, 190, true}, {30, 200, 210, true}, {30, 200, 200, false}} {
				s := movertest.Start(t, set, hz, at(float64(offset), 0, standing), floor(),
					box(v(200, -500, 0), v(300, 500, scene.sill)), box(v(scene.roofFrom, -500, scene.roof), v(900, 500, 400)))
				s.Head(0)
				if passed := timeTo(s, 400, 2) < 1; passed != scene.passes {
					t.Errorf("%+v, offset %d: ended at %v", scene, offset, s.Position())
				} else if !passed {
					holdsStill(t, s, 1)
				}
			}
		}
	})
}

func TestAFallerIsNotPulledDownToTheFloor(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		s := movertest.Start(t, plain(t, ""), hz, at(0, 0, 188), floor())
		z := 188.0
		for tick, state := range s.Run(1) {
			if fell := z - state.Position().Z; fell > 980*float64(tick)/hz/hz+margin {
				t.Fatalf("tick %d: fell %.2f cm", tick, fell)
			}
			if z = state.Position().Z; state.Grounded() {
				near(t, "time of landing", float64(tick)/hz, 0.452, 1/hz)
				return
			}
		}
		t.Error("never landed")
	})
}

func TestADropDeeperThanAStepIsAFall(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for depth, falls := range map[float64]int{39: 0, 44: 1, 70: 1} {
			s := movertest.Start(t, plain(t, ""), hz, at(0, 0, standing), profile(-500, 0, 200, 0, 200, -depth, 9000, -depth))
			s.Head(0)
			if s.Wait(2); len(s.Seen(mover.EventLeftLedge)) != falls || len(s.Seen(mover.EventLanded)) != falls {
				t.Errorf("a drop of %g gave %d falls", depth, len(s.Seen(mover.EventLeftLedge)))
			}
		}
	})
}

func TestPerchingDecidesHowFarOverAnEdgeOneCanStand(t *testing.T) {
	for threshold, furthest := range map[float64]float64{0: 33.85, 20: 14, 30: 4} {
		s := movertest.Start(t, plain(t, fmt.Sprintf("max_walk_speed: 5, perch_radius_threshold: %g", threshold)), 60, at(-5, 0, standing), box(v(-500, -500, -900), v(0, 500, 0)))
		s.Head(0)
		for _, state := range s.Run(10) {
			if !state.Grounded() {
				break
			}
		}
		near(t, "where it fell", s.Position().X(), furthest, 0.2)
		if s.Move(mgl64.Vec3{}); s.Wait(3).Grounded() {
			t.Errorf("threshold %g: hung on at %v", threshold, s.Position())
		}
	}
	s := movertest.Start(t, plain(t, "perch_radius_threshold: 30, max_walk_speed: 50"), 60, at(150, 0, standing), floor(), stairs(4, 35, 50))
	s.Head(0)
	staysGrounded(t, s, 6)
	near(t, "height on stairs, where perching does not count", s.State().Feet().Z, 140, margin)
}

func TestForbiddenLedgesAreWalkedAlong(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		deck := box(v(-500, -500, -900), v(200, 900, 0))
		s := movertest.Start(t, plain(t, "can_walk_off_ledges: false"), hz, at(0, 0, standing), deck)
		s.Head(40)
		staysGrounded(t, s, 5)
		if p := s.Position(); p.X() < 180 || p.Y() < 880 {
			t.Errorf("stopped at %v, short of the corner", p)
		}
		s.Head(220)
		if staysGrounded(t, s, 0.5); s.Position().X() > 100 {
			t.Errorf("could not walk back from %v", s.Position())
		}

		s = movertest.Start(t, plain(t, ""), hz, at(0, 0, standing), deck)
		s.Hold(mover.Crouch, true)
		s.Head(0)
		staysGrounded(t, s, 2)
		holdsStill(t, s, 1)
		if s.Hold(mover.Crouch, false); s.Wait(0.5).Grounded() {
			t.Error("standing up did not let it walk off")
		}

		s = movertest.Start(t, plain(t, "can_walk_off_ledges: false"), hz, at(600, 0, 160+standing), floor(), stairs(4, 40, 60))
		s.Head(180)
		near(t, "height after stairs, which are no ledge", s.Wait(2).Feet().Z, 0, margin)
	})
}

func TestTheOpenSideOfAStairIsALedge(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		for _, yaw := range []float64{2, 10, 30} {
			s := movertest.Start(t, cmc(t, ""), hz, at(15, -30, standing), box(v(-300, -300, -900), v(0, 0, 0)), box(v(-300, 0, -900), v(0, 300, 16.7)))
			s.Hold(mover.Crouch, true)
			s.Head(yaw)
			last, turns, rising := s.Wait(0.1).Position().Z, 0, false
			for _, state := range s.Run(3) {
				if gain := state.Position().Z - last; math.Abs(gain) > 0.5 && gain > 0 != rising {
					turns, rising = turns+1, !rising
				}
				last = state.Position().Z
			}
			if turns > 3 || !s.Grounded() {
				t.Errorf("at %g° it went up and down %d times, and is at %v", yaw, turns, s.Position())
			}
		}
	})
}

func TestClimbingAnEdgeBesideAHigherCornerDoesNotShake(t *testing.T) {
	withEveryBody(t, func(t *testing.T, hz float64) {
		scenario, err := playtest.Loader("s.yaml", fmt.Sprintf(`
version: 1
tick_rate: %g
duration: 1.5
level: [{box: {min: [-16.67, -300, -900], max: [0, 0, 0]}}, {box: {min: [0, -300, -900], max: [300, 0, 16.67]}}]
start: {position: [-17.335, 31.9, 71.93], velocity: [0, -16.3, -53.7], mode: falling}
inputs: [{at: 0, move: [0.515, -0.857, 0]}]
expect: [{no_finding: jitter}]`, hz)).LoadScenario("s.yaml")
		playtest.Must(t, err)
		playtest.Must(t, playtest.Play(t, scenario))
	})
}

func TestSurfacesHaveTheirOwnRules(t *testing.T) {
	set := cmc(t, "surfaces: {ice: {friction: 0.05}, fence: {steppable: false}, roof: {walkable: false}, rock: {walkable_floor_angle: 65}}")
	tagged := func(piece world.Piece, tag string) world.Piece {
		piece.Tag = tag
		return piece
	}
	withEveryBody(t, func(t *testing.T, hz float64) {
		for name, scene := range map[string]struct {
			piece  world.Piece
			height float64
		}{
			"fence": {tagged(stairs(1, 20, 0), "fence"), 0}, "low fence": {tagged(stairs(1, 8, 0), "fence"), 0},
			"roof": {tagged(ramp(20, 200), "roof"), 0}, "rock": {tagged(ramp(60, 200), "rock"), 200},
		} {
			s := movertest.Start(t, set, hz, at(0, 0, standing), floor(), scene.piece)
			s.Head(0)
			near(t, "height after the "+name, s.Wait(3).Feet().Z, scene.height, margin)
		}
		spawn := at(0, 0, standing)
		spawn.Velocity = mgl64.Vec3{600, 0, 0}
		if x := movertest.Start(t, set, hz, spawn, tagged(floor(), "ice")).Wait(5).Position().X; x < 400 || x > 500 {
			t.Errorf("stopped on ice in %.0f cm, want about twenty times the usual 23", x)
		}
	})
}
