package world

import (
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover/geom"
)

// writer and reader add what a world's binary form needs. Its lengths are signed numbers.
type (
	writer struct{ wire.Writer }
	reader struct{ wire.Reader }
)

func writerTo(data []byte) *writer { return &writer{wire.Writer{Bytes: data}} }

func readerOf(data []byte) *reader { return &reader{wire.Reader{Bytes: data}} }

// Count writes the length of a list.
func (w *writer) Count(n int) { w.Int(int64(n)) }

// Bool writes a flag, and returns it.
func (w *writer) Bool(b bool) bool {
	if b {
		w.Int(1)
	} else {
		w.Int(0)
	}
	return b
}

// Vecs writes a list of vectors.
func (w *writer) Vecs(list []geom.Vec3) {
	w.Count(len(list))
	for _, v := range list {
		w.Vec(v)
	}
}

// Pose writes a pose.
func (w *writer) Pose(p geom.Pose) {
	w.Vec(p.Position)
	w.Floats(p.Rotation.X, p.Rotation.Y, p.Rotation.Z, p.Rotation.W)
}

// Text writes a string.
func (w *writer) Text(s string) {
	w.Count(len(s))
	w.Bytes = append(w.Bytes, s...)
}

// Below reads a whole number from 0 up to, but not including, end.
func (r *reader) Below(end int64) int64 {
	if n := r.Int(); r.Require(n >= 0 && n < end) {
		return n
	}
	return 0
}

// Count reads the length of a list whose items take at least itemBytes each.
// It refuses a length that the remaining bytes cannot hold.
func (r *reader) Count(itemBytes int) int {
	if n := r.Int(); r.Require(n >= 0 && n <= int64(len(r.Bytes)/itemBytes)) {
		return int(n)
	}
	return 0
}

// Bool reads a flag.
func (r *reader) Bool() bool { return r.Below(2) == 1 }

// Vecs reads a list of vectors. An empty list is nil.
func (r *reader) Vecs() []geom.Vec3 {
	n := r.Count(3 * 8)
	if n == 0 {
		return nil
	}
	list := make([]geom.Vec3, n)
	for i := range list {
		list[i] = r.Vec()
	}
	return list
}

// Pose reads a pose.
func (r *reader) Pose() geom.Pose {
	return geom.Pose{Position: r.Vec(), Rotation: geom.Quat{X: r.Float(), Y: r.Float(), Z: r.Float(), W: r.Float()}}
}

// Text reads a string.
func (r *reader) Text() string { return string(r.Take(r.Count(1))) }
