package mesh

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"sort"

	"github.com/footwork-go/footwork/mover/geom"
)

// maxElements limits an accessor, which needs no data to claim any length.
const maxElements = 3 * MaxTriangles

// Component types, by their glTF numbers.
const (
	typeInt8    = 5120
	typeUint8   = 5121
	typeInt16   = 5122
	typeUint16  = 5123
	typeUint32  = 5125
	typeFloat32 = 5126
)

// componentTypes gives the bytes of each type and, if it can be normalized, what then stands for 1.
var componentTypes = map[int]struct {
	size int
	one  float64
}{
	typeInt8: {1, math.MaxInt8}, typeUint8: {1, math.MaxUint8},
	typeInt16: {2, math.MaxInt16}, typeUint16: {2, math.MaxUint16},
	typeUint32: {size: 4}, typeFloat32: {size: 4},
}

type gltfAccessor struct {
	dataSource
	Normalized bool
	Count      int
	Type       string
	Sparse     *struct {
		Count           int
		Indices, Values dataSource
	}
}

type dataSource struct {
	BufferView    *int
	ByteOffset    int64
	ComponentType int
}

// A shape is an accessor's type and how many numbers that has.
type shape struct {
	name  string
	width int
}

var (
	scalar = shape{"SCALAR", 1}
	vec3   = shape{"VEC3", 3}
	vec4   = shape{"VEC4", 4}
	mat4   = shape{"MAT4", 16}
)

// An accessor reads elements in place. Its bounds have been checked.
type accessor struct {
	count                int
	normalized           bool
	base                 column // without data, all zero
	sparseAt, sparseWith column
	order                []int32 // if not nil, the element of base that each one is
}

// A column is a run of elements in a buffer.
type column struct {
	data                             []byte
	count, stride, size, width, kind int
	one                              float64
}

func (d *document) accessor(index int, want shape) (*accessor, error) {
	def, err := d.Accessors.get("accessor", index)
	if err != nil {
		return nil, err
	}
	if def.Type != want.name {
		return nil, fmt.Errorf("accessor %d is %.20q where %s is needed", index, def.Type, want.name)
	}
	if a := d.opened[index]; a != nil {
		return a, nil
	}
	if def.Count < 0 || def.Count > maxElements {
		return nil, fmt.Errorf("accessor %d has %d elements; the limit is %d, for %d triangles", index, def.Count, maxElements, MaxTriangles)
	}
	a := &accessor{count: def.Count, normalized: def.Normalized}
	if def.BufferView != nil {
		a.base, err = d.column(def.dataSource, def.Count, want.width)
	}
	if err == nil && def.Sparse != nil {
		err = d.openSparse(a, def, want.width)
	}
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", index, err)
	}
	d.opened[index] = a
	return a, nil
}

func (d *document) openSparse(a *accessor, def *gltfAccessor, width int) (err error) {
	count, values := def.Sparse.Count, def.Sparse.Values
	if count < 0 || count > maxElements-d.sparse {
		return fmt.Errorf("the file has more than %d sparse elements, the limit", maxElements)
	}
	d.sparse += count
	values.ComponentType = def.ComponentType
	if a.sparseAt, err = d.column(def.Sparse.Indices, count, 1); err != nil {
		return err
	}
	if a.sparseWith, err = d.column(values, count, width); err != nil {
		return err
	}
	last := -1.0
	for i := range count {
		at := a.sparseAt.number(i, 0)
		if !(at > last && at < float64(a.count)) {
			return errors.New("its sparse indices must rise, and stay below its count")
		}
		last = at
	}
	return nil
}

func (d *document) column(source dataSource, count, width int) (column, error) {
	component, known := componentTypes[source.ComponentType]
	if !known {
		return column{}, fmt.Errorf("%d is not a component type", source.ComponentType)
	}
	if source.BufferView == nil {
		return column{}, errors.New("its sparse part has no buffer view")
	}
	data, stride, err := d.view(*source.BufferView)
	if err != nil {
		return column{}, err
	}
	const maxStride = 252 // bytes, by the format
	element := int64(component.size * width)
	if stride == 0 {
		stride = element
	}
	if stride < element || stride > maxStride {
		return column{}, fmt.Errorf("a stride of %d bytes does not suit elements of %d", stride, element)
	}
	room := int64(len(data)) - source.ByteOffset
	if source.ByteOffset < 0 || room < 0 || count > 0 && int64(count-1)*stride+element > room {
		return column{}, errors.New("it reaches outside its buffer view; export the file again")
	}
	return column{data[source.ByteOffset:], count, int(stride), component.size, width, source.ComponentType, component.one}, nil
}

// number returns component j of element i, as stored.
func (c *column) number(i, j int) float64 {
	data := c.data[i*c.stride+j*c.size:]
	switch c.kind {
	case typeInt8:
		return float64(int8(data[0]))
	case typeUint8:
		return float64(data[0])
	case typeInt16:
		return float64(int16(binary.LittleEndian.Uint16(data)))
	case typeUint16:
		return float64(binary.LittleEndian.Uint16(data))
	case typeUint32:
		return float64(binary.LittleEndian.Uint32(data))
	}
	return float64(math.Float32frombits(binary.LittleEndian.Uint32(data)))
}

// at returns element i, padded with zeros.
func (a *accessor) at(i int) [4]float64 { return a.four(i, 0) }

// four returns four numbers of element i, from its number first on.
func (a *accessor) four(i, first int) (element [4]float64) {
	from := &a.base
	if a.order != nil {
		i = int(a.order[i])
	}
	if n := a.sparseAt.count; n > 0 {
		k := sort.Search(n, func(k int) bool { return a.sparseAt.number(k, 0) >= float64(i) })
		if k < n && a.sparseAt.number(k, 0) == float64(i) {
			from, i = &a.sparseWith, k
		}
	}
	for j := range min(from.width, len(element)) {
		if element[j] = from.number(i, first+j); a.normalized && from.one != 0 {
			element[j] = max(element[j]/from.one, -1)
		}
	}
	return element
}

func toVec3(e [4]float64) geom.Vec3 { return geom.Vec3{X: e[0], Y: e[1], Z: e[2]} }
