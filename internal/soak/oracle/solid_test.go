package oracle_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/footwork-go/footwork/internal/soak/oracle"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Each case is worked out by hand for shapes along the axes, and then tried with everything turned alike.
func TestCornersAndRimsAreSharpAtAnyRotation(t *testing.T) {
	v := geom.V
	box, cylinder := world.Shape{Kind: world.BoxShape, Half: v(110, 40, 80)}, world.Shape{Kind: world.CylinderShape, Half: v(40, 40, 90)}
	sphere, lying := world.Shape{Half: v(40, 40, 40)}, world.Shape{Half: v(120, 45, 45)}
	dice := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		turn := geom.AxisAngle(v(dice.NormFloat64(), dice.NormFloat64(), dice.NormFloat64()), 360*dice.Float64())
		at := func(s world.Shape, center geom.Vec3) oracle.Solid {
			s.Center, s.Forward, s.Up = turn.Rotate(center), turn.Rotate(v(1, 0, 0)), turn.Rotate(v(0, 0, 1))
			return oracle.SolidOf(s)
		}
		for name, c := range map[string]struct {
			a, b world.Shape
			at   geom.Vec3
			gap  float64
		}{
			"corners of boxes":        {box, box, v(223, 84, 172), 13},
			"a box in a box":          {box, box, v(100, 73, 20), -7},
			"a rim and an edge":       {box, cylinder, v(153, 0, 174), 5},
			"a corner in a side":      {box, cylinder, v(110+0.6*38, 40+0.8*38, 0), -2},
			"rims":                    {cylinder, cylinder, v(0.6*83, 0.8*83, 184), 5},
			"a sphere on a corner":    {sphere, box, v(110+12, 40+16, 80+48), 12},
			"a nose in a cylinder":    {lying, cylinder, v(157, 0, 50), -3},
			"a sphere beside a flank": {lying, sphere, v(70, 90, 0), 5},
			"no shape":                {box, world.Shape{Kind: world.NoShape}, v(0, 0, 0), 100},
		} {
			if got := oracle.Gap(at(c.a, geom.Vec3{}), at(c.b, c.at), 100); math.Abs(got-c.gap) > 1e-3 {
				t.Fatalf("%s: the gap is %g, want %g", name, got, c.gap)
			}
		}
		// across returns a triangle that is square to a direction, and cuts off a point by a depth.
		across := func(point, out geom.Vec3, depth float64) geom.Triangle {
			out = out.Unit()
			x, center := out.Perpendicular().Scale(500), point.AddScaled(out, -depth)
			return geom.Triangle{center.Add(x), center.Sub(x).Add(out.Cross(x)), center.Sub(x).Sub(out.Cross(x))}
		}
		// blade returns a triangle with an edge that is tangent to the cylinder's rim, but for a gap.
		blade := func(gap float64) geom.Triangle {
			out, along := v(0.6, 0.8, 1).Unit(), v(0.8, -0.6, 0).Add(v(-0.6, -0.8, 1))
			middle := v(24, 32, 90).AddScaled(out, gap)
			return geom.Triangle{middle.AddScaled(along, 50), middle.AddScaled(along, -50), middle.AddScaled(out, 100)}
		}
		for name, c := range map[string]struct {
			shape       world.Shape
			triangle    geom.Triangle
			least, most float64
		}{
			"a corner in a face":  {box, across(v(110, 40, 80), v(1, 1, 1), 0.2), 0.2, 0.2},
			"a corner by a face":  {box, across(v(110, 40, 80), v(1, 1, 1), -0.01), 0, 0},
			"a point in a box":    {box, geom.Triangle{v(0, 37, 0), v(10, 200, 0), v(0, 200, 10)}, 3, 3},
			"a rim in a face":     {cylinder, across(v(24, 32, 90), v(0.6, 0.8, 2), 0.2), 0.2, 0.2},
			"an edge by a rim":    {cylinder, blade(0.01), 0, 0},
			"an edge in a rim":    {cylinder, blade(-0.2), 0.2, 0.29},
			"a nose in a face":    {lying, across(v(120, 0, 0), v(1, 0, 0), 2), 2, 2},
			"a face past a round": {lying, across(v(120, 45, 45), v(1, 1, 1), 20), 0, 0},
		} {
			mesh, _ := world.NewMesh([]geom.Triangle{c.triangle}, nil)
			w, err := world.New(world.Piece{Mesh: mesh, Pose: geom.Pose{Rotation: turn}})
			if err != nil {
				t.Fatal(err)
			}
			if got := oracle.New(w).Depth(at(c.shape, geom.Vec3{}), 0); got < c.least-1e-3 || got > c.most+1e-3 {
				t.Fatalf("%s: the depth is %g, want %g to %g", name, got, c.least, c.most)
			}
		}
	}
}
