package levels

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/mesh"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
)

// pattern picks nodes by their own name or an ancestor's, in any letter case.
// In it, * stands for any text and ? for one character.
type pattern struct {
	doc.Pos
	text, glob, value string
	used              bool
}

type patternList []pattern

// In these, a slash is no separator and brackets are plain text.
var (
	escapeName = strings.NewReplacer("/", "\x00")
	escapeGlob = strings.NewReplacer("/", "\x00", "[", `\[`, `\`, `\\`)
)

func (r *reader) addPattern(list patternList, pos doc.Pos, text, value string) patternList {
	if len(list) == maxPatterns {
		r.problems.At(list[0].Pos, "there are more than %d patterns here; use * to join some", maxPatterns)
		return list
	}
	return append(list, pattern{Pos: pos, text: text, glob: escapeGlob.Replace(strings.ToLower(text)), value: value})
}

func (r *reader) patternList(f spec.Form, key string) (list patternList) {
	for _, n := range f.Node(key).AsList() {
		if text, ok := r.problems.Text(n, "a pattern"); ok {
			list = r.addPattern(list, n.Pos, text, key)
		}
	}
	return list
}

func (r *reader) patternMap(f spec.Form, key string) (list patternList) {
	for _, e := range r.problems.Entries(f.Node(key), key) {
		if tag, ok := r.problems.Text(e.Value, "a tag"); ok {
			list = r.addPattern(list, e.Pos, e.Key, tag)
		}
	}
	return list
}

// match returns the value of the first pattern that picks the node, or "".
func (list patternList) match(node mesh.Node) (value string) {
	if len(list) == 0 {
		return ""
	}
	for _, name := range append([]string{node.Name}, node.Ancestors...) {
		name = escapeName.Replace(strings.ToLower(name))
		for i := range list {
			if ok, _ := path.Match(list[i].glob, name); ok { // no glob is malformed
				list[i].used, value = true, cmp.Or(value, list[i].value)
			}
		}
	}
	return value
}

func (r *reader) reportUnused(list patternList, what string, nodes []mesh.Node, fatal bool) {
	report := r.problems.Warn
	if fatal {
		report = r.problems.At
	}
	names := spelling.Names(nodes[:min(len(nodes), maxSuggested)], func(node mesh.Node) string { return node.Name })
	for _, p := range list {
		if !p.used {
			report(p.Pos, "%s matches no %s of the mesh; %s", spelling.Quote(p.text), what, spelling.Suggest(strings.Trim(p.text, "*"), slices.Compact(slices.Clone(names))))
		}
	}
}

// maxSuggested caps the nodes among which a near name is looked for.
const maxSuggested = 1000
