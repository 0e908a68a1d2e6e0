package netcode

import (
	"math/bits"

	"github.com/footwork-go/footwork/internal/wire"
)

// bitWriter packs numbers that take less than whole bytes, the lowest bit first.
type bitWriter struct {
	out     *wire.Writer
	waiting uint64
	count   int
}

// put writes the n lowest bits of x, which has no others.
func (w *bitWriter) put(x uint64, n int) {
	if n > 32 {
		w.put(x&(1<<32-1), 32)
		x, n = x>>32, n-32
	}
	for w.waiting, w.count = w.waiting|x<<w.count, w.count+n; w.count >= 8; w.waiting, w.count = w.waiting>>8, w.count-8 {
		w.out.Byte(byte(w.waiting))
	}
}

// flag writes a bit, and returns it.
func (w *bitWriter) flag(b bool) bool {
	w.put(uint64(bit(b)), 1)
	return b
}

// number writes zero as one bit, and the rest in an exponential Golomb code that suits those of about usual bits.
func (w *bitWriter) number(x int64, usual int) {
	if !w.flag(x != 0) {
		return
	}
	size := uint64(x)
	if w.flag(x < 0) {
		size = -size
	}
	size += 1<<usual - 1
	n := bits.Len64(size) - 1
	w.put(1<<(n-usual), n-usual+1)
	w.put(size&^(1<<n), n)
}

// numberBits returns how many bits number writes.
func numberBits(x int64, usual int) int {
	if x == 0 {
		return 1
	}
	return 2*bits.Len64(uint64(max(x, -x))+1<<usual-1) - usual + 1
}

// end fills up the last byte.
func (w *bitWriter) end() { w.put(0, -w.count&7) }

// bitReader reads what a bitWriter wrote.
type bitReader struct {
	in      *wire.Reader
	waiting uint64
	count   int
}

func (r *bitReader) get(n int) uint64 {
	if n > 32 {
		low := r.get(32)
		return low | r.get(n-32)<<32
	}
	for ; r.count < n; r.count += 8 {
		r.waiting |= uint64(r.in.Byte()) << r.count
	}
	x := r.waiting & (1<<n - 1)
	r.waiting, r.count = r.waiting>>n, r.count-n
	return x
}

func (r *bitReader) flag() bool { return r.get(1) != 0 }

func (r *bitReader) number(usual int) int64 {
	if !r.flag() {
		return 0
	}
	negative, n := r.flag(), usual
	for !r.flag() {
		if n++; !r.in.Require(n < 64) {
			return 0
		}
	}
	size := 1<<n + r.get(n) - (1<<usual - 1)
	if negative {
		size = -size
	}
	return int64(size)
}
