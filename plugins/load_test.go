//go:build unix

package plugins

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
)

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("the error is %q; want it to say %q", fmt.Sprint(err), part)
		}
	}
}

func TestAMistakeInASetIsNamedWithItsPlace(t *testing.T) {
	h := newHarness(t, Options{}, "grapple", "kit")
	for mode, want := range map[string][]string{
		"plugin: grapple\n    params: {pul: 1}":                      {"hero.yaml:7:14:", "pul", "pull"},
		"plugin: grapple\n    params: {pull: -1}":                    {"hero.yaml:7:20:", "at least 0"},
		"plugin: grapple\n    params: {pull: [1, 2, 3]}":             {"hero.yaml:7:20:", "pull"},
		"plugin: grapple\n    params: {on_release: faling}":          {"hero.yaml:7:26:", "faling"},
		"plugin: grapple\n    fallback: faling":                      {"hero.yaml:7:15:", "faling"},
		"plugin: kit\n    mode: feeler\n    params: {word: up}":      {"hero.yaml:8:20:", "left"},
		"plugin: kit\n    mode: drift\nvars: {steps: {start: true}}": {"hero.yaml:", "keeps a number in the variable steps"},
		"plugin: kit":                 {"hero.yaml:", "several modes", "drift, feeler"},
		"plugin: kit\n    mode: walk": {"hero.yaml:", `no mode "walk"`},
		"plugin: graple":              {"hero.yaml:", `no plugin named "graple"`, "the choices are grapple, kit"},
	} {
		_, err := loadSet(h.registry, "modes:\n  m:\n    type: plugin\n    "+mode+"\n")
		wantError(t, err, want...)
	}
}

func TestAModeThatNamesNoPluginIsOneMistake(t *testing.T) {
	_, err := loadSet(newHarness(t, Options{}).registry, "modes: {m: {type: plugin}}")
	if wantError(t, err, "hero.yaml:3:", "has no plugin"); strings.Contains(fmt.Sprint(err), "\n") {
		t.Error(err)
	}
}

func TestASetCanStartNothingOutsideTheDirectories(t *testing.T) {
	outer := t.TempDir()
	inner := filepath.Join(outer, "plugins")
	check(t, os.MkdirAll(filepath.Join(inner, "sub"), 0o700))
	for _, dir := range []string{outer, filepath.Join(inner, "sub")} {
		script(t, dir, "other", "touch "+filepath.Join(outer, "ran"))
	}
	t.Chdir(outer)
	t.Setenv("PATH", outer+":"+os.Getenv("PATH"))
	h := newHarness(t, Options{Dirs: []string{inner}})
	for _, name := range []string{"../other", "sub/other", `..\` + "other", filepath.Join(outer, "other"), "other", "sub", "."} {
		_, err := loadSet(h.registry, "modes: {m: {type: plugin, plugin: '"+name+"'}}")
		wantError(t, err, "hero.yaml:3:")
	}
	none, registry := must(NewHost(Options{})), defs.NewRegistry()
	check(t, none.Register(registry))
	_, err := loadSet(registry, "modes: {m: {type: plugin, plugin: other}}")
	wantError(t, err, "--plugin-dir")
	if _, err := os.Stat(filepath.Join(outer, "ran")); err == nil {
		t.Error("the program was run")
	}
}

func TestAPluginSeesNoSecrets(t *testing.T) {
	t.Setenv("SECRET", "swordfish")
	h := newHarness(t, Options{}, "nosy")
	must(h.Describe("nosy"))
	if h.log.await(t, "environment: "); strings.Contains(h.log.String(), "swordfish") || strings.Contains(h.log.String(), "HOME=") {
		t.Errorf("it printed %s", h.log)
	}
}

func TestAChecksumIsHeldAtEveryStart(t *testing.T) {
	dir := pluginDir(t, "grapple")
	script(t, dir, "pinned", "exec ./grapple")
	sum := fmt.Sprintf("%X", sha256.Sum256(must(os.ReadFile(filepath.Join(dir, "pinned")))))
	options := Options{Dirs: []string{dir}, SHA256: map[string]string{"pinned": sum}}
	h := newHarness(t, options)
	must(h.Describe("pinned"))

	script(t, dir, "pinned", "touch ran; exec ./grapple")
	check(t, must(os.FindProcess(h.log.pid(t))).Kill())
	h.log.await(t, "but must be "+strings.ToLower(sum))
	_, err := newHarness(t, options).Describe("pinned")
	wantError(t, err, "SHA-256")
	if _, err := os.Stat(filepath.Join(dir, "ran")); err == nil {
		t.Error("the changed program was run")
	}

	_, err = NewHost(Options{Dirs: options.Dirs, SHA256: map[string]string{"pined": sum}})
	wantError(t, err, `no plugin named "pined"`)
	_, err = NewHost(Options{Dirs: options.Dirs, SHA256: map[string]string{"pinned": sum[2:]}})
	wantError(t, err, "64 hex digits")
}

func TestAProgramThatIsNoPluginIsExplained(t *testing.T) {
	h := newHarness(t, Options{}, "misdeclared")
	check(t, os.WriteFile(filepath.Join(h.dir, "plain"), nil, 0o600))
	for name, c := range map[string][2]string{
		"newer":       {"echo '1|2|unix|socket|grpc'; exec cat", "it speaks version 2 of the plugin protocol, and this Footwork speaks version 1"},
		"chatty":      {"echo hello; exec cat", `its first line of output is "hello"`},
		"endless":     {"yes | tr -d '\\n'", `its first line of output is "yyy`},
		"crashing":    {"echo 'no such module' >&2; exit 7", `its process ended (exit status 7); it printed "no such module"`},
		"deaf":        {"echo '1|1|unix|socket|grpc'; exec cat", "no such file"},
		"misdeclared": {"", "misdeclared.count: rollback would not restore it"},
		"plain":       {"", "chmod +x"},
	} {
		if c[0] != "" {
			script(t, h.dir, name, c[0])
		}
		_, err := loadSet(h.registry, "modes: {m: {type: plugin, plugin: "+name+"}}")
		wantError(t, err, "hero.yaml:3:", c[1])
	}
	if names := h.Names(); len(names) != 6 || slices.Contains(names, "plain") {
		t.Errorf("the names are %v", names)
	}
}

func TestAScriptWithWindowsLineEndsIsExplained(t *testing.T) {
	h := newHarness(t, Options{})
	program(t, h.dir, "saved", "#!/bin/sh\r\ntrue\r\n")
	_, err := h.Describe("saved")
	wantError(t, err, "line ends")
}

func TestAPluginMustListenOnThisMachine(t *testing.T) {
	for address, allowed := range map[string]bool{"127.0.0.1:1": true, "[::1]:1": true, "192.0.2.1:1": false, "example.invalid:1": false, ":1": false} {
		if _, _, err := new(child).PluginToHost("tcp", address); (err == nil) != allowed {
			t.Errorf("%s: %v", address, err)
		}
	}
}

func TestAPluginStartsWhereverTheTemporaryFolderIs(t *testing.T) {
	long, dir := filepath.Join(t.TempDir(), strings.Repeat("x", 120)), pluginDir(t, "grapple")
	check(t, os.Mkdir(long, 0o700))
	t.Chdir(filepath.Dir(long))
	for _, temp := range []string{long, "."} {
		t.Setenv("TMPDIR", temp)
		newHarness(t, Options{Dirs: []string{dir}}).load("modes: {m: {type: plugin, plugin: grapple}}\n")
	}
}
