package world

import "slices"

// forgotten counts the removed bodies that no history needs. They keep their slots until there are many, since
// taking one out moves the rest, and every tree must then be built again.
type forgotten struct {
	count  int
	weight int // the count, and more for large meshes, whose memory they hold
	lowest BodyID
}

func (w *World) forget(b *body) {
	const trianglesPerBody = 100
	f := &w.forgotten
	b.forgotten, b.removed = true, interval{minTime, minTime}
	if f.count++; f.count == 1 || b.id < f.lowest {
		f.lowest = b.id
	}
	if f.weight++; b.Mesh != nil {
		f.weight += b.Mesh.Len() / trianglesPerBody
	}
	if b.IsBody() {
		w.rigids.forgotten++
	}
	w.layoutVersion++
}

func (w *World) dropForgotten() {
	first, _ := w.slotOf(w.forgotten.lowest)
	w.bodies = slices.DeleteFunc(w.bodies, func(b body) bool { return b.forgotten })
	w.forgotten, w.rigids.forgotten = forgotten{}, 0
	w.reindexFrom(first)
}
