package draco

import "slices"

// An ans is the state of an asymmetric numeral system. It takes its bytes from the end.
type ans struct {
	in           *reader // hears of faults
	data         []byte
	state, least uint32
}

func (r *reader) ans(least uint32) ans {
	data := r.sized()
	if !r.require(len(data) > 0 && int(data[len(data)-1]>>6) < len(data)) {
		return ans{in: r}
	}
	size := 1 + int(data[len(data)-1]>>6)
	tail := reader{data: data[len(data)-size:]}
	return ans{r, data[:len(data)-size], uint32(tail.integer(size))&(1<<(8*size-2)-1) + least, least}
}

func (a *ans) refill() {
	for a.state < a.least && a.in.require(len(a.data) > 0) {
		a.state, a.data = a.state<<8|uint32(a.data[len(a.data)-1]), a.data[:len(a.data)-1]
	}
}

// A bitCoder gives bits that all have the same odds.
type bitCoder struct {
	ans
	ones uint32 // in 256
}

func (r *reader) bitCoder() bitCoder {
	const least = 4096
	ones := 256 - uint32(r.byte())
	return bitCoder{r.ans(least), ones}
}

func (b *bitCoder) next() bool {
	b.refill()
	share, slot := b.state>>8*b.ones, b.state&255
	if slot < b.ones {
		b.state = share + slot
		return true
	}
	b.state -= share + b.ones
	return false
}

// A symbolCoder gives numbers by a table of their odds.
type symbolCoder struct {
	ans
	precision int      // in bits
	symbols   []int32  // those that occur
	starts    []uint32 // of each one's slots, and then the end of all
}

func (r *reader) symbolCoder(symbolBits int) symbolCoder {
	const skip = 3 // in place of a count of further bytes: a run of symbols that never occur
	c := symbolCoder{precision: min(max(3*symbolBits/2, 12), 20), starts: []uint32{0}}
	var total uint32
	for symbol, count := 0, r.count(1<<30); symbol < count && r.require(total <= 1<<c.precision); symbol++ {
		first := r.byte()
		if first&3 == skip {
			symbol += int(first >> 2)
		} else if odds := uint32(first>>2) | uint32(r.integer(int(first&3)))<<6; odds > 0 {
			total += odds
			c.symbols, c.starts = append(c.symbols, int32(symbol)), append(c.starts, total)
		}
	}
	r.require(total == 1<<c.precision)
	c.ans = r.ans(4 << c.precision)
	return c
}

func (c *symbolCoder) next() int32 {
	c.refill()
	slot := c.state & (1<<c.precision - 1)
	i, first := slices.BinarySearch(c.starts, slot)
	if !first {
		i--
	}
	c.state = c.state>>c.precision*(c.starts[i+1]-c.starts[i]) + slot - c.starts[i]
	return c.symbols[i]
}

// symbols reads count elements of width numbers.
func (r *reader) symbols(count, width int) (values []int32) {
	const tagged, raw, tagBits = 0, 1, 5
	if count == 0 || r.err != nil {
		return nil
	}
	values = make([]int32, 0, count*width)
	if scheme := r.byte(); scheme != tagged {
		r.require(scheme == raw)
		for coder := r.symbolCoder(int(r.byte())); len(values) < count*width && r.err == nil; {
			values = append(values, coder.next())
		}
		return values
	}
	lengths := r.symbolCoder(tagBits)
	bits := bitReader{data: r.data}
	for len(values) < count*width && r.require(bits.bytesRead() <= len(bits.data)) {
		length := int(lengths.next())
		for i := 0; i < width && r.require(length <= 32); i++ {
			values = append(values, bits.read(length))
		}
	}
	r.take(bits.bytesRead())
	return values
}
