package world_test

import (
	"math"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func TestSeamsNeverStopACapsuleThatSlidesOverThem(t *testing.T) {
	for seed := range *scenes {
		d := newRandom(seed)
		pose := geom.Pose{Position: d.place(), Rotation: geom.AxisAngle(d.direction(), float64(d.IntN(2))*d.within(180))}
		floor := sheet(20, func(i, j float64) geom.Vec3 { return pose.Apply(geom.V(i-10, j-10, 0).Scale(40)) })
		v := viewOf(build(t, world.Piece{Mesh: mesh(t, floor...)}), 0)
		for _, gap := range []float64{0.1, 0, -0.5} {
			c := upright(pose.Apply(geom.V(d.within(100), d.within(100), 88+gap)))
			c.Up = pose.Rotation.Rotate(up)
			var hit world.Hit
			if delta := pose.Rotation.Rotate(geom.V(d.within(200), d.within(200), 0)); v.Sweep(c, delta, &hit) {
				t.Fatalf("seed %d: %g cm above the floor, %v along %v caught on %+v", seed, gap, c, delta, hit)
			}
		}
	}
}

func TestAnEdgeReportsTheFaceThatOpposesTheMotion(t *testing.T) {
	v := viewOf(build(t, solid(geom.V(100, -500, 0), geom.V(300, 500, 20))), 0)
	var hit world.Hit
	v.Sweep(upright(geom.V(0, 0, 88)), geom.V(100, 0, 0), &hit)
	wantNear(t, "the face met by walking", hit.Face, geom.V(-1, 0, 0), 0)
	wantNear(t, "the normal", hit.Normal, geom.V(-math.Sqrt(34*34-14*14), 0, 14).Scale(1.0/34), exact)
	v.Sweep(upright(geom.V(80, 0, 150)), geom.V(0, 0, -100), &hit)
	wantNear(t, "the face met by falling", hit.Face, up, 0)
	wantNear(t, "the point", hit.Point, geom.V(100, 0, 20), exact)
}

func TestQueriesWithANaNFindNothing(t *testing.T) {
	v := viewOf(build(t, solid(geom.V(-50, -50, -50), geom.V(50, 50, 50))), 0)
	for _, bad := range []geom.Vec3{{X: math.NaN()}, {Z: math.Inf(-1)}} {
		var hit world.Hit
		v.Sweep(upright(geom.V(0, 0, 150)), geom.V(0, 0, -5), &hit)
		if v.Sweep(upright(bad), up, &hit) || v.Sweep(upright(up), bad, &hit) || v.Ray(up, bad, &hit) || len(v.Overlap(upright(bad), nil)) > 0 {
			t.Errorf("%v found %+v", bad, hit)
		}
	}
}

func TestVolumesAndLines(t *testing.T) {
	w := build(t,
		world.Piece{Tag: "pool", Region: &world.Region{Box: geom.Box{Min: geom.V(-200, -10, 0), Max: geom.V(200, 10, 100)}, Yaw: 90, Water: true}},
		world.Piece{Tag: "rope", Line: []geom.Vec3{{}, {X: 100}, {X: 100, Y: 50}}},
	)
	v, inside := viewOf(w, 0), geom.V(0, 150, 30)
	if found := v.Volumes(inside, nil); len(found) != 1 || !found[0].Water || math.Abs(found[0].Depth(inside, up)-70) > exact {
		t.Errorf("inside the turned pool: %+v", found)
	}
	if found := v.Volumes(geom.V(150, 0, 30), nil); len(found) != 0 {
		t.Errorf("outside the turned pool: %+v", found)
	}
	if p, _ := v.NearestLine(geom.V(40, 0, 30), world.TagOf("rope"), 50); p.Point != geom.V(40, 0, 0) || p.Remaining != 110 {
		t.Errorf("beside the rope: %+v", p)
	}
	if p, ok := v.NearestLine(geom.V(40, 0, 30), world.TagOf("rope"), 20); ok {
		t.Errorf("out of the rope's reach: %+v", p)
	}
}

func TestAThinWallThatHasGoneRightPastIsFound(t *testing.T) {
	wall := solid(geom.V(-101, -500, -500), geom.V(-100, 500, 500))
	wall.Motion.Posed = true
	w := build(t, wall)
	must(t, edit(w).Apply(0, tick, world.Edit{Body: 1, Pose: &geom.Pose{Position: geom.V(300, 40, 0)}}))
	contact, _ := viewOf(w, tick).Overtaken(new(upright(geom.Vec3{}).Shape()), geom.Vec3{}, 0, 0)
	wantNear(t, "the push", contact.Normal.Scale(contact.Depth), geom.V(234, 0, 0), exact)
	for _, clear := range []geom.Vec3{{X: -140}, {X: 240}, {Y: 600}} {
		if contact, found := viewOf(w, tick).Overtaken(new(upright(clear).Shape()), clear, 0, 0); found {
			t.Errorf("at %v: %+v", clear, contact)
		}
	}
}

func TestWhatOvertakesAShapeDoesNotDependOnTheHistoryThatIsKept(t *testing.T) {
	wall := solid(geom.V(-1, -500, -500), geom.V(0, 500, 500))
	wall.Motion.Posed = true
	w, c := build(t, wall), new(upright(geom.Vec3{}).Shape())
	for i, x := range []float64{300, -200, -201, -202} {
		must(t, edit(w).Apply(world.Time(i)*tick, world.Time(i+1)*tick, world.Edit{Body: 1, Pose: &geom.Pose{Position: geom.V(x, 0, 0)}}))
	}
	if _, found := viewOf(w, 5*tick).Overtaken(c, geom.Vec3{}, tick, 0); !found {
		t.Error("a wall that went past three ticks ago is not found")
	}
	for _, kept := range []world.Time{0, 3 * tick, 4 * tick} {
		edit(w).Forget(kept)
		if contact, found := viewOf(w, 4*tick).Overtaken(c, geom.V(-400, 0, 0), 3*tick, 0); found {
			t.Errorf("with history from %d, a wall that has stayed away gives %+v", kept, contact)
		}
	}
}

func edit(w *world.World) world.Editor { return world.Editor{World: w} }
