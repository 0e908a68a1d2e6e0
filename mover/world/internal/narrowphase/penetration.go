package narrowphase

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// clearance, in cm, is how far outside its target a prism is put, to measure it from there.
	clearance = 0.01

	// maxRefinements caps the search for the way out across a cylinder's rim. At the cap the way
	// still clears the target, and is only longer than it need be.
	maxRefinements = 32
)

// nearest measures from the target to a prism at center. If they overlap, it gives the shortest way out.
func (to target) nearest(p *Prism, center geom.Vec3) Closest {
	if near, ok := to.apartFrom(p, center); ok {
		return near
	}
	e := exit{target: to, prism: p, center: center, Closest: Closest{Distance: -math.MaxFloat64}}
	e.curved = p.Round > 0 || to.tri == nil && to.shape.Prism.Round > 0
	if to.tri != nil {
		e.tryTriangle(to.tri)
	} else {
		e.tryPrism(to.shape.Prism)
	}
	e.Point = e.fromOutside(e.Normal, e.Distance).Point
	return e.Closest
}

func (to target) apartFrom(p *Prism, center geom.Vec3) (Closest, bool) {
	if to.tri != nil {
		return to.tri.apartFrom(p, center)
	}
	return to.shape.apartFrom(p, center)
}

// exit is the search for the shortest way out of an overlap, by separating axes. Between flat
// sides, that way is square to a face or to an edge of each. A rim has no end of directions,
// so each of those is then improved by looking back from where it leads.
type exit struct {
	target
	prism  *Prism
	center geom.Vec3
	curved bool
	Closest
}

// edges returns the directions of its straight edges, which are also the normals of its flat sides.
func (p *Prism) edges() (edges [3]geom.Vec3, count int) {
	if count = 3; p.axial() {
		count = 1
	}
	return [3]geom.Vec3{p.Up, p.Forward, p.Left}, count
}

// axial reports whether the prism is the same all round Up.
func (p *Prism) axial() bool { return p.Half.X == 0 && p.Half.Y == 0 }

func (e *exit) tryTriangle(t *Tri) {
	e.try(t.N)
	own, count := e.prism.edges()
	for _, axis := range own[:count] {
		e.try(axis)
		for _, edge := range [...]geom.Vec3{t.B.Sub(t.A), t.C.Sub(t.B), t.A.Sub(t.C)} {
			if e.try(edge.Cross(axis)); e.curved {
				e.try(axis.Flatten(edge.Unit()))
			}
		}
	}
	if e.curved {
		for _, corner := range [...]geom.Vec3{t.A, t.B, t.C} {
			e.try(corner.Sub(e.center).Flatten(e.prism.Up))
		}
	}
}

func (e *exit) tryPrism(other *Prism) {
	own, count := e.prism.edges()
	its, itsCount := other.edges()
	for _, edge := range its[:itsCount] {
		e.try(edge)
	}
	for _, axis := range own[:count] {
		e.try(axis)
		for _, edge := range its[:itsCount] {
			if e.try(edge.Cross(axis)); e.curved {
				e.try(axis.Flatten(edge))
				e.try(edge.Flatten(axis))
			}
		}
	}
	if offset := e.center.Sub(e.shape.Center); e.curved {
		e.try(offset.Flatten(other.Up))
		e.try(offset.Flatten(e.prism.Up))
		e.try(other.Forward) // for two on one axis
	}
}

// try tries both ways along an axis.
func (e *exit) try(axis geom.Vec3) {
	if axis.LenSq() < parallelSine*parallelSine {
		return
	}
	normal := axis.Unit()
	gap := e.gapAlong(normal)
	if back := e.gapAlong(normal.Neg()); back > gap {
		normal, gap = normal.Neg(), back
	}
	e.keep(normal, gap)
	for left := maxRefinements; e.curved && left > 0; left-- {
		before := gap
		if normal = e.fromOutside(normal, gap).Normal; normal.IsZero() {
			break
		}
		gap = e.gapAlong(normal)
		e.keep(normal, gap)
		if gain := gap - before; gain <= contactTolerance || gap+geom.Mul(gain, float64(left)) < e.Distance {
			break
		}
	}
}

// keep takes a way out that is clearly shorter. So a face, which is tried first, wins a tie.
func (e *exit) keep(normal geom.Vec3, gap float64) {
	if gap > e.Distance+contactTolerance {
		e.Normal, e.Distance = normal, gap
	}
}

// gapAlong returns how far the prism is beyond the whole target, along a unit vector.
func (e *exit) gapAlong(normal geom.Vec3) float64 {
	if e.tri != nil {
		return -e.tri.top(e.center, normal) - e.prism.Extent(normal)
	}
	return e.center.Sub(e.shape.Center).Dot(normal) - e.shape.Prism.Extent(normal) - e.prism.Extent(normal)
}

// fromOutside measures with the prism moved out along a normal, given its gapAlong.
func (e *exit) fromOutside(normal geom.Vec3, gap float64) Closest {
	near, _ := e.apartFrom(e.prism, e.center.AddScaled(normal, clearance-gap))
	return near
}
