package mover

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/world"
)

// Filter says what [Sim.Ray] and [Sim.Sweep] meet. The zero Filter meets the level, and every
// character that has a shape.
type Filter struct {
	// Except is left out: mostly the one who asks. Its set also says which surfaces are one-way.
	Except ID
	// Layers, unless 0, narrows the characters to the solid ones on any of these collision layers.
	Layers uint32
	// ThroughLevel meets characters alone.
	ThroughLevel bool
	// PoseOf, if not nil, says where each character is, or that it is to be left out. A server
	// gives the past that a player saw. The level is as it is now.
	PoseOf func(id ID) (Pose, bool)
}

// Hit is the first thing that a ray or a sweep meets.
type Hit struct {
	Character     ID           // 0 for the level
	Body          world.BodyID // the piece, or the character
	Point, Normal mgl64.Vec3
	Distance      float64 // that the ray or the shape travelled
	Tag           world.Tag
}

// Ray finds the first character or piece on the way from from to from + delta, as the latest
// tick left them. Like the Sim's other methods, it is for one goroutine, between ticks.
func (sim *Sim) Ray(from, delta mgl64.Vec3, filter Filter) (Hit, bool) {
	return sim.Sweep(world.Shape{Kind: world.NoShape, Center: geom.FromMGL(from)}, delta, filter)
}

// Sweep is [Sim.Ray] for a shape, such as [State.Shape] or [world.Capsule.Shape].
func (sim *Sim) Sweep(shape world.Shape, delta mgl64.Vec3, filter Filter) (Hit, bool) {
	cast := collide.Cast{Shape: shape, Delta: geom.FromMGL(delta), Layers: filter.Layers, Asker: uint32(filter.Except)}
	if !collide.InBounds(shape.Center) || !collide.InBounds(cast.Delta) || cast.Delta.IsZero() {
		return Hit{}, false
	}
	var hit world.Hit
	found := !filter.ThroughLevel && sim.castLevel(&cast, &hit)
	meet := func(p Proxy) {
		if filter.PoseOf != nil {
			pose, known := filter.PoseOf(p.ID)
			if !known {
				return
			}
			p.Shape = pose.shape()
		}
		found = cast.Test(new(p.internal()), &hit, found)
	}
	for _, c := range sim.characters {
		meet(c.state.Proxy(c.id))
	}
	for _, p := range sim.proxies {
		meet(p)
	}
	if !found {
		return Hit{}, false
	}
	result := Hit{Body: hit.Body, Point: hit.Point.MGL(), Normal: hit.Face.MGL(), Distance: geom.Mul(hit.Fraction, cast.Delta.Len()), Tag: hit.Tag}
	if id, is := CharacterOf(hit.Body); is {
		result.Character = id
	}
	return result, true
}

func (sim *Sim) castLevel(cast *collide.Cast, hit *world.Hit) bool {
	view := &sim.castView
	view.Reset(sim.world, sim.now)
	if asker := sim.Character(ID(cast.Asker)); asker != nil {
		view.SetOneWay(asker.set.oneWay, asker.state.up)
	} else {
		view.SetOneWay(nil, geom.Vec3{})
	}
	if cast.Shape.Kind == world.NoShape {
		return view.Ray(cast.Shape.Center, cast.Delta, hit)
	}
	return view.SweepShape(&cast.Shape, cast.Delta, hit)
}

// shape returns the collision shape of a pose that has Z up.
func (p Pose) shape() world.Shape {
	rotation := geom.QuatFromMGL(p.Rotation)
	return world.Shape{
		Kind: p.Shape, Center: geom.FromMGL(p.Position), Half: geom.V(p.HalfLength, p.HalfWidth, p.HalfHeight),
		Forward: rotation.Rotate(geom.Vec3{X: 1}), Up: rotation.Rotate(geom.Vec3{Z: 1}),
	}
}
