package motion

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// A step is taken only if there is a foothold on it, so that a moulding on a wall is not
// climbed. A round shape must be able to come within footholdReach radii of the edge,
// where the normal of its touch has an upward part of more than footholdUp. A flat one must
// get further over it than [trimDepth].
const (
	footholdReach = 0.68
	footholdUp    = 0.64
)

// stepAttempt is an attempt to get onto something that has stopped a level move.
type stepAttempt struct {
	t      *mover.Tick
	from   geom.Vec3 // where the character was stopped
	inward geom.Vec3 // level, towards the obstacle
	near   float64   // how far the touch is from where the underside starts to curve
	limit  float64   // the height over the feet of the tallest step
	low    bool      // the touch is itself a foothold
	top    float64   // the height over the feet of the foothold
}

// isLoose reports whether something is a rigid body so small and light that it is pushed along, and not stepped on.
func isLoose(t *mover.Tick, body world.BodyID) bool {
	const light = 0.1 // of the character's mass
	s, mass := t.Settings(), t.World().MassOf(body)
	if mass == 0 || mass > light*s.Mass || !s.EnablePhysicsInteraction && !s.PhysicsDriven {
		return false
	}
	size := t.World().BoundsAt(body, t.End()).Size()
	return max(size.X, size.Y, size.Z) < 2*t.State().Radius()
}

// stepUp carries the character up, along some of a level delta and down again. Base is
// the height over its feet of the floor that it comes from. It returns the share of
// delta that it covered and the new base; a share of zero means that nothing changed.
//
// It looks ahead to decide but travels no further than delta, so a slow character
// climbs what a fast one does, over several ticks.
func stepUp(t *mover.Tick, delta geom.Vec3, hit *world.Hit, base float64) (share, newBase float64) {
	up := t.Up()
	s := stepAttempt{t: t, from: t.Position(), top: heightOf(t, hit.Point), limit: base + t.Settings().MaxStepHeight + sameHeight}
	if other, isCharacter := t.Other(hit.Body); isCharacter && !isDeck(t, &other, s.limit) || s.top > s.limit || !t.Surface(hit.Tag).Steppable || isLoose(t, hit.Body) {
		return 0, base
	}
	s.inward, s.low = hit.Normal.Flatten(up).Neg().Unit(), t.Walkable(hit.Normal, hit.Tag)
	eye := t.State().Feet().AddScaled(up, s.limit+skin(t)) // just above the tallest step
	if s.near = hit.Point.Sub(s.from).Dot(s.inward); !isUpright(t) {
		s.near = max(geom.Mul(roundness(t), -hit.Normal.Dot(s.inward)), skin(t))
		eye = hit.Point.AddScaled(s.inward, -s.near).AddScaled(up, s.limit+skin(t)-s.top)
	}
	far := s.near + s.faceSetback(hit.Face)
	if delta.Dot(s.inward) <= 0 || !s.low && s.isTooTall(eye, far) {
		return 0, base
	}
	riser := isFlat(t) && math.Abs(hit.Normal.Dot(up)) < wallNormalUp && s.measureTop(eye)
	// Rising no more than is needed gets the character under a lintel.
	tries := [...]struct{ rise, edge float64 }{{s.top, s.near}, {s.limit, far}}
	if hit.Normal == hit.Face && !riser {
		tries[0], tries[1].rise = tries[1], geom.Lerp(s.top, s.limit, 0.5)
	}
	for _, try := range tries {
		if share = s.tryRise(delta, try.rise, try.edge); share > 0 {
			return share, s.top - t.Position().Sub(s.from).Dot(up)
		}
		t.Place(s.from)
	}
	return 0, base
}

// isDeck reports whether another character may be stepped onto: it is immovable, or it has a
// flat top that is no higher than the limit and is wider than this character.
func isDeck(t *mover.Tick, other *mover.Proxy, limit float64) bool {
	deck, own, up := &other.Shape, t.State().Shape(), t.Up()
	return other.Immovable() || deck.Kind != world.CapsuleShape && min(deck.Half.X, deck.Half.Y) > max(own.Half.X, own.Half.Y) &&
		heightOf(t, deck.Center)+deck.Extent(up) <= limit
}

// faceSetback returns how far a steep face would lean away between the touch and the limit.
func (s *stepAttempt) faceSetback(face geom.Vec3) float64 {
	const flattest = 0.2 // level part of the normal; it bounds the look ahead
	across := -face.Dot(s.inward)
	if across < flattest {
		return 0
	}
	return (s.limit - s.top) * max(face.Dot(s.t.Up()), 0) / across
}

// isTooTall spares most walls the sweeps, with one ray just above the tallest step.
func (s *stepAttempt) isTooTall(eye geom.Vec3, far float64) bool {
	const beyond = 1 // cm
	var hit world.Hit
	return s.t.Level().Ray(eye, s.inward.Scale(far+beyond), &hit)
}

// measureTop looks down on the step from over its edge, since a flat side may touch a riser at any height.
func (s *stepAttempt) measureTop(eye geom.Vec3) bool {
	var hit world.Hit
	t, depth := s.t, s.limit+skin(s.t)-s.top
	if !t.Level().Ray(eye.AddScaled(s.inward, s.near+skin(t)), t.Up().Scale(-depth-skin(t)), &hit) {
		return false
	}
	s.top = geom.Clamp(heightOf(t, hit.Point), s.top, s.limit)
	return true
}

// tryRise tries the step with the feet raised to a height, for an edge that is so far from
// the axis. It returns the share of delta that it covered.
func (s *stepAttempt) tryRise(delta geom.Vec3, rise, edge float64) float64 {
	const leastLook = 0.1 // radii
	t, up, radius := s.t, s.t.Up(), s.t.State().Radius()
	slideVertical(t, max(rise, 0)+2*skin(t))
	raised, look := t.Position(), max(edge, leastLook*radius)
	if !s.low {
		look = max(edge-geom.Mul(footholdReach, radius), leastLook*radius)
		if isFlat(t) {
			look = edge + 2*trimDepth(t)
		}
		if slideHorizontal(t, s.inward.Scale(look)); !s.findFoothold() {
			return 0
		}
		t.Place(raised)
	}
	share := min(look/delta.Dot(s.inward), 1)
	delta = delta.Scale(share)
	if share *= s.moveAcross(delta); share == 0 {
		return 0
	}
	if gained := t.Position().Sub(s.from); gained.Dot(delta) < 0 || gained.Dot(s.inward) < -skin(t) {
		return 0 // an overhang has pushed it back on the way up
	}
	var hit world.Hit
	drop := raised.Sub(s.from).Dot(up)
	if reach := drop + restGap(t); t.SweepFrom(t.Position(), up.Scale(-reach), &hit) {
		drop = max(geom.Mul(hit.Fraction, reach)-restGap(t), 0)
	}
	t.Place(t.Position().AddScaled(up, -drop))
	if gained := t.Position().Sub(s.from); gained.Dot(up) < skin(t) && gained.Flatten(up).Len() > delta.Len()+skin(t) {
		return 0 // an overhang has only pushed it aside
	}
	return share
}

// moveAcross moves the raised character on by a level delta, and returns the share of it that
// this spent: up to whatever stops it or, if something does at once, all of it in a slide.
// It is zero if the slide leads no further over the step.
func (s *stepAttempt) moveAcross(delta geom.Vec3) float64 {
	const leastGain = 0.01 // of the way in
	var hit world.Hit
	t, from := s.t, s.t.Position()
	share, blocked := t.Move(delta, &hit)
	if !blocked || share*delta.Len() > skin(t) {
		return share
	}
	slideHorizontal(t, delta.Scale(1-share))
	if t.Position().Sub(from).Dot(s.inward) < leastGain*delta.Dot(s.inward) {
		return 0
	}
	return 1
}

// findFoothold reports whether the raised character would come to rest on the step.
func (s *stepAttempt) findFoothold() bool {
	var hit world.Hit
	t, up, shape := s.t, s.t.Up(), s.t.State().Shape()
	raised := shape.Center.Sub(s.from).Dot(up)
	if raised <= 0 || isFlat(t) && shape.Center.Sub(s.from).Dot(s.inward) < trimDepth(t) || !t.SweepShape(&shape, up.Scale(-raised), &hit) {
		return false
	}
	followTouch(t, &hit)
	accept := func(at geom.Vec3) bool {
		slidBack := at.Sub(s.from).Dot(s.inward) < skin(t) // to the floor that it came from
		return !slidBack && heightOf(t, hit.Point)+raised <= s.limit && t.Surface(hit.Tag).Steppable
	}
	drop := geom.Mul(hit.Fraction, raised)
	touch := shape.Center.AddScaled(up, -drop)
	found := canSupport(t, &hit, footholdUp) && accept(touch) || slideDown(t, touch, &hit, raised-drop, footholdUp, accept)
	if !found {
		return false
	}
	s.top = heightOf(t, hit.Point) + raised
	return true
}
