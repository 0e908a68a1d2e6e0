// Package avoid chooses velocities that keep discs apart, by optimal reciprocal
// collision avoidance (van den Berg, Guy, Lin and Manocha, 2011).
//
// Each neighbour or wall becomes a [Limit] on velocity, and [Choose] finds the
// allowed velocity nearest the wanted one.
package avoid

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/flat"
)

// A Limit allows the velocities whose part along the unit Normal is at least Least.
type Limit struct {
	Normal flat.Vec
	Least  float64
}

// An Encounter is a neighbour, as one disc sees it.
type Encounter struct {
	Offset  flat.Vec // to the neighbour; not zero
	Closing flat.Vec // own velocity less the neighbour's
	Radius  float64  // the two radii together
}

// Escape returns the direction and size of the least change in closing velocity
// that passes a neighbour who would be hit within horizon seconds, or ends an overlap
// within recovery seconds. The size is negative if there is room to spare. It never
// merely brakes, which would bring a head-on pair to a stop face to face.
func (e Encounter) Escape(horizon, recovery float64) (normal flat.Vec, size float64) {
	distanceSq := e.Offset.LenSq()
	tangentSq := distanceSq - geom.Mul(e.Radius, e.Radius)
	if tangentSq <= 0 {
		return e.Offset.Unit().Scale(-1), (e.Radius-math.Sqrt(distanceSq))/recovery + e.Closing.Dot(e.Offset.Unit())
	}
	// The velocities that collide form a cone, whose tip is rounded off by the
	// disc of those that touch just at the horizon.
	fromDisc := e.Closing.Sub(e.Offset.Scale(1 / horizon))
	if ahead := fromDisc.Dot(e.Offset); ahead < 0 && ahead*ahead > e.Radius*e.Radius*fromDisc.LenSq() {
		if size = e.Radius/horizon - fromDisc.Len(); size <= 0 {
			return fromDisc.Unit(), size
		}
	}
	outward := e.Offset.Left()
	if e.Offset.Cross(fromDisc) <= 0 { // a tie passes on the right
		outward = outward.Scale(-1)
	}
	normal = outward.Scale(math.Sqrt(tangentSq)).Sub(e.Offset.Scale(e.Radius)).Unit()
	return normal, -e.Closing.Dot(normal)
}

// easeSteps halves the search for how far limits must give, to 1/256 of the range.
const easeSteps = 8

// Choose returns the velocity nearest want, no faster than top, within all limits.
// If there is none, those after the first firm ones give way, evenly and as
// little as they can. Firm limits must allow standing still.
func Choose(limits []Limit, firm int, want flat.Vec, top float64) flat.Vec {
	if v, ok := (problem{limits, firm, 0, want, top}).solve(); ok {
		return v
	}
	var best flat.Vec
	tooLittle, enough := 0.0, 0.0
	for _, l := range limits[firm:] {
		enough = max(enough, l.Least)
	}
	for range easeSteps {
		ease := geom.Lerp(tooLittle, enough, 0.5)
		if v, ok := (problem{limits, firm, ease, want, top}).solve(); ok {
			best, enough = v, ease
		} else {
			tooLittle = ease
		}
	}
	return best
}

type problem struct {
	limits []Limit
	firm   int
	ease   float64 // cm/s by which the other limits give
	want   flat.Vec
	top    float64
}

func (p *problem) least(i int) float64 {
	if i < p.firm {
		return p.limits[i].Least
	}
	return p.limits[i].Least - p.ease
}

// solve takes the limits in turn. When the best velocity so far breaks one,
// the new best lies on that limit's edge.
func (p problem) solve() (v flat.Vec, ok bool) {
	v = p.want
	for i := range p.limits {
		if v.Dot(p.limits[i].Normal) < p.least(i) {
			if v, ok = p.bestOnEdge(i); !ok {
				return v, false
			}
		}
	}
	return v, true
}

func (p *problem) bestOnEdge(i int) (flat.Vec, bool) {
	const parallel = 1e-9 // sine of the angle between two edges
	least := p.least(i)
	reachSq := geom.Mul(p.top, p.top) - geom.Mul(least, least)
	if reachSq < 0 {
		return flat.Vec{}, false
	}
	foot, along := p.limits[i].Normal.Scale(least), p.limits[i].Normal.Left()
	high := math.Sqrt(reachSq)
	low := -high
	for j, other := range p.limits[:i] {
		lack, gain := p.least(j)-foot.Dot(other.Normal), along.Dot(other.Normal)
		switch {
		case gain > parallel:
			low = max(low, lack/gain)
		case gain < -parallel:
			high = min(high, lack/gain)
		case lack > parallel:
			return flat.Vec{}, false
		}
	}
	return foot.Add(along.Scale(geom.Clamp(p.want.Dot(along), low, high))), low <= high
}
