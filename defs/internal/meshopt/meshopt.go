// Package meshopt unpacks the buffer views of glTF's EXT_meshopt_compression and KHR_meshopt_compression.
//
// It reads what geometry and animation use, and not the filters for normals and colours.
// The data may come from anyone.
package meshopt

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

// A View says how a run of elements was packed, in the words of the extension.
type View struct {
	Count, ByteStride int
	Mode, Filter      string
}

const maxStride = 256 // bytes, by the format

var errDamaged = errors.New("the meshopt data is damaged; export the file again")

// ErrTooLarge is the fault of data that unpacks to more than there is room for.
var ErrTooLarge = errors.New("the meshopt data unpacks to too much")

// Decode returns Count elements of ByteStride bytes. It refuses more than room bytes.
func (v View) Decode(data []byte, room int) (out []byte, err error) {
	switch {
	case v.Count < 0 || v.ByteStride <= 0 || v.ByteStride > maxStride || len(data) == 0:
		return nil, errDamaged
	case v.Count > room/v.ByteStride:
		return nil, ErrTooLarge
	}
	isIndex := v.ByteStride == 2 || v.ByteStride == 4
	switch {
	case v.Mode == "ATTRIBUTES" && v.ByteStride%4 == 0:
		out, err = decodeAttributes(data, v.Count, v.ByteStride)
	case v.Mode == "TRIANGLES" && isIndex && v.Count%3 == 0:
		out, err = decodeTriangles(data, v.Count, v.ByteStride)
	case v.Mode == "INDICES" && isIndex:
		out, err = decodeIndices(data, v.Count, v.ByteStride)
	default:
		err = fmt.Errorf("meshopt has no mode %.20q for %d elements of %d bytes", v.Mode, v.Count, v.ByteStride)
	}
	if err != nil {
		return nil, err
	}
	return out, v.filter(out)
}

func (v View) filter(data []byte) error {
	switch {
	case v.Filter == "" || v.Filter == "NONE":
	case v.Filter == "EXPONENTIAL" && v.ByteStride%4 == 0:
		for ; len(data) > 0; data = data[4:] {
			word := int32(binary.LittleEndian.Uint32(data))
			binary.LittleEndian.PutUint32(data, math.Float32bits(float32(math.Ldexp(float64(word<<8>>8), int(word>>24)))))
		}
	case v.Filter == "QUATERNION" && v.ByteStride == 8:
		for ; len(data) > 0; data = data[8:] {
			unpackQuaternion(data)
		}
	default:
		return fmt.Errorf("the meshopt filter %.20q cannot hold positions or motion in elements of %d bytes", v.Filter, v.ByteStride)
	}
	return nil
}

// unpackQuaternion restores the largest part from the other three.
func unpackQuaternion(data []byte) {
	part := func(i int) int16 { return int16(binary.LittleEndian.Uint16(data[2*i:])) }
	largest, one := int(part(3)&3), float64(float64(part(3)|3)*math.Sqrt2)
	var parts [4]float64
	rest := 1.0
	for i := range 3 {
		x := max(-1, min(float64(part(i))/one, 1))
		parts[(largest+1+i)%4], rest = x, rest-float64(x*x)
	}
	parts[largest] = math.Sqrt(max(rest, 0))
	for i, x := range parts {
		binary.LittleEndian.PutUint16(data[2*i:], uint16(int16(math.Round(float64(x*math.MaxInt16)))))
	}
}

// A reader gives zeros past its end, and remembers that it did.
type reader struct {
	data    []byte
	damaged bool
}

func (r *reader) take(n int) []byte {
	if n > len(r.data) {
		r.data, r.damaged = nil, true
		return make([]byte, n)
	}
	taken := r.data[:n]
	r.data = r.data[n:]
	return taken
}

func (r *reader) varint() uint32 {
	const maxBytes = 5
	value, n := binary.Uvarint(r.data[:min(len(r.data), maxBytes)])
	r.data, r.damaged = r.data[max(n, 0):], r.damaged || n <= 0
	return uint32(value)
}

// finish refuses data that ended early or late.
func (r *reader) finish() error {
	if r.damaged || len(r.data) > 0 {
		return errDamaged
	}
	return nil
}

func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }
