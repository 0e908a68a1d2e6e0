package physics

import (
	"errors"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/convex"
	"github.com/footwork-go/footwork/mover/world"
)

// MaxPieceJoints is how many joints one piece may bring.
const MaxPieceJoints = 16

// NewPiece returns a body as a piece of a world, for a level or for an edit. Its origin is its centre
// of mass. In its joints leave Body zero; To is another piece, which must be there when this is added.
//
// For many of a kind, copy the piece and change its Pose: they then share a mesh. Joints stay where they were given.
func NewPiece(name string, b Body, joints ...Joint) (world.Piece, error) {
	if b.Shape.Kind == Hull && len(b.Shape.Points) > MaxHullVertices && b.Check() == nil {
		b.Shape.Points = cornersOf(b.Shape.Triangles()) // the rest would only make snapshots large
	}
	center, err := b.build(new(convex.Shape))
	if err != nil {
		return world.Piece{}, err
	}
	if len(joints) > MaxPieceJoints {
		return world.Piece{}, &FieldError{"joints", fmt.Sprintf("number %d, and the most is %d", len(joints), MaxPieceJoints)}
	}
	pose := geom.Pose{Position: b.Position, Rotation: b.Rotation.Unit()}
	pose.Position, b.Pose, b.Shape.Points = pose.Apply(center), geom.Pose{}, slices.Clone(b.Shape.Points)
	for i := range b.Shape.Points {
		b.Shape.Points[i] = b.Shape.Points[i].Sub(center)
	}
	var out wire.Writer
	data, _ := b.AppendBinary(nil)
	out.Block(data)
	for _, j := range joints {
		j.Body = ^j.To // any but the other, until the piece has an id
		if err := j.Check(func(BodyID) bool { return true }); err != nil {
			return world.Piece{}, err
		}
		data, _ = j.AppendBinary(data[:0])
		out.Block(data)
	}
	mesh, err := world.NewMesh(b.Shape.Triangles(), nil)
	return world.Piece{Name: name, Pose: pose, Mesh: mesh, Rigid: world.Rigid{Mass: b.Mass, Data: string(out.Bytes)}}, err
}

func cornersOf(triangles []geom.Triangle) (corners []geom.Vec3) {
	for _, t := range triangles {
		for _, corner := range t {
			if !slices.Contains(corners, corner) {
				corners = append(corners, corner)
			}
		}
	}
	return corners
}

// BodyOf returns what [NewPiece] made a piece of, at the piece's Pose.
func BodyOf(piece world.Piece) (b Body, joints []Joint, err error) {
	in := wire.Reader{Bytes: []byte(piece.Rigid.Data)}
	in.Fail(b.UnmarshalBinary(in.Block()))
	for len(in.Bytes) > 0 && in.Require(len(joints) < MaxPieceJoints) && in.Err == nil {
		var j Joint
		in.Fail(j.UnmarshalBinary(in.Block()))
		j.Body = 0
		joints = append(joints, j)
	}
	if in.Err != nil {
		return b, nil, errors.New("it is not a body that physics.NewPiece has made")
	}
	b.Pose = piece.Pose
	return b, joints, nil
}
