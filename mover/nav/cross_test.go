package nav_test

import (
	"math"
	"reflect"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/backends/workers"
	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

func sceneOf(t *testing.T, set, pieces string) *scene {
	files := defs.Loader{FS: fstest.MapFS{"l.yaml": {Data: []byte("[" + pieces + ", {navmesh: auto}]")}}}
	s := newScene(t, must(files.LoadLevel("l.yaml")).NewWorld(), mover.Walking)
	s.set = must(defs.LoadSet(set))
	return s
}

func TestACrowdTakesTurnsAtLinks(t *testing.T) {
	const tower = ground + "{box: {min: [0, -600, 0], max: [1500, 600, 900]}}, {tag: ladder, volume: {min: [-60, -50, 0], max: [0, 50, 990]}}"
	for name, c := range map[string]struct {
		set, level string
		height     float64
	}{"gap": {"third_person", gap, 0}, "ledge": {"third_person", ledge, 150}, "ladder": {"parkour", tower, 900}} {
		for _, rest := range []int64{0, 2} {
			s := sceneOf(t, c.set, c.level)
			s.rest = rest
			for i := range 9 {
				place := geom.V(float64(i/3)*150, float64(i%3)*150-150, 0)
				s.send(place.Add(geom.V(-1200, 0, 10)), place.Add(geom.V(900, 0, c.height)))
			}
			if events := kinds(s.run(45)); len(slices.DeleteFunc(slices.Clone(events), func(k string) bool { return k != "arrived:" })) != 9 {
				t.Errorf("%s, steered every %d ticks: %v", name, rest+1, events)
			}
		}
	}
}

func TestPiecesAddedAndRemovedInPlayChangePaths(t *testing.T) {
	solid := func(triangles []geom.Triangle) world.Edit {
		return world.Edit{Add: &world.Piece{Mesh: must(world.NewMesh(triangles, nil))}}
	}
	s := sceneOf(t, "cmc", ground+"{box: {min: [0, -600, 0], max: [20, 600, 400]}}")
	c := s.send(geom.V(-600, 0, 0), geom.V(600, 0, 0))
	s.expect(2, "stuck:no path")
	s.sim.Edit(world.Edit{Body: 2, Remove: true})
	s.sim.Edit(solid(box(300, -400, 0, 320, 600, 400)))
	for _, goal := range []geom.Vec3{{X: 600}, {X: -600}} {
		if err := s.Agent(c).GoTo(goal.MGL()); err != nil {
			t.Fatal(err)
		}
		s.expect(4, "arrived:")
	}
	s.sim.Edit(world.Edit{Body: 1, Remove: true})
	s.sim.Edit(solid(box(-1500, -600, -100, -300, 600, 0)))
	if err := s.Agent(c).GoTo(geom.V(1200, 0, 0).MGL()); err != nil {
		t.Fatal(err)
	}
	if s.expect(3, "stuck:no path"); !c.Grounded() {
		t.Errorf("it walked onto a floor that has gone, and is at %v", c.Position())
	}
}

func TestALoadedNavmeshIsCutByObstaclesAndNeverGrows(t *testing.T) {
	w := must(world.New(world.Piece{Mesh: must(world.NewMesh(box(-2000, -2000, -10, 2000, 2000, 0), nil))}))
	if err := must(nav.FromTriangles(sheet(-1500, -300, 8, 1500, 500, 8), 45)).Attach(w); err != nil {
		t.Fatal(err)
	}
	s := newScene(t, w, mover.Walking)
	s.sim.Edit(world.Edit{Add: &world.Piece{Mesh: must(world.NewMesh(box(0, -310, 0, 20, 350, 400), nil))}})
	c, furthest := s.send(geom.V(-1400, -200, 0), geom.V(1400, -200, 0)), 0.0
	for range 360 {
		s.tick()
		furthest = max(furthest, c.Position().Y())
	}
	if _, active := s.Agent(c).Goal(); active || c.Position().X() < 1350 || furthest < 380 {
		t.Errorf("it ends at %v, and went up to y = %g", c.Position(), furthest)
	}
}

func TestAWeakenedAgentDoesNotLeapAndAReleasedOneLetsGo(t *testing.T) {
	s := sceneOf(t, "third_person", gap)
	weak := s.send(geom.V(-600, 0, 10), geom.V(900, 0, 0))
	if err := weak.Override("jump_z_velocity", 50); err != nil {
		t.Fatal(err)
	}
	if events := kinds(s.run(20)); !slices.Contains(events, "stuck:no path") || !weak.Grounded() {
		t.Errorf("%v, at %v", events, weak.Position())
	}
	weak.Leave()
	c := s.send(geom.V(-900, 0, 10), geom.V(900, 0, 0))
	c.Look(70, 0)
	for i := 0; c.LastInput().Buttons == 0 && i < 300; i++ {
		s.tick()
	}
	if link, crossing := s.Agent(c).Crossing(); !crossing || link.Kind != "jump" || link.From.X > 0 || link.To.X < 300 {
		t.Fatalf("crossing %v: %v", link, crossing)
	}
	s.Release(c)
	if s.tick(); c.LastInput() != (mover.Input{Yaw: 70}) {
		t.Errorf("its input is still %+v", c.LastInput())
	}
}

func TestAnAgentThatIsPutElsewhereChoosesItsLinksAgain(t *testing.T) {
	s := sceneOf(t, "third_person", gap)
	c := s.send(geom.V(-1400, 0, 10), geom.V(1400, 0, 0))
	s.expect(0.5)
	c.Teleport(geom.V(900, 0, 100).MGL())
	s.expect(2, "arrived:")
}

func TestBadCostsAreRefused(t *testing.T) {
	s := newScene(t, field(), mover.Walking)
	a := s.Agent(s.join(geom.Vec3{}))
	for _, cost := range []float64{0, -1, 1001, math.NaN(), math.Inf(-1)} {
		if a.SetCost("mud", cost) == nil {
			t.Errorf("took %g", cost)
		}
	}
	for i := range nav.MaxCostTags + 1 {
		if err := a.SetCost(string(rune('a'+i)), 2); (err != nil) != (i == nav.MaxCostTags) {
			t.Errorf("tag %d: %v", i, err)
		}
	}
}

func TestAnyNumberOfWorkersBuildsTheSameMesh(t *testing.T) {
	level := slices.Concat(hills(6000), town(6000))
	pool := workers.New(3)
	defer pool.Close()
	var done, total int
	m := must(nav.BuildWith(level, nav.DefaultWalker(), pool.Options(), func(d, t int) { done, total = d, t }))
	if !reflect.DeepEqual(m, build(level)) || done != total || total < 25 {
		t.Errorf("the meshes differ, or progress ended at %d of %d", done, total)
	}
}

func TestAnAgentOutlivesTheWholeFloor(t *testing.T) {
	s := sceneOf(t, "cmc", "{box: {min: [-300, -300, -100], max: [300, 300, 0]}}")
	c := s.send(geom.V(-200, 0, 0), geom.V(200, 0, 0))
	s.tick()
	s.sim.Edit(world.Edit{Body: 1, Remove: true})
	for range 60 {
		s.tick()
	}
	for face := range s.Agent(c).Mesh().Triangles() {
		t.Fatalf("face %d is left", face)
	}
	s.sim.Edit(world.Edit{Add: &world.Piece{Mesh: must(world.NewMesh(box(2000, -600, -1100, 4000, 600, -1000), nil))}})
	c.Teleport(geom.V(2200, 0, -905).MGL())
	if err := s.Agent(c).GoTo(geom.V(3000, 0, -1000).MGL()); err != nil {
		t.Fatal(err)
	}
	s.expect(4, "arrived:")
}
