package mover

import (
	"maps"
	"slices"
	"weak"
)

// maxRecentlyDeparted is how many characters keep their held input while they are away.
const maxRecentlyDeparted = 256

// departed finds the Components of characters that have left, for when a rollback brings
// them back. All but the latest are kept only for as long as the game holds them.
type departed struct {
	recent  []*Component // oldest first
	older   map[ID]weak.Pointer[Component]
	sweepAt int // the size of older at which those that were collected are dropped
}

func (d *departed) add(c *Component) {
	c.events = nil
	if d.recent = append(d.recent, c); len(d.recent) <= maxRecentlyDeparted {
		return
	}
	oldest := d.recent[0]
	d.recent = slices.Delete(d.recent, 0, 1)
	oldest.controls = controls{} // as a new one has, so that no result depends on the collector
	if d.older == nil {
		d.older = map[ID]weak.Pointer[Component]{}
	}
	if d.older[oldest.id] = weak.Make(oldest); len(d.older) > d.sweepAt {
		maps.DeleteFunc(d.older, func(_ ID, p weak.Pointer[Component]) bool { return p.Value() == nil })
		d.sweepAt = 2*len(d.older) + maxRecentlyDeparted
	}
}

// take returns the Component that had an id, or nil.
func (d *departed) take(id ID) *Component {
	c := d.older[id].Value()
	delete(d.older, id)
	if i := slices.IndexFunc(d.recent, func(c *Component) bool { return c.id == id }); i >= 0 {
		c = d.recent[i]
		d.recent = slices.Delete(d.recent, i, i+1)
	}
	return c
}

// componentFor returns the Component for a character that is not in the Sim.
func (sim *Sim) componentFor(id ID) *Component {
	if c := sim.departed.take(id); c != nil {
		return c
	}
	return &Component{sim: sim, actor: actor{id: id}}
}
