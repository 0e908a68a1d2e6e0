package bake

// crackCells is the most samples in a row that a capsule passes over with no ground under them.
// That takes in every crack that is narrower than 6/7 of its radius, and none that it could fall into.
const crackCells = 2

// A deadEnd is a floor with no link in some direction.
type deadEnd struct {
	floor  int32
	column int
}

// coverCracks lays ground over the narrow gaps and grooves that cross one axis, such as those
// between planks or bevelled slabs. It reports whether there were any; the floors are then out of date.
func (b *baker) coverCracks(direction int) bool {
	before := len(b.fragments)
	for _, end := range b.deadEnds[direction] {
		b.coverCrack(end.floor, end.column, direction)
	}
	return len(b.fragments) > before
}

// coverCrack looks beyond a floor for one that could be stepped to, with nothing in the way.
func (b *baker) coverCrack(from int32, column, direction int) {
	stride, left := 1, gridCells-1-column%gridCells
	if direction == north {
		stride, left = gridCells, gridCells-1-column/gridCells
	}
	for width := 1; width <= min(crackCells, left-1); width++ {
		far := column + (width+1)*stride
		for to := b.first[far]; to < b.first[far+1]; to++ {
			z, farZ := b.floors[from].z, b.floors[to].z
			if !canStep(z, farZ, &b.headrooms[from], &b.headrooms[to], b.Step+stepSlack, b.Height) {
				continue
			}
			for c := column + stride; c < far; c += stride {
				if !b.hasHeadroom(c, max(z, farZ)) {
					return
				}
			}
			for c := column + stride; c < far; c += stride {
				b.fragments = addFragment(b.fragments, &b.lowest[c], min(z, farZ), min(z, farZ), true)
			}
			return
		}
	}
}

// hasHeadroom reports whether a column is empty from a height to the capsule's top.
func (b *baker) hasHeadroom(column int, z float64) bool {
	for at := b.lowest[column]; at != none; at = b.fragments[at].above {
		if f := &b.fragments[at]; f.high > z+stepSlack && f.low < z+b.Height {
			return false
		}
	}
	return true
}
