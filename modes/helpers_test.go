package modes_test

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/movertest"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	standing = 90.15 // the centre's height over a level floor
	margin   = 2.5   // allowed on top of any resting position
)

var (
	v       = geom.V
	floor   = movertest.Floor
	box     = movertest.Box
	profile = movertest.Profile
)

// cmc loads the CMC set with some lines added.
func cmc(t testing.TB, yaml string) *mover.Set {
	t.Helper()
	return loadSet(t, "version: 1\nextends: cmc\n"+bodies[bodyOf(t)].yaml+yaml)
}

func loadSet(t testing.TB, yaml string) *mover.Set {
	t.Helper()
	set, err := defs.Loader{FS: fstest.MapFS{"set.yaml": {Data: []byte(yaml)}}}.LoadSet("set.yaml")
	check(t, err)
	return set
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// plain is the character of most scenes. It has no slide, and whatever other settings are given.
func plain(t testing.TB, settings string) *mover.Set {
	t.Helper()
	return cmc(t, "transitions: {start_slide: null}\nsettings: {<<: {jump_z_velocity: 500, max_step_height: 40, walkable_floor_angle: 45, crouched_half_height: 60}, "+settings+"}")
}

func at(x, y, z float64) mover.Spawn { return mover.Spawn{Position: mgl64.Vec3{x, y, z}} }

func atEveryRate(t *testing.T, test func(t *testing.T, hz float64)) {
	for name, hz := range map[string]float64{"20Hz": 20, "60Hz": 60, "240Hz": 240} {
		t.Run(name, func(t *testing.T) { test(t, hz) })
	}
}

// The flat bodies are as large as the capsule. To save time each runs at some of the rates, unless
// FOOTWORK_LONG is set, and with -short at one.
var bodies = map[string]struct {
	yaml  string
	rates []float64
}{
	"capsule":  {"", []float64{20, 60, 240}},
	"box":      {"shape: {box: {length: 68, width: 68, height: 176}}\n", []float64{20, 60}},
	"cylinder": {"shape: {cylinder: {radius: 34, height: 176}}\n", []float64{60}},
}

// withEveryBody runs a test for each body and rate. In it, cmc and plain give sets with that body.
func withEveryBody(t *testing.T, test func(t *testing.T, hz float64)) {
	for name, body := range bodies {
		if os.Getenv("FOOTWORK_LONG") != "" {
			body.rates = bodies["capsule"].rates
		} else if testing.Short() {
			body.rates = []float64{60}
		}
		for _, hz := range body.rates {
			t.Run(fmt.Sprintf("%s/%gHz", name, hz), func(t *testing.T) { test(t, hz) })
		}
	}
}

func bodyOf(t testing.TB) string {
	for part := range strings.SplitSeq(t.Name(), "/") {
		if _, found := bodies[part]; found {
			return part
		}
	}
	return "capsule"
}

// byBody returns the figure for the test's body.
func byBody(t testing.TB, capsule, box, cylinder float64) float64 {
	return map[string]float64{"capsule": capsule, "box": box, "cylinder": cylinder}[bodyOf(t)]
}

func near(t testing.TB, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s is %.5f, want %.5f ± %g", what, got, want, tolerance)
	}
}

func staysGrounded(t testing.TB, s *movertest.Scene, seconds float64) {
	t.Helper()
	for tick, state := range s.Run(seconds) {
		if !state.Grounded() || len(s.Seen(mover.EventLanded)) > 0 {
			t.Fatalf("tick %d: left the ground at %v", tick, state.Position())
		}
	}
}

func holdsStill(t testing.TB, s *movertest.Scene, seconds float64) {
	t.Helper()
	last := s.State().Position()
	for tick, state := range s.Run(seconds) {
		if moved := state.Position().Distance(last); moved >= 0.01 {
			t.Fatalf("tick %d: moved %.4f cm at %v", tick, moved, state.Position())
		}
		last = state.Position()
	}
}

func highestFeet(s *movertest.Scene, seconds float64) float64 {
	top := math.Inf(-1)
	for _, state := range s.Run(seconds) {
		top = max(top, state.Feet().Z)
	}
	return top
}

func meshOf(t testing.TB, triangles []geom.Triangle) world.Piece {
	t.Helper()
	mesh, err := world.NewMesh(triangles, nil)
	if err != nil {
		t.Fatal(err)
	}
	return world.Piece{Mesh: mesh}
}

// sheet cuts a surface into nu by nv quads.
func sheet(nu, nv int, point func(u, v float64) geom.Vec3) (triangles []geom.Triangle) {
	for i := range nu {
		for j := range nv {
			u, v := float64(i), float64(j)
			a, b, c, d := point(u, v), point(u+1, v), point(u+1, v+1), point(u, v+1)
			triangles = append(triangles, geom.Triangle{a, b, c}, geom.Triangle{a, c, d})
		}
	}
	return triangles
}

// wall stands on the line from a to b.
func wall(t testing.TB, a, b geom.Vec3) world.Piece {
	return meshOf(t, sheet(1, 1, func(u, h float64) geom.Vec3 { return a.Lerp(b, u).Add(v(0, 0, 1000*h-100)) }))
}

// slope is a plane through the origin that rises along X.
func slope(degrees float64) world.Piece {
	return profile(-20000, -20000*geom.Tan(degrees), 20000, 20000*geom.Tan(degrees))
}

func onSlope(t testing.TB, degrees float64) mover.Spawn {
	flat := 88 + 34*geom.Tan(degrees)
	return at(0, 0, byBody(t, 54+34/geom.Cos(degrees), flat, flat)+2.15)
}

// ramp rises from x=200 to a level top.
func ramp(degrees, height float64) world.Piece {
	return profile(200, 0, 200+height/geom.Tan(degrees), height, 20000, height)
}

// stairs rise from x=200 to a level top.
func stairs(steps int, rise, tread float64) world.Piece {
	var xz []float64
	for i := range steps {
		x, z := 200+float64(i)*tread, float64(i)*rise
		xz = append(xz, x, z, x, z+rise)
	}
	return profile(append(xz, 20000, float64(steps)*rise)...)
}

func moving(piece world.Piece, offset geom.Vec3, speed float64) world.Piece {
	piece.Motion = world.Motion{Path: []geom.Vec3{offset}, Speed: speed}
	return piece
}

func water(low, high geom.Vec3) world.Piece {
	return world.Piece{Region: &world.Region{Box: geom.Box{Min: low, Max: high}, Water: true}}
}
