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

const (
	longBox      = "shape: {box: {length: 220, width: 80, height: 160}}\n"
	lyingCapsule = "shape: {capsule: {radius: 40, length: 220, along: forward}}\n"
	sphere       = "shape: {sphere: {radius: 40}}\n"
)

var everyShape = map[string]string{
	"upright": "", "long box": longBox, "lying": lyingCapsule, "sphere": sphere,
	"drum":   "shape: {cylinder: {radius: 40, height: 180}}\n",
	"across": "shape: {capsule: {radius: 40, length: 200, along: left}}\n",
}

// standOn starts a character with its feet over the origin.
func standOn(t *testing.T, set *mover.Set, hz float64, pieces ...world.Piece) *movertest.Scene {
	t.Helper()
	return movertest.Start(t, set, hz, at(0, 0, set.Shape().Half.Z+2.15), pieces...)
}

// pitchAndRoll reads them from the shape's axes.
func pitchAndRoll(s *mover.State) (pitch, roll float64) {
	shape := s.Shape()
	return geom.Asin(shape.Forward.Z), geom.Atan2(shape.Left().Z, shape.Up.Z)
}

func TestALongBodyCannotTurnRoundInACorridor(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		for _, rate := range []float64{90, 720, -1} {
			for _, shape := range []string{longBox, lyingCapsule} {
				set := cmc(t, fmt.Sprintf("%ssettings: {orient_rotation_to_movement: true, rotation_rate: %g}", shape, rate))
				s := standOn(t, set, hz, floor(), wall(t, v(-9000, 50, 0), v(9000, 50, 0)), wall(t, v(-9000, -50, 0), v(9000, -50, 0)))
				for _, yaw := range []float64{90, 179, -120, 0} {
					s.Head(yaw)
					for tick, state := range s.Run(1.5) {
						body := state.Shape()
						if reach := math.Abs(body.Center.Y) + body.Extent(v(0, 1, 0)); reach > 50 || math.Abs(state.Yaw()) > 8.3 || !state.Grounded() {
							t.Fatalf("%sat %g°/s, tick %d: %s at yaw %g reaches %g from the middle", shape, rate, tick, s.Mode(), state.Yaw(), reach)
						}
					}
					if yaw == 90 {
						near(t, "yaw at which it is wedged", s.State().Yaw(), map[string]float64{longBox: 5.3, lyingCapsule: 8.1}[shape], 0.3)
						holdsStill(t, s, 0.5)
					}
				}
				near(t, "speed along the corridor", s.Velocity().X(), 600, 1)
			}
		}
	})
}

func TestATurnPushesABodyOffAWallAndPassesThroughNoPost(t *testing.T) {
	set := cmc(t, longBox+"settings: {use_controller_rotation_yaw: true}")
	s := standOn(t, set, 60, floor(), wall(t, v(-900, 41, 0), v(900, 41, 0)))
	s.Look(90, 0)
	near(t, "yaw", s.Step().Yaw(), 90, 1e-9)
	near(t, "distance from the wall", 41-s.Position().Y(), 114, 4)

	var posts []world.Piece
	for _, p := range []geom.Vec3{v(80, 45, 0), v(-80, 45, 0), v(80, -45, 0), v(-80, -45, 0)} {
		posts = append(posts, wall(t, p, p.Add(v(1, 0, 0))))
	}
	s = standOn(t, set, 60, append(posts, floor())...)
	s.Look(90, 0)
	if yaw := s.Wait(0.5).Yaw(); yaw > 4 {
		t.Errorf("turned to %g between four posts", yaw)
	}
}

func TestTurningOnASlopeDoesNotCreep(t *testing.T) {
	for _, settings := range []string{"", "align_to_floor: true"} {
		s := movertest.Start(t, cmc(t, longBox+"settings: {use_controller_rotation_yaw: true, "+settings+"}"), 60, at(0, 0, 150), slope(30))
		s.Wait(1)
		for tick, state := range s.Run(8) {
			if s.Look(1.5*float64(tick), 0); !state.Grounded() {
				t.Fatalf("%s, tick %d: %s", settings, tick, s.Mode())
			}
		}
		near(t, "creep", s.State().Position().Flatten(v(0, 0, 1)).Len(), 0, 0.01)
	}
}

func TestATeleportNeedsRoomOnlyAsTheBodyWillFace(t *testing.T) {
	set := cmc(t, longBox+"actions: {go: {when: 'pressed.jump', do: [{teleport: {position: [1000, 0, 82.15], yaw: 90}}]}}")
	s := standOn(t, set, 60, floor(), box(v(500, -900, 0), v(950, 900, 900)), box(v(1050, -900, 0), v(1500, 900, 900)))
	s.Tap(mover.Jump)
	near(t, "distance from the spot", s.Step().Position().Distance(v(1000, 0, 82.15)), 0, 0.01)
	near(t, "yaw", s.State().Yaw(), 90, 0)
}

func TestEveryShapeTakesStairsRampsAndLifts(t *testing.T) {
	for name, shape := range everyShape {
		for _, settings := range []string{"", "align_to_floor: true"} {
			set := cmc(t, shape+"settings: {orient_rotation_to_movement: true, "+settings+"}")
			for _, yaw := range []float64{0, 35} {
				for _, ground := range []world.Piece{stairs(10, 18, 28), ramp(35, 180)} {
					s := standOn(t, set, 60, floor(), ground)
					s.Head(yaw)
					staysGrounded(t, s, 2.5)
					near(t, fmt.Sprintf("%s, %s, yaw %g: distance", name, settings, yaw), s.State().Position().Flatten(v(0, 0, 1)).Len(), 1412, 25)
					near(t, name+": height at the top", s.State().Feet().Z, 180, margin)
					s.Head(yaw + 180)
					staysGrounded(t, s, 3.5)
					near(t, name+": height at the bottom", s.State().Feet().Z, 0, margin)
				}
			}
			s := standOn(t, set, 60, moving(box(v(-200, -200, -20), v(200, 200, 0)), v(600, 0, 800), 500))
			near(t, name+": distance from its spot on a lift", s.Wait(3).Feet().Distance(poseOf(s, 1).Position.Add(v(0, 0, 2.15))), 0, 0.01)
		}
	}
}

func TestEveryPairOfShapesComesToRestHeadOnAndPartsFromOneSpot(t *testing.T) {
	for name, shape := range everyShape {
		for otherName, otherShape := range everyShape {
			set, otherSet, pair := cmc(t, shape), cmc(t, otherShape), name+" and "+otherName
			for _, x := range []float64{600, 0} {
				s := standOn(t, set, 60, floor())
				other := join(t, s, otherSet, at(x, 0, otherSet.Shape().Half.Z+2.15))
				if x > 0 {
					s.Head(0)
					other.Move(mgl64.Vec3{-1, 0, 0})
				}
				for tick, state := range s.Run(1.5) {
					if contact, _ := new(state.Shape()).Overlap(new(other.State().Shape())); contact.Depth > 0.01 && (x > 0 || tick > 10) {
						t.Fatalf("%s overlap by %g in tick %d", pair, contact.Depth, tick)
					}
				}
				if x > 0 {
					near(t, pair+": gap", other.Position().X()-s.Position().X()-set.Shape().Half.X-otherSet.Shape().Half.X, 0.1, 0.15)
				}
				holdsStill(t, s, 0.3)
			}
		}
	}
}

func TestAModifiersShapeIsTakenAndLeftOnlyWhereItFits(t *testing.T) {
	set := cmc(t, "modifiers: {curled: {while: input.walk, "+sphere+", settings: {max_walk_speed: 200}}, wide: {while: input.sprint, "+longBox+"}}")
	s := standOn(t, set, 60, floor(), box(v(200, -900, 100), v(600, 900, 400)))
	s.Hold(mover.Walk, true)
	s.Head(0)
	timeTo(s, 300, 3)
	s.Hold(mover.Walk, false)
	for _, state := range s.Run(3) {
		x, curled := state.Position().X, state.HalfHeight() == 40
		if near(t, "feet", state.Feet().Z, 2.15, 0.01); x < 630 && (!curled || state.Velocity().X > 201) || x > 650 && curled {
			t.Fatalf("half its height is %g at x=%g, at %v", state.HalfHeight(), x, state.Velocity())
		}
	}

	s = standOn(t, set, 60, floor(), box(v(50, -900, 0), v(600, 900, 400)))
	s.Hold(mover.Sprint, true)
	s.Head(180)
	for _, state := range s.Run(1) {
		if x, wide := state.Position().X, state.Shape().Kind == world.BoxShape; x > -60 && wide || x < -80 && !wide {
			t.Fatalf("a shape of kind %d at x=%g", state.Shape().Kind, x)
		}
	}

	s = movertest.Start(t, set, 60, onSlope(t, 30), slope(30))
	s.Hold(mover.Sprint, true)
	if state := s.Wait(0.1); state.Shape().Kind != world.BoxShape || !state.Grounded() {
		t.Errorf("on a slope it is %s with a shape of kind %d", s.Mode(), state.Shape().Kind)
	}
}

func TestNoShapeMeetsNothing(t *testing.T) {
	s := movertest.Start(t, cmc(t, "shape: none"), 60, at(0, 0, 100), floor(), water(v(-900, -900, -900), v(900, 900, -300)))
	if state := s.Wait(1.5); s.Mode() != mover.Swimming || state.Feet() != state.Position() {
		t.Errorf("%s at %v, with its feet at %v", s.Mode(), state.Position(), state.Feet())
	}
}

func TestAligningFollowsTheGroundAndLeaningAddsToIt(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		for _, shape := range []string{longBox, lyingCapsule, ""} {
			for yaw, want := range map[float64][2]float64{0: {20, 0}, 90: {0, -20}, 180: {-20, 0}} {
				spawn := at(0, 0, 140)
				spawn.Yaw = yaw
				s := movertest.Start(t, cmc(t, shape+"settings: {align_to_floor: true, lean_roll: 'input.sprint ? 15 : 0'}"), hz, spawn, slope(20))
				state := s.Wait(1.5)
				pitch, roll := pitchAndRoll(state)
				near(t, "pitch", pitch, want[0], 0.02)
				near(t, "roll", roll, want[1], 0.02)
				near(t, "gap", state.Floor().Distance, 2.15, 0.25)
				near(t, "yaw", state.Yaw(), yaw, 0)
				holdsStill(t, s, 0.5)
				s.Hold(mover.Sprint, true)
				_, roll = pitchAndRoll(s.Wait(0.05))
				near(t, "roll at tilt_rate", roll, want[1]+9, 0.05)
				_, roll = pitchAndRoll(s.Wait(0.5))
				near(t, "roll with the lean", roll, want[1]+15, 0.05)
			}
		}
	})
}

func TestASpinIsTheSameAtAnyRateAndEndsUpright(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		set := cmc(t, longBox+"start_mode: tumbling\nmodes: {tumbling: {type: scripted, velocity: [0, 0, 0], spin: 'time < 0.999 ? vec(300, 400, 1200) : vec(0, 0, 0)'}}")
		s := movertest.Start(t, set, hz, at(0, 0, 0))
		near(t, "angle from the whole turn", s.Wait(1).Rotation().AngleTo(geom.AxisAngle(v(3, 4, 12), 1300)), 0, 1e-6)
		if state := s.Wait(1.1); state.Tilted() {
			t.Errorf("still tilted by %v", state.Tilt())
		}
	})
}

func TestAFlatBaseKeepsItsHeightToTheEdge(t *testing.T) {
	for settings, sinks := range map[string]float64{"": 25, "use_flat_base_for_floor_checks: true": 0} {
		s, lowest := standOn(t, plain(t, "max_walk_speed: 20, "+settings), 60, box(v(-500, -500, -900), v(0, 500, 0))), standing
		for s.Head(0); s.Step().Grounded(); {
			lowest = min(lowest, s.Position().Z())
		}
		near(t, settings+": how far it sank", standing-lowest, sinks, max(sinks/4, 0.3))
		near(t, settings+": where it fell", s.Position().X(), 34, 0.7)
	}
	s := standOn(t, plain(t, "use_flat_base_for_floor_checks: true"), 60, floor(), stairs(8, 18, 28))
	s.Head(0)
	staysGrounded(t, s, 1.5)
	near(t, "height after stairs", s.State().Feet().Z, 144, margin)
	s.Head(180)
	staysGrounded(t, s, 2)
}

func TestARampThrowsABodyWithItsUpwardSpeed(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		lip := 200 + 200/geom.Tan(30)
		for _, shape := range []string{"", sphere, longBox} {
			for name, ground := range map[string]world.Piece{"crest": ramp(30, 200), "lip": profile(200, 0, lip, 200, lip, 0)} {
				for speed, apex := range map[float64]float64{1200: 244.9, 60: 0} {
					set := cmc(t, fmt.Sprintf("%ssettings: {launch_off_ramps: true, max_walk_speed: %g, max_acceleration: 1e5}", shape, speed))
					s := standOn(t, set, hz, floor(), ground)
					s.Head(0)
					near(t, fmt.Sprintf("%s%s at %g cm/s: height over the top", shape, name, speed), highestFeet(s, 0.8+800/speed)-202.15, apex, 6)
					if apex == 0 && name == "crest" && len(s.Seen(mover.EventLeftLedge)) > 0 {
						t.Errorf("%sleft the ground at a walk", shape)
					}
				}
			}
		}
	})
}

func TestALongBodyStopsWithItsMiddleAtAForbiddenLedge(t *testing.T) {
	for _, shape := range []string{longBox, lyingCapsule} {
		s := standOn(t, cmc(t, shape+"settings: {can_walk_off_ledges: false}"), 60, box(v(-500, -500, -900), v(200, 900, 0)))
		s.Head(40)
		staysGrounded(t, s, 5)
		near(t, shape+"distance from the corner", s.State().Feet().Distance(v(200, 900, 0)), 0, 35)
		holdsStill(t, s, 0.5)
	}
}

func TestATurnedOrLowBoxKeepsItsSpeedPastTrim(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		for _, shape := range []string{longBox, "shape: {box: {length: 120, width: 100, height: 20}}\n"} {
			set := cmc(t, shape+"settings: {orient_rotation_to_movement: true}")
			pieces := []world.Piece{floor(), wall(t, v(-900, 100, 0), v(9000, 100, 0))}
			bare := standOn(t, set, hz, pieces...)
			for x := 400.0; x < 1200; x += 400 {
				pieces = append(pieces, box(v(x, 96, 0), v(x+10, 100, 500)))
			}
			trimmed := standOn(t, set, hz, pieces...)
			bare.Head(20)
			trimmed.Head(20)
			near(t, shape+"distance", trimmed.Wait(2).Position().X, bare.Wait(2).Position().X, 30)
		}
	})
}

func TestASpinOfManyTurnsInATickEndsWhereItShould(t *testing.T) {
	set := cmc(t, longBox+"modes: {walking: {type: scripted, moves_by: ground, velocity: [0, 0, 0], spin: [0, 0, 216001800]}}")
	near(t, "yaw", standOn(t, set, 60, floor()).Step().Yaw(), 30, 1e-3)
}

func TestACapsuleThatHadNoShapeIsWholeOnASlope(t *testing.T) {
	s := movertest.Start(t, loadSet(t, "version: 1\nextends: spectator"), 60, at(0, 0, 20), slope(30))
	s.SwapSet(cmc(t, ""))
	near(t, "half its height", s.Wait(1).HalfHeight(), 88, 0)
	holdsStill(t, s, 0.2)
}

func TestABallRollsOffAnEdgeAtAnyAngleWithoutSkipping(t *testing.T) {
	atEveryRate(t, func(t *testing.T, hz float64) {
		for _, yaw := range []float64{0.5, 1, 2, 5, 20, 90} {
			s := movertest.Start(t, loadSet(t, "{version: 1, extends: ball}"), hz, at(0, 33, 24.8), box(v(-900, -900, -900), v(9000, 0, 0)))
			s.Head(yaw)
			if s.Wait(3); len(s.Seen(mover.EventLeftLedge)) != 1 || s.State().Grounded() {
				t.Errorf("at %g° it left the ground %d times, and is %s", yaw, len(s.Seen(mover.EventLeftLedge)), s.Mode())
			}
		}
	})
}

// The overhang turns it to the left on one side of the gutter, and to the right on the other.
func TestABoxComesToRestInAGutterUnderAnOverhang(t *testing.T) {
	gutter := meshOf(t, sheet(1, 2, func(u, w float64) geom.Vec3 { return v(2000*u-1000, 500*w-500, 200*math.Abs(w-1)) }))
	overhang := meshOf(t, sheet(1, 1, func(u, h float64) geom.Vec3 { return v(400-500*h, 1000*u-500, 600*h-100) }))
	atEveryRate(t, func(t *testing.T, hz float64) {
		for _, yaw := range []float64{-8, 0, 3, 12} {
			s := movertest.Start(t, cmc(t, longBox), hz, at(-200, 10, 110), gutter, overhang)
			s.Head(yaw)
			s.Wait(3)
			holdsStill(t, s, 0.5)
		}
	})
}

func TestABoxThatRightsItselfAgainstALeaningWallDoesNotJolt(t *testing.T) {
	leaning := meshOf(t, sheet(1, 1, func(u, h float64) geom.Vec3 { return v(600*u-200, 360*u-185-90*h, 600*h-300) }))
	atEveryRate(t, func(t *testing.T, hz float64) {
		for _, roll := range []string{"10 - 2 * time", "2 * time - 10", "2 * time", "-2 * time"} {
			set := cmc(t, "shape: {box: {length: 180, width: 70, height: 80}}\nsettings: {lean_roll: "+roll+"}")
			s := movertest.Start(t, set, hz, mover.Spawn{Position: mgl64.Vec3{-60, -6, 80}, Yaw: -19}, slope(38), leaning, wall(t, v(-900, 65, -300), v(900, 65, -300)))
			s.Head(-19)
			last := s.Wait(2).Position().Z
			for tick, state := range s.Run(2) {
				if rose := state.Position().Z - last; math.Abs(rose) > 0.05+5/hz {
					t.Fatalf("with a roll of %s, tick %d: it rose by %.3f cm", roll, tick, rose)
				}
				last = state.Position().Z
			}
		}
	})
}
