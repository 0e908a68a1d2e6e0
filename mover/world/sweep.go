package world

import (
	"cmp"
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

// Sweep moves a capsule along delta, and reports whether it touches anything. Only then is hit written.
//
// A capsule that starts out touching or overlapping a surface hits it, at Fraction 0, only if it
// moves further in. Leaving the surface is free, and so is sliding along it, across its seams too.
// A path that would overlap nothing by more than 0.000002 cm may count as free.
func (v *View) Sweep(c Capsule, delta geom.Vec3, hit *Hit) bool {
	return v.SweepShape(new(c.Shape()), delta, hit)
}

// SweepShape is [View.Sweep] for any shape. Where a flat side meets a surface, the hit's Point is
// the middle of that side if the surface is there, and otherwise some point at which they touch.
// A corner that starts out sunk into several triangles slides along their surface, which may be
// up to twice as deep as any of their contacts.
func (v *View) SweepShape(shape *Shape, delta geom.Vec3, hit *Hit) bool {
	if v.world == nil || delta.IsZero() {
		return false
	}
	var s narrowphase.Sweep
	var half geom.Vec3
	switch h := &shape.Half; {
	case shape.isPlain() && shape.Margin == 0 && minRadius <= h.X && h.Z <= MaxCoordinate &&
		math.Abs(shape.Up.LenSq()-1) <= unitError: // most sweeps are of such a capsule, which needs no preparing
		s.Center, s.Up, s.Radius, s.Half = shape.Center, shape.Up, h.X, h.Z-h.X
		r := s.Radius + margin
		half = geom.V(r, r, r).AddScaled(s.Up.Abs(), s.Half)
	case shape.prepare(&s.Shape, &v.prism):
		half = halfSize(&s.Shape, margin)
	default:
		return false
	}
	s.Start(delta)
	box := sweptBox(s.Center, delta, half)
	if delta.LenSq() <= maxCachedMove*maxCachedMove {
		v.sweepNearby(&s, &box)
	} else if validQuery(&box) {
		v.sweepFar(&s, half)
	}
	if s.Found {
		writeHit(&s, hit)
	}
	if len(v.oneWay.tags) != 0 {
		s.Found = v.sweepOneWay(shape, delta, hit, s.Found)
	}
	if v.world.groups[customs].count > 0 && validQuery(&box) {
		return v.sweepCustoms(shape, delta, hit, s.Found)
	}
	return s.Found
}

func (v *View) sweepNearby(s *narrowphase.Sweep, box *geom.Box) {
	v.swept = true
	if v.cache.updateHeading(s.Up, s.Delta); v.ensureCached(box, s.Up) && v.canCull(&s.Shape) {
		v.sweepCulled(s, box)
		return
	}
	for again := true; again; again = s.Retry() {
		candidates := v.trianglesNear(box, s.Up)
		s.TestTriangles(v.tris, candidates)
	}
	if s.Found && !s.OnFace {
		around := boxAround(s.Point, geom.V(margin, margin, margin))
		candidates := v.trianglesNear(&around, s.Up)
		s.ChooseFace(v.tris, candidates)
	}
}

// sweepCulled gives what sweepNearby would. It starts with the likeliest triangle, which mostly rules out all others.
func (v *View) sweepCulled(s *narrowphase.Sweep, box *geom.Box) {
	c := &v.cache
	first := c.culler.Rank(&s.Shape, s.Delta, &v.keys)
	if !first.By(1) && !c.moving {
		return
	}
	for again := true; again; again = s.Retry() {
		for k := first; k.By(s.Limit); k = c.culler.Next(k, &v.keys) {
			if t := v.triangle(k.Index()); BodyID(t.Body) != v.ignored {
				s.TestTriangle(t)
			}
		}
		if c.moving {
			candidates := v.movingTriangles(box)
			s.TestTriangles(v.tris, candidates)
		}
	}
	switch {
	case !s.Found || s.OnFace:
	case s.Prism != nil && s.Depth > 0: // the point may be outside the shape
		v.chooseFaceUncached(s)
	default:
		candidates := v.culled(first, s.Limit, box)
		s.ChooseFace(v.tris, candidates)
	}
}

func (v *View) sweepFar(s *narrowphase.Sweep, half geom.Vec3) {
	for again := true; again; again = s.Retry() {
		v.cast(s.Center, s.Delta, half, func(candidates []int32) float64 {
			s.TestTriangles(v.tris, candidates)
			return s.Limit
		})
	}
	if s.Found && !s.OnFace {
		v.chooseFaceUncached(s)
	}
}

func (v *View) chooseFaceUncached(s *narrowphase.Sweep) {
	around := boxAround(s.Point, geom.V(margin, margin, margin))
	candidates := v.trianglesNearUncached(&around)
	s.ChooseFace(v.tris, candidates)
}

func writeHit(s *narrowphase.Sweep, hit *Hit) {
	hit.Fraction, hit.Depth = s.Fraction, s.Depth
	hit.Point, hit.Normal, hit.Face = s.Point, s.Normal, s.Face
	hit.Body, hit.Triangle, hit.Tag = BodyID(s.Body), s.Index, Tag(s.Tag)
}

func (v *View) sweepCustoms(s *Shape, delta geom.Vec3, hit *Hit, found bool) bool {
	for b := range v.customs {
		if h, ok := s.sweepCustom(b.Custom, v.at, delta); ok {
			found = b.mergeCustomHit(h, hit, found)
		}
	}
	return found
}

// mergeCustomHit puts a custom body's hit in place of a later one, and reports whether there is now a hit.
// It drops one that would bring a NaN into the simulation.
func (b *body) mergeCustomHit(h Hit, hit *Hit, found bool) bool {
	if !geom.Finite(h.Fraction) || !geom.Finite(h.Depth) || !h.Point.Finite() || !h.Normal.Finite() || !h.Face.Finite() {
		return found
	}
	h.Fraction, h.Body, h.Tag = geom.Clamp(h.Fraction, 0, 1), b.id, cmp.Or(h.Tag, b.tag)
	if h.Face.IsZero() {
		h.Face = h.Normal
	}
	if !found || cmp.Or(cmp.Compare(h.Fraction, hit.Fraction), cmp.Compare(hit.Depth, h.Depth), cmp.Compare(h.Body, hit.Body)) < 0 {
		*hit = h
	}
	return true
}
