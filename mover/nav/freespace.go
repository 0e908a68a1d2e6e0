package nav

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// maxCells caps a search through free space, for each size of cell.
const maxCells = 6000

// freeSpace is where a shape can fly or swim.
type freeSpace struct {
	still *stillWorld
	shape world.Shape
	wet   bool // its centre must stay in water
	agent *Agent
}

// settle returns where the shape's centre is when it is at a goal, and whether it may be there.
func (s *freeSpace) settle(goal geom.Vec3) (centre geom.Vec3, allowed bool) {
	const gap = 3 // cm
	half := s.shape.HalfSize().Z
	if surface, wet := s.still.waterAt(goal.AddScaled(up, -half)); s.wet && wet {
		goal.Z = min(goal.Z, surface-geom.Mul(half, 0.5)) // no swimmer gets higher
	}
	if s.shape.Kind == world.NoShape {
		return goal, s.allows(goal)
	}
	if s.still.blocks(goal.AddScaled(up, gap), goal.AddScaled(up, -half)) {
		goal.Z = s.still.hit.Point.Z + half + gap
	}
	s.shape.Center = goal
	push, _ := s.still.view.DepenetrateShape(&s.shape, gap, 2*half)
	return goal.Add(push), s.allows(goal.Add(push))
}

func (s *freeSpace) allows(p geom.Vec3) bool { return s.rateAt(p) <= MaxCost }

// rateAt returns what a cm costs at a point, which is infinite where the centre may not be.
func (s *freeSpace) rateAt(p geom.Vec3) float64 {
	if _, wet := s.still.waterAt(p); s.wet && !wet {
		return math.Inf(1)
	}
	return s.agent.costs.ofArea(s.agent.crowd.tags.volumesAt(s.still, p))
}

// cost returns that of a straight way, which is infinite if it is blocked.
func (s *freeSpace) cost(from, to geom.Vec3) float64 {
	if s.shape.Center = from; s.still.view.SweepShape(&s.shape, to.Sub(from), &s.still.hit) {
		return math.Inf(1)
	}
	return s.costThroughSolids(from, to)
}

func (s *freeSpace) costThroughSolids(from, to geom.Vec3) float64 {
	const stride, maxStrides = 25, 1000 // cm
	length, sum := from.Distance(to), 0.0
	if !s.wet && len(s.agent.costs) == 0 {
		return length
	}
	n := geom.Clamp(math.Ceil(length/stride), 1, maxStrides)
	for i := 1.0; i <= n; i++ {
		if sum += s.rateAt(from.Lerp(to, i/n)); math.IsInf(sum, 1) {
			return sum
		}
	}
	return geom.Mul(length, sum/n)
}

// canCut reports whether the straight way past a corner is clear, and no dearer than the way by it.
func (s *freeSpace) canCut(from, corner, to geom.Vec3) bool {
	const rounding = 1.001
	straight := s.cost(from, to)
	return !math.IsInf(straight, 1) && (len(s.agent.costs) == 0 || straight <= rounding*(s.costThroughSolids(from, corner)+s.costThroughSolids(corner, to)))
}

// costAlong returns the cost of a way, whatever solids are in it.
func (s *freeSpace) costAlong(from geom.Vec3, corners []geom.Vec3) (cost float64) {
	for _, to := range corners {
		cost, from = cost+s.costThroughSolids(from, to), to
	}
	return cost
}

// path returns the corners after from on a way to a point, or to the nearest that it found.
func (s *freeSpace) path(from, to geom.Vec3) (corners []geom.Vec3, found bool) {
	const mostVolumes = 3 // that a way goes out of its course for, because they are cheap
	corners, found = s.direct(from, to)
	for kept, left := 0, mostVolumes; found && left > 0 && s.agent.costs.least() < 1; left-- {
		cost := s.costAlong(from, corners[kept:])
		entry, exit, promising := s.bestCheapVolume(from, to, cost)
		if !promising {
			break
		}
		there, first := s.direct(from, entry)
		through, second := s.direct(entry, exit)
		on, third := s.direct(exit, to)
		way := slices.Concat(there, through, on)
		if !first || !second || !third || s.costAlong(from, way) >= cost {
			break
		}
		corners, kept, from = append(corners[:kept], way...), kept+len(there)+len(through), exit
	}
	return corners, found
}

// bestCheapVolume returns where to enter and leave the volume by which a way would cost least, and under a limit.
func (s *freeSpace) bestCheapVolume(from, to geom.Vec3, limit float64) (entry, exit geom.Vec3, found bool) {
	now := s.still.sim.Now()
	for id, piece := range s.still.Pieces(now) {
		r := piece.Region
		if r == nil || s.agent.costs.ofArea(s.agent.crowd.tags.areaOf(world.TagOf(piece.Tag))) >= 1 {
			continue
		}
		pose, _ := s.still.PoseAt(id, now)
		pose = geom.Pose{Position: pose.Apply(r.Box.Center()), Rotation: pose.Rotation.Mul(geom.AxisAngle(up, r.Yaw))}
		half := r.Box.Size().Scale(0.5).Sub(s.shape.HalfSize()).Sub(geom.V(waypointRadius, waypointRadius, waypointRadius)).Max(geom.Vec3{})
		nearest := func(p geom.Vec3) geom.Vec3 { return pose.Apply(pose.Unapply(p).Min(half).Max(half.Neg())) }
		if cost := s.costAlong(from, []geom.Vec3{nearest(from), nearest(to), to}); cost < limit {
			entry, exit, limit, found = nearest(from), nearest(to), cost, true
		}
	}
	return entry, exit, found
}

// direct is path for an agent that seeks out nothing cheap. It searches grids of ever smaller
// cells, since a coarse one soon goes round what is large and a fine one finds openings.
func (s *freeSpace) direct(from, to geom.Vec3) (corners []geom.Vec3, found bool) {
	const finer, nearlyPlain = 2.5, 1.02 // times; of a way's length
	finest := max(s.shape.Half.X, s.shape.Half.Y, waypointRadius)
	cell := max(from.Distance(to)/4, 8*finest)
	if found = !math.IsInf(s.cost(from, to), 1); found {
		corners = []geom.Vec3{to}
	}
	for !found {
		var way []geom.Vec3
		if way, found = s.search(from, to, cell, 0); corners == nil || way[len(way)-1].Distance(to) < corners[len(corners)-1].Distance(to) {
			corners = s.straighten(way)
		}
		if found || cell == finest {
			break
		}
		cell = max(cell/finer, finest)
	}
	// The search leans towards the goal, so only a high weight takes it round a dear volume.
	const weight = 8
	for _, cell := range [...]float64{cell, max(cell/finer, finest)} {
		cost := s.costAlong(from, corners)
		if !found || cost <= nearlyPlain*lengthAlong(from, corners) {
			break
		}
		if way, reaches := s.search(from, to, cell, weight); reaches {
			if way = s.tighten(from, s.straighten(way), cell); s.costAlong(from, way) < cost {
				corners = way
			}
		}
	}
	return corners, found
}

func lengthAlong(from geom.Vec3, corners []geom.Vec3) (length float64) {
	for _, to := range corners {
		length, from = length+from.Distance(to), to
	}
	return length
}

// search is A* over a grid through from. It leans towards the goal, so it is quick and its ways are not the very cheapest.
// What a step costs beyond its length counts weight times.
func (s *freeSpace) search(from, to geom.Vec3, cell, weight float64) (way []geom.Vec3, found bool) {
	const greed = 2
	type node struct {
		at     [3]int
		before int32
		cost   float64
	}
	place := func(at [3]int) geom.Vec3 {
		return from.AddScaled(geom.V(float64(at[0]), float64(at[1]), float64(at[2])), cell)
	}
	bounds := s.still.Bounds().Union(geom.BoundsOf(from, to)).Grow(cell + s.shape.Half.Len())
	nodes, seen, open, nearest := []node{{}}, map[[3]int]bool{{}: true}, heap{{}}, int32(0)
	best := math.Inf(1) // the estimate of the cheapest way that reaches
	for len(open) > 0 && len(nodes) < maxCells && open[0].estimate < best {
		i := open.pop()
		here := place(nodes[i].at)
		left := here.Distance(to)
		if !found && left < place(nodes[nearest].at).Distance(to) {
			nearest = i
		}
		if left < 4*cell {
			if rest := s.cost(here, to); !math.IsInf(rest, 1) {
				extra := geom.Mul(weight, max(rest-left, 0))
				if estimate := nodes[i].cost + geom.Mul(greed, left) + extra; estimate < best {
					nearest, best, found = i, estimate, true
				}
				if extra == 0 {
					break
				}
			}
		}
		for side := range 6 {
			next := nodes[i].at
			next[side/2] += 2*(side%2) - 1
			there := place(next)
			if seen[next] || !bounds.Contains(there) {
				continue
			}
			if step := s.cost(here, there); !math.IsInf(step, 1) {
				cost := nodes[i].cost + cell + geom.Mul(weight, max(step-cell, 0))
				seen[next], nodes = true, append(nodes, node{next, i, cost})
				open.push(candidate{cost + geom.Mul(greed, there.Distance(to)), int32(len(nodes) - 1)})
			}
		}
	}
	if found {
		way = append(way, to)
	}
	for i := nearest; i != 0; i = nodes[i].before {
		way = append(way, place(nodes[i].at))
	}
	way = append(way, from)
	slices.Reverse(way)
	return way, found
}

// straighten drops a way's first point, and those that can be cut.
func (s *freeSpace) straighten(way []geom.Vec3) (corners []geom.Vec3) {
	at := way[0]
	for i := 1; i < len(way)-1; i++ {
		if !s.canCut(at, way[i], way[i+1]) {
			at, corners = way[i], append(corners, way[i])
		}
	}
	return append(corners, way[len(way)-1])
}

// tighten moves corners off the grid while that makes a way cheaper, so that going round is fairly weighed against going through.
func (s *freeSpace) tighten(from geom.Vec3, corners []geom.Vec3, cell float64) []geom.Vec3 {
	const leastGain = 1 // cm
	for step := geom.Mul(cell, 0.5); step > waypointRadius; step = geom.Mul(step, 0.5) {
		before := from
		for i := range len(corners) - 1 {
			cost := s.costAlong(before, corners[i:i+2])
			for _, way := range [...]geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}} {
				moved := corners[i].AddScaled(way, step)
				if by := s.cost(before, moved) + s.cost(moved, corners[i+1]); by < cost-leastGain {
					corners[i], cost = moved, by
				}
			}
			before = corners[i]
		}
	}
	return corners
}
