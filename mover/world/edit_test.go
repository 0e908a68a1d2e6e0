package world_test

import (
	"bytes"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const tick = world.Second / 60

// edited returns a level of every kind of piece with a history of edits, and the time that it has reached.
func edited(t testing.TB, d random) (*world.World, world.Time) {
	w := d.level(t, geom.Vec3{})
	tagged, err := world.NewMesh(sheet(1, func(i, j float64) geom.Vec3 { return geom.V(i, j, -1).Scale(150) }), []string{"ice", ""})
	must(t, err)
	for _, p := range []world.Piece{
		{Mesh: tagged, Name: "rink", Tag: "rim", Motion: world.Motion{Path: []geom.Vec3{{Z: 90}}, Speed: 70}},
		{Region: &world.Region{Box: geom.Box{Max: geom.V(200, 200, 200)}, Yaw: 30, Water: true}},
		{Line: []geom.Vec3{{}, {X: 100}}, Tag: "rope"},
	} {
		must(t, edit(w).Apply(-tick, 0, world.Edit{Body: edit(w).NextID(), Add: &p}))
	}
	now := world.Time(0)
	for range 60 {
		now = editAtRandom(t, d, w, geom.Vec3{}, now, tick) + tick
	}
	return w, now
}

// wantSame asks two worlds the same questions about the few ticks up to now.
func wantSame(t *testing.T, seed int, a, b *world.World, now world.Time) {
	t.Helper()
	d := newRandom(seed)
	for range 20 {
		at, c, delta := now-world.Time(d.Int64N(int64(2*tick))), d.capsule(geom.Vec3{}), d.vec(200)
		va, vb := viewOf(a, at), viewOf(b, at)
		got, want := queryAll(func() *world.View { return va }, new(c.Shape()), delta), queryAll(func() *world.View { return vb }, new(c.Shape()), delta)
		lineA, _ := va.NearestLine(c.Center, 0, 500)
		lineB, _ := vb.NearestLine(c.Center, 0, 500)
		if got != want || lineA != lineB || !slices.Equal(va.Volumes(c.Center, nil), vb.Volumes(c.Center, nil)) {
			t.Fatalf("seed %d: the worlds differ for %v at %d:\n%+v\n%+v", seed, c, at, got, want)
		}
	}
}

func encoded(t testing.TB, thing interface{ MarshalBinary() ([]byte, error) }) []byte {
	t.Helper()
	data, err := thing.MarshalBinary()
	must(t, err)
	return data
}

func TestADecodedWorldAnswersAndRewindsLikeTheOriginal(t *testing.T) {
	for seed := range *scenes {
		w, now := edited(t, newRandom(seed))
		var read world.World
		must(t, read.UnmarshalBinary(encoded(t, w)))
		if !bytes.Equal(encoded(t, &read), encoded(t, w)) || read.Digest() != w.Digest() || edit(&read).NextID() != edit(w).NextID() {
			t.Fatalf("seed %d: the decoded world is not the one that was encoded", seed)
		}
		wantSame(t, seed, w, &read, now)
		edit(w).Rewind(now - 2*tick)
		edit(&read).Rewind(now - 2*tick)
		wantSame(t, seed, w, &read, now)
	}
}

func TestLaterEditsLeaveThePastAloneAndRewindUndoesThem(t *testing.T) {
	for seed := range *scenes {
		d := newRandom(seed)
		w, now := edited(t, d)
		before := w.Clone()
		for at := now; at < now+40*tick; at += tick {
			p := solid(d.vec(200), d.vec(200))
			p.Motion.Posed = d.IntN(2) == 0
			edits := []world.Edit{{Body: edit(w).NextID(), Add: &p}}
			for id, p := range w.Pieces(at + tick) {
				if p.Motion.Posed {
					edits = append(edits, world.Edit{Body: id, Pose: &geom.Pose{Position: d.vec(100)}})
				} else if d.IntN(20) == 0 {
					edits = append(edits, world.Edit{Body: id, Remove: true})
				}
			}
			for _, e := range edits {
				var sent world.Edit
				must(t, sent.UnmarshalBinary(encoded(t, e)))
				must(t, edit(w).Apply(at, at+tick, sent))
			}
		}
		wantSame(t, seed, w, before, now)
		edit(w).Rewind(now)
		wantSame(t, seed, w, before, now+20*tick)
	}
}

func TestAPosedBodyMovesSteadilyThroughItsTick(t *testing.T) {
	lift := solid(geom.V(-100, -100, -10), geom.V(100, 100, 0))
	lift.Motion.Posed = true
	w := build(t, lift)
	must(t, edit(w).Apply(0, tick, world.Edit{Body: 1, Pose: &geom.Pose{Position: geom.V(0, 0, 10)}}))
	for at, height := range map[world.Time]float64{0: 0, tick / 2: 5, tick: 10, 9 * tick: 10} {
		var hit world.Hit
		viewOf(w, at).Ray(geom.V(0, 0, 100), geom.V(0, 0, -200), &hit)
		wantNear(t, "the lift's top", hit.Point, geom.V(0, 0, height), 1e-9)
	}
	wantNear(t, "its velocity", w.VelocityAt(1, geom.Vec3{}, tick), geom.V(0, 0, 600), 1e-9)
	wantNear(t, "its velocity a tick later", w.VelocityAt(1, geom.Vec3{}, 2*tick), geom.Vec3{}, 0)
}

func TestScriptedVelocityIsTheRateOfThePose(t *testing.T) {
	d := newRandom(1)
	for range *scenes {
		p := solid(d.vec(100), d.vec(100))
		p.Motion = world.Motion{Sway: d.vec(100), Period: 3, Spin: d.within(90), Axis: d.direction(), Path: []geom.Vec3{d.vec(300), d.vec(300), d.vec(300)}, Speed: 100}
		w, at, local := build(t, p), world.Seconds(d.within(100)), d.vec(100)
		const instant = world.Time(100)
		before, _ := w.PoseAt(1, at-instant)
		now, _ := w.PoseAt(1, at)
		want := now.Apply(local).Sub(before.Apply(local)).Scale(1 / instant.Seconds())
		wantNear(t, "the velocity", w.VelocityAt(1, now.Apply(local), at), want, 0.01)
		if corner := now.Apply(p.Mesh.Bounds().Max); p.Mesh.Len() > 0 && !w.Bounds().Grow(exact).Contains(corner) {
			t.Fatalf("%v has left the bounds %v", corner, w.Bounds())
		}
	}
}

func TestABadEditIsRefusedAndChangesNothing(t *testing.T) {
	box := solid(geom.Vec3{}, geom.V(1, 1, 1))
	w := build(t, box)
	must(t, edit(w).Apply(0, tick, world.Edit{Body: edit(w).NextID(), Add: &box}))
	before := encoded(t, w)
	for want, e := range map[string]world.Edit{
		"needs the id":       {Remove: true},
		"exactly one thing":  {Body: 1, Remove: true, Add: &box},
		"id is in use":       {Body: 1, Add: &box},
		"no such body":       {Body: 9, Remove: true},
		"is Posed":           {Body: 1, Pose: &geom.Pose{}},
		"exactly one valid":  {Body: 9, Add: &world.Piece{}},
		"must be numbers":    {Body: 9, Add: &world.Piece{Mesh: box.Mesh, Pose: geom.Pose{Position: geom.V(math.NaN(), 0, 0)}}},
		"the sway's period":  {Body: 9, Add: &world.Piece{Mesh: box.Mesh, Motion: world.Motion{Sway: up}}},
		"min exceeds its":    {Body: 9, Add: &world.Piece{Region: &world.Region{Box: geom.Box{Min: up}}}},
		"two different poin": {Body: 9, Add: &world.Piece{Line: []geom.Vec3{up, up}}},
	} {
		if err := edit(w).Apply(tick, 2*tick, e); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := edit(w).Apply(-tick, 0, world.Edit{Body: 1, Remove: true}); err == nil {
		t.Error("an edit of an earlier tick was taken")
	}
	if !bytes.Equal(encoded(t, w), before) {
		t.Error("the world changed")
	}
}

// plane is a game's own physics: the floor z = 0.
type plane struct{ world.Queries }

func (plane) Sweep(_ world.Time, c world.Capsule, delta geom.Vec3) (world.Hit, bool) {
	gap := c.Center.Z - c.HalfHeight
	return world.Hit{Fraction: gap / -delta.Z, Normal: up}, gap+delta.Z < 0
}

func (plane) Overlap(_ world.Time, c world.Capsule, into []world.Contact) []world.Contact {
	return append(into, world.Contact{Normal: up, Depth: c.HalfHeight - c.Center.Z})
}

func TestAGamesOwnPhysicsTakesPartInQueries(t *testing.T) {
	w := build(t, solid(geom.V(100, -500, -500), geom.V(200, 500, 500)), world.Piece{Custom: plane{}, Tag: "lava"})
	v := viewOf(w, 0)
	var hit world.Hit
	if !v.Sweep(upright(geom.V(0, 0, 138)), geom.V(100, 0, -100), &hit) || hit.Fraction != 0.5 || w.TagName(hit.Tag) != "lava" {
		t.Errorf("the floor comes first, but got %+v", hit)
	}
	if !v.Sweep(upright(geom.V(0, 0, 168)), geom.V(100, 0, -100), &hit) || hit.Body != 1 {
		t.Errorf("the wall comes first, but got %+v", hit)
	}
	push, _ := v.Depenetrate(upright(geom.V(70, 0, 80)), 0, 100)
	wantNear(t, "the push", push, geom.V(-4, 0, 8), exact)
	if _, err := w.MarshalBinary(); !errors.Is(err, world.ErrCustom) {
		t.Errorf("encoding gave %v", err)
	}
}

// Whatever decodes must be safe to ask, rewind and forget.
func FuzzDecode(f *testing.F) {
	w, _ := edited(f, newRandom(1))
	data, d := encoded(f, w), newRandom(2)
	f.Add(data)
	for range 200 {
		damaged := slices.Clone(data)
		damaged[d.IntN(len(data))] = byte(d.Uint32())
		f.Add(damaged[:len(data)-d.IntN(2)*d.IntN(len(data))])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var w world.World
		if w.UnmarshalBinary(data) != nil {
			return
		}
		for _, at := range []world.Time{30 * tick, 0} {
			a := queryAll(func() *world.View { return viewOf(&w, at) }, new(upright(geom.Vec3{}).Shape()), geom.V(50, 20, -90))
			if !a.push.Finite() || !a.sweep.Normal.Finite() || !geom.Finite(a.sweep.Fraction) {
				t.Fatalf("%+v is not finite", a)
			}
			edit(&w).Rewind(at)
			edit(&w).Forget(at / 2)
		}
	})
}
