package sets

import (
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
)

// The limits of extends.
const (
	maxExtendsDepth = 16     // files in a chain
	maxFiles        = 128    // files in all
	maxValues       = 50_000 // in all the files
)

// setMerger merges a set's files. Each is merged once, after all that it
// extends, so two files that share a base never undo each other's changes.
type setMerger struct {
	store        *source.Store
	problems     *doc.Problems
	chain        []string
	seen         []string
	values       int
	merged, name *doc.Node
	builtinModes map[string]bool        // by folded name
	removedModes map[string]doc.Pos     // likewise
	declared     map[string]declaration // the latest, by section and folded name
	extends      map[[2]string]bool     // whether one file extends another, at any depth
	broken       bool                   // a file is missing from the merge, so checking it would mislead
}

func newSetMerger(store *source.Store, p *doc.Problems) *setMerger {
	return &setMerger{
		store: store, problems: p, builtinModes: map[string]bool{}, removedModes: map[string]doc.Pos{},
		declared: map[string]declaration{}, extends: map[[2]string]bool{},
	}
}

func (m *setMerger) fail(pos doc.Pos, format string, args ...any) {
	m.problems.At(pos, format, args...)
	m.broken = true
}

func (m *setMerger) add(ref source.Reference) {
	if m.values > maxValues {
		return
	}
	name, ok := m.store.Find(ref, source.Sets, m.problems)
	switch {
	case !ok:
		m.broken = true
	case slices.Contains(m.chain, name):
		m.fail(ref.Pos, "the set extends itself (%s); remove one link, or write ./ before a file that bears a built-in name",
			strings.Join(append(m.chain[slices.Index(m.chain, name):], name), " extends "))
	case slices.Contains(m.seen, name):
	case len(m.chain) >= maxExtendsDepth:
		m.fail(ref.Pos, "extends goes more than %d files deep; list the files side by side in one extends", maxExtendsDepth)
	case len(m.seen) >= maxFiles:
		m.fail(ref.Pos, "the set is made of more than %d files; join some", maxFiles)
	default:
		m.seen, m.chain = append(m.seen, name), append(m.chain, name)
		m.merge(m.store.Document(name, m.problems))
		m.chain = m.chain[:len(m.chain)-1]
	}
	for _, base := range m.seen {
		if n := len(m.chain); n > 0 && (base == name || m.extends[[2]string{name, base}]) {
			m.extends[[2]string{m.chain[n-1], base}] = true
		}
	}
}

func (m *setMerger) merge(root *doc.Node) {
	if root == nil {
		m.broken = true
		return
	}
	if kind := spec.KindOf(root); kind != spec.SetFile {
		m.fail(root.Pos, "this is %s, where a movement set is wanted; name a file with keys such as extends, settings and modes", kind)
		return
	}
	if m.values += root.Size(); m.values > maxValues {
		m.fail(root.Pos, "the set holds more than %d values; make it smaller", maxValues)
		return
	}
	bases := root.Get("extends").AsList()
	if len(bases) > maxFiles {
		m.fail(bases[0].Pos, "extends names more than %d files; name fewer", maxFiles)
		return
	}
	for _, base := range bases {
		if _, ok := m.problems.Text(base, "extends"); ok {
			m.add(source.At(base))
		} else {
			m.broken = true
		}
	}
	for _, e := range m.problems.Entries(root.Get("modes"), "modes") {
		if key := spelling.Fold(e.Key); e.Value.Kind == doc.Null {
			m.removedModes[key] = e.Pos
		} else if source.IsBuiltin(root.File) {
			m.builtinModes[key] = true
		}
	}
	m.name = root.Get("name") // the set's own file is merged last
	own := expandShortForms(root, m.problems)
	m.warnOfClashes(own, m.chain[len(m.chain)-1])
	m.merged = doc.Merge(m.merged, own, policy, m.problems)
}

// expandShortForms returns what a file adds to a set, with short forms as the maps that they
// stand for, so that they merge as those do.
func expandShortForms(root *doc.Node, p *doc.Problems) *doc.Node {
	own := *root
	own.Entries = nil
	for _, e := range root.Entries {
		switch spelling.Fold(e.Key) {
		case "extends", "version", "name":
			continue
		case "buttons":
			e.Value = listAsMap(e.Value)
		case "vars":
			e.Value = wrapEach(e.Value, "start")
		case "settings":
			e.Value = translateUnreal(e.Value, p)
		case "inputs":
			e.Value = wrapEach(e.Value, "type")
		case "modes":
			e.Value = translateEach(wrapEach(e.Value, "type"), p)
		case "modifiers":
			e.Value = translateEach(e.Value, p)
		}
		own.Entries = append(own.Entries, e)
	}
	return &own
}

func listAsMap(n *doc.Node) *doc.Node {
	if n.Kind != doc.List || slices.ContainsFunc(n.Items, func(item *doc.Node) bool { return item.Kind != doc.Scalar }) {
		return n
	}
	names := &doc.Node{Pos: n.Pos, Kind: doc.Map}
	for _, item := range n.Items {
		names.Entries = append(names.Entries, doc.Entry{Pos: item.Pos, Key: item.Text, Value: &doc.Node{Pos: item.Pos, Kind: doc.Map}})
	}
	return names
}

// mapValues returns a copy of a map in which each value has been changed.
func mapValues(n *doc.Node, change func(doc.Entry) *doc.Node) *doc.Node {
	section := *n
	section.Entries = slices.Clone(n.Entries)
	for i, e := range section.Entries {
		section.Entries[i].Value = change(e)
	}
	return &section
}

func wrapEach(n *doc.Node, key string) *doc.Node {
	return mapValues(n, func(e doc.Entry) *doc.Node {
		if e.Value.Kind == doc.Scalar || e.Value.Kind == doc.List {
			return e.Value.Wrap(key)
		}
		return e.Value
	})
}

// translateEach is [translateUnreal] for the settings of each mode or modifier.
func translateEach(n *doc.Node, p *doc.Problems) *doc.Node {
	return mapValues(n, func(owner doc.Entry) *doc.Node {
		return mapValues(owner.Value, func(e doc.Entry) *doc.Node {
			if spelling.Fold(e.Key) == "settings" {
				return translateUnreal(e.Value, p)
			}
			return e.Value
		})
	})
}

var policy = doc.Policy{
	OwnFirst:  func(path []string) bool { return len(path) == 1 && (path[0] == "transitions" || path[0] == "actions") },
	Named:     func(path []string) bool { return len(path) == 1 && path[0] != "settings" },
	Inherited: inherited,
}

// inherited drops the parameters of a mode or modifier whose type, or plugin, changes, and
// a shape of another kind.
func inherited(path []string, base, over *doc.Node) []doc.Entry {
	if len(path) > 1 && (over.Get("live") != nil || base.Get("live") != nil) || len(path) == 3 && slices.Contains([]string{"do", "onenter", "onexit"}, path[2]) {
		return nil // one value, though it is written as a map
	}
	if isShape := len(path) == 1 || len(path) == 3 && path[0] == "modifiers"; isShape && path[len(path)-1] == "shape" && len(over.Entries) > 0 {
		return slices.DeleteFunc(slices.Clone(base.Entries), func(e doc.Entry) bool { return over.Get(e.Key) == nil })
	}
	if len(path) != 2 || path[0] != "modes" && path[0] != "modifiers" {
		return base.Entries
	}
	changes := func(key string) bool {
		old, now := base.Get(key), over.Get(key)
		return old != nil && now != nil && now.Kind != doc.Blank && spelling.Fold(old.Text) != spelling.Fold(now.Text)
	}
	common := modeKeys.Names()
	if path[0] == "modifiers" {
		common = modifierKeys.Names()
	}
	newType, newPlugin := changes("type"), changes("plugin")
	return slices.DeleteFunc(slices.Clone(base.Entries), func(e doc.Entry) bool {
		return newType && spelling.Match(e.Key, common) < 0 || newPlugin && spelling.Fold(e.Key) == "params"
	})
}
