// Package plugin starts, lists and checks plugins for the command of that name.
package plugin

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing/fstest"
	"text/template"
)

const footworkModule = "github.com/footwork-go/footwork"

//go:embed all:starter
var starter embed.FS

var (
	pluginName = regexp.MustCompile(`^[a-z][a-z0-9_-]{0,63}$`)
	moduleLine = regexp.MustCompile(`(?m)^module ` + regexp.QuoteMeta(footworkModule) + `\s*$`)
)

// Created is a module that [New] has written.
type Created struct {
	Name   string `json:"name"`
	Dir    string `json:"dir"`
	Module string `json:"module"`
	Source string `json:"source"` // Footwork's
}

// Steps lists the commands that try the module out.
func (c Created) Steps() string {
	return "go test ./...\ngo build -o bin/ .\nfootwork plugin check bin/" + c.Name + "\nfootwork run scenario.yaml --plugin-dir bin\n"
}

func (c Created) String() string {
	return fmt.Sprintf("Wrote %s, which builds against the Footwork in %s.\nThe mode is in mode/mode.go. Try it:\n\ncd %s\n%s", c.Dir, c.Source, c.Dir, c.Steps())
}

// New writes a module into a new directory, whose last part names the plugin. The module
// builds against Footwork's source, which is looked for if source is empty.
func New(dir, source string) (c Created, err error) {
	c = Created{Dir: filepath.Clean(dir), Name: filepath.Base(dir)}
	if c.Module = "example.com/" + c.Name; !pluginName.MatchString(c.Name) {
		return c, fmt.Errorf("%q cannot name a plugin; use up to 64 small letters, digits, - and _, starting with a letter", c.Name)
	}
	if _, err := os.Lstat(c.Dir); err == nil {
		return c, fmt.Errorf("%s is already there; choose another name", c.Dir)
	}
	if c.Source, err = findSource(source); err != nil {
		return c, err
	}
	files, err := c.files()
	if err != nil {
		return c, err
	}
	if err := os.CopyFS(c.Dir, files); err != nil {
		return c, errors.Join(err, os.RemoveAll(c.Dir))
	}
	return c, nil
}

// findSource tries the place given, or else those around the working directory and around
// this file as it was compiled.
func findSource(given string) (string, error) {
	if given != "" {
		if !isSource(given) {
			return "", fmt.Errorf("%s is not Footwork's source; give the directory that has its go.mod", given)
		}
		return filepath.Abs(given)
	}
	here, _ := os.Getwd()
	_, compiled, _, _ := runtime.Caller(0)
	for _, dir := range []string{here, compiled} {
		for ; filepath.IsAbs(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if isSource(dir) {
				return dir, nil
			}
		}
	}
	return "", errors.New("a Go plugin builds against Footwork's source; say where your copy is with --source DIR")
}

func isSource(dir string) bool {
	text, _ := os.ReadFile(filepath.Join(dir, "go.mod"))
	return moduleLine.Match(text)
}

func (c Created) files() (fs.FS, error) {
	// With Footwork's own requirements and sums, the module needs no 'go mod tidy'.
	mod, modErr := os.ReadFile(filepath.Join(c.Source, "go.mod"))
	sum, sumErr := os.ReadFile(filepath.Join(c.Source, "go.sum"))
	if err := errors.Join(modErr, sumErr); err != nil {
		return nil, err
	}
	mod = moduleLine.ReplaceAllLiteral(mod, []byte("module "+c.Module+"\n"))
	mod = fmt.Appendf(mod, "\nrequire %s v0.0.0\n\nreplace %[1]s => %q\n", footworkModule, filepath.ToSlash(c.Source))
	files := fstest.MapFS{"go.mod": {Data: mod}, "go.sum": {Data: sum}}
	return files, fs.WalkDir(starter, "starter", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		var text bytes.Buffer
		err = template.Must(template.ParseFS(starter, path)).Execute(&text, c)
		files[strings.TrimSuffix(strings.TrimPrefix(path, "starter/"), ".tmpl")] = &fstest.MapFile{Data: text.Bytes()}
		return err
	})
}
