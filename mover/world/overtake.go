package world

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

// Overtaken finds a moving solid that has run into a shape since an earlier time, when its centre was at was.
// Moving the shape by the contact's Depth along its Normal keeps it in front, even of a thin solid that has
// gone right past. Of several, it returns the deepest. Those that came on by no more than least are left out.
func (v *View) Overtaken(s *Shape, was geom.Vec3, since Time, least float64) (deepest Contact, found bool) {
	if v.world == nil || v.world.groups[movingSolids].count == 0 {
		return deepest, false
	}
	var shape narrowphase.Shape
	if !s.prepare(&shape, &v.prism) {
		return deepest, false
	}
	box := boxAround(s.Center, halfSize(&shape, margin))
	for _, slot := range v.movingBodiesNear(&box) {
		if b := &v.world.bodies[slot]; v.includes(b) && b.exists(since) && b.mayPass(&box, since, v.at) {
			if contact := v.overtakenBy(b, shape, was, since, least); contact.Depth > deepest.Depth {
				deepest, found = contact, true
			}
		}
	}
	return deepest, found
}

// overtakenBy sees the motion as the body does: the shape starts out carried along, and goes back to where it is.
func (v *View) overtakenBy(b *body, shape narrowphase.Shape, was geom.Vec3, since Time, least float64) Contact {
	start := *v.poseOf(b, since)
	pose := v.poseOf(b, v.at)
	carried := pose.Apply(start.Unapply(was))
	if b.IsBody() { // it may turn so far that the arc of the shape's centre says nothing
		carried = was.Add(pose.Position.Sub(start.Position))
	}
	back := shape.Center.Sub(carried)
	if back.Len() <= least {
		return Contact{}
	}
	s := narrowphase.Sweep{Shape: shape}
	s.Center = carried
	s.Start(back)
	path := sweptBox(carried, back, halfSize(&shape, margin))
	v.tris = v.appendPosedTriangles(b, v.tris[:0], &path)
	for again := true; again; again = s.Retry() {
		for i := range v.tris {
			s.TestTriangle(&v.tris[i])
		}
	}
	if !s.Found {
		return Contact{}
	}
	depth := s.Depth + geom.Mul(-s.Normal.Dot(back), 1-s.Fraction)
	return Contact{s.Point, s.Normal, depth, BodyID(s.Body), s.Index, Tag(s.Tag)}
}
