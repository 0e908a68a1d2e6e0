package physics

// islands groups the awake bodies that touch, are joined, or drive on each other.
type islands struct {
	bodies, joints, drives grouping
}

// grouping is items in the order of their groups.
type grouping struct {
	items, ends []int32
}

// sort groups n items, and keeps their order within a group.
func (g *grouping) sort(groups, n int, at func(i int) (group, item int32)) {
	g.items, g.ends = resized(g.items, n), resized(g.ends, groups)
	clear(g.ends)
	for i := range n {
		group, _ := at(i)
		g.ends[group]++
	}
	total := int32(0)
	for i, size := range g.ends {
		g.ends[i], total = total, total+size
	}
	for i := range n {
		group, item := at(i)
		g.items[g.ends[group]] = item
		g.ends[group]++
	}
}

func (g *grouping) group(i int) []int32 {
	if i == 0 {
		return g.items[:g.ends[0]]
	}
	return g.items[g.ends[i-1]:g.ends[i]]
}

// root returns the lowest slot of those that a body has been united with.
func (e *builtin) root(slot int32) int32 {
	for w := &e.work[slot]; w.parent != slot; w = &e.work[slot] {
		w.parent = e.work[w.parent].parent
		slot = w.parent
	}
	return slot
}

func (e *builtin) unite(slot, other int32) {
	if other != noSlot {
		a, b := e.root(slot), e.root(other)
		e.work[max(a, b)].parent = min(a, b)
	}
}

// findIslands returns how many there are.
func (e *builtin) findIslands() (n int) {
	for i := range e.contacts {
		e.unite(e.contacts[i].body, e.contacts[i].other)
	}
	for _, i := range e.awakeJoints {
		e.unite(e.joints[i].body, e.joints[i].other)
	}
	for _, d := range e.drives {
		e.unite(d.driven(), d.ground)
	}
	for _, slot := range e.awake {
		if root := e.root(slot); root == slot {
			e.work[slot].island = int32(n)
			n++
		} else {
			e.work[slot].island = e.work[root].island
		}
	}
	e.islands.bodies.sort(n, len(e.awake), func(i int) (int32, int32) { return e.work[e.awake[i]].island, e.awake[i] })
	e.islands.joints.sort(n, len(e.awakeJoints), func(i int) (int32, int32) {
		return e.work[e.joints[e.awakeJoints[i]].body].island, e.awakeJoints[i]
	})
	e.islands.drives.sort(n, len(e.drives), func(i int) (int32, int32) { return e.work[e.drives[i].driven()].island, int32(i) })
	return n
}
