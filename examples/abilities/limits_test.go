package abilities_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/playtest"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

// TestParkourAtItsLimits plays what each ability must refuse, and its less usual ways out.
func TestParkourAtItsLimits(t *testing.T) {
	const (
		tallWall = "{box: {min: [200, -3000, 0], max: [300, 3000, 3000]}}"
		ladder   = tallWall + ", {volume: {min: [140, -50, 0], max: [200, 50, 3090]}, tag: ladder}"
		zipline  = "{line: [[0, 0, 300], [1500, 0, 500], [1500, 3000, 500]], tag: zipline}"
		jumpAtIt = "{at: 0, move: [1, 0, 0]}, {at: 0.2, hold: [jump]}"
	)
	mashJump := func(from float64) (inputs string) {
		for at := from; at < 4; at += 0.2 {
			inputs += fmt.Sprintf(", {at: %.1f, hold: [jump]}, {at: %.1f, hold: []}", at, at+0.1)
		}
		return inputs
	}
	for name, c := range map[string]struct{ level, inputs, expect string }{
		"no mantle up a tall wall": {tallWall, jumpAtIt, `{always: "mode != 'mantling'"}`},
		"no mantle into a slot": {
			"{box: {min: [200, -300, 0], max: [600, 300, 180]}}, {box: {min: [200, -300, 300], max: [600, 300, 900]}}",
			jumpAtIt, `{always: "mode != 'mantling'"}`,
		},
		"a mantle under a roof": {
			"{box: {min: [200, -300, 0], max: [6000, 300, 180]}}, {box: {min: [-500, -300, 380], max: [600, 300, 400]}}",
			jumpAtIt, `{finally: "grounded && feet.z > 180"}`,
		},
		"a mantle onto a rising platform that slides aside": {
			"{box: {min: [200, -600, 0], max: [900, 300, 150]}, motion: {path: [[0, 0, 0], [0, 1200, 300]], speed: 300}}",
			jumpAtIt + ", {at: 1, move: [0, 0, 0]}", `{eventually: "mode == 'mantling'"}, {at: 2, that: "grounded && ground.velocity.y > 0"}`,
		},
		"one wall cannot be climbed by jumps": {tallWall, "{at: 0, move: [1, 0, 0]}" + mashJump(0.4), `{always: "position.z < 700"}`},
		"a wall run ends, and does not start again": {
			tallWall, "{at: 0, move: [0.5, 0.85, 0]}, {at: 0.4, hold: [jump]}",
			`{at: 1.5, that: "mode == 'wall_running'"}, {at: 3, that: "grounded"}`,
		},
		"running at a wall is no wall run": {tallWall, jumpAtIt, `{always: "mode != 'wall_running'"}`},
		"down a ladder and away": {
			ladder, "{at: 0, move: [1, 0, 0]}, {at: 1, move: [0, 0, 0]}, {at: 2, move: [-1, 0, 0]}",
			`{at: 1.9, that: "mode == 'climbing' && vertical_speed == 0"}, {finally: "grounded && position.x < 0"}`,
		},
		"a jump off a ladder": {
			ladder, "{at: 0, move: [1, 0, 0]}, {at: 2, tap: [jump]}",
			`{at: 2.1, that: "mode == 'falling' && velocity.x < -200 && vertical_speed > 300 && jump_count == 1"}`,
		},
		"a zipline round a bend": {
			zipline, "{at: 0, hold: [jump]}",
			`{at: 3, that: "mode == 'ziplining' && abs(position.x - 1500) < 5 && velocity.y > 1000"}`,
		},
		"letting go of a zipline": {zipline, "{at: 0, hold: [jump]}, {at: 1, hold: [crouch]}", `{at: 2.5, that: "grounded"}`},
		"stamina runs out": {
			tallWall, "{at: 0, move: [-1, 0, 0], do: [{set: {stamina: 40}}], tap: [dash]}, {at: 0.6, tap: [dash]}, {at: 1.6, tap: [dash]}",
			`{at: 0.1, that: "speed > 1600"}, {at: 0.7, that: "speed < 700"}, {at: 1.7, that: "speed > 1600"}`,
		},
		"a plain jump opens no glider": {tallWall, "{at: 0, hold: [jump]}, {at: 0.3, hold: []}, {at: 0.4, hold: [jump]}", `{always: "mode != 'gliding'"}`},
	} {
		t.Run(name, func(t *testing.T) {
			playtest.AtRates(t, func(t *testing.T, hz float64) {
				s, err := playtest.Loader("test.yaml", fmt.Sprintf(`
set: parkour
tick_rate: %g
duration: 4
start: {position: [0, 0, 90.15]}
level: [{box: {min: [-9000, -9000, -100], max: [9000, 9000, 0]}}, %s]
inputs: [%s]
expect: [%s]`, hz, c.level, c.inputs, c.expect)).LoadScenario("test.yaml")
				playtest.Must(t, err)
				playtest.Must(t, playtest.Play(t, s))
			})
		})
	}
}

func course(t *testing.T) (places []defs.Place, pieces []world.Piece) {
	t.Helper()
	level, err := defs.LoadLevel("course")
	playtest.Must(t, err)
	for _, piece := range level.NewWorld().Pieces(0) {
		pieces = append(pieces, piece)
	}
	return level.Places, pieces
}

func TestEveryPlaceOfTheCourseCanBeStoodAt(t *testing.T) {
	places, pieces := course(t)
	set := playtest.Set(t, "")
	for _, place := range places {
		scene := movertest.Start(t, set, 60, place.Spawn, pieces...)
		if scene.Wait(0.5); !scene.Grounded() || scene.Position() != place.Spawn.Position {
			t.Errorf("%s: %s at %v, from %v", place.Name, scene.Mode(), scene.Position(), place.Spawn.Position)
		}
	}
}

// A scene fails on a fault or an overlap. This adds that no rule flickers or flings.
func TestRandomPlayOnTheCourse(t *testing.T) {
	places, pieces := course(t)
	for _, name := range []string{"parkour", "arena", "animation_sample", "animation_sample_cmc"} {
		set, err := defs.LoadSet(name)
		playtest.Must(t, err)
		for seed, place := range places {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			scene := movertest.Start(t, set, 60, place.Spawn, pieces...)
			for range 80 {
				scene.Head(place.Spawn.Yaw + random.NormFloat64()*70)
				scene.Hold(^mover.Buttons(0), false)
				scene.Hold(mover.Buttons(random.Uint32()&random.Uint32()&random.Uint32())|mover.Jump*mover.Buttons(random.IntN(2)), true)
				changes := len(scene.Seen(mover.EventModeChanged))
				for _, s := range scene.Run(0.25) {
					if speed := s.Velocity().Flatten(s.Up()).Len(); speed > 2500 {
						t.Fatalf("%s from %s: %s at %v, at %.0f cm/s", name, place.Name, scene.Mode(), s.Position(), speed)
					}
				}
				if events := scene.Seen(mover.EventModeChanged)[changes:]; len(events) > 6 {
					t.Fatalf("%s from %s: at %v the mode flickers: %v", name, place.Name, scene.Position(), events)
				}
			}
		}
	}
}
