package ffi

import (
	"cmp"
	"fmt"
	"unsafe"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

type piece struct{ id, name, tag, kind, moves, pointCount int32 }

const (
	pieceStatic = iota
	piecePlatform
	pieceRigidBody
	pieceVolume
	pieceWater
	pieceLine
	pieceCustom
)

func kindOfPiece(p *world.Piece, moves bool) int32 {
	switch {
	case p.Custom != nil:
		return pieceCustom
	case p.Line != nil:
		return pieceLine
	case p.Region != nil:
		return pieceVolume + truth(p.Region.Water)
	case p.IsBody():
		return pieceRigidBody
	}
	return pieceStatic + truth(moves)
}

// writePoints gives a line's points, or the corners of the triangles of a mesh or a volume.
func writePoints(a *axes, p *world.Piece, to [][3]float32) int32 {
	out, mesh, place := output[[3]float32]{items: to}, p.Mesh, geom.Pose{Rotation: geom.Identity()}
	put := func(point geom.Vec3) {
		v := a.out(place.Apply(point))
		*out.next() = [3]float32{float32(v[0]), float32(v[1]), float32(v[2])}
	}
	if r := p.Region; r != nil {
		half := r.Box.Size().Scale(0.5)
		mesh, place = world.BoxMesh(geom.Box{Min: half.Scale(-1), Max: half}), geom.Pose{Position: r.Box.Center(), Rotation: geom.AxisAngle(geom.Vec3{Z: 1}, r.Yaw)}
	}
	if mesh == nil {
		for _, point := range p.Line {
			put(point)
		}
		return out.count
	}
	for i := range min(mesh.Len(), (len(to)+2)/3) {
		corners := mesh.Triangle(i)
		if a.hand < 0 { // so that the cross product of its sides still points outwards
			corners[1], corners[2] = corners[2], corners[1]
		}
		for _, corner := range corners {
			put(corner)
		}
	}
	return int32(3 * mesh.Len())
}

// Pieces is fw_pieces.
//
//go:wasmexport fw_pieces
func Pieces(handle int32, into unsafe.Pointer, capacity int32) int32 {
	return withSim(handle, func(s *sim) (int32, error) {
		out, err := view[piece](into, capacity)
		w, at, count := s.driver.World(), s.piecesTime(), 0
		for id := range w.PieceIDs(at) {
			if count == len(s.pieces) || s.pieces[count].id != int32(id) {
				p, _ := w.Piece(id, at)
				s.pieces = append(s.pieces[:count], piece{int32(id), nameOf(p.Name), nameOf(p.Tag), kindOfPiece(&p, w.Moves(id)), truth(w.Moves(id)), writePoints(s.axes, &p, nil)})
			}
			count++
		}
		copy(out, s.pieces[:count])
		return int32(count), err
	})
}

func (s *sim) piecesTime() mover.Time {
	if own := s.driver.authority(); own != nil {
		return own.Now()
	}
	return s.driver.DrawTime()
}

func errNoPiece(id int32) error { return failure(errorHandle, "there is no piece %d", id) }

// PiecePoints is fw_piece_points.
//
//go:wasmexport fw_piece_points
func PiecePoints(handle, id int32, into unsafe.Pointer, capacity int32) int32 {
	return withSim(handle, func(s *sim) (int32, error) {
		p, found := s.driver.World().Piece(world.BodyID(id), s.piecesTime())
		if !found {
			return 0, errNoPiece(id)
		}
		out, err := view[[3]float32](into, capacity)
		return writePoints(s.axes, &p, out), err
	})
}

type piecePose struct {
	id, present int32
	position    vector
	rotation    quaternion
}

func (p *piecePose) check(a *axes) error {
	_, outOfRange := world.CheckPose(p.in(a))
	return cmp.Or(finite(p.position[:]...), finite(p.rotation[:]...), outOfRange)
}

// in takes a zero rotation for none.
func (p *piecePose) in(a *axes) geom.Pose {
	if p.rotation == (quaternion{}) {
		return geom.Pose{Position: a.in(p.position), Rotation: geom.Identity()}
	}
	return geom.Pose{Position: a.in(p.position), Rotation: a.rotationIn(p.rotation).Unit()}
}

// PiecePoses is fw_piece_poses.
//
//go:wasmexport fw_piece_poses
func PiecePoses(handle int32, into unsafe.Pointer, count int32) int32 {
	return withSim(handle, func(s *sim) (int32, error) {
		poses, err := view[piecePose](into, count)
		for i := range poses {
			p := &poses[i]
			pose, present := s.driver.BodyPose(world.BodyID(p.id))
			if p.present = truth(present); present {
				p.position, p.rotation = s.axes.out(pose.Position), s.axes.rotationOut(pose.Rotation)
			}
		}
		return 0, err
	})
}

// AddPiece is fw_add_piece.
//
//go:wasmexport fw_add_piece
func AddPiece(handle, kind int32, tag, points unsafe.Pointer, count int32, at unsafe.Pointer, mass float64) int32 {
	return withAuthority(handle, func(s *sim, own *mover.Sim) (int32, error) {
		pose := cmp.Or((*piecePose)(at), &piecePose{})
		name, badTag := ownTextAt(tag)
		given, err := viewUpTo[[3]float32](points, count, maxCorners, "points")
		if err = cmp.Or(badTag, err, pose.check(s.axes)); err != nil {
			return 0, err
		}
		corners := make([]geom.Vec3, len(given))
		for i, p := range given {
			corners[i] = s.axes.in(vector{float64(p[0]), float64(p[1]), float64(p[2])})
		}
		p, err := newPiece(kind, corners, pose.in(s.axes), mass)
		if p.Tag = name; err == nil {
			_, err = world.New(p) // which checks it now, and not in the tick
		}
		if err != nil {
			return 0, err
		}
		id := own.Edit(world.Edit{Add: &p})
		s.waiting.in(own)[id] = kind
		return int32(id), nil
	})
}

func newPiece(kind int32, corners []geom.Vec3, pose geom.Pose, mass float64) (world.Piece, error) {
	switch {
	case kind == pieceRigidBody:
		body := physics.NewBody(physics.Shape{Kind: physics.Hull, Points: corners}, mass, pose.Position)
		body.Pose = pose
		return physics.NewPiece("", body)
	case kind != pieceStatic && kind != piecePlatform:
		return world.Piece{}, fmt.Errorf("a piece of the kind %d cannot be added", kind)
	case len(corners) == 0 || len(corners)%3 != 0:
		return world.Piece{}, fmt.Errorf("%d points are not a whole number of triangles", len(corners))
	}
	triangles := make([]geom.Triangle, len(corners)/3)
	for i := range triangles {
		triangles[i] = geom.Triangle(corners[3*i:])
	}
	mesh, err := world.NewMesh(triangles, nil)
	return world.Piece{Mesh: mesh, Pose: pose, Motion: world.Motion{Posed: kind == piecePlatform}}, err
}

// waitingPieces holds the kinds of the pieces that the next tick adds, and pieceRemoved for those that it takes away.
type waitingPieces struct {
	kinds map[world.BodyID]int32
	tick  int64
}

const pieceRemoved, anyPiece = -1, -2

func (w *waitingPieces) in(own *mover.Sim) map[world.BodyID]int32 {
	if w.kinds == nil {
		w.kinds = map[world.BodyID]int32{}
	}
	if w.tick != own.Tick() {
		clear(w.kinds)
		w.tick = own.Tick()
	}
	return w.kinds
}

// knows checks that the next tick will have a piece of a kind, so that a mistake fails its own call and not that tick.
func (s *sim) knows(own *mover.Sim, id, kind int32) error {
	w, body := own.World(), world.BodyID(id)
	next, waits := s.waiting.in(own)[body]
	if !waits {
		switch _, there := w.PoseAt(body, own.Now()); {
		case !there:
			next = pieceRemoved
		case w.Posed(body):
			next = piecePlatform
		case w.MassOf(body) > 0:
			next = pieceRigidBody
		}
	}
	if next != pieceRemoved && (kind == next || kind == anyPiece) {
		return nil
	}
	return failure(errorHandle, "there is no piece %d, or it is of another kind", id)
}

// PosePieces is fw_pose_pieces.
//
//go:wasmexport fw_pose_pieces
func PosePieces(handle int32, from unsafe.Pointer, count int32) int32 {
	return withAuthority(handle, func(s *sim, own *mover.Sim) (int32, error) {
		poses, err := view[piecePose](from, count)
		for i := range poses {
			if err := cmp.Or(poses[i].check(s.axes), s.knows(own, poses[i].id, piecePlatform)); err != nil {
				return 0, err
			}
		}
		for i := range poses {
			own.Edit(world.Edit{Body: world.BodyID(poses[i].id), Pose: new(poses[i].in(s.axes))})
		}
		return 0, err
	})
}

// RemovePiece is fw_remove_piece.
//
//go:wasmexport fw_remove_piece
func RemovePiece(handle, id int32) int32 {
	return withAuthority(handle, func(s *sim, own *mover.Sim) (int32, error) {
		err := s.knows(own, id, anyPiece)
		if err == nil {
			own.Edit(world.Edit{Body: world.BodyID(id), Remove: true})
			s.waiting.in(own)[world.BodyID(id)] = pieceRemoved
		}
		return 0, err
	})
}

// PushBody is fw_push_body.
//
//go:wasmexport fw_push_body
func PushBody(handle, id int32, x, y, z float64) int32 {
	return withAuthority(handle, func(s *sim, own *mover.Sim) (int32, error) {
		impulse := physics.Impulse{Linear: s.axes.in(vector{x, y, z})}
		err := cmp.Or(impulse.Check(), s.knows(own, id, pieceRigidBody))
		if err == nil {
			own.PushBody(world.BodyID(id), impulse)
		}
		return 0, err
	})
}

type hit struct {
	point, normal vector
	distance      float64
	body, tag     int32
}

// Cast is fw_cast.
//
//go:wasmexport fw_cast
func Cast(handle int32, from, delta unsafe.Pointer, radius float64, into unsafe.Pointer) int32 {
	return withSim(handle, func(s *sim) (int32, error) {
		if from == nil || delta == nil || into == nil {
			return 0, errNull
		}
		a, w := s.axes, s.driver.World()
		start, way, size := a.in(*(*vector)(from)), a.in(*(*vector)(delta)), radius*a.centimetres
		if !start.Finite() || !way.Finite() || !geom.Finite(size) {
			return 0, errNotFinite
		}
		s.view.Reset(w, s.piecesTime())
		h := &s.hit
		if size > 0 && !s.view.Sweep(world.Capsule{Center: start, Radius: size}, way, h) || size <= 0 && !s.view.Ray(start, way, h) {
			return 0, nil
		}
		return 1, store(into, hit{a.out(h.Point), a.directionOut(h.Normal), h.Fraction * way.Len() / a.centimetres, int32(h.Body), nameOf(w.TagName(h.Tag))})
	})
}
