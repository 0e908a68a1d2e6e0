package world_test

import (
	"math"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func TestShapesStopAtTheFirstTouch(t *testing.T) {
	hits, misses := 0, 0
	for seed := range *scenes / 3 {
		d := newRandom(seed)
		around, at := d.place(), world.Seconds(d.within(10))
		w := d.level(t, around)
		v, all := viewOf(w, at), allTriangles(w, at)
		var s *world.Shape
		for step := range 12 {
			if step%4 == 0 {
				s = d.flatShape(around)
			}
			delta := d.direction().Scale([...]float64{10, 150, 600, 5000}[d.IntN(4)])
			hit := world.Hit{Fraction: 1}
			if step%4 > 0 && v.SweepShape(s, delta, &hit) {
				s, delta, hit = movedShape(s, delta.Scale(hit.Fraction)), delta.Flatten(hit.Normal), world.Hit{Fraction: 1}
			}
			if v.SweepShape(s, delta, &hit) {
				hits++
				checkShapeHit(t, seed, all, s, delta, hit)
			} else {
				misses++
			}
			allowed, path := 0.0, delta.Scale(hit.Fraction)
			for _, contact := range v.OverlapShape(s, nil) {
				allowed = min(allowed, -2*contact.Depth) // a corner may be deeper in a surface than in any of its triangles
			}
			for _, tri := range all {
				gaps := gapsTo(movedShape(s, path.Scale(0.5)), tri.Triangle)
				if d.widest(func(n geom.Vec3) float64 { return gaps(n) - math.Abs(n.Dot(path))/2 }) > allowed-exact {
					continue
				}
				if gap := least(30, func(f float64) float64 { return shapeToTriangle(movedShape(s, path.Scale(f)), tri.Triangle) }); gap < allowed-exact {
					t.Fatalf("seed %d: %+v along %v goes %g into %v before %+v", seed, s, delta, -gap, tri, hit)
				}
			}
			s = movedShape(s, path)
		}
	}
	if hits < misses/10 || misses < hits/10 {
		t.Errorf("%d hits and %d misses test too little of one", hits, misses)
	}
}

func checkShapeHit(t *testing.T, seed int, all []placed, s *world.Shape, delta geom.Vec3, hit world.Hit) {
	t.Helper()
	const seam = 1e-3
	tri := all[slices.IndexFunc(all, func(p placed) bool { return p.body == hit.Body && p.index == hit.Triangle })]
	clear := movedShape(s, delta.Scale(hit.Fraction).AddScaled(hit.Normal, hit.Depth))
	for problem, found := range map[string]bool{
		"the fraction is out of range":  !(hit.Fraction >= 0 && hit.Fraction <= 1) || hit.Depth > 0 && hit.Fraction > 0,
		"the point is off the triangle": !(pointToTriangle(hit.Point, tri.Triangle) <= seam),
		"the point is off the shape":    !(math.Abs(shapeToPoint(clear, hit.Point)) <= 10*exact),
		"the normal is not the shape's": !(math.Abs(clear.Center.Sub(hit.Point).Dot(hit.Normal)-reach(s, hit.Normal)) <= 10*exact),
		"the normal is wrong":           !(math.Abs(hit.Normal.Len()-1) < 1e-9 && hit.Normal.Dot(delta) < 0),
		"the face is wrong":             !(math.Abs(hit.Face.Dot(tri.Normal())) > 1-1e-6 && hit.Face.Dot(hit.Normal) > -1e-6),
	} {
		if found {
			t.Fatalf("seed %d: %s: %+v along %v gave %+v on %v", seed, problem, s, delta, hit, tri)
		}
	}
}

func TestShapesOverlapAndFindTheirWayOut(t *testing.T) {
	stuck, freed := 0, 0
	for seed := range *scenes / 3 {
		d := newRandom(seed)
		around := d.place()
		w := d.level(t, around)
		v, all := viewOf(w, 0), allTriangles(w, 0)
		for range 10 {
			s := d.flatShape(around)
			contacts := v.OverlapShape(s, nil)
			push, ok := v.DepenetrateShape(s, 0.1, 300)
			if !ok {
				stuck++
			} else if len(contacts) > 0 {
				freed++
			}
			for _, tri := range all {
				i := slices.IndexFunc(contacts, func(k world.Contact) bool { return k.Body == tri.body && k.Triangle == tri.index })
				if gaps := gapsTo(s, tri.Triangle); i >= 0 {
					k := contacts[i]
					if gap := d.widest(gaps); math.Abs(gaps(k.Normal)+k.Depth) > exact || k.Depth > -gap*1.001+exact || pointToTriangle(k.Point, tri.Triangle) > exact {
						t.Fatalf("seed %d: %+v overlaps %v by at most %g, not as %+v", seed, s, tri, -gap, k)
					}
				} else if gap := shapeToTriangle(s, tri.Triangle); gap < -exact {
					t.Fatalf("seed %d: %+v overlaps %v by %g, unseen", seed, s, tri, -gap)
				}
				if !ok || push.IsZero() {
					continue
				}
				if shapeToTriangle(movedShape(s, push), tri.Triangle) < 0.1-exact {
					t.Fatalf("seed %d: pushing %+v by %v does not clear %v", seed, s, push, tri)
				}
				if f, crosses := rayToTriangle(s.Center, push, tri.Triangle, -1e-9); crosses && f*push.Len() > exact {
					t.Fatalf("seed %d: pushing %+v by %v goes through %v", seed, s, push, tri)
				}
			}
		}
	}
	if t.Logf("%d stuck, %d freed", stuck, freed); stuck > freed/4 {
		t.Errorf("%d stayed stuck and %d were freed", stuck, freed)
	}
}

// tiles is a floor at Z = 0 in a pose: a sheet of small triangles, or else cubes side by side.
func tiles(t *testing.T, pose geom.Pose, cubes bool) *world.World {
	if !cubes {
		return build(t, world.Piece{Pose: pose, Mesh: mesh(t, sheet(24, func(i, j float64) geom.Vec3 { return geom.V(25*i-300, 25*j-300, 0) })...)})
	}
	var pieces []world.Piece
	for i := range 144 {
		corner := geom.V(float64(i%12*50-300), float64(i/12*50-300), 0)
		pieces = append(pieces, solid(corner.Sub(up.Scale(50)), corner.Add(geom.V(50, 50, 0))))
		pieces[i].Pose = pose
	}
	return build(t, pieces...)
}

func TestShapesMeetNoSeams(t *testing.T) {
	for seed := range *scenes / 3 {
		d := newRandom(seed)
		pose := geom.Pose{Position: d.place(), Rotation: geom.AxisAngle(d.direction(), [...]float64{0, 90, d.within(180)}[d.IntN(3)])}
		v, normal := viewOf(tiles(t, pose, seed%2 == 0), 0), pose.Rotation.Rotate(up)
		for range 20 {
			s := d.flatShape(geom.Vec3{})
			s.Center = pose.Apply(geom.V(s.Center.X/4, s.Center.Y/4, 0))
			s.Forward, s.Up = pose.Rotation.Rotate(s.Forward), pose.Rotation.Rotate(s.Up)
			s = movedShape(s, normal.Scale(reach(s, normal)))
			along := pose.Rotation.Rotate(geom.AxisAngle(up, [...]float64{0, 45, 90, d.within(180)}[d.IntN(4)]).Rotate(geom.Vec3{X: 50}))
			var hit world.Hit
			if !v.SweepShape(movedShape(s, normal.Scale(2)), along.AddScaled(normal, -8), &hit) || math.Abs(hit.Fraction-0.25) > 1e-8 ||
				hit.Normal.Distance(normal) > 1e-10 || hit.Face.Distance(normal) > 1e-10 {
				t.Fatalf("seed %d: %+v lands on a floor with the normal %v as %+v", seed, s, normal, hit)
			}
			for _, gap := range [...]float64{0.1, 0, -9e-7, -0.01, -0.02, -0.5, -3} {
				there := movedShape(s, normal.Scale(gap))
				if v.SweepShape(there, along, &hit) || v.SweepShape(there, along.Add(normal), &hit) {
					t.Fatalf("seed %d: %+v snags on %+v, with a gap of %g along %v", seed, s, hit, gap, along)
				}
				if !v.SweepShape(there, along.Sub(normal), &hit) || hit.Normal.Distance(normal) > 1e-10 || math.Abs(hit.Depth-max(-gap, 0)) > exact {
					t.Fatalf("seed %d: %+v presses on a floor with the normal %v and a gap of %g as %+v", seed, s, normal, gap, hit)
				}
				if push, ok := v.DepenetrateShape(there, 0.1, 10); !ok || math.Abs(push.Dot(normal)+gap-0.1) > exact || push.Flatten(normal).Len() > 1e-3 {
					t.Fatalf("seed %d: %+v leaves a floor with the normal %v and a gap of %g by %v, %v", seed, s, normal, gap, push, ok)
				}
			}
		}
	}
}

func TestShapesMeetEachOther(t *testing.T) {
	for seed := range 15 * *scenes {
		d := newRandom(seed)
		around := d.place()
		s, other := d.shape(world.ShapeKind(d.IntN(3)), around), d.flatShape(around)
		if other.Center = s.Center.Lerp(other.Center, [...]float64{0.25, 1}[d.IntN(2)]); d.IntN(2) == 0 {
			s, other = other, s
		}
		// The margin makes a contact of any gap.
		k, _ := s.Overlap(new(other.Inflated(4096)))
		gap, gaps := 4096-k.Depth, gapsBetween(s, other)
		if found := d.widest(gaps); math.Abs(gaps(k.Normal)-gap) > exact || gap < min(found, found*1.001)-exact {
			t.Fatalf("seed %d: %+v and %+v are at least %g apart, not %g along %v", seed, s, other, found, gap, k.Normal)
		}
		k, overlaps := s.Overlap(other)
		back, _ := other.Overlap(s)
		if math.Abs(k.Depth-max(-gap, 0)) > exact || s.Center != other.Center && (k.Normal != back.Normal.Neg() || k.Depth != back.Depth) {
			t.Fatalf("seed %d: %+v and %+v are %g apart, not as %+v and %+v", seed, s, other, gap, k, back)
		}
		delta, hit := other.Center.Sub(s.Center).Add(d.vec(100)), world.Hit{Fraction: 1}
		if s.Sweep(delta, other, &hit) {
			there := movedShape(s, delta.Scale(hit.Fraction))
			if math.Abs(gapsBetween(there, other)(hit.Normal)+hit.Depth) > exact ||
				!overlaps && math.Abs(shapeToPoint(there, hit.Point))+math.Abs(shapeToPoint(other, hit.Point)) > 10*exact {
				t.Fatalf("seed %d: %+v along %v does not touch %+v at %+v", seed, s, delta, other, hit)
			}
			if slide := delta.Flatten(hit.Normal); slide.Len() > 1 && there.Sweep(slide, other, new(world.Hit)) {
				t.Fatalf("seed %d: %+v cannot slide along %+v from %+v", seed, s, other, hit)
			}
		}
		for i := range 8 {
			if now, _ := movedShape(s, delta.Scale(hit.Fraction*float64(i+1)/8)).Overlap(other); now.Depth > k.Depth*1.001+exact {
				t.Fatalf("seed %d: %+v along %v enters %+v before %+v", seed, s, delta, other, hit)
			}
		}
		hit = world.Hit{Fraction: 1}
		met, from := other.Ray(s.Center, delta, &hit), shapeToPoint(other, s.Center)
		if least(40, func(f float64) float64 { return shapeToPoint(other, s.Center.AddScaled(delta, f*hit.Fraction)) }) < min(from, 0)-exact ||
			from < 0 && hit.Fraction > 0 || met && from > 0 && math.Abs(shapeToPoint(other, hit.Point)) > 1e-3 {
			t.Fatalf("seed %d: a ray from %v along %v meets %+v at %+v", seed, s.Center, delta, other, hit)
		}
	}
}
