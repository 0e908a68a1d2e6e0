package layered_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

const height = playtest.Height

// layer starts a scene in which the moves begin at once, in order.
func layer(t *testing.T, hz float64, moves ...string) *movertest.Scene {
	t.Helper()
	return layerAmong(t, hz, nil, moves...)
}

func layerAmong(t *testing.T, hz float64, pieces []world.Piece, moves ...string) *movertest.Scene {
	t.Helper()
	return playtest.Do(t, hz, "{layer: {"+strings.Join(moves, "}}, {layer: {")+"}}", pieces...)
}

func wallAt(x float64) []world.Piece {
	return []world.Piece{movertest.Box(geom.V(x, -1000, 0), geom.V(x+10, 1000, 1000))}
}

func TestMovesEndWhereTheySayAtAnyTickRate(t *testing.T) {
	const stop = ", finish: set"
	for move, want := range map[string]geom.Vec3{
		"type: linear_velocity, velocity: [1500, 0, 0], duration: 0.21, mix: override_velocity" + stop:          geom.V(315, 0, height),
		"type: linear_velocity, velocity: [0, 1000, 0], duration: 0.5, curve: [1, 0], mix: override_all" + stop: geom.V(0, 250, height),
		"type: move_to, target: [300, -400, 90.15], duration: 0.37" + stop:                                      geom.V(300, -400, height),
		"type: move_to, target: [300, 0, 500], preferred_mode: flying" + stop:                                   geom.V(300, 0, 500),
		"type: move_to_dynamic, target: 'vec(300, time > 0.5 ? 200 : 0, 90.15)'" + stop:                         geom.V(300, 200, height),
		"type: move_to, target: 'vec(300, time > 0.5 ? 200 : 0, 90.15)'" + stop:                                 geom.V(300, 0, height),
		"type: move_to, target: {live: 'vec(300, time > 0.5 ? 200 : 0, 90.15)'}" + stop:                         geom.V(300, 200, height),
		"type: jump_to, distance: 500, duration: 0.73" + stop:                                                   geom.V(500, 0, height),
		"type: jump_to, distance: 500, direction: [0, -3, 1]" + stop:                                            geom.V(0, -500, height),
		"type: jump_to, target: [-200, 300, 90.15]" + stop:                                                      geom.V(-200, 300, height),
	} {
		playtest.AtRates(t, func(t *testing.T, hz float64) {
			playtest.Near(t, move, layer(t, hz, move).Wait(1.5).Position(), want, 0.01)
		})
	}
}

func TestMovesRiseAsHighAsTheySay(t *testing.T) {
	for move, want := range map[string]float64{
		"type: jump_impulse, speed: 420, duration: 0.25":   105 + 90,
		"type: jump_impulse, duration: 0.5":                210 + 90,
		"type: launch, velocity: [0, 0, 700]":              250,
		"type: launch, velocity: [0, 0, 700], duration: 5": 250,
		"type: jump_to, height: 333":                       333,
		"type: multi_jump, speed: 700":                     250,
		"type: move_to, target: [400, 0, 90.15], path: [{at: 0}, {at: 0.5, offset: [0, 0, 80]}, {at: 1}]": 80,
	} {
		playtest.AtRates(t, func(t *testing.T, hz float64) {
			scene := layer(t, hz, move)
			playtest.About(t, move, playtest.Peak(scene, 2.5), want, 0.15)
			if !scene.Grounded() || len(scene.Seen(mover.EventMoveEnded)) != 1 {
				t.Errorf("%s: %s with %d moves ended, want it landed and over", move, scene.Mode(), len(scene.Seen(mover.EventMoveEnded)))
			}
		})
	}
}

func TestLinearVelocityTurns(t *testing.T) {
	s := layer(t, 60, "type: linear_velocity, velocity: [0, 0, 0], turn: 100, duration: 0.45").Wait(1)
	playtest.About(t, "the yaw", s.Yaw(), 45, 1e-6)
}

func TestALastingLaunchIgnoresInput(t *testing.T) {
	scene := layer(t, 60, "type: launch, velocity: [300, 0, 490], duration: -1, finish: set")
	scene.Head(90)
	playtest.Near(t, "the position", scene.Wait(0.5).Position(), geom.V(150, 0, height+122.5), 1e-6)
}

func TestMultiJumpAllowsOnlyItsJumps(t *testing.T) {
	scene := layer(t, 60, "type: multi_jump, air_jumps: 2, interval: 0.25")
	for range 9 {
		scene.Wait(0.1)
		scene.Tap(mover.Jump)
	}
	var ticks []int64
	for _, e := range scene.Seen(mover.EventJumped) {
		ticks = append(ticks, e.Tick)
	}
	if want := []int64{0, 18, 36}; !slices.Equal(ticks, want) {
		t.Errorf("it jumped in ticks %v, want %v", ticks, want)
	}
}

func TestJumpToCanGoOnUntilItLands(t *testing.T) {
	set := playtest.Set(t, "actions: {act: {do: [{layer: {type: jump_to, distance: 300, height: 50, duration: 0.5, until_landing: true, finish: set}}]}}")
	scene := movertest.Start(t, set, 240, mover.Spawn{Position: mgl64.Vec3{0, 0, 400 + 88}, Mode: mover.Falling}, movertest.Floor())
	playtest.Must(t, scene.Trigger("act", nil))
	// 4·50·u·(1 − u) is −400 at u = 2.
	playtest.Near(t, "the position", scene.Wait(2).Position(), geom.V(600, 0, height), 0.2)
}

func TestARouteFollowsItsCurveAndPath(t *testing.T) {
	const move = "type: move_to, target: [0, 400, 90.15], curve: [0, 0.25, 1], path: [{at: 0}, {at: 0.25, offset: [0, 60, 0]}, {at: 1}]"
	playtest.Near(t, "half way, the position", layer(t, 60, move).Wait(0.5).Position(), geom.V(-60, 100, height), 1e-6)
}

func TestAMoveToCatchesUpUnlessItsSpeedIsRestricted(t *testing.T) {
	for restrict, want := range map[bool]float64{false: 600, true: 300} {
		scene := layer(t, 60,
			fmt.Sprintf("type: move_to, target: [600, 0, 90.15], finish: set, restrict_speed: %v", restrict),
			"type: linear_velocity, velocity: [0, 0, 0], mix: override_velocity, priority: 1, duration: 0.5")
		playtest.About(t, fmt.Sprint("restricted ", restrict, ", x"), scene.Wait(1.5).Position().X, want, 0.01)
	}
}

func TestTargetsMoveWithTheirPlatform(t *testing.T) {
	motions := map[string]world.Motion{
		"path": {Path: []geom.Vec3{{}, {Y: 2000, Z: 300}}, Speed: 300},
		"sway": {Sway: geom.V(100, 300, 0), Period: 3},
		"spin": {Spin: 60},
	}
	for name, motion := range motions {
		for _, move := range []string{"type: jump_to, height: 250", "type: move_to, path: [{at: 0}, {at: 0.5, offset: [0, 0, 200]}, {at: 1}]"} {
			playtest.AtRates(t, func(t *testing.T, hz float64) {
				platform := movertest.Box(geom.V(400, -200, 80), geom.V(800, 200, 100))
				platform.Motion = motion
				scene := layerAmong(t, hz, []world.Piece{platform}, move+", target: [700, 0, 190.15]")
				at := scene.Wait(1).Position()
				// The target is given as the first tick sees the world, which is at its end.
				then, _ := scene.Sim.World().PoseAt(2, mover.Seconds(1/hz))
				now, _ := scene.Sim.World().PoseAt(2, scene.Sim.Now())
				playtest.Near(t, name+", "+move, at, now.Apply(then.Unapply(geom.V(700, 0, 190.15))), 0.5)
			})
		}
	}
}

func TestARiderMovesToATargetOnItsOwnPlatform(t *testing.T) {
	for fixed, want := range map[bool]geom.Vec3{false: geom.V(300, 200-200.0/60, height), true: geom.V(300, 0, height)} {
		platform := movertest.Box(geom.V(-500, -500, -20), geom.V(500, 500, 0))
		platform.Motion = world.Motion{Path: []geom.Vec3{{}, {Y: 2000}}, Speed: 200}
		set := playtest.Set(t, fmt.Sprintf("actions: {act: {do: [{layer: {type: move_to, target: [300, 0, 90.15], fixed: %v}}]}}", fixed))
		scene := movertest.Start(t, set, 60, playtest.Standing, platform)
		playtest.Must(t, scene.Trigger("act", nil))
		playtest.Near(t, fmt.Sprint("fixed ", fixed, ", the position"), scene.Wait(1).Position(), want, 0.01)
	}
}

func TestATargetOnAPlatformGivesWayToItsFormula(t *testing.T) {
	const live = "{live: 'vec(time < 0.3 ? 300 : -300, 0, 90.15)'}"
	for move, want := range map[string]geom.Vec3{
		"type: move_to, target: " + live: geom.V(-300, 0, height),
		"type: radial_impulse, radius: 900, strength: 2000, mix: override_velocity, duration: 1, center: " + live:         geom.V(-300, 0, height),
		"type: radial_impulse, radius: 900, strength: 2000, mix: override_velocity, duration: 1, center: [300, 0, 90.15]": geom.V(300, 200-200.0/60, height),
	} {
		platform := movertest.Box(geom.V(-500, -500, -20), geom.V(500, 500, 0))
		platform.Motion = world.Motion{Path: []geom.Vec3{{}, {Y: 2000}}, Speed: 200}
		scene := movertest.Start(t, playtest.Set(t, "actions: {act: {do: [{layer: {"+move+"}}]}}"), 60, playtest.Standing, platform)
		playtest.Must(t, scene.Trigger("act", nil))
		playtest.Near(t, move, scene.Wait(1).Position(), want, 0.01)
	}
}

func TestRadialImpulse(t *testing.T) {
	const field = "type: radial_impulse, mix: override_velocity, preferred_mode: flying, duration: 1, strength: 1000, center: [300, 0, 490.15], "
	for params, want := range map[string]geom.Vec3{
		"radius: 1000": geom.V(600, 0, 800),
		"radius: 1000, push: true, horizontal: true":              geom.V(-600, 0, 0),
		"radius: 1000, direction: [0, 2, 0]":                      geom.V(0, 1000, 0),
		"radius: 1000, distance_curve: [1, 0]":                    geom.V(300, 0, 400),
		"radius: 1000, distance_curve: [1, 0], curve: [0.7, 0.7]": geom.V(120, 0, 160),
		"radius: 499": {},
	} {
		playtest.Near(t, params, layer(t, 60, field+params).Step().Velocity(), want, 1e-6)
	}
	s := layer(t, 60, field+"radius: 1000").Wait(0.9)
	playtest.Near(t, "pulled to the centre, the position", s.Position(), geom.V(300, 0, 490.15), 1e-6)
	playtest.Near(t, "the velocity there", s.Velocity(), geom.Vec3{}, 1e-6)
}

func TestImpossibleMovesAreRefusedOnLoading(t *testing.T) {
	for move, want := range map[string]string{
		"type: jump_to, target: [0, 0, 0], distance: 5": "either a target",
		"type: jump_to, duration: -1":                   "until_landing",
		"type: move_to":                                 "target",
		"type: multi_jump, button: hop":                 "hop",
		"type: root_motion, path: [{at: 0}]":            "two keys",
		"type: linear_velocity, velocity: up, mix: sum": "sum",
	} {
		_, err := playtest.Load("actions:\n  act: {do: [{layer: {" + move + "}}]}")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "hero.yaml:4:") {
			t.Errorf("%s: got %v, want an error on line 4 about %s", move, err, want)
		}
	}
}
