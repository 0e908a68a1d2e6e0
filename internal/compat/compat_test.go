// Package compat_test checks that programs written for a release still compile.
//
// testdata/v1 is a frozen copy of the first release's examples and of the Go snippets in its docs.
// When it stops compiling, mend the module and never the copy. .ci/run also runs the examples.
package compat_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestReleasedExamplesAndSnippetsCompile(t *testing.T) {
	dependOnSources(t)
	compile(t, nil, "./testdata/v1/...")
	compile(t, []string{"GOOS=js", "GOARCH=wasm"}, "./testdata/v1/examples/browser/client")
}

// compile compiles packages and their tests, and links nothing.
func compile(t *testing.T, env []string, pattern string) {
	t.Helper()
	var errors strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", "list", "-test", "-export", pattern)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &errors
	if packages, err := cmd.Output(); err != nil || len(packages) == 0 {
		t.Errorf("%s: %v\n%s", pattern, err, &errors)
	}
}

// dependOnSources lists the module's folders, so that go test drops its cached result when a file changes.
func dependOnSources(t *testing.T) {
	t.Helper()
	err := filepath.WalkDir("../..", func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
