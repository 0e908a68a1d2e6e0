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
	MaxExtendsDepth = 16     // files in a chain
	MaxFiles        = 128    // files in all
	MaxValues       = 50_000 // in all the files
)

// lineage merges a set's files. Each is laid down once, after all that it
// extends, so two files that share a base never undo each other's changes.
type lineage struct {
	store        *source.Store
	problems     *doc.Problems
	chain        []string
	seen         []string
	values       int
	merged, name *doc.Node
	builtinModes map[string]bool    // by folded name
	removedModes map[string]doc.Pos // likewise
	broken       bool               // a file is missing from the merge, so checking it would mislead
}

func newLineage(store *source.Store, p *doc.Problems) *lineage {
	return &lineage{store: store, problems: p, builtinModes: map[string]bool{}, removedModes: map[string]doc.Pos{}}
}

func (l *lineage) refuse(pos doc.Pos, format string, args ...any) {
	l.problems.At(pos, format, args...)
	l.broken = true
}

func (l *lineage) add(ref source.Reference) {
	if l.values > MaxValues {
		return
	}
	name, ok := l.store.Find(ref, source.Sets, l.problems)
	switch {
	case !ok:
		l.broken = true
	case slices.Contains(l.chain, name):
		l.refuse(ref.Pos, "the set extends itself (%s); remove one link, or write ./ before a file that bears a built-in name",
			strings.Join(append(l.chain, name), " extends "))
	case slices.Contains(l.seen, name):
	case len(l.chain) >= MaxExtendsDepth:
		l.refuse(ref.Pos, "extends goes more than %d files deep; list the files side by side in one extends", MaxExtendsDepth)
	case len(l.seen) >= MaxFiles:
		l.refuse(ref.Pos, "the set is made of more than %d files; join some", MaxFiles)
	default:
		l.seen, l.chain = append(l.seen, name), append(l.chain, name)
		l.lay(l.store.Document(name, l.problems))
		l.chain = l.chain[:len(l.chain)-1]
	}
}

func (l *lineage) lay(root *doc.Node) {
	if root == nil {
		l.broken = true
		return
	}
	if kind := spec.KindOf(root); kind != spec.SetFile {
		l.refuse(root.Pos, "this is %s, where a movement set is wanted; name a file with keys such as extends, settings and modes", kind)
		return
	}
	if l.values += root.Size(); l.values > MaxValues {
		l.refuse(root.Pos, "the set holds more than %d values; make it smaller", MaxValues)
		return
	}
	bases := root.Get("extends").Each()
	if len(bases) > MaxFiles {
		l.refuse(bases[0].Pos, "extends names more than %d files; name fewer", MaxFiles)
		return
	}
	for _, base := range bases {
		if _, ok := l.problems.Text(base, "extends"); ok {
			l.add(source.At(base))
		} else {
			l.broken = true
		}
	}
	for _, e := range l.problems.Entries(root.Get("modes"), "modes") {
		if key := spelling.Fold(e.Key); e.Value.Kind == doc.Null {
			l.removedModes[key] = e.Pos
		} else if source.IsBuiltin(root.File) {
			l.builtinModes[key] = true
		}
	}
	l.name = root.Get("name") // the set's own file is laid down last
	l.merged = doc.Merge(l.merged, spelledOut(root), policy, l.problems)
}

// spelledOut returns what a file adds to a set, with short forms as the maps that they
// stand for, so that they merge as those do.
func spelledOut(root *doc.Node) *doc.Node {
	own := *root
	own.Entries = nil
	for _, e := range root.Entries {
		switch spelling.Fold(e.Key) {
		case "extends", "version", "name":
			continue
		case "buttons":
			e.Value = listAsMap(e.Value)
		case "vars":
			e.Value = eachUnder(e.Value, "start")
		case "inputs", "modes":
			e.Value = eachUnder(e.Value, "type")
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

func eachUnder(n *doc.Node, key string) *doc.Node {
	section := *n
	section.Entries = slices.Clone(n.Entries)
	for i, e := range section.Entries {
		if e.Value.Kind == doc.Scalar || e.Value.Kind == doc.List {
			section.Entries[i].Value = e.Value.Under(key)
		}
	}
	return &section
}

var policy = doc.Policy{
	OwnFirst:  func(path []string) bool { return len(path) == 1 && (path[0] == "transitions" || path[0] == "actions") },
	Named:     func(path []string) bool { return len(path) == 1 && path[0] != "settings" },
	Inherited: inherited,
}

// inherited drops the parameters of a mode or modifier whose type, or plugin, changes.
func inherited(path []string, base, over *doc.Node) []doc.Entry {
	if len(path) > 1 && (over.Get("live") != nil || base.Get("live") != nil) || len(path) == 3 && slices.Contains([]string{"do", "onenter", "onexit"}, path[2]) {
		return nil // one value, though it is written as a map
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
