package defs_test

import "testing"

func TestFormulasTurnTheShapeAndReadIt(t *testing.T) {
	for name, c := range map[string]struct{ set, holds string }{
		"a scripted spin": {
			"modes: {falling: {type: scripted, velocity: [0, 0, 0], spin: 'forward * 90'}}",
			"abs(shape.roll - 90) < 1e-6 && length(shape.up - right) < 1e-6 && length(shape.right - down) < 1e-6 && abs(half_height - radius) < 1e-6",
		},
		"a tilt keeps the angle that it does not name": {
			"settings: {tilt_rate: 0}\nactions: {tip: {when: time == 0, do: [{tilt: {pitch: 120}}, {tilt: {roll: -30}}]}}",
			"abs(shape.pitch - 120) < 1e-6 && abs(shape.roll + 30) < 1e-6 && length(shape.forward - vec(-0.5, 0, sqrt(0.75))) < 1e-6",
		},
		"a box": {
			"shape: {box: {length: 220, width: 80, height: 160}}",
			"shape.length == 220 && shape.width == 80 && shape.height == 160 && radius == 40 && half_height == 80",
		},
		"a lying capsule": {"shape: {capsule: {radius: 45, length: 240, along: forward}}", "radius == 45 && half_height == 45 && shape.length == 240"},
		"a plain capsule": {"", "shape.pitch == 0 && shape.roll == 0 && shape.up == up && shape.height == 2 * half_height"},
		"the set's own names": {
			"vars: {shape: {start: 3}, pitch: {start: 4}}\ndefine: {roll: shape + pitch}", "shape == 3 && roll == 7",
		},
	} {
		t.Run(name, func(t *testing.T) {
			loader := files("set.yaml", "extends: cmc\n"+c.set, "s.yaml", `
set: set.yaml
level: [{box: {min: [-100, -100, -10], max: [100, 100, 0]}}]
start: {position: [0, 0, 5000], mode: falling}
duration: 1
expect: [{at: 1, that: "`+c.holds+`"}]`)
			play(t, must(loader.LoadScenario("s.yaml")))
		})
	}
}
