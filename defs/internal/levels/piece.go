package levels

import (
	"cmp"
	"math"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

func (r *reader) pieces(n *doc.Node) {
	for _, item := range n.AsList() {
		if r.problems.Full() || r.triangleCount > maxTriangles || r.bodies > world.MaxRigidBodies {
			return
		}
		r.piece(item)
	}
}

func (r *reader) piece(n *doc.Node) {
	if r.misplaced(n, cornerKeys.Names(), "%s stands beside its shape; indent it further, or write box: {min: …, max: …}") ||
		r.misplaced(n, capsuleKeys.Names(), "%s stands beside its shape; indent it further, or write sphere: {center: …, radius: …}") ||
		r.misplaced(n, bodyKeys.Names(), "%s belongs to a body; write it inside body: {mass: …}") {
		return
	}
	f := pieceKeys.Read(r.problems, n, "a piece")
	kind := f.One(n, kinds...)
	if kind == "" {
		return
	}
	forbidStrayKeys(f, kind)
	d := pendingPiece{pos: n.Pos, yaw: f.Number("yaw"), pitch: f.Number("pitch"), roll: f.Number("roll"), offset: f.Vector("offset")}
	d.Piece = world.Piece{Name: f.Text("name"), Tag: f.Text("tag"), Motion: r.motion(f.Node("motion"))}
	var solid physics.Shape
	switch value := f.Node(kind); kind {
	case "box", "ramp", "stairs", "cylinder":
		box := r.box(value, kind)
		d.pivot, d.parts = box.Center(), []part{{triangles: boxTriangles(box)}}
		if d.shape, d.shapeSize = shapeIn(box, kind, f); kind == "box" {
			solid = physics.Shape{Kind: physics.Box, Half: box.Size().Scale(0.5)}
		}
	case "sphere", "capsule":
		solid = r.round(&d, value, kind)
	case "hull":
		d.parts = []part{{triangles: r.hull(value)}}
	case "navmesh", "mesh":
	case "triangles":
		d.parts = []part{{triangles: r.triangles(value)}}
	case "line":
		d.Line = r.points(value, kind, 2)
	case "link":
		f.Forbid("beside link; give it a name to give it a cost", "tag")
		f.Forbid("beside link", "motion")
		d.Line, d.Tag = r.points(value, kind, 2), nav.LinkTag
	default:
		box := r.box(value, kind)
		d.Region = fluid(f, world.Region{Box: geom.Box{Min: box.Min.Add(d.offset), Max: box.Max.Add(d.offset)}, Yaw: d.yaw, Water: kind == "water"})
		if half := box.Size().Scale(0.5); d.pitch != 0 || d.roll != 0 {
			d.pivot = box.Center()
			d.Pose, d.Region.Box, d.Region.Yaw = d.pose(), geom.Box{Min: half.Neg(), Max: half}, 0
		}
		if d.Tag == "" && kind == "water" {
			d.Tag = waterTag
		}
	}
	switch d.body = r.body(f, kind, solid); kind {
	case "navmesh":
		r.navmesh(d, f)
	case "mesh":
		if name, ok := r.meshFile(f.Node(kind)); ok {
			r.mesh(d, name, f)
		}
	default:
		r.add(d)
	}
}

// forbidStrayKeys reports the keys that are for other kinds of piece.
func forbidStrayKeys(f spec.Form, kind string) {
	if kind != "mesh" && kind != "navmesh" {
		f.Forbid("but beside mesh", meshOnly...)
	}
	if kind != "navmesh" {
		f.Forbid("but beside navmesh", navOnly...)
	}
	if kind != "stairs" {
		f.Forbid("but beside stairs", "steps")
	}
	if kind != "water" && kind != "volume" && !f.Has("volumes") {
		f.Forbid("but beside water or a volume", fluidOnly...)
	}
	if kind == "line" || kind == "link" || kind == "navmesh" {
		f.Forbid("but beside a solid or a volume", "pitch", "roll")
	}
	if kind == "mesh" && !f.Has("platforms") {
		f.Forbid("but beside platforms", "clip")
	}
	if f.Has("motion") {
		f.Forbid("beside motion", "platforms")
	}
}

// roundTriangles is about how many triangles a sphere or a capsule has.
const roundTriangles = 576

// round reads a sphere or a capsule into a piece.
func (r *reader) round(d *pendingPiece, n *doc.Node, kind string) physics.Shape {
	keys, shape := sphereKeys, physics.Shape{Kind: physics.Sphere}
	if kind == "capsule" {
		keys, shape.Kind = capsuleKeys, physics.Capsule
	}
	if r.misplaced(n, besideShape, belongsBeside) {
		return shape
	}
	f := keys.Read(r.problems, n, kind)
	shape.Radius, shape.HalfHeight = f.Number("radius"), f.NumberOr("half_height", 0)
	if shape.HalfHeight != 0 && shape.HalfHeight < shape.Radius {
		r.problems.At(f.Node("half_height").Pos, "half_height is less than radius; it reaches to the tip, so make it at least as long")
	}
	center, half := f.Vector("center"), geom.V(shape.Radius, shape.Radius, max(shape.Radius, shape.HalfHeight))
	d.pivot, d.parts = center, []part{{triangles: boxTriangles(geom.Box{Min: center.Sub(half), Max: center.Add(half)})}}
	d.shapeSize, d.shape = roundTriangles, func() []geom.Triangle {
		triangles := shape.Triangles()
		for i, t := range triangles {
			triangles[i] = geom.Pose{Position: center, Rotation: geom.Identity()}.ApplyTriangle(t)
		}
		return triangles
	}
	return shape
}

func (r *reader) hull(n *doc.Node) []geom.Triangle {
	before := r.problems.Count()
	shape := physics.Shape{Kind: physics.Hull, Points: r.points(n, "hull", 4)}
	if r.problems.Count() > before {
		return nil
	}
	triangles := shape.Triangles()
	if triangles == nil {
		r.reportShape(n.Pos, new(physics.NewBody(shape, 1, geom.Vec3{})).Check())
	}
	return triangles
}

// misplaced reports the first key of a map that belongs a step further in or out.
func (r *reader) misplaced(n *doc.Node, elsewhere []string, format string) bool {
	for _, e := range n.Entries {
		if spelling.Match(e.Key, elsewhere) >= 0 {
			r.problems.At(e.Pos, format, spelling.Quote(e.Key))
			return true
		}
	}
	return false
}

// defaultStepRise, in cm, is the most that a step rises unless the stairs say how many there are.
const defaultStepRise = 20

// shapeIn returns what makes a shape in a box, and how many triangles that will have.
func shapeIn(box geom.Box, kind string, f spec.Form) (shape func() []geom.Triangle, size int) {
	switch kind {
	case "ramp":
		return func() []geom.Triangle { return rampTriangles(box) }, 8
	case "cylinder":
		return func() []geom.Triangle { return cylinderTriangles(box) }, 4 * cylinderSides
	case "stairs":
		steps := int(geom.Clamp(cmp.Or(f.Number("steps"), math.Ceil((box.Max.Z-box.Min.Z)/defaultStepRise)), 1, maxSteps))
		return func() []geom.Triangle { return stairTriangles(box, steps) }, 8*steps + 4
	}
	return nil, 0
}

const waterTag = "water"

func fluid(f spec.Form, region world.Region) *world.Region {
	region.TerminalVelocity, region.FluidFriction = f.Number("terminal_velocity"), f.Number("fluid_friction")
	if region.FluidFriction == 0 {
		region.FluidFriction = world.NoFriction
	}
	return &region
}

const belongsBeside = "%s belongs beside the shape, not inside it; move it out, as in {box: {min: …, max: …}, tag: ice}"

func (r *reader) box(n *doc.Node, what string) geom.Box {
	if r.misplaced(n, besideShape, belongsBeside) {
		return geom.Box{}
	}
	before := r.problems.Count()
	f := cornerKeys.Read(r.problems, n, what)
	box := geom.Box{Min: f.Vector("min"), Max: f.Vector("max")}
	if r.problems.Count() > before {
		return geom.Box{}
	}
	if box.Min.Min(box.Max) != box.Min {
		r.problems.At(f.Node("max").Pos, "a part of max is less than that of min; swap the two numbers")
		return geom.Box{}
	}
	return box
}

func (r *reader) triangles(n *doc.Node) (triangles []geom.Triangle) {
	if n.Kind != doc.List || len(n.Items) == 0 {
		r.problems.WrongType(n, "triangles", "a list of triangles", "write [[[x, y, z], [x, y, z], [x, y, z]], …]")
	}
	for _, item := range n.Items {
		if len(item.Items) != 3 || item.Items[0].Kind == doc.Scalar {
			r.problems.WrongType(item, "a triangle", "three points", "write [[[x, y, z], [x, y, z], [x, y, z]], …]")
			break
		}
		triangles = append(triangles, geom.Triangle(r.points(item, "a triangle", 3)))
	}
	return triangles
}

func (r *reader) points(n *doc.Node, what string, least int) []geom.Vec3 {
	if len(n.Items) < least || n.Items[0].Kind == doc.Scalar {
		r.problems.WrongType(n, what, "a list of "+spec.FormatNumber(float64(least))+" or more points", "write [[x, y, z], [x, y, z], …]")
		return nil
	}
	points := make([]geom.Vec3, len(n.Items))
	for i, item := range n.Items {
		points[i], _ = spec.ReadVector(r.problems, item, spec.Key{Name: "a point", Shape: Point, Unit: "cm"})
	}
	return points
}

func (r *reader) motion(n *doc.Node) (m world.Motion) {
	if n == nil {
		return m
	}
	f := motionKeys.Read(r.problems, n, "motion")
	for _, pair := range [][2]string{{"sway", "period"}, {"period", "sway"}, {"path", "speed"}, {"speed", "path"}, {"axis", "spin"}} {
		if f.Has(pair[0]) && !f.Has(pair[1]) && len(f.Fields) == len(n.Entries) {
			r.problems.At(f.Node(pair[0]).Pos, "%s needs %s beside it; add it", pair[0], pair[1])
		}
	}
	m = world.Motion{Sway: f.Vector("sway"), Period: f.Number("period"), Spin: f.Number("spin"), Speed: f.Number("speed"), Posed: f.Bool("posed")}
	if f.Has("axis") {
		m.Axis = f.Vector("axis")
	}
	if f.Has("path") {
		m.Path = r.points(f.Node("path"), "path", 1)
	}
	if m.Posed {
		f.Forbid("beside posed", "sway", "spin", "path")
	}
	return m
}
