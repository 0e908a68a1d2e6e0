package physics

import (
	"cmp"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/convex"
	"github.com/footwork-go/footwork/mover/world"
)

// A custom piece has no triangles, and answers only for capsules and rays. So a body feels for it
// with capsules along its edges.

// flush, in cm, is how far a point may be off a surface and still be part of it.
const flush = 0.1

// customCollider is the scratch space in which one body meets the custom pieces.
type customCollider struct {
	custom world.Custom
	slot   int32
	margin float64
	probes []convex.Probe
	near   []world.Contact
	sunk   []world.Contact // the surfaces that corners are under
	hit    world.Hit
}

func (*builtin) MeetsCustom() {}

func (e *builtin) collideCustom(slot int32) {
	const nearlyFlat = 0.999 // a cosine
	b, w, c := &e.bodies[slot], &e.work[slot], &e.customs
	solid := &b.spec.solid
	c.slot, c.margin, c.sunk = slot, e.leastMargin+w.stray+w.struck, c.sunk[:0]
	around := c.custom.Overlap(sphereAt(b.position, solid.Outer+c.margin))
	e.surfaces = e.surfaces[:0]
	e.mesh.Start(solid, c.margin)
	for _, near := range e.withoutSeams(around) { // a post under the middle of a face
		p := w.rotation.Unapply(near.Point.Sub(b.position))
		if out, height, found := solid.FaceAt(p); found {
			normal := w.rotation.Apply(out.Neg())
			if normal.Dot(near.Normal) > nearlyFlat {
				normal = near.Normal
			}
			e.addCustomPoint(near.Point.AddScaled(normal, height), normal, height, near.Body, near.Tag)
		}
	}
	e.feelCorners()
	c.probes = solid.Probes(c.probes[:0])
	for _, p := range c.probes {
		along := w.rotation.Apply(p.To.Sub(p.From))
		e.feel(world.Capsule{
			Center: b.position.Add(w.rotation.Apply(p.From.Lerp(p.To, 0.5))), Up: cmp.Or(along.Unit(), geom.Vec3{Z: 1}),
			Radius: p.Radius, HalfHeight: p.Radius + geom.Mul(along.Len(), 0.5),
		})
	}
	e.addLevelContacts(slot)
}

// feelCorners adds the corners, which the probes round off, and notes those that have sunk in.
func (e *builtin) feelCorners() {
	c := &e.customs
	b, w := &e.bodies[c.slot], &e.work[c.slot]
	for _, corner := range b.spec.solid.Corners() {
		arm := w.rotation.Apply(corner)
		if !c.custom.Ray(b.position, arm.AddScaled(arm.Unit(), c.margin), &c.hit) {
			continue
		}
		gap := c.hit.Normal.Dot(b.position.Add(arm).Sub(c.hit.Point))
		if e.addCustomPoint(b.position.Add(arm), c.hit.Normal, gap, c.hit.Body, c.hit.Tag); gap < -flush {
			c.sunk = append(c.sunk, world.Contact{Point: c.hit.Point, Normal: c.hit.Normal})
		}
	}
}

func sphereAt(center geom.Vec3, radius float64) world.Capsule {
	return world.Capsule{Center: center, Up: geom.Vec3{Z: 1}, Radius: radius, HalfHeight: radius}
}

// feel adds what is near a probe, and the first thing in its way.
func (e *builtin) feel(probe world.Capsule) {
	c := &e.customs
	touching, travel := e.withoutSeams(c.custom.Overlap(grown(probe, c.margin))), e.work[c.slot].travel
	for _, near := range touching {
		gap := c.margin - near.Depth
		e.addCustomPoint(near.Point.AddScaled(near.Normal, gap), near.Normal, gap, near.Body, near.Tag)
	}
	if len(touching) == 0 { // a game may answer only sweeps and rays
		e.feelAhead(probe, e.config.Gravity.Unit().Scale(c.margin), true)
		e.feelAhead(probe, travel.AddScaled(travel.Unit(), c.margin), true)
	} else if travel.Len() > contactMargin {
		e.feelAhead(probe, travel, false)
	}
}

// feelAhead adds the first thing on a way, or if fromInside is true, one that the probe starts in.
func (e *builtin) feelAhead(probe world.Capsule, way geom.Vec3, fromInside bool) {
	// A thinner probe passes over the floor that the body slides on.
	c, thinner := &e.customs, min(geom.Mul(probe.Radius, 0.5), contactMargin)
	way = way.AddScaled(way.Unit(), thinner)
	if !way.IsZero() && c.custom.Sweep(grown(probe, -thinner), way, &c.hit) && (fromInside || c.hit.Fraction > 0) && !hidden(c.hit.Point, c.hit.Normal, c.sunk) {
		n := c.hit.Normal
		gap := -n.Dot(way.Scale(c.hit.Fraction)) - thinner - c.hit.Depth
		e.addCustomPoint(c.hit.Point.AddScaled(way, -c.hit.Fraction).AddScaled(n, -thinner-c.hit.Depth), n, gap, c.hit.Body, c.hit.Tag)
	}
}

func grown(c world.Capsule, by float64) world.Capsule {
	c.Radius, c.HalfHeight = c.Radius+by, c.HalfHeight+by
	return c
}

// withoutSeams drops the contacts that the planes of deeper ones hide. The rest last until the next call.
func (e *builtin) withoutSeams(contacts []world.Contact) []world.Contact {
	c := &e.customs
	slices.SortStableFunc(contacts, func(a, b world.Contact) int { return cmp.Compare(b.Depth, a.Depth) })
	c.near = c.near[:0]
	for _, next := range contacts {
		if !hidden(next.Point, next.Normal, c.near) && !hidden(next.Point, next.Normal, c.sunk) {
			c.near = append(c.near, next)
		}
	}
	return c.near
}

// hidden reports whether a touch is behind the plane of one of some contacts, or on a seam in it.
func hidden(point, normal geom.Vec3, by []world.Contact) bool {
	const parallel = 0.99999 // a cosine
	return slices.ContainsFunc(by, func(c world.Contact) bool {
		height := c.Normal.Dot(point.Sub(c.Point))
		return height < -flush || height < flush && c.Normal.Dot(normal) < parallel
	})
}

// addCustomPoint adds a point of the body, in the world, unless it would be pushed away from the body's centre.
func (e *builtin) addCustomPoint(on, normal geom.Vec3, gap float64, piece world.BodyID, tag world.Tag) {
	slot := e.customs.slot
	r, arm := &e.work[slot].rotation, on.Sub(e.bodies[slot].position)
	if normal = normal.Unit(); normal.Dot(arm) < 0 {
		index := e.surfaceOf(&world.Face{Body: piece, Tag: tag}, slot)
		e.mesh.AddPoint(r.Unapply(arm), r.Unapply(normal), gap, e.surfaces[index].motion, index)
	}
}

// keepOutOfCustom is keepOutOfLevel for custom pieces.
func (e *builtin) keepOutOfCustom(b *bodyState, from geom.Vec3, clearance float64) {
	c := &e.customs
	if way := b.position.Sub(from); c.custom.Ray(from, way, &c.hit) && c.hit.Normal.Dot(way) < 0 {
		n := c.hit.Normal.Unit()
		b.position = from.AddScaled(way, max(0, c.hit.Fraction+clearance/n.Dot(way)))
		b.velocity = b.velocity.AddScaled(n, max(0, -b.velocity.Dot(n)))
	}
}
