package modifiers_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
)

func topSpeed(scene *movertest.Scene) (speed float64) {
	scene.Step()
	scene.Inspect(func(t *mover.Tick) { speed = t.Settings().MaxWalkSpeed })
	return speed
}

func TestStanceStaysUnderALowRoof(t *testing.T) {
	scene := playtest.Start(t, 60, "transitions: {start_slide: null}", movertest.Box(geom.V(200, -200, 130), geom.V(600, 200, 200)))
	scene.Head(0)
	scene.Hold(mover.Crouch, true)
	scene.Wait(1)
	scene.Hold(mover.Crouch, false)
	for tick, s := range scene.Run(2) {
		if x := s.Position().X; x < 630 && !s.Crouched() || x > 645 && s.Crouched() {
			t.Fatalf("tick %d: crouched is %v at x = %.1f, and the roof ends at 600", tick, s.Crouched(), x)
		}
		playtest.About(t, "the height of the feet", s.Feet().Z, 2.15, 1e-6)
	}
	playtest.About(t, "the half-height", scene.State().Capsule().HalfHeight, 88, 0)
}

func TestAStanceCanHaveItsOwnHeight(t *testing.T) {
	scene := playtest.Start(t, 60, `modifiers: {prone: {type: stance, while: input.walk, settings: {crouched_half_height: 35}}}`)
	scene.Hold(mover.Walk, true)
	playtest.About(t, "the half-height", scene.Step().Capsule().HalfHeight, 35, 0)
}

func TestChangesApplyInTheStatedOrder(t *testing.T) {
	// Declared in the opposite order, to show that it is not the file's.
	scene := playtest.Start(t, 60, `
modifiers:
  halved: {multiply: {max_walk_speed: 0.5}}
  bonus: {add: {max_walk_speed: 100}}
  urgent: {priority: 1, settings: {max_walk_speed: 2000}}
  first: {settings: {max_walk_speed: 800}}
  second: {settings: {max_walk_speed: 1000}}`)
	for _, step := range []struct {
		add  string
		want float64
	}{{"halved", 300}, {"bonus", 350}, {"second", 550}, {"first", 550}, {"urgent", 1050}, {"bonus", 1100}, {"halved", 550}} {
		playtest.Must(t, scene.AddModifier(step.add))
		playtest.About(t, "after "+step.add+", the top speed", topSpeed(scene), step.want, 0)
	}
	for _, name := range []string{"bonus", "urgent", "first", "halved", "second"} {
		playtest.Must(t, scene.RemoveModifier(name))
	}
	playtest.About(t, "with none left, the top speed", topSpeed(scene), 600, 0)
}

func TestStacksAreCappedAndRunOutOneByOne(t *testing.T) {
	playtest.AtRates(t, func(t *testing.T, hz float64) {
		scene := playtest.Start(t, hz, `
modifiers: {slowed: {duration: 3.5, stacks: 2, multiply: {max_walk_speed: 0.5}}}
actions: {hit: {do: [{modifier: slowed}]}}`)
		for second, want := range []float64{300, 150, 150, 150, 150, 300, 600} {
			if second < 3 {
				playtest.Must(t, scene.Trigger("hit", nil))
			}
			playtest.About(t, fmt.Sprintf("at %d s, the top speed", second), topSpeed(scene), want, 0)
			scene.Wait(1 - 1/hz)
		}
	})
}

func TestRemovingLeavesTheCondition(t *testing.T) {
	scene := playtest.Start(t, 60, `
modifiers: {fast: {while: input.sprint, add: {max_walk_speed: 100}}}
actions: {give: {do: [{modifier: fast}]}, take: {do: [{remove_modifier: fast}]}}`)
	scene.Hold(mover.Sprint, true)
	playtest.Must(t, scene.Trigger("give", nil))
	playtest.About(t, "added and held, the top speed", topSpeed(scene), 800, 0)
	playtest.Must(t, scene.Trigger("take", nil))
	playtest.About(t, "only held, the top speed", topSpeed(scene), 700, 0)
}

func TestAnOverrideIsForOneCharacterAndUnderModifiers(t *testing.T) {
	scene := playtest.Start(t, 60, `modifiers: {slowed: {multiply: {max_walk_speed: 0.5}}}`)
	other, err := scene.Sim.Join(scene.Set(), mover.Spawn{Position: mgl64.Vec3{0, 500, playtest.Height}})
	playtest.Must(t, err)
	playtest.Must(t, errors.Join(scene.Override("max_walk_speed", 900), scene.AddModifier("slowed")))
	scene.Head(0)
	other.Move(mgl64.Vec3{1, 0, 0})
	playtest.About(t, "its speed", scene.Wait(1).Velocity().X, 450, 1e-6)
	playtest.About(t, "the other's", other.Velocity().X(), 600, 1e-6)
	playtest.Must(t, scene.ClearOverride("max_walk_speed"))
	playtest.About(t, "cleared, its top speed", topSpeed(scene), 300, 0)
}
