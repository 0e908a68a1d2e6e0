package levels

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/mesh"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// pendingBody is a rigid body whose place, and whose joints' other ends, have yet to be found.
type pendingBody struct {
	physics.Body
	joints []pendingJoint
	placed bool // by its mesh file
}

type pendingJoint struct {
	physics.Joint
	pos doc.Pos
	to  *doc.Node // nil for the level
}

// body reads the key body of a piece. Shape has no kind if the body is the hull of the piece's triangles.
func (r *reader) body(piece spec.Form, kind string, shape physics.Shape) *pendingBody {
	n := piece.Node("body")
	switch {
	case n == nil:
		return nil
	case kind == "stairs":
		r.problems.At(n.Pos, "a body is convex, and stairs are not; use a ramp, or a box for each step")
		return nil
	case slices.Contains(notSolid, kind):
		piece.Forbid("beside "+kind+", which is not solid", "body")
		return nil
	case piece.Has("motion"):
		r.problems.At(piece.Node("motion").Pos, "a body is moved by physics, and takes no motion; keep body or motion")
	}
	piece.Forbid("beside body", "tags", "volumes", "platforms")
	if r.bodies++; r.bodies == world.MaxRigidBodies+1 {
		r.problems.At(n.Pos, "the level has more than %d bodies; use fewer", world.MaxRigidBodies)
	}
	if n.Kind != doc.Map {
		r.problems.WrongType(n, "body", "a map of keys", "write body: {mass: 20}, in kg")
		return nil
	}
	if r.misplaced(n, besideShape, "%s belongs beside body, not inside it; move it out") {
		return nil
	}
	f := bodyKeys.Read(r.problems, n, "a body")
	b := &pendingBody{Body: physics.NewBody(shape, f.Number("mass"), geom.Vec3{})}
	b.Friction, b.Bounce, b.Damping = f.Number("friction"), f.Number("bounce"), f.Number("damping")
	b.RollingFriction, b.SpinDamping = f.NumberOr("rolling_friction", b.RollingFriction), f.NumberOr("spin_damping", b.SpinDamping)
	if b.Velocity, b.Spin = f.Vector("velocity"), f.Vector("spin"); kind != "sphere" && kind != "capsule" {
		f.Forbid("but on a sphere or a capsule", "rolling_friction")
	}
	b.joints = slices.Concat(r.joints(f.Node("hinge"), physics.Hinge), r.joints(f.Node("cone"), physics.Cone))
	if len(b.joints) > physics.MaxPieceJoints {
		r.problems.At(n.Pos, "the body has more than %d joints; give some to the bodies at their other ends", physics.MaxPieceJoints)
	}
	return b
}

func (r *reader) joints(list *doc.Node, kind physics.JointKind) (joints []pendingJoint) {
	keys, what := hingeKeys, "a hinge"
	if kind == physics.Cone {
		keys, what = coneKeys, "a cone"
	}
	for _, n := range list.AsList() {
		f := keys.Read(r.problems, n, what)
		j := physics.Joint{Kind: kind, At: f.Vector("at"), Axis: f.Vector("axis"), Friction: f.Number("friction"), Limited: f.Has("limits")}
		if j.Axis.Unit().IsZero() {
			r.problems.At(f.Node("axis").Pos, "axis must have a direction, such as [0, 0, 1]")
		}
		if j.Limited {
			j.Min, j.Max = r.limits(f.Node("limits"))
		}
		if kind == physics.Cone {
			j.Swing = f.Number("swing")
		}
		joints = append(joints, pendingJoint{j, n.Pos, f.Node("to")})
	}
	return joints
}

func (r *reader) limits(n *doc.Node) (low, high float64) {
	if n.Kind != doc.List || len(n.Items) != 2 {
		r.problems.WrongType(n, "limits", "two angles", "write [-90, 90], in degrees")
		return 0, 0
	}
	key := spec.Key{Name: "a limit", Shape: jointAngle, Unit: "°"}
	low, lowOK := spec.ReadNumber(r.problems, n.Items[0], key)
	high, highOK := spec.ReadNumber(r.problems, n.Items[1], key)
	if lowOK && highOK && low > high {
		r.problems.At(n.Pos, "limits must give the lower angle first; swap the two")
	}
	return low, high
}

// finishBody builds a rigid body, which will have the id.
func (r *reader) finishBody(id world.BodyID, d pendingPiece) world.Piece {
	b := d.body.Body
	if !d.body.placed {
		b.Pose = d.pose()
	}
	if b.Shape.Kind == 0 {
		b.Shape = physics.Shape{Kind: physics.Hull, Points: d.corners()}
	}
	joints := make([]physics.Joint, len(d.body.joints))
	for i, j := range d.body.joints {
		j.At, j.Axis, j.To = b.Apply(j.At.Sub(d.pivot)), b.Rotation.Rotate(j.Axis), r.otherEnd(id, j.to)
		joints[i] = j.Joint
	}
	piece, err := r.bodyCache.piece(b, joints)
	if err != nil {
		r.reportShape(d.pos, err)
		return piece
	}
	piece.Name, piece.Tag = d.Name, d.Tag
	r.level.Bodies++
	for i := range piece.Mesh.Len() {
		r.level.addStats(piece.Pose.ApplyTriangle(piece.Mesh.Triangle(i)))
	}
	return piece
}

// bodyCache builds bodies that are alike once, and lets those of one shape share a mesh.
type bodyCache struct {
	pieces map[string]world.Piece // at the origin
	meshes map[string]*world.Mesh
}

func (c *bodyCache) piece(b physics.Body, joints []physics.Joint) (piece world.Piece, err error) {
	pose := b.Pose
	b.Pose = geom.Pose{Rotation: geom.Identity()}
	key := fmt.Sprint(b, joints)
	if piece = c.pieces[key]; piece.Mesh == nil {
		if piece, err = physics.NewPiece("", b, joints...); err != nil {
			return piece, err
		}
		shape := fmt.Sprint(b.Shape)
		piece.Mesh = cmp.Or(c.meshes[shape], piece.Mesh)
		c.pieces[key], c.meshes[shape] = piece, piece.Mesh
	}
	piece.Pose = geom.Pose{Position: pose.Apply(piece.Pose.Position), Rotation: pose.Rotation}
	return piece, nil
}

// reportShape tells of a fault that only the engine can see, in the words of a file.
func (r *reader) reportShape(at doc.Pos, err error) {
	switch wrong, _ := errors.AsType[*physics.FieldError](err); {
	case wrong != nil && wrong.Field == "half":
		r.problems.At(at, "each side of a body must be from %g to %g cm long", 2*physics.MinSize, 2*physics.MaxSize)
	case wrong != nil && wrong.Field == "points":
		r.problems.At(at, "the piece's corners %s", wrong.Problem)
	default:
		r.problems.At(at, "%v", err)
	}
}

// corners lists a piece's points once each, from its pivot and before it is turned.
func (d *pendingPiece) corners() (points []geom.Vec3) {
	var triangles []geom.Triangle
	for _, p := range d.parts {
		triangles = append(triangles, p.triangles...)
	}
	for _, corner := range mesh.Corners(triangles) {
		points = append(points, d.scaled(corner).Sub(d.pivot))
	}
	return points
}

// otherEnd returns the body that a joint's `to` names, or zero for the level.
func (r *reader) otherEnd(own world.BodyID, to *doc.Node) world.BodyID {
	if to == nil {
		return 0
	}
	found := r.level.Names.Find(r.problems, to, "piece")
	switch {
	case !slices.ContainsFunc(found, func(p Named) bool { return p.Moves }):
	case len(found) > 1:
		r.problems.At(to.Pos, "%d pieces have this name, and a joint is to one; give that a name of its own", len(found))
	case !found[0].Body:
		r.problems.At(to.Pos, "a joint cannot be to a platform; name a body, or leave to out for a fixed point")
	case found[0].ID == own:
		r.problems.At(to.Pos, "the joint is to the body itself; name another, or leave to out for a fixed point")
	default:
		return found[0].ID
	}
	return 0
}
