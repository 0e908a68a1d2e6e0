package scenario_test

import (
	"os"
	"regexp"
	"slices"
	"testing"
	"testing/fstest"
	"time"

	"github.com/footwork-go/footwork/backends/netsim"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
)

func TestThePageOnRidingDoesWhatItSays(t *testing.T) {
	page, err := os.ReadFile("../../docs/riding.md")
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, block := range regexp.MustCompile("(?s)```yaml\r?\n# (\\S+)(.*?)```").FindAllSubmatch(page, -1) {
		files[string(block[1])] = &fstest.MapFile{Data: block[2]}
	}
	loader := defs.Loader{FS: files}
	if _, err := loader.LoadSet("lift.yaml"); err != nil {
		t.Error(err)
	}
	online := scenario.Options{Backend: scenario.Rollback, Link: netsim.Conditions{RTT: 150 * time.Millisecond, Loss: 0.05}, Seed: 1}
	for name, options := range map[string]scenario.Options{"ferry.yaml": online, "gallop.yaml": {Resim: true}} {
		s, err := loader.LoadScenario(name)
		if err != nil || len(s.Warnings) > 0 {
			t.Fatal(err, s)
		}
		for range 2 { // whichever id is lower
			if result := played(t, s, options); !result.Passed || result.Traffic != nil && result.Corrections != 0 {
				t.Errorf("%s: %+v, %+v", name, result, result.Traffic)
			}
			slices.Reverse(s.Characters)
		}
	}
}
