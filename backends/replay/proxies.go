package replay

import (
	"cmp"

	"github.com/footwork-go/footwork/backends/internal/codec"
	"github.com/footwork-go/footwork/internal/wire"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// notACapsule stands in for both sizes of a proxy's capsule, and says that the rest of its shape follows.
const notACapsule = -1

func writeProxy(w *wire.Writer, p *mover.Proxy) {
	shape := &p.Shape
	c := world.Capsule{Center: shape.Center, Up: shape.Up, Radius: shape.Half.X, HalfHeight: shape.Half.Z}
	plain := c.Shape() == *shape && cmp.Or(p.Up, c.Up) == c.Up && c.Radius != notACapsule
	if !plain {
		c.Radius, c.HalfHeight = notACapsule, notACapsule
	}
	codec.WriteID(w, p.ID)
	w.Vec(c.Center)
	w.Vec(c.Up)
	w.Floats(c.Radius, c.HalfHeight)
	w.Vec(p.Velocity)
	w.Vec(p.Moved)
	w.Uint(p.Layers)
	w.Uint(uint64(p.Base))
	if !plain {
		w.Int(int64(shape.Kind))
		w.Floats(shape.Margin)
		for _, v := range [...]geom.Vec3{shape.Forward, shape.Half, p.Up} {
			w.Vec(v)
		}
	}
}

func readProxy(r *wire.Reader) mover.Proxy {
	id, c := codec.ReadID(r), world.Capsule{Center: r.Vec(), Up: r.Vec(), Radius: r.Float(), HalfHeight: r.Float()}
	p := mover.Proxy{ID: id, Shape: c.Shape(), Velocity: r.Vec(), Moved: r.Vec(), Layers: r.Uint(), Base: world.BodyID(r.Uint())}
	if c.Radius == notACapsule && c.HalfHeight == notACapsule {
		p.Shape.Kind, p.Shape.Margin = world.ShapeKind(r.Int()), r.Float()
		p.Shape.Forward, p.Shape.Half, p.Up = r.Vec(), r.Vec(), r.Vec()
	}
	return p
}
