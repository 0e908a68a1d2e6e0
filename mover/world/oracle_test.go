package world_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// The oracles here are slow and plain, and share no code with the package.

var up = geom.V(0, 0, 1)

func pointToSegment(p, a, b geom.Vec3) float64 {
	return p.Distance(a.Lerp(b, max(0, min(1, p.Sub(a).Dot(b.Sub(a))/b.Sub(a).LenSq()))))
}

func pointToTriangle(p geom.Vec3, t geom.Triangle) float64 {
	e, f, d := t[1].Sub(t[0]), t[2].Sub(t[0]), p.Sub(t[0])
	n := e.Cross(f)
	if u, v := d.Cross(f).Dot(n)/n.LenSq(), e.Cross(d).Dot(n)/n.LenSq(); u >= 0 && v >= 0 && u+v <= 1 {
		return math.Abs(d.Dot(n)) / n.Len()
	}
	return min(pointToSegment(p, t[0], t[1]), pointToSegment(p, t[1], t[2]), pointToSegment(p, t[2], t[0]))
}

// least returns the minimum of a convex function between 0 and 1, by golden section.
func least(steps int, f func(float64) float64) float64 {
	const ratio = math.Phi - 1
	lo, hi := 0.0, 1.0
	a, b := 1-ratio, ratio
	fa, fb := f(a), f(b)
	for range steps {
		if fa < fb {
			hi, b, fb = b, a, fa
			a = hi - ratio*(hi-lo)
			fa = f(a)
		} else {
			lo, a, fa = a, b, fb
			b = lo + ratio*(hi-lo)
			fb = f(b)
		}
	}
	return min(fa, fb, f(0), f(1))
}

func axisPoint(c world.Capsule, s float64) geom.Vec3 {
	return c.Center.AddScaled(c.Up, (2*s-1)*(c.HalfHeight-c.Radius))
}

// clearance is the gap between a capsule and a triangle, down to minus the radius.
func clearance(c world.Capsule, t geom.Triangle) float64 {
	return least(42, func(s float64) float64 { return pointToTriangle(axisPoint(c, s), t) }) - c.Radius
}

// pathClearance is the least clearance along a path, or something positive if that is plainly so.
func pathClearance(c world.Capsule, delta geom.Vec3, t geom.Triangle) float64 {
	if rough := least(30, func(s float64) float64 { return pointToTriangle(c.Center.AddScaled(delta, s), t) }) - c.HalfHeight; rough > 1 {
		return rough
	}
	return least(36, func(s float64) float64 { return clearance(moved(c, delta.Scale(s)), t) })
}

func moved(c world.Capsule, by geom.Vec3) world.Capsule {
	c.Center = c.Center.Add(by)
	return c
}

type placed struct {
	geom.Triangle
	body  world.BodyID
	index int32
}

func allTriangles(w *world.World, at world.Time) (all []placed) {
	for id, piece := range w.Pieces(at) {
		pose, _ := w.PoseAt(id, at)
		for i := 0; piece.Mesh != nil && i < piece.Mesh.Len(); i++ {
			t := piece.Mesh.Triangle(i)
			all = append(all, placed{geom.Triangle{pose.Apply(t[0]), pose.Apply(t[1]), pose.Apply(t[2])}, id, int32(i)})
		}
	}
	return all
}

// random makes scenes. Half of its values are round, since ties and parallels are where faults hide.
type random struct{ *rand.Rand }

func newRandom(seed int) random { return random{rand.New(rand.NewPCG(uint64(seed), 7))} }

func (d random) within(r float64) float64 { return (2*d.Float64() - 1) * r }

func (d random) vec(r float64) geom.Vec3 {
	if d.IntN(2) == 0 {
		round := func() float64 { return float64(d.IntN(9)-4) * r / 4 }
		return geom.V(round(), round(), round())
	}
	return geom.V(d.within(r), d.within(r), d.within(r))
}

func (d random) direction() geom.Vec3 {
	if d.IntN(3) == 0 {
		return [...]geom.Vec3{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}, {Z: 1}, {Z: -1}}[d.IntN(6)]
	}
	return geom.V(d.NormFloat64(), d.NormFloat64(), d.NormFloat64()).Unit()
}

func (d random) capsule(around geom.Vec3) world.Capsule {
	c := upright(around.Add(d.vec(200)))
	switch d.IntN(4) {
	case 0:
		c.Up = d.direction()
	case 1:
		c.Radius, c.HalfHeight = 50, 50*float64(1+d.IntN(2))
	}
	return c
}

// level is a few loose triangles and boxes around a point, some turned and some moving.
func (d random) level(t testing.TB, around geom.Vec3) *world.World {
	var soup []geom.Triangle
	for range 5 {
		a := around.Add(d.vec(200))
		b, c := a.Add(d.vec(200)), a.Add(d.vec(200))
		if d.IntN(5) == 0 {
			c = a.Lerp(b, 0.3).Add(d.vec(0.001))
		}
		soup = append(soup, geom.Triangle{a, b, c})
	}
	pieces := []world.Piece{{Mesh: mesh(t, soup...)}}
	for range 2 {
		p := solid(geom.Vec3{}, d.vec(100).Abs().Add(geom.V(25, 25, 25)))
		p.Pose.Position = around.Add(d.vec(200))
		switch d.IntN(4) {
		case 0:
			p.Pose.Rotation = geom.AxisAngle(d.direction(), d.within(180))
		case 1:
			p.Motion = world.Motion{Sway: d.vec(100), Period: 3, Spin: d.within(90), Axis: d.direction()}
		}
		pieces = append(pieces, p)
	}
	return build(t, pieces...)
}

func (d random) place() geom.Vec3 { return geom.V(500000, -500000, 0).Scale(float64(d.IntN(2))) }

func upright(center geom.Vec3) world.Capsule {
	return world.Capsule{Center: center, Up: up, Radius: 34, HalfHeight: 88}
}

func solid(lo, hi geom.Vec3) world.Piece {
	return world.Piece{Mesh: world.BoxMesh(geom.Box{Min: lo, Max: hi})}
}

func mesh(t testing.TB, triangles ...geom.Triangle) *world.Mesh {
	t.Helper()
	m, err := world.NewMesh(triangles, nil)
	must(t, err)
	return m
}

// sheet is a grid of n by n cells, with its corners where at puts them.
func sheet(n int, at func(i, j float64) geom.Vec3) (triangles []geom.Triangle) {
	for i := range n {
		for j := range n {
			x, y := float64(i), float64(j)
			a, b, c, d := at(x, y), at(x+1, y), at(x+1, y+1), at(x, y+1)
			triangles = append(triangles, geom.Triangle{a, b, c}, geom.Triangle{a, c, d})
		}
	}
	return triangles
}

func build(t testing.TB, pieces ...world.Piece) *world.World {
	t.Helper()
	w, err := world.New(pieces...)
	must(t, err)
	return w
}

func viewOf(w *world.World, at world.Time) *world.View {
	var v world.View
	v.Reset(w, at)
	return &v
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantNear(t testing.TB, what string, got, want geom.Vec3, tolerance float64) {
	t.Helper()
	if !(got.Distance(want) <= tolerance) {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}
