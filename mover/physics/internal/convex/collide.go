package convex

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/physics/internal/mat3"
)

// maxAdvances bounds the stages in which a fast shape is brought up to another. If they
// do not get it there, it is passing by, and has no contact.
const maxAdvances = 8

// Collider finds manifolds. It works in the space of shape A, and holds only scratch space.
type Collider struct {
	a       *Shape
	b       Shape // in A's space
	found   Manifold
	onFaceB bool // the normal is that of a face of B

	polygon, clipped []geom.Vec3
}

// Collide returns where a meets b, whose rotation and position are given in a's space, or nil.
// During the step a moves by motion as seen from b, give or take margin. The result lasts until the next call.
func (c *Collider) Collide(a, b *Shape, rotation *mat3.M, position, motion geom.Vec3, margin float64) *Manifold {
	c.a = a
	c.place(b, rotation, position)
	if !c.advance(motion, margin) {
		return nil
	}
	if c.found.trim(motion, margin); len(c.found.Points) == 0 {
		return nil
	}
	c.found.reduce()
	return &c.found
}

func (c *Collider) place(s *Shape, rotation *mat3.M, position geom.Vec3) {
	b := &c.b
	b.radius, b.faces, b.edges, b.isBox, b.half, b.center = s.radius, s.faces, s.edges, s.isBox, s.half, position
	b.vertices, b.normals = b.vertices[:0], b.normals[:0]
	if s.isBox {
		x, y, z := geom.V(rotation.X.X, rotation.Y.X, rotation.Z.X), geom.V(rotation.X.Y, rotation.Y.Y, rotation.Z.Y), geom.V(rotation.X.Z, rotation.Y.Z, rotation.Z.Z)
		b.normals = append(b.normals, x, y, z, x.Neg(), y.Neg(), z.Neg())
		x, y, z = x.Scale(s.half.X), y.Scale(s.half.Y), z.Scale(s.half.Z)
		low, high, sum, difference := position.Sub(z), position.Add(z), x.Add(y), x.Sub(y)
		b.vertices = append(b.vertices, low.Sub(sum), low.Add(difference), low.Sub(difference), low.Add(sum),
			high.Sub(sum), high.Add(difference), high.Sub(difference), high.Add(sum))
		return
	}
	for _, v := range s.vertices {
		b.vertices = append(b.vertices, rotation.Apply(v).Add(position))
	}
	for _, n := range s.normals {
		b.normals = append(b.normals, rotation.Apply(n))
	}
}

// advance finds the manifold at the moment when the shapes come near. Taken at the start of the
// step, its normal would deflect a fast shape from a corner that it is going to miss.
func (c *Collider) advance(motion geom.Vec3, margin float64) bool {
	done := 0.0
	for range maxAdvances {
		c.found.Points, c.onFaceB = c.found.Points[:0], false
		gap := c.touch(margin)
		if gap <= margin {
			c.retreat(motion.Scale(done))
			return len(c.found.Points) > 0
		}
		closing := -motion.Dot(c.found.Normal)
		if gap-margin >= closing*(1-done) {
			return false
		}
		share := min(gap/closing, 1-done)
		c.shiftB(motion.Scale(-share))
		done += share
	}
	return false
}

func (c *Collider) shiftB(by geom.Vec3) {
	c.b.center = c.b.center.Add(by)
	for i, v := range c.b.vertices {
		c.b.vertices[i] = v.Add(by)
	}
}

// retreat takes points that were found after A had moved back to the start of the step.
func (c *Collider) retreat(moved geom.Vec3) {
	if moved.IsZero() {
		return
	}
	for i := range c.found.Points {
		p := &c.found.Points[i]
		p.OnB, p.Gap = p.OnB.Add(moved), p.Gap-moved.Dot(c.found.Normal)
	}
}

// touch sets the normal and returns the gap along it. If that is within margin it finds the points too.
func (c *Collider) touch(margin float64) (gap float64) {
	switch a, b := c.a, &c.b; {
	case a.isRound() && b.isRound():
		return c.touchCapsules()
	case a.isRound():
		return c.touchCapsule(a, b, margin)
	case b.isRound():
		gap = c.touchCapsule(b, a, margin)
		c.swap()
		return gap
	}
	return c.touchPolyhedra(margin)
}

// swap mends a manifold that was found with the shapes the other way round.
func (c *Collider) swap() {
	c.found.Normal, c.onFaceB = c.found.Normal.Neg(), false
	for i := range c.found.Points {
		p := &c.found.Points[i]
		p.OnA, p.OnB = p.OnB, p.OnA
	}
}
