package reach

import (
	"math/rand/v2"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// maxCells caps the memory of a search. Past it, known cells still get cheaper ways.
const maxCells = 2_000_000

// cell is a patch of the level, and a rough way of being in it. The search keeps one node for each.
type cell struct {
	kind
	x, y    int32
	presses uint8
	rising  bool
	edge    uint8 // the way that it is about to run off, in eighths of a turn from 1; or 0
	pieceAt [3]int32
}

// kind is what cells have in common that offer the same chances. Rare kinds, such as a ladder or a
// high ledge, are tried as often as the open floor.
type kind struct {
	mode     mover.ModeName
	z        int32
	grounded bool
	piece    world.BodyID // the moving one that is nearest, if any is near
}

// visit is a node in a cell.
type visit struct {
	cell cell
	node *node
}

type entry struct {
	node  *node
	tries int
}

// group is the entries of one kind.
type group struct {
	entries []*entry
	tries   int
}

// archive holds the cheapest known node of each cell.
type archive struct {
	cells   map[cell]*entry
	all     []*entry
	ground  []*entry // one for each patch that it has stood on
	kinds   map[kind]*group
	falling []*group
	others  []*group
	patches map[[3]int32]bool
}

func newArchive(root *node) *archive {
	a := &archive{cells: map[cell]*entry{}, kinds: map[kind]*group{}, patches: map[[3]int32]bool{}}
	a.add(visit{node: root})
	return a
}

func (a *archive) wants(c cell, cost int) bool {
	if known := a.cells[c]; known != nil {
		return cost < known.node.cost
	}
	return len(a.all) < maxCells
}

func (a *archive) add(v visit) {
	if !a.wants(v.cell, v.node.cost) {
		return
	}
	if known := a.cells[v.cell]; known != nil {
		known.node = v.node
		return
	}
	e := &entry{node: v.node}
	g := a.groupOf(v.cell.kind)
	a.cells[v.cell], a.all, g.entries = e, append(a.all, e), append(g.entries, e)
	if patch := [3]int32{v.cell.x, v.cell.y, v.cell.z}; v.cell.grounded && !a.patches[patch] {
		a.patches[patch], a.ground = true, append(a.ground, e)
	}
}

func (a *archive) groupOf(k kind) *group {
	if a.kinds[k] == nil {
		if a.kinds[k] = new(group); k.mode == mover.Falling {
			a.falling = append(a.falling, a.kinds[k])
		} else {
			a.others = append(a.others, a.kinds[k])
		}
	}
	return a.kinds[k]
}

// tournament returns, of some entries that are drawn, the node of the one with the lowest score.
func tournament(size int, draw func() *entry, score func(*entry) float64) *node {
	best := draw()
	for least := score(best); size > 1; size-- {
		if e := draw(); score(e) < least {
			best, least = e, score(e)
		}
	}
	best.tries++
	return best.node
}

func fewestTries(e *entry) float64 { return float64(e.tries) }

// pickGround prefers ground that is new, since that lies at the edge of what is known.
func (a *archive) pickGround(rng *rand.Rand) *node {
	if len(a.ground) == 0 {
		return a.pickRare(rng)
	}
	newest := a.ground[len(a.ground)-1-(len(a.ground)-1)>>rng.IntN(8):]
	return tournament(4, func() *entry { return newest[rng.IntN(len(newest))] }, fewestTries)
}

// anyKind seldom chooses a fall. There are many kinds of those, and little can be done in them.
func (a *archive) anyKind(rng *rand.Rand) *group {
	groups := a.others
	if len(a.falling) > 0 && rng.IntN(4) == 0 {
		groups = a.falling
	}
	return groups[rng.IntN(len(groups))]
}

// pickRare gives each kind a chance, and more to those that have been tried little.
func (a *archive) pickRare(rng *rand.Rand) *node {
	g := a.anyKind(rng)
	if other := a.anyKind(rng); other.tries < g.tries {
		g = other
	}
	g.tries++
	return tournament(3, func() *entry { return g.entries[rng.IntN(len(g.entries))] }, fewestTries)
}

// pickNear prefers nodes from which a point looks easy: near it, and not under it. Each try makes
// a node seem farther, so that a dead end does not hold the search.
func (a *archive) pickNear(rng *rand.Rand, point geom.Vec3, width float64) *node {
	const climb = 5 // how many times as hard it is to go up as along
	return tournament(8<<rng.IntN(6), func() *entry {
		entries := a.all
		if rng.IntN(2) == 0 {
			entries = a.anyKind(rng).entries
		}
		return entries[rng.IntN(len(entries))]
	}, func(e *entry) float64 {
		way := point.Sub(e.node.feet)
		way.Z = max(geom.Mul(way.Z, climb), -way.Z)
		return way.Len() + geom.Mul(float64(e.tries), width)
	})
}
