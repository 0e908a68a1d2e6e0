package mover_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A character can be stepped alone only as long as the tick knows nothing of the Sim.
func TestNoTickFileNamesASimOrAComponent(t *testing.T) {
	files, err := filepath.Glob("tick*.go")
	if err != nil || len(files) == 0 {
		t.Fatal("there are no tick files:", err)
	}
	for _, file := range files {
		text, err := os.ReadFile(file)
		must(t, err)
		if name := regexp.MustCompile(`\b(Sim|Component)\b`).Find(text); name != nil && !strings.HasSuffix(file, "_test.go") {
			t.Errorf("%s names %s", file, name)
		}
	}
}
