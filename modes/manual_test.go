package modes_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestEveryPropertyThatTheManualCallsTheSameLoads(t *testing.T) {
	page, err := os.ReadFile("../docs/unreal.md")
	if err != nil {
		t.Fatal(err)
	}
	var settings []string
	for _, row := range regexp.MustCompile(`(?m)^.*\| The same names \|`).FindAll(page, -1) {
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
