package geom_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
)

func Example() {
	facing := geom.AxisAngle(geom.V(0, 0, 1), 30).Rotate(geom.V(1, 0, 0))
	wall := geom.V(-1, 0, 0)
	slide := facing.Scale(600).Flatten(wall)
	fmt.Printf("%.0f cm/s at %.0f°\n", slide.Len(), geom.Atan2(slide.Y, slide.X))
	// Output: 300 cm/s at 90°
}

func TestFunctionsAgreeWithPackageMath(t *testing.T) {
	const degree = math.Pi / 180
	rng := rand.New(rand.NewPCG(1, 1))
	check := func(name string, x, got, want, tolerance float64) {
		if !(math.Abs(got-want) <= tolerance) {
			t.Fatalf("%s(%v) = %v, want %v", name, x, got, want)
		}
	}
	for range 50000 {
		u, v := rng.Float64()*2-1, rng.Float64()*2-1
		check("Sin", u, geom.Sin(u*180), math.Sin(u*180*degree), 1e-15)
		check("Cos", u, geom.Cos(u*180), math.Cos(u*180*degree), 1e-15)
		check("Sin far", u, geom.Sin(u*1e9), geom.Sin(math.Mod(u*1e9, 360)), 0)
		check("Tan", u, geom.Tan(u*60), math.Tan(u*60*degree), 2e-15)
		check("Atan2", u, geom.Atan2(u, v)*degree, math.Atan2(u, v), 1e-15)
		check("Asin", u, math.Sin(geom.Asin(u)*degree), u, 1e-15)
		check("Acos", u, math.Cos(geom.Acos(u)*degree), u, 1e-15)
		check("Exp", u, geom.Exp(u*700)/math.Exp(u*700), 1, 1e-15)
		x := math.Exp(u * 30)
		check("Log", x, geom.Log(x)/math.Log(x), 1, 1e-15)
		check("Pow", x, geom.Pow(x, v)/math.Pow(x, v), 1, 2e-14)
	}
}

func TestExactValues(t *testing.T) {
	for i, c := range [][2]float64{
		{geom.Sin(180), 0}, {geom.Sin(-90), -1}, {geom.Cos(90), 0}, {geom.Cos(-270), 0}, {geom.Cos(900), -1},
		{geom.Atan2(0, 0), 0}, {geom.Atan2(0, -1), 180}, {geom.Atan2(-2, 0), -90}, {geom.Atan2(3, 3), 45},
		{geom.Acos(1.5), 0}, {geom.Acos(-7), 180}, {geom.Asin(2), 90},
		{geom.Exp(0), 1}, {geom.Exp(-1e9), 0}, {geom.Log(1), 0},
		{geom.Pow(-2, 3), -8}, {geom.Pow(2, -2), 0.25}, {geom.Pow(0, 0), 1}, {geom.Pow(0, 1.5), 0}, {geom.Pow(-1, 101), -1},
		{geom.WrapDegrees(-180), 180}, {geom.WrapDegrees(725), 5},
		{geom.Remap(5, 10, 0, 0, 4), 2}, {geom.Remap(50, 0, 10, 0.1, 0.3), 0.3}, {geom.Remap(1, 1, 1, 2, 3), 3},
		{geom.Approach(0, 1, 5), 1}, {geom.Approach(0, -9, 5), -5}, {geom.Clamp(math.NaN(), 1, 2), 1},
		{geom.V(0, 0, 49).Unit().Z, 1}, {geom.V(0, 0, 0).Unit().Len(), 0}, {geom.V(0, 8, 0).ClampLen(2).Y, 2},
		{geom.Triangle{{}, {X: 2}, {Y: 3}}.Area(), 3}, {geom.Triangle{{}, {X: 2}, {Y: 3}}.Normal().Z, 1},
	} {
		if math.Float64bits(c[0]) != math.Float64bits(c[1]) {
			t.Errorf("row %d: got %v, want %v", i, c[0], c[1])
		}
	}
}

func TestRotations(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	unit := func() geom.Vec3 { return geom.V(rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()).Unit() }
	near := func(name string, got, want geom.Vec3, tolerance float64) {
		if !(got.Distance(want) <= tolerance) {
			t.Fatalf("%s: got %v, want %v", name, got, want)
		}
	}
	x, z := geom.V(1, 0, 0), geom.V(0, 0, 1)
	near("yaw", geom.AxisAngle(z, 90).Rotate(x), geom.V(0, 1, 0), 1e-15)
	near("half way", geom.Identity().Nlerp(geom.AxisAngle(z, 270), 0.5).Rotate(x), geom.V(1, -1, 0).Unit(), 1e-15)
	near("forward along up", geom.FromBasis(x, x).Rotate(z), x, 1e-15)
	for range 5000 {
		a, b := unit(), unit()
		q, r := geom.AxisAngle(unit(), rng.Float64()*720), geom.AxisAngle(unit(), rng.Float64()*720)
		near("Between", geom.Between(a, b).Rotate(a), b, 1e-12)
		near("opposite", geom.Between(a, a.Neg()).Rotate(a), a.Neg(), 1e-14)
		near("Mul", q.Mul(r).Rotate(a), q.Rotate(r.Rotate(a)), 1e-14)
		near("FromBasis", geom.FromBasis(q.Rotate(x), q.Rotate(z)).Rotate(a), q.Rotate(a), 1e-14)
		pose := geom.Pose{Position: b, Rotation: q}
		near("Pose", pose.Unapply(pose.Apply(a)), a, 1e-14)
	}
}
