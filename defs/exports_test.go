package defs_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// marked is a glTF file with every kind of mark. Its one mesh is a cube of 2 m.
func marked() string {
	return string(must(os.ReadFile("../internal/samebits/testdata/levels/marks.gltf")))
}

// export returns that file with other nodes, and perhaps other extensions.
func export(nodes, extensions string) string {
	var file map[string]json.RawMessage
	check(json.Unmarshal([]byte(marked()), &file))
	file["nodes"], file["extensions"] = []byte("["+nodes+"]"), []byte("{"+extensions+"}")
	delete(file, "scenes")
	delete(file, "animations")
	return string(must(json.Marshal(file)))
}

func cubes(names ...string) string {
	for i, name := range names {
		names[i] = fmt.Sprintf(`{"name":%q,"mesh":0,"translation":[%d,0,0]}`, name, 4*i)
	}
	return export(strings.Join(names, ","), "")
}

func exported(text, keys string) *defs.Level {
	return must(files("a.gltf", text, "f.yaml", "[{mesh: a.gltf, "+keys+"}]").LoadLevel("f.yaml"))
}

func roles(l *defs.Level) (text string) {
	for _, m := range l.Marks {
		if m.Role != "not solid" {
			text += fmt.Sprint(m.Role, m.Nodes)
		}
	}
	return text
}

// topAt returns the height of the highest solid over a point, or NaN.
func topAt(l *defs.Level, x, y float64) float64 {
	var view world.View
	var hit world.Hit
	if view.Reset(l.NewWorld(), 0); !view.Ray(geom.V(x, y, 1e4), geom.V(0, 0, -2e4), &hit) {
		return math.NaN()
	}
	return math.Round(1e4 - 2e4*hit.Fraction)
}

func piece(l *defs.Level, name string) (world.BodyID, world.Piece) {
	for id, p := range l.NewWorld().Pieces(0) {
		if p.Name == name {
			return id, p
		}
	}
	panic("no piece " + name)
}

func TestNamesDecideWhatIsSolid(t *testing.T) {
	for names, want := range map[string]string{
		"Floor Column Protocol":                            "solid[Floor Column Protocol]",
		"Floor Guide-noimp NavMesh.001 a-navmesh":          "solid[Floor]navmesh[NavMesh.001]navmesh[a-navmesh]",
		"Floor-col Bush Wall-COL.001 Door_col a$colonly":   "solid[Floor-col Wall-COL.001 Door_col]solid[a$colonly]",
		"Bush Box-rigid":                                   "body[Box-rigid]",
		"Floor Rock Rock_01 UCX_Rock_01 Hut ubx_hut_02":    "solid[Floor Rock]solid[UCX_Rock_01]solid[ubx_hut_02]",
		"Rock UCX_Rock_Top Hut Hut.001 UBX_Hut_00.001":     "solid[UCX_Rock_Top]solid[Hut]solid[UBX_Hut_00.001]",
		"Rock UCX_Rock UCX_Gone_01":                        "solid[UCX_Rock]solid[UCX_Gone_01]",
		"Floor a$col-noimp b$col$noimp":                    "solid[Floor]",
		"Tree USP_Tree_00.001 Bush Wall-colonly Hut-noimp": "solid[USP_Tree_00.001]solid[Wall-colonly]",
	} {
		text := cubes(strings.Fields(names)...)
		if got := roles(exported(text, "")); got != want {
			t.Errorf("%s: %s, want %s", names, got, want)
		}
		if l := exported(text, "collision: all"); l.Triangles != 12*len(strings.Fields(names)) || l.Bodies > 0 {
			t.Errorf("%s: with collision: all, %s", names, roles(l))
		}
	}
	group := export(`{"name":"a-noimp","children":[1]},{"name":"b-col","mesh":0},{"name":"Floor","mesh":0}`, "")
	if got := roles(exported(group, "")); got != "solid[Floor]" {
		t.Errorf("under a node that is not imported: %s", got)
	}
	if l := exported(cubes("Floor-col", "Bush"), "only: Bush"); l.Triangles != 0 || !strings.Contains(fmt.Sprint(l.Warnings), "collision: all") {
		t.Errorf("with nothing solid: %d triangles, and %v", l.Triangles, l.Warnings)
	}
}

func TestAMarkCountsForTheMeshOfWhatItNames(t *testing.T) {
	for names, want := range map[[2]string]int{{"Wall-colonly", "Bush"}: 12, {"Rock", "UCX_Rock"}: 12, {"Floor", "navmesh"}: 12, {"Floor", "Wall"}: 24} {
		moved := fmt.Sprintf(`{"name":%q,"children":[2]},{"name":%q,"children":[3]},{"mesh":0},{"mesh":0,"translation":[4,0,0]}`, names[0], names[1])
		if l := exported(export(moved, ""), ""); l.Triangles != want {
			t.Errorf("%v, with their meshes in children: %s", names, roles(l))
		}
	}
	const groups = "v 0 0 0\nv 9 0 0\nv 0 0 9\no Floor-col\ng Stone\nf 1 2 3\no Bush\ng Leaves\nf 1 2 3\n"
	if got := roles(must(files("a.obj", groups).LoadLevel("a.obj"))); got != "solid[Stone]" {
		t.Errorf("objects in groups: %s", got)
	}
}

func TestANameThatMayBeAMarkByChanceIsWarnedOf(t *testing.T) {
	for c, want := range map[[2]string]int{
		{"Floor Stone_col_01", ""}: 1, {"Floor Stone_col_01", "collision: marked"}: 0, {"Floor Stone_col_01", "collision: all"}: 0,
		{"Bush Floor-col Stone_col_01", ""}: 0, {"Floor_col", ""}: 0,
	} {
		if got := exported(cubes(strings.Fields(c[0])...), c[1]).Warnings; len(got) != want {
			t.Errorf("%v: %v", c, got)
		}
	}
}

func TestAPlaceFacesAlongItsEmptysX(t *testing.T) {
	for nodes, yaw := range map[string]float64{
		`{"name":"Spawn","scale":[1,1,-1]}`: 0, `{"name":"Spawn","scale":[1,-1,1]}`: 0, `{"name":"Spawn","scale":[-1,1,1]}`: 180,
		`{"scale":[1,1,4],"children":[2]},{"name":"Spawn","rotation":[0,0.3826834,0,0.9238795]}`: geom.Atan2(4, 1),
		`{"name":"Spawn","children":[2]},{"name":"Camera","camera":0,"rotation":[0,1,0,0]}`:      0,
	} {
		l := exported(export(`{"mesh":0},`+nodes, ""), "places: Spawn")
		if got := l.Places; len(got) != 1 || got[0].Name != "Spawn" || math.Abs(math.Remainder(l.Spawn().Yaw-yaw, 360)) > 0.01 {
			t.Errorf("%s: %+v, want a yaw of %g", nodes, got, yaw)
		}
	}
}

func TestAConvexMarkFillsHollows(t *testing.T) {
	const valley = "v -1 1 -1\nv -1 1 1\nv 0 0 1\nv 0 0 -1\nv 1 1 1\nv 1 1 -1\nf 1 2 3 4\nf 4 3 5 6\n"
	for name, want := range map[string]float64{"a-col": 10, "a-colonly": 10, "a-convcol": 100, "a-convcolonly": 100, "UCX_a": 100, "USP_a": 200} {
		if got := topAt(must(files("a.obj", "o "+name+"\n"+valley).LoadLevel("a.obj")), 10, 0); math.Abs(got-want) > 2 {
			t.Errorf("%s is %g cm high, want %g", name, got, want)
		}
	}
}

func TestCollidersHaveTheSizesThatTheirExtensionsSpecify(t *testing.T) {
	const omi, khr = `"OMI_physics_body":{"collider":{"shape":0}}`, `"KHR_physics_rigid_bodies":{"collider":{"geometry":{"shape":0}}}`
	for _, c := range []struct {
		node, shape string
		size        geom.Vec3
	}{
		{omi, `{"type":"box","box":{"size":[1,2,3]}}`, geom.V(100, 300, 200)},
		{omi, `{"type":"capsule"}`, geom.V(100, 100, 200)},
		{omi, `{"type":"capsule","capsule":{"radius":0.25,"height":3}}`, geom.V(50, 50, 300)},
		{omi, `{"type":"cylinder"}`, geom.V(100, 100, 200)},
		{omi, `{"type":"convex","convex":{"mesh":0.0}}`, geom.V(200, 200, 200)},
		{`"OMI_physics_shape":{"shape":0}`, `{"type":"sphere","radius":2}`, geom.V(400, 400, 400)},
		{khr, `{"type":"capsule"}`, geom.V(50, 50, 100)},
		{khr, `{"type":"cylinder","cylinder":{"height":3,"radiusTop":0,"radiusBottom":1}}`, geom.V(200, 200, 300)},
		{khr, `{"type":"plane","plane":{"sizeX":3,"sizeZ":5}}`, geom.V(300, 500, 0)},
		{`"KHR_physics_rigid_bodies":{"collider":{"geometry":{"node":1}}}`, `{}`, geom.V(200, 200, 200)},
	} {
		shapes := `{"shapes":[` + c.shape + `]}`
		l := exported(export(`{"translation":[5,0,0],"extensions":{`+c.node+`}},{"mesh":0,"translation":[50,0,0]}`, `"OMI_physics_shape":`+shapes+`,"KHR_implicit_shapes":`+shapes), "")
		if l.Bounds.Size().Distance(c.size) > 1e-6 || l.Bounds.Center().Distance(geom.V(500, 0, 0)) > 1e-6 {
			t.Errorf("%s fills %v, want a size of %v", c.shape, l.Bounds, c.size)
		}
	}
	wrong := export(`{"mesh":0,"extensions":{`+omi+`}}`, `"OMI_physics_shape":{"shapes":[{"type":"voxels"}]}`)
	if _, err := files("a.gltf", wrong).LoadLevel("a.gltf"); !strings.Contains(fmt.Sprint(err), `"voxels"`) || exported(wrong, "collision: all").Triangles != 12 {
		t.Errorf("an unknown shape gives %v", err)
	}
}

func TestPhysicsThatIsNotReadIsWarnedOf(t *testing.T) {
	for _, c := range []struct{ motion, filters, want string }{
		{`"centerOfMass":[0,0,0],"inertiaDiagonal":[0,0,0],"gravityFactor":1`, `{}`, ""},
		{`"centerOfMass":[0,-0.4,0]`, ``, "a centre of mass"},
		{`"inertiaDiagonal":[1,2,3]`, ``, "an inertia"},
		{`"gravityFactor":0`, ``, "a gravity factor"},
		{`"mass":1`, `{},{}`, "collision filters"},
	} {
		node := `{"extensions":{"KHR_physics_rigid_bodies":{"motion":{` + c.motion + `},"collider":{"geometry":{"shape":0}}}}}`
		floor := `{"name":"Floor-col","mesh":0,"translation":[0,-9,0]}`
		l := exported(export(node+","+floor, `"KHR_implicit_shapes":{"shapes":[{"type":"sphere"}]},"KHR_physics_rigid_bodies":{"collisionFilters":[`+c.filters+`]}`), "")
		if l.Bodies != 1 || (c.want == "") != (len(l.Warnings) == 0) || !strings.Contains(fmt.Sprint(l.Warnings), c.want) {
			t.Errorf("%s and the filters [%s] give %d bodies and the warnings %v, want %q", c.motion, c.filters, l.Bodies, l.Warnings, c.want)
		}
	}
}

func TestBodiesTriggersAndPlacesComeFromTheFile(t *testing.T) {
	l := exported(marked(), "volumes: {Wind: wind}, places: Spawn*")
	_, p := piece(l, "Marble")
	if b, _, _ := physics.BodyOf(p); l.Bodies != 2 || b.Shape.Kind != physics.Sphere || math.Abs(b.Shape.Radius-50) > 1e-9 || b.Mass != 5 || b.Velocity.Distance(geom.V(0, 100, 0)) > 1e-3 {
		t.Errorf("of %d bodies, the marble is %+v", l.Bodies, b)
	}
	if at := l.Spawn(); l.Places[0].Name != "Spawn" || geom.FromMGL(at.Position) != geom.V(200, 300, 90.15) || math.Abs(at.Yaw-90) > 1e-3 {
		t.Errorf("the places are %+v", l.Places)
	}
	if got := topAt(l, 0, -500); got != 0 {
		t.Errorf("the bush is solid, to %g cm", got)
	}
	var view world.View
	view.Reset(l.NewWorld(), 0)
	if in := view.Volumes(geom.V(1200, 1390, 100), nil); len(in) != 1 || in[0].Tag != world.TagOf("trigger") || in[0].Forward.Distance(geom.V(0, 1, 0)) > 1e-6 {
		t.Errorf("the goal is %+v", in)
	}
}

func TestATurnedVolumeKeepsItsRotation(t *testing.T) {
	var baked strings.Builder
	tilt := geom.AxisAngle(geom.V(0, -1, 0), 30)
	box := world.BoxMesh(geom.Box{Min: geom.V(-300, -100, -50), Max: geom.V(300, 100, 50)})
	for i := range box.Len() {
		for _, p := range box.Triangle(i) {
			p = tilt.Rotate(p).Add(geom.V(0, 800, 300))
			fmt.Fprintf(&baked, "v %.3f %.3f %.3f\n", p.X, p.Y, p.Z)
		}
		baked.WriteString("f -3 -2 -1\n")
	}
	for _, text := range []string{
		"{mesh: a.gltf, volumes: {Wind: wind}}", "{mesh: a.obj, up: z, unit: 1, volumes: {Wind: wind}}",
		"{volume: {min: [-300, 700, 250], max: [300, 900, 350]}, pitch: 30}",
	} {
		var view world.View
		view.Reset(must(files("a.gltf", marked(), "a.obj", "o Wind\n"+baked.String(), "f.yaml", "["+text+"]").LoadLevel("f.yaml")).NewWorld(), 0)
		in, out := view.Volumes(geom.V(240, 800, 440), nil), view.Volumes(geom.V(240, 800, 300), nil)
		if len(in) != 1 || len(out) != 0 || in[0].Rotation.AngleTo(tilt) > 0.01 || in[0].HalfSize.Distance(geom.V(300, 100, 50)) > 0.01 {
			t.Errorf("%s: along it %+v, and under it %+v", text, in, out)
		}
	}
}

func TestAnimatedNodesCarryCharacters(t *testing.T) {
	s := must(files("a.gltf", marked(), "f.yaml", `
set: cmc
level: [{mesh: a.gltf, platforms: [Lift*, Wheel]}]
duration: 7
characters:
  - name: lifted
    start: {position: [800, 0, 140.15]}
    expect: [{always: grounded}, {at: 2, that: "abs(position.z - 440) < 1"}, {at: 5, that: "abs(position.z - 290) < 1"}]
  - name: turned
    start: {position: [-600, 0, 140.15]}
    expect: [{always: grounded}, {at: 1.5, that: "abs(position.x + 800) < 1 && abs(position.y - 200) < 1"}, {at: 6, that: "abs(position.x + 600) < 1"}]
`).LoadScenario("f.yaml"))
	if play(t, s); len(s.Warnings) > 0 {
		t.Error(s.Warnings)
	}
	for keys, want := range map[string]string{"platforms: Lift*, clip: Turn": "matches no animated", "places: Nowhere": "matches no empty"} {
		if got := exported(marked(), keys).Warnings; !strings.Contains(fmt.Sprint(got), want) {
			t.Errorf("%s: %v", keys, got)
		}
	}
	if _, err := files("a.gltf", marked(), "f.yaml", "[{mesh: a.gltf, platforms: Lift*, clip: Rize}]").LoadLevel("f.yaml"); !strings.Contains(fmt.Sprint(err), `f.yaml:1:41: there is no clip "Rize"`) {
		t.Error(err)
	}
}

func TestALevelIsTheSameHoweverItIsSaved(t *testing.T) {
	const text = "pieces:\n  - mesh: a.gltf\n    collision: marked\n    platforms: lift*\n    places: spawn\n    volumes: {wind: wind}\n"
	bits := func(level, mesh string) []byte {
		l := must(files("a.gltf", mesh, "f.yaml", level).LoadLevel("f.yaml"))
		return fmt.Append(must(l.NewWorld().MarshalBinary()), l.Places)
	}
	utf16 := func(order unicode.Endianness) func(string) string {
		return func(s string) string { return must(unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(s)) }
	}
	for name, save := range map[string]func(string) string{
		"CRLF": strings.NewReplacer("\n", "\r\n").Replace, "CR": strings.NewReplacer("\n", "\r").Replace,
		"BOM": func(s string) string { return "\ufeff" + s }, "UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
		"case": strings.NewReplacer("pieces:", "Pieces:", "collision: marked", "COLLISION: Marked", "platforms: lift", "Platforms: LIFT", "places: spawn", "PLACES: SPAWN",
			"Ground-col", "GROUND-COL", "-convcol", "-ConvCol", "UCP_Bush", "ucp_BUSH").Replace,
	} {
		if !bytes.Equal(bits(save(text), save(marked())), bits(text, marked())) {
			t.Errorf("%s gives another level", name)
		}
	}
}

func TestTheStartIsOnTheLargestConnectedFloor(t *testing.T) {
	slab := func(x, z, half float64) string {
		return fmt.Sprintf(`{"mesh":0,"translation":[%g,-0.5,%g],"scale":[%g,0.5,%[3]g]},`, x, z, half)
	}
	nodes := slab(0, 0, 4) // larger than any tile, and at the origin
	for i := range 36 {
		nodes += slab(20+2*float64(i%6), 2*float64(i/6), 1)
	}
	if at := geom.FromMGL(exported(export(nodes+"{}", ""), "").Spawn().Position); at.Distance(geom.V(2500, -500, 90.15)) > 60 {
		t.Errorf("among tiles, they start at %v", at)
	}
	if at := geom.FromMGL(exported(export(slab(3, 0, 9)+slab(30, 0, 4)+"{}", ""), "").Spawn().Position); at != geom.V(0, 0, 90.15) {
		t.Errorf("with room at the origin, they start at %v", at)
	}
}

func public(t *testing.T, name string) *defs.Level {
	dir := os.Getenv("FOOTWORK_SHARED")
	if dir == "" {
		t.Skip("FOOTWORK_SHARED is not set")
	}
	return must(defs.Loader{FS: os.DirFS(dir)}.LoadLevel(name))
}

func TestPublicImportHints(t *testing.T) {
	l := public(t, "exports/32678-respect-import-hints-with-empty.gltf")
	for _, at := range [][2]float64{{0, -1000}, {250, 200}, {-1000, 0}, {-600, -1800}} {
		if top := topAt(l, at[0], at[1]); !math.IsNaN(top) {
			t.Errorf("something is solid at %v", at)
		}
	}
	for _, y := range []float64{0, 400, 800, 1200, 1602, 1910, 2112, 2304, 2504} {
		if top := topAt(l, 1, y); top != 100 {
			t.Errorf("at y = %g the top is %g", y, top)
		}
	}
	if tower := public(t, "exports/tower-big.glb"); tower.Triangles != 12826-1274 || nav.Of(tower.NewWorld()) == nil || l.Bodies != 1 {
		t.Errorf("%d bodies; the tower has %s", l.Bodies, roles(tower))
	}
}

func TestPublicLevelsStartWithRoomToWalk(t *testing.T) {
	for name, floor := range map[string]float64{"exports/proto-level.glb": 50, "levels/bridges.glb": 30, "levels/dungeon.obj": 1000, "levels/zdm2.glb": -682} {
		l := public(t, name)
		start := l.Spawn()
		if math.Abs(start.Position.Z()-90.15-floor) > 1 {
			t.Errorf("%s starts at %v, and its main floor is at %g", name, start.Position, floor)
		}
		sim := mover.NewSim(l.NewWorld(), mover.Options{})
		c := must(sim.Join(must(defs.LoadSet("cmc")), start))
		sin, cos := geom.SinCos(start.Yaw)
		c.SetInput(mover.Input{Move: geom.V(cos, sin, 0)})
		for range 90 {
			check(sim.Advance(world.Second / 60))
		}
		if walked := c.Position().Sub(start.Position); walked.Len() < 700 || walked.Z() < -100 {
			t.Errorf("in %s, a walk straight ahead goes %v", name, walked)
		}
	}
}
