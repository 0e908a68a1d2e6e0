// Package wire writes and reads the numbers that worlds, packets and recordings are
// made of. Recordings are kept for good, so no encoding here may change.
//
// A [Reader] keeps its first error and gives zeros from then on, so callers check once.
package wire

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// Writer appends to Bytes.
type Writer struct{ Bytes []byte }

// Reset empties the writer and keeps its memory.
func (w *Writer) Reset() { w.Bytes = w.Bytes[:0] }

// Byte writes one byte.
func (w *Writer) Byte(b byte) { w.Bytes = append(w.Bytes, b) }

// Uint writes a whole number, in fewer bytes the smaller it is.
func (w *Writer) Uint(n uint64) { w.Bytes = binary.AppendUvarint(w.Bytes, n) }

// Int writes a whole number, in fewer bytes the nearer it is to zero.
func (w *Writer) Int(n int64) { w.Bytes = binary.AppendVarint(w.Bytes, n) }

// Count writes a length, or a place in a list.
func (w *Writer) Count(n int) { w.Uint(uint64(n)) }

// Word writes 8 bytes.
func (w *Writer) Word(n uint64) { w.Bytes = binary.LittleEndian.AppendUint64(w.Bytes, n) }

// Floats writes numbers exactly.
func (w *Writer) Floats(values ...float64) {
	for _, f := range values {
		w.Word(math.Float64bits(f))
	}
}

// Vec writes a vector exactly.
func (w *Writer) Vec(v geom.Vec3) { w.Floats(v.X, v.Y, v.Z) }

// Block writes bytes after their length.
func (w *Writer) Block(data []byte) {
	w.Count(len(data))
	w.Bytes = append(w.Bytes, data...)
}

// Text writes a string after its length.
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

// Require stops the reader unless ok, and reports whether it is still sound.
func (r *Reader) Require(ok bool) bool {
	if !ok {
		r.Fail(ErrDamaged)
	}
	return r.Err == nil
}

// More reports whether anything is left to read.
func (r *Reader) More() bool { return len(r.Bytes) > 0 }

// Finish returns the first error. Bytes left over are one.
func (r *Reader) Finish() error {
	r.Require(!r.More())
	return r.Err
}

// Take reads n bytes, without copying them.
func (r *Reader) Take(n int) []byte {
	if !r.Require(n <= len(r.Bytes)) {
		return nil
	}
	taken := r.Bytes[:n:n]
	r.Bytes = r.Bytes[n:]
	return taken
}

// Byte reads one byte.
func (r *Reader) Byte() byte {
	if b := r.Take(1); b != nil {
		return b[0]
	}
	return 0
}

// Uint reads a whole number.
func (r *Reader) Uint() uint64 {
	n, size := binary.Uvarint(r.Bytes)
	if !r.Require(size > 0) {
		return 0
	}
	r.Bytes = r.Bytes[size:]
	return n
}

// Int reads a whole number that may be negative.
func (r *Reader) Int() int64 {
	n := r.Uint()
	return int64(n>>1) ^ -int64(n&1)
}

// UpTo reads a whole number of at most most, which must not be negative.
func (r *Reader) UpTo(most int64) int64 {
	if n := r.Uint(); r.Require(n <= uint64(most)) {
		return int64(n)
	}
	return 0
}

// Within reads a whole number from -most to most.
func (r *Reader) Within(most int64) int64 {
	if n := r.Int(); r.Require(n >= -most && n <= most) {
		return n
	}
	return 0
}

// Index reads a place in a list of n items. Check the reader before using it.
func (r *Reader) Index(n int) int {
	if !r.Require(n > 0) {
		return 0
	}
	return int(r.UpTo(int64(n - 1)))
}

// Items yields once for each item of a list, after reading its length, until the reader
// fails. Nothing is ever allocated on the strength of the length.
func (r *Reader) Items(yield func() bool) {
	for n := r.UpTo(int64(len(r.Bytes))); n > 0 && r.Err == nil && yield(); n-- {
	}
}

// Word reads 8 bytes.
func (r *Reader) Word() uint64 {
	if b := r.Take(8); b != nil {
		return binary.LittleEndian.Uint64(b)
	}
	return 0
}

// Float reads a number, which may not be finite.
func (r *Reader) Float() float64 { return math.Float64frombits(r.Word()) }

// Vec reads a vector, which may not be finite.
func (r *Reader) Vec() geom.Vec3 { return geom.V(r.Float(), r.Float(), r.Float()) }

// Block reads what [Writer.Block] wrote, without copying it.
func (r *Reader) Block() []byte { return r.Take(int(r.UpTo(int64(len(r.Bytes))))) }

// Text reads a string.
func (r *Reader) Text() string { return string(r.Block()) }
