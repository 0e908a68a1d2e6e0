package meshopt

import "encoding/binary"

const (
	trianglesHeader = 0xe1
	indicesHeader   = 0xd1
	recentSize      = 16 // of the queues of edges and vertices, and of the table of codes
	explicit        = 15 // the code of a vertex that is spelt out
)

func appendIndex(out []byte, index uint32, stride int) []byte {
	if stride == 2 {
		return binary.LittleEndian.AppendUint16(out, uint16(index))
	}
	return binary.LittleEndian.AppendUint32(out, index)
}

// decodeIndices reads indices that each step from one of two earlier ones.
func decodeIndices(data []byte, count, stride int) ([]byte, error) {
	const padding = 4
	if data[0] != indicesHeader || len(data) < 1+count+padding {
		return nil, errDamaged
	}
	in, out := reader{data: data[1 : len(data)-padding]}, make([]byte, 0, count*stride)
	var last [2]uint32
	for range count {
		code := in.varint()
		last[code&1] += unzigzag(code >> 1)
		out = appendIndex(out, last[code&1], stride)
	}
	return out, in.finish()
}

// recent holds the last few things that were pushed.
type recent[T any] struct {
	items  [recentSize]T
	pushed uint
}

func (q *recent[T]) push(item T) {
	q.items[q.pushed%recentSize] = item
	q.pushed++
}

func (q *recent[T]) at(age byte) T { return q.items[(q.pushed-1-uint(age))%recentSize] }

type triangleReader struct {
	reader
	table      []byte
	edges      recent[[2]uint32]
	vertices   recent[uint32]
	next, last uint32 // the first unused index, and the latest that was spelt out
}

// decodeTriangles reads a byte for each triangle, which mostly names a recent edge and a vertex.
func decodeTriangles(data []byte, count, stride int) ([]byte, error) {
	codesEnd, tableStart := 1+count/3, len(data)-recentSize
	if data[0] != trianglesHeader || tableStart < codesEnd {
		return nil, errDamaged
	}
	in := triangleReader{reader: reader{data: data[codesEnd:tableStart]}, table: data[tableStart:]}
	out := make([]byte, 0, count*stride)
	for _, code := range data[1:codesEnd] {
		var t [3]uint32
		if code>>4 == explicit {
			t = in.alone(code & 15)
			in.edges.push([2]uint32{t[1], t[0]})
		} else {
			edge := in.edges.at(code >> 4)
			t = [3]uint32{edge[0], edge[1], in.tip(code & 15)}
		}
		in.edges.push([2]uint32{t[2], t[1]})
		in.edges.push([2]uint32{t[0], t[2]})
		for _, index := range t {
			out = appendIndex(out, index, stride)
		}
	}
	return out, in.finish()
}

// tip returns the vertex that makes a triangle of a recent edge.
func (r *triangleReader) tip(code byte) uint32 {
	const beforeLast, afterLast = 13, 14
	switch code {
	case 0, explicit:
		return r.fresh(code)
	case beforeLast:
		r.last--
	case afterLast:
		r.last++
	default:
		return r.vertices.at(code)
	}
	r.vertices.push(r.last)
	return r.last
}

// fresh returns a vertex that is not a recent one, and makes it one.
func (r *triangleReader) fresh(code byte) (index uint32) {
	if code == explicit {
		r.last += unzigzag(r.varint())
		index = r.last
	} else {
		index = r.next
		r.next++
	}
	r.vertices.push(index)
	return index
}

// alone returns a triangle that shares no recent edge.
func (r *triangleReader) alone(code byte) (t [3]uint32) {
	const tabled = 14 // codes below this are places in the table
	first, others := byte(0), r.table[code]
	if code >= tabled {
		if others = r.take(1)[0]; others == 0 {
			r.next = 0
		}
	}
	if code == explicit {
		first = explicit
	}
	before := r.vertices
	for i, code := range [...]byte{first, others >> 4, others & 15} {
		if code == 0 || code == explicit {
			t[i] = r.fresh(code)
		} else {
			t[i] = before.at(code - 1)
		}
	}
	return t
}
