package docs_test

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/defs"
)

var project = os.DirFS("..")

func read(t *testing.T, name string) string {
	t.Helper()
	text, err := fs.ReadFile(project, name)
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

func matches(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

func snippets(t *testing.T, page, language string) []string {
	t.Helper()
	found := matches("(?s)```"+language+"\n(.*?)```", read(t, page))
	if len(found) == 0 {
		t.Fatalf("%s has no %s", page, language)
	}
	return found
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	pages, _ := fs.Glob(project, "docs/*.md")
	for _, page := range append(pages, "README.md", "CONTRIBUTING.md") {
		for _, link := range matches(`(?:\]\(|src=")([^)"\s:]+)[)"]`, read(t, page)) {
			file, anchor, _ := strings.Cut(link, "#")
			target := page
			if file != "" {
				target = path.Join(path.Dir(page), file)
			}
			if _, err := fs.Stat(project, target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !hasHeading(read(t, target), anchor) {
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
		for _, set := range snippets(t, page, "yaml") {
			design, err := defs.Loader{FS: fstest.MapFS{"hero.yaml": {Data: []byte(set)}}}.LoadDesign("hero.yaml")
			if err != nil {
				t.Errorf("%s: %v", page, err)
			} else if len(design.Warnings) > 0 {
				t.Errorf("%s: %v", page, design.Warnings)
			}
		}
	}
}

func TestSnippetsArePartsOfProgramsThatTestsRun(t *testing.T) {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	for _, use := range [][3]string{
		{"README.md", "go", "examples/game/main.go"},
		{"docs/writing-a-mode.md", "go", "mover/motion/example_test.go transitions/formula/example_test.go"},
		{"docs/embedding.md", "go", "examples/embedding_test.go mover/measure/example_test.go"},
		{"docs/physics.md", "go", "examples/physics_test.go backends/physics/example_test.go backends/physics/jolt/example_test.go"},
		{"docs/animation.md", "go", "mover/animation/example_test.go"},
		{"docs/traversal.md", "go", "layered/example_test.go"},
		{"docs/saved-moves.md", "go", "backends/savedmoves/example_test.go"},
		{"docs/plugins.md", "go", "plugins/host_test.go plugins/steer/example_test.go plugins/rotation_test.go"},
		{"docs/c.md", "c", "bindings/c/example/main.c bindings/c/example/match.c"},
		{"docs/csharp.md", "csharp", "bindings/csharp/Tests~/SimTests.cs bindings/csharp/Samples~/Unity/FootworkPlayer.cs"},
		{"docs/writing-a-mode.md", "yaml", "mover/motion/example_test.go"},
	} {
		var programs string
		for name := range strings.FieldsSeq(use[2]) {
			programs += read(t, name)
		}
		for _, snippet := range snippets(t, use[0], use[1]) {
			if !strings.Contains(words(programs), words(snippet)) {
				t.Errorf("%s has lines that %s does not:\n%s", use[0], use[2], snippet)
			}
		}
	}
}
