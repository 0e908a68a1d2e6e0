package levels

import (
	"cmp"
	"errors"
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

// A meshFile is a file that has been read. Its marks are read when a piece first goes by them.
type meshFile struct {
	mesh.Scene
	marked    []mesh.Part
	hasMarked bool
}

// allSolid is the rule of a piece that ignores its file's marks.
const allSolid = "collision: all"

// parts returns what a file holds, which is nothing if it is wrong.
func (r *reader) parts(name string, all bool) (_ mesh.Scene, parts []mesh.Part) {
	if r.triangleCount > maxTriangles {
		return mesh.Scene{}, nil
	}
	var err error
	before, file := r.problems.Count(), r.files[name]
	if file == nil {
		file = &meshFile{}
		file.Scene, err = mesh.Open(r.store.Folder(name, mesh.MaxFileBytes))
		r.files[name] = file
	}
	if !all && !file.hasMarked && err == nil {
		file.marked, err = file.Parts()
		if file.hasMarked = true; file.HasJoints() {
			r.problems.Warn(doc.Pos{File: name}, "the file's joints are not read, so its bodies are loose; leave those out with except, and add them as pieces with a hinge or a cone")
		}
		for _, what := range file.Unread() {
			r.problems.Warn(doc.Pos{File: name}, "the file gives %s, which Footwork does not read, so its bodies may move differently than in your engine; remove that in the exporter", what)
		}
	}
	if at, failed := errors.AsType[*mesh.Error](err); failed {
		r.problems.At(doc.Pos{File: name, Line: at.Line, Column: max(at.Column, 1)}, "%v", at.Err)
		*file = meshFile{hasMarked: true}
	}
	if parts = file.marked; all {
		parts = nil
		for _, node := range file.Nodes {
			parts = append(parts, mesh.Part{Node: node, Rule: allSolid})
		}
	}
	if len(parts) == 0 && before == r.earlierErrors && r.problems.Count() == before {
		r.problems.At(doc.Pos{File: name}, "the file holds no triangles; export the level with its faces")
	}
	return file.Scene, parts
}

// A meshPiece sorts the parts of a file into the pieces of a level.
type meshPiece struct {
	*reader
	form spec.Form
	file string
	// The solids that move as the whole piece does. The other pieces start as copies of it.
	solid pendingPiece

	only, except, tags, volumes, places, platforms patternList

	animator *mesh.Animator
	groups   []*group
	groupOf  map[any]*group // by platform or body
	nodes    []mesh.Node    // all, for suggestions
	taken    int
	marks    []Mark
}

// mesh adds a file's still solids as one piece, and each volume, platform and rigid body as another.
func (r *reader) mesh(solid pendingPiece, name string, f spec.Form) {
	solid.yUp, solid.unit = f.Text("up") == "y", f.Number("unit")
	solid.Name = cmp.Or(solid.Name, source.Stem(name))
	m := meshPiece{
		reader: r, form: f, file: name, solid: solid, groupOf: map[any]*group{},
		only: r.patternList(f, "only"), except: r.patternList(f, "except"), tags: r.patternMap(f, "tags"), volumes: r.patternMap(f, "volumes"),
		places: r.patternList(f, "places"), platforms: r.patternList(f, "platforms"),
	}
	scene, parts := r.parts(name, f.Text("collision") == "all")
	if f.Has("navmesh") {
		parts = navmeshParts(scene, parts, len(m.only) > 0)
	}
	if doubtful := mesh.DoubtfulMark(parts); doubtful != "" && !f.Has("collision") {
		r.problems.Warn(solid.pos, "Godot takes the name %s for a collision mark, so nodes with no mark are not solid; say collision: marked if that is meant, or else collision: all", spelling.Quote(doubtful))
	}
	if len(parts) == 0 || !m.openAnimator(scene) {
		return
	}
	for _, p := range parts {
		m.take(p)
	}
	for _, node := range scene.Empties {
		if m.places.match(node) != "" {
			r.empty(&m.solid, node)
		}
	}
	r.reportUnused(slices.Concat(m.only, m.except, m.tags, m.volumes), "node", m.nodes, m.taken == 0)
	r.reportUnused(m.places, "empty", scene.Empties, false)
	r.reportUnused(m.platforms, "animated solid or volume", m.nodes, false)
	if m.taken == 0 && !r.problems.Failed() {
		r.problems.At(solid.pos, "only and except leave nothing of the mesh; widen them")
	}
	m.finish()
}

// navmeshParts returns, as solids, the nodes that a file marks as its navmesh. If it marks none, or the piece picks its own, that is all of them.
func navmeshParts(scene mesh.Scene, marked []mesh.Part, picks bool) (parts []mesh.Part) {
	for _, p := range marked {
		if p.Role == mesh.Navmesh && !picks {
			parts = append(parts, mesh.Part{Node: p.Node})
		}
	}
	if parts == nil {
		for _, node := range scene.Nodes {
			parts = append(parts, mesh.Part{Node: node})
		}
	}
	return parts
}

func (m *meshPiece) take(p mesh.Part) {
	m.nodes = append(m.nodes, p.Node)
	wanted, unwanted, tag, volume := m.only.match(p.Node), m.except.match(p.Node), m.tags.match(p.Node), m.volumes.match(p.Node)
	if len(m.only) > 0 && wanted == "" || unwanted != "" {
		return
	}
	m.taken++
	switch {
	case volume != "":
		p.Rule = "volumes"
		m.volume(p, volume)
	case p.Role == mesh.Trigger && m.solid.body == nil:
		m.volume(p, cmp.Or(tag, triggerTag))
	case p.Role == mesh.Navmesh:
		d := m.solid
		d.parts, d.body = []part{{triangles: p.Triangles}}, nil
		m.ownNavmesh = append(m.ownNavmesh, d)
		m.note(p, roleNavmesh)
	case p.Role != mesh.Solid:
		m.note(p, roleNone)
	case !m.joinGroup(p, tag):
		m.solid.parts = append(m.solid.parts, part{p.Triangles, tag})
		m.note(p, roleSolid)
	}
}

// triggerTag is that of a trigger to which the level gives none.
const triggerTag = "trigger"

func (m *meshPiece) volume(p mesh.Part, tag string) {
	d := m.solid
	if platform := m.platformOf(p); platform != nil {
		p = platform.AtStart(p)
		d.follow(platform)
	}
	d.Name, d.Tag, d.parts, d.nodeTurn = shortName(p.Name), tag, []part{{triangles: p.Triangles}}, d.turnOf(p.Node)
	d.Region = fluid(m.form, world.Region{Water: strings.EqualFold(tag, waterTag)})
	m.add(d)
	m.note(p, roleVolume)
}

func shortName(name string) string {
	return strings.ToValidUTF8(name[:min(len(name), world.MaxNameLength)], "")
}

func (m *meshPiece) finish() {
	others := m.finishGroups()
	if m.solid.parts != nil {
		m.add(m.solid)
	}
	for _, d := range others {
		m.add(d)
	}
	slices.SortStableFunc(m.marks, func(a, b Mark) int { return slices.Index(roles, a.Role) - slices.Index(roles, b.Role) })
	m.level.Marks = append(m.level.Marks, m.marks...)
	if m.marks != nil && (m.marks[0].Role == roleNavmesh || m.marks[0].Role == roleNone) {
		m.problems.Warn(m.solid.pos, "the file's marks leave nothing of it solid; mark its solids, or name it in a piece with collision: all")
	}
}

// What a node may become.
const (
	roleSolid    = "solid"
	rolePlatform = "platform"
	roleBody     = "body"
	roleVolume   = "volume"
	roleNavmesh  = "navmesh"
	roleNone     = "not solid"
)

// roles is the order in which they are reported.
var roles = []string{roleSolid, rolePlatform, roleBody, roleVolume, roleNavmesh, roleNone}

// A Mark counts the nodes of a mesh file that one rule gave one role.
type Mark struct {
	File, Role, Rule string
	Nodes            []string
	Triangles        int
}

func (m *meshPiece) note(p mesh.Part, role string) {
	if m.form.Has("navmesh") {
		return
	}
	i := slices.IndexFunc(m.marks, func(k Mark) bool { return k.Role == role && k.Rule == p.Rule })
	if i < 0 {
		i, m.marks = len(m.marks), append(m.marks, Mark{File: m.file, Role: role, Rule: p.Rule})
	}
	mark := &m.marks[i]
	mark.Nodes, mark.Triangles = append(mark.Nodes, p.Name), mark.Triangles+len(p.Triangles)
}
