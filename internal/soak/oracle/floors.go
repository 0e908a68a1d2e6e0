package oracle

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
)

// Floors picks points evenly on some triangles.
type Floors struct {
	triangles []geom.Triangle
	areas     []float64 // of each and all before it
}

// Floors returns the triangles that stand still and whose normal, by their winding, is allowed.
func (l *Level) Floors(allowed func(normal geom.Vec3) bool) Floors {
	var f Floors
	total := 0.0
	l.still.visit(&l.still.box, func(t *geom.Triangle) {
		if allowed(t.Normal()) {
			total += t.Area()
			f.triangles, f.areas = append(f.triangles, *t), append(f.areas, total)
		}
	})
	return f
}

// Pick returns a point and the normal there, or false if there are no floors.
func (f Floors) Pick(rng *rand.Rand) (point, normal geom.Vec3, ok bool) {
	if len(f.areas) == 0 {
		return point, normal, false
	}
	i, _ := slices.BinarySearch(f.areas, rng.Float64()*f.areas[len(f.areas)-1])
	t := f.triangles[i]
	return t[0].Lerp(t[1].Lerp(t[2], rng.Float64()), math.Sqrt(rng.Float64())), t.Normal(), true
}
