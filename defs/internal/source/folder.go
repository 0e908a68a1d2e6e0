package source

import (
	"io/fs"
	"path"
	"path/filepath"
)

// Folder is the folder of a resolved file. What is read through it goes into the bundle,
// and nothing outside it can be named.
type Folder struct {
	store      *Store
	main, base string
	limit      int
}

// Folder returns the folder of a file, and that file's name in it. Files of over limit
// bytes are refused.
func (s *Store) Folder(name string, limit int) (Folder, string) {
	f := Folder{s, name, path.Base(filepath.ToSlash(name)), limit}
	return f, f.base
}

// ReadFile returns the content of a file, which must not be changed.
func (f Folder) ReadFile(ref string) (data []byte, err error) {
	if !fs.ValidPath(ref) || ref != f.base && !filepath.IsLocal(path.Clean(backslashes.Replace(ref))) {
		return nil, fs.ErrInvalid
	}
	name := f.main
	if ref != f.base {
		if name, err = f.store.Resolve(Link{f.main, ref}, NoBuiltins); err != nil {
			return nil, err
		}
	}
	return f.store.Read(name, f.limit)
}

// Lstat describes an entry without following it, so that a reader can refuse links. A
// bundle holds none, and gives nil.
func (f Folder) Lstat(ref string) (fs.FileInfo, error) {
	if f.store.bundled {
		return nil, nil
	}
	name := f.store.join(f.main, ref)
	info, err := fs.Lstat(f.store.locate(name))
	if err != nil {
		f.store.canonicalName(name) // to be watched for
	}
	return info, err
}
