package nav_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/scenario"
)

func TestTheManualsSnippetsWork(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	examples := words(string(must(os.ReadFile("example_test.go"))) + string(must(os.ReadFile("../../backends/workers/workers_test.go"))))
	blocks := regexp.MustCompile("(?s)```(\\w+)\r?\n(.*?)```").FindAllStringSubmatch(string(must(os.ReadFile("../../docs/crowds.md"))), -1)
	if len(blocks) == 0 {
		t.Fatal("the page has no snippet")
	}
	for _, block := range blocks {
		var err error
		files := defs.Loader{FS: fstest.MapFS{"page.yaml": {Data: []byte(block[2])}}}
		switch {
		case block[1] == "go":
			if !strings.Contains(examples, words(block[2])) {
				t.Errorf("no example runs\n%s", block[2])
			}
		case strings.HasPrefix(block[2], "-"):
			_, err = files.LoadLevel("page.yaml")
		default:
			err = must(scenario.Play(t.Context(), must(files.LoadScenario("page.yaml")), scenario.Options{})).Failure()
		}
		if err != nil {
			t.Error(err)
		}
	}
}
