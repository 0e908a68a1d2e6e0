// Package orca chooses velocities that keep discs apart, by optimal reciprocal
// collision avoidance (van den Berg, Guy, Lin and Manocha, 2011).
//
// Each neighbour or wall becomes a [Constraint] on velocity, and [Solve] finds the
// allowed velocity nearest the wanted one.
package orca

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

// A Constraint allows the velocities whose part along the unit Normal is at least Offset.
type Constraint struct {
	Normal vec2.Vec
	Offset float64
}

// An Obstacle is a neighbour, as one disc sees it.
type Obstacle struct {
	Offset  vec2.Vec // to the neighbour; not zero
	Closing vec2.Vec // own velocity less the neighbour's
	Radius  float64  // the two radii together
}

// Avoidance returns the direction and size of the least change in closing velocity
// that passes a neighbour who would be hit within horizon seconds, or ends an overlap
// within recovery seconds. The size is negative if there is room to spare. It never
// merely brakes, which would bring a head-on pair to a stop face to face.
func (e Obstacle) Avoidance(horizon, recovery float64) (normal vec2.Vec, size float64) {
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

// relaxSteps halves the search for how far constraints must give, to 1/256 of the range.
const relaxSteps = 8

// Solve returns the velocity nearest preferred, no faster than maxSpeed, within all constraints.
// If there is none, those after the first hard ones give way, evenly and as
// little as they can. Hard constraints must allow standing still.
func Solve(constraints []Constraint, hard int, preferred vec2.Vec, maxSpeed float64) vec2.Vec {
	if v, ok := (problem{constraints, hard, 0, preferred, maxSpeed}).solve(); ok {
		return v
	}
	var best vec2.Vec
	tooLittle, enough := 0.0, 0.0
	for _, l := range constraints[hard:] {
		enough = max(enough, l.Offset)
	}
	for range relaxSteps {
		slack := geom.Lerp(tooLittle, enough, 0.5)
		if v, ok := (problem{constraints, hard, slack, preferred, maxSpeed}).solve(); ok {
			best, enough = v, slack
		} else {
			tooLittle = slack
		}
	}
	return best
}

type problem struct {
	constraints []Constraint
	hard        int
	slack       float64 // cm/s by which the other constraints give
	preferred   vec2.Vec
	maxSpeed    float64
}

func (p *problem) offset(i int) float64 {
	if i < p.hard {
		return p.constraints[i].Offset
	}
	return p.constraints[i].Offset - p.slack
}

// solve takes the constraints in turn. When the best velocity so far breaks one,
// the new best lies on that constraint's edge.
func (p problem) solve() (v vec2.Vec, ok bool) {
	v = p.preferred
	for i := range p.constraints {
		if v.Dot(p.constraints[i].Normal) < p.offset(i) {
			if v, ok = p.bestOnEdge(i); !ok {
				return v, false
			}
		}
	}
	return v, true
}

func (p *problem) bestOnEdge(i int) (vec2.Vec, bool) {
	const parallel = 1e-9 // sine of the angle between two edges
	least := p.offset(i)
	reachSq := geom.Mul(p.maxSpeed, p.maxSpeed) - geom.Mul(least, least)
	if reachSq < 0 {
		return vec2.Vec{}, false
	}
	foot, along := p.constraints[i].Normal.Scale(least), p.constraints[i].Normal.Left()
	high := math.Sqrt(reachSq)
	low := -high
	for j, other := range p.constraints[:i] {
		lack, gain := p.offset(j)-foot.Dot(other.Normal), along.Dot(other.Normal)
		switch {
		case gain > parallel:
			low = max(low, lack/gain)
		case gain < -parallel:
			high = min(high, lack/gain)
		case lack > parallel:
			return vec2.Vec{}, false
		}
	}
	return foot.Add(along.Scale(geom.Clamp(p.preferred.Dot(along), low, high))), low <= high
}
