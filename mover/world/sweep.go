package world

import (
	"cmp"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/touch"
)

// Sweep moves a capsule along delta, and reports whether it touches anything. Only then is hit written.
//
// A capsule that starts out touching or overlapping a surface hits it, at Fraction 0, only if it
// moves further in. Leaving the surface is free, and so is sliding along it, across its seams too.
// A path that would overlap nothing by more than 0.000002 cm may count as free.
func (v *View) Sweep(c Capsule, delta geom.Vec3, hit *Hit) bool {
	if v.world == nil || delta.IsZero() {
		return false
	}
	var s touch.Sweep
	c.prepare(&s.Capsule)
	s.Start(delta)
	half := halfSize(&s.Capsule, margin)
	box := sweptBox(s.Center, delta, half)
	if delta.LenSq() <= maxCachedMove*maxCachedMove {
		v.sweepNearby(&s, &box)
	} else if validQuery(&box) {
		v.sweepFar(&s, half)
	}
	if s.Found {
		report(&s, hit)
	}
	if v.world.groups[customs].count > 0 && validQuery(&box) {
		return v.sweepCustoms(c, delta, hit, s.Found)
	}
	return s.Found
}

func (v *View) sweepNearby(s *touch.Sweep, box *geom.Box) {
	v.swept = true
	if v.cache.follow(s.Up, s.Delta); alongZ(s.Up) && v.cover(box, s.Up) && v.sifts() {
		v.sweepSifted(s, box)
		return
	}
	for again := true; again; again = s.Retry() {
		picks := v.near(box, s.Up)
		s.Against(v.cache.tris, picks)
	}
	if s.Found && !s.OnFace {
		around := boxAround(s.Point, geom.V(margin, margin, margin))
		picks := v.near(&around, s.Up)
		s.ChooseFace(v.cache.tris, picks)
	}
}

// sweepSifted gives what sweepNearby would. It starts with the likeliest triangle, which mostly rules out all others.
func (v *View) sweepSifted(s *touch.Sweep, box *geom.Box) {
	c := &v.cache
	first := c.sieve.Rank(&s.Capsule, s.Delta)
	if !first.By(1) && !c.moving {
		return
	}
	for again := true; again; again = s.Retry() {
		for k := first; k.By(s.Limit); k = c.sieve.Next(k) {
			if t := v.triangle(k.Index()); BodyID(t.Body) != v.ignored {
				s.AgainstOne(t)
			}
		}
		if c.moving {
			picks := v.movingOnly(box)
			s.Against(c.tris, picks)
		}
	}
	if s.Found && !s.OnFace {
		picks := v.sifted(first, s.Limit, box)
		s.ChooseFace(c.tris, picks)
	}
}

func (v *View) sweepFar(s *touch.Sweep, half geom.Vec3) {
	for again := true; again; again = s.Retry() {
		v.cast(s.Center, s.Delta, half, func(picks []int32) float64 {
			s.Against(v.cache.tris, picks)
			return s.Limit
		})
	}
	if s.Found && !s.OnFace {
		around := boxAround(s.Point, geom.V(margin, margin, margin))
		picks := v.nearUncached(&around)
		s.ChooseFace(v.cache.tris, picks)
	}
}

func report(s *touch.Sweep, hit *Hit) {
	hit.Fraction, hit.Depth = s.Fraction, s.Depth
	hit.Point, hit.Normal, hit.Face = s.Point, s.Normal, s.Face
	hit.Body, hit.Triangle, hit.Tag = BodyID(s.Body), s.Index, Tag(s.Tag)
}

func (v *View) sweepCustoms(c Capsule, delta geom.Vec3, hit *Hit, found bool) bool {
	for b := range v.customs {
		if h, ok := b.Custom.Sweep(v.at, c, delta); ok {
			found = b.offer(h, hit, found)
		}
	}
	return found
}

// offer puts a custom body's hit in place of a later one, and reports whether there is now a hit.
// It drops one that would bring a NaN into the simulation.
func (b *body) offer(h Hit, hit *Hit, found bool) bool {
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

// SweepCapsule is [View.Sweep] against one other capsule. The hit has no Body, and its Face is its Normal.
func SweepCapsule(c Capsule, delta geom.Vec3, other Capsule, hit *Hit) bool {
	if !c.finite() || !other.finite() || !delta.Finite() {
		return false
	}
	var s touch.Sweep
	var target touch.Capsule
	c.prepare(&s.Capsule)
	other.prepare(&target)
	s.Start(delta)
	if s.AgainstCapsule(&target); s.Found {
		report(&s, hit)
	}
	return s.Found
}

func (c *Capsule) finite() bool { return geom.Finite(c.Center.LenSq() + c.Up.LenSq()) }
