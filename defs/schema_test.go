package defs_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"gopkg.in/yaml.v3"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover/registry"
)

// validator returns what checks YAML against the schema of a registry.
func validator(r *registry.Registry) func(text []byte) error {
	compiler := jsonschema.NewCompiler()
	check(compiler.AddResource("footwork.json", must(jsonschema.UnmarshalJSON(bytes.NewReader(defs.Schema(r))))))
	schema := must(compiler.Compile("footwork.json"))
	return func(text []byte) error {
		var value any
		if err := yaml.Unmarshal(text, &value); err != nil {
			return err
		}
		return schema.Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(must(json.Marshal(value))))))
	}
}

func TestSchemaAcceptsEveryFileOfTheProject(t *testing.T) {
	validate, seen := validator(nil), 0
	for _, folder := range []string{"builtin", "testdata", "../examples", "../bench"} {
		check(filepath.WalkDir(folder, func(name string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(name) != ".yaml" || filepath.Base(filepath.Dir(name)) == "agones" { // Kubernetes manifests
				return nil
			}
			// The types that an example registers for itself are not in this schema.
			if _, err := (defs.Loader{}).LoadDesign(name); err != nil && strings.Contains(name, "examples") && unknownType.MatchString(err.Error()) {
				return nil
			}
			if seen++; validate(must(os.ReadFile(name))) != nil {
				t.Errorf("%s: %v", name, validate(must(os.ReadFile(name))))
			}
			return nil
		}))
	}
	if seen < len(defs.BuiltinSets()) {
		t.Errorf("only %d files were found", seen)
	}
}

var unknownType = regexp.MustCompile(`unknown type of|unknown effect|no plugins`)

func TestSchemaRefusesMistakes(t *testing.T) {
	validate := validator(nil)
	for _, text := range []string{
		"settings: {max_walk_sped: 1}",
		"settings: {air_control: -1}",
		"modes: {m: {type: scripted, velocty: up}}",
		"modes: {m: {type: scriptd}}",
		"actions: {a: {do: [{lunch: {}}]}}",
		"actions: {a: {do: [{layer: {type: linear_velocity, mix: loud}}]}}",
		"{duration: 1, inputs: [{at: 0, mvoe: [1, 0, 0]}]}",
		"{duration: 1, inputs: [{at: 0, do: [{lunch: 1}]}]}",
		"[{box: {min: [0, 0], max: [1, 1, 1]}}]",
		"{version: 2, extends: cmc}",
		"{extends: cmc, modes: {walking: {on_fal: falling}}}",
		"modes: {m: {type: Scripted, velocty: up}}",
		"[{mesh: a.obj, up: w}]",
		"{duration: long}",
	} {
		if validate([]byte(text)) == nil {
			t.Errorf("the schema accepts %s", text)
		}
	}
	if err := validate([]byte("settings: {MaxWalkSpeed: speed * 2, bCanCrouch: false, RotationRate: {Yaw: 500}}\nactions: {jump: null}")); err != nil {
		t.Error(err)
	}
}

func TestSchemaAcceptsTheSpellingsThatLoad(t *testing.T) {
	validate := validator(nil)
	for _, text := range []string{
		"{Version: 1, Extends: cmc, Settings: {maxWalkSpeed: 500, Max Acceleration: 3, air-control: 0.3, WalkableFloorZ: 0.7, bUseRVOAvoidance: false}}",
		"{extends: cmc, modes: {walking: {OnFall: falling}, m: {Type: Scripted, Velocity: up}, n: {type: SmoothWalking, Speed: 3}}, buttons: {b: {Toggle: 'Yes', buffer: 0.1f}}}",
		"[{mesh: a.obj, up: Z}, {Box: {Min: [0, 0, 0], MAX: {X: 1, Y: 1, Z: 1}}}]",
	} {
		if _, err := files("a.yaml", text, "a.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3").Load("a.yaml"); err != nil || validate([]byte(text)) != nil {
			t.Errorf("%s: loading gives %v, and the schema %v", text, err, validate([]byte(text)))
		}
	}
}
