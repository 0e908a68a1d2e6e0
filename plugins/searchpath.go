package plugins

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/plugins/internal/bridge"
)

// searchPath is the programs that a Host may start.
type searchPath struct {
	dirs []string // absolute
	sums map[string][]byte
}

func newSearchPath(dirs []string, sums map[string]string) (searchPath, error) {
	s := searchPath{sums: map[string][]byte{}}
	for _, dir := range dirs {
		if info, err := os.Stat(dir); err == nil && !info.IsDir() {
			return s, fmt.Errorf("the plugin directory %s is a file; give the directory that holds it", dir)
		}
		if _, err := os.ReadDir(dir); err != nil {
			return s, fmt.Errorf("the plugin directory cannot be read: %w", err)
		}
		absolute, err := filepath.Abs(dir)
		if err != nil {
			return s, err
		}
		s.dirs = append(s.dirs, absolute)
	}
	for _, name := range slices.Sorted(maps.Keys(sums)) {
		sum, err := hex.DecodeString(strings.TrimSpace(sums[name]))
		if err != nil || len(sum) != sha256.Size {
			return s, fmt.Errorf("the SHA-256 of plugin %s must be 64 hex digits, not %q", name, sums[name])
		}
		// A misspelt name would leave the plugin that was meant unchecked.
		if _, err := s.find(name); err != nil {
			return s, fmt.Errorf("a SHA-256 is given, but %w", err)
		}
		s.sums[name] = sum
	}
	return s, nil
}

func suffixes() []string {
	if runtime.GOOS == "windows" {
		return []string{".exe", ".cmd", ".bat"}
	}
	return []string{""}
}

// locate returns the first program of that name. Failing that, it returns a file that
// would be one if it could be run.
func (s searchPath) locate(name string) (path string, runnable bool) {
	for _, dir := range s.dirs {
		for _, suffix := range suffixes() {
			candidate := filepath.Join(dir, name+suffix)
			if info, err := os.Stat(candidate); err == nil && info.Mode().IsRegular() {
				if path = candidate; suffix != "" || info.Mode()&0o111 != 0 {
					return path, true
				}
			}
		}
	}
	return path, false
}

func (s searchPath) find(name string) (string, error) {
	if err := bridge.CheckName(name); err != nil {
		return "", err
	}
	switch path, runnable := s.locate(name); {
	case runnable:
		return path, nil
	case path != "":
		return "", fmt.Errorf("%s is not executable; run chmod +x on it", path)
	case len(s.dirs) == 0:
		return "", fmt.Errorf("plugin %s is not started, since no plugin directory was given; name one that you trust with --plugin-dir", name)
	}
	advice := "build it and put its program there"
	if names := s.names(); len(names) > 0 {
		advice = "the choices are " + strings.Join(names, ", ")
	}
	return "", fmt.Errorf("there is no plugin named %q in %s; %s", name, strings.Join(s.dirs, " or "), advice)
}

func (s searchPath) names() (names []string) {
	for _, dir := range s.dirs {
		entries, _ := os.ReadDir(dir) // one that has gone since has no plugins
		for _, entry := range entries {
			name := strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name()))
			if _, runnable := s.locate(name); runnable && bridge.CheckName(name) == nil {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// verify checks a program against its checksum, if it has one.
func (s searchPath) verify(name, path string) error {
	want := s.sums[name]
	if want == nil {
		return nil
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if got := sha256.Sum256(program); !bytes.Equal(got[:], want) {
		return fmt.Errorf("the SHA-256 of %s is %x, but must be %x", path, got, want)
	}
	return nil
}
