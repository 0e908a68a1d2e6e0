package mesh

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/footwork-go/footwork/defs/internal/draco"
	"github.com/footwork-go/footwork/defs/internal/meshopt"
	"github.com/footwork-go/footwork/mover/geom"
)

func checkRead(t *testing.T, name, text string) {
	scene, err := Open(oneFile(name, text), name)
	nodes := scene.Nodes
	if err == nil {
		checkMarks(t, scene)
	}
	if _, ok := errors.AsType[*Error](err); err != nil && !ok {
		t.Fatalf("%v is not an *Error", err)
	}
	for _, node := range nodes {
		if len(node.Triangles) == 0 {
			t.Fatalf("node %q is empty", node.Name)
		}
		for _, c := range node.Triangles {
			if !pointInRange(c[0]) || !pointInRange(c[1]) || !pointInRange(c[2]) {
				t.Fatalf("%v is out of range", c)
			}
		}
	}
}

func checkMarks(t *testing.T, scene Scene) {
	parts, err := scene.Parts()
	if _, ok := errors.AsType[*Error](err); err != nil && !ok {
		t.Fatalf("%v is not an *Error", err)
	}
	animator, err := scene.Animator("")
	for i := 0; i < len(parts) && err == nil; i++ {
		_, err = animator.Platform(parts[i].Node)
	}
}

// seeds are small files at several settings, from compress-gltf.mjs, and a level that has every kind of mark.
func seeds(f testing.TB, pattern string) (files []string) {
	names, _ := filepath.Glob("../../../internal/samebits/testdata/levels/" + pattern)
	for _, name := range names {
		data, _ := os.ReadFile(name)
		files = append(files, string(data))
	}
	if len(files) == 0 {
		f.Fatal("no seeds")
	}
	return files
}

func FuzzDraco(f *testing.F) {
	for _, text := range seeds(f, "*draco*") {
		d, _ := openDocument(oneFile("a.glb", text), "a.glb")
		for _, m := range d.Meshes {
			packed := m.Primitives[0].Extensions.Draco
			data, _, _ := d.view(packed.BufferView)
			f.Add(data, *cmp.Or(packed.Attributes.Weights0, packed.Attributes.Position))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, id int) {
		m, err := draco.Decode(data, 5000, 1<<20, id)
		if err != nil {
			return
		}
		a := m.Attributes[id]
		if len(a.Index) != m.Corners || slices.ContainsFunc(a.Index, func(i int32) bool { return i < 0 || int(i) >= len(a.Values)/a.Width }) {
			t.Fatalf("%d corners have the elements %v, of %d numbers", m.Corners, a.Index, len(a.Values))
		}
	})
}

func FuzzMeshopt(f *testing.F) {
	for _, text := range seeds(f, "*meshopt*") {
		d, _ := openDocument(oneFile("a.glb", text), "a.glb")
		for _, view := range d.BufferViews {
			if v := view.Extensions.Meshopt; v != nil {
				data, _ := d.bytesOf(v.span, 0)
				f.Add(data, v.Count, v.ByteStride, v.Mode, v.Filter)
			}
		}
	}
	f.Add([]byte("\xd1\x04\x04\x07\x00\x00\x00\x00"), 3, 2, "INDICES", "")
	f.Fuzz(func(t *testing.T, data []byte, count, stride int, mode, filter string) {
		if out, err := (meshopt.View{Count: count, ByteStride: stride, Mode: mode, Filter: filter}).Decode(data, 1<<20); err == nil && len(out) != count*stride {
			t.Fatalf("%d bytes for %d elements of %d", len(out), count, stride)
		}
	})
}

// TestDamagedFilesAreReadOrRefused changes a few bytes of compressed data at a time, which reaches deeper than cutting it about.
func TestDamagedFilesAreReadOrRefused(t *testing.T) {
	trials, random := 300, rand.New(rand.NewPCG(1, 2))
	if os.Getenv("FOOTWORK_LONG") != "" {
		trials = 30_000
	}
	for _, text := range seeds(t, "*.glb") {
		start := strings.Index(text, "BIN\x00")
		for range trials {
			data := []byte(text)
			for range 1 + random.IntN(3) {
				data[start+random.IntN(len(data)-start)] ^= byte(1 + random.IntN(255)>>random.IntN(8))
			}
			checkRead(t, "a.glb", string(data))
		}
	}
}

func FuzzOBJ(f *testing.F) {
	for _, text := range objVariants() {
		f.Add(text)
	}
	f.Add(corners + "v 1 0 1\ng a b\nf 1 2 5 3 4 1 -1\n")
	f.Fuzz(func(t *testing.T, text string) { checkRead(t, "a.obj", text) })
}

func FuzzGLTF(f *testing.F) {
	for members := range gltfScenes {
		f.Add(gltfWith(members))
	}
	for members := range gltfFaults {
		f.Add(gltfWith(members))
	}
	for _, text := range seeds(f, "*.gl*") {
		f.Add(text)
	}
	f.Add(glbWith(""))
	f.Add(gltfWith(`"meshes":[{"primitives":[{"attributes":{"POSITION":6},"mode":5},{"attributes":{"POSITION":3},"mode":6}]}]`))
	f.Add(clipWith("translation", cubic, 3))
	f.Add(clipWith("scale", step, 0))
	f.Add(clipWith("rotation", linear, 2))
	f.Fuzz(func(t *testing.T, text string) {
		checkRead(t, "a.gltf", text)
		clip, _ := ReadClip(oneFile("a.gltf", text), "a.gltf", "", "")
		for i, key := range clip.Path {
			if i == 0 && key.At != 0 || i > 0 && key.At <= clip.Path[i-1].At || !key.Offset.Finite() || !geom.Finite(key.Yaw) {
				t.Fatalf("key %d is %+v", i, key)
			}
		}
	})
}
