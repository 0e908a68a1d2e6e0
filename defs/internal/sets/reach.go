package sets

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/registry"
)

// link is a way from some modes, or from any if there are none, to others.
type link struct{ from, to []mover.ModeName }

// leadTo notes that what is being read may change to a mode.
func (c *Compiler) leadTo(mode mover.ModeName) {
	if slices.Contains(c.ModeNames, string(mode)) && !slices.Contains(c.owner.leadsTo, mode) {
		c.owner.leadsTo = append(c.owner.leadsTo, mode)
	}
}

func (c *Compiler) link(from []mover.ModeName) {
	c.links = append(c.links, link{from, slices.Clone(c.owner.leadsTo)})
}

func (l link) leaves(mode mover.ModeName) bool {
	return (l.from == nil || slices.Contains(l.from, mode)) && slices.ContainsFunc(l.to, func(to mover.ModeName) bool { return to != mode })
}

// usual are the modes that the tick and the built-in types change to by themselves.
var usual = []mover.ModeName{mover.Walking, mover.Falling, mover.Swimming}

// warnOfDeadEnds tells of the user's modes that nothing in the files enters or leaves.
func (c *Compiler) warnOfDeadEnds() {
	if len(c.set.Modes) < 2 {
		return
	}
	reached := c.reachable()
	for _, m := range c.set.Modes {
		_, known := c.Builtin.Find(registry.RoleMode, m.Type)
		switch {
		case c.builtinModes[spelling.Fold(string(m.Name))]:
		case !reached[m.Name]:
			c.problems.Warn(m.Pos, "nothing leads to the mode %s; add a transition to it, unless the game sets it", spelling.Quote(string(m.Name)))
		case known && !slices.Contains(usual, mover.ModeName(m.Type)) && !slices.ContainsFunc(c.links, func(l link) bool { return l.leaves(m.Name) }):
			c.problems.Warn(m.Pos, "nothing leads out of the mode %s; add a transition from it, or on_land, unless the game ends it", spelling.Quote(string(m.Name)))
		}
	}
}

// reachable counts the modes of built-in sets as reached, since games enter them by name.
func (c *Compiler) reachable() map[mover.ModeName]bool {
	start := c.set.Modes[0].Name
	if slices.Contains(c.ModeNames, string(mover.Walking)) {
		start = mover.Walking
	}
	queue := append([]mover.ModeName{cmp.Or(c.b.StartMode, start)}, usual...)
	for _, m := range c.set.Modes {
		if c.builtinModes[spelling.Fold(string(m.Name))] {
			queue = append(queue, m.Name)
		}
	}
	reached := map[mover.ModeName]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if mode := queue[0]; !reached[mode] {
			reached[mode] = true
			for _, l := range c.links {
				if l.leaves(mode) {
					queue = append(queue, l.to...)
				}
			}
		}
	}
	return reached
}
