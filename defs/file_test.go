package defs_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
)

func TestLoadTellsTheKindsApart(t *testing.T) {
	for name, want := range map[string]defs.Kind{
		"cmc": defs.KindSet, "course": defs.KindLevel, "testdata/v1/hero.yaml": defs.KindSet, "testdata/v1/level.yaml": defs.KindLevel,
		"testdata/v1/scenario.yaml": defs.KindScenario, "testdata/v1/dungeon.obj": defs.KindMesh, "missing.yaml": "",
	} {
		f, err := defs.Loader{}.Load(name)
		if f.Kind != want || (err == nil) != (want != "") {
			t.Errorf("%s is %q, want %q; %v", name, f.Kind, want, err)
		}
		if (f.Design != nil) != (want == defs.KindSet) || (f.Scenario != nil) != (want == defs.KindScenario) ||
			(f.Level != nil) != (want == defs.KindLevel || want == defs.KindMesh) {
			t.Errorf("%s is loaded as %+v", name, f)
		}
	}
}

func TestLoadKeepsTheErrorsOfParsing(t *testing.T) {
	f, err := files("f.yaml", "duration: 1\nduration: 2").Load("f.yaml")
	if f.Kind != defs.KindScenario || !strings.Contains(fmt.Sprint(err), `f.yaml:2:1: "duration" is given twice`) {
		t.Errorf("it is %q, with %v", f.Kind, err)
	}
}

func TestLoadParsesAFileOnce(t *testing.T) {
	loader := files("f.yaml", "vars: ["+strings.Repeat("1,", 51_000)+"]")
	asAny := testing.AllocsPerRun(1, func() { _, _ = loader.Load("f.yaml") })
	asSet := testing.AllocsPerRun(1, func() { _, _ = loader.LoadSet("f.yaml") })
	if asAny > 1.1*asSet {
		t.Errorf("Load allocates %g times, and LoadSet %g", asAny, asSet)
	}
}
