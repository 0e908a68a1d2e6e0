package mesh

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/footwork-go/footwork/defs/internal/draco"
	"github.com/footwork-go/footwork/defs/internal/meshopt"
)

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
		data, err = packed.Decode(data, d.unpackedLeft)
	}
	if err != nil {
		return nil, err
	}
	d.unpacked[index], d.unpackedLeft = data, d.unpackedLeft-len(data)
	return data, nil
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
	m, err := draco.Decode(data, p.triangles, ids...)
	if err != nil {
		return err
	}
	const vertexBytes = 8 // many primitives may name one view, whose vertices need not be in any triangle
	if d.unpackedLeft -= len(data) + vertexBytes*m.Vertices; d.unpackedLeft < 0 {
		return fmt.Errorf("its Draco data comes to over %d MB, the limit; export simpler meshes for collision", MaxFileBytes>>20)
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
