package levels

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// sightLines is how many ways a spot is looked out from.
	sightLines = 16
	// roomy, in cm, is the distance to a wall beyond which a spot is no better for it.
	roomy = 1500
)

// bestOutlook returns, of some spots, the first that is most like the middle of a room,
// facing its farthest wall. A map's largest floor is often its roof, from which no wall is seen.
func bestOutlook(w *world.World, spots []geom.Vec3) Place {
	var view world.View
	view.Reset(w, 0)
	pieces := map[world.BodyID]world.Piece{}
	for id, piece := range w.Pieces(0) {
		pieces[id] = piece
	}
	reach := w.Bounds().Size().Len()
	best, bestRoom := Place{Name: startName, Position: spots[0]}, 0.0
	for _, spot := range spots {
		place, room, farthest := Place{Name: startName, Position: spot}, 0.0, 0.0
		for i := range sightLines {
			yaw := geom.Mul(float64(i), 360.0/sightLines)
			y, x := geom.SinCos(yaw)
			var hit world.Hit
			if !view.Ray(spot, geom.V(x, y, 0).Scale(reach), &hit) || fromBehind(pieces[hit.Body], &hit) {
				continue
			}
			distance := geom.Mul(hit.Fraction, reach)
			if room += min(distance, roomy); distance > farthest {
				place.Yaw, farthest = geom.WrapDegrees(yaw), distance
			}
		}
		if room > bestRoom {
			best, bestRoom = place, room
		}
	}
	return best
}

// fromBehind reports whether a hit is on the back of a triangle, as from inside a rock.
func fromBehind(piece world.Piece, hit *world.Hit) bool {
	return piece.Pose.Rotation.Rotate(piece.Mesh.Triangle(int(hit.Triangle)).Normal()).Dot(hit.Face) < 0
}
