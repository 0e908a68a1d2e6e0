package source

import (
	"errors"

	"github.com/footwork-go/footwork/defs/internal/doc"
)

// Version is the version of the file formats.
const Version = 1

// Reference is a link with the place where it was written.
type Reference struct {
	Link
	Pos doc.Pos
}

// Named returns the reference that a caller makes by giving a name.
func Named(name string) Reference { return Reference{Link{Ref: name}, doc.Pos{File: name}} }

// At returns the reference that a scalar makes.
func At(n *doc.Node) Reference { return Reference{Link{n.File, n.Text}, n.Pos} }

// Find resolves a reference, and reports one that leads nowhere.
func (s *Store) Find(ref Reference, shelf Shelf, p *doc.Problems) (name string, ok bool) {
	name, err := s.Resolve(ref.Link, shelf)
	if ref.Ref == "" {
		err = errors.New("no file is named; give a path or a built-in name")
	}
	if err != nil {
		p.At(ref.Pos, "%v", err)
	}
	return name, err == nil
}

// Document parses a resolved YAML file and checks its version. It returns nil
// if the file is of no use.
func (s *Store) Document(name string, p *doc.Problems) *doc.Node {
	start := doc.Pos{File: name, Line: 1, Column: 1}
	data, err := s.Read(name, doc.MaxFileSize)
	if err != nil {
		p.At(start, "%v", err)
		return nil
	}
	root := doc.Parse(name, data, p)
	if root != nil && root.Absent() {
		p.At(start, "the file is empty; start it with version: %d", Version)
		return nil
	}
	if n := root.Get("version"); n != nil {
		if v, ok := p.Int(n, "version"); ok && v != Version {
			p.At(n.Pos, "the file is of version %d, and this Footwork reads version %d; write version: %[2]d, or use a newer Footwork", v, Version)
			return nil
		}
	}
	return root
}
