// Package sets turns the YAML of a movement set into calls on a [mover.Builder].
//
// Start with [Open], and end with [Compiler.Finish]. Between the two, a scenario adds
// formulas and actions of its own.
package sets

import (
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/mesh"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/registry"
	"github.com/footwork-go/footwork/transitions/formula"
)

// The most entries of each section. All but those of define and surfaces are the Builder's.
const (
	maxButtons  = 32
	MaxInputs   = len(mover.Input{}.Custom) // numbers, a vector being three
	maxModes    = 64                        // and likewise modifiers and probes
	maxRules    = 1024                      // transitions and actions together
	maxNames    = 1024                      // of vars, of define and of surfaces
	maxParams   = 32                        // of an action
	maxEffects  = 4096                      // in the whole set
	maxFormulas = 300_000                   // characters of formulas in the whole set
)

// Types is the Go side of a load.
type Types struct {
	Registry, Builtin *registry.Registry
	Extend            func(*mover.Builder) error
	Numbers           []Number // to lay over the files
}

// Set is a set that has been built, and what its files said.
type Set struct {
	*mover.Set
	Modes      []Mode
	Clips      []mesh.Clip
	Numbers    []Number
	Conditions map[string]Condition // by rule
	Tags       map[string]bool      // that it looks for in levels
}

// Mode describes a mode.
type Mode struct {
	Name    mover.ModeName
	Type    string
	Pos     doc.Pos
	LeadsTo []mover.ModeName
}

// Compiler is a set on its way to being built.
type Compiler struct {
	// What the set declares, in order.
	Buttons, ModeNames []string
	Inputs             []mover.InputSpec
	// PeerModes holds the modes that expectations compare other characters' with. Only the scenario can check them.
	PeerModes []doc.Entry

	Types
	store    *source.Store
	problems *doc.Problems
	b        *mover.Builder
	formulas *formula.Compiler
	file     spec.Form
	set      Set

	modifiers, rules, moves []string
	symbols                 map[string]*symbol // by folded name
	symbolNames             []string
	params                  map[string][]formula.Read // by action
	scripts                 map[string]string         // a scenario's actions, by their text

	owner          owner
	ownerPos       map[string]doc.Pos // of owners, as the Builder calls them
	wordUses       map[wordUse]*doc.Node
	edges          []edge
	ruleSpecs      []mover.Rule // as the files gave them
	baseCandidates []baseCandidate
	hasMovesWith   bool                              // some mode says what it moves with
	neverLands     []mover.ModeName                  // scripted modes that neither keep a floor nor land
	noclip         []mover.ModeName                  // the user's scripted modes that move through everything
	enterRedirects map[mover.ModeName]mover.ModeName // where each on_enter sends the character
	builtinModes   map[string]bool                   // by folded name
	removedModes   map[string]doc.Pos                // likewise

	inheritedNames []string // that built-in files ask active() about, and that are no modifiers

	eventUses   []eventUse
	emitted     []string
	customTypes bool // some type is the game's own, or a plugin

	effectCount, formulaText, clips int
}

// owner is the mode, modifier or rule that is being read.
type owner struct {
	key, name string
	params    []formula.Read
	defining  *symbol          // the named formula, if it is one
	targets   []mover.ModeName // that its parameters and effects name
}

// Open reads a set's files. It returns nil if they cannot all be read, or hold no mode.
func Open(store *source.Store, ref source.Reference, types Types, p *doc.Problems) *Compiler {
	m := newSetMerger(store, p)
	if m.add(ref); m.broken {
		return nil
	}
	return compile(source.Stem(m.seen[0]), m, types)
}

// OpenInline is [Open] for a set that is written in the middle of another file.
func OpenInline(store *source.Store, n *doc.Node, types Types, p *doc.Problems) *Compiler {
	m := newSetMerger(store, p)
	m.chain = []string{""} // it has no file of its own
	if m.merge(n); m.broken {
		return nil
	}
	return compile(source.Stem(n.File), m, types)
}

func compile(name string, m *setMerger, types Types) *Compiler {
	for _, number := range types.Numbers {
		m.merged = doc.Merge(m.merged, number.node(m.merged.Pos), policy, m.problems)
	}
	if !m.name.Absent() {
		name, _ = spec.ReadText(m.problems, m.name, nameKey)
	}
	c := &Compiler{
		Types: types, store: m.store, problems: m.problems, b: mover.NewBuilder(name),
		file: fileKeys.Read(m.problems, withoutStraySettings(m.merged, fileKeys, m.problems), "a set"), set: Set{Conditions: map[string]Condition{}, Tags: map[string]bool{}},
		builtinModes: m.builtinModes, removedModes: m.removedModes,
		symbols: map[string]*symbol{}, params: map[string][]formula.Read{}, scripts: map[string]string{},
		ownerPos: map[string]doc.Pos{}, wordUses: map[wordUse]*doc.Node{}, enterRedirects: map[mover.ModeName]mover.ModeName{},
	}
	if modes := c.file.Node("modes"); modes.Absent() || modes.Kind == doc.Map && len(modes.Entries) == 0 {
		c.problems.At(c.file.Pos, "the set has no modes; start from the usual ones with extends: cmc, or extends: [cmc, others]")
		return nil
	}
	c.formulas = formula.New(c.b)
	c.formulas.AllowComments = c.store.Bundled()
	c.b.Fingerprint(m.merged.Canonical())
	modes, modifiers := c.section("modes", maxModes), c.section("modifiers", maxModes)
	transitions, actions := c.section("transitions", maxRules), c.section("actions", maxRules)
	c.ModeNames, c.modifiers = keysOf(modes), keysOf(modifiers)
	c.nameRules(transitions, actions)
	c.readButtons()
	c.readInputs()
	c.readNames()
	c.readSettings()
	c.readSurfaces()
	c.each("modifiers", modifiers, c.readModifier)
	c.each("modes", modes, c.readMode)
	c.each("transitions", transitions, c.readTransition)
	c.each("actions", actions, c.readAction)
	c.readStartMode()
	c.inferBases()
	c.formulas.Seal()
	return c
}

// section returns the entries of a top-level map, up to its limit.
func (c *Compiler) section(key string, limit int) []doc.Entry {
	return c.entries(c.file.Node(key), key, limit)
}

func (c *Compiler) entries(n *doc.Node, what string, limit int) []doc.Entry {
	entries := c.problems.Entries(n, what)
	if len(entries) > limit {
		c.problems.At(entries[limit].Pos, "%s has more than %d entries; use fewer", what, limit)
		entries = entries[:limit]
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e doc.Entry) bool {
		if spelling.Fold(e.Key) == "" {
			c.problems.At(e.Pos, "this entry of %s has no name; give it one", what)
		}
		return spelling.Fold(e.Key) == ""
	})
}

func keysOf(entries []doc.Entry) []string {
	return spelling.Names(entries, func(e doc.Entry) string { return e.Key })
}

func (c *Compiler) each(section string, entries []doc.Entry, read func(doc.Entry)) {
	for _, e := range entries {
		if c.problems.Full() {
			break
		}
		c.owner = owner{key: section + "." + e.Key, name: e.Key}
		c.ownerPos[c.owner.key] = e.Pos
		read(e)
	}
	c.owner = owner{}
}

// Finish builds the set. The result is of use only if there are no errors.
func (c *Compiler) Finish() *Set {
	for _, name := range c.inheritedNames {
		if !slices.Contains(c.moves, name) { // the set has removed it, so it is never active
			c.b.Modifier(mover.ModifierSpec{Name: name})
		}
	}
	if c.Extend != nil && !c.problems.Failed() {
		if err := c.Extend(c.b); err != nil {
			c.problems.At(c.file.Pos, "%v", err)
		}
	}
	var err error
	if c.set.Set, err = c.b.Build(); err != nil {
		c.reportBuildErrors(err)
	}
	if !c.problems.Failed() {
		c.listNumbers()
		c.checkEvents()
		c.lintReachability()
		c.lintGroundConditions()
		c.lintUnusedDefines()
		c.lintNoclipShape()
	}
	return &c.set
}
