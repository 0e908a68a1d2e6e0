package playground

import (
	"encoding/binary"
	"math"
	"path/filepath"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

func TestAHugeFloorIsCutSmallNearbyAndKeepsItsAreaAndOutline(t *testing.T) {
	level, err := defs.LoadLevel(write(t, filepath.Join(t.TempDir(), "plain.yaml"), "[{box: {min: [-500000, -500000, -100], max: [500000, 500000, 0]}}]"))
	must(t, err)
	s := newScene(level)
	numbers := make([]float32, len(s.vertices)/4)
	_, err = binary.Decode(s.vertices, binary.LittleEndian, numbers)
	must(t, err)
	var area, outline float64
	for ; len(numbers) > 0; numbers = numbers[21:] {
		var triangle geom.Triangle
		for i := range triangle {
			triangle[i] = geom.V(float64(numbers[7*i]), float64(numbers[7*i+1]), float64(numbers[7*i+2]))
		}
		for i := range triangle {
			if next := (i + 1) % 3; int(numbers[7*next+6])&(1<<i) == 0 {
				outline += triangle[next].Distance(triangle[(i+2)%3]) / 2 // two triangles share it
			}
		}
		if box := triangle.Bounds(); box.Contains(geom.Vec3{}) && box.Size().Len() > 2*maxEdge {
			t.Errorf("%v is under the player", triangle)
		}
		area += triangle.Area()
	}
	if math.Abs(area/level.Area-1) > 1e-6 || math.Abs(outline-8e6-400) > 1 || s.cuts > 5000 {
		t.Errorf("%d cuts leave %g cm² of %g, and %g cm of the box's 12 edges", s.cuts, area, level.Area, outline)
	}
}

func TestADoubledBevelIsOutlinedAndToldFromASlope(t *testing.T) {
	for drop, want := range map[float64]bool{10: true, 100: false} {
		floor := geom.Triangle{geom.V(0, 0, 0), geom.V(0, 400, 0), geom.V(-400, 0, 0)}
		slope := geom.Triangle{geom.V(0, 0, 0), geom.V(drop, 0, -drop), geom.V(0, 400, 0)}
		mesh, err := world.NewMesh([]geom.Triangle{floor, floor, slope, slope}, nil)
		must(t, err)
		for i, creased := range creases(mesh) {
			if bevel := isBevel(mesh.Triangle(i), creased); creased == 0 || bevel != (want && mesh.Triangle(i).Normal().Z < 0.9) {
				t.Errorf("%v has the creases %03b, and is a bevel: %v", mesh.Triangle(i), creased, bevel)
			}
		}
	}
}
