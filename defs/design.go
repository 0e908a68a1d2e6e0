package defs

import (
	"fmt"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/mover"
)

// Design is a set together with what its files say, for editors, debuggers and
// recordings. Its transitions and actions are [mover.Set.Rules].
type Design struct {
	Set   *mover.Set
	Modes []Mode
	// Conditions holds the `when` of each rule that has one, by the rule's name.
	Conditions map[string]*Formula
	Clips      []Clip // that its paths read
	// Numbers has its settings, those of its modes and modifiers, its modes' parameters, and the plain numbers under define.
	Numbers []Number
	Origin

	store *source.Store
	root  source.Root
}

// Number is a number in a set. Its Path has the keys that lead to it, such as settings and air_control.
type Number = sets.Number

// Mode describes one mode of a set.
type Mode struct {
	Name   mover.ModeName
	Type   string // as it is registered
	Source string // file:line:column
	// LeadsTo lists the modes that its own parameters name, such as on_land.
	LeadsTo []mover.ModeName
}

// Formula is a condition as a file wrote it. Read it with the Tick that
// [mover.Component.Inspect] or [mover.Options.Watch] gives, for a character of its set.
type Formula struct {
	Text   string
	Source string // file:line:column

	compiled sets.Expr
}

// Reading is the value of a name that a formula uses.
type Reading struct {
	Name  string
	Value any // a float64, bool, geom.Vec3 or string
}

// Holds reports whether the condition is true now.
func (f *Formula) Holds(t *mover.Tick) bool { return f.compiled.Bool(t) }

// Readings returns the names that the formula uses, and those behind its named
// formulas, with their values now.
func (f *Formula) Readings(t *mover.Tick) []Reading { return readingsOf(f.compiled, t) }

// Presses returns the buttons whose presses it reads.
func (f *Formula) Presses() mover.Buttons { return f.compiled.Presses }

// Term is one of the parts that && and || join in a condition.
type Term struct {
	// Before is the text since the last part, and After is what follows the last of all.
	Before, Text, After string
	Holds               bool
	Decides             bool // it is among the reasons why the whole condition holds, or does not
	Presses             mover.Buttons
	Readings            []Reading
}

// Terms returns the condition's parts as they are now, each on one line.
func (f *Formula) Terms(t *mover.Tick) (terms []Term) {
	for _, part := range f.compiled.Terms(t) {
		terms = append(terms, Term{part.Before, part.Text, part.After, part.Holds, part.Decides, part.Expr.Presses, readingsOf(part.Expr, t)})
	}
	if terms == nil { // a plain true or false
		return []Term{{Text: f.Text, Holds: f.Holds(t), Decides: true}}
	}
	return terms
}

func readingsOf(e sets.Expr, t *mover.Tick) []Reading {
	readings := make([]Reading, len(e.Reads))
	for i, read := range e.Reads {
		readings[i] = Reading{read.Name, read.Expr.Value(t)}
	}
	return readings
}

func newFormula(c sets.Condition) *Formula { return &Formula{c.Text, c.Pos.String(), c.Expr} }

// LoadDesign loads a movement set, and keeps what tools need to know of it.
func (l Loader) LoadDesign(name string) (*Design, error) {
	return l.design(l.store(), source.Root{Link: source.Link{Ref: name}})
}

// Bundle returns all the files of the set as one, built-in ones too. From it
// [Loader.UnbundleDesign] makes the same set again, on any machine.
func (d *Design) Bundle() []byte { return d.store.Pack(d.root) }

// UnbundleDesign loads a set from a [Design.Bundle], which may have come from anyone.
// It reads no other file.
func (l Loader) UnbundleDesign(bundle []byte) (*Design, error) {
	store, root, err := source.Unpack(bundle)
	if err != nil {
		return nil, fmt.Errorf("defs: %w", err)
	}
	return l.design(store, root)
}

func (l Loader) design(store *source.Store, root source.Root) (*Design, error) {
	var p doc.Problems
	d := &Design{store: store, root: root}
	if root.Script.Ref != "" { // the set of some of a scenario's characters
		r := l.scenarioReader(store, root.Script, root.Link.Ref, &p)
		r.eachSharingSet(root.Character, r.character)
		if r.finishSets(); !p.Failed() {
			d = r.sets[0].Design
			d.store, d.root = store, root
		}
	} else if c := sets.Open(store, source.Named(root.Link.Ref), l.types(), &p); c != nil {
		d.fill(c.Finish())
	}
	if p.Failed() {
		return nil, failure(&p, store.Files())
	}
	d.Origin = origin(&p, store.Files())
	return d, nil
}

func (d *Design) fill(set *sets.Set) {
	d.Set, d.Conditions, d.Clips = set.Set, map[string]*Formula{}, clipsOf(set.Clips)
	d.Numbers = set.Numbers
	for _, m := range set.Modes {
		d.Modes = append(d.Modes, Mode{m.Name, m.Type, m.Pos.String(), m.LeadsTo})
	}
	for name, condition := range set.Conditions {
		d.Conditions[name] = newFormula(condition)
	}
}

// LoadSetFor loads a movement set to replace the one in a [Design.Bundle]. If a
// scenario had added its own actions to that one, they are added to this one too.
func (l Loader) LoadSetFor(name string, bundle []byte) (*mover.Set, error) {
	old, root, err := source.Unpack(bundle)
	if err != nil {
		return nil, fmt.Errorf("defs: %w", err)
	}
	if root.Script.Ref == "" {
		return l.LoadSet(name)
	}
	var p doc.Problems
	store := l.store()
	set := l.scenarioReader(store, store.Import(old, root.Script), root.Link.Ref, &p).substitute(root.Character, name)
	if p.Failed() {
		return nil, failure(&p, store.Files())
	}
	return set.Set, nil
}
