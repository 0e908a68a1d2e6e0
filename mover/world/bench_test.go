package world_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func terrain() []geom.Triangle {
	return sheet(500, func(x, y float64) geom.Vec3 {
		z := 6*math.Sin(0.04*x)*math.Cos(0.035*y) + 1.5*math.Sin(0.17*x+1)*math.Sin(0.13*y) + 0.25*math.Sin(0.7*x)*math.Cos(0.9*y)
		return geom.V(x, y, z).Scale(100)
	})
}

func BenchmarkBuildTerrain(b *testing.B) {
	triangles := terrain()
	var m *world.Mesh
	for b.Loop() {
		m = mesh(b, triangles...)
	}
	b.ReportMetric(float64(m.Bytes())/1e6, "MB")
}

// BenchmarkPieces sweeps through a level of boxes, of which some move.
func BenchmarkPieces(b *testing.B) {
	for name, motion := range map[string]world.Motion{"still": {}, "scripted": {Sway: geom.V(200, 0, 0), Period: 3}, "posed": {Posed: true}} {
		b.Run(name, func(b *testing.B) {
			d := newRandom(1)
			pieces := []world.Piece{solid(geom.V(-1e4, -1e4, -20), geom.V(1e4, 1e4, 0))}
			for i := range 550 {
				corner := geom.V(d.within(1e4), d.within(1e4), 0)
				if pieces = append(pieces, solid(corner, corner.Add(geom.V(300, 300, 100)))); i < 50 {
					pieces[i+1].Motion = motion
				}
			}
			w := build(b, pieces...)
			var v world.View
			var hit world.Hit
			for n := 0; b.Loop(); n++ {
				v.Reset(w, world.Time(n)*world.Second/60)
				c := upright(geom.V(float64(n%2000)*10-1e4, float64(n/2000%20)*1000-1e4, 90))
				v.Sweep(c, geom.V(10, 0, 0), &hit)
				v.Sweep(c, geom.V(0, 0, -50), &hit)
			}
		})
	}
}

func BenchmarkLongRay(b *testing.B) {
	v, d := viewOf(build(b, world.Piece{Mesh: mesh(b, terrain()...)}), 0), newRandom(1)
	var hit world.Hit
	for b.Loop() {
		v.Ray(geom.V(25000+d.within(2e4), 25000+d.within(2e4), 900), geom.V(d.within(2e4), d.within(2e4), -2000), &hit)
	}
}

// BenchmarkPairs measures the gap between two characters that are about to meet, and sweeps one at the other.
func BenchmarkPairs(b *testing.B) {
	kinds := [...]string{world.CapsuleShape: "capsule", world.BoxShape: "box", world.CylinderShape: "cylinder"}
	for _, tilt := range [...]float64{0, 10} {
		for _, pair := range [...][2]world.ShapeKind{{0, 0}, {0, 1}, {1, 1}, {1, 2}, {2, 2}} {
			d := newRandom(1)
			var shapes [256][2]*world.Shape
			for i := range shapes {
				for k, kind := range pair {
					turn := geom.AxisAngle(d.direction(), tilt).Mul(geom.AxisAngle(up, d.within(180)))
					center := geom.AxisAngle(up, d.within(180)).Rotate(geom.V(110, 0, d.within(5))).Scale(float64(k))
					shapes[i][k] = turnedShape(kind, center, geom.V(34, 34, 88), turn)
				}
			}
			b.Run(fmt.Sprintf("%s-%s/tilt=%g", kinds[pair[0]], kinds[pair[1]], tilt), func(b *testing.B) {
				var hit world.Hit
				for n := 0; b.Loop(); n++ {
					s, other := shapes[n%len(shapes)][0], shapes[n%len(shapes)][1]
					s.Overlap(new(other.Inflated(4096)))
					s.Sweep(other.Center.Scale(0.3), other, &hit)
				}
			})
		}
	}
}
