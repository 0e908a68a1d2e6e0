package world

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// Piece describes one thing in a level. Give exactly one of Mesh, Region, Line and Custom.
type Piece struct {
	Name   string    // for people; it need not be unique
	Tag    string    // the kind of surface, volume or line; a triangle's own tag comes first
	Pose   geom.Pose // where the shape is put; a zero Rotation turns nothing
	Motion Motion
	Rigid  Rigid // for a rigid body, which starts at Pose and takes no Motion

	Mesh   *Mesh       // a solid
	Region *Region     // a volume
	Line   []geom.Vec3 // a line through two or more points
	Custom Queries     // the game's own physics; it takes no Pose or Motion, and cannot be encoded
}

// preparedPiece is a checked piece, with what follows from it. It never changes, so clones share it.
type preparedPiece struct {
	Piece
	tag    Tag
	local  geom.Box // the shape's bounds before any pose
	script script
}

func preparePiece(p Piece) (*preparedPiece, error) {
	if len(p.Name) > MaxNameLength || len(p.Tag) > MaxNameLength {
		return nil, fmt.Errorf("a name or a tag may have up to %d bytes", MaxNameLength)
	}
	var err error
	if p.Pose, err = CheckPose(p.Pose); err != nil {
		return nil, err
	}
	if err := p.checkRigid(); err != nil {
		return nil, err
	}
	pt := &preparedPiece{Piece: p.clone(), tag: TagOf(p.Tag)}
	if err := pt.computeBounds(); err != nil {
		return nil, err
	}
	if pt.script, err = newScript(pt.Motion); err != nil {
		return nil, err
	}
	if p.Custom != nil && (pt.script.moves || p.Motion.Posed || p.Pose != geom.Pose{Rotation: geom.Identity()}) {
		return nil, errors.New("custom queries are in world space, and take no pose or motion")
	}
	return pt, nil
}

// clone returns a copy that shares nothing that can be changed.
func (p Piece) clone() Piece {
	p.Line, p.Motion.Path, p.Motion.Keys = slices.Clone(p.Line), slices.Clone(p.Motion.Path), slices.Clone(p.Motion.Keys)
	if p.Region != nil {
		region := *p.Region
		p.Region = &region
	}
	return p
}

// computeBounds checks the shape and finds its bounds.
func (p *preparedPiece) computeBounds() (err error) {
	shapes := 0
	for _, given := range [...]bool{p.Mesh != nil, p.Region != nil, len(p.Line) > 0, p.Custom != nil} {
		if given {
			shapes++
		}
	}
	switch {
	case shapes != 1:
		return fmt.Errorf("a piece needs exactly one valid mesh, region, line or set of custom queries, and this has %d", shapes)
	case p.Mesh != nil:
		p.local = p.Mesh.bounds
	case p.Region != nil:
		p.local, err = p.Region.bounds()
	case p.Custom == nil:
		p.local, err = lineBounds(p.Line)
	}
	return err
}

// CheckPose returns the pose as a world takes it, with a unit rotation. Checking it again changes no bit.
func CheckPose(p geom.Pose) (geom.Pose, error) {
	if !inRange(p.Position) {
		return p, rangeError("the position", p.Position)
	}
	sq := p.Rotation.Dot(p.Rotation)
	if !geom.Finite(sq) {
		return p, fmt.Errorf("the rotation is %v; it must be a unit quaternion", p.Rotation)
	}
	if math.Abs(sq-1) > unitError {
		p.Rotation = p.Rotation.Unit()
	}
	return p, nil
}

func (p *preparedPiece) moves() bool { return p.script.moves || p.Motion.Posed || p.IsBody() }

func isRotated(q geom.Quat) bool { return q.X != 0 || q.Y != 0 || q.Z != 0 }

// rotatedHalfSize returns the half size of the box around a turned box.
func rotatedHalfSize(q geom.Quat, half geom.Vec3) geom.Vec3 {
	if !isRotated(q) {
		return half
	}
	x, y, z := q.Rotate(geom.Vec3{X: half.X}), q.Rotate(geom.Vec3{Y: half.Y}), q.Rotate(geom.Vec3{Z: half.Z})
	return x.Abs().Add(y.Abs()).Add(z.Abs())
}

func boxAround(center, half geom.Vec3) geom.Box {
	return geom.Box{Min: center.Sub(half), Max: center.Add(half)}
}

// boxToWorld returns the world bounds of a posed box.
func boxToWorld(pose geom.Pose, b geom.Box) geom.Box {
	if !isRotated(pose.Rotation) {
		return geom.Box{Min: b.Min.Add(pose.Position), Max: b.Max.Add(pose.Position)}
	}
	return boxAround(pose.Apply(b.Center()), rotatedHalfSize(pose.Rotation, b.Size().Scale(0.5)))
}

// boxToLocal returns the bounds of a world box in the posed thing's own space.
func boxToLocal(pose *geom.Pose, b *geom.Box) geom.Box {
	if !isRotated(pose.Rotation) {
		return geom.Box{Min: b.Min.Sub(pose.Position), Max: b.Max.Sub(pose.Position)}
	}
	return boxAround(pose.Unapply(b.Center()), rotatedHalfSize(pose.Rotation.Inverse(), b.Size().Scale(0.5)))
}
