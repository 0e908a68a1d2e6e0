package sets

import (
	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/defs/internal/spec"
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
)

// readBody reads a character's shape. It returns nil if none is given, or a wrong one.
func (c *Compiler) readBody(n *doc.Node) *mover.Shape {
	if n == nil {
		return nil
	}
	before := c.problems.Count()
	shape := mover.Shape{Kind: world.NoShape}
	if n.Is(doc.Map) {
		f := bodyKeys.Read(c.problems, n, "the shape")
		if kind := f.One(n, bodyKeys.Names()...); kind != "" {
			shape = c.readSizes(kind, f.Node(kind))
		}
	} else {
		spec.ReadText(c.problems, n, noBody)
	}
	if c.problems.Count() > before {
		return nil
	}
	return &shape
}

func (c *Compiler) readSizes(kind string, n *doc.Node) mover.Shape {
	f := bodyKeys.Key(kind).Shape.Keys.Read(c.problems, n, "the "+kind)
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
