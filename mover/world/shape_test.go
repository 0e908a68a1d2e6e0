package world_test

import (
	"math"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// standing is a box or a cylinder, 100 cm long and 60 high, that faces along a yaw.
func standing(kind world.ShapeKind, center geom.Vec3, yaw float64) *world.Shape {
	half := geom.V(50, 20, 30)
	if kind == world.CylinderShape {
		half.Y = half.X
	}
	return turnedShape(kind, center, half, geom.AxisAngle(up, yaw))
}

func TestAFlatShapeMeetsAStep(t *testing.T) {
	v := viewOf(build(t, solid(geom.V(100, -500, 0), geom.V(300, 500, 20))), 0)
	for _, kind := range flatKinds {
		var hit world.Hit
		v.SweepShape(standing(kind, geom.V(0, 0, 32), 0), geom.V(100, 0, 0), &hit)
		wantNear(t, "the normal of the riser", hit.Normal, geom.V(-1, 0, 0), 0)
		wantNear(t, "the riser's face", hit.Face, geom.V(-1, 0, 0), 0)
		wantNear(t, "the fraction", geom.V(hit.Fraction, hit.Point.X, 0), geom.V(0.5, 100, 0), exact)
		v.SweepShape(standing(kind, geom.V(51, 0, 100), 0), geom.V(0, 0, -100), &hit)
		wantNear(t, "the normal of the very edge", hit.Normal, up, 0)
		wantNear(t, "the edge's face", hit.Face, up, 0)
		wantNear(t, "the point on the edge", hit.Point, geom.V(100, 0, 20), exact)
		v.SweepShape(standing(kind, geom.V(120, 7, 100), 30), geom.V(0, 0, -100), &hit)
		wantNear(t, "the point under the middle", hit.Point, geom.V(120, 7, 20), exact)
	}
}

func TestAShapeLeavesACornerByTheShortestWay(t *testing.T) {
	pieces := []world.Piece{
		{Mesh: mesh(t, sheet(20, func(i, j float64) geom.Vec3 { return geom.V(10*i-100, 10*j-100, 0) })...)},
		{Mesh: mesh(t, sheet(20, func(i, j float64) geom.Vec3 { return geom.V(-48, 10*i-100, 10*j) })...)},
		solid(geom.V(-10, 19, 0), geom.V(200, 200, 40)),
	}
	v, s := viewOf(build(t, pieces...), 0), standing(world.BoxShape, geom.V(0, 0, 27), 0)
	push, _ := v.DepenetrateShape(s, 0.1, 10)
	wantNear(t, "the push", push, geom.V(2.1, -1.1, 3.1), exact)
	if hit := (world.Hit{}); v.SweepShape(s, geom.V(0, -30, 0), &hit) || v.SweepShape(s, geom.V(30, 0, 0), &hit) {
		t.Errorf("sliding out of the corner met %+v", hit)
	}
	if _, ok := v.DepenetrateShape(s, 0.1, 3); ok {
		t.Error("a push of 3 cm was enough")
	}
}

func TestANegativeMarginShrinksAShape(t *testing.T) {
	v := viewOf(build(t, solid(geom.V(100, -500, -500), geom.V(300, 500, 500))), 0)
	for _, kind := range [...]world.ShapeKind{world.CapsuleShape, world.BoxShape, world.CylinderShape} {
		s := turnedShape(kind, geom.Vec3{}, geom.V(50, 50, 60), geom.Identity()).Inflated(-10)
		var level, pair world.Hit
		v.SweepShape(&s, geom.V(100, 0, 0), &level)
		s.Sweep(geom.V(100, 0, 0), standing(world.BoxShape, geom.V(150, 0, 0), 0), &pair)
		wantNear(t, "the fractions", geom.V(level.Fraction, pair.Fraction, 0), geom.V(0.6, 0.6, 0), exact)
	}
}

func TestNoShapeAndShapesWithANaNTouchNothing(t *testing.T) {
	v, other := viewOf(build(t, solid(geom.V(-10, -10, -10), geom.V(10, 10, 10))), 0), standing(world.BoxShape, geom.Vec3{}, 0)
	for i, spoil := range []func(*world.Shape){
		func(s *world.Shape) { s.Kind = world.NoShape },
		func(s *world.Shape) { s.Center.X = math.NaN() },
		func(s *world.Shape) { s.Forward.Y = math.Inf(1) },
		func(s *world.Shape) { s.Up.Z = math.NaN() },
		func(s *world.Shape) { s.Half.Z = math.NaN() },
		func(s *world.Shape) { s.Margin = math.NaN() },
	} {
		s, hit := standing(flatKinds[i%2], up, 0), world.Hit{}
		spoil(s)
		_, overlaps := s.Overlap(other)
		push, ok := v.DepenetrateShape(s, 0.1, 100)
		if overlaps || !push.IsZero() || ok != (s.Kind == world.NoShape) || len(v.OverlapShape(s, nil)) > 0 ||
			v.SweepShape(s, up.Scale(-200), &hit) || other.Sweep(up, s, &hit) || s.Ray(up.Scale(100), up.Scale(-200), &hit) {
			t.Errorf("%+v found %+v, or the push %v, %v", s, hit, push, ok)
		}
	}
}

func TestAThinWallOvertakesEveryShape(t *testing.T) {
	wall := solid(geom.V(-101, -500, -500), geom.V(-100, 500, 500))
	wall.Motion.Posed = true
	w := build(t, wall)
	must(t, edit(w).Apply(0, tick, world.Edit{Body: 1, Pose: &geom.Pose{Position: geom.V(300, 40, 0)}}))
	for kind, want := range map[world.ShapeKind]float64{world.BoxShape: 220, world.CylinderShape: 250, world.NoShape: 0} {
		contact, _ := viewOf(w, tick).Overtaken(standing(kind, geom.Vec3{}, 90), geom.Vec3{}, 0, 0)
		wantNear(t, "the push", contact.Normal.Scale(contact.Depth), geom.V(want, 0, 0), exact)
	}
}

func TestShapesTouchVolumes(t *testing.T) {
	d, tag := newRandom(1), world.TagOf("pool")
	for range 5 * *scenes {
		around, yaw := d.place(), d.within(180)
		pool := turnedShape(world.BoxShape, around, geom.V(100, 60, 2), geom.AxisAngle(up, yaw))
		v := viewOf(build(t, world.Piece{Tag: "pool", Region: &world.Region{Box: geom.Box{Min: around.Sub(pool.Half), Max: around.Add(pool.Half)}, Yaw: yaw}}), 0)
		s := d.flatShape(around)
		contact, _ := s.Overlap(new(pool.Inflated(4096)))
		if _, touches := v.TouchedVolume(s, tag, geom.Vec3{}, 0); math.Abs(contact.Depth-4096) > 0.1 && touches != (contact.Depth > 4096) {
			t.Fatalf("%+v is %g from %+v, and touches it: %v", s, 4096-contact.Depth, pool, touches)
		}
		for _, s := range []*world.Shape{s, {Kind: world.NoShape}} {
			s.Center = around.Add(geom.V(20, 20, -300))
			_, passed := v.TouchedVolume(s, tag, geom.V(0, 0, -600), 0.1)
			if _, under := v.TouchedVolume(s, tag, geom.V(0, 0, -10), 0.1); !passed || under {
				t.Fatalf("%+v touches the pool by falling through it: %v; by falling under it: %v", s, passed, under)
			}
		}
	}
}

// corner is a game's own floor at Z = 0 and wall at X = 200, which knows only capsules.
type corner struct{}

func (corner) contacts(s *world.Shape) [2]world.Contact {
	west := geom.Vec3{X: -1}
	return [2]world.Contact{{Normal: up, Depth: s.Extent(up) - s.Center.Z}, {Normal: west, Depth: s.Center.X + s.Extent(west) - 200}}
}

func (c corner) sweep(s world.Shape, delta geom.Vec3) (world.Hit, bool) {
	for _, k := range c.contacts(&s) {
		if closing := -k.Normal.Dot(delta); closing > 0 && closing >= -k.Depth {
			return world.Hit{Fraction: -k.Depth / closing, Normal: k.Normal}, true
		}
	}
	return world.Hit{}, false
}

func (c corner) Sweep(_ world.Time, capsule world.Capsule, delta geom.Vec3) (world.Hit, bool) {
	return c.sweep(capsule.Shape(), delta)
}

func (c corner) Overlap(_ world.Time, capsule world.Capsule, into []world.Contact) []world.Contact {
	both := c.contacts(new(capsule.Shape()))
	return append(into, both[:]...)
}

func (corner) Ray(world.Time, geom.Vec3, geom.Vec3) (world.Hit, bool)             { return world.Hit{}, false }
func (corner) Volumes(_ world.Time, _ geom.Vec3, v []world.Volume) []world.Volume { return v }

type shapedCorner struct{ corner }

func (c shapedCorner) SweepShape(_ world.Time, s world.Shape, delta geom.Vec3) (world.Hit, bool) {
	return c.sweep(s, delta)
}

func (c shapedCorner) OverlapShape(_ world.Time, s world.Shape, into []world.Contact) []world.Contact {
	both := c.contacts(&s)
	return append(into, both[:]...)
}

func TestCustomQueriesAreAskedAboutTheShapeOrACapsuleAroundIt(t *testing.T) {
	for queries, reach := range map[world.Queries]float64{corner{}: math.Hypot(50, 20), shapedCorner{}: 50} {
		v, s := viewOf(build(t, world.Piece{Custom: queries}), 0), standing(world.BoxShape, geom.V(0, 0, 40), 0)
		var floor, wall world.Hit
		v.SweepShape(s, geom.V(0, 0, -100), &floor)
		v.SweepShape(s, geom.V(200, 0, 0), &wall)
		wantNear(t, "the distances to the wall and the floor", geom.V(200*wall.Fraction, 0, 100*floor.Fraction), geom.V(200-reach, 0, 10), exact)
		s.Center = geom.V(160, 0, 25)
		push, _ := v.DepenetrateShape(s, 0.1, 100)
		wantNear(t, "the push", push, geom.V(39.9-reach, 0, 5.1), exact)
		if contacts := v.OverlapShape(s, nil); len(contacts) != 2 || contacts[0].Body != 1 {
			t.Errorf("%T gave %+v", queries, contacts)
		}
	}
}
