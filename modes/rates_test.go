package modes_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func from20To240Hz(t *testing.T, test func(t *testing.T, hz float64)) {
	for _, hz := range []float64{20, 60, 240} {
		t.Run(fmt.Sprintf("%gHz", hz), func(t *testing.T) { test(t, hz) })
	}
}

func scripted(t *testing.T, hz float64, params string, spawn mover.Spawn, pieces ...world.Piece) *movertest.Scene {
	t.Helper()
	spawn.Mode = "own"
	return movertest.Start(t, cmc(t, "modes: {own: {type: scripted, "+params+"}}"), hz, spawn, pieces...)
}

func TestAScriptedModeFliesTheSamePathAtAnyRate(t *testing.T) {
	for params, want := range map[string]geom.Vec3{
		"gravity: true, velocity: 'velocity - gravity * dt'":                         {},
		"gravity: true, velocity: 'velocity - gravity * dt / 2'":                     v(0, 0, -980),
		"gravity: true, velocity: 'velocity + (up * 1500 + forward * 600) * dt'":     v(1200, 0, 1040),
		"gravity: true, velocity: 'forward * 700 + up * vertical_speed'":             v(1400, 0, -1960),
		"gravity: true, velocity: 'time_in_mode == 0 ? vec(100, 0, 490) : velocity'": v(200, 0, -980),
		"gravity: true, velocity: 'forward * 300'":                                   v(600, 0, 0),
		"gravity: true, velocity: 'approach(velocity, vec(0, 0, 0), 3000 * dt)'":     {},
		"velocity: 'velocity + gravity * dt'":                                        v(0, 0, -1960),
		"velocity: 'forward * 700 - up * 150'":                                       v(1400, 0, -300),
		"velocity: 'forward * min((333 - position.x) / dt, 500)'":                    v(333, 0, 0),
		"velocity: 'approach(velocity, forward * 600, 1200 * dt)', moves_by: free":   v(1050, 0, 0),
	} {
		from20To240Hz(t, func(t *testing.T, hz float64) {
			s := scripted(t, hz, params, at(0, 0, 0))
			playtest.Near(t, params, s.Wait(2).Position(), want, 1e-6)
			if apexes := len(s.Seen(mover.EventApex)); apexes > 0 && (apexes > 1 || want.X != 200) {
				t.Errorf("%s: %d apexes", params, apexes)
			}
		})
	}
}

func TestAScriptedModeGainsSpeedSteadilyOnTheGround(t *testing.T) {
	from20To240Hz(t, func(t *testing.T, hz float64) {
		s := scripted(t, hz, "moves_by: ground, velocity: 'velocity + forward * 600 * dt'", at(0, 0, standing), floor())
		near(t, "x", s.Wait(2).Position().X, 1200, 1e-6)
	})
}

func TestAScriptedSpringKeepsItsSwing(t *testing.T) {
	from20To240Hz(t, func(t *testing.T, hz float64) {
		s := scripted(t, hz, "gravity: true, velocity: 'velocity - position * 9.8 * dt'", at(0, 0, 0))
		s.Wait(20)
		near(t, "the top of the swing", highestFeet(s, 3)+88, 0, 1)
	})
}

func TestGravityRollsAGroundModeAlongASlope(t *testing.T) {
	const rolls = "moves_by: ground, gravity: true, velocity: "
	pull := 980 * geom.Sin(20) * geom.Cos(20)
	from20To240Hz(t, func(t *testing.T, hz float64) {
		for _, speed := range []float64{0, 500} {
			spawn := onSlope(t, 20)
			spawn.Velocity = mgl64.Vec3{speed, 100, 0}
			s := scripted(t, hz, rolls+"velocity", spawn, slope(20)).Wait(2)
			near(t, "x", s.Position().X, 2*speed-2*pull, 1e-3)
			playtest.Near(t, "the velocity", s.Velocity(), v(speed-2*pull, 100, 0), 1e-3)
		}
		beside := wall(t, v(-5000, 34.2, -900), v(5000, 34.2, 0))
		s := scripted(t, hz, rolls+"'velocity + left * 300 * dt'", onSlope(t, 20), slope(20), beside)
		near(t, "the speed along a wall", s.Wait(1).Velocity().X, -pull, 1)
		near(t, "x with brakes", scripted(t, hz, rolls+"'approach(velocity, vec(0, 0, 0), 400 * dt)'", onSlope(t, 20), slope(20)).Wait(2).Position().X, 0, 1e-9)
		near(t, "x at a set speed", scripted(t, hz, rolls+"[100, 0, 0]", onSlope(t, 20), slope(20)).Wait(2).Position().X, 200, 1e-6)
	})
}

type roller struct{ motion.Steering }

func (*roller) Propose(t *mover.Tick) mover.Proposal {
	return mover.Proposal{Velocity: motion.Gravity(t, t.Velocity())}
}

func TestGravityRollsASteeredGoMode(t *testing.T) {
	b := mover.NewBuilder("ball")
	b.Mode(mover.ModeSpec{Name: "rolling", Mode: &roller{motion.Steering{MovesBy: motion.Ground}}})
	set, err := b.Build()
	playtest.Must(t, err)
	from20To240Hz(t, func(t *testing.T, hz float64) {
		near(t, "x", movertest.Start(t, set, hz, onSlope(t, 20), slope(20)).Wait(2).Position().X, -1960*geom.Sin(20)*geom.Cos(20), 1e-3)
	})
}

func TestIceIsSlipperyInEverySetThatWalks(t *testing.T) {
	ice := floor()
	ice.Tag = "ice"
	for _, name := range []string{"cmc", "arena", "animation_sample", "animation_sample_cmc", "parkour"} {
		set, err := playtest.Loader("a.yaml", "version: 1\nsurfaces: {ice: {friction: 0.02}}\nextends: "+name).LoadSet("a.yaml")
		playtest.Must(t, err)
		from20To240Hz(t, func(t *testing.T, hz float64) {
			s := movertest.Start(t, set, hz, at(0, 0, standing), ice)
			s.Head(0)
			before := s.Wait(1).Velocity().X
			s.Move(mgl64.Vec3{})
			if after := s.Wait(0.5).Velocity().X; before < 300 || after < 0.75*before {
				t.Errorf("%s slowed from %.0f to %.0f cm/s", name, before, after)
			}
		})
	}
}

func TestAHeldJumpIsAsHighAtAnyRate(t *testing.T) {
	for _, c := range []struct{ speed, scale, hold float64 }{{40, 1, 0.5}, {400, 10, 0.33}, {500, 1, 0.27}, {500, 1, 0.01}} {
		from20To240Hz(t, func(t *testing.T, hz float64) {
			s := movertest.Start(t, plain(t, fmt.Sprintf("jump_z_velocity: %g, gravity_scale: %g, jump_max_hold_time: %g", c.speed, c.scale, c.hold)), hz, at(0, 0, standing), floor())
			s.Hold(mover.Jump, true)
			s.Wait(2)
			apexes := s.Seen(mover.EventApex)
			if len(apexes) != 1 {
				t.Fatalf("%+v: %d apexes", c, len(apexes))
			}
			near(t, fmt.Sprintf("the height with %+v", c), apexes[0].Point.Z-standing, c.speed*c.hold+c.speed*c.speed/(1960*c.scale), 1e-3)
		})
	}
}

func swimAtBank(t *testing.T, hz float64, settings string, pieces ...world.Piece) *movertest.Scene {
	t.Helper()
	s := movertest.Start(t, plain(t, settings), hz, at(100, 0, -300), append(pieces, water(v(-9000, -9000, -2000), v(900, 9000, 0)))...)
	s.Look(0, 30)
	s.Move(mgl64.Vec3{0.8, 0, 0.6})
	s.Wait(7)
	return s
}

// hops counts the apexes that are higher than swimming upwards can reach.
func hops(s *movertest.Scene) (count int) {
	for _, apex := range s.Seen(mover.EventApex) {
		if apex.Point.Z > 30 {
			count++
		}
	}
	return count
}

func bank(height float64) world.Piece { return box(v(600, -9000, -2000), v(9000, 9000, height)) }

func TestTheHopOutOfWaterClearsItsStepHeightAndNoMore(t *testing.T) {
	for settings, step := range map[string]float64{
		"":                                  40,
		"max_out_of_water_step_height: 120": 120,
		"air_control: 0":                    40,
		"gravity_scale: 3":                  40,
		"gravity_scale: 0.7":                40,
		"out_of_water_z: 100":               40,
		"capsule_radius: 60, capsule_half_height: 200":                                                                   40,
		"capsule_radius: 10, capsule_half_height: 20, crouched_half_height: 10, max_step_height: 8, out_of_water_z: 200": 40,
	} {
		from20To240Hz(t, func(t *testing.T, hz float64) {
			for _, height := range []float64{0, step / 2, step} {
				if s := swimAtBank(t, hz, settings, bank(height)); s.Mode() != mover.Walking || hops(s) != 1 {
					t.Errorf("%s: at a bank of %g, %s at %v after %d hops", settings, height, s.Mode(), s.Position(), hops(s))
				}
			}
			lid := box(v(600, -9000, step+30), v(9000, 9000, 500))
			for _, pieces := range [][]world.Piece{{bank(step + 25)}, {bank(step), lid}} {
				if hops(swimAtBank(t, hz, settings, pieces...)) > 0 {
					t.Errorf("%s: it hops at a bank that it cannot get onto", settings)
				}
			}
		})
	}
}

func TestTheHopOutOfWaterTakesABankAtAnAngle(t *testing.T) {
	for _, c := range []struct{ set, settings string }{{"arena", ""}, {"cmc", "gravity_scale: 3"}, {"cmc", "air_control: 0"}} {
		set := extending(t, c.set, "settings: {"+c.settings+"}")
		from20To240Hz(t, func(t *testing.T, hz float64) {
			for _, yaw := range []float64{20, 40, 60} {
				s := movertest.Start(t, set, hz, at(300, 0, -150), bank(40), water(v(-9000, -9000, -2000), v(900, 9000, 0)))
				s.Look(yaw, 15)
				s.Move(mgl64.Vec3{geom.Cos(yaw) * geom.Cos(15), geom.Sin(yaw) * geom.Cos(15), geom.Sin(15)})
				if s.Wait(5); s.Mode() != mover.Walking || hops(s) != 1 {
					t.Errorf("%v at %g°: %s at %v after %d hops", c, yaw, s.Mode(), s.Position(), hops(s))
				}
			}
		})
	}
}

func TestSwimmingIsAlikeAtAnyRate(t *testing.T) {
	for name, c := range map[string]struct {
		settings     string
		z, up, until float64
	}{
		"a dive":       {"", 300, 0, 2},
		"a short drop": {"", 20, 0, 2},
		"sinking":      {"buoyancy: 0.5", -100, 0, 1.5},
		"bobbing":      {"buoyancy: 1.25", -120, 0, 6},
		"surfacing":    {"", -300, 1, 1.25},
	} {
		var heights []float64
		for _, hz := range []float64{20, 60, 240} {
			s := movertest.Start(t, plain(t, c.settings), hz, at(0, 0, c.z), water(v(-900, -900, -9000), v(900, 900, 0)))
			s.Move(mgl64.Vec3{0, 0, c.up})
			heights = append(heights, s.Wait(c.until).Position().Z)
		}
		if t.Log(name, heights); math.Abs(heights[0]-heights[2]) > 5 || math.Abs(heights[1]-heights[2]) > 2 {
			t.Errorf("%s ends at heights of %.1f", name, heights)
		}
	}
}
