package nav

import (
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

// Nobody avoids anyone while crossing a link, so agents take turns.

// isTaken reports whether another character is in the run-up to a link, is crossing close by, or is about to cross its way.
func (c *Crowd) isTaken(b *body, l *link) bool {
	takeoff := vec2.Of(l.maneuver.takeoff)
	for cell := range c.index.cells(around(b.at).with(takeoff).grow(b.radius + c.maxRadius + approachDistance)) {
		for _, i := range c.index.in(cell) {
			other := &c.bodies[i]
			if other == b || !b.avoids(other) || other.feet >= b.feet+geom.Mul(b.height, 1.5) || b.feet >= other.feet+other.height {
				continue
			}
			ahead := other.at.Sub(b.at).Dot(l.maneuver.heading) > 0
			crosses := other.agent != nil && other.agent.crossing.active
			if aside := distanceTo(b.at, takeoff, other.at); ahead && aside < b.radius+other.radius || crosses && aside < 2*b.clearance(other) {
				return true
			}
		}
	}
	return slices.ContainsFunc(c.bodies, func(other body) bool {
		return other.agent != nil && other.agent.crossing.active && b.avoids(&other) && b.wouldMeet(l, &other)
	})
}

// wouldMeet reports whether the way over a link comes near what is left of another's, which leads elsewhere.
func (b *body) wouldMeet(l *link, other *body) bool {
	const sameWay = 0.9 // cosine
	theirs := other.agent.crossing.link
	if l.maneuver.heading.Dot(theirs.maneuver.heading) > sameWay ||
		min(b.feet, l.To.Z) > max(other.feet, theirs.To.Z)+2*other.height || min(other.feet, theirs.To.Z) > max(b.feet, l.To.Z)+2*b.height {
		return false
	}
	p, q, r, s := b.at, vec2.Of(l.To), other.at, vec2.Of(theirs.To)
	straddles := func(a, b, c, d vec2.Vec) bool {
		return (vec2.SignedArea2(a, b, c) < 0) != (vec2.SignedArea2(a, b, d) < 0)
	}
	return straddles(p, q, r, s) && straddles(r, s, p, q) ||
		min(distanceTo(p, q, r), distanceTo(p, q, s), distanceTo(r, s, p), distanceTo(r, s, q)) < geom.Mul(pushRange, b.clearance(other))
}

// distanceTo returns how far p is from the line between a and b.
func distanceTo(a, b, p vec2.Vec) float64 { return vec2.Nearest(a, b, p).Sub(p).Len() }

// bystanders returns the characters that stand where a link lands, with their sticks let go.
func (c *Crowd) bystanders(b *body, l *link) (near []mover.Character) {
	end := vec2.Of(l.To)
	for i := range c.bodies {
		other := &c.bodies[i]
		if other == b || other.at.Sub(end).Len() > 2*b.clearance(other) || other.feet > l.To.Z+b.height || l.To.Z > other.feet+other.height {
			continue
		}
		if who := c.sim.Character(other.id); who.Grounded() && len(near) < maxNeighbors {
			near = append(near, mover.Character{ID: other.id, Set: who.Set(), State: *who.State()})
		}
	}
	return near
}
