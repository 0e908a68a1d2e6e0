package levels

import (
	"cmp"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// standingHeight, in cm, is how high the centre of the usual capsule rests above a floor.
	standingHeight = 90.15
	// minFloorNormalZ is the least upward part of the normal of a floor to start on.
	minFloorNormalZ = 0.9
	// How far, in cm, a start should be from walls and edges, and beyond what it is no better for it.
	enoughRoom, ampleRoom = 100, 500
	// How many floors are tried for a start, and how many spots on each.
	maxTriedFloors, maxTriedSpots = 16, 200
)

// findStart looks for room to walk on the largest connected floor, and prefers the origin. A level
// that was written by hand, with no mesh file, starts over the origin whenever it can.
func findStart(w *world.World, hasMeshes bool) Place {
	var view world.View
	view.Reset(w, 0)
	var hit world.Hit
	origin := Place{Name: startName, Position: geom.V(0, 0, standingHeight)}
	atOrigin := view.Ray(origin.Position, geom.V(0, 0, -2*standingHeight), &hit) && canStand(&view, origin.Position)
	if atOrigin && !hasMeshes {
		return origin
	}
	f := sampleFloors(w, &view)
	ranked := f.ranked()
	for _, floor := range ranked[:min(len(ranked), maxTriedFloors)] {
		best := f.roomiest(floor)
		if best == nil {
			continue
		}
		isGood := func(i int) bool {
			s := &f.samples[i]
			return s.floor == floor && math.Abs(s.Z) <= standingHeight && f.at(s.room) >= min(enoughRoom, f.at(best.room))
		}
		if atOrigin && slices.ContainsFunc(f.columns[[2]int{}], isGood) {
			break
		}
		return Place{startName, best.Add(origin.Position), f.longestWalk(best)}
	}
	return origin
}

func canStand(view *world.View, center geom.Vec3) bool {
	if len(view.Overlap(world.Capsule{Center: center, Radius: walker.Radius, HalfHeight: geom.Mul(walker.Height, 0.5)}, nil)) > 0 {
		return false
	}
	_, inBox := view.PieceAround(center, 0)
	return !inBox
}

// roomiest returns, of the spots of a floor that have most room, the nearest to its middle, or nil.
func (f *floors) roomiest(floor int) *sample {
	var spots []*sample
	var middle geom.Vec3
	for i := range f.samples {
		if s := &f.samples[i]; s.floor == floor {
			spots, middle = append(spots, s), middle.AddScaled(s.Vec3, 1/float64(f.sizes[floor]))
		}
	}
	room := func(s *sample) float64 { return min(f.at(s.room-1), ampleRoom) }
	slices.SortStableFunc(spots, func(a, b *sample) int {
		return cmp.Or(cmp.Compare(room(b), room(a)), cmp.Compare(a.Distance(middle), b.Distance(middle)))
	})
	for _, s := range spots[:min(len(spots), maxTriedSpots)] {
		if canStand(f.view, s.Add(geom.Vec3{Z: standingHeight})) {
			return s
		}
	}
	return nil
}

// longestWalk returns the yaw, along an axis, in which the floor goes on farthest.
func (f *floors) longestWalk(from *sample) (yaw float64) {
	longest := 0
	for way, heading := range [...]float64{0, 90, 180, -90} {
		steps := 0
		for i := from.links[way]; i >= 0; i = f.samples[i].links[way] {
			steps++
		}
		if steps > longest {
			longest, yaw = steps, heading
		}
	}
	return yaw
}
