package levels

import (
	"cmp"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/mesh"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// pendingPiece is a piece that has been checked, but whose mesh has yet to be built.
type pendingPiece struct {
	world.Piece
	pos   doc.Pos
	parts []part
	// A shape takes the place of its box, the one part, once the whole level is known to fit.
	shape     func() []geom.Triangle
	shapeSize int
	nodeTurn  geom.Quat    // of a volume that is a node of a mesh file, in the level
	body      *pendingBody // nil unless it is a rigid body

	// What takes a point of a part or a line into the level, in this order.
	yUp              bool    // in its mesh file
	unit             float64 // of that file, or 0
	roll, pitch, yaw float64
	pivot, offset    geom.Vec3
}

type part struct {
	triangles []geom.Triangle
	tag       string
}

// scaled turns a point of a mesh file into cm, with Z up.
func (d *pendingPiece) scaled(p geom.Vec3) geom.Vec3 {
	if d.yUp {
		p = geom.V(p.X, 0-p.Z, p.Y) // not -p.Z, which would make a negative zero
	}
	if d.unit != 0 {
		p = p.Scale(d.unit)
	}
	return p
}

// pose returns where the piece's pivot comes to be, and how it is turned.
func (d *pendingPiece) pose() geom.Pose {
	yaw, pitch, roll := geom.AxisAngle(geom.Vec3{Z: 1}, d.yaw), geom.AxisAngle(geom.Vec3{Y: -1}, d.pitch), geom.AxisAngle(geom.Vec3{X: 1}, d.roll)
	return geom.Pose{Position: d.pivot.Add(d.offset), Rotation: yaw.Mul(pitch).Mul(roll)}
}

func (d *pendingPiece) transform() func(geom.Vec3) geom.Vec3 {
	if pose := d.pose(); d.pitch != 0 || d.roll != 0 {
		return func(p geom.Vec3) geom.Vec3 { return pose.Apply(d.scaled(p).Sub(d.pivot)) }
	}
	sin, cos := geom.SinCos(d.yaw)
	return func(p geom.Vec3) geom.Vec3 {
		if p = d.scaled(p); d.yaw != 0 {
			x, y := p.X-d.pivot.X, p.Y-d.pivot.Y
			p.X, p.Y = d.pivot.X+geom.Mul(x, cos)-geom.Mul(y, sin), d.pivot.Y+geom.Mul(x, sin)+geom.Mul(y, cos)
		}
		return p.Add(d.offset)
	}
}

// direction takes a vector of a mesh file into the level.
func (d *pendingPiece) direction(v geom.Vec3) geom.Vec3 { return d.pose().Rotation.Rotate(d.scaled(v)) }

// turnOf returns how a node of a mesh file is turned in the level. Its X is its forward.
func (d *pendingPiece) turnOf(node mesh.Node) geom.Quat {
	turn, up := node.Pose().Rotation, geom.Vec3{Z: 1}
	if d.yUp {
		up = geom.Vec3{Y: 1}
	}
	return geom.FromBasis(d.direction(turn.Rotate(geom.Vec3{X: 1})), d.direction(turn.Rotate(up)))
}

func (d *pendingPiece) size() (triangles int) {
	for _, p := range d.parts {
		triangles += len(p.triangles)
	}
	if d.body != nil {
		return triangles // bodies have a limit of their own, and share meshes
	}
	return cmp.Or(d.shapeSize, triangles)
}

// add keeps a piece if it is within the limits.
func (r *reader) add(d pendingPiece) {
	if r.triangleCount > maxTriangles {
		return
	}
	if r.triangleCount += d.size(); r.triangleCount > maxTriangles {
		r.problems.At(d.pos, "the level has more than %d triangles; use a simpler mesh for collision", maxTriangles)
		return
	}
	place := d.transform()
	allowed := geom.Box{}.Grow(world.MaxCoordinate)
	for _, p := range d.parts {
		for _, t := range p.triangles {
			if !allowed.Contains(place(t[0])) || !allowed.Contains(place(t[1])) || !allowed.Contains(place(t[2])) {
				r.problems.At(d.pos, "the piece reaches over %g km from the origin; move it nearer, or check its unit", world.MaxCoordinate/1e5)
				return
			}
		}
	}
	r.pending = append(r.pending, d)
}

// worldTriangles returns a piece's triangles where they lie in the level, and their tags if any has one.
func (d *pendingPiece) worldTriangles() (triangles []geom.Triangle, tags []string) {
	place := d.transform()
	triangles = make([]geom.Triangle, 0, d.size())
	for _, p := range d.parts {
		if p.tag != "" && tags == nil {
			tags = make([]string, cap(triangles))
		}
		for _, t := range p.triangles {
			if tags != nil {
				tags[len(triangles)] = p.tag
			}
			triangles = append(triangles, geom.Triangle{place(t[0]), place(t[1]), place(t[2])})
		}
	}
	return triangles, tags
}

// finishAll builds the pieces that have been read, which will have the ids from first on.
func (r *reader) finishAll(first world.BodyID) []world.Piece {
	id, pieces := first, make([]world.Piece, len(r.pending))
	for i := range r.pending {
		r.level.Names.add(id, &r.pending[i])
		id++
	}
	id = first
	for i, d := range r.pending {
		r.level.noteTag(d.Tag, d.pos)
		for _, p := range d.parts {
			r.level.noteTag(p.tag, d.pos)
		}
		pieces[i] = r.finish(id, d)
		id++
	}
	return pieces
}

// finish builds a piece, and counts a solid one in the level's figures.
func (r *reader) finish(id world.BodyID, d pendingPiece) world.Piece {
	place := d.transform()
	for i, p := range d.Line {
		d.Line[i] = place(p)
	}
	if d.parts == nil {
		return d.Piece
	}
	if d.shape != nil && (d.body == nil || d.body.Shape.Kind == 0) {
		d.parts = []part{{triangles: d.shape()}}
	}
	if d.body != nil {
		return r.finishBody(id, d)
	}
	triangles, tags := d.worldTriangles()
	if d.Region == nil {
		r.level.addStats(triangles...)
	}
	if d.Motion.Keys != nil { // it turns about its origin
		for i, t := range triangles {
			triangles[i] = geom.Triangle{t[0].Sub(d.Pose.Position), t[1].Sub(d.Pose.Position), t[2].Sub(d.Pose.Position)}
		}
	}
	built, err := world.NewMesh(triangles, tags)
	switch {
	case err != nil:
		r.problems.At(d.pos, "%v", err)
	case d.Region != nil:
		fitVolume(&d.Piece, built, d.nodeTurn)
	default:
		d.Mesh = built
	}
	return d.Piece
}

func (l *Level) addStats(triangles ...geom.Triangle) {
	for _, t := range triangles {
		if l.Triangles == 0 {
			l.Bounds = t.Bounds()
		}
		l.Triangles, l.Area, l.Bounds = l.Triangles+1, l.Area+float64(t.Area()), l.Bounds.Union(t.Bounds())
	}
}
