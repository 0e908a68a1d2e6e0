package server

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// killDepth, in cm, is how far under the level a fall ends in a respawn.
	killDepth = 3000
	// maxSpots caps the search for room round the start.
	maxSpots = 256
	// spotSpacing, in radii of the circle that a shape turns in, leaves that circle's width between neighbours.
	spotSpacing = 4
)

// spawner finds room for players round a spawn, so that none begins inside another.
type spawner struct {
	sim     *mover.Sim
	start   mover.Spawn
	bounds  geom.Box
	spacing float64
	spots   []spot // the nearest to the start first
	// unbounded says that the game's own physics may have floors beyond the bounds.
	unbounded bool
}

type spot struct {
	center geom.Vec3
	// reservedUntil is the tick by which whoever was last sent here has arrived.
	reservedUntil int64
}

// newSpawner spreads over a grid from the start, to wherever the shape can glide and has
// as near a floor.
func newSpawner(sim *mover.Sim, set *mover.Set, start mover.Spawn) *spawner {
	shape := shapeAt(set, start)
	radius := max(shape.Half.X, shape.Half.Y)
	if shape.Kind == world.BoxShape {
		radius = math.Hypot(shape.Half.X, shape.Half.Y)
	}
	s := &spawner{sim: sim, start: start, bounds: sim.World().Bounds(), spacing: spotSpacing * radius}
	for _, piece := range sim.World().Pieces(sim.Now()) {
		s.unbounded = s.unbounded || piece.Custom != nil
	}
	var view world.View
	var hit world.Hit
	view.Reset(sim.World(), sim.Now())
	if push, ok := view.DepenetrateShape(&shape, mover.Skin, shape.Half.Len()); ok && set.Shaped() {
		shape.Center = shape.Center.Add(push) // a level's places are for the usual capsule
	}
	origin, reach := shape.Center, geom.V(0, 0, -2*shape.Half.Z)
	if view.Ray(origin, geom.V(0, 0, -killDepth), &hit) {
		reach.Z = hit.Point.Z - origin.Z - min(shape.Half.X, shape.Half.Y)
	}
	s.spots = []spot{{center: origin}}
	cells, taken := []geom.Vec3{{}}, map[geom.Vec3]bool{{}: true}
	for i := 0; i < len(cells) && len(cells) < maxSpots && shape.Kind != world.NoShape; i++ {
		shape.Center = s.spots[i].center
		for _, step := range []geom.Vec3{{Y: 1}, {Y: -1}, {X: 1}, {X: -1}} {
			cell := cells[i].Add(step)
			center := origin.AddScaled(cell, s.spacing)
			if taken[cell] || view.SweepShape(&shape, step.Scale(s.spacing), &hit) || !view.Ray(center, reach, &hit) || sim.World().Moves(hit.Body) {
				continue
			}
			taken[cell], cells, s.spots = true, append(cells, cell), append(s.spots, spot{center: center})
		}
	}
	return s
}

// shapeAt returns a set's shape at a spawn, upright.
func shapeAt(set *mover.Set, spawn mover.Spawn) world.Shape {
	shape := set.Shape()
	shape.Center, shape.Forward = geom.FromMGL(spawn.Position), geom.AxisAngle(shape.Up, spawn.Yaw).Rotate(shape.Forward)
	return shape
}

// next returns the free spot that is nearest to the start. If none is free, it returns the
// one that was given out longest ago, and the characters there push apart.
func (s *spawner) next() mover.Spawn {
	best := &s.spots[0]
	for i := range s.spots {
		at := &s.spots[i]
		if at.reservedUntil <= s.sim.Tick() && s.isFree(at.center) {
			best = at
			break
		}
		if at.reservedUntil < best.reservedUntil {
			best = at
		}
	}
	best.reservedUntil = s.sim.Tick() + 1
	spawn := s.start
	spawn.Position = best.center.MGL()
	return spawn
}

func (s *spawner) isFree(center geom.Vec3) bool {
	for c := range s.sim.Characters() {
		if c.State().Position().Sub(center).Flatten(geom.V(0, 0, 1)).Len() < s.spacing*3/4 {
			return false
		}
	}
	return true
}

// isOutOfWorld reports whether a character is far under everything, as its own gravity has it.
func (s *spawner) isOutOfWorld(state *mover.State) bool {
	up := state.Up()
	return !s.unbounded && state.Position().Sub(s.bounds.Center()).Dot(up) < -s.bounds.Size().Dot(up.Abs())/2-killDepth
}
