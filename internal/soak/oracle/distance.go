package oracle

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// segmentToTriangle returns their distance, or limit if that is less. The nearest points are
// where the segment pierces the triangle, under one of its ends, or on one of the three edges.
func segmentToTriangle(a, b geom.Vec3, t *geom.Triangle, limit float64) float64 {
	normal := t.Normal()
	overA, overB := a.Sub(t[0]).Dot(normal), b.Sub(t[0]).Dot(normal)
	if min(overA, overB) >= limit || max(overA, overB) <= -limit {
		return limit
	}
	if overA*overB < 0 && isOver(a.Lerp(b, overA/(overA-overB)), t, normal) {
		return 0
	}
	if isOver(a, t, normal) {
		limit = min(limit, math.Abs(overA))
	}
	if isOver(b, t, normal) {
		limit = min(limit, math.Abs(overB))
	}
	for i := range t {
		limit = min(limit, segmentToSegment(a, b, t[i], t[(i+1)%3]))
	}
	return limit
}

func isOver(p geom.Vec3, t *geom.Triangle, normal geom.Vec3) bool {
	for i := range t {
		if t[(i+1)%3].Sub(t[i]).Cross(p.Sub(t[i])).Dot(normal) < 0 {
			return false
		}
	}
	return true
}

// segmentToSegment tries the four ends, and the place where the two lines are nearest.
func segmentToSegment(a, b, c, d geom.Vec3) float64 {
	nearest := min(pointToSegment(a, c, d), pointToSegment(b, c, d), pointToSegment(c, a, b), pointToSegment(d, a, b))
	if across := b.Sub(a).Cross(d.Sub(c)); across.LenSq() > 0 {
		share := c.Sub(a).Cross(d.Sub(c)).Dot(across) / across.LenSq()
		nearest = min(nearest, pointToSegment(a.Lerp(b, geom.Clamp(share, 0, 1)), c, d))
	}
	return nearest
}

func pointToSegment(p, a, b geom.Vec3) float64 { return p.Distance(nearestOnSegment(p, a, b)) }

func nearestOnSegment(p, a, b geom.Vec3) geom.Vec3 {
	if a == b {
		return a
	}
	return a.Lerp(b, geom.Clamp(p.Sub(a).Dot(b.Sub(a))/b.Sub(a).LenSq(), 0, 1))
}

func nearestOnTriangle(p geom.Vec3, t *geom.Triangle) geom.Vec3 {
	if normal := t.Normal(); isOver(p, t, normal) {
		return p.Sub(p.Sub(t[0]).Along(normal))
	}
	nearest := t[0]
	for i := range t {
		if on := nearestOnSegment(p, t[i], t[(i+1)%3]); p.Distance(on) < p.Distance(nearest) {
			nearest = on
		}
	}
	return nearest
}
