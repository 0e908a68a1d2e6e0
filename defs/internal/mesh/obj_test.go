package mesh

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"

	"github.com/footwork-go/footwork/mover/geom"
)

func oneFile(name, text string) fstest.MapFS { return fstest.MapFS{name: {Data: []byte(text)}} }

func read(fsys Files, name string) ([]Node, error) {
	scene, err := Open(fsys, name)
	return scene.Nodes, err
}

func mustRead(t *testing.T, name, text string) []Node {
	t.Helper()
	nodes, err := read(oneFile(name, text), name)
	if err != nil {
		t.Fatal(err)
	}
	return nodes
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if _, ok := errors.AsType[*Error](err); !ok {
		t.Errorf("got %v, want an *Error with %q", err, parts)
		return
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) {
			t.Errorf("got %q, want %q in it", err, part)
		}
	}
}

const corners = "v 0 0 0\nv 1.5 0 0\nv 1.5 0 2\nv 0 0 2\n"
const cleanOBJ = corners + "o Floor\nf 1 2 3 4\n"

func objVariants() map[string]string {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(cleanOBJ)
	return map[string]string{
		"CRLF":         strings.ReplaceAll(cleanOBJ, "\n", "\r\n"),
		"CR":           strings.ReplaceAll(cleanOBJ, "\n", "\r"),
		"BOM":          "\ufeff" + cleanOBJ,
		"UTF-16":       wide,
		"tabs":         strings.ReplaceAll(cleanOBJ, " ", " \t"),
		"blank lines":  strings.ReplaceAll(cleanOBJ, "\n", " \n\n  "),
		"capitals":     strings.NewReplacer("v ", "V ", "f ", "F ").Replace(cleanOBJ),
		"no last end":  strings.TrimSpace(cleanOBJ),
		"comments":     "# C:\\levels\\\n" + strings.ReplaceAll(cleanOBJ, "\n", " # caf\xe9\n"),
		"continuation": corners + "o Floor\nf 1 2 \\ \r\n3\\\n4\\",
		"negative":     corners + "o Floor\nf -4 -3 -2 -1\nv 9 9 9\n",
		"faces first":  "o Floor\nf 1 2 3 4\n" + corners,
		"looks":        "mtllib a.mtl\n" + strings.ReplaceAll(corners, "\n", " 1 0 0\n") + "vt 0 0\nvn 0 1 0\no Floor\ns off\nl 1 2\nf 1/1 2//1 3/1/1 4\n",
	}
}

func TestOBJAsPeopleSaveIt(t *testing.T) {
	want := mustRead(t, "a.obj", cleanOBJ)
	if got := summarize(want); got.triangles != 2 || got.area != 3 || want[0].Name != "Floor" {
		t.Fatalf("the clean file: %+v", want)
	}
	for name, text := range objVariants() {
		if got := mustRead(t, "A.OBJ", text); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: %v, want %v", name, got, want)
		}
	}
}

func TestOBJNames(t *testing.T) {
	const face = "f 1 2 3\n"
	var got []string
	for _, n := range mustRead(t, "a.obj", corners+face+"o House#1\n"+face+"g Roof\n"+face+"g Ice wall\n"+face+"g Roof\n"+face+"o Tree\n"+face) {
		got = append(got, fmt.Sprint(n.Ancestors, n.Name, len(n.Triangles)))
	}
	want := []string{"[]1", "[]House#11", "[House#1]Roof2", "[House#1 Ice wall]Ice wall1", "[]Tree1"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestOBJFaultsHaveAPlace(t *testing.T) {
	for _, c := range [][3]string{
		{"v 1 2,5 3", "5:5", "decimal comma"},
		{"v 1, 2, 3", "5:3", "not a number"},
		{"v 1 2", "5:5", "x, y and z"},
		{"v 1 NaN 3", "5:5", "not within"},
		{"v 1 1e999 3", "5:5", "not within"},
		{"f 1 2", "5:1", "3 corners"},
		{"f 1 2 0", "5:7", "numbered from 1"},
		{"f 1 2 \\\r\n  5", "6:3", "the file has 4"},
		{"f 1 2 -5", "5:7", "only 4"},
		{"f 1 2 x", "5:7", "not a vertex number"},
		{"surf 0 1 0 1 1 2 3 4", "5:1", "free-form"},
		{"<html>", "5:1", "not an OBJ statement"},
		{strings.Repeat("x", maxStatementBytes+1), "5:1", "limit"},
	} {
		_, err := read(oneFile("a.obj", corners+c[0]), "a.obj")
		wantError(t, err, "a.obj:"+c[1]+": ", c[2])
	}
	_, err := read(oneFile("a.fbx", ""), "a.fbx")
	wantError(t, err, ".glb")
	_, err = read(oneFile("a.obj", corners+strings.Repeat("f"+strings.Repeat(" 1", 100_003)+"\n", MaxTriangles/100_000)), "a.obj")
	wantError(t, err, "triangles, the limit")
}

func faceOBJ(points []geom.Vec3) string {
	text, face := "", "f"
	for i, p := range points {
		text += fmt.Sprintln("v", p.X, p.Y, p.Z)
		face += fmt.Sprint(" ", i+1)
	}
	return text + face
}

func TestConcaveFacesKeepTheirArea(t *testing.T) {
	faces := [][]geom.Vec3{
		{{}, {X: 4}, {X: 4, Y: 4}, {Y: 4}, {}, {X: 1, Y: 1}, {X: 1, Y: 3}, {X: 3, Y: 3}, {X: 3, Y: 1}, {X: 1, Y: 1}}, // a bridged hole
		{{}, {X: 1}, {X: 2}, {X: 2, Y: 1}, {X: 1, Y: 1}, {X: 1, Y: 1}, {X: 1, Y: 2}, {Y: 2}},                         // straight and repeated corners
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		turn := geom.AxisAngle(geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()), 360*random.Float64())
		star := make([]geom.Vec3, 4+random.IntN(20))
		for i := range star {
			sin, cos := geom.SinCos(360 * float64(i) / float64(len(star)))
			star[i] = turn.Rotate(geom.V(cos, sin, 0).Scale(0.1 + random.Float64()))
		}
		faces = append(faces, star)
	}
	for _, face := range faces {
		var twice geom.Vec3
		for i, p := range face {
			twice = twice.Add(p.Cross(face[(i+1)%len(face)]))
		}
		for first := range face {
			got := summarize(mustRead(t, "a.obj", faceOBJ(append(face[first:len(face):len(face)], face[:first]...))))
			if got.triangles != len(face)-2 || math.Abs(got.area-twice.Len()/2) > 1e-9 {
				t.Fatalf("%v from corner %d: %+v, want area %g", face, first, got, twice.Len()/2)
			}
		}
	}
}
