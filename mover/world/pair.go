package world

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world/internal/narrowphase"
)

// Sweep is [View.SweepShape] against one other shape. The hit has no Body, and its Face is its Normal.
func (s *Shape) Sweep(delta geom.Vec3, other *Shape, hit *Hit) bool {
	var sweep narrowphase.Sweep
	var target narrowphase.Shape
	if s.Kind != CapsuleShape || other.Kind != CapsuleShape {
		var prisms [2]narrowphase.Prism
		if !s.preparePrism(&sweep.Shape, &prisms[0]) || !other.preparePrism(&target, &prisms[1]) {
			return false
		}
		sweep.Prism, target.Prism = &prisms[0], &prisms[1]
	} else if !s.prepareCapsule(&sweep.Shape) || !other.prepareCapsule(&target) {
		return false
	}
	if !delta.Finite() {
		return false
	}
	sweep.Start(delta)
	if sweep.TestShape(&target); sweep.Found {
		writeHit(&sweep, hit)
	}
	return sweep.Found
}

// Overlap is [View.OverlapShape] against one other shape. The contact has no Body, and is the shortest way out.
// Each of the two gets the opposite of the other's normal. The exceptions are capsules whose axes
// coincide and shapes with one centre: these may get the same, so the caller must flip one.
func (s *Shape) Overlap(other *Shape) (Contact, bool) {
	var shape, target narrowphase.Shape
	if s.Kind != CapsuleShape || other.Kind != CapsuleShape {
		var prisms [2]narrowphase.Prism
		if !s.preparePrism(&shape, &prisms[0]) || !other.preparePrism(&target, &prisms[1]) {
			return Contact{}, false
		}
		shape.Prism, target.Prism = &prisms[0], &prisms[1]
	} else if !s.prepareCapsule(&shape) || !other.prepareCapsule(&target) {
		return Contact{}, false
	}
	near := target.Nearest(&shape, s.Center)
	depth := shape.Radius + target.Radius - near.Distance
	if depth <= narrowphase.Slop {
		return Contact{}, false
	}
	return Contact{Point: near.Point.AddScaled(near.Normal, target.Radius), Normal: near.Normal, Depth: depth}, true
}

// Ray is [View.Ray] against the shape alone. A ray that starts inside meets it at Fraction 0.
func (s *Shape) Ray(from, delta geom.Vec3, hit *Hit) bool {
	point := Shape{Center: from}
	if contact, inside := point.Overlap(s); inside && delta.Finite() {
		*hit = Hit{Point: from, Normal: contact.Normal, Face: contact.Normal}
		return true
	}
	return point.Sweep(delta, s, hit)
}
