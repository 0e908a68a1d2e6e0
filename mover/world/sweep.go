package world

import (
	"cmp"
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/cull"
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
	c, radius, height, lengthSq := &v.cache, shape.Half.X, shape.Half.Z, delta.LenSq()
	// Most sweeps need no preparing: a capsule along Z makes a short move inside the cached box, where there are only plain triangles.
	if !c.cullerReady || c.culler.Turned() || !v.cacheIsFresh() || len(v.oneWay.tags)|v.world.groups[customs].count != 0 ||
		!shape.isAlongZ() || !(minRadius <= radius && radius <= height && 0 < lengthSq && lengthSq <= maxCachedMove*maxCachedMove) {
		return v.sweepAny(shape, delta, hit)
	}
	center := shape.Center.Sub(c.culler.Origin)
	if !staysWithin(center.X, delta.X, c.room.X-radius) || !staysWithin(center.Y, delta.Y, c.room.Y-radius) || !staysWithin(center.Z, delta.Z, c.room.Z-height) {
		return v.sweepAny(shape, delta, hit)
	}
	v.swept = true
	c.updateHeading(delta, delta.Z, lengthSq)
	first := c.culler.RankCapsule(center, delta, radius, height-radius, &v.ranking)
	if !first.By(1) && !c.moving {
		return false
	}
	s := &v.sweep
	s.Center, s.Up, s.Radius, s.Half, s.Prism = shape.Center, shape.Up, radius, height-radius, nil
	s.Start(delta)
	var box *geom.Box
	if c.moving {
		box = new(sweptBox(s.Center, delta, geom.V(radius+margin, radius+margin, height+margin)))
	}
	if v.testCulled(s, first, box); s.Found {
		writeHit(s, hit)
	}
	return s.Found
}

// staysWithin reports whether both ends of a move are at most limit from zero.
func staysWithin(from, delta, limit float64) bool {
	return math.Abs(from) <= limit && math.Abs(from+delta) <= limit
}

func (v *View) sweepAny(shape *Shape, delta geom.Vec3, hit *Hit) bool {
	if v.world == nil || delta.IsZero() {
		return false
	}
	s := &v.sweep
	if s.Prism = nil; !shape.prepare(&s.Shape, &v.prism) {
		return false
	}
	s.Start(delta)
	half := halfSize(&s.Shape, margin)
	box := sweptBox(s.Center, delta, half)
	if delta.LenSq() <= maxCachedMove*maxCachedMove {
		v.sweepNearby(s, &box)
	} else if validQuery(&box) {
		v.sweepFar(s, half)
	}
	found := s.Found
	if found {
		writeHit(s, hit)
	}
	if len(v.oneWay.tags) != 0 {
		found = v.sweepOneWay(shape, delta, hit, found)
	}
	if v.world.groups[customs].count > 0 && validQuery(&box) {
		return v.sweepCustoms(shape, delta, hit, found)
	}
	return found
}

func (v *View) sweepNearby(s *narrowphase.Sweep, box *geom.Box) {
	v.swept = true
	if v.cache.updateHeading(s.Delta, s.Up.Dot(s.Delta), s.Delta.LenSq()); v.ensureCached(box, s.Up) && v.canCull(&s.Shape) {
		v.testCulled(s, v.cache.culler.Rank(&s.Shape, s.Delta, &v.ranking), box)
		return
	}
	for again := true; again; again = s.Retry() {
		candidates := v.trianglesNearUncached(box)
		s.TestTriangles(v.tris, candidates)
	}
	if s.Found && !s.OnFace {
		v.chooseFaceUncached(s)
	}
}

// testCulled tests the triangles that the culler has ranked, and the moving ones in the box, which is needed only if
// the cache has any. It starts with the likeliest triangle, which mostly rules out all others.
func (v *View) testCulled(s *narrowphase.Sweep, first cull.Key, box *geom.Box) {
	c := &v.cache
	for again := true; again; again = s.Retry() {
		for k := first; k.By(s.Limit); k = c.culler.Next(k, s.Limit, &v.ranking) {
			if t := v.triangle(k.Index()); BodyID(t.Body) != v.ignored {
				s.TestTriangle(t)
			}
		}
		if c.moving {
			s.TestTriangles(v.movingTriangles(box))
		}
	}
	switch {
	case !s.Found || s.OnFace:
	case s.Prism != nil && s.Depth > 0: // the point may be outside the shape
		v.chooseFaceUncached(s)
	default:
		candidates := v.culled(s.Limit, box)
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
