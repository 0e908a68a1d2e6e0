package draco

import "slices"

// A traversal is the order in which an edgebreaker mesh lists the values of its vertices.
type traversal struct {
	*cornerTable
	corners []corner // at which each vertex was reached
	places  []int32  // of each vertex in that list
	done    []bool   // triangles
}

// traverse goes over the triangles depth first, or else to the vertices that can best be predicted.
func (t *cornerTable) traverse(byDegree bool) *traversal {
	vertices := t.numberVertices()
	w := &traversal{cornerTable: t, corners: make([]corner, 0, vertices), places: slices.Repeat([]int32{-1}, vertices), done: make([]bool, len(t.opposite)/3)}
	walk := w.depthFirst
	if byDegree {
		walk = w.bestFirst
	}
	from := walk()
	for c := corner(0); int(c) < len(t.opposite); c += 3 {
		if w.isNew(c) {
			w.reach(c.next())
			w.reach(c.previous())
			from(c)
		}
	}
	return w
}

func (w *traversal) place(c corner) int { return int(w.places[w.number(c)]) }

// index returns the place of each corner's vertex.
func (w *traversal) index() []int32 {
	index := make([]int32, len(w.opposite))
	for c := range index {
		index[c] = int32(w.place(corner(c)))
	}
	return index
}

// reach lists a corner's vertex, and reports whether it had yet to be.
func (w *traversal) reach(c corner) bool {
	place := &w.places[w.number(c)]
	if *place >= 0 {
		return false
	}
	*place, w.corners = int32(len(w.corners)), append(w.corners, c)
	return true
}

func (w *traversal) isNew(c corner) bool { return c != none && !w.done[c/3] }

func (w *traversal) depthFirst() func(corner) {
	onBorder := make([]bool, len(w.places))
	for c, beyond := range w.opposite {
		if beyond == none {
			onBorder[w.number(corner(c).next())] = true
		}
	}
	var stack []corner
	return func(c corner) {
		for stack = append(stack, c); len(stack) > 0; {
			if c, stack = stack[len(stack)-1], stack[:len(stack)-1]; !w.isNew(c) {
				continue
			}
			w.done[c/3] = true
			if inside := w.reach(c) && !onBorder[w.number(c)]; !inside && w.isNew(w.opposite[c.previous()]) {
				stack = append(stack, w.opposite[c.previous()])
			}
			stack = append(stack, w.opposite[c.next()])
		}
	}
}

// bestFirst takes triangles that add no vertex, then those whose new vertex has been seen from another side, then the rest.
func (w *traversal) bestFirst() func(corner) {
	seen := make([]bool, len(w.places))
	var stacks [3][]corner
	offer := func(c corner) {
		if !w.isNew(c) {
			return
		}
		rank, v := 0, w.number(c)
		if w.places[v] < 0 {
			if rank = 2; seen[v] {
				rank = 1
			}
			seen[v] = true
		}
		stacks[rank] = append(stacks[rank], c)
	}
	return func(c corner) {
		stacks[0] = append(stacks[0], c)
		for rank := 0; rank < len(stacks); rank++ {
			last := len(stacks[rank]) - 1
			if last < 0 {
				continue
			}
			if c, stacks[rank] = stacks[rank][last], stacks[rank][:last]; w.isNew(c) {
				w.done[c/3] = true
				w.reach(c)
				offer(w.opposite[c.previous()])
				offer(w.opposite[c.next()])
			}
			rank = -1
		}
	}
}
