package defs_test

import (
	"fmt"
	"math"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
)

func TestCostsAreReadOrTheirFaultIsNamed(t *testing.T) {
	load := func(costs string) (*defs.Scenario, error) {
		text := "ticks: 1\nlevel: [{tag: mud, box: {min: [-900, -900, -9], max: [900, 900, 0]}}, {name: stile, link: [[0, 0, 0], [90, 0, 0]]}]\ncosts: " + costs
		return defs.Loader{FS: fstest.MapFS{"s.yaml": {Data: []byte(text)}}}.LoadScenario("s.yaml")
	}
	s, err := load("{mud: 2.5, jump: Never, stile: 3, link: 2, flying: 2}")
	if err != nil || len(s.Warnings) > 0 || s.Characters[0].Costs["mud"] != 2.5 || !math.IsInf(s.Characters[0].Costs["jump"], 1) {
		t.Fatalf("%+v, %v", s, err)
	}
	if s, err := load("{Mud: 2}"); err != nil || !strings.Contains(fmt.Sprint(s.Warnings), `nothing in the level has the tag "Mud"`) {
		t.Errorf("%+v, %v", s, err)
	}
	for costs, want := range map[string]string{"{mud: 0}": "from 0.01 to 1000", "[mud]": "write {mud: 5", "{mud: nevr}": "other than never", `{"": 2}`: "needs a tag"} {
		if _, err := load(costs); err == nil || !strings.Contains(err.Error(), "s.yaml:3:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", costs, err)
		}
	}
}
