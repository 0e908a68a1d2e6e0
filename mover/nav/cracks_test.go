package nav_test

import (
	"slices"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
)

// slabs returns four slabs 60 cm thick, whose tops are a gap apart. With a bevel, their sides slope down to meet.
func slabs(gap float64, bevel bool) (level []geom.Triangle) {
	slab := box(gap/2, gap/2, -60, 400, 400, 0)
	for i := 0; i < 3*len(slab) && bevel; i++ {
		if p := &slab[i/3][i%3]; p.Z < 0 {
			p.X, p.Y = p.X-gap/2, p.Y-gap/2
		}
	}
	for quarter := range 4 {
		level = append(level, turned(90*float64(quarter), slab)...)
	}
	return level
}

func TestCracksThatACapsulePassesOverDoNotDivideTheNavmesh(t *testing.T) {
	for name, c := range map[string]struct {
		level  []geom.Triangle
		passes bool
	}{
		"gaps of 20":        {slabs(20, false), true},
		"grooves of 20":     {slabs(20, true), true},
		"gaps over a floor": {slices.Concat(slabs(20, false), sheet(-500, -500, -60, 500, 500, -60)), true},
		"gaps of 55":        {slabs(55, false), false},
		"a fence in a gap":  {slices.Concat(slabs(20, false), box(0, -500, -60, 0, 500, 100)), false},
		"a bar over a gap":  {slices.Concat(slabs(20, false), box(0, -500, 150, 0, 500, 155)), false},
	} {
		for _, yaw := range []float64{0, 17, 45, 90, 200} {
			m, q := build(turned(yaw, c.level)), geom.AxisAngle(geom.V(0, 0, 1), yaw)
			from, to := spotAt(t, m, q.Rotate(geom.V(-200, -200, 0))), spotAt(t, m, q.Rotate(geom.V(200, 200, 0)))
			if path := m.Path(from, to); (path != nil) != c.passes || length(path) > 570 {
				t.Errorf("%s at yaw %g: the path is %v", name, yaw, path)
			}
		}
	}
}
