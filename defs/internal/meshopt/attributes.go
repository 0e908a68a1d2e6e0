package meshopt

import (
	"encoding/binary"
	"math/bits"
)

const (
	attributesHeader = 0xa0 // plus the version, 0 or 1
	groupSize        = 16   // differences that share a width
	maxBlockElements = 256
	maxBlockBytes    = 8192
)

// How four bytes of an element follow from those of the one before.
const (
	byteDifferences = iota
	shortDifferences
	rotatedXOR
)

// decodeAttributes reads blocks of elements. A block has a column of differences for each byte of an element.
func decodeAttributes(data []byte, count, stride int) ([]byte, error) {
	version, channels := int(data[0])-attributesHeader, stride/4
	if version != 0 && version != 1 {
		return nil, errDamaged
	}
	tailSize := stride + version*channels
	end := len(data) - max(tailSize, [...]int{32, 24}[version])
	blockSize := min(maxBlockBytes/stride&^(groupSize-1), maxBlockElements)
	if end-1 < count/blockSize*channels {
		return nil, errDamaged
	}
	tail := data[len(data)-tailSize:]
	previous, modes := tail[:stride], make([]byte, channels)
	copy(modes, tail[stride:])
	in, out := reader{data: data[1:end]}, make([]byte, count*stride)
	for rest := out; len(rest) > 0 && !in.damaged; {
		block := rest[:min(len(rest), blockSize*stride)]
		in.block(block, stride, version)
		for rest = rest[len(block):]; len(block) > 0; previous, block = block[:stride], block[stride:] {
			for i, mode := range modes {
				in.damaged = !accumulate(block[4*i:], previous[4*i:], mode) || in.damaged
			}
		}
	}
	return out, in.finish()
}

// block fills a block with its differences.
func (r *reader) block(block []byte, stride, version int) {
	elements := len(block) / stride
	controls := r.take(version * stride / 4)
	for at := range stride {
		var column [maxBlockElements]byte
		switch {
		case version == 0:
			r.groups(column[:], elements, [4]int{0, 2, 4, 8})
		case twoBits(controls, at) == 0:
			r.groups(column[:], elements, [4]int{0, 1, 2, 4})
		case twoBits(controls, at) == 1:
			r.groups(column[:], elements, [4]int{1, 2, 4, 8})
		case twoBits(controls, at) == 3:
			copy(column[:], r.take(elements))
		}
		for i, difference := range column[:elements] {
			block[i*stride+at] = difference
		}
	}
}

func twoBits(packed []byte, i int) byte { return packed[i/4] >> (i % 4 * 2) & 3 }

// groups reads a column, in which each group has one of four widths in bits.
func (r *reader) groups(column []byte, elements int, widths [4]int) {
	count := (elements + groupSize - 1) / groupSize
	header := r.take((count + 3) / 4)
	for group := range count {
		width := widths[twoBits(header, group)]
		packed, escape := r.take(groupSize*width/8), byte(1<<width-1)
		for i := 0; i < groupSize && width > 0; i++ {
			shift := 8 - width - i*width%8
			if width == 1 {
				shift = i % 8
			}
			value := packed[i*width/8] >> shift & escape
			if value == escape && width < 8 {
				value = r.take(1)[0]
			}
			column[group*groupSize+i] = value
		}
	}
}

// accumulate turns four bytes of differences into values, and reports whether the mode is known.
func accumulate(to, previous []byte, mode byte) bool {
	order := binary.LittleEndian
	switch {
	case mode == byteDifferences:
		for i := range 4 {
			to[i] = previous[i] + unzigzag(to[i])
		}
	case mode == shortDifferences:
		for i := 0; i < 4; i += 2 {
			order.PutUint16(to[i:], order.Uint16(previous[i:])+unzigzag(order.Uint16(to[i:])))
		}
	case mode&15 == rotatedXOR:
		order.PutUint32(to, order.Uint32(previous)^bits.RotateLeft32(order.Uint32(to), -int(mode>>4)))
	default:
		return false
	}
	return true
}
