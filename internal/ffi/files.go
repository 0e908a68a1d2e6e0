package ffi

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"testing/fstest"
	"unsafe"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover/world"
)

// folder is files in memory.
type folder struct {
	sync.Mutex
	files fstest.MapFS
}

// FilesCreate is fw_files_create.
//
//go:wasmexport fw_files_create
func FilesCreate() int32 {
	return guard(func() (int32, error) { return newHandle(&folder{files: fstest.MapFS{}}, nil) })
}

func cleanPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

func addFile(handle int32, name string, data []byte) error {
	f, err := find[*folder](handle, "files")
	if name = cleanPath(name); err != nil || !fs.ValidPath(name) || name == "." {
		return cmp.Or(err, fmt.Errorf("%q is not a path within a folder, such as sets/hero.yaml", name))
	}
	f.Lock()
	defer f.Unlock()
	f.files[name] = &fstest.MapFile{Data: data}
	return nil
}

// FilesAdd is fw_files_add.
//
//go:wasmexport fw_files_add
func FilesAdd(files int32, name, data unsafe.Pointer, size int32) int32 {
	return guard(func() (int32, error) {
		file, badName := ownTextAt(name)
		content, err := viewUpTo[byte](data, size, maxBytes, "bytes")
		if err = cmp.Or(badName, err); err != nil {
			return 0, err
		}
		return 0, addFile(files, file, slices.Clone(content))
	})
}

// FilesAddTriangles is fw_files_add_triangles.
//
//go:wasmexport fw_files_add_triangles
func FilesAddTriangles(files int32, name unsafe.Pointer, convention int32, positions unsafe.Pointer, vertexCount int32, indices unsafe.Pointer, indexCount int32) int32 {
	return guard(func() (int32, error) {
		file, badName := ownTextAt(name)
		a, badAxes := axesOf(convention)
		vertices, badVertices := viewUpTo[[3]float32](positions, vertexCount, maxCorners, "vertices")
		order, err := viewUpTo[uint32](indices, indexCount, maxCorners, "indices")
		switch corners := cmp.Or(indexCount, vertexCount); {
		case cmp.Or(badName, badAxes, badVertices, err) != nil:
			return 0, cmp.Or(badName, badAxes, badVertices, err)
		case !strings.EqualFold(path.Ext(file), ".glb"):
			return 0, fmt.Errorf("the name %q must end in .glb", file)
		case vertexCount == 0 || corners%3 != 0:
			return 0, fmt.Errorf("%d corners of %d vertices are not a whole number of triangles", corners, vertexCount)
		case len(order) > 0 && slices.Max(order) >= uint32(vertexCount):
			return 0, fmt.Errorf("an index is %d, but there are %d vertices", slices.Max(order), vertexCount)
		}
		return 0, addFile(files, file, binaryGLTF(a, vertices, order))
	})
}

// binaryGLTF wraps triangles as a file, so that they are a level like any other: one that has a start, and that a
// server can send. The floats stay as they are, and the node turns them.
func binaryGLTF(a *axes, vertices [][3]float32, indices []uint32) []byte {
	var matrix string
	for _, axis := range [...]vector{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
		column := conventions[gltfAxes].out(a.in(axis))
		matrix += fmt.Sprintf("%v,%v,%v,0,", column[0], column[1], column[2])
	}
	primitive, accessor, vertexBytes := "", "", 12*len(vertices)
	if len(indices) > 0 {
		primitive, accessor = `,"indices":1`, fmt.Sprintf(`,{"bufferView":0,"byteOffset":%d,"componentType":5125,"type":"SCALAR","count":%d}`, vertexBytes, len(indices))
	}
	size := vertexBytes + 4*len(indices)
	text := fmt.Appendf(nil, `{"asset":{"version":"2.0"},"scenes":[{"nodes":[0]}],"nodes":[{"mesh":0,"matrix":[%s0,0,0,1]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0}%s}]}],"buffers":[{"byteLength":%d}],"bufferViews":[{"buffer":0,"byteLength":%[3]d}],
"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":%d}%s]}`, matrix, primitive, size, len(vertices), accessor)
	text = append(text, bytes.Repeat([]byte{' '}, -len(text)&3)...)
	const headers = 28
	file := make([]byte, 0, headers+len(text)+size)
	for _, part := range []any{
		[]byte("glTF"), []uint32{2, uint32(cap(file)), uint32(len(text))}, []byte("JSON"), text,
		uint32(size), []byte("BIN\x00"), unsafe.Slice(&vertices[0][0], 3*len(vertices)), indices,
	} {
		file, _ = binary.Append(file, binary.LittleEndian, part)
	}
	return file
}

func load[T any](files int32, name unsafe.Pointer, with func(defs.Loader, string) (T, error)) (int32, error) {
	file, err := ownTextAt(name)
	if err != nil || file == "" {
		return 0, cmp.Or(err, failure(errorArgument, "the name of the file is empty"))
	}
	if files == 0 {
		return loaded(with(defs.Loader{}, file))
	}
	f, err := find[*folder](files, "files")
	if err != nil {
		return 0, err
	}
	f.Lock()
	defer f.Unlock()
	return loaded(with(defs.Loader{FS: f.files}, cleanPath(file)))
}

func unbundle[T any](data unsafe.Pointer, size int32, with func([]byte) (T, error)) (int32, error) {
	bundle, err := viewUpTo[byte](data, size, maxBytes, "bytes")
	if err != nil {
		return 0, err
	}
	return loaded(with(slices.Clone(bundle)))
}

func loaded[T any](object T, err error) (int32, error) {
	if err != nil {
		return 0, kindError{errorFile, err}
	}
	return newHandle(object, nil)
}

func findSet(handle int32) (*defs.Design, error) { return find[*defs.Design](handle, "a set") }

// level is a loaded level, and the host's own physics if that has been added.
type level struct {
	*defs.Level
	addPhysics func(*world.World)
}

func (l level) NewWorld() *world.World {
	w := l.Level.NewWorld()
	if l.addPhysics != nil {
		l.addPhysics(w)
	}
	return w
}

func findLevel(handle int32) (level, error) {
	if plain, err := find[*defs.Level](handle, "a level"); err == nil {
		return level{Level: plain}, nil
	}
	return find[level](handle, "a level")
}

// SetLoad is fw_set_load.
//
//go:wasmexport fw_set_load
func SetLoad(files int32, name unsafe.Pointer) int32 {
	return guard(func() (int32, error) { return load(files, name, defs.Loader.LoadDesign) })
}

// LevelLoad is fw_level_load.
//
//go:wasmexport fw_level_load
func LevelLoad(files int32, name unsafe.Pointer) int32 {
	return guard(func() (int32, error) { return load(files, name, defs.Loader.LoadLevel) })
}

// SetUnbundle is fw_set_unbundle.
//
//go:wasmexport fw_set_unbundle
func SetUnbundle(data unsafe.Pointer, size int32) int32 {
	return guard(func() (int32, error) { return unbundle(data, size, defs.Loader{}.UnbundleDesign) })
}

// LevelUnbundle is fw_level_unbundle.
//
//go:wasmexport fw_level_unbundle
func LevelUnbundle(data unsafe.Pointer, size int32) int32 {
	return guard(func() (int32, error) { return unbundle(data, size, defs.UnbundleLevel) })
}

// Warnings is fw_warnings.
//
//go:wasmexport fw_warnings
func Warnings(handle int32, text unsafe.Pointer, capacity int32) int32 {
	return guard(func() (int32, error) {
		var all defs.Error
		if set, err := findSet(handle); err == nil {
			all.Problems = set.Warnings
		} else if level, err := findLevel(handle); err == nil {
			all.Problems = level.Warnings
		} else {
			return 0, errNoHandle(handle, "a set or a level")
		}
		return writeText(all.Error(), text, capacity)
	})
}
