package scenarios

import (
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/defs/internal/spec"
)

// StandIn makes the named set, with the actions that a scenario's `do` lists added to the set
// of one of its casts, under the same names. Nothing else in the scenario need suit it.
func StandIn(store *source.Store, root source.Root, name string, types sets.Types, p *doc.Problems) *sets.Set {
	compiler := sets.Open(store.Fork(root.Script), source.Named(name), types, p)
	if compiler == nil {
		return nil
	}
	r := reader{Scenario: Scenario{store: store}, types: types, problems: p, link: root.Script, override: root.Link.Ref}
	r.eachInCast(root.Character, func(_ int, f spec.Form) {
		for _, e := range r.entries(f.Node("inputs").Each()) {
			addEffects(compiler, e.Node("do").Each())
		}
	})
	return compiler.Finish()
}

// eachInCast opens the scenario, and visits the characters that share a set with one of them.
func (r *reader) eachInCast(character int, visit func(int, spec.Form)) {
	if !r.open() {
		return
	}
	roles := r.roles()
	if character < 0 || character >= len(roles) {
		r.problems.At(r.file.Pos, "the bundle names a character that its scenario lacks; make it again")
		return
	}
	wanted := r.castKey(roles[character])
	for i, f := range roles {
		if r.castKey(f) == wanted {
			visit(i, f)
		}
	}
}

// addEffects passes over a list's triggers, whose actions the set may lack.
func addEffects(compiler *sets.Compiler, items []*doc.Node) {
	for len(items) > 0 {
		run := slices.IndexFunc(items, func(item *doc.Node) bool { return item.Get("trigger") != nil })
		if run < 0 {
			run = len(items)
		}
		compiler.Script(&doc.Node{Kind: doc.List, Items: items[:run]})
		items = items[min(run+1, len(items)):]
	}
}
