package nav

import (
	"fmt"
	"math"
	"math/bits"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// The limits of costs.
const (
	MinCost, MaxCost = 0.01, 1000
	MaxCostTags      = 30 // among a crowd's agents
)

// SetCost says what each cm of the agent's way counts as on a floor or in a volume with a tag, or on a link
// of that kind or name. All costs start as 1. Where tags meet, theirs are multiplied. An infinite cost forbids.
func (a *Agent) SetCost(tag string, cost float64) error {
	c := a.crowd
	i := slices.Index(c.tags, world.TagOf(tag))
	switch {
	case tag == "":
		return fmt.Errorf("nav: the cost %g needs a tag", cost)
	case !(cost >= MinCost && cost <= MaxCost) && !math.IsInf(cost, 1):
		return fmt.Errorf("nav: the cost of %q is %g, but must be from %g to %d, or infinite", tag, cost, MinCost, MaxCost)
	case i < 0 && len(c.tags) == MaxCostTags:
		return fmt.Errorf("nav: %q would be one more than the %d tags that a crowd can have costs for", tag, MaxCostTags)
	case i < 0:
		i, c.tags = len(c.tags), append(c.tags, world.TagOf(tag))
	}
	for len(a.costs) <= i {
		a.costs = append(a.costs, 1)
	}
	if a.costs[i] != cost {
		a.costs[i] = cost
		a.replan()
	}
	return nil
}

// costs are an agent's, in the order of its crowd's tags. Those that it lacks are 1.
type costs []float64

func (c costs) ofArea(area int) float64 {
	cost := 1.0
	for rest := uint(area) & (1<<len(c) - 1); rest != 0; rest &= rest - 1 {
		cost *= c[bits.TrailingZeros(rest)]
	}
	if math.IsInf(cost, 1) {
		return cost
	}
	return geom.Clamp(cost, c.least(), MaxCost)
}

func (c costs) least() float64 {
	least := 1.0
	for _, cost := range c {
		least = min(least, cost)
	}
	return least
}

// A tagList numbers tags. An area is a set of them, a bit each.
type tagList []world.Tag

func (l tagList) areaOf(tag world.Tag) int {
	if i := slices.Index(l, tag); i >= 0 {
		return 1 << i
	}
	return 0
}

// areaAt returns the tags of the floor at a point of a navmesh, and of the volumes that ankles are in there.
func (l tagList) areaAt(still *stillWorld, p geom.Vec3) int {
	const ankle = 5 // cm
	area := l.volumesAt(still, p.AddScaled(up, ankle))
	if still.blocks(p.AddScaled(up, lowestObstacle), p.AddScaled(up, -highestObstacle)) {
		area |= l.areaOf(still.hit.Tag)
	}
	return area
}

func (l tagList) volumesAt(still *stillWorld, p geom.Vec3) (area int) {
	for _, v := range still.volumesAt(p) {
		area |= l.areaOf(v.Tag)
	}
	return area
}

// markPieces gives mark boxes that hold all that bears one of the tags.
func (l tagList) markPieces(still *stillWorld, mark func(geom.Box)) {
	now := still.sim.Now()
	for id, piece := range still.Pieces(now) {
		if piece.Line == nil && l.areaOf(world.TagOf(piece.Tag)) != 0 {
			mark(still.BoundsAt(id, now))
			continue
		}
		pose, _ := still.PoseAt(id, now)
		for i := 0; piece.Mesh != nil && i < piece.Mesh.Len(); i++ {
			if l.areaOf(world.TagOf(piece.Mesh.Tag(i))) != 0 {
				mark(pose.ApplyTriangle(piece.Mesh.Triangle(i)).Bounds())
			}
		}
	}
}

// divide reports whether a box, which has these faces, may hold more than one area.
func (l tagList) divide(still *stillWorld, box geom.Box, faces []world.Face) bool {
	if len(l) == 0 {
		return false
	}
	for id, piece := range still.Pieces(still.sim.Now()) {
		if piece.Region != nil && l.areaOf(world.TagOf(piece.Tag)) != 0 && still.BoundsAt(id, still.sim.Now()).Overlaps(box) {
			return true
		}
	}
	return slices.ContainsFunc(faces, func(f world.Face) bool { return l.areaOf(f.Tag) != l.areaOf(faces[0].Tag) })
}
