// Package mesh reads collision geometry from OBJ, glTF and GLB files, and root
// motion from glTF animation clips.
//
// Start with [Open] or [ReadClip]. Results are in the file's own units and
// axes, and have the same bits on every machine. Whatever only affects looks
// is ignored; geometry that cannot be read is refused, never dropped. Every
// error is an [*Error].
package mesh

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/footwork-go/footwork/mover/geom"
)

// Limits of one file, well above real use. Past one, the file is refused.
const (
	MaxFileBytes  = 128 << 20 // of a file; a glTF file's buffers count with it
	MaxTriangles  = 4_000_000 // counted for every instance of a mesh
	maxVertices   = 4_000_000 // of an OBJ file
	maxNodes      = 100_000   // glTF nodes, or OBJ objects and groups
	maxDepth      = 128       // of nested glTF nodes
	maxCoordinate = 1e9       // in file units, either side of zero
)

// Files holds a mesh file and its buffers. ReadFile must itself refuse a pipe or a device,
// which may never end. Lstat may give nil for an entry that cannot be a link.
type Files interface {
	ReadFile(name string) ([]byte, error)
	Lstat(name string) (fs.FileInfo, error)
}

// A Scene is what a file holds. [Scene.Parts] says what of it is solid.
type Scene struct {
	Nodes   []Node // those that hold triangles, in file order
	Empties []Node // glTF nodes that have no mesh, camera or light, and no such node as a child

	file      string
	*document // nil for an OBJ file
}

// A Node is a named part of a file.
type Node struct {
	// Name is the glTF node's name, or else its mesh's. In an OBJ file it is
	// the group's, or else the object's. It may be empty, and need not be unique.
	Name string
	// Ancestors names what the node is part of, outermost first: its glTF
	// parents, or its OBJ object and any further groups. Nodes may share the slice.
	Ancestors []string
	// Triangles have all transforms applied. Those of zero area are kept.
	Triangles []geom.Triangle

	index int    // in a glTF file
	frame affine // where that puts it
}

// Pose returns where a node is, and how it is turned. Those of an OBJ file are at the origin.
func (n Node) Pose() geom.Pose {
	return geom.Pose{Position: n.frame.origin, Rotation: n.frame.facing()}
}

// An Error says what is wrong with a file, and where.
type Error struct {
	File         string
	Line, Column int // from 1; zero where the fault has no place in the text
	Err          error
}

// Error gives "file:line:column: what is wrong; how to mend it".
func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.File, e.Err)
	}
	return fmt.Sprintf("%s:%d:%d: %v", e.File, e.Line, e.Column, e.Err)
}

// Unwrap returns the fault without its place.
func (e *Error) Unwrap() error { return e.Err }

// Open reads a file, which may hold no triangles. The extension, in any letter case, chooses
// the format. A glTF file's buffers must lie in its own folder or below it.
func Open(fsys Files, name string) (s Scene, err error) {
	switch extension(name) {
	case ".obj":
		s.Nodes, err = readOBJ(fsys, name)
	case ".gltf", ".glb":
		s, err = readGLTF(fsys, name)
	default:
		err = errors.New("not a mesh format that can be read; export it as .glb, .gltf or .obj")
	}
	s.file = name
	return s, inFile(name, err)
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// inFile makes err, unless nil, an *Error of the named file.
func inFile(name string, err error) error {
	if err == nil {
		return nil
	}
	if placed, ok := errors.AsType[*Error](err); ok {
		placed.File = name
		return placed
	}
	return &Error{File: name, Err: err}
}

// readFile refuses a file of over limit bytes.
func readFile(fsys Files, name string, limit int) ([]byte, error) {
	data, err := fsys.ReadFile(name)
	if len(data) > limit {
		return nil, fmt.Errorf("over the limit of %d MB; split the level into several files, or export it without textures", MaxFileBytes>>20)
	}
	return data, withoutPath(err)
}

// withoutBOM returns text as UTF-8, if it starts with a byte order mark.
func withoutBOM(text []byte) ([]byte, error) {
	if len(text) > 0 && text[0] < utf8.RuneSelf { // spares a copy
		return text, nil
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	return text, err
}

// withoutPath spares a message from naming its file twice.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

// inRange is false for NaN too.
func inRange(x float64) bool { return x >= -maxCoordinate && x <= maxCoordinate }

func pointInRange(p geom.Vec3) bool { return inRange(p.X) && inRange(p.Y) && inRange(p.Z) }

var errTooManyTriangles = fmt.Errorf("more than %d triangles, the limit; export simpler meshes for collision", MaxTriangles)
