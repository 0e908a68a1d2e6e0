package world

import (
	"fmt"

	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover/geom"
)

// The fewest bytes that encode each thing, which bound how many some data can hold.
const (
	minMeshBytes     = 3
	minTriangleBytes = 3
	minBodyBytes     = 64
	minEntryBytes    = 4
	keyBytes         = 64
)

// UnmarshalBinary replaces the world with an encoded one, or leaves it alone and returns an error.
// The data may come from anyone: it is checked as [New] checks pieces, and the memory
// that it takes is in proportion to its length.
func (w *World) UnmarshalBinary(data []byte) error {
	return w.UnmarshalWithQueries(data, func(BodyID, string) (Queries, error) { return nil, wire.ErrDamaged })
}

// UnmarshalWithQueries is UnmarshalBinary for what [World.AppendWithoutQueries] wrote. It
// calls custom for the queries of each custom piece.
func (w *World) UnmarshalWithQueries(data []byte, custom func(id BodyID, name string) (Queries, error)) error {
	in := readerOf(data)
	readVersion(in)
	read := World{digest: in.Word(), lastID: BodyID(in.Below(int64(endOfIDs)))}
	var meshes []*Mesh
	for count := in.Count(minMeshBytes); len(meshes) < count && in.Err == nil; {
		meshes = append(meshes, readMesh(in))
		in.Require(len(meshes) <= MaxPieces)
	}
	read.readBodies(in, meshes, custom)
	read.readJournal(in)
	read.readAttachments(in)
	in.Fail(read.collectTags(&preparedPiece{}))
	if err := in.Finish(); err != nil {
		return fmt.Errorf("reading a world: %w", err)
	}
	read.reindex()
	read.layoutVersion = w.layoutVersion + 1
	*w = read
	return nil
}

func readVersion(in *reader) {
	if version := in.Int(); version != formatVersion {
		in.Fail(fmt.Errorf("the data has format %d, and this program reads format %d", version, formatVersion))
	}
}

func (w *World) readBodies(in *reader, meshes []*Mesh, custom func(BodyID, string) (Queries, error)) {
	var last BodyID
	for range in.Count(minBodyBytes) {
		id := BodyID(in.Below(int64(w.lastID) + 1))
		piece := readPiece(in, func() *Mesh {
			if place := in.Below(int64(len(meshes))); in.Err == nil {
				return meshes[place]
			}
			return nil
		})
		in.Require(id > last && len(w.bodies) < MaxPieces)
		if piece.Mesh == nil && piece.Region == nil && len(piece.Line) == 0 && in.Err == nil {
			queries, err := custom(id, piece.Name)
			in.Fail(err)
			piece.Custom = queries
		}
		p, err := preparePiece(piece)
		if in.Fail(err); in.Err != nil {
			return
		}
		b := newBody(id, p, interval{minTime, minTime})
		if p.Motion.Posed {
			b.pose = readPose(in)
			b.updateTravelBounds()
		}
		w.bodies, last = append(w.bodies, b), id
	}
}

func readPose(in *reader) geom.Pose {
	pose, err := CheckPose(in.Pose())
	in.Fail(err)
	return pose
}

// readJournal accepts only a history that Apply could have made, since Rewind and Forget rely on it.
func (w *World) readJournal(in *reader) {
	for range in.Count(minEntryBytes) {
		e := journalEntry{interval{Time(in.Int()), Time(in.Int())}, editOp(in.Below(int64(opCount))), BodyID(in.Int()), 0}
		b := w.find(e.id)
		switch {
		case in.Err != nil:
			return
		case w.checkInterval(e.from, e.until) != nil || e.from == e.until || b == nil || !b.exists(maxTime):
			in.Fail(wire.ErrDamaged)
		case e.op == opRemove:
			b.removed = e.interval
		case e.op == opAdd && b.added.from == minTime && len(b.poseMoves) == 0:
			b.added = e.interval
		case e.op == opPose && b.Motion.Posed:
			w.logMove(b, &poseMove{e.interval, readPose(in), readPose(in)})
			continue
		default:
			in.Fail(wire.ErrDamaged)
		}
		w.record(e.interval, e.op, e.id)
	}
}

// UnmarshalBinary replaces the edit with an encoded one, or leaves it alone and returns an error.
// The data may come from anyone, as for [World.UnmarshalBinary]; [Editor.Apply] checks the values.
func (e *Edit) UnmarshalBinary(data []byte) error {
	in := readerOf(data)
	readVersion(in)
	op := editOp(in.Below(int64(opCount)))
	read := Edit{Body: BodyID(in.Int()), Remove: op == opRemove}
	switch op {
	case opAdd:
		piece := readPiece(in, func() *Mesh { return readMesh(in) })
		read.Add = &piece
	case opPose:
		pose := in.Pose()
		read.Pose = &pose
	}
	_, err := read.op()
	in.Fail(err)
	if err := in.Finish(); err != nil {
		return fmt.Errorf("reading an edit: %w", err)
	}
	*e = read
	return nil
}

func readPiece(in *reader, mesh func() *Mesh) Piece {
	p := Piece{Name: in.Text(), Tag: in.Text(), Pose: in.Pose()}
	flag := in.Below(keysMark + 1)
	if flag == keysMark {
		for range in.Count(keyBytes) {
			at, pose := in.Float(), in.Pose()
			p.Motion.Keys = append(p.Motion.Keys, Key{at, pose.Position, pose.Rotation})
		}
		in.Require(p.Motion.Keys != nil)
		flag = in.Below(rigidMark + 1)
	}
	if flag == rigidMark {
		p.Motion.Posed, p.Rigid = in.Bool(), Rigid{in.Float(), in.Text()}
	} else {
		p.Motion.Posed = flag == 1
	}
	p.Motion.Path = in.Vecs()
	if m := &p.Motion; in.Bool() {
		m.Sway, m.Axis, m.Period, m.Spin, m.Speed = in.Vec(), in.Vec(), in.Float(), in.Float(), in.Float()
	}
	p.Line = in.Vecs()
	if in.Bool() {
		p.Region = &Region{
			Box: geom.Box{Min: in.Vec(), Max: in.Vec()},
			Yaw: in.Float(), TerminalVelocity: in.Float(), FluidFriction: in.Float(), Water: in.Bool(),
		}
	}
	if in.Bool() {
		p.Mesh = mesh()
	}
	return p
}

// readMesh builds the mesh again. Its triangles arrive in the tree's order, so they keep their indices.
func readMesh(in *reader) *Mesh {
	vertices := in.Vecs()
	var names, tags []string
	for count := in.Below(MaxTags + 1); len(names) < int(count) && in.Err == nil; {
		names = append(names, in.Text())
	}
	count := in.Count(minTriangleBytes)
	if !in.Require(count <= MaxTriangles) {
		return nil
	}
	triangles := make([]geom.Triangle, count)
	var corner int64
	for i := range triangles {
		for k := range triangles[i] {
			if corner += in.Int(); !in.Require(corner >= 0 && corner < int64(len(vertices))) {
				return nil
			}
			triangles[i][k] = vertices[corner]
		}
		if names != nil {
			tags = append(tags, names[in.Below(int64(len(names)))])
		}
	}
	m, err := NewMesh(triangles, tags)
	in.Fail(err)
	return m
}
