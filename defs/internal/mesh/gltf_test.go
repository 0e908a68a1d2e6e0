package mesh

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/geom"
)

// testBuffer holds, by accessor: 0 a triangle (also three translations), 1 three
// times, 2 three rotations about Y, 3 three cubic keys, 4 three indices.
func testBuffer() []byte {
	const s, c = 0.8660254, 0.5
	data, _ := binary.Append(nil, binary.LittleEndian, []float32{
		0, 0, 0, 1, 0, 0, 0, 1, 0,
		0, 1, 2,
		0, 0, 0, 1, 0, s, 0, c, 0, s, 0, -c,
		0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0,
	})
	return append(data, 0, 1, 2, 9)
}

// gltfWith returns a file with one triangle; the given members replace its own.
func gltfWith(members string) string {
	if members != "" {
		members = "," + members
	}
	return `{"asset":{"version":"2.0"},"nodes":[{"mesh":0}],
"meshes":[{"name":"Tri","primitives":[{"attributes":{"POSITION":0},"indices":4,"targets":[{"POSITION":0}]}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
{"bufferView":0,"byteOffset":36,"componentType":5126,"count":3,"type":"SCALAR"},
{"bufferView":0,"byteOffset":48,"componentType":5126,"count":3,"type":"VEC4"},
{"bufferView":0,"byteOffset":96,"componentType":5126,"count":9,"type":"VEC3"},
{"bufferView":0,"byteOffset":204,"componentType":5121,"count":3,"type":"SCALAR"},
{"componentType":5126,"count":9000000,"type":"VEC3"},
{"componentType":5121,"normalized":true,"count":3,"type":"VEC3","sparse":{"count":2,
"indices":{"bufferView":0,"byteOffset":205,"componentType":5121},"values":{"bufferView":0,"byteOffset":202}}}],
"bufferViews":[{"buffer":0,"byteLength":208}],
"buffers":[{"uri":"data:application/octet-stream;base64,` + base64.StdEncoding.EncodeToString(testBuffer()) + `"}]` + members + `}`
}

func glbWith(members string) string {
	chunk := func(kind, data string) string {
		return string(binary.LittleEndian.AppendUint32(nil, uint32(len(data)))) + kind + data
	}
	body := chunk("JSON", gltfWith(members+`"buffers":[{}]`)) + chunk("BIN\x00", string(testBuffer()))
	return "glTF\x02\x00\x00\x00" + string(binary.LittleEndian.AppendUint32(nil, uint32(12+len(body)))) + body
}

var gltfScenes = map[string]summary{
	``: {1, 0, 0.5, box(0, 0, 0, 1, 1, 0)},
	`"nodes":[{"children":[1],"scale":[2,3,1]},{"mesh":0,"translation":[1,0,0],"rotation":[0,0,1,0]}]`:               {1, 0, 3, box(0, -3, 0, 2, 0, 0)},
	`"nodes":[{"mesh":0,"matrix":[2,0,0,0,0,1,0,0,0,0,1,0,0,0,5,1]}]`:                                                {1, 0, 1, box(0, 0, 5, 2, 1, 5)},
	`"nodes":[{"mesh":0,"scale":[0,1,1]}]`:                                                                           {1, 1, 0, box(0, 0, 0, 0, 1, 0)},
	`"nodes":[{"mesh":0,"weights":[1]}]`:                                                                             {1, 0, 2, box(0, 0, 0, 2, 2, 0)},
	`"nodes":[{"mesh":0},{"mesh":0,"scale":[2,2,2]}],"scenes":[{"nodes":[0]},{"nodes":[1]}],"scene":1`:               {1, 0, 2, box(0, 0, 0, 2, 2, 0)},
	`"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}]`:                 {3, 0, 1.5, box(0, 0, 0, 2, 2, 0)},
	`"asset":{"version":"2.9","minVersion":"2.0"},"nodes":[{"name":"1.0 \" 2e0","mesh":0.0e1,"scale":[2.0,5e-1,1]}]`: {1, 0, 0.5, box(0, 0, 0, 2, 0.5, 0)},
	`"extensionsRequired":["KHR_texture_basisu","KHR_materials_unlit","KHR_lights_punctual"]`:                        {1, 0, 0.5, box(0, 0, 0, 1, 1, 0)},
}

func TestGLTFScenes(t *testing.T) {
	for members, want := range gltfScenes {
		if got := summarize(mustRead(t, "a.GLTF", "\ufeff"+gltfWith(members))); got != want {
			t.Errorf("%s: %+v, want %+v", members, got, want)
		}
	}
}

func TestGLBNamesAndMirroring(t *testing.T) {
	got := mustRead(t, "a.glb", glbWith(`"nodes":[{"name":"Town","children":[1]},{"name":"Inn","children":[2]},{"mesh":0,"scale":[-1,1,1]}],`))
	want := []Node{{"Tri", []string{"Town", "Inn"}, []geom.Triangle{{{}, {Y: 1}, {X: -1}}}, 2, got[0].frame}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

var gltfFaults = map[string]string{
	`"nodes":[{"children":[1]},{"children":[0],"mesh":0}]`: "cycle",
	`"nodes":[{"children":[1,1]},{"mesh":0}]`:              "one parent",
	`"nodes":[{"mesh":7}]`:                                 "no mesh 7",
	`"nodes":[{"mesh":"0"}]`:                               "not glTF 2.0",
	`"nodes":[{"mesh":0,"scale":[1e300,1,1]}]`:             "not within",
	`"nodes":[{"mesh":0,"scale":[1,1]}]`:                   "3 numbers",
	`"nodes":[{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":5}}}}]`:           "triangles, the limit",
	`"nodes":[{"mesh":0},{"mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":5}}]}]`:                "triangles, the limit",
	`"meshes":[{"primitives":[{"attributes":{"POSITION":5},"extensions":{"KHR_draco_mesh_compression":{}}}]}]`: "Draco",
	`"asset":{"version":"2.9","minVersion":"2.9"}`:                                                             "minVersion",
	`"nodes":[{"mesh":0.5}]`:                                 "not glTF 2.0",
	`"nodes":[{"mesh":0,"skin":0}],"skins":[{"joints":[4]}]`: "no node 4",
	`"extensionsRequired":["ACME_voxels"]`:                   "ACME_voxels",
	`"bufferViews":[{"byteLength":20}]`:                      "outside its buffer view",
	`"bufferViews":[{"byteLength":999}]`:                     "outside its buffer",
	`"asset":{"version":"1.0"}`:                              "glTF 2.0",
	"\n\n  oops":                                             "a.gltf:14:3: not valid JSON",
}

func TestGLTFFaults(t *testing.T) {
	for members, want := range gltfFaults {
		_, err := read(oneFile("a.gltf", gltfWith(members)), "a.gltf")
		wantError(t, err, want)
	}
	_, err := read(oneFile("a.gltf", gltfWith(`"nodes":[`+strings.Repeat("{},", maxNodes)+`{}]`)), "a.gltf")
	wantError(t, err, "nodes, the limit")
	_, err = read(oneFile("a.glb", glbWith("")[:100]), "a.glb")
	wantError(t, err, "cut short")
}

func TestGLTFReadsOnlyItsOwnFolder(t *testing.T) {
	for uri, want := range map[string]string{
		"data/a%20b.bin": "", `data\a b.bin`: "", "./data/../data/a b.bin": "",
		"../other.bin": "outside", "%2e%2e/other.bin": "outside", `..\other.bin`: "outside", "/other.bin": "outside",
		"C:/other.bin": "outside", "https://example.invalid/a.bin": "network", "link.bin": "link", "gone.bin": "not exist",
	} {
		fsys := fstest.MapFS{
			"level/a.gltf":       {Data: []byte(gltfWith(fmt.Sprintf(`"buffers":[{"uri":%q}]`, uri)))},
			"level/data/a b.bin": {Data: testBuffer()},
			"level/link.bin":     {Data: []byte("../other.bin"), Mode: fs.ModeSymlink},
			"other.bin":          {Data: testBuffer()},
		}
		if _, err := read(fsys, "level/a.gltf"); want != "" {
			wantError(t, err, want)
		} else if err != nil {
			t.Error(err)
		}
	}
}

func keyAt(clip Clip, now float64) anim.PathKey {
	for i, key := range clip.Path[1:] {
		if from := clip.Path[i]; now < key.At {
			u := (now - from.At) / (key.At - from.At)
			return anim.PathKey{Offset: from.Offset.Lerp(key.Offset, u), Yaw: geom.Lerp(from.Yaw, key.Yaw, u)}
		}
	}
	return clip.Path[len(clip.Path)-1]
}

// clipWith animates a node whose parent doubles it.
func clipWith(path, interpolation string, output int) string {
	return gltfWith(fmt.Sprintf(`"nodes":[{"scale":[2,2,2],"children":[1]},{"name":"hips"}],"animations":[{"name":"Go",
"channels":[{"target":{"node":1,"path":%q}}],"samplers":[{"input":1,"output":%d,"interpolation":%q}]}]`, path, output, interpolation))
}

func TestClipInterpolations(t *testing.T) {
	for _, c := range []struct {
		text string
		time float64
		want anim.PathKey
	}{
		{clipWith("translation", linear, 0), 1.5, anim.PathKey{Offset: geom.V(1, 1, 0)}},
		{clipWith("translation", step, 0), 0.999, anim.PathKey{}},
		{clipWith("translation", step, 0), 1, anim.PathKey{Offset: geom.V(2, 0, 0)}},
		{clipWith("translation", cubic, 3), 0.5, anim.PathKey{Offset: geom.V(0, 0, 1.5)}},
		{clipWith("rotation", linear, 2), 0.5, anim.PathKey{Yaw: 60}},
		{clipWith("rotation", linear, 2), 2, anim.PathKey{Yaw: 240}},
	} {
		clip, err := ReadClip(oneFile("a.gltf", c.text), "a.gltf", "", "")
		if err != nil {
			t.Fatal(err)
		}
		if got := keyAt(clip, c.time); got.Offset.Distance(c.want.Offset) > 1e-4 || math.Abs(got.Yaw-c.want.Yaw) > 1e-4 {
			t.Errorf("at %g s: %+v, want %+v", c.time, got, c.want)
		}
	}
}
