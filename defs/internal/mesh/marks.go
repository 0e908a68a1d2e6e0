package mesh

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/footwork-go/footwork/mover/geom"
)

// A Role is what a part of a file is to a level.
type Role int

// The roles.
const (
	Solid Role = iota
	Trigger
	Navmesh
	Decoration
)

// A Part is a node, with the triangles that stand for it in collision.
type Part struct {
	Node
	Role Role
	Rule string // the mark that gave it the role, for people
	Body *Body  // nil unless it belongs to a rigid body
	// Round is the sphere or the capsule that the triangles are near to, if any.
	Round *Round

	markedName string         // its own, or that of what it is the mesh of
	shape      *implicitShape // whose triangles are made once all are known to fit
}

// A Round is a capsule, or a sphere if its ends are the same point.
type Round struct {
	Ends   [2]geom.Vec3
	Radius float64
}

// A Body is what the parts of one rigid body share.
type Body struct {
	Name           string
	Mass           float64   // in kg
	Velocity, Spin geom.Vec3 // in the scene's axes; units and radians a second
	Friction       *float64
	Bounce         float64
}

// defaultMass, in kg, is that of a body in Godot and in OMI_physics_body.
const defaultMass = 1

// Parts returns the scene as the engine that its marks are meant for would collide with it.
func (s Scene) Parts() (parts []Part, err error) {
	m := marker{hullWork: maxHullWork}
	if s.document != nil {
		m.colliders, err = s.colliders(&m)
	}
	if err != nil {
		return nil, inFile(s.file, err)
	}
	for _, node := range s.Nodes {
		parts = append(parts, m.mark(Part{Node: node, markedName: s.markedName(node)}, s.meshName(node)))
	}
	for _, node := range s.Empties {
		if suffix := godotSuffix(node.Name); (suffix == "colonly" || suffix == "convcolonly") && s.isLeaf(node) && !isDropped(node) {
			parts = append(parts, m.primitive(node, suffix))
		}
	}
	parts = m.settle(parts)
	return parts, inFile(s.file, m.finish(parts))
}

func (s Scene) isLeaf(n Node) bool { return len(s.document.Nodes[n.index].Children) == 0 }

// markedName returns the name whose marks count. Tools that compress move a mesh to a child with
// no name, and an OBJ object may be split into groups.
func (s Scene) markedName(n Node) string {
	if len(n.Ancestors) == 0 || hasMark(n.Name) {
		return n.Name
	}
	if s.document == nil {
		if hasMark(n.Ancestors[0]) {
			return n.Ancestors[0]
		}
	} else if parent := s.document.Nodes[s.parent[n.index]]; s.document.Nodes[n.index].Name == "" && parent.Mesh == nil && (n.Name == "" || hasMark(parent.Name)) {
		return parent.Name
	}
	return n.Name
}

func hasMark(name string) bool {
	prefix, _ := unrealPrefix(name)
	return prefix != "" || godotSuffix(name) != ""
}

func (s Scene) meshName(n Node) string {
	if s.document == nil {
		return ""
	}
	return s.Meshes[*s.document.Nodes[n.index].Mesh].Name
}

// A marker reads the marks of one file.
type marker struct {
	colliders []Part // and triggers, from extensions
	exclusive bool   // the file says what is solid, so nothing else is
	hullWork  int    // what is left of maxHullWork
	added     int    // triangles of primitives
}

// The rules of a node that has no mark.
const (
	unmarked = "no mark"
	leftOut  = "no mark, in a file that marks its solids"
)

var godotMark = regexp.MustCompile(`[-_](noimp|colonly|convcolonly|rigid|col|convcol|navmesh|occonly)[\d\s._]*$|` +
	`\$(noimp|colonly|convcolonly|rigid|col|convcol|navmesh|occonly)`)

// godotSuffix returns a name's import hint. As in Godot, it follows -, _ or $ in any letter case, and may be followed by a copy's number.
func godotSuffix(name string) string {
	if !strings.ContainsAny(name, "-_$") {
		return ""
	}
	found := godotMark.FindStringSubmatch(strings.ToLower(lastBytes(name)))
	if found == nil {
		return ""
	}
	return found[1] + found[2]
}

// lastBytes spares a search through all of an absurd name.
func lastBytes(name string) string { return name[max(0, len(name)-128):] }

func isDropped(n Node) bool {
	dropped := func(name string) bool {
		name = strings.ToLower(lastBytes(name))
		return strings.Contains(name, "noimp") && (strings.Contains(name, "$noimp") || godotSuffix(strings.ReplaceAll(name, "$", "")) == "noimp")
	}
	return dropped(n.Name) || slices.ContainsFunc(n.Ancestors, dropped)
}

func (m *marker) mark(p Part, meshName string) Part {
	suffix := godotSuffix(p.markedName)
	if inMesh := godotSuffix(meshName); suffix == "" && (inMesh == "col" || inMesh == "convcol") {
		suffix = inMesh
	}
	prefix, _ := unrealPrefix(p.markedName)
	switch p.Rule = "-" + suffix; {
	case isDropped(p.Node):
		p.Role, p.Rule = Decoration, "-noimp"
	case suffix == "occonly":
		p.Role = Decoration
	case suffix == "navmesh":
		p.Role = Navmesh
	case strings.EqualFold(strings.TrimRight(p.markedName, "0123456789._ "), "navmesh"):
		p.Role, p.Rule = Navmesh, "named navmesh"
	case prefix != "":
		m.standIn(&p, prefix)
	case suffix == "":
		p.Rule = unmarked
	default:
		if m.exclusive = true; suffix != "col" && suffix != "colonly" {
			p.Triangles = m.hull(p.Triangles)
		}
		if suffix == "rigid" {
			p.Body = &Body{Name: p.markedName, Mass: defaultMass}
		}
	}
	return p
}

var cubeName = regexp.MustCompile(`(?i)cube|box`)

// primitive returns the shape of an empty. Godot chooses by how Blender draws it, which glTF does not record.
func (m *marker) primitive(node Node, suffix string) Part {
	p := Part{Node: node, Rule: "-" + suffix + " empty, as a sphere"}
	m.exclusive = true
	shape := implicitShape{kind: "sphere", top: 1, bottom: 1}
	if cubeName.MatchString(lastBytes(node.Name)) {
		p.Rule, shape = "-"+suffix+" empty, as a box", implicitShape{kind: "box", size: geom.V(2, 2, 2)}
	}
	m.place(&p, shape)
	return p
}

// settle decides about the nodes that have no mark of their own.
func (m *marker) settle(parts []Part) []Part {
	hasStandIn, hasCollider := replaced(parts), map[int]bool{}
	for _, c := range m.colliders {
		hasCollider[c.index], m.exclusive = true, m.exclusive || c.Role == Solid
	}
	parts = slices.DeleteFunc(parts, func(p Part) bool { return p.Rule == unmarked && hasCollider[p.index] })
	for i, p := range parts {
		switch {
		case p.Rule != unmarked:
		case hasStandIn[strings.ToLower(p.markedName)]:
			parts[i].Role, parts[i].Rule = Decoration, "another mesh stands in for it"
		case m.exclusive:
			parts[i].Role, parts[i].Rule = Decoration, leftOut
		}
	}
	return append(parts, m.colliders...)
}

// DoubtfulMark returns a name such as Stone_col_01, if only such names make decoration of other nodes. They may not be meant as marks.
func DoubtfulMark(parts []Part) (name string) {
	if !slices.ContainsFunc(parts, func(p Part) bool { return p.Rule == leftOut }) {
		return ""
	}
	for _, p := range parts {
		if p.Role != Solid {
			continue
		}
		if p.Rule != "-col" && p.Rule != "-rigid" || !strings.Contains(strings.ToLower(p.markedName), "_"+p.Rule[1:]) {
			return ""
		}
		name = p.markedName
	}
	return name
}

// finish makes the triangles of primitives, if the file is within the limits.
func (m *marker) finish(parts []Part) error {
	if m.added > MaxTriangles {
		return errTooManyTriangles
	}
	if m.hullWork < 0 {
		return errHullWork
	}
	for i, p := range parts {
		if p.shape == nil {
			continue
		}
		parts[i].Triangles = p.frame.triangles(p.shape.triangles())
		if slices.ContainsFunc(parts[i].Triangles, func(t geom.Triangle) bool { return !pointInRange(t[0]) || !pointInRange(t[1]) || !pointInRange(t[2]) }) {
			return fmt.Errorf("node %.80q: its shape is not within ±%g, the limit", p.Name, float64(maxCoordinate))
		}
	}
	return nil
}
