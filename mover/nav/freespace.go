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

func (s *freeSpace) allows(p geom.Vec3) bool {
	if _, wet := s.still.waterAt(p); s.wet && !wet {
		return false
	}
	return s.agent.costs.ofArea(s.agent.crowd.tags.volumesAt(s.still, p)) <= MaxCost
}

func (s *freeSpace) isClear(from, to geom.Vec3) bool {
	const stride, maxStrides = 25, 1000 // cm
	if s.shape.Center = from; s.still.view.SweepShape(&s.shape, to.Sub(from), &s.still.hit) {
		return false
	}
	if s.wet || len(s.agent.costs) > 0 {
		for i, n := 1.0, geom.Clamp(math.Ceil(from.Distance(to)/stride), 1, maxStrides); i <= n; i++ {
			if !s.allows(from.Lerp(to, i/n)) {
				return false
			}
		}
	}
	return true
}

// path returns the corners after from on a way to a point, or to the nearest that it found. It searches
// grids of ever smaller cells, since a coarse one soon goes round what is large and a fine one finds openings.
func (s *freeSpace) path(from, to geom.Vec3) (corners []geom.Vec3, found bool) {
	if s.isClear(from, to) {
		return []geom.Vec3{to}, true
	}
	finest := max(s.shape.Half.X, s.shape.Half.Y, waypointRadius)
	for cell := max(from.Distance(to)/4, 8*finest); !found && cell > 0; {
		var way []geom.Vec3
		if way, found = s.search(from, to, cell); corners == nil || way[len(way)-1].Distance(to) < corners[len(corners)-1].Distance(to) {
			corners = way
		}
		if cell == finest {
			break
		}
		cell = max(cell/2.5, finest)
	}
	return s.straighten(corners), found
}

// search is A* over a grid through from. It leans towards the goal, so it is quick and its ways are not the very shortest.
func (s *freeSpace) search(from, to geom.Vec3, cell float64) (way []geom.Vec3, found bool) {
	const greed = 2
	type node struct {
		at     [3]int
		before int32
		steps  int
	}
	place := func(at [3]int) geom.Vec3 {
		return from.AddScaled(geom.V(float64(at[0]), float64(at[1]), float64(at[2])), cell)
	}
	bounds := s.still.Bounds().Union(geom.BoundsOf(from, to)).Grow(cell + s.shape.Half.Len())
	nodes, seen, open, nearest := []node{{}}, map[[3]int]bool{{}: true}, heap{{}}, int32(0)
	for len(open) > 0 && len(nodes) < maxCells && !found {
		i := open.pop()
		here := place(nodes[i].at)
		if found = here.Distance(to) < 4*cell && s.isClear(here, to); found || here.Distance(to) < place(nodes[nearest].at).Distance(to) {
			nearest = i
		}
		for side := range 6 {
			next := nodes[i].at
			next[side/2] += 2*(side%2) - 1
			if there := place(next); !seen[next] && bounds.Contains(there) && s.isClear(here, there) {
				seen[next], nodes = true, append(nodes, node{next, i, nodes[i].steps + 1})
				open.push(candidate{geom.Mul(float64(nodes[i].steps+1), cell) + geom.Mul(greed, there.Distance(to)), int32(len(nodes) - 1)})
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
		if !s.isClear(at, way[i+1]) {
			at, corners = way[i], append(corners, way[i])
		}
	}
	return append(corners, way[len(way)-1])
}
