package defs

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
)

// sharedSet is a set, with what all the characters that use it add to it.
type sharedSet struct {
	*Design
	key      string
	compiler *sets.Compiler
}

// setKey is the same for characters that share a set.
func (r *scenarioReader) setKey(f spec.Form) string {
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
func (r *scenarioReader) sharedSet(i int, f spec.Form) *sharedSet {
	key, n := r.setKey(f), f.Node("set")
	if at := slices.IndexFunc(r.sets, func(c *sharedSet) bool { return c.key == key }); at >= 0 {
		return r.sets[at]
	}
	if len(r.sets) == maxSets {
		r.problems.At(r.file.Node("characters").Pos, "the characters have more than %d different sets; let more of them share one", maxSets)
		return nil
	}
	root := source.Root{Link: source.Link{Ref: r.override}, Script: r.link, Character: i}
	c := &sharedSet{Design: &Design{store: r.store.Fork(r.link), root: root}, key: key}
	switch {
	case r.override != "":
		c.compiler = sets.Open(c.store, source.Named(r.override), r.types, r.problems)
	case n == nil:
		c.compiler = sets.Open(c.store, source.At(&doc.Node{Pos: r.file.Pos, Text: key}), r.types, r.problems)
	case n.Kind == doc.Scalar:
		c.compiler = sets.Open(c.store, source.At(n), r.types, r.problems)
	case n.Kind == doc.Map:
		c.compiler = sets.OpenInline(c.store, n, r.types, r.problems)
	default:
		r.problems.WrongType(n, "set", "a name, a path or a set written in place", "to join several, write set: {extends: [cmc, other.yaml]}")
	}
	r.sets = append(r.sets, c)
	return c
}

// finishSets builds the sets, and then finishes the starts that need them.
func (r *scenarioReader) finishSets() {
	for _, shared := range r.sets {
		if shared.compiler != nil {
			set := shared.compiler.Finish()
			shared.fill(set)
			shared.Files = shared.store.Files()
			r.lintTags(set)
		}
	}
	for i, start := range r.starts {
		if !r.problems.Failed() {
			r.finishStart(&r.Characters[i], start)
		}
	}
}

// lintTags tells of a level's tag that a set just misses, as Ice does ice. Any other
// may well be meant for another set, or for the game.
func (r *scenarioReader) lintTags(set *sets.Set) {
	bare := func(tag string) string { return spelling.Fold(strings.Trim(tag, ".,;")) }
	wanted := map[string]string{}
	for _, tag := range slices.Sorted(maps.Keys(set.Tags)) {
		wanted[bare(tag)] = tag
	}
	for _, tag := range slices.Sorted(maps.Keys(r.levelTags)) {
		if near := wanted[bare(tag)]; near != "" && !set.Tags[tag] {
			r.problems.Warn(r.levelTags[tag], "the tag is %s here, but the set looks for %s; spell them alike", spelling.Quote(tag), spelling.Quote(near))
		}
	}
}

// substitute makes the named set, with the actions that the scenario's `do` lists added to the set
// of one of its characters, under the same names. Nothing else in the scenario need suit it.
func (r *scenarioReader) substitute(character int, name string) *sets.Set {
	compiler := sets.Open(r.store.Fork(r.link), source.Named(name), r.types, r.problems)
	if compiler == nil {
		return nil
	}
	r.eachSharingSet(character, func(_ int, f spec.Form) {
		for _, e := range r.entries(f.Node("inputs").AsList()) {
			compiler.Script(r.takePieceCues(e.tick, e.Node("do")), false) // the set may lack the actions that it triggers
		}
	})
	return compiler.Finish()
}

// eachSharingSet opens the scenario, and visits the characters that share a set with one of them.
func (r *scenarioReader) eachSharingSet(character int, visit func(int, spec.Form)) {
	if !r.open() {
		return
	}
	forms := r.characterForms()
	if character < 0 || character >= len(forms) {
		r.problems.At(r.file.Pos, "the bundle names a character that its scenario lacks; make it again")
		return
	}
	wanted := r.setKey(forms[character])
	for i, f := range forms {
		if r.setKey(f) == wanted {
			visit(i, f)
		}
	}
}
