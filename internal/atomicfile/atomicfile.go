// Package atomicfile writes files that appear whole or not at all.
package atomicfile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// File is a stream that is written beside its path, and takes that path on Commit.
type File struct {
	buffer       *bufio.Writer
	temp         *os.File
	path, target string
	kept         bool
}

// Create starts a file. Whatever is at the path is left alone until [File.Commit],
// and passes on its permissions.
func Create(path string) (*File, error) {
	f := &File{path: path, target: path}
	mode := fs.FileMode(0o666)
	old, err := os.Stat(path)
	if err == nil {
		if !old.Mode().IsRegular() {
			return nil, fmt.Errorf("%s: cannot be written, since it is not a plain file; name a file", path)
		}
		if f.target, err = filepath.EvalSymlinks(path); err != nil {
			return nil, f.wrapError(err)
		}
		mode = old.Mode().Perm()
	}
	temp, err := os.OpenFile(f.target+"."+rand.Text()[:6]+".part", os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode) //nolint:gosec // the user names the file
	if err != nil {
		return nil, f.wrapError(err)
	}
	if old != nil {
		keepOwner(temp, old)
		_ = temp.Chmod(mode) // it undoes the umask, so failing leaves the file no less private
	}
	f.temp, f.buffer = temp, bufio.NewWriterSize(temp, 1<<16)
	return f, nil
}

// CreateLog is Create for a file whose every beginning is of use. If nothing is at the path
// it is written there, so that a crash leaves it under its own name.
func CreateLog(path string) (*File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666) //nolint:gosec // as in Create
	if err != nil {
		return Create(path)
	}
	return &File{buffer: bufio.NewWriter(file), temp: file, path: path, target: path}, nil
}

func (f *File) Write(data []byte) (int, error) {
	n, err := f.buffer.Write(data)
	return n, f.wrapError(err)
}

// Flush writes what is being held back.
func (f *File) Flush() error { return f.wrapError(f.buffer.Flush()) }

// Commit puts the file in place, if all of it could be written.
func (f *File) Commit() error {
	defer f.Discard()
	if err := f.close(); err != nil {
		return err
	}
	return f.rename()
}

// CommitLog is Commit for a file whose every beginning is of use. If it was cut short, by
// cut or by a failed write, it stays all the same, and the error says where: beside the path
// if it would replace another file.
func (f *File) CommitLog(cut error) error {
	defer f.Discard()
	err := cmp.Or(cut, f.close())
	if err == nil {
		if err = f.rename(); err == nil {
			return nil
		}
	}
	name := f.temp.Name()
	if info, missing := os.Stat(name); missing != nil || info.Size() == 0 {
		return err
	}
	if _, missing := os.Lstat(f.target); missing != nil && f.rename() == nil {
		name = f.target
	}
	f.kept = true
	return fmt.Errorf("%w; what was recorded until then is in %s", err, name)
}

func (f *File) close() error {
	return f.wrapError(cmp.Or(f.buffer.Flush(), f.temp.Sync(), f.temp.Close()))
}

func (f *File) rename() error {
	err := os.Rename(f.temp.Name(), f.target)
	f.kept = err == nil
	return f.wrapError(err)
}

// Discard drops what has not been committed.
func (f *File) Discard() {
	if !f.kept {
		_ = f.temp.Close()
		_ = os.Remove(f.temp.Name())
	}
}

// wrapError names the user's path, not the one beside it.
func (f *File) wrapError(err error) error {
	if err == nil {
		return nil
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("%s: cannot be written: %w", f.path, err)
}

// Write makes a whole file of what write writes.
func Write(path string, write func(io.Writer) error) error {
	f, err := Create(path)
	if err != nil {
		return err
	}
	defer f.Discard()
	if err := write(f); err != nil {
		return err
	}
	return f.Commit()
}
