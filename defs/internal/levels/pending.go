package levels

import (
	"cmp"

	"github.com/footwork-go/footwork/defs/internal/doc"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// pendingPiece is a piece that has been checked, but whose mesh has yet to be built.
type pendingPiece struct {
	world.Piece
	pos   doc.Pos
	parts []part
	// A shape takes the place of its box, the one part, once the whole level is known to fit.
	shape     func() []geom.Triangle
	shapeSize int

	// What takes a point of a part or a line into the level, in this order.
	yUp           bool    // in its mesh file
	unit          float64 // of that file, or 0
	yaw           float64
	pivot, offset geom.Vec3
}

type part struct {
	triangles []geom.Triangle
	tag       string
}

func (d *pendingPiece) transform() func(geom.Vec3) geom.Vec3 {
	sin, cos := geom.SinCos(d.yaw)
	return func(p geom.Vec3) geom.Vec3 {
		if d.yUp {
			p = geom.V(p.X, 0-p.Z, p.Y) // not -p.Z, which would make a negative zero
		}
		if d.unit != 0 {
			p = p.Scale(d.unit)
		}
		if d.yaw != 0 {
			x, y := p.X-d.pivot.X, p.Y-d.pivot.Y
			p.X, p.Y = d.pivot.X+geom.Mul(x, cos)-geom.Mul(y, sin), d.pivot.Y+geom.Mul(x, sin)+geom.Mul(y, cos)
		}
		return p.Add(d.offset)
	}
}

func (d *pendingPiece) size() (triangles int) {
	for _, p := range d.parts {
		triangles += len(p.triangles)
	}
	return cmp.Or(d.shapeSize, triangles)
}

// add keeps a piece if it is within the limits.
func (r *reader) add(d pendingPiece) {
	if r.triangleCount > maxTriangles {
		return
	}
	if r.triangleCount += d.size(); r.triangleCount > maxTriangles {
		r.problems.At(d.pos, "the level has more than %d triangles; use a simpler mesh for collision", maxTriangles)
		return
	}
	place := d.transform()
	allowed := geom.Box{}.Grow(world.MaxCoordinate)
	for _, p := range d.parts {
		for _, t := range p.triangles {
			if !allowed.Contains(place(t[0])) || !allowed.Contains(place(t[1])) || !allowed.Contains(place(t[2])) {
				r.problems.At(d.pos, "the piece reaches over %g km from the origin; move it nearer, or check its unit", world.MaxCoordinate/1e5)
				return
			}
		}
	}
	r.pending = append(r.pending, d)
}

// worldTriangles returns a piece's triangles where they lie in the level, and their tags if any has one.
func (d *pendingPiece) worldTriangles() (triangles []geom.Triangle, tags []string) {
	place := d.transform()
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
func (r *reader) finish(d pendingPiece) world.Piece {
	place := d.transform()
	for i, p := range d.Line {
		d.Line[i] = place(p)
	}
	if d.parts == nil {
		return d.Piece
	}
	if d.shape != nil {
		d.parts = []part{{triangles: d.shape()}}
	}
	triangles, tags := d.worldTriangles()
	built, err := world.NewMesh(triangles, tags)
	switch {
	case err != nil:
		r.problems.At(d.pos, "%v", err)
	case d.Region != nil:
		fitted := world.RegionOf(built)
		d.Region.Box, d.Region.Yaw = fitted.Box, fitted.Yaw
	default:
		d.Mesh = built
		r.level.addStats(triangles)
	}
	return d.Piece
}

func (l *Level) addStats(triangles []geom.Triangle) {
	for _, t := range triangles {
		if l.Triangles == 0 {
			l.Bounds = t.Bounds()
		}
		l.Triangles, l.Area, l.Bounds = l.Triangles+1, l.Area+float64(t.Area()), l.Bounds.Union(t.Bounds())
	}
}
