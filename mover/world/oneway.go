package world

import (
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

// One-way triangles are left out wherever a view loads triangles, so no query finds them by
// itself. Sweeps and rays then look for them apart, and keep only what they meet from above.

const (
	// leastTopUp is the least upward part of the normal of a face that blocks.
	leastTopUp = 0.2
	// fromAboveCosine, of 25°, is how near a touch's normal must be to its face's, or to up. It
	// lets a round bottom roll over a crest, but not catch on a rim.
	fromAboveCosine = 0.9
	// throughDepth, in cm, is the overlap at which a shape is on its way through a surface.
	throughDepth = 0.25
)

// oneWay is the surfaces that block only from above.
type oneWay struct {
	tags    []Tag
	up      geom.Vec3
	loading bool // their triangles are the ones that are wanted
}

// skips reports whether triangle i of a body is not to be loaded.
func (o *oneWay) skips(b *body, i int32) bool {
	return len(o.tags) != 0 && slices.Contains(o.tags, b.tagOf(i)) != o.loading
}

// SetOneWay makes the surfaces with these tags block only sweeps and rays that meet their tops
// from above, and with a zero up none. Nothing overlaps them or is inside them. It outlasts
// Reset, and the tags must not be changed. Custom queries answer as before.
func (v *View) SetOneWay(tags []Tag, up geom.Vec3) {
	if !slices.Equal(tags, v.oneWay.tags) {
		v.cache.valid = interval{}
	}
	v.oneWay.tags, v.oneWay.up = tags, up
}

// oneWayTops returns the one-way triangles near a box that can block, each with its normal upwards.
// They last until the next query.
func (v *View) oneWayTops(box *geom.Box) []narrowphase.Tri {
	if v.oneWay.up.IsZero() || !validQuery(box) {
		return nil
	}
	v.oneWay.loading = true
	v.trianglesNearUncached(box)
	v.oneWay.loading = false
	all := v.tris
	tops := all[:0]
	for i := range all {
		if t := all[i]; v.faceUp(&t) {
			tops = append(tops, t)
		}
	}
	return tops
}

// faceUp turns a one-way triangle's normal upwards, and reports whether it can block.
func (v *View) faceUp(t *narrowphase.Tri) bool {
	turned := t.N.Dot(v.oneWay.up) < 0
	if turned {
		t.N, t.B, t.C = t.N.Neg(), t.C, t.B
	}
	return t.N.Dot(v.oneWay.up) > leastTopUp && !v.isUnderside(t, !turned)
}

// turnTopUp is faceUp for triangle i of a body, in the body's space.
func (v *View) turnTopUp(b *body, i int32, local *geom.Triangle) bool {
	placed := b.poseAt(v.at).ApplyTriangle(*local)
	var t narrowphase.Tri
	t.A, t.B, t.C, t.N, t.Body, t.Tag = placed[0], placed[1], placed[2], placed.Normal(), uint32(b.id), uint32(b.tagOf(i))
	if t.N.Dot(v.oneWay.up) < 0 {
		local[1], local[2] = local[2], local[1]
	}
	return v.faceUp(&t)
}

// isUnderside tells the bottom of a thick piece from a sheet: from just above it, the way up leaves the
// piece by more faces of its tag than it enters by. The triangle's normal is upwards. If it is so in the mesh
// too, the piece would be inside out, which a way to the side must confirm: two sheets may face each other.
func (v *View) isUnderside(t *narrowphase.Tri, facesUp bool) bool {
	const alongB, alongC = 0.3137, 0.3559 // off the middle, which often lies under another face's diagonal
	b := v.world.find(BodyID(t.Body))
	pose, filter := b.poseAt(v.at), oneWay{tags: []Tag{Tag(t.Tag)}, loading: true}
	from := pose.Unapply(t.A.AddScaled(t.B.Sub(t.A), alongB).AddScaled(t.C.Sub(t.A), alongC).AddScaled(t.N, margin))
	delta := pose.Rotation.Inverse().Rotate(t.N).Scale(b.local.Size().Len())
	if !facesUp {
		return b.winding(from, delta, &filter) > 0
	}
	return b.winding(from, delta, &filter) < 0 && b.winding(from, delta.Perpendicular().Scale(delta.Len()), &filter) < 0
}

// sweepOneWay puts a touch of a one-way surface in place of a later hit, and reports whether there is now a hit.
func (v *View) sweepOneWay(s *Shape, delta geom.Vec3, hit *Hit, found bool) bool {
	box := sweptBox(s.Center, delta, s.HalfSize().Add(geom.V(margin, margin, margin)))
	return v.sweepTops(v.oneWayTops(&box), s, delta, hit, found)
}

func (v *View) sweepTops(tops []narrowphase.Tri, s *Shape, delta geom.Vec3, hit *Hit, found bool) bool {
	var shape narrowphase.Shape
	if len(tops) == 0 || !s.prepare(&shape, &v.prism) {
		return found
	}
	for i := range tops {
		t, sweep := &tops[i], narrowphase.Sweep{Shape: shape}
		sweep.Start(delta)
		if sweep.TestTriangle(t); !sweep.Found || found && sweep.Fraction >= hit.Fraction ||
			max(sweep.Normal.Dot(t.N), sweep.Normal.Dot(v.oneWay.up)) < fromAboveCosine || passesThrough(tops, &sweep) {
			continue
		}
		writeHit(&sweep, hit)
		hit.Face, found = t.N, true
	}
	return found
}

// passesThrough reports whether a touch is on a triangle that the shape is part of the way through, or on its seam with one.
func passesThrough(tops []narrowphase.Tri, s *narrowphase.Sweep) bool {
	there, point := s.Center.AddScaled(s.Delta, s.Fraction), narrowphase.Shape{Up: s.Up}
	for i := range tops {
		t := &tops[i]
		if t.ID != s.ID && t.Nearest(&point, s.Point).Distance < throughDepth && s.Radius-t.Nearest(&s.Shape, there).Distance > throughDepth {
			return true
		}
	}
	return s.Depth > throughDepth
}

// rayOneWay gives a ray the one-way triangles that it comes down on.
func (v *View) rayOneWay(r *ray, box *geom.Box) {
	tops := v.oneWayTops(box)
	for i := range tops {
		if tops[i].N.Dot(r.delta) < 0 {
			r.testTriangle(&tops[i])
		}
	}
}

// Lifted is [View.Overtaken] for one-way surfaces: it finds one that has come up under a shape.
func (v *View) Lifted(s *Shape, was geom.Vec3, since Time) (deepest Contact, found bool) {
	if v.world == nil || len(v.oneWay.tags) == 0 || v.world.groups[movingSolids].count == 0 || s.Kind == NoShape {
		return deepest, false
	}
	var near [usualCandidates]int32 // the search for triangles reuses the list
	box := s.Bounds().Grow(margin)
	for _, slot := range append(near[:0], v.bodiesNear(movingSolids, &box)...) {
		b, carried := &v.world.bodies[slot], *s
		if !v.includes(b) || !b.exists(since) || !b.mayPass(&box, since, v.at) {
			continue
		}
		carried.Center = b.poseAt(v.at).Apply(b.poseAt(since).Unapply(was))
		back := s.Center.Sub(carried.Center)
		path := sweptBox(carried.Center, back, s.HalfSize().Add(geom.V(margin, margin, margin)))
		tops := slices.DeleteFunc(v.oneWayTops(&path), func(t narrowphase.Tri) bool { return BodyID(t.Body) != b.id })
		var hit Hit
		if back.IsZero() || !v.sweepTops(tops, &carried, back, &hit, false) {
			continue
		}
		if depth := hit.Depth + geom.Mul(-hit.Normal.Dot(back), 1-hit.Fraction); depth > deepest.Depth {
			deepest, found = Contact{hit.Point, hit.Normal, depth, hit.Body, hit.Triangle, hit.Tag}, true
		}
	}
	return deepest, found
}
