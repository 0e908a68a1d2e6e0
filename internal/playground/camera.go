package playground

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

const (
	// maxBoom, in cm, is as far back as the page's camera goes.
	maxBoom = 3000
	// pivotInset is how many radii under the top of the capsule the boom starts, as in camera.js.
	pivotInset = 0.7
	// cameraRadius, in radii, is the room kept around the camera. It fits in the capsule at the pivot.
	cameraRadius = 0.6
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

// boom returns how much of the wanted boom is clear behind a record's player.
func (c *camera) boom(w *world.World, m *tickRecord, wanted controls) float64 {
	c.view.Reset(w, m.shown.time)
	body, basis := m.shown.State.Capsule(), basisOf(&m.shown.State)
	sphere := world.Capsule{Center: body.Center.AddScaled(body.Up, body.HalfHeight-pivotInset*body.Radius), Radius: cameraRadius * body.Radius}
	turned, tipped := geom.WrapDegrees(wanted.Yaw-c.yaw), wanted.Pitch-c.pitch
	c.yaw, c.pitch = wanted.Yaw, wanted.Pitch
	free := wanted.Boom
	for _, ahead := range []float64{0, lookAhead} {
		back := direction(c.yaw+geom.Clamp(ahead*turned, -20, 20), c.pitch+geom.Clamp(ahead*tipped, -10, 10)).Neg()
		var hit world.Hit
		if c.view.Sweep(sphere, basis.Rotate(back).Scale(free), &hit) {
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
