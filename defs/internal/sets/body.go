package sets

import (
	"slices"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/spec"
	"github.com/footwork-go/footwork/internal/spelling"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/world"
)

func sizeKey(name, help string) spec.Key {
	return spec.Key{Name: name, Shape: spec.Between(2, 20000), Unit: "cm", Required: true, Help: help}
}

var (
	radiusKey = spec.Key{Name: "radius", Shape: spec.Between(1, 10000), Unit: "cm", Required: true, Help: "Half its width."}
	heightKey = sizeKey("height", "Its whole size along up.")

	boxKeys      = spec.Keys{sizeKey("length", "Its whole size along forward."), sizeKey("width", "Its whole size along left."), heightKey}
	sphereKeys   = spec.Keys{radiusKey}
	cylinderKeys = spec.Keys{radiusKey, heightKey}
	capsuleKeys  = spec.Keys{
		radiusKey,
		sizeKey("length", "From tip to tip, so at least twice the radius."),
		{Name: "along", Shape: spec.Choice("up", "forward", "left"), Default: "up", Help: "The axis that it lies along."},
	}

	bodyKeys = spec.Keys{
		{Name: "box", Shape: boxKeys.Shape(), Help: "A box."},
		{Name: "sphere", Shape: sphereKeys.Shape(), Help: "A sphere."},
		{Name: "cylinder", Shape: cylinderKeys.Shape(), Help: "An upright cylinder."},
		{Name: "capsule", Shape: capsuleKeys.Shape(), Help: "A capsule along any axis."},
	}
	noBody = spec.Key{Name: "shape", Shape: spec.Choice("none")}

	bodyExamples = map[string]string{
		"box":      "{box: {length: 220, width: 80, height: 160}}",
		"sphere":   "{sphere: {radius: 40}}",
		"cylinder": "{cylinder: {radius: 40, height: 180}}",
		"capsule":  "{capsule: {radius: 45, length: 240, along: forward}}",
	}
)

// minPlausibleSize, in cm, is a size under which the user was probably thinking in metres.
const minPlausibleSize = 5

// readBody reads a character's shape. It returns nil if none is given, or a wrong one.
func (c *Compiler) readBody(n *doc.Node) *mover.Shape {
	if n.Absent() {
		return nil
	}
	before := c.problems.Count()
	shape := mover.Shape{Kind: world.NoShape}
	switch word := spelling.Fold(n.Text); {
	case n.Is(doc.Map) && n.Get("none") == nil:
		f := bodyKeys.Read(c.problems, n, "the shape")
		if kind := f.One(n, bodyKeys.Names()...); kind != "" {
			shape = c.readSizes(kind, f.Node(kind))
		}
	case bodyExamples[word] != "":
		c.problems.At(n.Pos, "a %s needs its sizes, as in shape: %s", word, bodyExamples[word])
	case word != "none":
		c.problems.WrongType(n, "shape", "the word none, or a box, sphere, cylinder or capsule with its sizes", "write one such as "+bodyExamples["box"])
	}
	if c.problems.Count() > before {
		return nil
	}
	if longest := max(shape.Length, shape.Width, shape.Height); shape.Kind != world.NoShape && longest < minPlausibleSize {
		c.problems.Warn(n.Pos, "the shape is only %g cm across; lengths are in centimetres", longest)
	}
	return &shape
}

// checkCapsuleSetting warns of a size of the capsule in a set that has a shape instead. A file that
// the shape's own extends is left alone: it may serve other sets.
func (c *Compiler) checkCapsuleSetting(e doc.Entry, setting string) {
	if shape := c.file.Node("shape"); !shape.Absent() && (setting == "capsule_radius" || setting == "capsule_half_height") && (e.File == shape.File || e.File == c.file.Pos.File) {
		c.problems.Warn(e.Pos, "%s does nothing, since the set has a shape, at %s; change that, or give a modifier a shape", setting, shape.Pos)
	}
}

// lintNoclipShape tells of a set that looks like a platform, but that others would fall through.
func (c *Compiler) lintNoclipShape() {
	shape, settings := c.file.Node("shape"), c.file.Node("settings")
	if !shape.Is(doc.Map) || settings.Get("immovable") != nil || settings.Get("collides_with_characters") != nil {
		return
	}
	if slices.Contains(c.noclip, c.b.StartMode) || len(c.noclip) == len(c.set.Modes) {
		c.problems.Warn(shape.Pos, "in a noclip mode the shape blocks and carries nobody; for a platform add settings: {immovable: true}, and for a ghost collides_with_characters: false")
	}
}

func (c *Compiler) readSizes(kind string, n *doc.Node) mover.Shape {
	if !n.Is(doc.Map) || len(n.Entries) == 0 {
		c.problems.At(n.Pos, "a %s needs its sizes by name, as in shape: %s", kind, bodyExamples[kind])
		return mover.Shape{}
	}
	f := bodyKeys.Key(kind).Shape.Keys.Read(c.problems, n, "the "+kind)
	for _, e := range n.Entries {
		if _, isNumber := e.Value.AsNumber(); !isNumber && e.Value.Is(doc.Scalar) && e.Value.NumberHint() == "" && e.Value != f.Node("along") {
			c.problems.WrongType(e.Value, e.Key, "a plain number", "to change a shape in play, give a modifier one")
			return mover.Shape{}
		}
	}
	if kind == "box" {
		return mover.Shape{Kind: world.BoxShape, Length: f.Number("length"), Width: f.Number("width"), Height: f.Number("height")}
	}
	width := 2 * f.Number("radius")
	shape := mover.Shape{Length: width, Width: width, Height: width}
	switch kind {
	case "cylinder":
		shape.Kind, shape.Height = world.CylinderShape, f.Number("height")
	case "capsule":
		length := f.Number("length")
		if length > 0 && length < width {
			c.problems.At(f.Node("length").Pos, "the capsule's length counts its round ends, so it must be at least twice its radius: %g", width)
		}
		switch f.Text("along") {
		case "forward":
			shape.Length = length
		case "left":
			shape.Width = length
		default:
			shape.Height = length
		}
	}
	return shape
}
