package motion

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// sideStep takes a box round something that has caught only its corner, such as a door's trim,
// off which a round shape would glance. It returns the share that it covered of a level delta, which
// is what walls have left of the wish.
func sideStep(t *mover.Tick, wish, delta geom.Vec3, hit *world.Hit) float64 {
	const headOn = 0.5  // cosine; a more glancing touch is slid along
	const corner = 0.15 // of the radius
	if !t.State().Shaped() {
		return 0
	}
	shape, up, from := t.State().Shape(), t.Up(), t.Position()
	inward := hit.Normal.Flatten(up).Neg().Unit()
	if _, isCharacter := mover.CharacterOf(hit.Body); shape.Kind != world.BoxShape || isCharacter ||
		math.Abs(hit.Normal.Dot(up)) > wallNormalUp || min(delta.Unit().Dot(inward), wish.Unit().Dot(inward)) < headOn {
		return 0
	}
	aside := up.Cross(inward)
	if hit.Point.Sub(from).Dot(aside) > 0 {
		aside = aside.Neg()
	}
	caught := shape.Extent(aside) + hit.Point.Sub(from).Dot(aside)
	depth := max(trimDepth(t), min(geom.Mul(corner, t.State().Radius()), trimDepth(t)/t.Scale())) // a low box may still be wide
	if caught > depth || wish.Dot(inward.Add(aside)) <= 0 {                                       // or the steps round a corner's two faces would undo each other
		return 0
	}
	var touch world.Hit
	for _, shift := range [...]float64{caught, depth} { // the touch need not be the deepest point
		way := aside.Scale(shift + 2*skin(t))
		if _, blocked := t.Move(way, &touch); !blocked {
			beside := t.Position()
			if slideHorizontal(t, inward.Scale(depth)); t.Position().Sub(beside).Dot(inward) > geom.Mul(headOn, depth) {
				share := min(depth/delta.Dot(inward), 1)
				t.Place(beside)
				slideHorizontal(t, delta.Along(inward).Scale(share))
				t.Move(way.Neg(), &touch)
				return share
			}
		}
		t.Place(from)
	}
	return 0
}
