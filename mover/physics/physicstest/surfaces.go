package physicstest

import (
	"fmt"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

func surfaceTests() []test {
	return []test{
		{"AOneWaySurfaceBlocksOnlyFromAbove", oneWay},
		{"BodiesMeetACustomPieceAsTheyDoItsTriangles", withAndWithoutOverlaps(customLikeTriangles)},
		{"ACustomPieceHoldsWhatLiesOnItUntilItGoes", customSupports},
		{"APileComesToRestInACustomPit", withAndWithoutOverlaps(customPile)},
	}
}

func withAndWithoutOverlaps(run func(t harness, overlaps bool)) func(harness) {
	return func(t harness) {
		for name, overlaps := range map[string]bool{"AllQueries": true, "NoOverlaps": false} {
			t.Run(name, func(sub *testing.T) { run(harness{sub, t.newEngine}, overlaps) })
		}
	}
}

func oneWay(t harness) {
	grate := block(geom.V(-300, -300, 100), geom.V(300, 300, 200))
	grate.Tag = "grate"
	for _, hz := range tickRates() {
		for _, b := range everyShape() {
			rest := b.Position.Z
			for _, throw := range []struct {
				name           string
				from, velocity geom.Vec3
				height         float64
			}{
				{"thrown up through it", geom.Vec3{}, geom.V(0, 0, 800), 200},
				{"thrown only into it", geom.Vec3{}, geom.V(0, 0, 580), 0},
				{"thrown at its side", geom.V(-400, 0, 150), geom.V(400, 0, 0), 0},
				{"thrown down at it", geom.V(0, 0, 500), geom.V(0, 0, -1500), 200},
			} {
				s, thrown := t.scene(hz, t.floor(), grate), b
				s.step.OneWay = []world.Tag{world.TagOf("grate")}
				thrown.Position, thrown.Velocity, thrown.Bounce = b.Position.Add(throw.from), throw.velocity, 0
				id := s.add(thrown)
				s.run(2)
				t.near("the height of a body "+throw.name, s.at(id).Z-rest, throw.height, 20)
				t.near("its distance along the throw", max(0, -250-s.at(id).X), 0, 0)
			}
		}
	}
}

// queries answers from a world of its own, as a game's physics would.
type queries struct {
	view     world.View
	overlaps bool
}

func (q *queries) Sweep(_ world.Time, c world.Capsule, delta geom.Vec3) (hit world.Hit, found bool) {
	found = q.view.Sweep(c, delta, &hit)
	return hit, found
}

func (q *queries) Overlap(_ world.Time, c world.Capsule, into []world.Contact) []world.Contact {
	if !q.overlaps {
		return into
	}
	return q.view.Overlap(c, into)
}

func (q *queries) Ray(_ world.Time, from, delta geom.Vec3) (hit world.Hit, found bool) {
	found = q.view.Ray(from, delta, &hit)
	return hit, found
}

func (*queries) Volumes(_ world.Time, _ geom.Vec3, into []world.Volume) []world.Volume { return into }

// customScene has one custom piece, which stands for these.
func (t harness) customScene(hz int, overlaps bool, pieces ...world.Piece) *scene {
	w, err := world.New(pieces...)
	t.must(err)
	q := &queries{overlaps: overlaps}
	q.view.Reset(w, 0)
	s := t.scene(hz, world.Piece{Custom: q})
	if _, meets := s.Engine.(physics.CustomEngine); !meets {
		t.Skip("the engine does not meet custom pieces")
	}
	return s
}

func customLikeTriangles(t harness, overlaps bool) {
	tiles := []world.Piece{t.wall(700)}
	for x := -100.0; x < 700; x += 100 {
		tile := block(geom.V(x, -500, -50), geom.V(x+100, 500, 0))
		tile.Tag = "ice"
		tiles = append(tiles, tile)
	}
	for _, hz := range tickRates() {
		for _, b := range everyShape() {
			for name, throw := range map[string][2]geom.Vec3{
				"dropped": {geom.V(0, 0, 300), {}}, "thrown down": {geom.V(0, 0, 300), geom.V(0, 0, -1500)}, "sunk in": {geom.V(0, 0, -8), {}},
				"slid over seams": {{}, geom.V(350, 0, 0)}, "thrown at a wall": {{}, geom.V(1500, 0, 0)},
			} {
				thrown := b
				thrown.Position, thrown.Velocity, thrown.Bounce = b.Position.Add(throw[0]), throw[1], 0
				plain, custom := t.scene(hz, tiles...), t.customScene(hz, overlaps, tiles...)
				for _, s := range []*scene{plain, custom} {
					s.add(thrown)
					s.run(2)
				}
				name = fmt.Sprintf("%d Hz, kind %d, %s", hz, b.Shape.Kind, name)
				t.near(name+": the height", custom.at(1).Z, plain.at(1).Z, 0.5)
				t.near(name+": the distance", custom.at(1).X, plain.at(1).X, 5+throw[1].Len()/100)
			}
		}
	}
}

func customSupports(t harness) {
	for name, under := range map[string]world.Piece{
		"a floor":     block(geom.V(-900, -900, 0), geom.V(900, 900, 100)),
		"a beam":      block(geom.V(-10, -900, 0), geom.V(10, 900, 100)),
		"a ledge":     block(geom.V(-900, -900, 0), geom.V(12, 900, 100)),
		"a table top": block(geom.V(-25, -25, 0), geom.V(25, 25, 100)),
	} {
		s := t.customScene(60, true, under)
		id := s.add(box(geom.V(60, 40, 10), 20, geom.V(0, 0, 115)))
		s.run(3)
		t.near("how far a slab is from its place on "+name, s.at(id).Distance(geom.V(0, 0, 110)), 0, 0.5)
		t.near("the bodies awake on "+name, float64(len(s.Awake(nil))), 0, 0)
		s.edit(world.Edit{Body: 1, Remove: true})
		s.run(1)
		t.near("its height a second after that has gone", s.at(id).Z, 110-gravity/2, 10)
	}
}

func customPile(t harness, overlaps bool) {
	s := t.customScene(60, overlaps, t.floor(), t.wall(-110), t.wall(110),
		block(geom.V(-200, 110, 0), geom.V(200, 200, 1000)), block(geom.V(-200, -200, 0), geom.V(200, -110, 1000)))
	for i := range 12 {
		b := everyShape()[i%4]
		b.Position, b.Rotation = geom.V(float64(i%3*40-40), float64(i%2*40-20), float64(80+70*i)), geom.AxisAngle(geom.V(1, 2, 3), float64(50*i))
		s.add(b)
	}
	s.run(15)
	s.wantAllAsleep()
	for _, id := range s.Bodies(nil) {
		if at := s.at(id); at.Z < -2 || max(at.Abs().X, at.Abs().Y) > 112 {
			t.Errorf("body %d is at %v", id, at)
		}
	}
}
