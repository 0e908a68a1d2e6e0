package world

import (
	"errors"

	"github.com/footwork-go/footwork/mover/geom"
)

// formatVersion begins every encoded world and edit.
const formatVersion = 1

// rigidMark comes before the flag Posed, which is 0 or 1, in a piece that is a rigid body.
const rigidMark = 2

// keysMark, and then the keys, come before either in a piece that has any.
const keysMark = 3

// ErrCustom is the error for encoding a piece with [Queries], which only the game can rebuild.
var ErrCustom = errors.New("a piece with custom queries cannot be encoded")

// MarshalBinary encodes the world exactly, with the history that it remembers.
func (w *World) MarshalBinary() ([]byte, error) { return w.AppendBinary(nil) }

// AppendBinary appends what MarshalBinary returns.
func (w *World) AppendBinary(data []byte) ([]byte, error) {
	if w.groups[customs].count > 0 {
		return data, ErrCustom
	}
	return w.AppendWithoutQueries(data), nil
}

// AppendWithoutQueries is AppendBinary for any world. Of a custom piece it encodes all but
// the queries, which [World.UnmarshalWithQueries] asks for.
func (w *World) AppendWithoutQueries(data []byte) []byte {
	out := writerTo(data)
	out.Int(formatVersion)
	out.Word(w.digest)
	out.Int(int64(w.lastID))
	meshes, places := w.meshes()
	out.Count(len(meshes))
	for _, m := range meshes {
		writeMesh(out, m)
	}
	out.Count(len(w.bodies) - w.forgotten.count)
	for i := range w.bodies {
		b := &w.bodies[i]
		if b.forgotten {
			continue
		}
		out.Int(int64(b.id))
		writePiece(out, &b.Piece, func(m *Mesh) { out.Count(places[m]) })
		if b.Motion.Posed {
			out.Pose(b.pose)
		}
	}
	w.writeJournal(out)
	w.writeAttachments(out)
	return out.Bytes
}

// writeJournal writes all the edits that are remembered, in the order in which they were made.
func (w *World) writeJournal(out *writer) {
	count := len(w.journal)
	for i := range w.bodies {
		count += int(w.bodies[i].logged)
	}
	out.Count(count)
	write := func(when interval, op editOp, id BodyID) {
		out.Int(int64(when.from))
		out.Int(int64(when.until))
		out.Int(int64(op))
		out.Int(int64(id))
	}
	journal := w.journal
	for n, end := w.log.span(); ; n++ {
		for ; len(journal) > 0 && journal[0].nextMove == n; journal = journal[1:] {
			write(journal[0].interval, journal[0].op, journal[0].id)
		}
		if n == end {
			return
		}
		if id := BodyID(w.log.moves.at(n).body); id != 0 {
			m := w.find(id).loggedMove(n)
			write(m.interval, opPose, id)
			out.Pose(m.start)
			out.Pose(m.end)
		}
	}
}

// MarshalBinary encodes the edit exactly, with the whole mesh of a piece that it adds.
func (e Edit) MarshalBinary() ([]byte, error) { return e.AppendBinary(nil) }

// AppendBinary appends what MarshalBinary returns.
func (e Edit) AppendBinary(data []byte) ([]byte, error) {
	op, err := e.op()
	if err != nil {
		return data, err
	}
	if op == opAdd && e.Add.Custom != nil {
		return data, ErrCustom
	}
	out := writerTo(data)
	out.Int(formatVersion)
	out.Int(int64(op))
	out.Int(int64(e.Body))
	switch op {
	case opAdd:
		writePiece(out, e.Add, func(m *Mesh) { writeMesh(out, m) })
	case opPose:
		out.Pose(*e.Pose)
	}
	return out.Bytes, nil
}

func writePiece(out *writer, p *Piece, mesh func(*Mesh)) {
	out.Text(p.Name)
	out.Text(p.Tag)
	out.Pose(p.Pose)
	m := &p.Motion
	if len(m.Keys) > 0 {
		out.Int(keysMark)
		out.Count(len(m.Keys))
		for _, key := range m.Keys {
			out.Floats(key.At)
			out.Pose(geom.Pose{Position: key.Offset, Rotation: key.Turn})
		}
	}
	if p.Rigid == (Rigid{}) {
		out.Bool(m.Posed)
	} else {
		out.Int(rigidMark)
		out.Bool(m.Posed)
		out.Floats(p.Rigid.Mass)
		out.Text(p.Rigid.Data)
	}
	out.Vecs(m.Path)
	if out.Bool(!m.Sway.IsZero() || !m.Axis.IsZero() || m.Period != 0 || m.Spin != 0 || m.Speed != 0) {
		out.Vec(m.Sway)
		out.Vec(m.Axis)
		out.Floats(m.Period, m.Spin, m.Speed)
	}
	out.Vecs(p.Line)
	if r := p.Region; out.Bool(r != nil) {
		out.Vec(r.Box.Min)
		out.Vec(r.Box.Max)
		out.Floats(r.Yaw, r.TerminalVelocity, r.FluidFriction)
		out.Bool(r.Water)
	}
	if out.Bool(p.Mesh != nil) {
		mesh(p.Mesh)
	}
}

// writeMesh writes each corner as a step from the one before, which mostly takes a byte.
func writeMesh(out *writer, m *Mesh) {
	out.Vecs(m.vertices)
	out.Count(len(m.tagNames))
	for _, name := range m.tagNames {
		out.Text(name)
	}
	out.Count(len(m.corners))
	var last int64
	for i, corners := range m.corners {
		for _, corner := range corners {
			out.Int(int64(corner) - last)
			last = int64(corner)
		}
		if m.tagIndex != nil {
			out.Count(int(m.tagIndex[i]))
		}
	}
}

// hash folds all of the piece but its name into h.
func (p *preparedPiece) hash(h uint64) uint64 {
	out := writerTo(nil)
	piece := p.Piece
	piece.Name = ""
	writePiece(out, &piece, func(m *Mesh) { out.Word(m.digest) })
	return mixBytes(h, out.Bytes)
}

func mixBytes(h uint64, data []byte) uint64 {
	for _, b := range data {
		h = mix(h, uint64(b))
	}
	return h
}
