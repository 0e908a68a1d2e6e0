package soak

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/internal/soak/detect"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// levelText is a level file that is being written.
type levelText struct{ strings.Builder }

func point(v geom.Vec3) string { return fmt.Sprintf("[%.2f, %.2f, %.2f]", v.X, v.Y, v.Z) }

func (l *levelText) box(low, high geom.Vec3, more string) {
	fmt.Fprintf(l, "  - {box: {min: %s, max: %s}%s}\n", point(low), point(high), more)
}

// closedRoom begins a level with a floor at height 0, four walls and a ceiling.
func closedRoom(half, height float64, starts ...geom.Vec3) *levelText {
	l, v, outer := &levelText{}, geom.V, half+50
	l.WriteString("version: 1\nplaces:\n")
	for i, start := range starts {
		fmt.Fprintf(l, "  start%d: %s\n", i, point(start))
	}
	l.WriteString("pieces:\n")
	l.box(v(-outer, -outer, -50), v(outer, outer, 0), "")
	l.box(v(-outer, -outer, height), v(outer, outer, height+50), "")
	l.box(v(-outer, -outer, 0), v(-half, outer, height), "")
	l.box(v(half, -outer, 0), v(outer, outer, height), "")
	l.box(v(-outer, -outer, 0), v(outer, -half, height), "")
	l.box(v(-outer, half, 0), v(outer, outer, height), "")
	return l
}

// tumbledBoxes is a room with 1,000 boxes, from slivers to crates, that lie in each other at any angle.
func tumbledBoxes(seed uint64) string {
	const half = 1800
	rng := rand.New(rand.NewPCG(seed, 0))
	between := func(low, high float64) float64 { return low + (high-low)*rng.Float64() }
	l := closedRoom(half, 1000, geom.V(0, 0, 450), geom.V(900, 900, 450), geom.V(-900, 900, 450), geom.V(900, -900, 450), geom.V(-900, -900, 450))
	for range 1000 {
		size := geom.V(between(2, 70), between(2, 70), between(2, 70))
		axis := geom.V(rng.NormFloat64(), rng.NormFloat64(), rng.NormFloat64()).Unit()
		pose := geom.Pose{Position: geom.V(between(-half, half), between(-half, half), between(-30, 130)), Rotation: geom.AxisAngle(axis, between(0, 360))}
		mesh := world.BoxMesh(geom.Box{Min: size.Neg(), Max: size})
		l.WriteString("  - triangles:\n")
		for i := range mesh.Len() {
			t := mesh.Triangle(i)
			fmt.Fprintf(l, "    - [%s, %s, %s]\n", point(pose.Apply(t[0])), point(pose.Apply(t[1])), point(pose.Apply(t[2])))
		}
	}
	return l.String()
}

// machines is a room with lifts, presses, rams, spinners and pushing walls, of any size and speed.
// None closes on the room or on another to less than 40 cm, so a crushed bot's centre always has a place.
func machines(seed uint64) string {
	const bay = 1000
	rng, v := rand.New(rand.NewPCG(seed, 0)), geom.V
	between := func(low, high float64) float64 { return low + (high-low)*rng.Float64() }
	along := func(way geom.Vec3) string {
		return fmt.Sprintf(", motion: {path: [%s], speed: %.0f}", point(way), between(40, 500))
	}
	l := closedRoom(1.5*bay, 500, v(bay/2, bay/2, 90.15), v(-bay/2, bay/2, 90.15), v(bay/2, -bay/2, 90.15), v(-bay/2, -bay/2, 90.15))
	for i, kind := range rng.Perm(9) {
		at := v(float64(i%3-1)*bay, float64(i/3-1)*bay, 0)
		box := func(low, high geom.Vec3, more string) { l.box(at.Add(low), at.Add(high), more) }
		size, gap := between(80, 250), between(40, 170)
		switch kind {
		case 0: // a lift that rises out of the floor towards the ceiling
			box(v(-size, -size, -480), v(size, size, 10), along(v(0, 0, 490-gap)))
		case 1: // a thin lift that comes down to knee height
			box(v(-size, -size, 40), v(size, size, 44), along(v(0, 0, 200)))
		case 2: // a press
			box(v(-size, -size, 250), v(size, size, 400), along(v(0, 0, gap-250)))
		case 3: // a ram, and its anvil
			box(v(-350, -size/2, 0), v(-250, size/2, 200), along(v(550-gap/4-30, 0, 0)))
			box(v(300, -size, 0), v(350, size, 250), "")
		case 4: // a wall that pushes across open floor
			box(v(-300, -350, 0), v(-280, 350, 250), along(v(580, 0, 0)))
		case 5: // a wall that sways along a corridor
			box(v(-10, -100, 0), v(10, 100, 250), fmt.Sprintf(", motion: {sway: [300, 0, 0], period: %.2f}", between(3, 10)))
			box(v(-350, -120, 0), v(350, -100, 250), "")
			box(v(-350, 100, 0), v(350, 120, 250), "")
		case 6: // a bar that sweeps round
			box(v(-300, -15, 0), v(300, 15, between(60, 220)), fmt.Sprintf(", motion: {spin: %.0f}", between(20, 120)))
		case 7: // a turntable
			box(v(-250, -250, 0), v(250, 250, 20), fmt.Sprintf(", motion: {spin: %.0f}", between(-120, -20)))
		case 8: // a low platform that passes a post
			box(v(-350, -size, 0), v(-50, size, 25), along(v(400, 0, 0)))
			box(v(-20, -20, 0), v(20, 20, 500), "")
		}
	}
	return l.String()
}

// soakGenerated is short, unless FOOTWORK_LONG is set.
func soakGenerated(t *testing.T, set string, level func(seed uint64) string, ignore ...detect.Kind) {
	for i, hz := range []float64{20, 60, 240} {
		t.Run(fmt.Sprint(hz, " Hz"), func(t *testing.T) {
			t.Parallel()
			seed := uint64(i + 1)
			j := jobOn(t, level(seed))
			j.Set, j.TickRate, j.Seed, j.Ticks, j.Ignore = set, hz, seed, int64(500*hz), ignore
			if os.Getenv("FOOTWORK_LONG") != "" {
				j.Ticks = 1_000_000
			}
			if report := must(j.Do(t.Context(), defs.Loader{}, io.Discard)); report.Err() != nil || report.Area < 100 {
				t.Errorf("%v", report)
			}
		})
	}
}

func TestAThousandTumbledBoxesShowNoFaultOfTheMovement(t *testing.T) {
	soakGenerated(t, "cmc", tumbledBoxes, detect.Pit)
}

func TestMovingPiecesShowNoFaultOfTheMovement(t *testing.T) {
	for _, set := range []string{"cmc", "crowd"} {
		t.Run(set, func(t *testing.T) { soakGenerated(t, set, machines, detect.Pit, detect.Crush) })
	}
}
