// Package scenarios reads scenarios: a level, and characters with their sets, inputs
// and expectations.
//
// Start with [Load]. The level and each set are read through stores of their own, so
// that each can be bundled alone.
package scenarios

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/levels"
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
)

// The limits of a scenario.
const (
	maxTicks      = 10_000_000
	maxCharacters = 10_000
	maxSets       = 32      // different ones
	maxEntries    = 200_000 // inputs and expectations, counting shared ones for each character
)

// Scenario is a scenario as it was read.
type Scenario struct {
	Name             string
	TickRate         float64
	Step             mover.Time
	Ticks, StartTick int64
	Characters       []Character
	Sets             []*SharedSet

	Level      *levels.Level
	LevelStore *source.Store
	LevelRoot  source.Root

	store *source.Store
}

// Character is one character of a scenario.
type Character struct {
	Name      string
	Shared    *SharedSet
	Spawn     mover.Spawn
	Exact     *mover.State
	Cues      []Cue
	Expect    []Expectation
	Avoidance Avoidance

	exact *doc.Node
}

// Avoidance says how a character steers round others.
type Avoidance struct {
	Weight          float64
	Groups, Ignores uint16
}

// SharedSet is a set, with what all the characters that use it add to it.
type SharedSet struct {
	Set   *sets.Set
	Store *source.Store
	Root  source.Root

	key      string
	compiler *sets.Compiler
}

// Files lists the files that were read or looked for.
func (s *Scenario) Files() []string {
	files := s.store.Files()
	if s.LevelStore != nil {
		files = append(files, s.LevelStore.Files()...)
	}
	for _, shared := range s.Sets {
		files = append(files, shared.Store.Files()...)
	}
	slices.Sort(files)
	return slices.Compact(files)
}

type reader struct {
	Scenario
	types       sets.Types
	problems    *doc.Problems
	link        source.Link // to the scenario
	override    string
	file        spec.Form
	lengthKnown bool // the run's length is known
}

// Load reads a scenario. Override, if not empty, names the set of every character.
// With errors, the result is good only for [Scenario.Files].
func Load(store *source.Store, name, override string, types sets.Types, p *doc.Problems) *Scenario {
	r := reader{Scenario: Scenario{store: store}, types: types, problems: p, link: source.Link{Ref: name}, override: override}
	if !r.open() {
		return &r.Scenario
	}
	r.LevelStore, r.LevelRoot = store.Fork(r.link), source.Root{Link: r.link}
	r.Level = levels.Read(r.LevelStore, r.file.Node("level"), r.file.Pos, p)
	for i, f := range r.characterForms() {
		r.character(i, f)
	}
	r.finish()
	return &r.Scenario
}

// SetOf makes again the set of some of a scenario's characters, and nothing else.
func SetOf(store *source.Store, root source.Root, types sets.Types, p *doc.Problems) *sets.Set {
	r := reader{Scenario: Scenario{store: store}, types: types, problems: p, link: root.Script, override: root.Link.Ref}
	r.eachSharingSet(root.Character, r.character)
	if r.finish(); p.Failed() {
		return nil
	}
	return r.Sets[0].Set
}

func (r *reader) open() bool {
	name, ok := r.store.Find(source.Named(r.link.Ref), source.NoBuiltins, r.problems)
	if ok && levels.IsModel(name) {
		r.problems.At(doc.Pos{File: name}, "this is a mesh, where a scenario is wanted; name it as the level of one")
		return false
	}
	var root *doc.Node
	if ok {
		root = r.store.Document(name, r.problems)
	}
	if root == nil {
		return false
	}
	if kind := spec.KindOf(root); kind != spec.ScenarioFile && (root.Get("level") == nil || kind != spec.LevelFile) {
		r.problems.At(root.Pos, "this is %s, where a scenario is wanted; name a file with keys such as duration, start and inputs", kind)
		return false
	}
	r.file = fileKeys.Read(r.problems, root, "a scenario")
	r.Name, r.TickRate = cmp.Or(r.file.Text("name"), source.Stem(name)), r.file.Number("tick_rate")
	r.Step, r.StartTick = mover.Seconds(1/r.TickRate), int64(r.file.Number("start_tick"))
	before := r.problems.Count()
	if key := r.file.One(root, "duration", "ticks"); key != "" {
		r.Ticks = r.tickOf(r.file, key)
		r.lengthKnown = r.problems.Count() == before
	}
	if r.Ticks > maxTicks {
		r.problems.At(r.file.Node("duration").Pos, "the run would take %d ticks, and the most is %d; shorten it, or lower tick_rate", r.Ticks, maxTicks)
	}
	return true
}

// tickOf reads a key that is in ticks or in seconds.
func (r *reader) tickOf(f spec.Form, key string) int64 {
	if f.Key(key).Unit == "" {
		return int64(f.Number(key))
	}
	return int64(math.Round(f.Number(key) * r.TickRate))
}

// characterForms returns the keys of each character, with the file's where it has none.
func (r *reader) characterForms() (characterForms []spec.Form) {
	list := r.file.Node("characters")
	if list == nil {
		list = &doc.Node{Pos: r.file.Pos, Kind: doc.List, Items: []*doc.Node{{Pos: r.file.Pos}}}
	}
	if len(list.Items) == 0 || len(list.Items) > maxCharacters {
		r.problems.WrongType(list, "characters", "a list of 1 to "+strconv.Itoa(maxCharacters), "start each with a dash, as in - {name: hero}")
		return nil
	}
	taken, entries := map[string]bool{}, 0
	for i, n := range list.Items {
		f := characterKeys.Read(r.problems, n, "a character")
		for _, key := range []string{"set", "start", "inputs", "avoidance"} {
			if !f.Has(key) {
				f.Fields[key] = r.file.Node(key)
			}
		}
		if entries += len(f.Node("inputs").AsList()) + len(f.Node("expect").AsList()) + len(r.file.Node("expect").AsList()); entries > maxEntries {
			r.problems.At(n.Pos, "the characters have more than %d inputs and expectations in all; use fewer", maxEntries)
			return nil
		}
		name := nameOf(i, f)
		if taken[name] {
			r.problems.At(n.Pos, "two characters are named %s; rename one", spelling.Quote(name))
		}
		taken[name], characterForms = true, append(characterForms, f)
	}
	return characterForms
}

func nameOf(i int, f spec.Form) string {
	switch {
	case f.Has("name"):
		return f.Text("name")
	case i == 0:
		return "player"
	}
	return "player" + strconv.Itoa(i+1)
}

func (r *reader) character(i int, f spec.Form) {
	inputs, expect := f.Node("inputs").AsList(), slices.Concat(r.file.Node("expect").AsList(), f.Node("expect").AsList())
	if r.problems.Full() {
		return
	}
	c := Character{Name: nameOf(i, f), Shared: r.sharedSet(i, f)}
	if c.Shared == nil {
		return
	}
	r.start(&c, f.Node("start"))
	c.Cues, c.Expect = r.cues(&c, inputs), r.expectations(c.Shared.compiler, expect)
	avoid := avoidanceKeys.Read(r.problems, f.Node("avoidance"), "avoidance")
	c.Avoidance = Avoidance{avoid.Number("weight"), uint16(avoid.Number("groups")), uint16(avoid.Number("ignores"))}
	r.Characters = append(r.Characters, c)
}

// setKey is the same for characters that share a set.
func (r *reader) setKey(f spec.Form) string {
	switch n := f.Node("set"); {
	case r.override != "":
		return ""
	case n == nil:
		return "cmc"
	case n.Kind == doc.Scalar:
		return n.Text
	default:
		return ":" + strconv.Itoa(n.Line) + ":" + strconv.Itoa(n.Column)
	}
}

// sharedSet returns a character's set. Its compiler is nil if the files could not be read.
func (r *reader) sharedSet(i int, f spec.Form) *SharedSet {
	key, n := r.setKey(f), f.Node("set")
	if at := slices.IndexFunc(r.Sets, func(c *SharedSet) bool { return c.key == key }); at >= 0 {
		return r.Sets[at]
	}
	if len(r.Sets) == maxSets {
		r.problems.At(r.file.Node("characters").Pos, "the characters have more than %d different sets; let more of them share one", maxSets)
		return nil
	}
	c := &SharedSet{key: key, Store: r.store.Fork(r.link), Root: source.Root{Link: source.Link{Ref: r.override}, Script: r.link, Character: i}}
	switch {
	case r.override != "":
		c.compiler = sets.Open(c.Store, source.Named(r.override), r.types, r.problems)
	case n == nil:
		c.compiler = sets.Open(c.Store, source.At(&doc.Node{Pos: r.file.Pos, Text: key}), r.types, r.problems)
	case n.Kind == doc.Scalar:
		c.compiler = sets.Open(c.Store, source.At(n), r.types, r.problems)
	case n.Kind == doc.Map:
		c.compiler = sets.OpenInline(c.Store, n, r.types, r.problems)
	default:
		r.problems.WrongType(n, "set", "a name, a path or a set written in place", "to join several, write set: {extends: [cmc, other.yaml]}")
	}
	r.Sets = append(r.Sets, c)
	return c
}

func (r *reader) finish() {
	for _, shared := range r.Sets {
		if shared.compiler != nil {
			shared.Set = shared.compiler.Finish()
			r.lintTags(shared.Set)
		}
	}
	for i := range r.Characters {
		if c := &r.Characters[i]; c.exact != nil && !r.problems.Failed() {
			c.Exact = r.decodeState(c.Shared.Set.Set, c.exact)
		}
	}
}
