package draco

// How a triangle joins those that were read before it, by the letters of the Edgebreaker algorithm.
const (
	symbolC = iota // it closes the fan of a vertex
	symbolS        // it joins two strips
	symbolL        // it adds a vertex on the left
	symbolR        // or on the right
	symbolE        // it begins a strip
)

// A split is an edge that a later symbolS joins, round a handle or a hole.
type split struct {
	source, target int // triangles, in the order of reading
	right          bool
}

// The valences that each have a list of symbols.
const minValence, maxValence = 2, 7

// edgebreakerReader gives the symbols, which are either plain bits or sorted by the valence of a vertex.
type edgebreakerReader struct {
	*decoder
	byValence bool
	bits      bitReader
	lists     [maxValence - minValence + 1][]int32
	active    []corner // each faces the open edge of a strip
}

func (d *decoder) readEdgebreaker(maxTriangles int) {
	const standard, valence = 0, 2
	method := d.byte()
	d.require(method == standard || method == valence)
	d.varint() // the vertices, which follow from the triangles
	triangles := d.triangleCount(maxTriangles)
	d.seams, d.table = make([]bitCoder, d.byte()), newCornerTable(d.mesh.Corners)
	count := d.count(triangles)
	d.varint() // how many are symbolS
	splits := d.readSplits(count)
	r := edgebreakerReader{decoder: d, byValence: method == valence}
	if !r.byValence {
		r.bits.data = d.sized()
		d.require(count <= 8*len(r.bits.data))
	}
	closed := d.bitCoder()
	for i := range d.seams {
		d.seams[i] = d.bitCoder()
	}
	for i, left := 0, count; r.byValence && i < len(r.lists); i++ {
		r.lists[i] = d.symbols(d.count(left), 1)
		left -= len(r.lists[i])
	}
	r.readStrips(count, splits)
	for i := len(r.active) - 1; i >= 0 && d.require(len(d.table.opposite) <= d.mesh.Corners); i-- {
		if closed.next() {
			r.closeHole(r.active[i])
		}
	}
	d.require(len(d.table.opposite) == d.mesh.Corners)
}

// readSplits returns them with the first source last.
func (d *decoder) readSplits(symbols int) []split {
	splits := make([]split, d.count(min(symbols, len(d.data)/2)))
	source := 0 // in the order of writing, which is the reverse
	for i := range splits {
		source += d.count(symbols - source)
		splits[i].source = symbols - 1 - source
		splits[i].target = splits[i].source + d.count(source)
	}
	sides := bitReader{data: d.take((len(splits) + 7) / 8)}
	for i := range splits {
		splits[i].right = sides.read(1) == 1
	}
	return splits
}

func (r *edgebreakerReader) readStrips(count int, splits []split) {
	waiting := map[int]corner{} // by target
	for i := 0; i < count && r.err == nil; i++ {
		symbol, c := r.nextSymbol(), r.table.addTriangle()
		if symbol == symbolS {
			r.require(r.table.join(c+1, r.pop(c+1)))
			if edge, ok := waiting[i]; ok {
				r.active = append(r.active, edge)
			}
		}
		r.require(r.attach(symbol, c))
		r.active = append(r.active, c)
		for ; len(splits) > 0 && splits[len(splits)-1].source == i; splits = splits[:len(splits)-1] {
			if s := splits[len(splits)-1]; s.right {
				waiting[s.target] = c.next()
			} else {
				waiting[s.target] = c.previous()
			}
		}
	}
}

// attach joins a new triangle to the newest strip.
func (r *edgebreakerReader) attach(symbol int32, c corner) bool {
	switch t := r.table; symbol {
	case symbolC:
		a := r.pop(c + 1)
		if t.opposite[a] != none {
			return false
		}
		b := t.nextOpen(a, corner.previous)
		return t.join(c+1, a) && t.join(c+2, b)
	case symbolL:
		return t.join(c+1, r.pop(c+1))
	case symbolR, symbolS:
		return t.join(c+2, r.pop(c+2))
	}
	return symbol == symbolE
}

// pop takes the newest strip's corner. If there is none, the data is damaged and it returns the fallback.
func (r *edgebreakerReader) pop(fallback corner) corner {
	if !r.require(len(r.active) > 0) {
		return fallback
	}
	c := r.active[len(r.active)-1]
	r.active = r.active[:len(r.active)-1]
	return c
}

func (r *edgebreakerReader) nextSymbol() int32 {
	switch {
	case !r.byValence && r.bits.read(1) == 0:
		return symbolC
	case !r.byValence:
		return symbolS + r.bits.read(2)
	case len(r.active) == 0:
		return symbolE
	}
	list := &r.lists[min(r.table.valence(r.active[len(r.active)-1].next()), maxValence)-minValence]
	if !r.require(len(*list) > 0) {
		return symbolE
	}
	symbol := (*list)[len(*list)-1]
	*list = (*list)[:len(*list)-1]
	return symbol
}

// closeHole adds the last triangle of a part that was begun away from any border.
func (r *edgebreakerReader) closeHole(a corner) {
	if t := r.table; r.require(t.opposite[a] == none) {
		b, c, last := t.nextOpen(a, corner.previous), t.nextOpen(a, corner.next), t.addTriangle()
		r.require(t.join(last, a) && t.join(last+1, b) && t.join(last+2, c))
	}
}
