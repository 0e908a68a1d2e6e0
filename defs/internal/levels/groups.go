package levels

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/defs/internal/mesh"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// A group is the solids of a mesh file that move together, as a platform or else as a rigid body.
type group struct {
	platform *mesh.Platform
	members  []mesh.Part
	parts    []part
}

func (m *meshPiece) openAnimator(scene mesh.Scene) bool {
	var err error
	if len(m.platforms) > 0 {
		m.animator, err = scene.Animator(m.form.Text("clip"))
	}
	if err != nil && m.form.Has("clip") {
		m.problems.At(m.form.Node("clip").Pos, "%v", err)
	} else if err != nil {
		m.problems.At(m.platforms[0].Pos, "%v", err)
	}
	return err == nil
}

// platformOf returns the motion of a part that the level picks as a platform, or nil.
func (m *meshPiece) platformOf(p mesh.Part) *mesh.Platform {
	if m.animator == nil || slices.Clone(m.platforms).match(p.Node) == "" { // a pattern is used only by what moves
		return nil
	}
	platform, err := m.animator.Platform(p.Node)
	if err != nil {
		m.problems.At(m.platforms[0].Pos, "%v", err)
		m.animator = nil
	}
	if platform == nil {
		return nil
	}
	m.platforms.match(p.Node)
	if m.groupOf[platform] == nil {
		m.groupOf[platform] = &group{platform: platform}
		m.groups = append(m.groups, m.groupOf[platform])
		m.checkClip(platform)
	}
	if m.keyCount += len(platform.Keys); m.keyCount > maxKeys {
		m.problems.At(m.platforms[0].Pos, "the level's platforms have more than %d keys; export shorter clips, or join their nodes", maxKeys)
		m.animator = nil
	}
	return platform
}

// maxKeys limits a level's keys, counted for each node that follows them.
const maxKeys = 2_000_000

func (m *meshPiece) checkClip(p *mesh.Platform) {
	const maxJump, maxTurn = 1, 1 // cm and degrees
	at, last := m.platforms[0].Pos, p.Keys[len(p.Keys)-1]
	if p.Scales {
		m.problems.Warn(at, "the clip %s changes the size of %s, and a platform keeps the size that it starts with", spelling.Quote(p.Clip), spelling.Quote(p.Name))
	}
	if m.solid.direction(last.Position).Len() > maxJump || last.Rotation.AngleTo(geom.Identity()) > maxTurn {
		m.problems.Warn(at, "the clip %s does not bring %s back to its start, so it jumps there on each loop; end the clip as it begins", spelling.Quote(p.Clip), spelling.Quote(p.Name))
	}
}

// follow makes a piece move as a node of its file does.
func (d *pendingPiece) follow(p *mesh.Platform) {
	d.Pose.Position, d.Motion.Keys = d.transform()(p.Origin), make([]world.Key, len(p.Keys))
	for i, key := range p.Keys {
		q := key.Rotation
		axis := d.direction(geom.V(q.X, q.Y, q.Z)).Scale(1 / d.unit)
		d.Motion.Keys[i] = world.Key{At: key.At, Offset: d.direction(key.Position), Turn: geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: q.W}}
	}
}

// joinGroup reports whether a solid is part of a platform or of a rigid body. In a piece that moves as a whole, none is.
func (m *meshPiece) joinGroup(p mesh.Part, tag string) bool {
	var g *group
	switch platform := m.platformOf(p); {
	case platform != nil:
		g, p = m.groupOf[platform], platform.AtStart(p)
	case p.Body == nil || m.form.Has("body") || m.form.Has("motion"):
		return false
	case m.groupOf[p.Body] == nil:
		g = &group{}
		m.groups, m.groupOf[p.Body] = append(m.groups, g), g
	default:
		g = m.groupOf[p.Body]
	}
	g.members, g.parts = append(g.members, p), append(g.parts, part{p.Triangles, tag})
	return true
}

// finishGroups returns their pieces. A body that cannot be simulated joins the still solids.
func (m *meshPiece) finishGroups() (pieces []pendingPiece) {
	for _, g := range m.groups {
		d, role := m.solid, rolePlatform
		switch d.parts = g.parts; {
		case g.members == nil: // it carries only volumes
			continue
		case g.platform != nil:
			d.Name = shortName(g.platform.Name)
			d.follow(g.platform)
		case m.makeBody(&d, g.members):
			role = roleBody
		default:
			role, m.solid.parts = roleSolid, append(m.solid.parts, g.parts...)
		}
		if role != roleSolid {
			pieces = append(pieces, d)
		}
		for _, p := range g.members {
			m.note(p, role)
		}
	}
	return pieces
}

// makeBody makes a piece one sphere or capsule, or else the hull of its members.
func (m *meshPiece) makeBody(d *pendingPiece, members []mesh.Part) bool {
	if m.bodies++; m.bodies > world.MaxRigidBodies {
		if m.bodies == world.MaxRigidBodies+1 {
			m.problems.At(d.pos, "the level has more than %d bodies; use fewer", world.MaxRigidBodies)
		}
		return false
	}
	def := members[0].Body
	shape, pose := d.bodyShape(members)
	b := physics.NewBody(shape, geom.Clamp(def.Mass, physics.MinMass, physics.MaxMass), geom.Vec3{})
	b.Pose, b.Bounce = pose, geom.Clamp(def.Bounce, 0, 1)
	b.Velocity, b.Spin = d.direction(def.Velocity), d.direction(def.Spin).Scale(180/math.Pi/d.unit)
	if def.Friction != nil {
		b.Friction = *def.Friction
	}
	if _, err := m.bodyCache.piece(b, nil); err != nil {
		m.problems.Warn(d.pos, "%s stays still, as it cannot be a rigid body: %v", spelling.Quote(def.Name), err)
		return false
	}
	d.Name, d.Tag, d.body = shortName(def.Name), cmp.Or(d.parts[0].tag, d.Tag), &pendingBody{Body: b, placed: true}
	return true
}

func (d *pendingPiece) bodyShape(members []mesh.Part) (physics.Shape, geom.Pose) {
	place := d.transform()
	if round := members[0].Round; round != nil && len(members) == 1 {
		from, to, radius := place(round.Ends[0]), place(round.Ends[1]), geom.Mul(round.Radius, d.unit)
		pose := geom.Pose{Position: from.Lerp(to, 0.5), Rotation: d.turnOf(members[0].Node)}
		if from == to {
			return physics.Shape{Kind: physics.Sphere, Radius: radius}, pose
		}
		pose.Rotation = geom.FromBasis(pose.Rotation.Rotate(geom.Vec3{X: 1}), to.Sub(from))
		return physics.Shape{Kind: physics.Capsule, Radius: radius, HalfHeight: radius + geom.Mul(from.Distance(to), 0.5)}, pose
	}
	pose := geom.Pose{Position: place(members[0].Pose().Position), Rotation: d.turnOf(members[0].Node)}
	triangles, _ := d.worldTriangles()
	corners := mesh.Corners(triangles)
	shape := physics.Shape{Kind: physics.Hull}
	for i := 0; i < len(corners); i += 1 + len(corners)/physics.MaxHullPoints {
		shape.Points = append(shape.Points, pose.Unapply(corners[i]))
	}
	return shape, pose
}
