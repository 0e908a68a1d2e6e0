package world

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/grid"
	"github.com/footwork-go/footwork/mover/world/internal/bvh"
)

// kind sorts bodies by the queries that look at them.
type kind int

const (
	stillSolids kind = iota
	movingSolids
	customs
	volumes
	lines
	kindCount
)

func (p *preparedPiece) kind() kind {
	switch {
	case p.Custom != nil:
		return customs
	case p.Region != nil:
		return volumes
	case p.Mesh == nil:
		return lines
	case p.moves():
		return movingSolids
	}
	return stillSolids
}

// maxUnindexed is how many bodies may be added before the trees are built again.
const maxUnindexed = 32

// group finds the bodies of one kind, as slots of World.bodies.
type group struct {
	count     int
	tree      bvh.Tree
	slots     []int32   // in the tree's order; never changed once built
	posed     []int32   // in rising order; likewise never changed
	posedGrid grid.Grid // by their places in that list
	unindexed []int32   // in rising order: custom or lately added
	rigid     int       // how many are in the world's grid instead
}

// reindex builds every group anew.
func (w *World) reindex() {
	w.groups, w.indexed = [kindCount]group{}, len(w.bodies)
	var boxes [kindCount][]geom.Box
	var slots [kindCount][]int32
	for slot := range w.bodies {
		b := &w.bodies[slot]
		k := b.kind()
		g := &w.groups[k]
		g.count++
		switch {
		case b.IsBody():
			g.rigid++
		case b.Motion.Posed:
			g.posed = append(g.posed, int32(slot))
		case k == customs:
			g.unindexed = append(g.unindexed, int32(slot))
		default:
			boxes[k], slots[k] = append(boxes[k], b.travelBounds), append(slots[k], int32(slot))
		}
	}
	for k := range w.groups {
		g := &w.groups[k]
		g.tree, g.slots = bvh.BuildBoxes(boxes[k])
		for i, place := range g.slots {
			g.slots[i] = slots[k][place]
		}
	}
	w.rigids.count = w.groups[movingSolids].rigid
	w.fillGrids()
}

func (w *World) fillGrids() {
	w.fillRigidGrid()
	for k := range w.groups {
		g := &w.groups[k]
		if g.posedGrid = (grid.Grid{}); len(g.posed) > 0 {
			g.posedGrid.Reset(len(g.posed))
		}
		for i, slot := range g.posed {
			g.posedGrid.Set(int32(i), w.bodies[slot].travelBounds)
		}
	}
}

// indexPosed follows a change of a posed body's travel bounds.
func (w *World) indexPosed(slot int) {
	b := &w.bodies[slot]
	g := &w.groups[b.kind()]
	if i, found := slices.BinarySearch(g.posed, int32(slot)); found && *g.posedGrid.Box(int32(i)) != b.travelBounds {
		g.posedGrid.Set(int32(i), b.travelBounds)
		w.boundsVersion++
	}
}

// reindexFrom mends the groups after bodies were inserted or deleted at slot or later.
func (w *World) reindexFrom(slot int) {
	w.layoutVersion++
	if slot < w.indexed || len(w.bodies)-w.indexed > maxUnindexed {
		w.reindex()
		return
	}
	for k := range w.groups {
		g := &w.groups[k]
		kept, _ := slices.BinarySearch(g.unindexed, int32(w.indexed))
		g.unindexed, g.count = g.unindexed[:kept], len(g.slots)+len(g.posed)+g.rigid+kept
	}
	w.rigids.count = w.groups[movingSolids].rigid
	for slot := w.indexed; slot < len(w.bodies); slot++ {
		g := &w.groups[w.bodies[slot].kind()]
		g.unindexed, g.count = append(g.unindexed, int32(slot)), g.count+1
		if w.bodies[slot].IsBody() {
			w.rigids.count++
		}
	}
}

// bodiesNear returns the slots of the bodies of a kind whose travel bounds overlap the box, in the order
// of their ids, whether or not they exist at the view's time. The list lasts until the next call.
func (v *View) bodiesNear(k kind, box *geom.Box) []int32 {
	found := v.slots[:0]
	if v.world.groups[k].rigid > 0 {
		found = v.world.rigidGrid.Search(box, found)
	}
	return v.addUngridded(found, k, box)
}

// addUngridded finishes the list of bodiesNear with the bodies that are not in the grid of rigid bodies.
func (v *View) addUngridded(found []int32, k kind, box *geom.Box) []int32 {
	w := v.world
	g := &w.groups[k]
	v.leaves = g.tree.Search(box, v.leaves[:0])
	for _, leaf := range v.leaves {
		first, end := leaf.Range()
		found = w.appendOverlapping(found, g.slots[first:end], box)
	}
	if len(g.posed) > 0 {
		v.places = g.posedGrid.Search(box, v.places)
		for _, i := range v.places {
			found = append(found, g.posed[i])
		}
	}
	found = w.appendOverlapping(found, g.unindexed, box)
	if len(found) > 1 {
		slices.Sort(found)
	}
	v.slots = found
	return found
}

func (w *World) appendOverlapping(into, slots []int32, box *geom.Box) []int32 {
	for _, slot := range slots {
		if grid.Overlap(&w.bodies[slot].travelBounds, box) {
			into = append(into, slot)
		}
	}
	return into
}
