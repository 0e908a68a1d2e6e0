package defs_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/world"
)

// room is Y up and in metres: a floor 2 m high and away from the origin, a sheet of
// ice, and a pool.
const room = `o Floor
v 10 2 0
v 20 2 0
v 20 2 -10
v 10 2 -10
f 1 2 3 4
o Ice.001
v 20 2 0
v 21 2 0
v 21 2 -1
f -3 -2 -1
o Pool
v 0 0 0
v 4 0 0
v 4 3 -4
v 0 3 -4
f -4 -3 -2 -1
`

func level(text string) *defs.Level {
	return must(files("room.obj", room, "f.yaml", text).LoadLevel("f.yaml"))
}

func TestAMeshIsTurnedToZUpAndSplitByName(t *testing.T) {
	l := level(`[{mesh: room.obj, tags: {"ice*": ice}, volumes: {Pool: water}}]`)
	if want := (geom.Box{Min: geom.V(1000, 0, 200), Max: geom.V(2100, 1000, 200)}); l.Bounds != want || l.Triangles != 3 || l.Area != 1005000 {
		t.Errorf("%d triangles of %g cm² in %v", l.Triangles, l.Area, l.Bounds)
	}
	var view world.View
	var hit world.Hit
	view.Reset(l.NewWorld(), 0)
	if !view.Ray(geom.V(2090, 10, 300), geom.V(0, 0, -200), &hit) || hit.Tag != world.TagOf("ice") {
		t.Errorf("the ice is not tagged: %+v", hit)
	}
	if volumes := view.Volumes(geom.V(200, 200, 100), nil); len(volumes) != 1 || !volumes[0].Water {
		t.Errorf("the pool is %+v", volumes)
	}
	if l := level(`[{mesh: room.obj, except: [Pool, "Ice*"], up: z, unit: 1, yaw: 90, offset: [0, 0, 5]}]`); l.Bounds != (geom.Box{Min: geom.V(-2, 10, -5), Max: geom.V(-2, 20, 5)}) {
		t.Errorf("placed, the floor is in %v", l.Bounds)
	}
}

func TestShapesAreClosedAndFaceOut(t *testing.T) {
	for kind, want := range map[string]float64{"box": 1, "ramp": 0.5, "stairs": 0.6, "cylinder": 4 * math.Sin(math.Pi/16)} {
		volume := 0.0
		for _, piece := range level("[{" + kind + ": {min: [50, 60, 70], max: [150, 160, 170]}, yaw: 30}]").NewWorld().Pieces(0) {
			for i := range piece.Mesh.Len() {
				c := piece.Mesh.Triangle(i)
				volume += c[0].Dot(c[1].Cross(c[2])) / 6e6
			}
		}
		if math.Abs(volume-want) > 1e-9 {
			t.Errorf("a %s fills %g of its box, want %g", kind, volume, want)
		}
	}
}

func TestWhereCharactersStart(t *testing.T) {
	for text, want := range map[string]string{
		"{pieces: [], places: {a: [1, 2, 3], b: [4, 5, 6]}}":                         "a [1 2 3] 0",
		"{pieces: [], places: {a: [1, 2, 3], Start: {position: [4, 5, 6], yaw: 9}}}": "Start [4 5 6] 9",
		"[{box: {min: [-99, -99, -9], max: [99, 99, 0]}}]":                           "start [0 0 90.15] 0",
	} {
		if l := level(text); fmt.Sprint(l.Places[0].Name, " ", l.Spawn().Position, " ", l.Spawn().Yaw) != want {
			t.Errorf("%s starts at %+v, want %s", text, l.Places[0], want)
		}
	}
	play(t, must(files("room.obj", room, "f.yaml", "{level: room.obj, duration: 1, expect: {always: grounded && position.z > 290}}").LoadScenario("f.yaml")))
}

func TestEachMatchHasAWorldOfItsOwn(t *testing.T) {
	l := level("[{mesh: room.obj}]")
	first, second := l.NewWorld(), l.NewWorld()
	meshes := func(w *world.World) (all []*world.Mesh) {
		for _, piece := range w.Pieces(2) {
			all = append(all, piece.Mesh)
		}
		return all
	}
	if !slices.Equal(meshes(first), meshes(second)) {
		t.Error("the worlds do not share their mesh")
	}
	if check(world.Editor{World: first}.Apply(0, 1, world.Edit{Body: 1, Remove: true})); len(meshes(second)) != 1 || len(meshes(l.NewWorld())) != 1 {
		t.Error("an edit of one world reached another")
	}
}

func TestANavmeshIsMadeOrReadAndIsNotSolid(t *testing.T) {
	for _, text := range []string{
		"[{mesh: room.obj, only: Floor}, {navmesh: auto, capsule_radius: 20}]",
		"{pieces: [{mesh: room.obj, only: Floor}], navmesh: auto}",
		"[{navmesh: room.obj, only: Floor}, {mesh: room.obj, only: Floor}]",
	} {
		l := must(defs.UnbundleLevel(level(text).Bundle()))
		if spot, ok := nav.Of(l.NewWorld()).Nearest(geom.V(1500, 500, 200), 1, 10); !ok || l.Triangles != 2 {
			t.Errorf("%s: %d solid triangles, and the spot %v", text, l.Triangles, spot)
		}
	}
}

func TestAGLTFFileCannotReadOutsideItsFolder(t *testing.T) {
	root, corners := t.TempDir(), make([]byte, 36)
	copy(corners, "\x00\x00\x80\x3f")
	copy(corners[16:], "\x00\x00\x80\x3f")
	check(os.MkdirAll(filepath.Join(root, "a/in"), 0o755))
	check(os.WriteFile(filepath.Join(root, "t.bin"), corners, 0o644))
	check(os.WriteFile(filepath.Join(root, "a/in/t.bin"), corners, 0o644))
	readable := map[string]bool{"in/t.bin": true, "../t.bin": false, `..\\t.bin`: false, "%2e%2e/t.bin": false, filepath.ToSlash(root) + "/t.bin": false}
	if os.Symlink("../t.bin", filepath.Join(root, "a/link.bin")) == nil && os.Symlink("..", filepath.Join(root, "a/up")) == nil {
		readable["link.bin"], readable["up/t.bin"] = false, false
	}
	for uri, want := range readable {
		name := filepath.Join(root, "a/m.gltf")
		check(os.WriteFile(name, []byte(`{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
			"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
			"bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "`+uri+`"}]}`), 0o644))
		l, err := defs.LoadLevel(name)
		if err == nil {
			_, err = defs.UnbundleLevel(l.Bundle())
		}
		if want && err != nil || !want && !strings.Contains(fmt.Sprint(err), "own folder") {
			t.Errorf("%s: %v", uri, err)
		}
	}
}

func TestCharactersStartInsideARoomAndNotOnItsRoof(t *testing.T) {
	var pieces string
	for _, corners := range []string{
		"[2000, 0, -20], max: [3000, 1000, 0]", "[1900, -100, 400], max: [3100, 1100, 420]",
		"[1980, 0, 0], max: [2000, 1000, 400]", "[3000, 0, 0], max: [3020, 1000, 400]",
		"[2000, -20, 0], max: [3000, 0, 400]", "[2000, 1000, 0], max: [3000, 1020, 400]",
	} {
		pieces += "- box: {min: " + corners + "}\n"
	}
	if at := level(pieces).Spawn().Position; at.Z() != 90.15 {
		t.Errorf("they start at %v", at)
	}
}
