package draco

import (
	"encoding/binary"
	"math"
)

// A reader keeps its first fault, and gives zeros from then on.
type reader struct {
	data []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.data = nil; r.err == nil {
		r.err = err
	}
}

// require reports whether all is still well.
func (r *reader) require(ok bool) bool {
	if !ok {
		r.fail(errDamaged)
	}
	return r.err == nil
}

// take returns nil if there are too few bytes.
func (r *reader) take(n int) []byte {
	if !r.require(n <= len(r.data)) {
		return nil
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

// integer reads up to four bytes, the lowest first.
func (r *reader) integer(size int) (value int32) {
	for i, b := range r.take(size) {
		value |= int32(b) << (8 * i)
	}
	return value
}

func (r *reader) byte() byte { return byte(r.integer(1)) }

func (r *reader) float() float32 { return math.Float32frombits(uint32(r.integer(4))) }

func (r *reader) varint() uint64 {
	value, n := binary.Uvarint(r.data)
	if !r.require(n > 0) {
		return 0
	}
	r.data = r.data[n:]
	return value
}

func (r *reader) count(most int) int {
	if value := r.varint(); r.require(most >= 0 && value <= uint64(most)) {
		return int(value)
	}
	return 0
}

// sized reads a length, and then that many bytes.
func (r *reader) sized() []byte { return r.take(r.count(len(r.data))) }

// A bitReader gives the lowest bit of each byte first, and zeros past its end.
type bitReader struct {
	data []byte
	at   int // in bits
}

func (b *bitReader) read(width int) (value int32) {
	for i := range width {
		if b.at/8 < len(b.data) {
			value |= int32(b.data[b.at/8]>>(b.at%8)&1) << i
		}
		b.at++
	}
	return value
}

func (b *bitReader) bytesRead() int { return (b.at + 7) / 8 }
