package nav_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/manual"
	"github.com/footwork-go/footwork/internal/scenario"
)

func TestTheManualsSnippetsWork(t *testing.T) {
	for _, text := range manual.Texts(t, "docs/crowds.md", "yaml") {
		var err error
		files := defs.Loader{FS: fstest.MapFS{"page.yaml": {Data: []byte(text)}}}
		if strings.HasPrefix(text, "-") {
			_, err = files.LoadLevel("page.yaml")
		} else {
			err = must(scenario.Play(t.Context(), must(files.LoadScenario("page.yaml")), scenario.Options{})).Failure()
		}
		if err != nil {
			t.Error(err)
		}
	}
}
