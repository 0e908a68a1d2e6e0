package nav_test

import (
	"math"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Most tiles of a landscape are made by a shorter way than the rest, and the two kinds must meet.
func TestALandscapeIsWholeAndKeepsItsHolesRoofsAndWalls(t *testing.T) {
	ground := slices.DeleteFunc(hills(10_000), func(t geom.Triangle) bool { return t[0].X == 7000 && t[0].Y == 2000 })
	level := slices.Concat(ground, box(3000, 3000, -400, 3005, 4000, 900), sheet(0, 7000, 800, 10_000, 10_000, 800))
	m := build(level)
	for a, b := range m.Outline() {
		p := a.Lerp(b, 0.5)
		atRim := min(p.X, p.Y, 10_000-p.X, 10_000-p.Y) < 60 || p.Z > 700
		atHole, atWall := max(math.Abs(p.X-7250), math.Abs(p.Y-2250)) < 310, math.Abs(p.X-3000) < 60 && math.Abs(p.Y-3500) < 560
		if !atRim && !atHole && !atWall {
			t.Fatalf("there is an edge at %v", p)
		}
	}
	for p, want := range map[geom.Vec3]bool{geom.V(7250, 2250, 0): false, geom.V(3020, 3500, 0): false, geom.V(5000, 8500, 0): true, geom.V(5000, 8500, 800): true} {
		if _, found := m.Nearest(p, 0, 310); found != want {
			t.Errorf("%v is on the mesh: %v", p, found)
		}
	}
	var view world.View
	view.Reset(must(world.New(world.Piece{Mesh: must(world.NewMesh(level, nil))})), 0)
	next, _ := randomSpots(m, 1)
	for range 5000 {
		var hit world.Hit
		if p := next().Position; !view.Ray(p.Add(geom.V(0, 0, 10)), geom.V(0, 0, -20), &hit) {
			t.Fatalf("%v is not on the ground", p)
		}
	}
}

func TestACellarUnderWideGroundKeepsItsWalls(t *testing.T) {
	m := build(box(-4000, -4000, -20, 4000, 4000, 0), sheet(-4000, -4000, -300, 4000, 4000, -300), box(1900, -4000, -300, 1910, 4000, -20))
	for z, want := range map[float64]bool{0: true, -300: false} {
		if got := m.Connected(spotAt(t, m, geom.V(0, 0, z)), spotAt(t, m, geom.V(3000, 0, z))); got != want {
			t.Errorf("at a height of %g, the sides are joined: %v", z, got)
		}
	}
}
