package defs

import (
	"embed"
	"errors"
	"io/fs"
	"sync"

	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/effects"
	"github.com/footwork-go/footwork/layered"
	"github.com/footwork-go/footwork/modes"
	"github.com/footwork-go/footwork/modifiers"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/registry"
)

//go:embed builtin
var embedded embed.FS

var builtin, _ = fs.Sub(embedded, "builtin") // the name is well formed

// Loader loads files. The zero Loader reads the operating system's, and knows the
// built-in types. A name with no extension means a built-in file if there is one.
type Loader struct {
	// FS, if not nil, holds the files, and nothing outside it is read.
	FS fs.FS
	// Registry holds the types that sets may name. Nil means [NewRegistry].
	Registry *registry.Registry
	// Extend, if not nil, is given each set's Builder once the files are in it, to add
	// rules or modes in Go. The files cannot name what it adds.
	Extend func(b *mover.Builder) error
	// ScenarioSet, if not empty, names the set for every character of a scenario, in
	// place of those that the scenario names.
	ScenarioSet string
	// Numbers are laid over each set that is loaded, as if by a file that extends it. No bundle holds them.
	Numbers []Number
	// NavmeshProgress, if not nil, is told now and then how many tiles of a `navmesh: auto` have been made.
	NavmeshProgress func(done, total int)
}

// LoadSet loads a movement set: a built-in one, such as "cmc", or a file.
func LoadSet(name string) (*mover.Set, error) { return Loader{}.LoadSet(name) }

// LoadLevel loads a built-in level, such as "course", a level file, a mesh file or
// the level of a scenario.
func LoadLevel(name string) (*Level, error) { return Loader{}.LoadLevel(name) }

// LoadScenario loads a scenario, with its level and its sets.
func LoadScenario(name string) (*Scenario, error) { return Loader{}.LoadScenario(name) }

// LoadSet is [LoadSet] with the loader's files and types.
func (l Loader) LoadSet(name string) (*mover.Set, error) {
	design, err := l.LoadDesign(name)
	if err != nil {
		return nil, err
	}
	return design.Set, nil
}

// BuiltinSets lists the names of the built-in sets.
func BuiltinSets() []string { return source.Names(builtin, source.Sets) }

// BuiltinLevels lists the names of the built-in levels.
func BuiltinLevels() []string { return source.Names(builtin, source.Levels) }

// NewRegistry returns a registry of the built-in types, to which a game may add its own.
func NewRegistry() *registry.Registry {
	r := &registry.Registry{}
	if err := errors.Join(modes.Register(r), layered.Register(r), effects.Register(r), modifiers.Register(r)); err != nil {
		panic(err) // a built-in type's tags are wrong
	}
	return r
}

var builtinTypes = sync.OnceValue(NewRegistry)

func (l Loader) types() sets.Types {
	types := sets.Types{Registry: l.Registry, Builtin: builtinTypes(), Extend: l.Extend, Numbers: l.Numbers}
	if types.Registry == nil {
		types.Registry = types.Builtin
	}
	return types
}

func (l Loader) store() *source.Store { return source.New(builtin, l.FS) }
