package doc

import (
	"slices"

	"github.com/footwork-go/footwork/internal/spelling"
)

// Policy adapts [Merge] to a kind of file. Each function is given the folded
// keys that lead to a map.
type Policy struct {
	// OwnFirst reports whether the later file's keys go before inherited ones.
	OwnFirst func(path []string) bool
	// Inherited returns the entries of base that over may take.
	Inherited func(path []string, base, over *Node) []Entry
	// Named reports whether the keys are names that files give, so that
	// removing one that is not there is probably a misspelling.
	Named func(path []string) bool
}

// Merge lays over on base, which may be nil. Maps merge by key at every depth
// and anything else is replaced; null removes an entry. Every node keeps its
// own file and place, and an inherited key keeps its spelling.
func Merge(base, over *Node, policy Policy, p *Problems) *Node {
	return merger{policy, p}.merge(base, over, nil)
}

type merger struct {
	Policy
	problems *Problems
}

func (m merger) merge(base, over *Node, path []string) *Node {
	if over.Kind != Map {
		return over
	}
	inherited, index := m.inherited(base, over, path)
	var own, added []Entry
	seen := map[string]Entry{}
	for _, e := range over.Entries {
		key := spelling.Fold(e.Key)
		if first, twice := seen[key]; twice {
			m.problems.duplicate(e, first)
			continue
		}
		seen[key] = e
		var old *Node
		i, inherits := index[key]
		if inherits {
			e.Key, old = inherited[i].Key, inherited[i].Value
		} else if e.Value.Kind == Null && m.Named(path) {
			m.nothingToRemove(e, inherited)
		}
		e.Value = m.value(old, e, append(path, key))
		own = append(own, e)
		if inherits {
			inherited[i] = e
		} else {
			added = append(added, e)
		}
	}
	entries := append(inherited, added...)
	if m.OwnFirst(path) {
		untouched := slices.DeleteFunc(inherited, func(e Entry) bool { return seen[spelling.Fold(e.Key)].Value != nil })
		entries = append(own, untouched...)
	}
	merged := *over
	merged.Entries = slices.DeleteFunc(entries, func(e Entry) bool { return e.Value.Kind == Null })
	return &merged
}

func (m merger) inherited(base, over *Node, path []string) (entries []Entry, index map[string]int) {
	if !base.Is(Map) {
		return nil, nil
	}
	entries = slices.Clone(m.Inherited(path, base, over))
	index = make(map[string]int, len(entries))
	for i, e := range entries {
		index[spelling.Fold(e.Key)] = i
	}
	return entries, index
}

// value merges one entry. A section left blank, as when all its lines are
// commented out, changes nothing; a blank further in could mean either.
func (m merger) value(old *Node, e Entry, path []string) *Node {
	if e.Value.Kind != Blank || old == nil {
		return m.merge(old, e.Value, path)
	}
	if len(path) > 1 && !old.Absent() {
		m.problems.At(e.Pos, "%s is inherited and has no value here; write null to remove it, or delete this line to keep it", spelling.Quote(e.Key))
	}
	return old
}

func (m merger) nothingToRemove(e Entry, inherited []Entry) {
	if len(m.problems.Warnings) >= MaxProblems {
		return
	}
	names := spelling.Names(inherited, func(old Entry) string { return old.Key })
	m.problems.Warn(e.Pos, "null removes nothing, since no %s is inherited; %s", spelling.Quote(e.Key), spelling.Suggest(e.Key, names))
}
