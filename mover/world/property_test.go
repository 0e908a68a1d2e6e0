package world_test

import (
	"flag"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/footwork-go/footwork/internal/alloctest"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

var scenes = flag.Int("scenes", 60, "random scenes for each property")

// exact, in cm, is what the oracles can resolve.
const exact = 1e-5

func TestSweepsStopAtTheFirstTouch(t *testing.T) {
	hits, misses := 0, 0
	for seed := range *scenes {
		d := newRandom(seed)
		around, at := d.place(), world.Seconds(d.within(10))
		w := d.level(t, around)
		v, all := viewOf(w, at), allTriangles(w, at)
		c := d.capsule(around)
		for step := range 16 {
			if step%4 == 0 {
				c = d.capsule(around)
			}
			delta := d.direction().Scale([...]float64{10, 150, 600, 5000}[d.IntN(4)])
			hit := world.Hit{Fraction: 1}
			if step%4 > 0 && v.Sweep(c, delta, &hit) {
				// Slide along what is in the way, as a character would.
				c, delta, hit = moved(c, delta.Scale(hit.Fraction)), delta.Flatten(hit.Normal), world.Hit{Fraction: 1}
			}
			if v.Sweep(c, delta, &hit) {
				hits++
				checkHit(t, seed, all, c, delta, hit)
			} else {
				misses++
			}
			allowed := 0.0
			for _, tri := range all {
				allowed = min(allowed, clearance(c, tri.Triangle))
			}
			for _, tri := range all {
				if gap := pathClearance(c, delta.Scale(hit.Fraction), tri.Triangle); gap < allowed-exact {
					t.Fatalf("seed %d: %v along %v goes %g into %v before %+v", seed, c, delta, -gap, tri, hit)
				}
			}
			c = moved(c, delta.Scale(hit.Fraction))
		}
	}
	if hits < misses/10 || misses < hits/10 {
		t.Errorf("%d hits and %d misses test too little of one", hits, misses)
	}
}

func checkHit(t *testing.T, seed int, all []placed, c world.Capsule, delta geom.Vec3, hit world.Hit) {
	t.Helper()
	const seam = 1e-3
	tri := all[slices.IndexFunc(all, func(p placed) bool { return p.body == hit.Body && p.index == hit.Triangle })]
	there := moved(c, delta.Scale(hit.Fraction))
	onAxis := hit.Point.AddScaled(hit.Normal, c.Radius-hit.Depth)
	offAxis := least(42, func(s float64) float64 { return axisPoint(there, s).Distance(onAxis) })
	for problem, found := range map[string]bool{
		"the fraction is out of range":  !(hit.Fraction >= 0 && hit.Fraction <= 1) || hit.Depth > 0 && hit.Fraction > 0,
		"the point is off the triangle": !(pointToTriangle(hit.Point, tri.Triangle) <= seam),
		"the point is off the capsule":  hit.Depth < c.Radius && !(offAxis <= 10*exact),
		"the normal is wrong":           !(math.Abs(hit.Normal.Len()-1) < 1e-9 && hit.Normal.Dot(delta) < 0),
		"the face is wrong":             !(math.Abs(hit.Face.Dot(tri.Normal())) > 1-1e-6 && hit.Face.Dot(hit.Normal) > -1e-6),
	} {
		if found {
			t.Fatalf("seed %d: %s: %v along %v gave %+v on %v", seed, problem, c, delta, hit, tri)
		}
	}
}

func TestOverlapsAndTheirWayOut(t *testing.T) {
	stuck, freed := 0, 0
	for seed := range *scenes {
		d := newRandom(seed)
		around := d.place()
		w := d.level(t, around)
		v, all := viewOf(w, 0), allTriangles(w, 0)
		for range 20 {
			c := d.capsule(around)
			contacts := v.Overlap(c, nil)
			push, ok := v.Depenetrate(c, 0.1, 300)
			if !ok {
				stuck++
			} else if len(contacts) > 0 {
				freed++
			}
			for _, tri := range all {
				gap := clearance(c, tri.Triangle)
				i := slices.IndexFunc(contacts, func(k world.Contact) bool { return k.Body == tri.body && k.Triangle == tri.index })
				if i < 0 && gap < -exact {
					t.Fatalf("seed %d: %v overlaps %v by %g, unseen", seed, c, tri, -gap)
				}
				if i >= 0 {
					k := contacts[i]
					if math.Abs(min(k.Depth, c.Radius)+gap) > exact || clearance(moved(c, k.Normal.Scale(k.Depth)), tri.Triangle) < -exact {
						t.Fatalf("seed %d: %v overlaps %v by %g, not as %+v", seed, c, tri, -gap, k)
					}
				}
				if ok && clearance(moved(c, push), tri.Triangle) < 0.1-exact {
					t.Fatalf("seed %d: pushing %v by %v does not clear %v", seed, c, push, tri)
				}
				if f, crosses := rayToTriangle(c.Center, push, tri.Triangle, -1e-9); ok && crosses && f*push.Len() > exact {
					t.Fatalf("seed %d: pushing %v by %v goes through %v", seed, c, push, tri)
				}
			}
		}
	}
	// Some start with their centre inside a box, and have no way out.
	if t.Logf("%d stuck, %d freed", stuck, freed); stuck > freed/4 {
		t.Errorf("%d stayed stuck and %d were freed", stuck, freed)
	}
}

// rayToTriangle solves for the crossing by Cramer's rule. Slack widens the triangle, as a share of its size.
func rayToTriangle(from, delta geom.Vec3, t geom.Triangle, slack float64) (float64, bool) {
	e, f, d := t[1].Sub(t[0]), t[2].Sub(t[0]), from.Sub(t[0])
	det := -delta.Dot(e.Cross(f))
	s, u, v := d.Dot(e.Cross(f))/det, -delta.Dot(d.Cross(f))/det, -delta.Dot(e.Cross(d))/det
	return s, math.Abs(det) > 1e-6 && s >= 0 && s <= 1 && u >= -slack && v >= -slack && u+v <= 1+slack
}

func TestRaysFindTheNearestTriangle(t *testing.T) {
	for seed := range *scenes {
		d := newRandom(seed)
		around := d.place()
		w := d.level(t, around)
		v, all := viewOf(w, 5), allTriangles(w, 5)
		for range 100 {
			from, delta := around.Add(d.vec(300)), d.direction().Scale(d.within(900))
			hit := world.Hit{Fraction: 1}
			found := v.Ray(from, delta, &hit)
			for _, tri := range all {
				if f, ok := rayToTriangle(from, delta, tri.Triangle, 0); ok && (!found || f < hit.Fraction-1e-7) {
					t.Fatalf("seed %d: %v along %v passes %v at %g, and gave %+v", seed, from, delta, tri, f, hit)
				}
				if tri.body == hit.Body && tri.index == hit.Triangle && (pointToTriangle(hit.Point, tri.Triangle) > exact || hit.Normal.Dot(delta) >= 0) {
					t.Fatalf("seed %d: %+v is not on %v", seed, hit, tri)
				}
			}
		}
	}
}

func TestCapsulesMeetEachOther(t *testing.T) {
	gapTo := func(c, other world.Capsule) float64 {
		return least(42, func(s float64) float64 {
			p := axisPoint(c, s)
			if other.HalfHeight == other.Radius {
				return p.Distance(other.Center)
			}
			return pointToSegment(p, axisPoint(other, 0), axisPoint(other, 1))
		}) - c.Radius - other.Radius
	}
	d := newRandom(1)
	for range 20 * *scenes {
		c, other := d.capsule(geom.Vec3{}), d.capsule(geom.Vec3{})
		delta, gap := other.Center.Sub(c.Center).Add(d.vec(100)), gapTo(c, other)
		if k, _ := new(c.Shape()).Overlap(new(other.Shape())); math.Abs(k.Depth-max(0, -gap)) > exact || gapTo(moved(c, k.Normal.Scale(k.Depth)), other) < -exact {
			t.Fatalf("%v and %v are %g apart, not as %+v", c, other, gap, k)
		}
		hit := world.Hit{Fraction: 1}
		if new(c.Shape()).Sweep(delta, new(other.Shape()), &hit) && math.Abs(gapTo(moved(c, delta.Scale(hit.Fraction)), other)+hit.Depth) > exact {
			t.Fatalf("%v along %v does not touch %v at %+v", c, delta, other, hit)
		}
		if least(36, func(s float64) float64 { return gapTo(moved(c, delta.Scale(s*hit.Fraction)), other) }) < min(0, gap)-exact {
			t.Fatalf("%v along %v enters %v before %+v", c, delta, other, hit)
		}
	}
}

// queryResults is everything that a view says about one shape.
type queryResults struct {
	sweep, ray     world.Hit
	contacts       [3]world.Contact
	push           geom.Vec3
	freed, nearing bool
}

func queryAll(view func() *world.View, c *world.Shape, delta geom.Vec3) (a queryResults) {
	a.nearing = view().NearMoving(c.Bounds())
	view().SweepShape(c, delta, &a.sweep)
	view().Ray(c.Center, delta, &a.ray)
	copy(a.contacts[:], view().OverlapShape(c, nil))
	a.push, a.freed = view().DepenetrateShape(c, 0.1, 100)
	return a
}

func TestTheCacheAndCullingChangeNoResult(t *testing.T) {
	var kept world.View
	for seed := range *scenes {
		d := newRandom(seed)
		around := d.place()
		w := d.level(t, around)
		ground := world.Piece{Mesh: mesh(t, sheet(16, func(i, j float64) geom.Vec3 {
			return around.Add(geom.V(50*i-400, 50*j-400, math.Round(2*math.Sin(i)*math.Cos(j))*10-100))
		})...)}
		must(t, edit(w).Apply(-tick, 0, world.Edit{Body: edit(w).NextID(), Add: &ground}))
		c := d.anyShape(around)
		for now := world.Time(0); now < 100*tick; now += tick {
			now = editAtRandom(t, d, w, around, now, tick)
			at, ignored := now+tick*world.Time(1-d.IntN(3)), world.BodyID(d.IntN(20))
			delta := d.direction().Scale([...]float64{10, 10, 50, 300}[d.IntN(4)])
			kept.Reset(w, at)
			kept.Ignore(ignored)
			got := queryAll(func() *world.View { return &kept }, c, delta)
			want := queryAll(func() *world.View { v := viewOf(w, at).WithoutCuller(); v.Ignore(ignored); return v }, c, delta)
			if got != want {
				t.Fatalf("seed %d at %d:\ncached %+v\n fresh %+v", seed, at, got, want)
			}
			if c = movedShape(c, got.push.Add(delta.Scale(got.sweep.Fraction))); got.sweep.Body == 0 {
				c = movedShape(c, delta)
			}
			if c.Center.Distance(around) > 400 {
				c = d.anyShape(around)
			}
		}
	}
}

// editAtRandom may edit, rewind or forget. It returns the time that the world is then at.
func editAtRandom(t testing.TB, d random, w *world.World, around geom.Vec3, now, step world.Time) world.Time {
	switch d.IntN(16) {
	case 0, 1:
		p := solid(geom.Vec3{}, geom.V(80, 80, 80))
		p.Pose.Position, p.Motion.Posed, p.Tag = around.Add(d.vec(200)), d.IntN(3) == 0, "crate"
		must(t, edit(w).Apply(now, now+step, world.Edit{Body: edit(w).NextID(), Add: &p}))
	case 2:
		edit(w).Rewind(now - 3*step)
		return now - 3*step
	case 3:
		edit(w).Forget(now - 5*step)
	}
	var edits []world.Edit
	for id, p := range w.Pieces(now + step) {
		if p.Motion.Posed && d.IntN(2) == 0 {
			edits = append(edits, world.Edit{Body: id, Pose: &geom.Pose{Position: around.Add(d.vec(200)), Rotation: geom.AxisAngle(d.direction(), d.within(180))}})
		} else if d.IntN(60) == 0 {
			edits = append(edits, world.Edit{Body: id, Remove: true})
		}
	}
	for _, e := range edits {
		must(t, edit(w).Apply(now, now+step, e))
	}
	return now
}

func TestViewsShareAWorldAndSettleIntoNoAllocation(t *testing.T) {
	w := newRandom(3).level(t, geom.Vec3{})
	shapes := make([]world.Shape, 201)
	for i := range shapes {
		shapes[i] = *newRandom(i).anyShape(geom.Vec3{})
	}
	roam := func(v *world.View, d random) (sum float64) {
		var hit world.Hit
		var contacts [64]world.Contact
		var volumes [4]world.Volume
		for i := range 200 {
			c, delta := &shapes[i], d.vec(200)
			v.Reset(w, world.Time(i)*world.Second)
			v.SweepShape(c, delta, &hit)
			c.Sweep(delta, &shapes[i+1], &hit)
			c.Overlap(&shapes[i+1])
			c.Ray(shapes[i+1].Center, delta, &hit)
			v.Overtaken(c, c.Center, 0, 0)
			v.Ray(c.Center, delta, &hit)
			v.NearMoving(c.Bounds())
			push, _ := v.DepenetrateShape(c, 0.1, 100)
			sum += hit.Fraction + push.X + float64(len(v.OverlapShape(c, contacts[:0]))+len(v.Volumes(c.Center, volumes[:0])))
		}
		return sum
	}
	var want float64
	if n := alloctest.Count(func() func() {
		var v world.View
		want = roam(&v, newRandom(1))
		same := []random{newRandom(1), newRandom(1)}
		return func() { roam(&v, same[0]); same = same[1:] }
	}); n != 0 {
		t.Errorf("%v allocations, want none", n)
	}
	// These come last, since the count above is the whole process's.
	var group sync.WaitGroup
	for range 3 {
		group.Go(func() {
			if got := roam(new(world.View), newRandom(1)); got != want {
				t.Errorf("a concurrent view summed %v, want %v", got, want)
			}
		})
	}
	group.Wait()
}
