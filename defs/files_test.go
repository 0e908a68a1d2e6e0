package defs_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func TestTheFilesOfTheManualRun(t *testing.T) {
	page := strings.ReplaceAll(string(must(os.ReadFile("../docs/files.md"))), "\r\n", "\n")
	pairs := []string{"dungeon.obj", string(must(os.ReadFile("testdata/v1/dungeon.obj")))}
	for _, block := range regexp.MustCompile("(?s)```yaml\n# (\\S+)\n(.*?)```").FindAllStringSubmatch(page, -1) {
		pairs = append(pairs, block[1], block[2])
	}
	s := must(files(pairs...).LoadScenario("run.yaml"))
	if play(t, s); len(s.Warnings) > 0 || len(s.Files) != len(pairs)/2 {
		t.Errorf("it reads %v, with the warnings %v", s.Files, s.Warnings)
	}
}
