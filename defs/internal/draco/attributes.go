package draco

import (
	"fmt"
	"math"
	"slices"
)

// How an attribute's values are stored.
const (
	plain = iota
	integers
	quantized
	normals
)

// Limits of what is unpacked to reach the attributes that are wanted.
const (
	maxAttributes = 32
	maxWidth      = 4
)

// typeSizes gives the bytes of each type of number: integers, signed and then unsigned, and float32.
var typeSizes = map[byte]int{1: 1, 2: 1, 3: 2, 4: 2, 5: 4, 6: 4, typeFloat: 4}

const typeFloat = 9

type attribute struct {
	id, width         int
	dataType, storage byte
	wanted            bool
	values            []int32 // of a plain float, its bits
}

// A group is attributes whose values are listed in one order.
type group struct {
	seams              int // which of the mesh's, if hasSeams
	hasSeams, byDegree bool
	attributes         []attribute
}

// readAttributes stops once it has those that are wanted. Positions come first in nearly every file.
func (d *decoder) readAttributes(ids []int) {
	missing := func(id int) bool { return d.mesh.Attributes[id].Width == 0 }
	for _, g := range d.readGroups(ids) {
		if d.err == nil && slices.ContainsFunc(ids, missing) {
			d.readGroup(g)
		}
	}
	if i := slices.IndexFunc(ids, missing); i >= 0 {
		d.fail(fmt.Errorf("the Draco data has no attribute %d; export the file again", ids[i]))
	}
}

func (d *decoder) readGroups(ids []int) []group {
	groups, room := make([]group, d.byte()), maxAttributes
	for i := 0; i < len(groups) && d.table != nil; i++ {
		g := group{seams: int(d.byte()), hasSeams: d.byte() != 0, byDegree: d.byte() != 0}
		d.require(!g.hasSeams || g.seams < len(d.seams))
		groups[i] = g
	}
	for i := range groups {
		list := make([]attribute, d.count(room))
		for k := range list {
			d.byte() // what it means, which glTF says too
			a := attribute{dataType: d.byte(), width: int(d.byte())}
			d.byte() // whether it is normalized, likewise
			a.id = d.count(math.MaxInt32)
			a.wanted = slices.Contains(ids, a.id)
			d.require(a.width > 0 && a.width <= maxWidth && typeSizes[a.dataType] > 0)
			list[k] = a
		}
		for k := range list {
			list[k].storage = d.byte()
			d.require(list[k].storage < normals || list[k].storage == normals && !list[k].wanted)
		}
		d.require(len(list) > 0)
		groups[i].attributes, room = list, room-len(list)
	}
	return groups
}

func (d *decoder) readGroup(g group) {
	count, index := d.mesh.Vertices, d.mesh.Points
	var order *traversal
	if table := d.table; table != nil {
		if !d.grow(d.mesh.Corners/3, triangleBytes) {
			return
		}
		if g.hasSeams {
			table = table.cut(d.seams[g.seams])
		}
		order = table.traverse(g.byDegree)
		count = len(order.corners)
	}
	for i := range g.attributes {
		a := &g.attributes[i]
		if !d.grow(count, a.width*numberBytes) {
			return
		}
		if a.storage == plain {
			a.values = d.plainValues(count*a.width, typeSizes[a.dataType])
		} else {
			a.values = d.predictedValues(a, count, order)
		}
		if !a.wanted {
			a.values = nil
		}
	}
	for _, a := range g.attributes {
		if values := d.restore(a); a.wanted && d.err == nil {
			if index == nil && order != nil {
				index = order.index()
			}
			d.mesh.Attributes[a.id] = Attribute{a.width, values, index}
		}
	}
}

func (d *decoder) plainValues(count, size int) []int32 {
	if !d.require(size > 0 && size <= 4 && count <= len(d.data)/size) {
		return nil
	}
	values := make([]int32, count)
	for i := range values {
		values[i] = d.integer(size)
	}
	return values
}

// restore reads what turns an attribute's integers into its numbers, and does so.
func (d *decoder) restore(a attribute) (values []float32) {
	switch a.storage {
	case normals:
		d.byte()
	case quantized:
		var least [maxWidth]float32
		for i := range a.width {
			least[i] = d.float()
		}
		span, bits := d.float(), d.byte()
		if !d.require(bits >= 1 && bits <= 30) {
			return nil
		}
		values = make([]float32, len(a.values))
		step := span / float32(int32(1)<<bits-1)
		for i, v := range a.values {
			values[i] = float32(float32(v)*step) + least[i%a.width]
		}
	default:
		if d.err != nil {
			return nil
		}
		values = make([]float32, len(a.values))
		spare := 32 - 8*typeSizes[a.dataType]
		for i, v := range a.values {
			switch {
			case a.dataType == typeFloat:
				values[i] = math.Float32frombits(uint32(v))
			case a.dataType%2 == 1:
				values[i] = float32(v << spare >> spare)
			default:
				values[i] = float32(uint32(v))
			}
		}
	}
	return values
}
