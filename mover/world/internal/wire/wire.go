// Package wire writes and reads the numbers of a world's binary form.
//
// A [Reader] keeps its first error and gives zeros from then on, so callers check once, at the end.
package wire

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// Writer appends to Bytes.
type Writer struct{ Bytes []byte }

// Int writes a whole number, in fewer bytes the nearer it is to zero.
func (w *Writer) Int(n int64) { w.Bytes = binary.AppendVarint(w.Bytes, n) }

// Count writes the length of a list.
func (w *Writer) Count(n int) { w.Int(int64(n)) }

// Bool writes a flag, and returns it.
func (w *Writer) Bool(b bool) bool {
	if b {
		w.Int(1)
	} else {
		w.Int(0)
	}
	return b
}

// Word writes 8 bytes.
func (w *Writer) Word(n uint64) { w.Bytes = binary.LittleEndian.AppendUint64(w.Bytes, n) }

// Floats writes numbers exactly.
func (w *Writer) Floats(values ...float64) {
	for _, f := range values {
		w.Word(math.Float64bits(f))
	}
}

// Vec writes a vector.
func (w *Writer) Vec(v geom.Vec3) { w.Floats(v.X, v.Y, v.Z) }

// Vecs writes a list of vectors.
func (w *Writer) Vecs(list []geom.Vec3) {
	w.Count(len(list))
	for _, v := range list {
		w.Vec(v)
	}
}

// Pose writes a pose.
func (w *Writer) Pose(p geom.Pose) {
	w.Vec(p.Position)
	w.Floats(p.Rotation.X, p.Rotation.Y, p.Rotation.Z, p.Rotation.W)
}

// Text writes a string.
func (w *Writer) Text(s string) {
	w.Count(len(s))
	w.Bytes = append(w.Bytes, s...)
}

// ErrDamaged is the error for data that no Writer wrote.
var ErrDamaged = errors.New("the data is cut short or damaged")

// Reader consumes Bytes.
type Reader struct {
	Bytes []byte
	Err   error
}

// Fail stops the reader, unless err is nil.
func (r *Reader) Fail(err error) {
	if err != nil && r.Err == nil {
		r.Bytes, r.Err = nil, err
	}
}

// Finish returns the first error. Bytes left over are one.
func (r *Reader) Finish() error {
	if len(r.Bytes) > 0 {
		r.Fail(ErrDamaged)
	}
	return r.Err
}

// Int reads a whole number.
func (r *Reader) Int() int64 {
	n, size := binary.Varint(r.Bytes)
	if size <= 0 {
		r.Fail(ErrDamaged)
		return 0
	}
	r.Bytes = r.Bytes[size:]
	return n
}

// Below reads a whole number from 0 up to, but not including, end.
func (r *Reader) Below(end int64) int64 {
	n := r.Int()
	if n < 0 || n >= end {
		r.Fail(ErrDamaged)
		return 0
	}
	return n
}

// Count reads the length of a list whose items take at least itemBytes each.
// It refuses a length that the remaining bytes cannot hold.
func (r *Reader) Count(itemBytes int) int {
	n := r.Int()
	if n < 0 || n > int64(len(r.Bytes)/itemBytes) {
		r.Fail(ErrDamaged)
		return 0
	}
	return int(n)
}

// Bool reads a flag.
func (r *Reader) Bool() bool { return r.Below(2) == 1 }

// Word reads 8 bytes.
func (r *Reader) Word() uint64 {
	if len(r.Bytes) < 8 {
		r.Fail(ErrDamaged)
		return 0
	}
	n := binary.LittleEndian.Uint64(r.Bytes)
	r.Bytes = r.Bytes[8:]
	return n
}

// Float reads a number, which may be NaN or infinite.
func (r *Reader) Float() float64 { return math.Float64frombits(r.Word()) }

// Vec reads a vector.
func (r *Reader) Vec() geom.Vec3 { return geom.V(r.Float(), r.Float(), r.Float()) }

// Vecs reads a list of vectors. An empty list is nil.
func (r *Reader) Vecs() []geom.Vec3 {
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
func (r *Reader) Pose() geom.Pose {
	return geom.Pose{Position: r.Vec(), Rotation: geom.Quat{X: r.Float(), Y: r.Float(), Z: r.Float(), W: r.Float()}}
}

// Text reads a string.
func (r *Reader) Text() string {
	n := r.Count(1)
	s := string(r.Bytes[:n])
	r.Bytes = r.Bytes[n:]
	return s
}
