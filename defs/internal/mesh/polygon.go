package mesh

import (
	"errors"
	"math"

	"github.com/footwork-go/footwork/mover/geom"
)

// maxClipSteps caps the corner tests spent on one file's concave faces, since
// they grow with the square of a face's size. It allows one of some 5,000 corners.
const maxClipSteps = 60_000_000

// A earClipper cuts faces into triangles by clipping ears.
type earClipper struct {
	ring  []ringCorner
	steps int
}

// A ringCorner is a corner of a face laid flat, counter-clockwise.
type ringCorner struct {
	x, y       float64
	prev, next int
}

// triangulate appends len(face)-2 triangles, wound as the face is.
func (c *earClipper) triangulate(out []geom.Triangle, face []geom.Vec3) ([]geom.Triangle, error) {
	if len(face) == 3 {
		return append(out, geom.Triangle(face)), nil
	}
	c.project(face)
	convex := c.isConvex()
	at := 1
	for left := len(face); left > 2; left-- {
		if !convex && left > 3 {
			if at = c.findEar(at, left); c.steps > maxClipSteps {
				return nil, errors.New("the file's concave faces have too many corners; triangulate them when exporting")
			}
		}
		prev, next := c.ring[at].prev, c.ring[at].next
		out = append(out, geom.Triangle{face[prev], face[at], face[next]})
		c.ring[prev].next, c.ring[next].prev = next, prev
		at = next
	}
	return out, nil
}

// project views the face along the axis that shows most of it.
func (c *earClipper) project(face []geom.Vec3) {
	var normal geom.Vec3
	for i := 2; i < len(face); i++ {
		normal = normal.Add(face[i-1].Sub(face[0]).Cross(face[i].Sub(face[0])))
	}
	nx, ny, nz := math.Abs(normal.X), math.Abs(normal.Y), math.Abs(normal.Z)
	c.ring = c.ring[:0]
	for i, p := range face {
		x, y, facing := p.X, p.Y, normal.Z
		if nx > ny && nx > nz {
			x, y, facing = p.Y, p.Z, normal.X
		} else if ny > nz {
			x, y, facing = p.Z, p.X, normal.Y
		}
		if facing < 0 {
			x, y = y, x
		}
		c.ring = append(c.ring, ringCorner{x, y, (i + len(face) - 1) % len(face), (i + 1) % len(face)})
	}
}

// turn is positive where a, b, c turn left.
func turn(a, b, c ringCorner) float64 {
	return float64((b.x-a.x)*(c.y-a.y)) - float64((b.y-a.y)*(c.x-a.x))
}

func (c *earClipper) turnAt(i int) float64 {
	return turn(c.ring[c.ring[i].prev], c.ring[i], c.ring[c.ring[i].next])
}

// isConvex is strict: a repeated corner makes no turn, and may hide a dent.
func (c *earClipper) isConvex() bool {
	for i := range c.ring {
		if c.turnAt(i) <= 0 {
			return false
		}
	}
	return true
}

// findEar returns a corner that can be cut off. A face that crosses itself or
// has no area may have none; then the flattest corner goes, which adds least.
func (c *earClipper) findEar(at, left int) int {
	flattest := at
	for range left {
		if c.steps++; c.isEar(at) || c.steps > maxClipSteps {
			return at
		}
		if math.Abs(c.turnAt(at)) < math.Abs(c.turnAt(flattest)) {
			flattest = at
		}
		at = c.ring[at].next
	}
	return flattest
}

func (c *earClipper) isEar(i int) bool {
	if bend := c.turnAt(i); bend <= 0 {
		return bend == 0 // cutting off no area is always safe
	}
	tip := c.ring[i]
	a, b := c.ring[tip.prev], c.ring[tip.next]
	for j := b.next; j != tip.prev; j = c.ring[j].next {
		c.steps++
		p := c.ring[j]
		// A face with a hole visits the ends of the bridge to it twice.
		if p.samePlace(a) || p.samePlace(tip) || p.samePlace(b) {
			continue
		}
		if turn(a, tip, p) >= 0 && turn(tip, b, p) >= 0 && turn(b, a, p) >= 0 {
			return false
		}
	}
	return true
}

func (p ringCorner) samePlace(q ringCorner) bool { return p.x == q.x && p.y == q.y }
