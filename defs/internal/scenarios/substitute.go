package scenarios

import (
	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/sets"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/defs/internal/spec"
)

// Substitute makes the named set, with the actions that a scenario's `do` lists added to the set
// of some of its characters, under the same names. Nothing else in the scenario need suit it.
func Substitute(store *source.Store, root source.Root, name string, types sets.Types, p *doc.Problems) *sets.Set {
	compiler := sets.Open(store.Fork(root.Script), source.Named(name), types, p)
	if compiler == nil {
		return nil
	}
	r := reader{Scenario: Scenario{store: store}, types: types, problems: p, link: root.Script, override: root.Link.Ref}
	r.eachSharingSet(root.Character, func(_ int, f spec.Form) {
		for _, e := range r.entries(f.Node("inputs").AsList()) {
			compiler.Script(e.Node("do"), false) // the set may lack the actions that it triggers
		}
	})
	return compiler.Finish()
}

// eachSharingSet opens the scenario, and visits the characters that share a set with one of them.
func (r *reader) eachSharingSet(character int, visit func(int, spec.Form)) {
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
