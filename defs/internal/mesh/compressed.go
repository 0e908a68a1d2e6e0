package mesh

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/footwork-go/footwork/defs/internal/draco"
	"github.com/footwork-go/footwork/defs/internal/meshopt"
)

// What a file unpacks to is limited by its size, so that a small one is soon read or refused.
const (
	spareUnpacked   = 16 << 20 // bytes: half a million triangles, however well they pack
	unpackedPerByte = 256
)

// room returns how many more bytes the file may unpack to.
func (d *document) room() int {
	size := min(MaxFileBytes-d.bytesLeft, MaxFileBytes/unpackedPerByte)
	return min(spareUnpacked+unpackedPerByte*size, MaxFileBytes) - d.unpackedBytes
}

func (d *document) errNoRoom() error {
	limit := d.room() + d.unpackedBytes
	if limit == MaxFileBytes {
		return fmt.Errorf("it unpacks to over %d MB, the limit; export simpler meshes for collision", limit>>20)
	}
	return fmt.Errorf("it unpacks to over %d MB, the limit for so small a file; export simpler meshes for collision, or without compression", limit>>20)
}

// countUnpacked takes room for some bytes.
func (d *document) countUnpacked(size int) error {
	if size > d.room() {
		return d.errNoRoom()
	}
	d.unpackedBytes += size
	return nil
}

// countZeros takes room for the accessors that have no data, as each element of those is a zero.
func (d *document) countZeros(accessors ...*accessor) error {
	const elementBytes = 12
	size := 0
	for _, a := range accessors {
		if a != nil && a.base.data == nil {
			size += elementBytes * a.count
		}
	}
	return d.countUnpacked(size)
}

// A packedView is a buffer view that is compressed with meshopt.
type packedView struct {
	span
	meshopt.View
}

func (d *document) unpackView(packed *packedView, index int) ([]byte, error) {
	if data, ok := d.unpacked[index]; ok {
		return data, nil
	}
	data, err := d.bytesOf(packed.span, index)
	if err == nil {
		data, err = packed.Decode(data, d.room())
	}
	if errors.Is(err, meshopt.ErrTooLarge) {
		return nil, d.errNoRoom()
	} else if err != nil {
		return nil, err
	}
	d.unpacked[index] = data
	return data, d.countUnpacked(len(data))
}

type dracoExtension struct {
	BufferView int
	Attributes attributes
}

// unpackDraco gives a primitive accessors that have an element for each corner.
func (d *document) unpackDraco(p *primitive, def *gltfPrimitive) error {
	packed := def.Extensions.Draco
	if packed.Attributes.Position == nil {
		return errors.New("its Draco data names no POSITION; export the file again")
	}
	ids, accessors, declared := []int{*packed.Attributes.Position}, []**accessor{&p.positions}, []int{*def.Attributes.Position}
	for i, id := range packed.Attributes.skinning() {
		if id != nil && p.skinning[i] != nil {
			ids, accessors, declared = append(ids, *id), append(accessors, &p.skinning[i]), append(declared, *def.Attributes.skinning()[i])
		} else {
			p.skinning[i] = nil
		}
	}
	data, _, err := d.view(packed.BufferView)
	if err != nil {
		return err
	}
	m, err := draco.Decode(data, p.triangles, d.room(), ids...)
	if errors.Is(err, draco.ErrTooLarge) {
		return d.errNoRoom()
	} else if err != nil {
		return err
	}
	if err := d.countUnpacked(max(m.Size, len(data))); err != nil { // many primitives may name one view
		return err
	}
	p.mode, p.triangles, p.indices, p.reordered = modeList, m.Corners/3, nil, m.Points == nil
	for i, id := range ids {
		*accessors[i] = accessorOf(m.Attributes[id], d.Accessors[declared[i]])
	}
	for i, target := range p.targets {
		if target == nil {
			continue
		}
		byCorner := *target
		byCorner.order, p.targets[i] = m.Points, &byCorner
		p.reordered = p.reordered || m.Vertices > target.count
	}
	return nil
}

func accessorOf(a draco.Attribute, declared *gltfAccessor) *accessor {
	const size = 4
	data := make([]byte, 0, size*len(a.Values))
	for _, value := range a.Values {
		data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
	}
	return &accessor{count: len(a.Index), normalized: declared.Normalized, order: a.Index, base: column{
		data: data, stride: size * a.Width, size: size, width: a.Width, kind: typeFloat32, one: componentTypes[declared.ComponentType].one,
	}}
}
