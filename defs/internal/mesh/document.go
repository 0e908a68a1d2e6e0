package mesh

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// maxJSONValues limits the values in a glTF file's JSON, because a few bytes
// of text can stand for a much larger struct.
const maxJSONValues = 2_000_000

// maxListItems limits each list of objects; a node may need several accessors.
const maxListItems = 3 * maxNodes

// A document is the part of a glTF file that geometry and node animation need.
type document struct {
	Asset              struct{ Version, MinVersion string }
	ExtensionsRequired []string
	Scene              int
	Scenes             list[struct{ Nodes []int }]
	Nodes              list[gltfNode]
	Meshes             list[gltfMesh]
	Accessors          list[gltfAccessor]
	BufferViews        list[bufferView]
	Buffers            list[struct{ URI string }]
	Animations         list[animation]
	Skins              list[skin]
	Extensions         physicsExtensions

	fsys      Files
	name      string
	binary    []byte // a GLB file's own buffer
	bytesLeft int    // of MaxFileBytes
	loaded    map[int][]byte
	opened    map[int]*accessor
	sparse    int   // replaced elements checked so far
	parent    []int // of each node, or -1
	depth     []int // of each node; 0 for a root

	unpackedBytes int
	unpacked      map[int][]byte // buffer views
	models        map[int]*model
	skins         map[int][]affine
	jointCount    int              // in those
	hasJoints     bool             // between rigid bodies
	unread        []string         // their other properties that count for nothing
	inScene       []int            // nodes, parents first
	frames        []affine         // of each node
	ancestors     map[int][]string // by parent
}

type gltfNode struct {
	Name        string
	Children    []int
	Mesh, Skin  *int
	Camera      *int
	Matrix      []float64
	Translation []float64
	Rotation    []float64
	Scale       []float64
	Weights     []float64
	Extensions  struct {
		Instancing *struct{ Attributes instanceAttributes } `json:"EXT_mesh_gpu_instancing"`
		Light      *struct{}                                `json:"KHR_lights_punctual"`
		physicsExtensions
	}
}

func (n *gltfNode) isEmpty() bool {
	return n.Mesh == nil && n.Camera == nil && n.Extensions.Light == nil
}

type instanceAttributes struct{ Translation, Rotation, Scale *int }

type gltfMesh struct {
	Name       string
	Primitives list[gltfPrimitive]
	Weights    []float64
}

type gltfPrimitive struct {
	Attributes    attributes
	Indices, Mode *int
	Targets       []struct{ Position *int }
	Extensions    struct {
		Draco *dracoExtension `json:"KHR_draco_mesh_compression"`
	}
}

// attributes are the accessors of a primitive, or their ids in its Draco data.
type attributes struct {
	Position *int
	Joints0  *int `json:"JOINTS_0"`
	Weights0 *int `json:"WEIGHTS_0"`
	Joints1  *int `json:"JOINTS_1"`
	Weights1 *int `json:"WEIGHTS_1"`
}

// A list is a JSON array that is refused as soon as it grows too long.
type list[T any] []*T

// UnmarshalJSON decodes item by item; a null item becomes an empty one.
func (l *list[T]) UnmarshalJSON(text []byte) error {
	*l = nil
	decoder := json.NewDecoder(bytes.NewReader(text))
	if first, err := decoder.Token(); err != nil || first != nil && first != json.Delim('[') {
		return fmt.Errorf("%.20s stands where glTF has a list; export the file again", text)
	}
	for decoder.More() {
		if len(*l) == maxListItems {
			return fmt.Errorf("a list has more than %d items, the limit; join objects before exporting", maxListItems)
		}
		item := new(T)
		if err := decoder.Decode(item); err != nil {
			return err
		}
		*l = append(*l, item)
	}
	return nil
}

// get returns item i, or an error that calls it a kind.
func (l list[T]) get(kind string, i int) (*T, error) {
	if i < 0 || i >= len(l) {
		return nil, fmt.Errorf("there is no %s %d; the file has %d", kind, i, len(l))
	}
	return l[i], nil
}

func openDocument(fsys Files, name string) (*document, error) {
	d := &document{
		fsys: fsys, name: name, bytesLeft: MaxFileBytes, loaded: map[int][]byte{}, opened: map[int]*accessor{},
		unpacked: map[int][]byte{}, models: map[int]*model{}, skins: map[int][]affine{}, ancestors: map[int][]string{},
	}
	text, err := d.readFile(name)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(text, []byte("glTF")) {
		text, d.binary, err = splitGLB(text)
	} else if extension(name) == ".glb" && !bytes.HasPrefix(text, []byte("{")) {
		err = errors.New(`not a GLB file: it does not start with "glTF"`)
	} else {
		text, err = withoutBOM(text)
	}
	if err != nil {
		return nil, err
	}
	return d, d.decode(text)
}

func (d *document) readFile(name string) ([]byte, error) {
	data, err := readFile(d.fsys, name, d.bytesLeft)
	d.bytesLeft -= len(data)
	return data, err
}

// splitGLB returns the JSON chunk and the binary chunk, if any.
func splitGLB(data []byte) (text, bin []byte, err error) {
	const header, chunkHeader = 12, 8
	cutShort := errors.New("the GLB file is cut short; copy or export it again")
	if len(data) < header {
		return nil, nil, cutShort
	}
	if version := binary.LittleEndian.Uint32(data[4:]); version != 2 {
		return nil, nil, fmt.Errorf("GLB version %d cannot be read; export it as glTF 2.0", version)
	}
	length := int64(binary.LittleEndian.Uint32(data[8:]))
	if length < header || length > int64(len(data)) {
		return nil, nil, cutShort
	}
	for rest := data[header:length]; len(rest) >= chunkHeader; {
		size, kind := int64(binary.LittleEndian.Uint32(rest)), rest[4:chunkHeader]
		if rest = rest[chunkHeader:]; size > int64(len(rest)) {
			return nil, nil, cutShort
		}
		if string(kind) == "JSON" && text == nil {
			text = bytes.TrimRight(rest[:size], "\x00")
		} else if string(kind) == "BIN\x00" && bin == nil {
			bin = rest[:size]
		}
		rest = rest[size:]
	}
	return text, bin, nil
}

func (d *document) decode(text []byte) error {
	if bytes.Count(text, []byte(",")) > maxJSONValues {
		return fmt.Errorf("more than %d JSON values, the limit; join objects before exporting", maxJSONValues)
	}
	err := unmarshal(text, d)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		before := text[:min(max(syntax.Offset-1, 0), int64(len(text)))]
		return errorAfter(before, 1, fmt.Errorf("not valid JSON: %w", err))
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("not glTF 2.0: %q cannot be a JSON %s; export the file again", wrong.Field, wrong.Value)
	}
	switch {
	case err != nil:
		return err
	case !strings.HasPrefix(d.Asset.Version, "2."):
		return fmt.Errorf("asset.version is %.20q; export the file as glTF 2.0", d.Asset.Version)
	case d.Asset.MinVersion != "" && d.Asset.MinVersion != "2.0":
		return fmt.Errorf("asset.minVersion says that the file needs glTF %.20q; export it as glTF 2.0", d.Asset.MinVersion)
	case len(d.Nodes) > maxNodes:
		return fmt.Errorf("more than %d nodes, the limit; join objects before exporting", maxNodes)
	}
	return nil
}

// checkExtensions refuses a file whose geometry needs an unknown extension.
func (d *document) checkExtensions() error {
	for _, name := range d.ExtensionsRequired {
		if !slices.Contains(knownExtensions, name) && !ignorableExtension.MatchString(name) {
			return fmt.Errorf("the file needs the extension %.60q, which cannot be read; export it without", name)
		}
	}
	return nil
}

var knownExtensions = []string{
	"KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_meshopt_compression",
	"OMI_physics_body", "OMI_physics_shape", "OMI_physics_joint", "OMI_collider", "KHR_physics_rigid_bodies", "KHR_implicit_shapes",
}

// ignorableExtension matches those that only affect looks, by what follows the vendor.
var ignorableExtension = regexp.MustCompile(`^[^_]*_(material|texture|image|light|technique|packing|blend|environment|audio|` +
	`xmp|animation_pointer|node_visibility|node_selectability|node_hoverability|lod)`)
