package draco

// A corner is three times the number of its triangle, plus 0, 1 or 2.
type corner int32

const none corner = -1

func (c corner) next() corner {
	if c%3 == 2 {
		return c - 2
	}
	return c + 1
}

func (c corner) previous() corner {
	if c%3 == 0 {
		return c + 2
	}
	return c - 1
}

// A cornerTable says which triangles meet. A vertex is a fan of corners that are joined by edges.
type cornerTable struct {
	opposite []corner // the corner beyond the edge that each one faces
	fans     []corner // a forest; a root holds minus the size of its fan, or at last the complement of its number
}

func newCornerTable(corners int) *cornerTable {
	return &cornerTable{make([]corner, 0, corners), make([]corner, 0, corners)}
}

func (t *cornerTable) addTriangle() corner {
	t.opposite, t.fans = append(t.opposite, none, none, none), append(t.fans, -1, -1, -1)
	return corner(len(t.opposite) - 3)
}

// join makes one edge of those that two corners face, and reports whether both were open.
func (t *cornerTable) join(a, b corner) bool {
	if a == b || t.opposite[a] != none || t.opposite[b] != none {
		return false
	}
	t.opposite[a], t.opposite[b] = b, a
	t.merge(a.next(), b.previous())
	t.merge(a.previous(), b.next())
	return true
}

func (t *cornerTable) merge(a, b corner) {
	if a, b = t.vertex(a), t.vertex(b); a == b {
		return
	}
	if t.fans[a] > t.fans[b] {
		a, b = b, a
	}
	t.fans[a], t.fans[b] = t.fans[a]+t.fans[b], a
}

// vertex returns the corner that stands for all of a fan.
func (t *cornerTable) vertex(c corner) corner {
	for t.fans[c] >= 0 {
		c = t.fans[c]
	}
	return c
}

// numberVertices ends the joining, and returns how many there are.
func (t *cornerTable) numberVertices() (count int) {
	for c, parent := range t.fans {
		if parent < 0 {
			t.fans[c] = ^corner(count)
			count++
		}
	}
	return count
}

func (t *cornerTable) number(c corner) int { return int(^t.fans[t.vertex(c)]) }

// valence counts the edges at a vertex whose fan is open.
func (t *cornerTable) valence(c corner) int { return 1 - int(t.fans[t.vertex(c)]) }

// swing returns the next corner round a vertex, in the direction of step.
func (t *cornerTable) swing(c corner, step func(corner) corner) corner {
	if beyond := t.opposite[step(c)]; beyond != none {
		return step(beyond)
	}
	return none
}

// nextOpen goes round one end of the open edge that a corner faces, to the corner that faces the other open edge there.
func (t *cornerTable) nextOpen(c corner, step func(corner) corner) corner {
	for c = step(c); t.opposite[c] != none; {
		c = step(t.opposite[c])
	}
	return c
}

// cut returns the table without the edges that are seams.
func (t *cornerTable) cut(seams bitCoder) *cornerTable {
	cut := newCornerTable(len(t.opposite))
	for range len(t.opposite) / 3 {
		cut.addTriangle()
	}
	for c, beyond := range t.opposite {
		if beyond > corner(c) && !seams.next() {
			cut.join(corner(c), beyond)
		}
	}
	return cut
}
