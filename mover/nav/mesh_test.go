package nav_test

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

func box(x0, y0, z0, x1, y1, z1 float64) []geom.Triangle {
	m := world.BoxMesh(geom.Box{Min: geom.V(x0, y0, z0), Max: geom.V(x1, y1, z1)})
	triangles := make([]geom.Triangle, m.Len())
	for i := range triangles {
		triangles[i] = m.Triangle(i)
	}
	return triangles
}

// sheet is a rectangle that rises from z0 at x0 to z1 at x1.
func sheet(x0, y0, z0, x1, y1, z1 float64) []geom.Triangle {
	a, b, c, d := geom.V(x0, y0, z0), geom.V(x1, y0, z1), geom.V(x1, y1, z1), geom.V(x0, y1, z0)
	return []geom.Triangle{{a, b, c}, {a, c, d}}
}

func turned(yaw float64, level []geom.Triangle) (out []geom.Triangle) {
	q := geom.AxisAngle(geom.V(0, 0, 1), yaw)
	for _, t := range level {
		out = append(out, geom.Triangle{q.Rotate(t[0]), q.Rotate(t[1]), q.Rotate(t[2])})
	}
	return out
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func build(parts ...[]geom.Triangle) *nav.Mesh {
	return must(nav.Build(slices.Concat(parts...), nav.DefaultWalker()))
}

func spotAt(t testing.TB, m *nav.Mesh, p geom.Vec3) nav.Spot {
	t.Helper()
	s, ok := m.Nearest(p, 0, 30)
	if !ok {
		t.Fatalf("%v is not on the mesh", p)
	}
	return s
}

func length(path []geom.Vec3) (total float64) {
	for i := 1; i < len(path); i++ {
		total += math.Hypot(path[i].X-path[i-1].X, path[i].Y-path[i-1].Y)
	}
	return total
}

func TestWhatCanBeWalkedThrough(t *testing.T) {
	ground := sheet(-600, -300, 0, 600, 300, 0)
	door := func(width float64) []geom.Triangle {
		return slices.Concat(box(-10, -300, 0, 10, -width/2, 300), box(-10, width/2, 0, 10, 300, 300))
	}
	ramp := func(angle float64) []geom.Triangle {
		top := 200 * geom.Tan(angle)
		return slices.Concat(sheet(-200, -300, 0, 0, 300, top), sheet(0, -300, top, 200, 300, 0))
	}
	for name, c := range map[string]struct {
		obstacle []geom.Triangle
		passes   bool
	}{
		"a step of 45":          {box(-100, -300, 0, 100, 300, 45), true},
		"a step of 46":          {box(-100, -300, 0, 100, 300, 46), false},
		"a bevelled step of 40": {slices.Concat(sheet(-120, -300, 0, -100, 300, 40), box(-100, -300, 0, 100, 300, 40)), true},
		"a bevelled step of 80": {slices.Concat(sheet(-120, -300, 0, -100, 300, 80), sheet(-100, -300, 80, 100, 300, 0)), false},
		"a thin kerb":           {box(0, -300, 0, 0, 300, 20), true},
		"a thin wall":           {box(0, -300, 0, 0, 300, 100), false},
		"a beam at 177":         {box(-5, -300, 177, 5, 300, 200), true},
		"a beam at 175":         {box(-5, -300, 175, 5, 300, 200), false},
		"a door 116 wide":       {door(116), true},
		"a door 66 wide":        {door(66), false},
		"a slope of 44.7°":      {ramp(44.7), true},
		"a slope of 46°":        {ramp(46), false},
	} {
		for _, yaw := range []float64{0, 17, 45, 90, 200} {
			m, q := build(turned(yaw, slices.Concat(ground, c.obstacle))), geom.AxisAngle(geom.V(0, 0, 1), yaw)
			from, to := spotAt(t, m, q.Rotate(geom.V(-450, 0, 0))), spotAt(t, m, q.Rotate(geom.V(450, 0, 0)))
			if got := m.Path(from, to) != nil; got != c.passes {
				t.Errorf("%s at yaw %g: passes is %v", name, yaw, got)
			}
		}
	}
}

// house has stairs up to a storey that lies over the ground floor, and pillars.
func house() []geom.Triangle {
	level := slices.Concat(sheet(-1500, -1500, 0, 1500, 1500, 0), box(-1000, 300, 280, 450, 1000, 300), box(450, 0, 280, 800, 1000, 300))
	for i := range 15 {
		level = append(level, box(30*float64(i), 0, 0, 450, 250, 20*float64(i+1))...)
	}
	r := rand.New(rand.NewPCG(3, 3))
	for range 25 {
		x, y := 2400*r.Float64()-1200, -200-1000*r.Float64()
		level = append(level, box(x, y, 0, x+30+100*r.Float64(), y+30+100*r.Float64(), 150)...)
	}
	return turned(25, level)
}

// randomSpots returns a source of spots, even by area, on the largest connected floor.
func randomSpots(m *nav.Mesh, seed uint64) (next func() nav.Spot, squareMetres float64) {
	type floor struct {
		faces     []int
		triangles []geom.Triangle
		areas     []float64 // running
		area      float64
	}
	var floors []*floor
	largest := &floor{}
	for face, triangle := range m.Triangles() {
		i := slices.IndexFunc(floors, func(f *floor) bool { return m.Connected(nav.Spot{Face: f.faces[0]}, nav.Spot{Face: face}) })
		if i < 0 {
			i, floors = len(floors), append(floors, &floor{})
		}
		f := floors[i]
		f.area += math.Abs(triangle.Normal().Z) * triangle.Area()
		f.faces, f.triangles, f.areas = append(f.faces, face), append(f.triangles, triangle), append(f.areas, f.area)
		if f.area > largest.area {
			largest = f
		}
	}
	r := rand.New(rand.NewPCG(seed, 0))
	return func() nav.Spot {
		i, _ := slices.BinarySearch(largest.areas, r.Float64()*largest.area)
		t := largest.triangles[i]
		return nav.Spot{Position: t[0].Lerp(t[1].Lerp(t[2], r.Float64()), math.Sqrt(r.Float64())), Face: largest.faces[i]}
	}, largest.area / 1e4
}

func TestHeightsAreWhereTheCapsuleRests(t *testing.T) {
	m := build(house())
	var view world.View
	view.Reset(must(world.New(world.Piece{Mesh: must(world.NewMesh(house(), nil))})), 0)
	next, _ := randomSpots(m, 1)
	// The side of a tall step is a sudden rise, which the mesh must spread out.
	const above, worst, usual = 30.0, 25.0, 6.0
	unusual := 0
	for range 20000 {
		s := next()
		capsule := world.Capsule{Center: s.Position.Add(geom.V(0, 0, 88+above)), Radius: 34, HalfHeight: 88}
		var hit world.Hit
		if !view.Sweep(capsule, geom.V(0, 0, -2*above), &hit) || math.Abs(hit.Fraction*2*above-above) > worst {
			t.Fatalf("at %v the capsule rests %g cm lower", s.Position, hit.Fraction*2*above-above)
		}
		if math.Abs(hit.Fraction*2*above-above) > usual {
			unusual++
		}
		capsule.Radius -= 3 // what straightening a wall may take
		if contacts := view.Overlap(capsule, nil); len(contacts) > 0 {
			t.Fatalf("at %v the capsule is in a wall: %+v", s.Position, contacts[0])
		}
	}
	if unusual > 40 {
		t.Errorf("%d spots of 20000 are over %g cm off", unusual, usual)
	}
}

func TestPathsCanBeWalkedAndAreShort(t *testing.T) {
	m := build(house())
	next, _ := randomSpots(m, 2)
	upstairs := 0
	for range 500 {
		from, to := next(), next()
		path, at := m.Path(from, to), from
		for _, p := range path {
			at, _ = m.Move(at, p.Sub(at.Position))
		}
		if at.Position.Distance(to.Position) > 5 {
			t.Fatalf("following %v ends at %v", path, at.Position)
		}
		if there, back := length(path), length(m.Path(to, from)); there > 1.15*back+50 {
			t.Errorf("%v is %g cm, but the way back is %g", path, there, back)
		}
		if to.Position.Z > 290 {
			upstairs++
		}
	}
	if upstairs == 0 {
		t.Error("no path led upstairs")
	}
}

func TestOpenGroundIsCrossedStraightAndWallsAreRounded(t *testing.T) {
	m := build(sheet(-4000, -4000, 0, 4000, 4000, 0), box(-10, -500, 0, 10, 500, 100))
	if path := m.Path(spotAt(t, m, geom.V(-3800, 900, 0)), spotAt(t, m, geom.V(3700, 3500, 0))); len(path) != 2 {
		t.Errorf("across open ground: %v", path)
	}
	path := m.Path(spotAt(t, m, geom.V(-3000, 100, 0)), spotAt(t, m, geom.V(3000, 100, 0)))
	if best := 2 * math.Hypot(3000, 434); length(path) < best || length(path) > 1.005*best {
		t.Errorf("round the wall: %v is %g cm, want just over %g", path, length(path), best)
	}
}

func TestMovesStayOnTheMeshAndSlide(t *testing.T) {
	m := build(house())
	next, _ := randomSpots(m, 3)
	r := rand.New(rand.NewPCG(4, 4))
	for range 300 {
		at, heading := next(), geom.V(r.NormFloat64(), r.NormFloat64(), 0).Unit().Scale(1+40*r.Float64())
		for range 100 {
			to, _ := m.Move(at, heading)
			if moved := to.Position.Sub(at.Position); spotAt(t, m, to.Position).Position.Distance(to.Position) > 1 || math.Hypot(moved.X, moved.Y) > heading.Len()+1e-3 || math.Abs(moved.Z) > 15+2*heading.Len() {
				t.Fatalf("%v moved by %v to %v", at, heading, to)
			}
			at = to
		}
	}
	m = must(nav.FromTriangles(sheet(0, 0, 0, 1000, 100, 0), 0))
	if to, blocked := m.Move(spotAt(t, m, geom.V(10, 50, 0)), geom.V(500, 500, 0)); !blocked || to.Position.Distance(geom.V(510, 100, 0)) > 1e-6 {
		t.Errorf("slid to %v, blocked %v", to.Position, blocked)
	}
}

func TestExportedMeshesJoinUp(t *testing.T) {
	left := sheet(0, 0, 0, 100, 300, 0)
	flipped := sheet(100, 300, 0, 200, 0, 0)
	for name, c := range map[string]struct {
		right []geom.Triangle
		joins bool
	}{
		"shared corners":   {sheet(100, 0, 0, 200, 300, 0), true},
		"other winding":    {flipped, true},
		"both windings":    {slices.Concat(flipped, sheet(100, 0, 0, 200, 300, 0), left), true},
		"rounded corners":  {sheet(100.3, 0.2, 0.1, 200, 299.9, 0), true},
		"T-junctions":      {slices.Concat(sheet(100, 50, 0, 200, 120, 0), sheet(100, 120, 0, 200, 400, 0)), true},
		"a cracked T":      {sheet(100.8, 100, 0, 200, 200, 0), true},
		"a step, riser":    {slices.Concat(sheet(100, 0, 20, 200, 300, 20), sheet(100, 0, 0, 100, 300, 20)), true},
		"another storey":   {sheet(100, 0, 50, 200, 300, 50), false},
		"a gap":            {sheet(103, 0, 0, 200, 300, 0), false},
		"a corner touches": {slices.Concat(sheet(100, 300, 0, 200, 400, 0), sheet(120, 0, 0, 200, 300, 0)), false},
	} {
		for _, yaw := range []float64{0, 33} {
			m, q := must(nav.FromTriangles(turned(yaw, slices.Concat(left, c.right)), 45)), geom.AxisAngle(geom.V(0, 0, 1), yaw)
			at := spotAt(t, m, q.Rotate(geom.V(50, 150, 0)))
			goal, _ := m.Nearest(q.Rotate(geom.V(150, 150, 0)), 0, 100)
			path := m.Path(at, goal)
			for range 1000 { // in steps smaller than the crack
				at, _ = m.Move(at, q.Rotate(geom.V(0.1, 0, 0)))
			}
			if crept := at.Position.Distance(goal.Position) < 0.01; crept != c.joins || (len(path) == 2) != c.joins {
				t.Errorf("%s at yaw %g: crept to %v, path %v", name, yaw, at.Position, path)
			}
		}
	}
}

func TestBadInputIsRefused(t *testing.T) {
	ground, nan := sheet(0, 0, 0, 500, 500, 0), math.NaN()
	failure := func(_ *nav.Mesh, err error) error { return err }
	for want, err := range map[string]error{
		"radius":      failure(nav.Build(ground, nav.Walker{})),
		"no room":     failure(nav.Build(sheet(0, 0, 0, 50, 50, 0), nav.DefaultWalker())),
		"too large":   failure(nav.Build(sheet(0, 0, 0, 1e7, 1e7, 0), nav.DefaultWalker())),
		"within":      failure(nav.Build(sheet(0, 0, nan, 500, 500, 0), nav.DefaultWalker())),
		"no triangle": failure(nav.FromTriangles(sheet(0, 0, 0, 0, 500, 500), 45)),
		"step height": failure(nav.FromTriangles(ground, nan)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	m := build(ground)
	if _, ok := m.Nearest(geom.V(nan, 0, 0), math.Inf(1), math.Inf(1)); ok || m.Path(nav.Spot{Face: -1}, nav.Spot{Face: 1 << 20}) != nil {
		t.Error("found what is not there")
	}
}

func TestTheNavmeshTravelsWithItsWorld(t *testing.T) {
	w := must(world.New(
		world.Piece{Mesh: must(world.NewMesh(house(), nil)), Pose: geom.Pose{Position: geom.V(0, 0, 1000)}},
		world.Piece{Mesh: must(world.NewMesh(box(-500, -500, 0, 500, 500, 1), nil)), Motion: world.Motion{Spin: 10}},
	))
	if nav.Of(w) != nil {
		t.Fatal("a navmesh from nowhere")
	}
	m := must(nav.Build(nav.Solids(w), nav.DefaultWalker()))
	if _, found := m.Nearest(geom.Vec3{}, 2000, 900); found {
		t.Error("the platform, or the house before it was lifted, is in the navmesh")
	}
	var received world.World
	if err := m.Attach(w); err != nil {
		t.Fatal(err)
	}
	if err := received.UnmarshalBinary(must(w.MarshalBinary())); err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(nav.Of(&received), m) {
		t.Error("the navmesh changed on the way")
	}
}

func TestAPeerAssemblesAnUntidyNavmeshAlike(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for range 50 {
		triangles := make([]geom.Triangle, 60)
		for i := range 3 * len(triangles) { // many corners are just near enough to weld, or just too far
			part := func() float64 { return float64(100*r.IntN(2)) + float64(r.IntN(6))/2 + 0.1 }
			triangles[i/3][i%3] = geom.V(part(), part(), float64(r.IntN(3))+0.1)
		}
		var received world.World
		w, m := must(world.New()), must(nav.FromTriangles(triangles, 45))
		if err := m.Attach(w); err != nil {
			t.Fatal(err)
		}
		if err := received.UnmarshalBinary(must(w.MarshalBinary())); err != nil || !reflect.DeepEqual(nav.Of(&received), nav.Of(w)) {
			t.Fatalf("the navmesh changed on the way (%v)", err)
		}
	}
}

func TestWideLevelGroundKeepsItsStoreysAndItsHeadroom(t *testing.T) {
	m := build(sheet(-9000, -9000, 0, 9000, 9000, 0), sheet(-9000, -9000, 300, 9000, 9000, 300), sheet(0, -9000, 100, 9000, 9000, 100))
	for p, want := range map[geom.Vec3]bool{
		geom.V(-6000, 2000, 0): true, geom.V(-6000, 2000, 300): true, geom.V(6000, -3000, 0): false, geom.V(6000, -3000, 100): true, geom.V(9500, 0, 100): false,
	} {
		if _, found := m.Nearest(p, 0, 1); found != want {
			t.Errorf("%v is on the mesh: %v", p, found)
		}
	}
	if path := m.Path(spotAt(t, m, geom.V(-8900, 8000, 300)), spotAt(t, m, geom.V(8900, -7000, 300))); len(path) != 2 {
		t.Errorf("across the top: %v", path)
	}
}
