package defs_test

import (
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
)

func TestEveryBuiltinLoadsWithNoWarning(t *testing.T) {
	for _, name := range defs.BuiltinSets() {
		loader := files("set.yaml", "extends: "+name)
		if strings.Contains(name, "/") { // a fragment
			loader = files("set.yaml", "extends: [cmc, "+name+"]")
		}
		if design, err := loader.LoadDesign("set.yaml"); err != nil {
			t.Errorf("%s:\n%v", name, err)
		} else if len(design.Warnings) > 0 {
			t.Errorf("%s: %v", name, design.Warnings)
		}
	}
	for _, name := range defs.BuiltinLevels() {
		if level, err := defs.LoadLevel(name); err != nil {
			t.Errorf("%s:\n%v", name, err)
		} else if len(level.Warnings) > 0 {
			t.Errorf("%s: %v", name, level.Warnings)
		}
	}
}
