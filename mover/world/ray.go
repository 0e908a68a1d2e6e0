package world

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

// Ray reports whether the segment from from to from + delta meets anything. Only then is hit written.
// A ray that starts on a surface meets it at Fraction 0, whichever way it leaves.
func (v *View) Ray(from, delta geom.Vec3, hit *Hit) bool {
	half := geom.V(margin, margin, margin)
	box := sweptBox(from, delta, half)
	if v.world == nil || delta.IsZero() || !validQuery(&box) {
		return false
	}
	r := ray{from: from, delta: delta, fraction: 1}
	test := func(candidates []int32) float64 {
		for _, i := range candidates {
			r.testTriangle(&v.tris[i])
		}
		return r.fraction
	}
	// A ray is too thin to say what is worth caching, so it only reads the cache.
	switch cached := v.cached(&box); {
	case cached && v.canCull(&narrowphase.Shape{}):
		v.rayCulled(&r)
		if v.cache.moving {
			tris, candidates := v.movingTriangles(&box)
			for _, i := range candidates {
				r.testTriangle(&tris[i])
			}
		}
	case cached || delta.LenSq() <= maxCachedMove*maxCachedMove:
		test(v.trianglesNearUncached(&box))
	default:
		v.cast(from, delta, half, test)
	}
	if len(v.oneWay.tags) != 0 {
		v.rayOneWay(&r, &box)
	}
	found := r.Body != 0
	if found {
		*hit = Hit{
			Fraction: r.fraction, Point: from.AddScaled(delta, r.fraction), Normal: r.normal, Face: r.normal,
			Body: BodyID(r.Body), Triangle: r.Index, Tag: Tag(r.Tag),
		}
	}
	return v.rayCustoms(from, delta, hit, found)
}

// ray is a segment, and the first triangle that it has met so far.
type ray struct {
	from, delta, normal geom.Vec3
	fraction            float64
	narrowphase.ID
}

func (r *ray) testTriangle(t *narrowphase.Tri) {
	if f, n, ok := t.Ray(r.from, r.delta, r.fraction); ok && (r.Body == 0 || f < r.fraction || t.Before(r.ID)) {
		r.ID, r.fraction, r.normal = t.ID, f, n
	}
}

func (v *View) rayCulled(r *ray) {
	culler := &v.cache.culler
	for k := culler.Rank(&narrowphase.Shape{Center: r.from}, r.delta, &v.ranking); k.By(r.fraction); k = culler.Next(k, r.fraction, &v.ranking) {
		if t := v.triangle(k.Index()); BodyID(t.Body) != v.ignored {
			r.testTriangle(t)
		}
	}
}
