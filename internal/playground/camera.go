package playground

import (
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// maxBoom, in cm, is as far back as the page's camera goes.
	maxBoom = 3000
	// pivotInset is how many radii under the top of the capsule the boom starts. Of another shape, that is the capsule inside it.
	pivotInset = 0.7
	// cameraRadius, in radii, is the room kept around the camera. It fits in the capsule at the pivot.
	cameraRadius = 0.6
	// The view tips to a new gravity by tipShare of what is left in each tick, but by at most maxTip degrees.
	tipShare, maxTip = 4.0 / tickRate, 180.0 / tickRate
	// lookAhead is how many ticks of turning are allowed for, as the page has turned
	// further by the time that it hears of a wall.
	lookAhead = 3
	// signRange, in cm, is beyond where the page has faded a place's name out.
	signRange = 3500
	// maxShadowDrop, in cm, is as far as a character's shadow falls.
	maxShadowDrop = 5000
)

// camera asks the level what the page needs to know to keep out of walls.
type camera struct {
	view world.View
	// Where it was when it was last asked.
	yaw, pitch float64
	pivot, eye geom.Vec3
}

// pivot is where the boom starts: so far over a character's centre, with so much room round it.
type pivot struct{ lift, radius float64 }

func pivotOf(s *mover.State) pivot {
	body := s.Capsule()
	shape := body.Shape()
	return pivot{shape.Extent(s.Up()) - pivotInset*body.Radius, cameraRadius * body.Radius}
}

// tipView returns the camera's axes after a tick. They are worked out here, and not on the page,
// so that the boom is swept where it is drawn.
func tipView(view, basis quat) quat {
	const arrived = 0.01 // degrees
	from, to := view.toGeom(), basis.toGeom()
	if left := from.AngleTo(to); left > arrived {
		return quatOf(from.Slerp(to, min(tipShare, maxTip/left)))
	}
	return basis
}

// boom returns how much of the wanted boom is clear behind a record's player.
func (c *camera) boom(w *world.World, m *tickRecord, wanted controls) float64 {
	c.view.Reset(w, m.shown.time)
	s, basis := &m.shown.State, m.frame.View.toGeom()
	start := pivotOf(s)
	sphere := world.Capsule{Center: s.Position().AddScaled(basis.Rotate(geom.Vec3{Z: 1}), start.lift), Radius: start.radius}
	turned, tipped := geom.WrapDegrees(wanted.Yaw-c.yaw), wanted.Pitch-c.pitch
	c.yaw, c.pitch = wanted.Yaw, wanted.Pitch
	free := wanted.Boom
	for _, ahead := range []float64{0, lookAhead} {
		back := direction(c.yaw+geom.Clamp(ahead*turned, -20, 20), c.pitch+geom.Clamp(ahead*tipped, -10, 10)).Neg()
		var hit world.Hit
		if s.Shape().Kind != world.NoShape && c.view.Sweep(sphere, basis.Rotate(back).Scale(free), &hit) {
			free *= hit.Fraction
		}
	}
	c.pivot, c.eye = sphere.Center, sphere.Center.AddScaled(basis.Rotate(direction(c.yaw, c.pitch)), -free)
	return round3(free)
}

// signs lists the places that the camera can see, beyond the player.
func (c *camera) signs(places []place) []int {
	seen := []int{}
	for i, p := range places {
		var hit world.Hit
		at := geom.FromMGL(p.Position)
		if at.Distance(c.pivot) < signRange && at.Sub(c.pivot).Dot(c.pivot.Sub(c.eye)) > 0 && !c.view.Ray(c.eye, at.Sub(c.eye), &hit) {
			seen = append(seen, i)
		}
	}
	return seen
}
