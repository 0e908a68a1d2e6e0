// Package draco unpacks triangle meshes in version 2.2 of the Draco bitstream, which is what
// glTF's KHR_draco_mesh_compression holds.
//
// It reads sequential and edgebreaker meshes, and steps over normals and texture coordinates.
// The data may come from anyone, and the result has the same bits on every machine.
package draco

import (
	"errors"
	"fmt"
)

// A Mesh is a list of triangles, three corners to each.
type Mesh struct {
	Corners int
	// Points numbers each corner's vertex as it was before packing. It is nil for an
	// edgebreaker mesh, which has lost that order.
	Points   []int32
	Vertices int // how many such numbers there are
	// Attributes holds those that were asked for, by id.
	Attributes map[int]Attribute
	Size       int // in bytes, of all that had to be unpacked
}

// An Attribute gives each corner some numbers.
type Attribute struct {
	Width  int
	Values []float32 // Width to an element
	Index  []int32   // of each corner's element
}

var errDamaged = errors.New("the Draco data is damaged; export the file again")

// ErrTooLarge is the fault of data that unpacks to more than there is room for.
var ErrTooLarge = errors.New("the Draco data unpacks to too much")

// What counts towards a mesh's size. A triangle counts again for each order in which attributes are listed.
const triangleBytes, numberBytes = 12, 4

// The ways to pack which corners meet.
const (
	sequential = iota
	edgebreaker
)

type decoder struct {
	reader
	mesh  Mesh
	room  int          // the most that its size may be
	table *cornerTable // of an edgebreaker mesh
	seams []bitCoder   // for each attribute that may have them
}

// Decode unpacks a mesh of at most maxTriangles and room bytes, and the attributes that have the ids.
func Decode(data []byte, maxTriangles, room int, ids ...int) (*Mesh, error) {
	const triangleMesh, hasMetadata = 1, 0x80
	d := &decoder{reader: reader{data: data}, room: room, mesh: Mesh{Attributes: map[int]Attribute{}}}
	header := d.take(11)
	switch {
	case d.err != nil || string(header[:5]) != "DRACO" || header[7] != triangleMesh || header[8] > edgebreaker:
		return nil, errDamaged
	case header[5] != 2 || header[6] != 2:
		return nil, fmt.Errorf("the data is in version %d.%d of Draco, and only 2.2 can be read; export the file again with a newer tool", header[5], header[6])
	}
	if header[10]&hasMetadata != 0 {
		d.skipMetadata()
	}
	if header[8] == sequential {
		d.readSequential(maxTriangles)
	} else {
		d.readEdgebreaker(maxTriangles)
	}
	if d.readAttributes(ids); d.err != nil {
		return nil, d.err
	}
	return &d.mesh, nil
}

func (d *decoder) skipMetadata() {
	for range d.count(len(d.data)) {
		d.varint()
		d.skipEntries(0)
	}
	d.skipEntries(0)
}

func (d *decoder) skipEntries(depth int) {
	const maxDepth = 32
	for range d.count(len(d.data)) {
		d.take(int(d.byte()))
		d.sized()
	}
	for range d.count(len(d.data)) {
		if d.take(int(d.byte())); d.require(depth < maxDepth) {
			d.skipEntries(depth + 1)
		}
	}
}

func (d *decoder) triangleCount(limit int) int {
	count := d.varint()
	if count > uint64(limit) {
		d.fail(fmt.Errorf("the Draco data claims %d triangles, where the file declares %d; export the file again", count, limit))
		return 0
	}
	if !d.grow(int(count), triangleBytes) {
		return 0
	}
	d.mesh.Corners = 3 * int(count)
	return int(count)
}

// grow counts things before they are unpacked, as a few bytes can stand for any number. It reports whether all is still well.
func (d *decoder) grow(count, size int) bool {
	if count > (d.room-d.mesh.Size)/size {
		d.fail(ErrTooLarge)
	}
	if d.err == nil {
		d.mesh.Size += count * size
	}
	return d.err == nil
}

func (d *decoder) readSequential(maxTriangles int) {
	const spareVertices = 1 << 16 // that no triangle uses
	corners := 3 * d.triangleCount(maxTriangles)
	d.mesh.Vertices = d.count(corners + spareVertices)
	if compressed := d.byte() == 0; compressed {
		d.mesh.Points = d.symbols(corners, 1)
		var last int32
		for i, step := range d.mesh.Points {
			last += step >> 1 * (1 - step&1*2)
			d.mesh.Points[i] = last
		}
	} else if d.require(corners <= len(d.data)) {
		d.mesh.Points = make([]int32, corners)
		for i := range d.mesh.Points {
			d.mesh.Points[i] = d.pointIndex()
		}
	}
	for _, point := range d.mesh.Points {
		d.require(point >= 0 && int(point) < d.mesh.Vertices)
	}
}

func (d *decoder) pointIndex() int32 {
	switch {
	case d.mesh.Vertices < 1<<8:
		return d.integer(1)
	case d.mesh.Vertices < 1<<16:
		return d.integer(2)
	case d.mesh.Vertices < 1<<21:
		return int32(d.count(d.mesh.Vertices))
	}
	return d.integer(4)
}
