package sets

import (
	"regexp"
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/internal/spelling"
)

// declaration is a variable or a probe as one file gave it.
type declaration struct {
	doc.Entry
	file string
}

// warnOfClashes looks at a file that is about to be merged.
func (m *setMerger) warnOfClashes(own *doc.Node, file string) {
	for _, section := range [...]string{"vars", "probes"} {
		entries := own.Get(section)
		if entries == nil || section == "probes" && len(entries.Entries) > maxModes { // too many are refused later
			continue
		}
		for _, e := range entries.Entries {
			key := section + "." + spelling.Fold(e.Key)
			first, declared := m.declared[key]
			m.declared[key] = declaration{e, file}
			switch {
			case !declared || e.Value.Absent() || first.Value.Absent() || alike(e.Value, first.Value):
			case !m.extends[[2]string{file, first.file}]:
				m.problems.Warn(e.Pos, "%s is declared differently under %s at %s, and neither file extends the other; rename one, or declare them alike",
					spelling.Quote(e.Key), section, first.Pos)
			case section == "probes" && (e.Value.Get("toward") != nil || e.Value.Get("nearest") != nil):
				if reader := findReader(m.merged, regexp.MustCompile(`(?i)(^|[^\w.])`+regexp.QuoteMeta(first.Key)+`\s*\.`)); reader != nil {
					m.problems.Warn(e.Pos, "this redefines the probe %s of %s, which %s reads; give yours another name", spelling.Quote(e.Key), first.Pos, reader.Pos)
				}
			}
		}
	}
}

// alike compares two maps, whatever the order of their keys.
func alike(a, b *doc.Node) bool {
	return len(a.Entries) == len(b.Entries) && len(a.Entries) <= len(probeKeys) && !slices.ContainsFunc(a.Entries, func(e doc.Entry) bool {
		other := b.Get(e.Key)
		return other == nil || other.Canonical() != e.Value.Canonical()
	})
}

func findReader(n *doc.Node, use *regexp.Regexp) *doc.Node {
	if n.Kind == doc.Scalar && use.MatchString(n.Text) {
		return n
	}
	for _, item := range n.Items {
		if found := findReader(item, use); found != nil {
			return found
		}
	}
	for _, e := range n.Entries {
		if found := findReader(e.Value, use); found != nil {
			return found
		}
	}
	return nil
}
