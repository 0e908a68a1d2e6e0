package layered_test

import (
	"slices"
	"testing"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func steady(velocity, params string) string {
	return "type: linear_velocity, velocity: " + velocity + ", " + params
}

func TestMixingAndPriorities(t *testing.T) {
	const override, lasting = "mix: override_velocity, duration: 2", "duration: 2"
	for name, c := range map[string]struct {
		moves []string
		want  geom.Vec3
	}{
		"additive moves sum with the mode": {[]string{steady("[0, 100, 0]", lasting), steady("[50, 20, 0]", lasting)}, geom.V(650, 120, 0)},
		"an override replaces the mode":    {[]string{steady("[0, 100, 0]", override)}, geom.V(0, 100, 0)},
		"the earliest override wins":       {[]string{steady("[0, 100, 0]", override), steady("[0, 200, 0]", override)}, geom.V(0, 100, 0)},
		"unless another has priority":      {[]string{steady("[0, 100, 0]", override), steady("[0, 200, 0]", override+", priority: 1")}, geom.V(0, 200, 0)},
		"the loser takes over":             {[]string{steady("[0, 100, 0]", "mix: override_all, duration: 0.5"), steady("[0, 200, 0]", override)}, geom.V(0, 200, 0)},
		"additive moves sum on top":        {[]string{steady("[30, 0, 0]", lasting), steady("[0, 100, 0]", override)}, geom.V(30, 100, 0)},
	} {
		playtest.AtRates(t, func(t *testing.T, hz float64) {
			scene := layer(t, hz, c.moves...)
			scene.Head(0)
			playtest.Near(t, name, scene.Wait(1).Velocity(), c.want, 1e-6)
		})
	}
}

func TestAWindDoesNotBuildUpUnderAJumpImpulse(t *testing.T) {
	scene := layer(t, 60, "type: jump_impulse, duration: 1", steady("[100, 0, 0]", "duration: 1"))
	playtest.Near(t, "the velocity", scene.Wait(0.5).Velocity(), geom.V(100, 0, 420), 1e-6)
}

func TestAMoveOutlivesTheMode(t *testing.T) {
	playtest.AtRates(t, func(t *testing.T, hz float64) {
		scene := playtest.Do(t, hz, "{jump: {}}, {layer: {"+steady("[400, 0, 0]", "mix: override_all_except_vertical, duration: 1.2, finish: set")+"}}")
		playtest.About(t, "the jump's height", playtest.Peak(scene, 2), 90, 0.15)
		playtest.Near(t, "the position", scene.State().Position(), geom.V(480, 0, height), 0.01)
	})
}

func TestFinishesApplyOnRunningOutAndOnCancelling(t *testing.T) {
	for finish, want := range map[string]geom.Vec3{
		"finish: keep": geom.V(600, 800, 900),
		"finish: set, finish_velocity: 'left * 50'": geom.V(0, 50, 0),
		"finish: clamp, finish_speed: 100":          geom.V(60, 80, 100),
	} {
		for _, duration := range []string{"0.2", "-1"} {
			scene := playtest.Start(t, 60, `
settings: {gravity_scale: 0}
actions:
  dash: {do: [{layer: {`+steady("[600, 800, 900]", "mix: override_velocity, duration: "+duration+", "+finish)+`}}]}
  stop: {do: [{cancel: dash}]}`)
			playtest.Must(t, scene.Trigger("dash", nil))
			scene.Wait(0.5)
			playtest.Must(t, scene.Trigger("stop", nil))
			playtest.Near(t, finish+" after "+duration, scene.Step().Velocity(), want, 1e-6)
			if ended := scene.Seen(mover.EventMoveEnded); len(ended) != 1 || ended[0].Name != "dash" {
				t.Errorf("%s after %s: %v, want dash to end once", finish, duration, ended)
			}
		}
	}
}

func TestCancellingSparesOtherNames(t *testing.T) {
	scene := layer(t, 60, steady("[100, 0, 0]", "name: wind, duration: -1"), steady("[0, 70, 0]", "name: belt, duration: -1"), steady("[50, 0, 0]", "name: wind, duration: -1"))
	playtest.Near(t, "before, the velocity", scene.Wait(0.5).Velocity(), geom.V(150, 70, 0), 1e-6)
	playtest.Must(t, scene.CancelMoves("wind"))
	playtest.Near(t, "after, the velocity", scene.Wait(0.5).Velocity(), geom.V(0, 70, 0), 1e-6)
}

func TestAFifthMoveIsRefused(t *testing.T) {
	scene := layer(t, 60, slices.Repeat([]string{steady("[10, 0, 0]", "duration: 1")}, 5)...)
	playtest.Near(t, "the velocity", scene.Step().Velocity(), geom.V(40, 0, 0), 1e-6)
	if len(scene.Seen(mover.EventRefused)) != 1 {
		t.Errorf("events are %v, want one refusal", scene.Events())
	}
}

func TestWallsStopEveryMove(t *testing.T) {
	for _, move := range []string{
		steady("[50000, 0, 0]", "duration: 1, mix: override_all"),
		steady("[900, 0, 0]", "duration: 1"),
		"type: launch, velocity: [3000, 0, 400], duration: 1",
		"type: jump_to, distance: 2000",
		"type: move_to, target: [2000, 0, 90.15]",
		"type: move_to_dynamic, target: [2000, 0, 90.15]",
		"type: radial_impulse, center: [2000, 0, 90.15], radius: 5000, strength: 2000, duration: 1",
		"type: root_motion, path: [{at: 0}, {at: 1, offset: [2000, 0, 0]}]",
	} {
		playtest.AtRates(t, func(t *testing.T, hz float64) {
			s := layerAmong(t, hz, wallAt(300), move).Wait(2)
			playtest.Near(t, move, s.Position(), geom.V(266, 0, height), 0.3)
		})
	}
}

func TestAMoveToThatWasBlockedDoesNotFlingTheCharacter(t *testing.T) {
	// The wall ends, so the character slides off it far behind the route.
	wall := movertest.Box(geom.V(100, -1000, 0), geom.V(110, 280, 300))
	playtest.AtRates(t, func(t *testing.T, hz float64) {
		s := layerAmong(t, hz, []world.Piece{wall}, "type: move_to, target: [600, 400, 90.15], restrict_speed: true").Wait(1)
		if speed := s.Velocity().Len(); speed > 722 {
			t.Errorf("it leaves at %.0f cm/s, and the route's own speed is 721", speed)
		}
	})
}
