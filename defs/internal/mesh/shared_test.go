package mesh

import (
	"math"
	"os"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
)

func shared(t *testing.T) Files {
	t.Helper()
	dir := os.Getenv("FOOTWORK_SHARED")
	if dir == "" {
		t.Skip("FOOTWORK_SHARED is not set")
	}
	return os.DirFS(dir).(Files)
}

type summary struct {
	triangles, flat int
	area            float64
	bounds          geom.Box
}

func summarize(nodes []Node) (s summary) {
	for _, node := range nodes {
		for _, triangle := range node.Triangles {
			if s.triangles++; s.triangles == 1 {
				s.bounds = triangle.Bounds()
			}
			s.area += triangle.Area()
			s.bounds = s.bounds.Union(triangle.Bounds())
			if triangle.Area() < 1e-12 {
				s.flat++
			}
		}
	}
	return s
}

func box(x0, y0, z0, x1, y1, z1 float64) geom.Box {
	return geom.Box{Min: geom.V(x0, y0, z0), Max: geom.V(x1, y1, z1)}
}

func centred(x, y, z float64) geom.Box { return box(-x, -y, -z, x, y, z) }

func TestPublicFiles(t *testing.T) {
	fsys := shared(t)
	playground := box(-40.127, -28.835, -96.868, 53.541, 17.693, 196.732)
	// An area of 0 is not checked. The flat count is a floor: how many slivers
	// round to exactly no area depends on the order of a transform's sums.
	files := map[string]summary{
		"levels/dungeon.obj":                       {10133, 0, 0, box(-25.015, -0.003, -90.041, 49.305, 40.177, 8.891)},
		"levels/nav_test.obj":                      {1612, 0, 0, box(-28.889, -4.870, -46.300, 62.495, 17.011, 31.053)},
		"levels/undulating.obj":                    {5202, 0, 0, box(4999.106, -4.055, 4999.552, 5098, 6.814, 5098.797)},
		"levels/playground.glb":                    {1140, 0, 0, playground},
		"levels/zdm2.glb":                          {58772, 311, 0, box(-33.879, -11.968, -29.290, 43.321, 23.984, 30.310)},
		"levels/bridges.glb":                       {7158, 1, 0, box(-14, -1, -6.910, 14, 3.691, 7.090)},
		"gltf/khronos/SimpleSparseAccessor.gltf":   {12, 0, 12, box(0, 0, 0, 6, 4, 0)},
		"gltf/khronos/BoxInterleaved.glb":          {12, 0, 6, centred(0.5, 0.5, 0.5)},
		"gltf/khronos/NegativeScaleTest.glb":       {7724, 0, 225.904, centred(5.162, 4.454, 0.5)},
		"gltf/khronos/TriangleWithoutIndices.gltf": {1, 0, 0.5, box(0, 0, 0, 1, 1, 0)},
		"gltf/khronos/OrientationTest.glb":         {524, 0, 708.296, centred(5.331, 5.331, 5.331)},
		"gltf/khronos/Box With Spaces.gltf":        {12, 0, 24, centred(1, 1, 1)},
		"gltf/derived/Box❤raw.gltf":                {12, 0, 24, centred(1, 1, 1)},
		"gltf/derived/Box❤escaped.gltf":            {12, 0, 24, centred(1, 1, 1)},
		"gltf/derived/playground-meshopt.glb":      {1140, 0, 0, playground},
		"exports/playground-draco-edgebreaker.glb": {1140, 0, 0, playground},
		"exports/playground-draco-sequential.glb":  {1140, 0, 0, playground},
		"levels/testMap.glb":                       {12090, 0, 0, box(-100, -9, -190, 100, 102.002, 190)},
		"faults/files/skinned.gltf":                {1, 0, 0.5, box(50, 0, 0, 51, 0, 1)},
		"faults/files/floatint.gltf":               {1, 0, 5000, box(0, 0, 0, 100, 0, 100)},
		"gltf/derived/playground-quantized.glb":    {1140, 0, 0, playground},
	}
	for _, n := range strings.Fields("04 05 06 11 12 13 14 15") {
		files["gltf/asset-generator/Mesh_PrimitiveMode_"+n+".gltf"] = summary{2, 0, 1, centred(0.5, 0.5, 0)}
	}
	files["gltf/asset-generator/Mesh_PrimitiveMode_00.gltf"] = summary{}
	files["gltf/asset-generator/Mesh_PrimitiveMode_03.gltf"] = summary{}
	for name, want := range files {
		nodes, err := read(fsys, name)
		if err != nil {
			t.Error(err)
			continue
		}
		slack := 0.001
		if strings.Contains(name, "playground-") {
			slack = 0.01
		}
		got := summarize(nodes)
		low, high := got.bounds.Min.Sub(want.bounds.Min).Abs(), got.bounds.Max.Sub(want.bounds.Max).Abs()
		if off := low.Max(high); max(off.X, off.Y, off.Z) > slack || got.triangles != want.triangles ||
			got.flat < want.flat || want.area != 0 && math.Abs(got.area-want.area) > slack {
			t.Errorf("%s: got %+v, want %+v", name, got, want)
		}
	}
}

func TestPublicConcaveFacesGainNoWall(t *testing.T) {
	text, err := shared(t).ReadFile("levels/nav_test.obj")
	if err != nil {
		t.Fatal(err)
	}
	var kept []string
	for line := range strings.Lines(string(text)) {
		if !strings.HasPrefix(line, "f ") || len(strings.Fields(line)) == 1+8 {
			kept = append(kept, line)
		}
	}
	if got := summarize(mustRead(t, "a.obj", strings.Join(kept, ""))); got.triangles != 24 || math.Abs(got.area-223.8) > 0.05 {
		t.Errorf("the 8-sided faces: %+v, want 24 triangles of area 223.8", got)
	}
}

func TestPublicRootMotion(t *testing.T) {
	const name = "gltf/derived/root-motion-clips.glb"
	fsys := shared(t)
	for clipName, want := range map[string]struct {
		keys    int
		seconds float64
		z       [5]float64
	}{
		"Roll_RM":         {36, 1.4583, [5]float64{1.4398, 2.8797, 4.3195, 4.9914, 4.9914}},
		"Sword_Attack_RM": {37, 1.5, [5]float64{0, 0.8838, 0.8838, 1.1536, 1.5005}},
		"Roll":            {},
	} {
		clip, err := ReadClip(fsys, name, clipName, "")
		if err != nil {
			t.Fatal(err)
		}
		last := clip.Path[len(clip.Path)-1]
		if want.keys != 0 && (len(clip.Path) != want.keys || math.Abs(last.At-want.seconds) > 1e-4) || clip.Node != "root" {
			t.Errorf("%s: node %s, %d keys, %g s", clipName, clip.Node, len(clip.Path), last.At)
		}
		for i, now := range []float64{0.25, 0.5, 0.75, 1, 9} {
			if got := keyAt(clip, now); got.Offset.Distance(geom.V(0, 0, want.z[i])) > 1e-4 || math.Abs(got.Yaw) > 1e-3 {
				t.Errorf("%s at %g s: %+v, want z %g", clipName, now, got, want.z[i])
			}
		}
	}
	_, err := ReadClip(fsys, name, "Rol", "")
	wantError(t, err, `"Roll_RM"`, `"Sword_Attack_RM"`)
	_, err = ReadClip(fsys, name, "Roll", "rot")
	wantError(t, err, `"root"`)
}
