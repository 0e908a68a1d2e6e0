package defs_test

import (
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func TestShapesLoadHoweverTheyAreWrittenOrInherited(t *testing.T) {
	usual, horse := world.Shape{Half: geom.V(34, 34, 88)}, world.Shape{Kind: world.BoxShape, Half: geom.V(110, 40, 80)}
	for text, want := range map[string]world.Shape{
		"cmc\nShape: {Capsule: {Radius: 45, LENGTH: 240, along: Left}}":                            {Half: geom.V(45, 120, 45)},
		"cmc\nshape: {capsule: {radius: 45, length: 90}}":                                          {Half: geom.V(45, 45, 45)},
		"cmc\nshape: {cylinder: {radius: 300, height: 600}}\nsettings: {max_step_height: 200}":     {Kind: world.CylinderShape, Half: geom.V(300, 300, 300)},
		"cmc\nshape: {box: {length: 20, width: 20, height: 20}}\nsettings: {max_step_height: 100}": {Kind: world.BoxShape, Half: geom.V(10, 10, 10)},
		"cmc\nshape: NONE":                                {Kind: world.NoShape},
		"cmc\nshape:":                                     usual,
		"horse\nshape:":                                   horse,
		"horse\nshape: null":                              usual,
		"horse\nshape: none":                              {Kind: world.NoShape},
		"horse\nshape: {Box: {Length: 300}}":              {Kind: world.BoxShape, Half: geom.V(150, 40, 80)},
		"horse\nshape: {sphere: {radius: 50}}":            {Half: geom.V(50, 50, 50)},
		"horse\nshape: {box: null, sphere: {radius: 50}}": {Half: geom.V(50, 50, 50)},
		"spectator\nshape: {sphere: {radius: 50}}":        {Half: geom.V(50, 50, 50)},
		"wide.yaml\nshape: {sphere: {radius: 50}}":        {Half: geom.V(50, 50, 50)},
	} {
		design, err := files("f.yaml", "extends: "+text, "wide.yaml", "extends: cmc\nsettings: {capsule_radius: 60}").LoadDesign("f.yaml")
		if err != nil {
			t.Errorf("%s\n%v", text, err)
		} else if got := design.Set.Shape(); got.Kind != want.Kind || got.Half != want.Half || len(design.Warnings) > 0 {
			t.Errorf("%s\ngot %+v with the warnings %v, want %+v", text, got, design.Warnings, want)
		}
	}
}

func TestAShapeThatMakesNoSenseIsAnErrorAtItsLine(t *testing.T) {
	for _, m := range []mistake{
		{"shape: {sphere: {radius: ‸0}}", "must be from 1 to 10000"},
		{"shape: {box: {length: 10, width: ‸-3, height: 10}}", "must be from 2 to 20000"},
		{"shape: {sphere: {radius: ‸.nan}}", "finite"},
		{"shape: {sphere: {radius: ‸40cm}}", "write the number alone"},
		{"shape: {sphere: {radius: ‸speed * 2}}", "give a modifier one"},
		{"shape: {box: {length: 10, width: 10, height: 10}, sphere: ‸{radius: 40}}", "both box and sphere"},
		{"shape: {box: ‸{length: 10, width: 10}}", "has no height"},
		{"shape: {capsule: {radius: 45, length: ‸80}}", "at least twice its radius"},
		{"shape: {capsule: {radius: 45, length: 90, along: ‸x}}", "up, forward, left"},
		{"shape: {‸cone: {radius: 3}}", "box, sphere, cylinder, capsule"},
		{"shape: ‸Box", "a box needs its sizes"},
		{"shape: {sphere: ‸40}", "{sphere: {radius: 40}}"},
		{"shape: {box: ‸[220, 80, 160]}", "by name"},
		{"shape: {box: ‸{}}", "by name"},
		{"shape: ‸[220, 80, 160]", "the word none, or a box"},
		{"shape: ‸{none: {}}", "the word none, or a box"},
		{"shape: ‸{}", "says too little"},
		{"modifiers: {m: {while: input.walk, shape: ‸sphere}}", "a sphere needs its sizes"},
		{"shape: {sphere: {radius: 40}}\nsettings: {max_step_height: ‸450}", "only 80 cm tall"},
	} {
		m.text = "extends: cmc\n" + m.text
		m.check(t, func(l defs.Loader) []defs.Problem { return problemsIn(l.LoadSet("f.yaml")) })
	}
}

func TestASizeThatDoesNothingGivesAWarning(t *testing.T) {
	for _, m := range []mistake{
		{"extends: cmc\nshape: {sphere: {radius: 40}}\nsettings: {‸capsule_radius: 100}", "does nothing, since the set has a shape"},
		{"extends: horse\nmodifiers: {low: {while: input.walk, multiply: {‸capsule_half_height: 0.5}}}", "give a modifier a shape"},
		{"extends: cmc\nshape: {sphere: {radius: 40}}\nsettings: {crouched_half_height: ‸60}", "crouching leaves it as it is"},
		{"extends: cmc\nshape: ‸{box: {length: 4.5, width: 2, height: 2}}", "centimetres"},
		{"shape: ‸{box: {length: 400, width: 300, height: 30}}\nmodes: {go: {type: scripted, moves_by: noclip, velocity: [9, 0, 0]}}", "carries nobody"},
	} {
		m.check(t, func(l defs.Loader) []defs.Problem { return must(l.LoadDesign("f.yaml")).Warnings })
	}
}

func TestTheSchemaKnowsShapes(t *testing.T) {
	validate := validator(nil)
	for shape, valid := range map[string]bool{
		"none": true, "null": true, "{box: {length: 300}}": true, "{box: null, capsule: {radius: 45, length: 240, along: forward}}": true,
		"box": false, "[1, 2, 3]": false, "{cone: {}}": false, "{sphere: 40}": false, "{sphere: {radius: 0}}": false,
		"{sphere: {radius: speed}}": false, "{capsule: {along: x}}": false, "{cylinder: {length: 10}}": false,
	} {
		for _, text := range []string{"extends: horse\nshape: " + shape, "modifiers: {m: {shape: " + shape + "}}"} {
			if err := validate([]byte(text)); (err == nil) != valid {
				t.Errorf("%s\nwant valid to be %v: %v", text, valid, err)
			}
		}
	}
}
