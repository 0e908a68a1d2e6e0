package defs

import (
	"fmt"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/levels"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Level is a level that has been built, from which any number of matches can start.
type Level struct {
	Name string
	// Places has at least one, and the first is where characters start. If the level
	// names none, a spot with room to stand is found and called start.
	Places []Place
	// Triangles, Area (in cm²) and Bounds are those of the solids as the files gave them.
	Triangles int
	Area      float64
	Bounds    geom.Box
	// Bodies is how many of the solids are rigid bodies.
	Bodies int
	// Marks says what became of the nodes of its mesh files, and why.
	Marks []Mark
	Origin

	foundStart bool // it names no place
	world      *world.World
	store      *source.Store
	root       source.Root
}

// Mark lists the nodes of a mesh file that one rule gave one role.
type Mark struct {
	File string
	// Role is solid, platform, body, volume, navmesh or "not solid".
	Role string
	// Rule is for people to read, such as "-colonly".
	Rule      string
	Nodes     []string
	Triangles int
}

// Place is a named spot in a level.
type Place struct {
	Name  string
	Spawn mover.Spawn // its position and yaw
}

// NewWorld returns a world for one match. It is cheap, since worlds share the level's
// meshes. [world.World.Pieces] gives the triangles, volumes and lines to draw.
func (l *Level) NewWorld() *world.World { return l.world.Clone() }

// Spawn returns where characters start.
func (l *Level) Spawn() mover.Spawn { return l.Places[0].Spawn }

// Place returns the spawn at a named place.
func (l *Level) Place(name string) (mover.Spawn, bool) {
	for _, p := range l.Places {
		if spelling.Fold(p.Name) == spelling.Fold(name) {
			return p.Spawn, true
		}
	}
	return mover.Spawn{}, false
}

// LoadLevel is [LoadLevel] with the loader's files.
func (l Loader) LoadLevel(name string) (*Level, error) {
	return loadLevel(l.store(), source.Root{Link: source.Link{Ref: name}}, l.NavmeshProgress)
}

// Bundle returns all the files of the level as one, meshes too. From it
// [UnbundleLevel] makes the same level again, on any machine.
func (l *Level) Bundle() []byte { return l.store.Pack(l.root) }

// UnbundleLevel loads a level from a [Level.Bundle], which may have come from anyone.
// It reads no other file.
func UnbundleLevel(bundle []byte) (*Level, error) {
	store, root, err := source.Unpack(bundle)
	if err != nil {
		return nil, fmt.Errorf("defs: %w", err)
	}
	return loadLevel(store, root, nil)
}

func loadLevel(store *source.Store, root source.Root, progress levels.Progress) (*Level, error) {
	var p doc.Problems
	level := levels.Load(store, source.Named(root.Link.Ref), &p, progress)
	if p.Failed() {
		return nil, failure(&p, store.Files())
	}
	return newLevel(level, store, root, origin(&p, store.Files())), nil
}

func newLevel(built *levels.Level, store *source.Store, root source.Root, from Origin) *Level {
	l := &Level{
		Name: built.Name, Triangles: built.Triangles, Area: built.Area, Bounds: built.Bounds, Bodies: built.Bodies,
		Origin: from, foundStart: built.FoundStart, world: built.World, store: store, root: root,
	}
	for _, m := range built.Marks {
		l.Marks = append(l.Marks, Mark(m))
	}
	for _, p := range built.Places {
		position := p.Position.MGL()
		l.Places = append(l.Places, Place{p.Name, mover.Spawn{Position: position, Yaw: p.Yaw}})
	}
	return l
}
