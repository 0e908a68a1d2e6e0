// Package source finds and reads the files that definitions refer to: built-in
// ones, those of an [fs.FS], those of the operating system, or those of a bundle.
//
// Start with [New]. A [Store] remembers what it read and how each reference was
// resolved, which is all that a bundle holds. A Store serves one load, on one
// goroutine.
package source

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/internal/spelling"
)

// builtinPrefix starts the name of a built-in file in messages.
const builtinPrefix = "builtin:"

// backslashes lets a file written on Windows be read anywhere.
var backslashes = strings.NewReplacer(`\`, "/")

// BuiltinDir is a folder of built-in files, in which a bare name is looked for first.
type BuiltinDir string

// The folders.
const (
	NoBuiltins BuiltinDir = ""
	Sets       BuiltinDir = "sets"
	Levels     BuiltinDir = "levels"
)

// Link is a reference as one file wrote it; From is "" for the caller's own.
type Link struct{ From, Ref string }

// Store reads files, each once.
type Store struct {
	builtin, fsys fs.FS
	bundled       bool // made from a bundle, so nothing else is read

	names []string
	data  map[string][]byte
	links map[Link]string
	known map[string]string // absolute path to the name it was first given

	peeked *peeked
}

// osFiles is the operating system's files. Unlike [os.DirFS], it takes any path.
type osFiles struct{}

func (osFiles) Open(name string) (fs.File, error)      { return os.Open(name) }
func (osFiles) Stat(name string) (fs.FileInfo, error)  { return os.Stat(name) }
func (osFiles) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(name) }
func (osFiles) ReadLink(name string) (string, error)   { return os.Readlink(name) }

// New returns a store over fsys or, if that is nil, the operating system.
func New(builtin, fsys fs.FS) *Store {
	return &Store{builtin: builtin, fsys: cmp.Or[fs.FS](fsys, osFiles{}), data: map[string][]byte{}, links: map[Link]string{}, known: map[string]string{}}
}

// Names lists the names in a folder of built-in files.
func Names(builtin fs.FS, dir BuiltinDir) []string {
	var names []string
	for _, pattern := range []string{"/*.yaml", "/*/*.yaml"} {
		files, _ := fs.Glob(builtin, string(dir)+pattern) // the patterns are well formed
		for _, file := range files {
			names = append(names, strings.TrimSuffix(file[len(dir)+1:], ".yaml"))
		}
	}
	return names
}

// Files lists the files that were read or looked for, other than built-in ones.
func (s *Store) Files() []string {
	if s.bundled {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(s.names), IsBuiltin)
}

// IsBuiltin reports whether a resolved name is that of a built-in file.
func IsBuiltin(name string) bool { return strings.HasPrefix(name, builtinPrefix) }

// Stem returns what a file is called without its folder and extension.
func Stem(name string) string {
	base := path.Base(filepath.ToSlash(name))
	return strings.TrimSuffix(base, path.Ext(base))
}

// Resolve returns the name of the file that a reference means.
func (s *Store) Resolve(link Link, dir BuiltinDir) (string, error) {
	if name, ok := s.links[link]; ok {
		return name, nil
	}
	if s.bundled {
		return "", fmt.Errorf("%s is not in the bundle; make the bundle again", spelling.Quote(link.Ref))
	}
	name, err := s.find(link, dir)
	if err == nil {
		s.links[link] = name
	}
	return name, err
}

func (s *Store) find(link Link, dir BuiltinDir) (string, error) {
	ref := link.Ref
	if link.From != "" {
		ref = backslashes.Replace(ref)
	}
	var builtins []string
	if dir != NoBuiltins && path.Ext(ref) == "" {
		builtins = Names(s.builtin, dir)
		if i := spelling.Match(ref, builtins); i >= 0 {
			return builtinPrefix + string(dir) + "/" + builtins[i] + ".yaml", nil
		}
	}
	name := s.join(link.From, ref)
	info, err := fs.Stat(s.locate(name))
	if path.Ext(ref) == "" && (err != nil || info.IsDir()) {
		if other, otherErr := fs.Stat(s.locate(name + ".yaml")); otherErr == nil {
			name, info, err = name+".yaml", other, nil
		}
	}
	name = s.canonicalName(name)
	switch {
	case err != nil:
		return "", s.notFoundError(name, ref, builtins, err)
	case info.IsDir(), link.From != "" && !info.Mode().IsRegular():
		return "", fmt.Errorf("%s is not an ordinary file; name one", spelling.Quote(ref))
	}
	return name, nil
}

func (s *Store) join(from, ref string) string {
	switch {
	case IsBuiltin(from):
		return builtinPrefix + path.Join(path.Dir(strings.TrimPrefix(from, builtinPrefix)), ref)
	case s.fsys != osFiles{}:
		return path.Join(path.Dir(from), ref)
	case filepath.IsAbs(ref):
		return filepath.Clean(ref)
	}
	return filepath.Join(filepath.Dir(from), ref)
}

// canonicalName gives a file one name, however it was reached.
func (s *Store) canonicalName(name string) string {
	key := name
	if fsys, _ := s.locate(name); fsys == (osFiles{}) {
		if abs, err := filepath.Abs(name); err == nil {
			key = abs
		}
	}
	if _, ok := s.known[key]; !ok {
		s.known[key] = name
		s.names = append(s.names, name)
	}
	return s.known[key]
}

// locate returns the file system that holds a name, and the name within it.
func (s *Store) locate(name string) (fs.FS, string) {
	if inner, ok := strings.CutPrefix(name, builtinPrefix); ok {
		return s.builtin, inner
	}
	return s.fsys, name
}

func (s *Store) notFoundError(name, ref string, builtins []string, err error) error {
	fsys, inner := s.locate(name)
	switch {
	case fsys != osFiles{} && !fs.ValidPath(inner):
		return fmt.Errorf("%s lies outside the files that the game loads from; move it in among them", spelling.Quote(ref))
	case !errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s cannot be read (%w); check the path and its permissions", spelling.Quote(ref), errors.Unwrap(err))
	case builtins != nil && strings.Contains(ref, ","):
		return fmt.Errorf("%s is read as one name; put a list in brackets, as in [a, b]", spelling.Quote(ref))
	case builtins != nil:
		return fmt.Errorf("%s is neither built in nor a file; %s", spelling.Quote(ref), spelling.Suggest(ref, builtins))
	}
	folder := path.Dir(inner)
	if fsys == (osFiles{}) {
		fsys, folder = os.DirFS(filepath.Dir(name)), "."
	}
	entries, _ := fs.ReadDir(fsys, folder) // without them there is only no suggestion
	beside := spelling.Names(entries, fs.DirEntry.Name)
	if near := spelling.Nearest(filepath.Base(name), beside); near != "" {
		return fmt.Errorf("there is no file %s; did you mean %s?", name, spelling.Quote(near)) //nolint:staticcheck // a question to the user
	}
	return fmt.Errorf("there is no file %s; a path inside a file is relative to that file", name)
}

// Read returns the content of a resolved file, and refuses one of over limit bytes.
func (s *Store) Read(name string, limit int) ([]byte, error) {
	data, known := s.data[name]
	if !known && s.bundled {
		return nil, errors.New("the file is not in the bundle; make the bundle again")
	}
	if !known {
		fsys, inner := s.locate(name)
		f, err := fsys.Open(inner)
		if err != nil {
			return nil, fmt.Errorf("the file cannot be read (%w); check its permissions", err)
		}
		defer f.Close() //nolint:errcheck // it was only read
		if info, err := f.Stat(); err == nil && info.Size() > int64(limit) {
			return nil, tooLarge(limit)
		}
		if data, err = io.ReadAll(io.LimitReader(f, int64(limit)+1)); err != nil {
			return nil, err
		}
	}
	if len(data) > limit {
		return nil, tooLarge(limit)
	}
	s.data[name] = data
	return data, nil
}

func tooLarge(limit int) error {
	return fmt.Errorf("the file is larger than %d MB; split it, or make it simpler", limit>>20)
}

// Fork returns a store over the same files that has read only the one that link led
// to, so that its bundle holds no more than it needs.
func (s *Store) Fork(link Link) *Store {
	if s.bundled {
		return s
	}
	fork, name := New(s.builtin, s.fsys), s.links[link]
	fork.links[link], fork.data[name] = fork.canonicalName(name), s.data[name]
	return fork
}
