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

	shape *implicitShape // whose triangles are made once all are known to fit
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
		parts = append(parts, m.mark(node, s.meshName(node)))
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
	standIns  []string
	hullWork  int // what is left of maxHullWork
	added     int // triangles of primitives
}

const unmarked = "no mark"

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
		return strings.Contains(strings.ToLower(lastBytes(name)), "noimp") && godotSuffix(name) == "noimp"
	}
	return dropped(n.Name) || slices.ContainsFunc(n.Ancestors, dropped)
}

func (m *marker) mark(node Node, meshName string) Part {
	suffix := godotSuffix(node.Name)
	if inMesh := godotSuffix(meshName); suffix == "" && (inMesh == "col" || inMesh == "convcol") {
		suffix = inMesh
	}
	p := Part{Node: node, Rule: "-" + suffix}
	prefix, target, _ := strings.Cut(node.Name, "_")
	switch prefix = strings.ToUpper(prefix); {
	case isDropped(node):
		p.Role, p.Rule = Decoration, "-noimp"
	case suffix == "occonly":
		p.Role = Decoration
	case suffix == "navmesh":
		p.Role = Navmesh
	case strings.EqualFold(strings.TrimRight(node.Name, "0123456789._ "), "navmesh"):
		p.Role, p.Rule = Navmesh, "named navmesh"
	case target != "" && slices.Contains([]string{"UCX", "UBX", "USP", "UCP"}, prefix):
		m.standIn(&p, prefix)
		m.standIns = append(m.standIns, target)
	case suffix == "":
		p.Rule = unmarked
	default:
		if m.exclusive = true; suffix != "col" && suffix != "colonly" {
			p.Triangles = m.hull(p.Triangles)
		}
		if suffix == "rigid" {
			p.Body = &Body{Name: node.Name, Mass: defaultMass}
		}
	}
	return p
}

// standIn gives one of Unreal's collision meshes its shape. A box is its own hull.
func (m *marker) standIn(p *Part, prefix string) {
	if p.Rule = prefix + "_"; prefix == "UCX" || prefix == "UBX" {
		p.Triangles = m.hull(p.Triangles)
		return
	}
	p.Round = fitRound(p.Node, prefix == "UCP")
	shape, frame := p.Round.shape()
	p.frame = frame
	m.place(p, shape)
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
	replaced, hasCollider := m.replaced(parts), map[int]bool{}
	for _, c := range m.colliders {
		hasCollider[c.index], m.exclusive = true, m.exclusive || c.Role == Solid
	}
	parts = slices.DeleteFunc(parts, func(p Part) bool { return p.Rule == unmarked && hasCollider[p.index] })
	for i, p := range parts {
		switch {
		case p.Rule != unmarked:
		case replaced[strings.ToLower(p.Name)]:
			parts[i].Role, parts[i].Rule = Decoration, "another mesh stands in for it"
		case m.exclusive:
			parts[i].Role, parts[i].Rule = Decoration, "no mark, in a file that marks its solids"
		}
	}
	return append(parts, m.colliders...)
}

var copyNumber = regexp.MustCompile(`[._]\d+$`)

// replaced returns, in lower case, the names of the meshes for which others stand in. UCX_Rock_01_02 is for Rock_01_02, Rock_01 or else Rock.
func (m *marker) replaced(parts []Part) map[string]bool {
	const maxNumbers = 2 // Unreal's, and Blender's
	names, replaced := map[string]bool{}, map[string]bool{}
	for _, p := range parts {
		names[strings.ToLower(p.Name)] = true
	}
	for _, name := range m.standIns {
		name = strings.ToLower(name)
		for i := 0; i < maxNumbers && !names[name]; i++ {
			name = strings.TrimSuffix(name, copyNumber.FindString(lastBytes(name)))
		}
		replaced[name] = true
	}
	return replaced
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
