package cull

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

type random struct{ *rand.Rand }

func (r random) vec(size float64) geom.Vec3 {
	return geom.V(2*r.Float64()-1, 2*r.Float64()-1, 2*r.Float64()-1).Scale(size)
}

// triangle is near the origin. It may be huge, or a sliver.
func (r random) triangle() narrowphase.Tri {
	at, size := r.vec(110), [...]float64{15, 15, 60, 60, 60, 5000}[r.IntN(6)]
	t := narrowphase.Tri{A: at.Add(r.vec(size)), B: at.Add(r.vec(size)), C: at.Add(r.vec(size))}
	if r.IntN(10) == 0 {
		t.C = t.A.Lerp(t.B, r.Float64()).Add(r.vec(1e-4))
	}
	t.N = t.B.Sub(t.A).Cross(t.C.Sub(t.A)).Unit()
	return t
}

func (r random) shape(kind string) narrowphase.Shape {
	s := narrowphase.Shape{Center: r.vec(30), Up: r.vec(1).Unit(), Half: 40, Radius: 30}
	forward := s.Up.Perpendicular()
	prism := narrowphase.Prism{Forward: forward, Left: s.Up.Cross(forward), Up: s.Up, Half: geom.V(40, 20, 50)}
	switch kind {
	case "upright capsule":
		s.Up = geom.Vec3{Z: 1}
	case "cylinder":
		prism.Half, prism.Round = geom.Vec3{Z: 50}, 30
		fallthrough
	case "box":
		s.Prism, s.Half, s.Radius = &prism, 110, 0.02
	}
	return s
}

func TestKernelsKeepEveryTouchAndLittleElse(t *testing.T) {
	for _, vector := range []bool{false, true} {
		for _, kind := range []string{"upright capsule", "tilted capsule", "box", "cylinder"} {
			r, touched, kept := random{rand.New(rand.NewPCG(1, 2))}, 0, 0
			var culler Culler
			culler.Reserve(MaxTriangles, vector)
			for scene := range 150 {
				touches, keys := checkScene(t, r, &culler, r.shape(kind), scene%50)
				touched, kept = touched+touches, kept+keys
			}
			if t.Logf("%s, vector %v: %d kept for %d touches", kind, vector, kept, touched); touched < 100 || kept > touched*3/2 {
				t.Error("that is too many, or too few to tell")
			}
		}
	}
}

// checkScene returns how many of some random triangles a sweep touches, and how many the culler keeps.
func checkScene(t *testing.T, r random, culler *Culler, shape narrowphase.Shape, count int) (touched, kept int) {
	t.Helper()
	triangles, delta := make([]narrowphase.Tri, count), r.vec(40)
	culler.Begin(count, &geom.Box{Min: geom.V(-200, -200, -200), Max: geom.V(200, 200, 200)}, &shape)
	for i := range triangles {
		triangles[i] = r.triangle()
		culler.Set(i, &triangles[i].A, &triangles[i].B, &triangles[i].C)
	}
	culler.End()
	var ranking Ranking
	var keys []Key
	for k := culler.Rank(&shape, delta, &ranking); k.By(1); k = culler.Next(k, 1, &ranking) {
		keys = append(keys, k)
	}
	if by := culler.By(1, &ranking, nil); !slices.IsSorted(keys) || !slices.IsSorted(by) || len(by) != len(keys) {
		t.Fatalf("the keys are %x, and their triangles %v", keys, by)
	}
	for i := range triangles {
		sweep := narrowphase.Sweep{Shape: shape}
		sweep.Start(delta)
		if sweep.TestTriangle(&triangles[i]); triangles[i].Nearest(&shape, shape.Center).Distance < shape.Radius {
			sweep.Found, sweep.Fraction = true, 0
		}
		if !sweep.Found {
			continue
		}
		if touched++; !slices.ContainsFunc(keys, func(k Key) bool { return k.Index() == i && k.By(sweep.Fraction) }) {
			t.Fatalf("triangle %d is touched at %g, and the keys are %x", i, sweep.Fraction, keys)
		}
	}
	return touched, len(keys)
}
