package reach

import (
	"fmt"
	"math"
	"slices"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// leastRadius, in cm, is how near a character must come. It is too little to reach through a wall.
	leastRadius = 50
	// floorReach, in cm, is how far over a floor a place may be, and still be a place to stand.
	floorReach = 150
)

// goal is a place to get to. One that has a floor must be stood on. One in the air or in water need
// only be passed, as must any place by a set that does not stand.
type goal struct {
	name   string
	stand  bool
	point  geom.Vec3 // for the feet if it must be stood on, or else for the centre
	feet   geom.Vec3 // where they then are
	radius float64
	best   approach
}

// approach is the nearest that some play came to a goal.
type approach struct {
	goal     *goal
	node     *node
	distance float64
	arrived  bool
}

// newGoal is given the state of a character that has come to rest at the start.
func newGoal(s *search, place defs.Place, rest *mover.State, root *node) *goal {
	const lift = 5 // cm, for a place that lies in its floor
	half := s.set.Shape().Half
	g := &goal{name: place.Name, point: geom.FromMGL(place.Spawn.Position), radius: math.Ceil(max(leastRadius, min(half.X, half.Y)))}
	g.best, g.feet = approach{g, root, math.Inf(1), false}, g.point.Sub(geom.V(0, 0, half.Z))

	var view world.View
	var floor world.Hit
	view.Reset(s.world, 0)
	inWater := slices.ContainsFunc(view.Volumes(g.point, nil), func(v world.Volume) bool { return v.Water })
	flies := !rest.Grounded() && s.set.ModeOf(rest) != mover.Falling
	if !inWater && !flies && view.Ray(g.point.Add(geom.V(0, 0, lift)), geom.V(0, 0, -lift-floorReach), &floor) {
		g.stand, g.point.Z = true, floor.Point.Z
		if rest.Grounded() {
			g.point.Z += math.Floor(rest.Floor().Distance/lift) * lift // it may hover
		}
		g.feet = g.point
	}
	round := func(x float64) float64 { return math.Round(geom.Mul(x, 100)) / 100 }
	g.point = geom.V(round(g.point.X), round(g.point.Y), round(g.point.Z))
	return g
}

// measure does what the formula does.
func (g *goal) measure(s *mover.State) (distance float64, arrived bool) {
	if g.stand {
		distance = s.Feet().Distance(g.point)
		return distance, distance < g.radius && s.Grounded()
	}
	distance = s.Position().Distance(g.point)
	return distance, distance < g.radius
}

func (g *goal) formula() string {
	if g.stand {
		return fmt.Sprintf("grounded && distance(feet, %s) < %g", textfmt.Value(g.point), g.radius)
	}
	return fmt.Sprintf("distance(position, %s) < %g", textfmt.Value(g.point), g.radius)
}

// consider keeps the cheapest arrival, or until there is one, the nearest approach.
func (g *goal) consider(a approach) {
	if g.best.arrived && a.arrived && a.node.cost < g.best.node.cost || !g.best.arrived && (a.arrived || a.distance < g.best.distance) {
		g.best = a
	}
}

func unfound(goals []*goal) []*goal {
	return slices.DeleteFunc(slices.Clone(goals), func(g *goal) bool { return g.best.arrived })
}
