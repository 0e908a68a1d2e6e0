// Package manual gives tests the pages of the manual and their snippets.
package manual

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// root is the top of the repository. It is found before any test changes the working directory.
var root = func() string {
	dir, _ := os.Getwd() // if this fails, so does reading a page
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Path returns where a file of the repository is.
func Path(name string) string { return filepath.Join(root, filepath.FromSlash(name)) }

// Read returns a file of the repository, such as "docs/files.md", with Unix line ends.
func Read(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile(Path(name))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(text), "\r\n", "\n")
}

// Pages lists the Markdown files that users read.
func Pages(t testing.TB) (pages []string) {
	t.Helper()
	for _, pattern := range []string{"*.md", "docs/*.md", "bindings/*/*.md", "examples/*/*.md", "examples/*/*/*.md"} {
		found, err := fs.Glob(os.DirFS(Path(".")), pattern)
		if err != nil {
			t.Fatal(err)
		}
		pages = append(pages, found...)
	}
	return pages
}

// A Snippet is a fenced block of a page.
type Snippet struct{ Language, Text string }

var fence = regexp.MustCompile("(?ms)^ *```(\\S*)\n(.*?)^ *```")

// Snippets returns all of a page's, in order.
func Snippets(t testing.TB, page string) (snippets []Snippet) {
	t.Helper()
	for _, match := range fence.FindAllStringSubmatch(Read(t, page), -1) {
		snippets = append(snippets, Snippet{match[1], match[2]})
	}
	return snippets
}

// Texts returns a page's snippets in one language, and fails the test if there are none.
func Texts(t testing.TB, page, language string) (texts []string) {
	t.Helper()
	for _, s := range Snippets(t, page) {
		if s.Language == language {
			texts = append(texts, s.Text)
		}
	}
	if len(texts) == 0 {
		t.Fatalf("%s has no %s", page, language)
	}
	return texts
}
