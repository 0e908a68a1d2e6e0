package defs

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

// scenarioReader reads the level and each set through a store of its own, so that each can be
// bundled alone.
type scenarioReader struct {
	*Scenario
	store       *source.Store
	types       sets.Types
	problems    *doc.Problems
	link        source.Link // to the scenario
	override    string      // the set of every character, if not empty
	file        spec.Form
	lengthKnown bool // the run's length is known
	levelTags   map[string]doc.Pos
	sets        []*sharedSet
	names       []string // of all the characters
	starts      []start  // by character
	pieceCues   []pieceCue
	pieceItems  map[pieceCue]*doc.Node
	bodies      levels.Names // with those that cues add
}

func (l Loader) scenarioReader(store *source.Store, link source.Link, override string, p *doc.Problems) *scenarioReader {
	return &scenarioReader{Scenario: &Scenario{}, store: store, types: l.types(), problems: p, link: link, override: override, pieceItems: map[pieceCue]*doc.Node{}}
}

func (l Loader) scenario(store *source.Store, name string) (*Scenario, error) {
	var p doc.Problems
	r := l.scenarioReader(store, source.Link{Ref: name}, l.ScenarioSet, &p)
	var files []string
	if r.open() {
		levelStore := store.Fork(r.link)
		level, characters := levels.Read(levelStore, r.file.Node("level"), r.file.Pos, &p, l.NavmeshProgress), r.characterForms()
		if r.gatherPieceCues(characters); level != nil {
			r.Level, r.levelTags = newLevel(level, levelStore, source.Root{Link: r.link}, Origin{Files: levelStore.Files()}), level.Tags
			r.movePieces()
			r.readBodyCues(level, levelStore)
		}
		for i, f := range characters {
			r.character(i, f)
		}
		r.finishSets()
		r.checkPeerModes()
		files = levelStore.Files()
	}
	for _, shared := range r.sets {
		files = append(files, shared.store.Files()...)
	}
	files = append(store.Files(), files...)
	slices.Sort(files)
	if files = slices.Compact(files); p.Failed() {
		return nil, failure(&p, files)
	}
	r.Origin = origin(&p, files)
	return r.Scenario, nil
}

func (r *scenarioReader) open() bool {
	name, ok := r.store.Find(source.Named(r.link.Ref), source.NoBuiltins, r.problems)
	if !ok {
		return false
	}
	if levels.IsModel(name) {
		r.problems.At(doc.Pos{File: name}, "this is a mesh, where a scenario is wanted; name it as the level of one")
		return false
	}
	root := r.store.Document(name, r.problems)
	if root == nil {
		return false
	}
	if kind := spec.KindOf(root); kind != spec.ScenarioFile && (root.Get("level") == nil || kind != spec.LevelFile) {
		r.problems.At(root.Pos, "this is %s, where a scenario is wanted; name a file with keys such as duration, start and inputs", kind)
		return false
	}
	r.file = scenarioKeys.Read(r.problems, root, "a scenario")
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
func (r *scenarioReader) tickOf(f spec.Form, key string) int64 {
	if f.Key(key).Unit == "" {
		return int64(f.Number(key))
	}
	return int64(math.Round(f.Number(key) * r.TickRate))
}

// characterForms returns the keys of each character, with the file's where it has none.
func (r *scenarioReader) characterForms() (forms []spec.Form) {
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
		for _, key := range []string{"set", "start", "inputs", "avoidance", "costs"} {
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
		taken[name], forms, r.names = true, append(forms, f), append(r.names, name)
	}
	return forms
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

func (r *scenarioReader) character(i int, f spec.Form) {
	inputs, expect := f.Node("inputs").AsList(), slices.Concat(r.file.Node("expect").AsList(), f.Node("expect").AsList())
	if r.problems.Full() {
		return
	}
	shared := r.sharedSet(i, f)
	if shared == nil {
		return
	}
	c := Character{Name: nameOf(i, f), Design: shared.Design, Spawn: r.spawn(shared.compiler, f.Node("start"))}
	c.Cues, c.Expect = r.cues(shared.compiler, c.Spawn, inputs), r.expectations(shared.compiler, expect)
	avoid := avoidanceKeys.Read(r.problems, f.Node("avoidance"), "avoidance")
	c.Avoidance = Avoidance{avoid.Number("weight"), uint16(avoid.Number("groups")), uint16(avoid.Number("ignores"))}
	c.Costs = r.costs(f.Node("costs"), shared.compiler)
	r.Characters = append(r.Characters, c)
}
