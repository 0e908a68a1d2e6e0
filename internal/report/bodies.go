package report

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/footwork-go/footwork/internal/scenario"
	"github.com/footwork-go/footwork/internal/textfmt"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// maxBodies keeps the page small. Those that went furthest are drawn.
	maxBodies = 500
	// leastTravel, in cm, is how far some part of a body must go for it to count as moved.
	leastTravel = 2
	// frameTravel, in cm, is how near a character's path a body that has moved must stay to widen the view.
	frameTravel = 2000
)

// drawnBody is a rigid body from above: where it ended and, if it moved, where it began and its way.
type drawnBody struct{ Title, Start, Path, End string }

// bodiesAtRest returns tracks for a level's bodies where no run has followed them.
func bodiesAtRest(w *world.World) (tracks []*scenario.BodyTrack) {
	for _, piece := range w.Pieces(0) {
		if piece.IsBody() {
			tracks = append(tracks, &scenario.BodyTrack{Name: piece.Name, Mesh: piece.Mesh, Poses: []geom.Pose{piece.Pose}})
		}
	}
	return tracks
}

// travel returns about the furthest that any part of a body was from where it began.
func travel(t *scenario.BodyTrack) (most float64) {
	corner := t.Mesh.Triangle(0)[0]
	for _, pose := range t.Poses {
		most = max(most, pose.Position.Distance(t.Poses[0].Position), pose.Apply(corner).Distance(t.Poses[0].Apply(corner)))
	}
	return most
}

func (p *topView) drawBodies(tracks []*scenario.BodyTrack) {
	travels := map[*scenario.BodyTrack]float64{}
	for _, t := range tracks {
		travels[t] = travel(t)
	}
	tracks = slices.Clone(tracks)
	slices.SortStableFunc(tracks, func(a, b *scenario.BodyTrack) int { return cmp.Compare(travels[b], travels[a]) })
	for _, t := range slices.Backward(tracks[:min(len(tracks), maxBodies)]) {
		first, last := t.Poses[0], t.Poses[len(t.Poses)-1]
		b := drawnBody{Title: cmp.Or(t.Name, "A body"), End: p.silhouette(t.Mesh, last)}
		if travels[t] > leastTravel {
			var path svgPath
			for _, pose := range t.Poses {
				at := p.project(pose.Position)
				path.lineTo(at.X, at.Y)
			}
			b.Start, b.Path = p.silhouette(t.Mesh, first), path.String()
			b.Title += fmt.Sprintf(", which ended %s m from its start", textfmt.Fixed(last.Position.Distance(first.Position)/100, 1))
		}
		if t.Removed {
			b.Title, b.Start, b.End = b.Title+" and was removed", b.Start+b.End, ""
		}
		p.Bodies = append(p.Bodies, b)
	}
}

// silhouette outlines a convex mesh by the corners that stand out most in each direction.
func (p *topView) silhouette(mesh *world.Mesh, pose geom.Pose) string {
	const directions = 36
	var points []geom.Vec3
	for side := range directions {
		y, x := geom.SinCos(float64(side) * 360 / directions)
		outward, best := pose.Rotation.Inverse().Rotate(geom.V(x, y, 0)), geom.Vec3{}
		for i := range mesh.Len() {
			for _, corner := range mesh.Triangle(i) {
				if corner.Dot(outward) > best.Dot(outward) {
					best = corner
				}
			}
		}
		points = append(points, pose.Apply(best))
	}
	var path svgPath
	p.outline(&path, slices.Compact(points)...)
	return path.String()
}
