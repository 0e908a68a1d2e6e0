package levels

import (
	"maps"
	"slices"
	"sort"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/settings"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// standingHeight, in cm, is how high the centre of the usual capsule rests above a floor.
	standingHeight = 90.15
	// minFloorNormalZ is the least upward part of the normal of a floor to start on.
	minFloorNormalZ = 0.9
	// maxSpawnCandidates caps the floors that are tried for room.
	maxSpawnCandidates = 200
)

// findStart looks for room to stand: over the origin, or else on one of the largest floors.
func findStart(w *world.World) Place {
	var view world.View
	view.Reset(w, 0)
	usual := settings.Default()
	fits := func(center geom.Vec3) bool {
		capsule := world.Capsule{Center: center, Radius: usual.CapsuleRadius, HalfHeight: usual.CapsuleHalfHeight}
		_, inBox := view.PieceAround(center, 0)
		return !inBox && len(view.Overlap(capsule, nil)) == 0
	}
	var hit world.Hit
	origin := geom.V(0, 0, standingHeight)
	if view.Ray(origin, geom.V(0, 0, -2*standingHeight), &hit) && fits(origin) {
		return Place{Name: startName, Position: origin}
	}
	var spots []geom.Vec3
	for _, floor := range largestFloors(w) {
		if center := floor[0].Add(floor[1]).Add(floor[2]).Scale(1.0 / 3).Add(origin); fits(center) {
			spots = append(spots, center)
		}
	}
	if len(spots) > 0 {
		return bestSpawn(w, &view, spots)
	}
	return Place{Name: startName, Position: origin}
}

// largestFloors lists level triangles that face up and stay still, largest first.
func largestFloors(w *world.World) (floors []geom.Triangle) {
	for id, piece := range w.Pieces(0) {
		for i := 0; piece.Mesh != nil && !w.Moves(id) && i < piece.Mesh.Len(); i++ {
			t := piece.Mesh.Triangle(i)
			if len(floors) == maxSpawnCandidates && t.Area() <= floors[maxSpawnCandidates-1].Area() || t[1].Sub(t[0]).Cross(t[2].Sub(t[0])).Unit().Z < minFloorNormalZ {
				continue
			}
			at := sort.Search(len(floors), func(i int) bool { return floors[i].Area() < t.Area() })
			floors = slices.Insert(floors[:min(len(floors), maxSpawnCandidates-1)], at, t)
		}
	}
	return floors
}

const (
	// spawnRays is how many rays are cast from a spot to find its walls.
	spawnRays = 16
	// maxClearance, in cm, is the distance to a wall beyond which a spot is no better for it.
	maxClearance = 1500
)

// bestSpawn returns, of some spots, the first that is most like the middle of a room,
// facing its farthest wall. A map's largest floor is often its roof, from which no wall is seen.
func bestSpawn(w *world.World, view *world.View, spots []geom.Vec3) Place {
	pieces := maps.Collect(w.Pieces(0))
	reach := w.Bounds().Size().Len()
	best, bestRoom := Place{Name: startName, Position: spots[0]}, 0.0
	for _, spot := range spots {
		place, room, farthest := Place{Name: startName, Position: spot}, 0.0, 0.0
		for i := range spawnRays {
			yaw := geom.Mul(float64(i), 360.0/spawnRays)
			y, x := geom.SinCos(yaw)
			var hit world.Hit
			if !view.Ray(spot, geom.V(x, y, 0).Scale(reach), &hit) || isBackFace(pieces[hit.Body], &hit) {
				continue
			}
			distance := geom.Mul(hit.Fraction, reach)
			if room += min(distance, maxClearance); distance > farthest {
				place.Yaw, farthest = geom.WrapDegrees(yaw), distance
			}
		}
		if room > bestRoom {
			best, bestRoom = place, room
		}
	}
	return best
}

// isBackFace reports whether a hit is on the back of a triangle, as from inside a rock.
func isBackFace(piece world.Piece, hit *world.Hit) bool {
	return piece.Pose.Rotation.Rotate(piece.Mesh.Triangle(int(hit.Triangle)).Normal()).Dot(hit.Face) < 0
}
