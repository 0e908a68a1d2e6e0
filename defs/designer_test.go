package defs_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

func startHero(t *testing.T, hz float64, pieces ...world.Piece) *movertest.Scene {
	t.Helper()
	set, err := defs.LoadSet("testdata/v1/hero.yaml")
	playtest.Must(t, err)
	return movertest.Start(t, set, hz, playtest.Standing, append(pieces, movertest.Floor())...)
}

func staminaOf(scene *movertest.Scene) float64 {
	stamina, _ := scene.Read("stamina")
	return stamina.(float64)
}

func TestTheHeroSprintsAndDashesOnStamina(t *testing.T) {
	playtest.AtRates(t, func(t *testing.T, hz float64) {
		scene := startHero(t, hz)
		dash := scene.Set().Button("dash")
		scene.Tap(dash)
		playtest.About(t, "after a dash, x", scene.Wait(0.2).Position().X, 300, 1e-6)
		playtest.About(t, "the stamina", staminaOf(scene), 72, 0.4)

		scene.Wait(0.7 + 1/hz)
		scene.Tap(dash) // within the cooldown, but the buffer outlasts it
		playtest.About(t, "in the second dash, the speed", scene.Wait(0.2).Velocity().X, 1500, 1e-6)

		scene.Head(0)
		scene.Hold(mover.Sprint, true)
		playtest.About(t, "sprinting, the speed", scene.Wait(1.5).Velocity().X, 900, 1e-6)
		scene.Tap(dash)
		playtest.About(t, "too tired to dash, the speed", scene.Wait(0.1).Velocity().X, 900, 1e-6)
	})
}

func TestTheHeroGlidesUntilAWall(t *testing.T) {
	playtest.AtRates(t, func(t *testing.T, hz float64) {
		scene := startHero(t, hz, movertest.Box(geom.V(1000, -500, 0), geom.V(1100, 500, 2000)))
		scene.Teleport(mgl64.Vec3{0, 0, 1500})
		scene.Wait(0.2)
		scene.Hold(mover.Jump, true)
		playtest.Near(t, "gliding, the velocity", scene.Wait(1).Velocity(), geom.V(700, 0, -150), 1e-6)
		if scene.Wait(1); scene.Mode() != mover.Falling {
			t.Errorf("at the wall it is %s, want falling", scene.Mode())
		}
	})
}

func TestTheHeroIsKnockedBackAndSlowed(t *testing.T) {
	scene := startHero(t, 60)
	playtest.Must(t, scene.Trigger("knockback", mover.Args{"push": mgl64.Vec3{0, 900, 300}}))
	playtest.Near(t, "the velocity", scene.Wait(0.1).Velocity(), geom.V(0, 900, 202), 1e-6)
	scene.Head(0)
	playtest.About(t, "slowed, the speed", scene.Wait(2.8).Velocity().Len(), 250, 0.01)
	playtest.About(t, "recovered, the speed", scene.Wait(1).Velocity().Len(), 500, 0.01)
}

func TestABrokenFormulaOrAModeCycleNamesItsLineAndEndsTheTick(t *testing.T) {
	// Line 3 declares zero, and each of these is line 4.
	for _, line := range []string{
		`settings: {max_walk_speed: "1 / zero"}`,
		`settings: {capsule_radius: "zero / zero"}`,
		`modifiers: {m: {while: "true", multiply: {gravity_scale: "1 / zero"}}}`,
		`modes: {walking: {type: scripted, moves_by: ground, velocity: "forward / zero"}}`,
		`actions: {a: {when: "1 / zero > 0 || true", do: [{emit: x}]}}`,
		`actions: {a: {when: "true", do: [{set: {zero: "zero % zero"}}]}}`,
		`actions: {a: {when: "true", do: [{launch: "up / zero"}, {teleport: "up / zero"}, {face: {yaw: "1 / zero"}}]}}`,
		`actions: {a: {when: "true", cooldown: 9, do: [{layer: {type: move_to, target: "up / zero", duration: "1 / zero"}}]}}`,
		`actions: {a: {when: "true", cooldown: 9, do: [{layer: {type: linear_velocity, velocity: {live: "up / zero"}, duration: 1}}]}}`,
		`transitions: {there: {from: walking, to: flying, when: "true"}, again: {from: flying, to: walking, when: "true"}}`,
		`transitions: {there: {from: falling, to: walking, when: "true"}, lift: {from: walking, to: falling, when: "true"}}`,
		`modes: {none: {on_enter: [{set_mode: flying}]}, flying: {on_enter: [{set_mode: none}]}}` + "\ntransitions: {t: {from: walking, to: none, when: grounded}}",
		`modes: {flying: {on_enter: [{launch: up}]}, falling: {on_enter: [{set_mode: flying}]}}` + "\nactions: {a: {when: grounded, do: jump}}",
	} {
		s, err := playtest.Loader("hero.yaml", "version: 1\nextends: cmc\nvars: {zero: 0}\n"+line, "test.yaml", `
set: hero.yaml
level: course
ticks: 10
inputs: [{at: 0, move: [1, 0, 0]}]
expect: [{always: "length(position) < 1e6 && length(velocity) < 1e6 && abs(yaw) <= 180 && zero == 0"}]`).LoadScenario("test.yaml")
		playtest.Must(t, err)
		result, err := scenario.Play(t.Context(), s, scenario.Options{Resim: true})
		playtest.Must(t, err)
		named := slices.ContainsFunc(result.Faults, func(f scenario.Fault) bool { return strings.HasPrefix(f.Source, "hero.yaml:4:") })
		if !named || result.Ticks != 10 || result.Mismatch != "" || !result.Expectations[0].Held {
			t.Errorf("%s:\n%v\n%v", line, result, result.Faults)
		}
	}
}

func TestAPredictionComesTrueAndDisturbsNothing(t *testing.T) {
	scene := startHero(t, 60, movertest.Box(geom.V(500, -500, 0), geom.V(600, 500, 500)))
	input := mover.Input{Move: geom.V(1, 0, 0), Buttons: mover.Jump | scene.Set().Button("dash")}
	before, samples := *scene.State(), make([]mover.Sample, 120)
	playtest.Must(t, scene.Predict(input, mover.Second/60, samples))
	if *scene.State() != before || len(scene.Events()) > 0 {
		t.Fatal("predicting changed the character")
	}
	scene.SetInput(input)
	for tick, s := range scene.Run(2) {
		if sample := &samples[tick-1]; sample.State != *s || sample.Mode != scene.Mode() {
			t.Fatalf("tick %d: %s at %v, but predicted %s at %v", tick, scene.Mode(), s.Position(), sample.Mode, sample.State.Position())
		}
	}
	playtest.About(t, "at the wall, x", scene.Position().X(), 466, 0.2)
}
