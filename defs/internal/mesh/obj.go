package mesh

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/footwork-go/footwork/mover/geom"
)

// objReader turns statements into nodes.
type objReader struct {
	vertices []geom.Vec3
	faces    []objFace
	corners  []int32 // of all faces, as indices into vertices
	nodes    []Node
	nodeOf   map[[2]string]int32
	object   string
	group    string
	current  int32 // the node that faces join; -1 until the next face finds it
}

// An objFace waits for the end of the file, as it may use later vertices.
type objFace struct{ node, end, line int32 }

func readOBJ(fsys Files, name string) ([]Node, error) {
	text, err := readFile(fsys, name, MaxFileBytes)
	if err == nil {
		text, err = withoutBOM(text)
	}
	if err != nil {
		return nil, err
	}
	// Counting first refuses an oversized file before anything is stored.
	var size objSize
	if err := eachStatement(text, size.count); err != nil {
		return nil, err
	}
	r := objReader{
		vertices: make([]geom.Vec3, 0, size.vertices),
		faces:    make([]objFace, 0, size.faces),
		corners:  make([]int32, 0, size.triangles+2*size.faces),
		nodeOf:   map[[2]string]int32{},
		current:  -1,
	}
	if err := eachStatement(text, r.read); err != nil {
		return nil, err
	}
	return r.triangulate()
}

type objSize struct{ vertices, faces, triangles int }

func (z *objSize) count(s *statement) error {
	switch s.keyword() {
	case 'v':
		if z.vertices++; z.vertices > maxVertices {
			return s.errorAt(fmt.Errorf("more than %d vertices, the limit; export simpler meshes for collision", maxVertices))
		}
	case 'f':
		start, corners := s.at, 0
		for s.next() != nil {
			corners++
		}
		if corners < 3 {
			s.at = start
			return s.errorAt(fmt.Errorf("a face needs at least 3 corners, and this has %d", corners))
		}
		z.faces++
		if z.triangles += corners - 2; z.triangles > MaxTriangles {
			return s.errorAt(errTooManyTriangles)
		}
	}
	return nil
}

func (r *objReader) read(s *statement) error {
	switch s.keyword() {
	case 'v':
		return r.readVertex(s)
	case 'f':
		return r.readFace(s)
	case 'o':
		r.object, r.group, r.current = s.rest(), "", -1
	case 'g':
		r.group, r.current = s.rest(), -1
	default:
		return s.errorAt(checkIgnorable(s.word()))
	}
	return nil
}

// checkIgnorable refuses a statement that may stand for a surface.
func checkIgnorable(keyword []byte) error {
	switch string(bytes.ToLower(keyword)) {
	case "vt", "vn", "vp", "vc", "s", "l", "p", "mg", "usemtl", "mtllib", "usemap", "maplib",
		"lod", "bevel", "c_interp", "d_interp", "shadow_obj", "trace_obj", "ctech", "stech",
		"cstype", "deg", "bmat", "step", "curv", "curv2", "parm", "trim", "hole", "scrv", "sp", "end", "con":
		return nil
	case "surf":
		return errors.New("free-form surfaces cannot be read; export them as polygons")
	}
	return fmt.Errorf("%.40q is not an OBJ statement; start a comment with #", keyword)
}

var decimalComma = regexp.MustCompile(`^[-+]?\d*,\d+([eE][-+]?\d+)?$`)

// readVertex takes x, y and z. A weight or a colour may follow.
func (r *objReader) readVertex(s *statement) error {
	var xyz [3]float64
	for i := 0; ; i++ {
		word := s.next()
		if word == nil && i < len(xyz) {
			return s.errorAt(fmt.Errorf("a vertex needs x, y and z, and this has %d of them", i))
		}
		if word == nil {
			break
		}
		x, err := strconv.ParseFloat(string(word), 64)
		switch {
		case err != nil && decimalComma.Match(word):
			return s.errorAt(fmt.Errorf("%.40q has a decimal comma; OBJ files need a decimal point", word))
		case errors.Is(err, strconv.ErrSyntax):
			return s.errorAt(fmt.Errorf("%.40q is not a number; write numbers like -1.5, with spaces between them", word))
		case i < len(xyz) && !inRange(x):
			return s.errorAt(fmt.Errorf("coordinate %.40s is not within ±%g, the limit", word, float64(maxCoordinate)))
		case i < len(xyz):
			xyz[i] = x
		}
	}
	r.vertices = append(r.vertices, geom.Vec3{X: xyz[0], Y: xyz[1], Z: xyz[2]})
	return nil
}

func (r *objReader) readFace(s *statement) error {
	if err := r.findNode(); err != nil {
		return s.errorAt(err)
	}
	for word := s.next(); word != nil; word = s.next() {
		digits, _, _ := bytes.Cut(word, []byte("/"))
		n, err := strconv.ParseInt(string(digits), 10, 32)
		total, soFar := int64(cap(r.vertices)), int64(len(r.vertices))
		switch {
		case err != nil:
			return s.errorAt(fmt.Errorf("%.40q is not a vertex number; write a face like f 1 2 3", word))
		case n == 0:
			return s.errorAt(errors.New("there is no vertex 0; vertices are numbered from 1"))
		case n > total:
			return s.errorAt(fmt.Errorf("there is no vertex %d; the file has %d", n, total))
		case n < -soFar:
			return s.errorAt(fmt.Errorf("there is no vertex %d; only %d come before this face", n, soFar))
		case n < 0:
			n += soFar + 1
		}
		r.corners = append(r.corners, int32(n-1))
	}
	r.faces = append(r.faces, objFace{node: r.current, end: int32(len(r.corners)), line: int32(s.line)})
	return nil
}

// maxGroupNames is how many words of a g statement count as groups of their own.
const maxGroupNames = 16

// findNode makes the node of the present object and group current.
func (r *objReader) findNode() error {
	if r.current >= 0 {
		return nil
	}
	key := [2]string{r.object, r.group}
	index, known := r.nodeOf[key]
	if !known {
		if len(r.nodes) == maxNodes {
			return fmt.Errorf("more than %d objects and groups, the limit; join some before exporting", maxNodes)
		}
		index = int32(len(r.nodes))
		r.nodeOf[key] = index
		r.nodes = append(r.nodes, objNode(r.object, r.group))
	}
	r.current = index
	return nil
}

// objNode names a node. By the format, "g a b" puts faces in two groups, but
// many tools mean one name with a space, so the node answers to both readings.
func objNode(object, group string) Node {
	if group == "" {
		return Node{Name: object, frame: identity()}
	}
	node := Node{Name: group, frame: identity()}
	if object != "" {
		node.Ancestors = []string{object}
	}
	if words := strings.Fields(group); len(words) > 1 && len(words) <= maxGroupNames {
		node.Ancestors = append(node.Ancestors, words...)
	}
	return node
}

func (r *objReader) triangulate() ([]Node, error) {
	counts := make([]int32, len(r.nodes))
	start := int32(0)
	for _, face := range r.faces {
		counts[face.node] += face.end - start - 2
		start = face.end
	}
	for i, count := range counts {
		r.nodes[i].Triangles = make([]geom.Triangle, 0, count)
	}
	var cutter earClipper
	var polygon []geom.Vec3
	start = 0
	for _, face := range r.faces {
		polygon = polygon[:0]
		for _, corner := range r.corners[start:face.end] {
			polygon = append(polygon, r.vertices[corner])
		}
		start = face.end
		node := &r.nodes[face.node]
		var err error
		if node.Triangles, err = cutter.triangulate(node.Triangles, polygon); err != nil {
			return nil, &Error{Line: int(face.line), Column: 1, Err: err}
		}
	}
	return r.nodes, nil
}
