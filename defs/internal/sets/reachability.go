package sets

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/registry"
)

// edge is a way from some modes, or from any if there are none, to others.
type edge struct{ from, to []mover.ModeName }

// addTarget notes that what is being read may change to a mode.
func (c *Compiler) addTarget(mode mover.ModeName) {
	if slices.Contains(c.ModeNames, string(mode)) && !slices.Contains(c.owner.targets, mode) {
		c.owner.targets = append(c.owner.targets, mode)
	}
}

func (c *Compiler) addEdge(from []mover.ModeName) {
	c.edges = append(c.edges, edge{from, slices.Clone(c.owner.targets)})
}

func (e edge) leaves(mode mover.ModeName) bool {
	return (e.from == nil || slices.Contains(e.from, mode)) && slices.ContainsFunc(e.to, func(to mover.ModeName) bool { return to != mode })
}

// implicitModes are the modes that the tick and the built-in types change to by themselves.
var implicitModes = []mover.ModeName{mover.Walking, mover.Falling, mover.Swimming}

// lintReachability tells of the user's modes that nothing in the files enters or leaves.
func (c *Compiler) lintReachability() {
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
		case known && !slices.Contains(implicitModes, mover.ModeName(m.Type)) && !slices.ContainsFunc(c.edges, func(e edge) bool { return e.leaves(m.Name) }):
			c.problems.Warn(m.Pos, "nothing leads out of the mode %s; add a transition from it, or on_land, unless the game ends it", spelling.Quote(string(m.Name)))
		}
	}
}

// reachable counts the modes of built-in sets as reached, since games enter them by name, and those that mounting enters.
func (c *Compiler) reachable() map[mover.ModeName]bool {
	start := c.set.Modes[0].Name
	if slices.Contains(c.ModeNames, string(mover.Walking)) {
		start = mover.Walking
	}
	queue := append([]mover.ModeName{cmp.Or(c.b.StartMode, start)}, implicitModes...)
	for _, m := range c.set.Modes {
		if c.builtinModes[spelling.Fold(string(m.Name))] || m.Type == "seated" {
			queue = append(queue, m.Name)
		}
	}
	reached := map[mover.ModeName]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if mode := queue[0]; !reached[mode] {
			reached[mode] = true
			for _, e := range c.edges {
				if e.leaves(mode) {
					queue = append(queue, e.to...)
				}
			}
		}
	}
	return reached
}
