package mesh

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// TestCompressedFilesAgreeWithGLTFTransform asks for the same bits, which both decoders can give.
func TestCompressedFilesAgreeWithGLTFTransform(t *testing.T) {
	_, noNode := exec.LookPath("node")
	if _, noPackages := os.Stat("../../../.ci/node_modules/draco3dgltf"); noNode != nil || noPackages != nil {
		t.Skip("it needs Node.js and npm ci --prefix .ci")
	}
	folder, sides := t.TempDir(), "40"
	names := []string{
		"levels/testMap.glb", "gltf/derived/playground-meshopt.glb", "exports/playground-draco-edgebreaker.glb", "exports/playground-draco-sequential.glb",
	}
	if os.Getenv("FOOTWORK_LONG") != "" {
		sides, names = "270", append(names, "exports/tower-big.glb", "levels/zdm2.glb", "levels/bridges.glb", "levels/playground.glb", "exports/proto-level.glb", "gltf/khronos/NegativeScaleTest.glb")
	}
	args := []string{"../../../.ci/compress-gltf.mjs", folder, sides}
	for _, name := range names {
		if dir := os.Getenv("FOOTWORK_SHARED"); dir != "" {
			args = append(args, filepath.Join(dir, name))
		}
	}
	if out, err := exec.CommandContext(t.Context(), "node", args...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	packed, _ := filepath.Glob(filepath.Join(folder, "*.glb"))
	if t.Logf("%d files", len(packed)); len(packed) < 15 {
		t.Error("too few")
	}
	for _, name := range packed {
		t.Run(filepath.Base(name), func(t *testing.T) {
			got, want := openPath(t, name), openPath(t, strings.TrimSuffix(name, ".glb")+".plain")
			if len(want.Nodes) == 0 || !slices.EqualFunc(got.Nodes, want.Nodes, func(a, b Node) bool { return slices.Equal(a.Triangles, b.Triangles) }) {
				t.Errorf("got %+v, want %+v", summarize(got.Nodes), summarize(want.Nodes))
			}
			if len(want.Animations) > 0 {
				if a, b := lastKey(t, got), lastKey(t, want); a.Position != b.Position || a.Rotation.AngleTo(b.Rotation) > 0.01 {
					t.Errorf("the clip ends at %v, want %v", a, b)
				}
			}
		})
	}
}

func openPath(t *testing.T, name string) Scene {
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	s, err := Open(oneFile("a.glb", string(data)), "a.glb")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func lastKey(t *testing.T, s Scene) Key {
	animator, err := s.Animator("")
	if err != nil {
		t.Fatal(err)
	}
	p, err := animator.Platform(s.Nodes[slices.IndexFunc(s.Nodes, func(n Node) bool { return slices.Contains(n.Ancestors, "lift") })])
	if p == nil {
		t.Fatal("nothing moves: ", err)
	}
	return p.Keys[len(p.Keys)-1]
}

func dataURI(data []byte) string {
	return fmt.Sprintf(`"buffers":[{"uri":"data:;base64,%s"},{}]`, base64.StdEncoding.EncodeToString(data))
}

// dracoFile declares so many corners, and holds the numbers after a header.
func dracoFile(corners int, method byte, numbers ...uint64) string {
	data := []byte{'D', 'R', 'A', 'C', 'O', 2, 2, 1, method, 0, 0}
	for _, n := range numbers {
		data = binary.AppendUvarint(data, n)
	}
	return gltfWith(fmt.Sprintf(`"meshes":[{"primitives":[{"attributes":{"POSITION":0},"extensions":{"KHR_draco_mesh_compression":{"attributes":{"POSITION":0}}}}]}],
"accessors":[{"componentType":5126,"count":%d,"type":"VEC3","bufferView":null}],"bufferViews":[{"byteLength":%d}],%s`, corners, len(data), dataURI(data)))
}

// dracoZeros holds any number of triangles, and of attributes before the position, in a few bytes. It is cut short by so many numbers.
func dracoZeros(triangles, vertices, attributes uint64, cut int) string {
	zeros := []uint64{1, 1, 1, 1, 64, 1, 0} // a list in which nothing else occurs
	numbers := slices.Concat([]uint64{triangles, vertices, 0}, zeros, []uint64{1, attributes})
	for i := range attributes {
		numbers = append(numbers, 0, 5, 3, 0, attributes-1-i)
	}
	numbers = slices.Concat(numbers, slices.Repeat([]uint64{1}, int(attributes)),
		slices.Repeat(slices.Concat([]uint64{0, 1, 1}, zeros, make([]uint64, 8)), int(attributes)))
	return dracoFile(3*int(triangles), 0, numbers[:len(numbers)-cut]...)
}

func meshoptFile(mode string, count, stride int, header byte) string {
	return meshoptOf(mode, count, stride, append([]byte{header}, make([]byte, 399)...))
}

func meshoptOf(mode string, count, stride int, data []byte) string {
	return gltfWith(fmt.Sprintf(`"bufferViews":[{"buffer":1,"extensions":{"KHR_meshopt_compression":{"byteLength":%d,"mode":%q,"count":%d,"byteStride":%d}}}],%s`,
		len(data), mode, count, stride, dataURI(data)))
}

func TestClaimsOfHugeSizesAreRefusedCheaply(t *testing.T) {
	const most, some = MaxTriangles, 1_000_000
	for i, c := range [][2]string{
		{dracoFile(3<<29, 1), "the limit"},
		{dracoFile(3, 0, 1<<40), "claims"},
		{dracoFile(3, 1, 0, 3, 1<<31), "claims"},
		{dracoFile(3, 0, 1, 1<<31), "damaged"},
		{dracoZeros(most, 3, 1, 0), "so small a file"},
		{dracoZeros(most, 3, 1, 1), "so small a file"},
		{dracoZeros(some, 3, 1, 1), "damaged"},
		{dracoZeros(100_000, 300_000, 32, 1), "so small a file"},
		{meshoptOf("ATTRIBUTES", 256*40_000, 12, slices.Concat([]byte{0xa1}, bytes.Repeat([]byte{0xaa}, 3*40_000-1), make([]byte, 24))), "so small a file"},
		{gltfWith(`"meshes":[{"primitives":[{"attributes":{"POSITION":5}}]}]`), "so small a file"},
		{dracoFile(3*some, 0, some, some, 1, 0, 0, 0), "damaged"},
		{dracoFile(3*some, 0, some, some, 0, 1, 8, 1<<29), "damaged"},
		{dracoFile(3*some, 1, 0, some, some, 0, some, 0, some), "damaged"},
		{dracoFile(3*some, 1, 0, some, some, 0, some, 0, 0, 1, 7, 9, 1, 0), "damaged"},
		{dracoFile(3*some, 1, 2, some, some, 0, some, 0, 0, 9, 1, 0, some, 1, 8, 0), "damaged"},
		{meshoptFile("ATTRIBUTES", 1<<30, 12, 0xa0), "the limit"},
		{meshoptFile("ATTRIBUTES", 1_000_000, 12, 0xa1), "damaged"},
		{meshoptFile("TRIANGLES", 3_000_000, 4, 0xe1), "damaged"},
		{meshoptFile("INDICES", 3_000_000, 4, 0xd1), "damaged"},
		{gltfWith(`"nodes":[` + strings.Repeat(`{"name":"a-colonly"},`, 20_000) + `{}]`), "triangles, the limit"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s, err := Open(oneFile("a.gltf", c[0]), "a.gltf")
		if err == nil {
			_, err = s.Parts()
		}
		runtime.ReadMemStats(&after)
		if used := (after.TotalAlloc - before.TotalAlloc) >> 20; used > 100 || !strings.Contains(fmt.Sprint(err), c[1]) {
			t.Errorf("file %d took %d MB, and gave %v; want %q", i, used, err, c[1])
		}
	}
}

func TestAWellPackedMeshIsRead(t *testing.T) {
	if nodes := mustRead(t, "a.gltf", dracoZeros(50_000, 3, 2, 0)); len(nodes[0].Triangles) != 50_000 {
		t.Errorf("%d triangles", len(nodes[0].Triangles))
	}
	fewer := strings.Replace(dracoZeros(1, 3, 1, 0), `"count":3,"type":"VEC3","bufferView":null`, `"count":12000000,"type":"VEC3"`, 1)
	if room := cap(mustRead(t, "a.gltf", fewer)[0].Triangles); room != 1 {
		t.Errorf("one triangle takes the room of %d", room)
	}
}
