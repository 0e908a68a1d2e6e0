package docs_test

import (
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/manual"
)

func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	for _, page := range manual.Pages(t) {
		for _, link := range matches(`(?:\]\(|src=")([^)"\s:]+)[)"]`, manual.Read(t, page)) {
			file, anchor, _ := strings.Cut(link, "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := os.Stat(manual.Path(target)); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !hasHeading(manual.Read(t, target), anchor) {
				t.Errorf("%s: %s has no heading %q", page, target, anchor)
			}
		}
	}
}

func hasHeading(page, anchor string) bool {
	for _, heading := range matches(`(?m)^#+ (.*)$`, page) {
		if strings.ReplaceAll(regexp.MustCompile(`[^\w -]`).ReplaceAllString(strings.ToLower(heading), ""), " ", "-") == anchor {
			return true
		}
	}
	return false
}

func TestWholeSetsLoadWithNoWarning(t *testing.T) {
	for _, page := range []string{"README.md", "docs/unreal.md"} {
		for _, set := range manual.Texts(t, page, "yaml") {
			design, err := defs.Loader{FS: fstest.MapFS{"hero.yaml": {Data: []byte(set)}}}.LoadDesign("hero.yaml")
			if err != nil {
				t.Errorf("%s: %v", page, err)
			} else if len(design.Warnings) > 0 {
				t.Errorf("%s: %v", page, design.Warnings)
			}
		}
	}
}

// excerpts says which programs a page's snippets are copied from. Tests run those programs.
var excerpts = []struct{ page, language, programs string }{
	{"README.md", "go", "examples/game/main.go"},
	{"docs/animation.md", "go", "mover/animation/example_test.go"},
	{"docs/bodies.md", "go", "examples/riding_test.go"},
	{"docs/c.md", "c", "bindings/c/example/main.c bindings/c/example/match.c"},
	{"docs/crowds.md", "go", "mover/nav/example_test.go backends/workers/workers_test.go"},
	{"docs/csharp.md", "csharp", "bindings/csharp/Tests~/SimTests.cs bindings/csharp/Samples~/Unity/FootworkPlayer.cs"},
	{"docs/csharp.md", "xml", "bindings/csharp/Samples~/Console/Console.csproj"},
	{"docs/embedding.md", "go", "examples/embedding_test.go mover/measure/example_test.go"},
	{"docs/physics.md", "go", "examples/physics_test.go backends/physics/example_test.go backends/physics/jolt/example_test.go"},
	{"docs/plugins.md", "go", "plugins/host_test.go plugins/steer/example_test.go plugins/rotation_test.go"},
	{"docs/riding.md", "go", "examples/riding_test.go"},
	{"docs/saved-moves.md", "go", "backends/savedmoves/example_test.go"},
	{"docs/traversal.md", "go", "layered/example_test.go"},
	{"docs/writing-a-mode.md", "go", "mover/motion/example_test.go transitions/formula/example_test.go"},
	{"docs/writing-a-mode.md", "yaml", "mover/motion/example_test.go"},
}

// runElsewhere lists the tests that read a page and run its snippets, with how many each covers.
var runElsewhere = []struct {
	page, language string
	count          int
	test           string
}{
	{"README.md", "yaml", 1, "docs/docs_test.go"},
	{"docs/bodies.md", "yaml", 3, "defs/manual_test.go"},
	{"docs/commands.md", "json", 1, "cmd/footwork/manual_test.go"},
	{"docs/crowds.md", "yaml", 5, "mover/nav/manual_test.go"},
	{"docs/designing.md", "yaml", 12, "defs/manual_test.go"},
	{"docs/files.md", "yaml", 3, "defs/manual_test.go"},
	{"docs/javascript.md", "js", 4, "bindings/js/test/package.test.js"},
	{"docs/levels.md", "yaml", 1, "defs/manual_test.go"},
	{"docs/networking.md", "go", 12, "backends/rollback/manual_test.go"},
	{"docs/physics.md", "yaml", 5, "defs/manual_test.go"},
	{"docs/plugin-protocol.md", "json", 1, "plugins/steer/manual_test.go"},
	{"docs/plugin-protocol.md", "text", 1, "plugins/manual_test.go"},
	{"docs/plugins.md", "yaml", 1, "plugins/manual_test.go"},
	{"docs/reach.md", "yaml", 1, "internal/reach/reach_test.go"},
	{"docs/riding.md", "yaml", 4, "internal/scenario/riding_test.go"},
	{"docs/serving.md", "go", 4, "backends/rollback/manual_test.go"},
	{"docs/traversal.md", "yaml", 4, "defs/manual_test.go"},
	{"docs/tuning.md", "yaml", 2, "cmd/footwork/manual_test.go"},
	{"docs/tutorial.md", "yaml", 4, "defs/manual_test.go"},
	{"docs/unreal.md", "yaml", 1, "docs/docs_test.go"},
}

func TestSnippetsArePartsOfProgramsThatTestsRun(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for _, e := range excerpts {
		var programs string
		for name := range strings.FieldsSeq(e.programs) {
			programs += manual.Read(t, name)
		}
		for _, snippet := range manual.Texts(t, e.page, e.language) {
			snippet = strings.ReplaceAll(snippet, "PATH/TO/bindings/csharp", "../..")
			if !strings.Contains(words(programs), words(snippet)) {
				t.Errorf("%s has lines that %s does not:\n%s", e.page, e.programs, snippet)
			}
		}
	}
}

// Shell snippets need no entry here: cmd/footwork/manual_test.go takes those of every page.
func TestEverySnippetHasATest(t *testing.T) {
	type kind struct{ page, language string }
	untested := map[kind]int{}
	for _, page := range manual.Pages(t) {
		for _, s := range manual.Snippets(t, page) {
			if s.Language != "sh" {
				untested[kind{page, s.Language}]++
			}
		}
	}
	untested[kind{"docs/architecture.md", "text"}]--      // a diagram
	delete(untested, kind{"docs/performance.md", "text"}) // the benchmark, which needs an idle machine and Jolt
	for _, e := range excerpts {
		delete(untested, kind{e.page, e.language})
	}
	for _, r := range runElsewhere {
		untested[kind{r.page, r.language}] -= r.count
		if !strings.Contains(manual.Read(t, r.test), path.Base(r.page)) {
			t.Errorf("%s does not read %s", r.test, r.page)
		}
	}
	for k, count := range untested {
		if count != 0 {
			t.Errorf("%s has %+d snippets of %q beyond those that tests run; test each, and list it in excerpts or runElsewhere", k.page, count, k.language)
		}
	}
}
