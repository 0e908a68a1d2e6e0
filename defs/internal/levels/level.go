// Package levels reads levels: lists of pieces, level files and mesh files.
//
// Start with [Load] or [Read]. All of a level is checked before any of it is
// built, so a level past the limits is refused cheaply.
package levels

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/mesh"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// The limits of a level.
const (
	maxTriangles = mesh.MaxTriangles // in all its pieces
	maxMeshes    = 1024              // pieces that name a mesh file
	maxPatterns  = 64                // in one list of a mesh piece
)

// Level is a level as it was read.
type Level struct {
	Name       string
	World      *world.World
	Places     []Place            // the start is first
	FoundStart bool               // the files name none
	Tags       map[string]doc.Pos // each with the first piece that bears it
	Names      Names
	Bodies     int
	Marks      []Mark

	// Of the solids, before triangles of no area are dropped.
	Triangles int
	Area      float64
	Bounds    geom.Box
}

// IsModel reports whether a file's name says that it is a mesh. It knows formats that
// are not read too, so that the mesh reader can say so.
func IsModel(name string) bool {
	formats := []string{".obj", ".gltf", ".glb", ".fbx", ".blend", ".stl", ".ply", ".dae", ".usd", ".usdz", ".umap"}
	return slices.Contains(formats, strings.ToLower(path.Ext(name)))
}

// floorSize, in cm, is how far the ground of a scenario with no level reaches from the origin.
const floorSize = 100_000

// maxLevelDepth is the most scenarios that may each take their level from the next.
const maxLevelDepth = 8

type reader struct {
	depth                   int
	store                   *source.Store
	problems                *doc.Problems
	level                   Level
	pending                 []pendingPiece
	files                   map[string]*meshFile
	empties                 []Place // of mesh files
	emptyNames              map[string]bool
	ownNavmesh              []pendingPiece // likewise
	nav                     *pendingNavmesh
	meshes, bodies          int
	bodyCache               bodyCache
	earlierErrors           int // errors that are not the level's
	triangleCount, keyCount int
}

func newReader(store *source.Store, p *doc.Problems) *reader {
	return &reader{
		store: store, problems: p, earlierErrors: p.Count(), level: Level{Tags: map[string]doc.Pos{}, Names: Names{}},
		files: map[string]*meshFile{}, emptyNames: map[string]bool{}, bodyCache: bodyCache{map[string]world.Piece{}, map[string]*world.Mesh{}},
	}
}

// Load reads a built-in level, a level file, a mesh file or the level of a
// scenario. It returns nil if there are errors.
func Load(store *source.Store, ref source.Reference, p *doc.Problems, progress Progress) *Level {
	r := newReader(store, p)
	r.file(ref)
	return r.build(ref.Pos, progress)
}

// Read reads the value of a scenario's key level, which may be nil. It returns
// nil if there are errors.
func Read(store *source.Store, n *doc.Node, at doc.Pos, p *doc.Problems, progress Progress) *Level {
	r := newReader(store, p)
	r.level.Name = source.Stem(at.File)
	r.value(n)
	return r.build(at, progress)
}

// Adder returns what reads the bodies that are added to a level in play, each with the id that it will have.
// It keeps Names up to date. A body that is wrong comes back with only its name, so that its uses are not faults too.
func (l *Level) Adder(store *source.Store, p *doc.Problems) func(*doc.Node, world.BodyID) world.Piece {
	r := newReader(store, p)
	r.level.Names, r.level.Tags, r.bodies = l.Names, l.Tags, l.Bodies
	return func(n *doc.Node, id world.BodyID) world.Piece {
		before := p.Count()
		r.pending = nil
		if r.piece(n); p.Count() > before || len(r.pending) != 1 {
			r.pending = []pendingPiece{{Piece: world.Piece{Name: cmp.Or(n.Get("name"), &doc.Node{}).Text}, body: &pendingBody{}}}
		}
		return r.finishAll(id)[0]
	}
}

func (r *reader) value(n *doc.Node) {
	switch {
	case n == nil:
		floor := geom.Box{Min: geom.V(-floorSize, -floorSize, -100), Max: geom.V(floorSize, floorSize, 0)}
		r.pending = append(r.pending, pendingPiece{parts: []part{{triangles: boxTriangles(floor)}}})
	case n.Kind == doc.Scalar:
		r.file(source.At(n))
	default:
		r.content(n)
	}
}

func (r *reader) file(ref source.Reference) {
	name, ok := r.store.Find(ref, source.Levels, r.problems)
	if !ok {
		return
	}
	r.level.Name = source.Stem(name)
	if IsModel(name) {
		r.mesh(pendingPiece{pos: ref.Pos}, name, pieceKeys.Read(r.problems, nil, "a piece"))
		return
	}
	root := r.store.Document(name, r.problems)
	if root == nil {
		return
	}
	switch kind := spec.KindOf(root); {
	case kind == spec.LevelFile:
		r.content(root)
	case kind == spec.ScenarioFile && r.depth == maxLevelDepth:
		r.problems.At(ref.Pos, "the level is named through more than %d scenarios, or they name each other; name the level itself", maxLevelDepth)
	case kind == spec.ScenarioFile:
		r.depth++
		r.value(root.Get("level"))
	default:
		r.problems.At(root.Pos, "this is %s, where a level is wanted; name a mesh, or a file with a list of pieces", kind)
	}
}

func (r *reader) content(n *doc.Node) {
	switch {
	case n.Kind == doc.Blank:
		r.problems.At(n.Pos, "the level is left blank; list its pieces, or write [] for empty space")
		return
	case n.Kind == doc.List, slices.ContainsFunc(kinds, func(kind string) bool { return n.Get(kind) != nil && kind != "navmesh" }):
		r.pieces(n)
		return
	}
	f := fileKeys.Read(r.problems, n, "a level")
	r.level.Name = cmp.Or(f.Text("name"), r.level.Name)
	r.pieces(f.Node(f.One(n, "pieces", "level")))
	if f.Has("navmesh") {
		r.piece(f.Node("navmesh").Wrap("navmesh"))
	}
	r.level.Places = r.places(f.Node("places"))
}

func (r *reader) build(at doc.Pos, progress Progress) *Level {
	if r.problems.Count() > r.earlierErrors {
		return nil
	}
	pieces := r.finishAll(1)
	if r.problems.Count() > r.earlierErrors {
		return nil
	}
	var err error
	if r.level.World, err = world.New(pieces...); err != nil {
		r.reportInvalidPiece(at, pieces, err)
		return nil
	}
	if r.addEmpties(); len(r.level.Places) == 0 {
		r.level.Places, r.level.FoundStart = []Place{findStart(r.level.World, len(r.files) > 0)}, true
	}
	r.attachNavmesh(progress)
	return &r.level
}

func (l *Level) noteTag(tag string, at doc.Pos) {
	if _, known := l.Tags[tag]; !known && tag != "" {
		l.Tags[tag] = at
	}
}

// reportInvalidPiece finds the piece that the world refused.
func (r *reader) reportInvalidPiece(at doc.Pos, pieces []world.Piece, err error) {
	for i, piece := range pieces {
		if _, own := world.New(piece); own != nil {
			at, err = r.pending[i].pos, own
			break
		}
	}
	r.problems.At(at, "%v", err)
}
