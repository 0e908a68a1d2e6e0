package levels

import (
	"cmp"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// draft is a piece that has been checked, but whose mesh has yet to be built.
type draft struct {
	world.Piece
	pos   doc.Pos
	parts []part
	// A shape takes the place of its box, the one part, once the whole level is known to fit.
	shape     func() []geom.Triangle
	shapeSize int

	// What takes a point of a part or a line into the level, in this order.
	axes          Axes
	yaw           float64
	pivot, offset geom.Vec3
}

type part struct {
	triangles []geom.Triangle
	tag       string
}

// Axes takes a point from a mesh file's axes and units to ours. The zero Axes changes nothing.
type Axes struct {
	YUp  bool
	Unit float64
}

// Apply converts a point.
func (a Axes) Apply(p geom.Vec3) geom.Vec3 {
	if a.YUp {
		p = geom.V(p.X, 0-p.Z, p.Y) // not -p.Z, which would make a negative zero
	}
	if a.Unit != 0 {
		p = p.Scale(a.Unit)
	}
	return p
}

func (d *draft) placer() func(geom.Vec3) geom.Vec3 {
	sin, cos := geom.SinCos(d.yaw)
	return func(p geom.Vec3) geom.Vec3 {
		if p = d.axes.Apply(p); d.yaw != 0 {
			x, y := p.X-d.pivot.X, p.Y-d.pivot.Y
			p.X, p.Y = d.pivot.X+geom.Mul(x, cos)-geom.Mul(y, sin), d.pivot.Y+geom.Mul(x, sin)+geom.Mul(y, cos)
		}
		return p.Add(d.offset)
	}
}

func (d *draft) size() (triangles int) {
	for _, p := range d.parts {
		triangles += len(p.triangles)
	}
	return cmp.Or(d.shapeSize, triangles)
}

// add keeps a draft if it is within the limits.
func (r *reader) add(d draft) {
	if r.planned > MaxTriangles {
		return
	}
	if r.planned += d.size(); r.planned > MaxTriangles {
		r.problems.At(d.pos, "the level has more than %d triangles; use a simpler mesh for collision", MaxTriangles)
		return
	}
	place := d.placer()
	reach := geom.V(world.MaxCoordinate, world.MaxCoordinate, world.MaxCoordinate)
	allowed := geom.Box{Min: reach.Neg(), Max: reach}
	for _, p := range d.parts {
		for _, t := range p.triangles {
			if !allowed.Contains(place(t[0])) || !allowed.Contains(place(t[1])) || !allowed.Contains(place(t[2])) {
				r.problems.At(d.pos, "the piece reaches over %g km from the origin; move it nearer, or check its unit", world.MaxCoordinate/1e5)
				return
			}
		}
	}
	r.drafts = append(r.drafts, d)
}

// placed returns a draft's triangles where they lie in the level, and their tags if any has one.
func (d *draft) placed() (triangles []geom.Triangle, tags []string) {
	place := d.placer()
	triangles = make([]geom.Triangle, 0, d.size())
	for _, p := range d.parts {
		if p.tag != "" && tags == nil {
			tags = make([]string, cap(triangles))
		}
		for _, t := range p.triangles {
			if tags != nil {
				tags[len(triangles)] = p.tag
			}
			triangles = append(triangles, geom.Triangle{place(t[0]), place(t[1]), place(t[2])})
		}
	}
	return triangles, tags
}

// finish builds a piece, and counts a solid one in the level's figures.
func (r *reader) finish(d draft) world.Piece {
	place := d.placer()
	for i, p := range d.Line {
		d.Line[i] = place(p)
	}
	if d.parts == nil {
		return d.Piece
	}
	if d.shape != nil {
		d.parts = []part{{triangles: d.shape()}}
	}
	triangles, tags := d.placed()
	built, err := world.NewMesh(triangles, tags)
	switch {
	case err != nil:
		r.problems.At(d.pos, "%v", err)
	case d.Region != nil:
		fitted := world.RegionOf(built)
		d.Region.Box, d.Region.Yaw = fitted.Box, fitted.Yaw
	default:
		d.Mesh = built
		r.level.measure(triangles)
	}
	return d.Piece
}

func (l *Level) measure(triangles []geom.Triangle) {
	for _, t := range triangles {
		if l.Triangles == 0 {
			l.Bounds = t.Bounds()
		}
		l.Triangles, l.Area, l.Bounds = l.Triangles+1, l.Area+float64(t.Area()), l.Bounds.Union(t.Bounds())
	}
}
