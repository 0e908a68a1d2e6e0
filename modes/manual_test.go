package modes_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/internal/manual"
)

func TestEveryPropertyThatTheManualListsLoads(t *testing.T) {
	_, section, _ := strings.Cut(manual.Read(t, "docs/unreal.md"), "## CMC properties")
	section, _, _ = strings.Cut(section, "\n## ")
	var settings []string
	for _, row := range regexp.MustCompile(`(?m)^\|.*`).FindAll([]byte(section), -1) {
		for _, name := range regexp.MustCompile("`(\\w+)`").FindAllSubmatch(row, -1) {
			value := map[string]string{"BrakingSubStepTime": "0.02", "CapsuleHalfHeight": "90"}[string(name[1])]
			if name[1][0] == 'b' {
				value = "true"
			} else if value == "" {
				value = "1"
			}
			settings = append(settings, string(name[1])+": "+value)
		}
	}
	if set := cmc(t, "settings: {"+strings.Join(settings, ", ")+"}"); len(settings) < 50 || set.Settings().OutOfWaterZ != 1 {
		t.Errorf("%d properties gave %+v", len(settings), set.Settings())
	}
}
