package effects_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
)

func TestJumpReachesTheHeightOfItsSpeed(t *testing.T) {
	for effect, want := range map[string]float64{"{jump: {}}": 90, "{jump: 700}": 250, "{jump_impulse: {}}": 90, "{jump_impulse: {speed: 700}}": 250} {
		playtest.About(t, effect, playtest.Peak(playtest.Do(t, 240, effect), 1), want, 0.01)
	}
}

func TestOnlyAJumpIsCounted(t *testing.T) {
	for effect, want := range map[string]int{"{jump: {}}": 1, "{jump_impulse: {}}": 0} {
		scene := playtest.Do(t, 60, effect)
		scene.Step()
		if got := len(scene.Seen(mover.EventJumped)); got != want || scene.Mode() != mover.Falling {
			t.Errorf("%s: %d jumps and %s, want %d and falling", effect, got, scene.Mode(), want)
		}
	}
}

func TestResetJumpsAllowsAnotherInTheAir(t *testing.T) {
	scene := playtest.Start(t, 60, "settings: {jump_max_count: 2}\nactions: {refill: {do: [{reset_jumps: {}}]}}")
	jumpsAfter := func(taps int) int {
		for range taps {
			scene.Tap(mover.Jump)
			scene.Wait(0.1)
		}
		return len(scene.Seen(mover.EventJumped))
	}
	before := jumpsAfter(3)
	playtest.Must(t, scene.Trigger("refill", nil))
	if after := jumpsAfter(2); before != 2 || after != 3 {
		t.Errorf("%d jumps before and %d after, want 2 and 3", before, after)
	}
}

func TestVelocityIsAddedOrReplaced(t *testing.T) {
	const weightless = "{set_gravity: [0, 0, 0]}, {launch: [100, 0, 200]}, "
	for effect, want := range map[string]geom.Vec3{
		"{launch: [0, 10, 20]}": geom.V(100, 10, 220),
		"{launch: {velocity: [0, 10, 20], replace_horizontal: true}}":            geom.V(0, 10, 220),
		"{launch: {velocity: [0, 10, 20], replace_vertical: true}}":              geom.V(100, 10, 20),
		"{apply_velocity: [0, 10, 20]}":                                          geom.V(0, 10, 20),
		"{apply_velocity: {velocity: [0, 10, 20], additive: true}}":              geom.V(100, 10, 220),
		"{apply_velocity: 'velocity * 2'}":                                       geom.V(200, 0, 400),
		"{teleport: [0, 0, 500]}":                                                geom.V(100, 0, 200),
		"{teleport: {position: [0, 0, 500], yaw: 90, velocity: 'forward * 30'}}": geom.V(30, 0, 0),
	} {
		playtest.Near(t, effect, playtest.Do(t, 60, weightless+effect).Step().Velocity(), want, 1e-9)
	}
}

func TestTeleportFindsAFreeSpotOrIsRefused(t *testing.T) {
	rock := movertest.Box(geom.V(1000, -1000, 0), geom.V(3000, 1000, 2000))

	s := playtest.Do(t, 60, "{teleport: {position: [990, 0, 90.15], yaw: 45}}", rock).Step()
	playtest.Near(t, "beside the rock, the position", s.Position(), geom.V(966, 0, playtest.Height), 0.5)
	playtest.About(t, "its yaw", s.Yaw(), 45, 0)

	scene := playtest.Do(t, 60, "{teleport: {position: [2000, 0, 1000], yaw: 45, velocity: [0, 0, 900]}}", rock)
	s = scene.Step()
	if len(scene.Seen(mover.EventTeleportRefused)) != 1 || s.Yaw() != 0 || s.Position() != geom.V(0, 0, playtest.Height) {
		t.Errorf("into the rock: at %v facing %g, with events %v; want no change and a refusal", s.Position(), s.Yaw(), scene.Events())
	}
}

func TestFace(t *testing.T) {
	for effect, want := range map[string]float64{
		"{face: {yaw: 270}}":            -90,
		"{face: [-5, 5, 40]}":           135,
		"{face: left}, {face: up}":      90,
		"{face: left}, {face: [0,0,0]}": 90,
	} {
		playtest.About(t, effect, playtest.Do(t, 60, effect).Step().Yaw(), want, 1e-9)
	}
}

func TestSetModeWaitsForTheRestOfTheList(t *testing.T) {
	scene := playtest.Do(t, 60, `{set_mode: flying}, {emit: {name: mode, value: "mode == 'walking' ? 1 : 0"}}`)
	scene.Step()
	if seen := scene.Seen(mover.EventCustom); scene.Mode() != "flying" || len(seen) != 1 || seen[0].Value != 1 {
		t.Errorf("%s after %v, want flying after an event sent while walking", scene.Mode(), seen)
	}
}

func TestSetGravityStandsTheCharacterOnAWall(t *testing.T) {
	s := playtest.Do(t, 60, "{set_gravity: [980, 0, 0]}", movertest.Box(geom.V(500, -500, 0), geom.V(600, 500, 500))).Wait(2)
	playtest.Near(t, "up", s.Up(), geom.V(-1, 0, 0), 1e-9)
	playtest.About(t, "x", s.Position().X, 500-playtest.Height, 0.3)
	if !s.Grounded() {
		t.Error("it is not grounded")
	}
}

func TestSetRunsInOrderAndWithinBounds(t *testing.T) {
	scene := playtest.Start(t, 60, `
vars: {a: {start: 1, max: 10}, b: 0, aim: [0, 0, 0], armed: false}
actions:
  act: {do: [{set: {a: "a + 20", b: "a * 2"}}, {set: {aim: "up * b", armed: "b > a"}}]}`)
	playtest.Must(t, scene.Trigger("act", nil))
	scene.Step()
	for name, want := range map[string]any{"a": 10.0, "b": 20.0, "aim": mgl64.Vec3{0, 0, 20}, "armed": true} {
		if got, _ := scene.Read(name); got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

func TestEmit(t *testing.T) {
	scene := playtest.Do(t, 60, "{emit: puff}, {emit: {name: boom, value: 3, point: [1, 2, 3]}}")
	scene.Step()
	want := []mover.Event{
		{Kind: mover.EventCustom, Character: scene.ID(), Name: "puff", Point: geom.V(0, 0, playtest.Height)},
		{Kind: mover.EventCustom, Character: scene.ID(), Name: "boom", Value: 3, Point: geom.V(1, 2, 3)},
	}
	if got := scene.Seen(mover.EventCustom); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMistakesAreNamedWithTheirLine(t *testing.T) {
	for effect, want := range map[string]string{
		"{modifier: slowd}":                 "slowd",
		"{remove_modifier: slowd}":          "slowd",
		"{cancel: dsh}":                     "dsh",
		"{cancel: crouching}":               "crouching",
		"{set_mode: fliyng}":                "fliyng",
		"{face: {}}":                        "toward or yaw",
		"{face: {yaw: 1, toward: forward}}": "toward or yaw",
		"{launch: {}}":                      "velocity",
		"{layer: {}}":                       "type",
		"{layer: {type: multi_jump}}, {modifier: act}": "act",
	} {
		_, err := playtest.Load("actions:\n  act: {do: [" + effect + "]}")
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "hero.yaml:4:") {
			t.Errorf("%s: got %v, want an error on line 4 about %s", effect, err, want)
		}
	}
}
