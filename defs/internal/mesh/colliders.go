package mesh

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// physicsExtensions are those of a node or of a whole file. They are read only if its marks count.
type physicsExtensions struct {
	OMIBody     json.RawMessage `json:"OMI_physics_body"`
	OMIShape    json.RawMessage `json:"OMI_physics_shape"`
	OMICollider json.RawMessage `json:"OMI_collider"` // what OMI_physics_shape was called at first
	OMIJoint    json.RawMessage `json:"OMI_physics_joint"`
	KHRBody     json.RawMessage `json:"KHR_physics_rigid_bodies"`
	KHRShapes   json.RawMessage `json:"KHR_implicit_shapes"`
}

// physicsLists is what the nodes of a file refer to, in OMI's extensions or in KHR's.
type physicsLists struct {
	Shapes, Colliders list[shapeDef]
	CollisionFilters  list[struct{}]
	PhysicsMaterials  list[struct {
		DynamicFriction *float64
		Restitution     float64
	}]
}

// nodePhysics is what either says of a node.
type nodePhysics struct {
	Motion            *motionDef
	Collider, Trigger *colliderDef
	Joint             *struct{}
	motionDef         // as early versions of OMI's had it
	khr               bool
}

type motionDef struct {
	Type                            string // OMI's
	IsKinematic                     bool   // KHR's
	Mass                            *float64
	LinearVelocity, AngularVelocity [3]float64
	CenterOfMass, InertiaDiagonal   [3]float64 // these three are only warned of
	GravityFactor                   *float64
}

type colliderDef struct {
	geometryDef                  // OMI's
	Geometry        *geometryDef // KHR's
	PhysicsMaterial *int
}

type geometryDef struct {
	Shape, Node, Mesh *int
	ConvexHull        bool
}

// A colliderReader turns the colliders and triggers of a scene into parts.
type colliderReader struct {
	*document
	*marker
	omi, khr physicsLists
	physics  map[int]*nodePhysics
	bodies   map[int]*Body
	parts    []Part
	convex   []bool      // for each part
	placed   []placement // meshes; the index of each is that of its node
	owners   []int       // the part of each
	visited  int         // nodes, on behalf of colliders
}

func readExtensions(into any, texts ...json.RawMessage) error {
	for _, text := range texts {
		if text == nil {
			continue
		}
		if err := unmarshal(text, into); err != nil {
			return fmt.Errorf("its physics extension is not as specified (%w); export the file again, or say collision: all", err)
		}
	}
	return nil
}

func (d *document) colliders(m *marker) ([]Part, error) {
	r := colliderReader{document: d, marker: m, physics: map[int]*nodePhysics{}, bodies: map[int]*Body{}}
	e := d.Extensions
	if err := cmp.Or(readExtensions(&r.omi, e.OMIShape, e.OMICollider, e.OMIBody), readExtensions(&r.khr, e.KHRShapes, e.KHRBody)); err != nil {
		return nil, err
	}
	// Exporters write one filter for everything, which tells nothing apart.
	d.noteUnread("collision filters", max(len(r.omi.CollisionFilters), len(r.khr.CollisionFilters)) > 1)
	if r.omi.Shapes == nil {
		r.omi.Shapes = r.omi.Colliders
	}
	for _, i := range d.inScene {
		if err := r.readNode(i); err != nil {
			return nil, d.inNode(i, err)
		}
	}
	err := r.buildMeshes()
	return r.parts, err
}

func (r *colliderReader) readNode(i int) error {
	e := r.Nodes[i].Extensions
	if e.KHRBody == nil && e.OMIBody == nil && e.OMIShape == nil && e.OMICollider == nil && e.OMIJoint == nil || isDropped(r.node(i)) {
		return nil
	}
	p := &nodePhysics{khr: e.KHRBody != nil}
	var early struct{ Shape, Collider *int }
	var err error
	if r.physics[i] = p; p.khr {
		err = readExtensions(p, e.KHRBody)
	} else {
		err = cmp.Or(readExtensions(p, e.OMIBody), readExtensions(&early, e.OMIShape, e.OMICollider))
	}
	if err != nil {
		return err
	}
	if r.hasJoints = r.hasJoints || p.Joint != nil || e.OMIJoint != nil; p.Type != "" {
		p.Motion = &p.motionDef
	}
	if m := p.Motion; m != nil && m.isDynamic() {
		r.noteUnread("a centre of mass", m.CenterOfMass != [3]float64{})
		r.noteUnread("an inertia", m.InertiaDiagonal != [3]float64{})
		r.noteUnread("a gravity factor", m.GravityFactor != nil && *m.GravityFactor != 1)
	}
	if shape := cmp.Or(early.Shape, early.Collider); shape != nil {
		p.Collider = &colliderDef{geometryDef: geometryDef{Shape: shape}}
	}
	return cmp.Or(r.add(i, p.Collider, Solid), r.add(i, p.Trigger, Trigger))
}

func (r *colliderReader) add(i int, def *colliderDef, role Role) error {
	if def == nil {
		return nil
	}
	lists, p := &r.omi, Part{Node: r.node(i), Role: role, Rule: "OMI_physics_body"}
	if r.physics[i].khr {
		lists, p.Rule = &r.khr, "KHR_physics_rigid_bodies"
	}
	geometry := *cmp.Or(def.Geometry, &def.geometryDef)
	if geometry.Shape != nil && *geometry.Shape < 0 || geometry == (geometryDef{}) || p.frame == (affine{origin: p.frame.origin}) {
		return nil // it only groups others, or a scale of zero turns it off
	}
	if geometry.Shape != nil {
		shape, err := lists.Shapes.get("physics shape", *geometry.Shape)
		if err == nil {
			err = r.readShape(&p, shape, &geometry)
		}
		if err != nil {
			return err
		}
	}
	r.adopt(&p)
	if m := def.PhysicsMaterial; p.Body != nil && m != nil && *m >= 0 && *m < len(lists.PhysicsMaterials) {
		p.Body.Friction, p.Body.Bounce = lists.PhysicsMaterials[*m].DynamicFriction, lists.PhysicsMaterials[*m].Restitution
	}
	r.parts, r.convex = append(r.parts, p), append(r.convex, geometry.ConvexHull)
	return r.placeMeshes(p.Node, geometry)
}

// adopt gives a part to the nearest node, from its own upwards, that has a motion or groups triggers.
func (r *colliderReader) adopt(p *Part) {
	for i := p.index; i >= 0; i = r.parent[i] {
		owner := r.physics[i]
		switch {
		case owner == nil:
			continue
		case owner.Type == "trigger" || p.Role == Trigger && i != p.index && owner.Trigger != nil && owner.Trigger.Geometry == nil && owner.Trigger.Shape == nil:
			p.Role, p.Name = Trigger, r.nodeName(i)
		case owner.Motion == nil:
			continue
		case p.Role == Solid && owner.Motion.isDynamic():
			p.Body = r.body(i, owner)
		}
		return
	}
}

func (m *motionDef) isDynamic() bool {
	infinite := m.Type == "" && m.Mass != nil && *m.Mass == 0
	return !m.IsKinematic && !infinite && slices.Contains([]string{"", "dynamic", "rigid", "vehicle"}, m.Type)
}

func (r *colliderReader) body(i int, owner *nodePhysics) *Body {
	if r.bodies[i] == nil {
		m, turn := owner.Motion, geom.Identity()
		if owner.khr { // its velocities are in the node's axes
			turn = r.frames[i].rotation()
		}
		vector := func(v [3]float64) geom.Vec3 { return turn.Rotate(geom.V(v[0], v[1], v[2])) }
		r.bodies[i] = &Body{Name: r.nodeName(i), Mass: cmp.Or(or(m.Mass, 0), defaultMass), Velocity: vector(m.LinearVelocity), Spin: vector(m.AngularVelocity)}
	}
	return r.bodies[i]
}

// placeMeshes notes the meshes of the latest part. Those of another node, and of its children, stand where the part is.
func (r *colliderReader) placeMeshes(at Node, geometry geometryDef) error {
	place := func(node *gltfNode, frame affine) {
		if r.visited++; node.Mesh != nil {
			r.placed, r.owners = append(r.placed, placement{node, at.index, frame}), append(r.owners, len(r.parts)-1)
		}
	}
	switch {
	case geometry.Mesh != nil:
		place(&gltfNode{Mesh: geometry.Mesh}, at.frame)
	case geometry.Node != nil:
		if _, err := r.Nodes.get("node", *geometry.Node); err != nil {
			return err
		}
		r.descend(*geometry.Node, at.frame, func(i int, frame affine) { place(r.Nodes[i], frame) })
	}
	if r.visited > maxListItems {
		return fmt.Errorf("the colliders are made of more than %d nodes, the limit; join some before exporting", maxListItems)
	}
	return nil
}

func (r *colliderReader) buildMeshes() error {
	if _, err := r.document.parts(r.placed, int64(r.added)); err != nil {
		return err
	}
	for i, at := range r.placed {
		p, _ := r.openPart(at) // it has just been opened
		triangles, err := p.build()
		if err != nil {
			return r.inNode(at.index, err)
		}
		owner := &r.parts[r.owners[i]]
		owner.Triangles, r.added = append(owner.Triangles, triangles...), r.added+len(triangles)
	}
	for i, p := range r.parts {
		if r.convex[i] {
			r.parts[i].Triangles = r.hull(p.Triangles)
		}
	}
	return nil
}

func (d *document) noteUnread(what string, present bool) {
	if present && !slices.Contains(d.unread, what) {
		d.unread = append(d.unread, what)
	}
}

// Unread names the physical properties, other than joints, that [Scene.Parts] has met and does not read.
func (s Scene) Unread() []string {
	if s.document == nil {
		return nil
	}
	return s.unread
}

// HasJoints reports whether [Scene.Parts] has met joints between bodies, which it does not read.
func (s Scene) HasJoints() bool { return s.document != nil && s.hasJoints }
