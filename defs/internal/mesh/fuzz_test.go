package mesh

import (
	"errors"
	"testing"

	"github.com/footwork-go/footwork/mover/geom"
)

func checkRead(t *testing.T, name, text string) {
	nodes, err := read(oneFile(name, text), name)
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
