package defs

import (
	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/levels"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
)

// Kind is a kind of file.
type Kind string

// The kinds of file.
const (
	KindSet      Kind = "set"
	KindScenario Kind = "scenario"
	KindLevel    Kind = "level"
	KindMesh     Kind = "mesh"      // it loads as a level
	KindClips    Kind = "clip file" // a glTF file with animations and no triangles
)

// File is a loaded file of any kind. Only the field for its kind is not nil.
type File struct {
	Kind     Kind
	Design   *Design
	Scenario *Scenario
	Level    *Level
	// Clips lists the animations of a glTF file, read as if it faces +Z and is in metres.
	Clips []Clip
}

// Load loads a name as whatever its extension or its keys say that it is. With an error
// the File still has its Kind, if the file could be read that far.
func (l Loader) Load(name string) (f File, err error) {
	store, root := l.store(), source.Root{Link: source.Link{Ref: name}}
	switch f.Kind, err = identify(store, name); f.Kind {
	case KindSet:
		f.Design, err = l.design(store, root)
	case KindScenario:
		f.Scenario, err = l.scenario(store, name)
	case KindMesh:
		f, err = loadMesh(store, root)
	case KindLevel:
		f.Level, err = loadLevel(store, root, l.NavmeshProgress)
	}
	return f, err
}

func identify(store *source.Store, name string) (Kind, error) {
	if levels.IsModel(name) {
		return KindMesh, nil
	}
	if spelling.Match(name, BuiltinLevels()) >= 0 && spelling.Match(name, BuiltinSets()) < 0 {
		return KindLevel, nil
	}
	var p doc.Problems
	var root *doc.Node
	if file, ok := store.Find(source.Named(name), source.Sets, &p); ok {
		root = store.Peek(file, &p)
	}
	if root == nil {
		return "", failure(&p, store.Files())
	}
	switch spec.KindOf(root) {
	case spec.ScenarioFile:
		return KindScenario, nil
	case spec.LevelFile:
		return KindLevel, nil
	}
	return KindSet, nil
}
