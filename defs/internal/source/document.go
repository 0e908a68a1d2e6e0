package source

import (
	"errors"

	"github.com/footwork-go/footwork/defs/internal/doc"
)

// formatVersion is the version of the file formats.
const formatVersion = 1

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
func (s *Store) Find(ref Reference, dir BuiltinDir, p *doc.Problems) (name string, ok bool) {
	name, err := s.Resolve(ref.Link, dir)
	if ref.Ref == "" {
		err = errors.New("no file is named; give a path or a built-in name")
	}
	if err != nil {
		p.At(ref.Pos, "%v", err)
	}
	return name, err == nil
}

// peeked is a file that has been parsed ahead of its use.
type peeked struct {
	name   string
	root   *doc.Node
	errors []doc.Problem
}

// Peek is [Store.Document] for a caller that only looks. The next call of Document for
// the file gives the same tree and errors without parsing it again, which is most of the
// time that a large file takes.
func (s *Store) Peek(name string, p *doc.Problems) *doc.Node {
	root := s.Document(name, p)
	s.peeked = &peeked{name, root, p.Errors}
	return root
}

// Document parses a resolved YAML file and checks its version. It returns nil
// if the file is of no use.
func (s *Store) Document(name string, p *doc.Problems) *doc.Node {
	if known := s.peeked; known != nil && known.name == name {
		s.peeked = nil // a store outlives the load, and the tree is large
		for _, e := range known.errors {
			p.At(e.Pos, "%s", e.Message)
		}
		return known.root
	}
	start := doc.Pos{File: name, Line: 1, Column: 1}
	data, err := s.Read(name, doc.MaxFileSize)
	if err != nil {
		p.At(start, "%v", err)
		return nil
	}
	root := doc.Parse(name, data, p)
	if root != nil && root.Absent() {
		p.At(start, "the file is empty; start it with version: %d", formatVersion)
		return nil
	}
	if n := root.Get("version"); n != nil {
		if v, ok := p.Int(n, "version"); ok && v != formatVersion {
			p.At(n.Pos, "the file is of version %d, and this Footwork reads version %d; write version: %[2]d, or use a newer Footwork", v, formatVersion)
			return nil
		}
	}
	return root
}
