package mover

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// BodyCommandKind says what a [BodyCommand] does.
type BodyCommandKind uint8

// The kinds of body command, with the fields that each reads.
const (
	BodyPush          BodyCommandKind = iota + 1 // Body, Impulse
	BodyPlace                                    // Body, Motion
	BodyRadialImpulse                            // Center, Radius, Speed
)

// BodyCommand is something that the game does to rigid bodies, as plain data.
type BodyCommand struct {
	Kind          BodyCommandKind
	Body          world.BodyID
	Impulse       physics.Impulse
	Motion        physics.Motion
	Center        geom.Vec3
	Radius, Speed float64
}

// PushBody gives a body, or a ragdoll's limb, an impulse at the start of the next tick.
func (sim *Sim) PushBody(id world.BodyID, impulse physics.Impulse) {
	sim.pending.BodyCommands = append(sim.pending.BodyCommands, BodyCommand{Kind: BodyPush, Body: id, Impulse: impulse})
}

// PlaceBody puts a body somewhere at the start of the next tick, and sets its velocities.
func (sim *Sim) PlaceBody(id world.BodyID, motion physics.Motion) {
	sim.pending.BodyCommands = append(sim.pending.BodyCommands, BodyCommand{Kind: BodyPlace, Body: id, Motion: motion})
}

// RadialImpulse throws the bodies and ragdolls within a radius away from a centre, at the start of the next
// tick. Whatever its mass, each gains a speed that falls from this one at the centre to none at the
// radius. A negative speed pulls. Characters take a layered move of the same name.
func (sim *Sim) RadialImpulse(center mgl64.Vec3, radius, speed float64) {
	sim.pending.BodyCommands = append(sim.pending.BodyCommands, BodyCommand{Kind: BodyRadialImpulse, Center: geom.FromMGL(center), Radius: radius, Speed: speed})
}

func (sim *Sim) applyBodyCommands(commands []BodyCommand) (err error) {
	for i := range commands {
		switch c := &commands[i]; {
		case c.Kind == BodyRadialImpulse:
			err = errors.Join(err, sim.applyRadialImpulse(c))
		case sim.bodies.engine == nil:
			err = errors.Join(err, bodyError(c.Body, errors.New("there is no such body")))
		case c.Kind == BodyPush:
			err = errors.Join(err, bodyError(c.Body, sim.bodies.engine.Push(c.Body, c.Impulse)))
		case c.Kind == BodyPlace:
			err = errors.Join(err, bodyError(c.Body, sim.bodies.engine.SetMotion(c.Body, c.Motion)))
			sim.placeBody(c.Body)
		default:
			err = errors.Join(err, fmt.Errorf("mover: there is no kind of body command %d", c.Kind))
		}
	}
	return err
}

func (sim *Sim) applyRadialImpulse(c *BodyCommand) error {
	if !collide.InBounds(c.Center) || !collide.InBounds(geom.V(c.Radius, c.Speed, 0)) || c.Radius <= 0 {
		return errors.New("mover: a radial impulse needs a finite centre and speed, and a radius above 0")
	}
	b := &sim.bodies
	if b.engine == nil {
		return nil
	}
	b.ids = b.engine.Overlapping(geom.BoundsOf(c.Center).Grow(c.Radius), b.ids[:0])
	for _, id := range b.ids {
		body, _ := b.engine.Body(id)
		away := body.Position.Sub(c.Center)
		if share := 1 - away.Len()/c.Radius; share > 0 {
			_ = b.engine.Push(id, physics.Impulse{Linear: cmp.Or(away.Unit(), geom.Vec3{Z: 1}).Scale(c.Speed * share * body.Mass)}) // it is there, and in range
		}
	}
	return nil
}

// deliverPushes applies the characters' impulses in the order of bodies and then of characters.
func (sim *Sim) deliverPushes() {
	b := &sim.bodies
	slices.SortStableFunc(b.pushes, func(x, y bodyPush) int { return cmp.Or(cmp.Compare(x.body, y.body), cmp.Compare(x.from, y.from)) })
	for i := range b.pushes {
		p := &b.pushes[i]
		body, exists := b.engine.Body(p.body)
		if !exists {
			continue
		}
		if size := p.Linear.Len(); p.upTo > 0 && size > 0 {
			p.Linear = p.Linear.Scale(geom.Clamp((p.upTo-body.Velocity.Dot(p.Linear)/size)*body.Mass/size, 0, 1))
		}
		_ = b.engine.Push(p.body, p.Impulse) // the tick has checked it
		m, _ := b.engine.Motion(p.body)
		sim.editor().SetBodyVelocity(p.body, m.Velocity, m.Spin) // as a restore would
	}
}
