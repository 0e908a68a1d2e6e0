package levels

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/mesh"
	"github.com/footwork-go/footwork/defs/internal/source"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/world"
)

func (r *reader) meshFile(n *doc.Node) (string, bool) {
	if _, ok := r.problems.Text(n, "mesh"); !ok {
		return "", false
	}
	if r.meshes++; r.meshes > maxMeshes {
		if r.meshes == maxMeshes+1 {
			r.problems.At(n.Pos, "the level has more than %d mesh pieces; export them as one file", maxMeshes)
		}
		return "", false
	}
	return r.store.Find(source.At(n), source.NoBuiltins, r.problems)
}

func (r *reader) nodes(name string) []mesh.Node {
	nodes, done := r.files[name]
	if !done && r.triangleCount <= maxTriangles {
		var err error
		nodes, err = mesh.Read(r.store.Folder(name, mesh.MaxFileBytes))
		if at, failed := errors.AsType[*mesh.Error](err); failed {
			r.problems.At(doc.Pos{File: name, Line: at.Line, Column: max(at.Column, 1)}, "%v", at.Err)
		} else if len(nodes) == 0 {
			r.problems.At(doc.Pos{File: name}, "the file holds no triangles; export the level with its faces")
		}
		r.files[name] = nodes
	}
	return nodes
}

// mesh adds a file's solid nodes as one piece, and each volume as another.
func (r *reader) mesh(solid pendingPiece, name string, f spec.Form) {
	solid.yUp, solid.unit = f.Text("up") == "y", f.Number("unit")
	solid.Name = cmp.Or(solid.Name, source.Stem(name))
	only, except := r.patternList(f, "only"), r.patternList(f, "except")
	tags, volumes := r.patternMap(f, "tags"), r.patternMap(f, "volumes")
	nodes, taken := r.nodes(name), 0
	for _, node := range nodes {
		wanted, unwanted, tag, volume := only.match(node), except.match(node), tags.match(node), volumes.match(node)
		if len(only) > 0 && wanted == "" || unwanted != "" {
			continue
		}
		if taken++; volume == "" {
			solid.parts = append(solid.parts, part{node.Triangles, tag})
			continue
		}
		d := solid
		d.Name, d.Tag, d.parts = node.Name, volume, []part{{triangles: node.Triangles}}
		d.Region = fluid(f, world.Region{Water: strings.EqualFold(volume, waterTag)})
		r.add(d)
	}
	if len(nodes) == 0 {
		return
	}
	r.reportUnused(slices.Concat(only, except, tags, volumes), nodes, taken == 0)
	if taken == 0 && !r.problems.Failed() {
		r.problems.At(solid.pos, "only and except leave nothing of the mesh; widen them")
	}
	if solid.parts != nil {
		r.add(solid)
	}
}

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

func (r *reader) reportUnused(list patternList, nodes []mesh.Node, fatal bool) {
	report := r.problems.Warn
	if fatal {
		report = r.problems.At
	}
	names := spelling.Names(nodes[:min(len(nodes), maxSuggested)], func(node mesh.Node) string { return node.Name })
	for _, p := range list {
		if !p.used {
			report(p.Pos, "%s matches no node of the mesh; %s", spelling.Quote(p.text), spelling.Suggest(strings.Trim(p.text, "*"), slices.Compact(slices.Clone(names))))
		}
	}
}

// maxSuggested caps the nodes among which a near name is looked for.
const maxSuggested = 1000
