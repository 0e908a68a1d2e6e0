package layered_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// atRates includes 12 Hz, at which every tick has two sub-steps.
func atRates(t *testing.T, test func(t *testing.T, hz float64)) {
	for _, hz := range []float64{12, 20, 60, 240} {
		t.Run(fmt.Sprintf("%gHz", hz), func(t *testing.T) { test(t, hz) })
	}
}

// pushWhile is an action that starts a linear_velocity on every tick in which a condition holds.
func pushWhile(name, when, params string) string {
	return fmt.Sprintf("\n  %s: {when: %q, do: [{layer: {type: linear_velocity, %s}}]}", name, when, params)
}

func inTheAir(t *testing.T, hz float64, set string, z float64, pieces ...world.Piece) *movertest.Scene {
	t.Helper()
	return movertest.Start(t, playtest.Set(t, set), hz, mover.Spawn{Position: mgl64.Vec3{0, 0, z}, Mode: mover.Falling}, pieces...)
}

func keepsLevelVelocity(t *testing.T, what string, scene *movertest.Scene, seconds float64, want geom.Vec3) {
	t.Helper()
	for tick, s := range scene.Run(seconds) {
		if v := s.Velocity(); geom.V(v.X, v.Y, 0).Distance(want) > 1e-6 {
			t.Fatalf("%s, tick %d: %s at %.3f cm/s, want %v", what, tick, scene.Mode(), v, want)
		}
	}
}

var walkers = map[string]string{
	"walking": "", "smooth walking": "modes: {walking: {type: smooth_walking}}\n",
	"sliding": "modes: {walking: {type: sliding}}\n",
}

func TestAConveyorKeepsItsSpeedThroughJumpsAndLandings(t *testing.T) {
	atRates(t, func(t *testing.T, hz float64) {
		for name, walker := range walkers {
			for _, params := range []string{"", ", duration: 0.01", ", duration: 0.3"} {
				scene := playtest.Start(t, hz, walker+"actions:"+pushWhile("belt", "grounded", "velocity: [200, 0, 0]"+params))
				if params == ", duration: 0.01" && hz < 100 { // it ends within each tick, and the floor then brakes
					playtest.About(t, name+": the speed of a brief push", scene.Wait(2).Velocity().X, 100, 100)
					continue
				}
				keepsLevelVelocity(t, name+params, scene, 1, geom.V(200, 0, 0))
				for range 2 {
					scene.Tap(mover.Jump)
					keepsLevelVelocity(t, name+params+", jumping", scene, 1.5, geom.V(200, 0, 0))
				}
				playtest.Near(t, name+params+": the position", scene.State().Position(), geom.V(800, 0, height), 0.01)
			}
		}
	})
}

func TestHoppingAlongAConveyorGainsNoSpeed(t *testing.T) {
	atRates(t, func(t *testing.T, hz float64) {
		scene := inTheAir(t, hz, "actions:"+pushWhile("belt", "grounded", "velocity: [200, 0, 0]")+"\n  jump: {when: grounded}", 150, movertest.Floor())
		scene.Wait(0.5)
		keepsLevelVelocity(t, "hopping", scene, 4, geom.V(200, 0, 0))
	})
}

func TestAWalkerAddsItsOwnSpeedToAConveyors(t *testing.T) {
	atRates(t, func(t *testing.T, hz float64) {
		for heading, want := range map[float64]geom.Vec3{0: geom.V(800, 0, 0), 180: geom.V(-400, 0, 0), 90: geom.V(200, 600, 0)} {
			for _, finish := range []string{"keep", "set"} {
				scene := playtest.Start(t, hz, "actions:"+pushWhile("belt", "time < 1.49", "velocity: [200, 0, 0], finish: "+finish))
				scene.Head(heading)
				scene.Wait(1)
				keepsLevelVelocity(t, finish, scene, 0.4, want)
				if scene.Wait(1); len(scene.Seen(mover.EventMoveEnded)) != 1 {
					t.Errorf("finish: %s: it ended %d times, want once", finish, len(scene.Seen(mover.EventMoveEnded)))
				}
			}
		}
	})
}

func TestOneConveyorHandsOverToTheNext(t *testing.T) {
	atRates(t, func(t *testing.T, hz float64) {
		scene := playtest.Start(t, hz, "actions:"+pushWhile("a", "position.x < 90", "velocity: [200, 0, 0]")+pushWhile("b", "position.x >= 90", "velocity: [200, 0, 0]"))
		keepsLevelVelocity(t, "crossing", scene, 2, geom.V(200, 0, 0))
	})
}

func TestWindsAddTheirDriftToAFall(t *testing.T) {
	atRates(t, func(t *testing.T, hz float64) {
		for _, z := range []float64{0, 700, -300} { // the upward one has an apex
			winds := pushWhile("a", "true", fmt.Sprintf("velocity: [200, 0, %g]", z)) + pushWhile("b", "true", "velocity: [-50, 80, 0]")
			s := inTheAir(t, hz, "actions:"+winds, 0).Wait(1)
			playtest.Near(t, "the position", s.Position(), geom.V(150, 80, z-490), 1e-3)
			playtest.Near(t, "the velocity", s.Velocity(), geom.V(150, 80, z-980), 1e-3)
		}
	})
}

func TestAnUpdraughtThrowsNoHigherOnReentry(t *testing.T) {
	atRates(t, func(t *testing.T, hz float64) {
		for speed, top := range map[float64]float64{1000: 400, 600: 200} {
			scene := playtest.Start(t, hz, "actions:"+pushWhile("wind", fmt.Sprint("position.z < ", top), fmt.Sprintf("velocity: [50, 0, %g]", speed)))
			scene.Wait(10)
			apexes := scene.Seen(mover.EventApex)
			if len(apexes) < 4 {
				t.Fatalf("%d apexes", len(apexes))
			}
			for _, apex := range apexes {
				playtest.About(t, "the apex", apex.Point.Z-height, speed*speed/1960, 0.5)
			}
		}
	})
}

func TestAWindIsTheSameAfterAJumpAndALanding(t *testing.T) {
	atRates(t, func(t *testing.T, hz float64) {
		for name, walker := range walkers {
			scene := playtest.Start(t, hz, walker+"actions:"+pushWhile("wind", "true", "velocity: [200, 0, -120]"))
			scene.Wait(0.5)
			scene.Tap(mover.Jump)
			playtest.About(t, name+": the height after 0.5 s", scene.Wait(0.5).Position().Z-height, 300*0.5-490*0.25, 1e-3)
			keepsLevelVelocity(t, name, scene, 1, geom.V(200, 0, 0))
		}
	})
}

func TestAWindOnAMovingFloorIsNotMistakenForAWall(t *testing.T) {
	atRates(t, func(t *testing.T, hz float64) {
		deck := movertest.Box(geom.V(-2000, -500, -20), geom.V(2000, 500, 0))
		deck.Motion = world.Motion{Path: []geom.Vec3{{X: 9000}}, Speed: 300}
		scene := movertest.Start(t, playtest.Set(t, "actions:"+pushWhile("wind", "true", "velocity: [200, 0, 0]")), hz, playtest.Standing, deck)
		scene.Wait(0.5)
		scene.Tap(mover.Jump)
		playtest.About(t, "x", scene.Wait(1.5).Position().X, 1000, 0.1)
	})
}

func TestAWindHoldsACharacterStillAgainstAWall(t *testing.T) {
	atRates(t, func(t *testing.T, hz float64) {
		scene := playtest.Start(t, hz, "actions:"+pushWhile("wind", "time < 3", "velocity: [200, 0, 0]"), wallAt(100)...)
		scene.Wait(1)
		scene.Tap(mover.Jump)
		keepsLevelVelocity(t, "against it, and then in calm air", scene, 3, geom.Vec3{})
		playtest.About(t, "x", scene.State().Position().X, 65.9, 0.1)
	})
}

func TestEffectsSetTheVelocityUnderAWind(t *testing.T) {
	for effect, want := range map[string]geom.Vec3{
		"apply_velocity: [0, 50, 0]":                                              geom.V(200, 50, 0),
		"apply_velocity: 'flatten(velocity)'":                                     geom.V(200, 0, 0),
		"launch: [100, 0, 0]":                                                     geom.V(300, 0, 0),
		"launch: {velocity: [100, 0, 0], replace_horizontal: true}":               geom.V(300, 0, 0),
		"launch: {velocity: velocity, replace_horizontal: true}":                  geom.V(200, 0, 0),
		"teleport: {position: [0, 0, 0], velocity: [0, 0, 0]}":                    geom.V(200, 0, 0),
		"teleport: {position: [0, 9000, 0], velocity: [0, 0, 0]}":                 {},
		"layer: {type: launch, velocity: [0, 70, 0], mix: additive}":              geom.V(200, 70, 0),
		"layer: {type: launch, velocity: [0, 70, 0]}":                             geom.V(200, 70, 0),
		"layer: {type: launch, velocity: [0, 70, 0], duration: 0.1, finish: set}": geom.V(200, 0, 0),
	} {
		atRates(t, func(t *testing.T, hz float64) {
			scene := inTheAir(t, hz, "actions:"+pushWhile("wind", "position.y < 5000", "velocity: [200, 0, 0]")+"\n  act: {do: [{"+effect+"}]}", 0)
			scene.Wait(0.25)
			playtest.Must(t, scene.Trigger("act", nil))
			scene.Wait(0.25)
			keepsLevelVelocity(t, effect, scene, 0.25, want)
		})
	}
}

func TestRulesReadTheWholeVelocity(t *testing.T) {
	scene := playtest.Start(t, 60, "actions:"+pushWhile("belt", "true", "velocity: [200, 0, 0]")+
		"\n  tell: {when: 'speed > 150', do: [{emit: {name: fast, value: speed}}]}")
	scene.Wait(0.5)
	if told := scene.Seen(mover.EventCustom); len(told) != 29 || told[28].Value != 200 {
		t.Errorf("got %v, want 200 on every tick but the first", told)
	}
}

func TestSingleKicksAddUpAndLeaveTheirSpeed(t *testing.T) {
	for _, move := range []string{
		"type: linear_velocity, velocity: [100, 0, 0]",
		"type: linear_velocity, velocity: [100, 0, 0], duration: 0.4",
		"type: launch, velocity: [100, 0, 0], mix: additive",
		"type: radial_impulse, center: [0, 0, 0], radius: 9000, strength: 100, direction: [1, 0, 0]",
	} {
		atRates(t, func(t *testing.T, hz float64) {
			scene := inTheAir(t, hz, "actions: {kick: {when: pressed.walk, do: [{layer: {"+move+"}}]}}", 0)
			for kicks := 1.0; kicks <= 3; kicks++ {
				scene.Tap(mover.Walk)
				keepsLevelVelocity(t, move, scene, 0.25, geom.V(100*kicks, 0, 0))
			}
			keepsLevelVelocity(t, move, scene, 0.5, geom.V(300, 0, 0))
		})
	}
}

func TestAWindThatTheGameTriggersOnEveryTickDoesNotBuildUp(t *testing.T) {
	atRates(t, func(t *testing.T, hz float64) {
		scene := inTheAir(t, hz, "actions: {wind: {do: [{layer: {type: linear_velocity, velocity: [200, 0, 0]}}]}}", 0)
		for range int(hz) {
			playtest.Must(t, scene.Trigger("wind", nil))
			scene.Step()
		}
		playtest.About(t, "x", scene.State().Position().X, 200, 1e-6)
	})
}

func TestAConveyorRollsBack(t *testing.T) {
	movertest.CheckRollback(t, playtest.Set(t, "actions:"+pushWhile("belt", "grounded", "velocity: 'forward * 200'")))
}
