package source

import (
	"bytes"
	"io/fs"
	"path"
	"path/filepath"
	"time"
)

// Folder returns the folder of a resolved file as a file system, and that file's
// name in it. What is read through it goes into the bundle, and nothing outside
// the folder can be named. Files of over limit bytes are refused.
func (s *Store) Folder(name string, limit int) (fs.FS, string) {
	f := folder{s, name, path.Base(filepath.ToSlash(name)), limit}
	return f, f.base
}

type folder struct {
	store      *Store
	main, base string
	limit      int
}

func (f folder) Open(ref string) (fs.File, error) {
	if !fs.ValidPath(ref) {
		return nil, fs.ErrInvalid
	}
	name := f.main
	if ref != f.base {
		if !filepath.IsLocal(path.Clean(backslashes.Replace(ref))) {
			return nil, fs.ErrInvalid
		}
		var err error
		if name, err = f.store.Resolve(Link{f.main, ref}, NoBuiltins); err != nil {
			return nil, err
		}
	}
	data, err := f.store.Read(name, f.limit)
	if err != nil {
		return nil, err
	}
	return memoryFile{bytes.NewReader(data), path.Base(ref)}, nil
}

// Lstat describes an entry without following it, so that a reader can refuse links. A
// bundle holds none.
func (f folder) Lstat(ref string) (fs.FileInfo, error) {
	if f.store.bundled {
		return memoryFile{bytes.NewReader(nil), path.Base(ref)}, nil
	}
	name := f.store.join(f.main, ref)
	info, err := f.store.lstat(name)
	if err != nil {
		f.store.canonicalName(name) // to be watched for
	}
	return info, err
}

// ReadLink completes [fs.ReadLinkFS]. No link is ever followed.
func (folder) ReadLink(string) (string, error) { return "", fs.ErrInvalid }

// memoryFile is both a file and its description.
type memoryFile struct {
	*bytes.Reader
	name string
}

func (m memoryFile) Stat() (fs.FileInfo, error) { return m, nil }
func (m memoryFile) Name() string               { return m.name }
func (memoryFile) Close() error                 { return nil }
func (memoryFile) Mode() fs.FileMode            { return 0o444 }
func (memoryFile) ModTime() time.Time           { return time.Time{} }
func (memoryFile) IsDir() bool                  { return false }
func (memoryFile) Sys() any                     { return nil }
