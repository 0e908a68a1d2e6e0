package ffi

import (
	"cmp"
	"fmt"
	"slices"
	"unsafe"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/backends/rollback"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/animation"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

type character struct {
	id, mode, flags, shape            int32
	position, feet                    vector
	rotation                          quaternion
	velocity                          vector
	halfLength, halfWidth, halfHeight float64
}

const (
	flagGrounded = 1 << iota
	flagCrouched
	flagPlayer
)

func truth(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

func otherOf(c *mover.Component, pose mover.Pose) rollback.Other {
	return rollback.Other{ID: c.ID(), Pose: pose, Velocity: c.Velocity(), Mode: c.Mode(), Grounded: c.Grounded(), Crouched: c.State().Crouched()}
}

func (c *character) describe(a *axes, o *rollback.Other) {
	p := &o.Pose
	c.id, c.mode, c.flags, c.shape = int32(o.ID), nameOf(string(o.Mode)), truth(o.Grounded)*flagGrounded|truth(o.Crouched)*flagCrouched, int32(p.Shape)
	c.position, c.feet, c.velocity = a.out(geom.FromMGL(p.Position)), a.out(geom.FromMGL(p.Feet)), a.out(geom.FromMGL(o.Velocity))
	c.rotation = a.facingOut(geom.QuatFromMGL(p.Rotation))
	c.halfLength, c.halfWidth, c.halfHeight = p.HalfLength/a.centimetres, p.HalfWidth/a.centimetres, p.HalfHeight/a.centimetres
}

// Characters is fw_characters.
//
//go:wasmexport fw_characters
func Characters(handle int32, into unsafe.Pointer, capacity int32) int32 {
	return withSim(handle, func(s *sim) (int32, error) {
		out, err := view[character](into, capacity)
		return s.driver.writeCharacters(s.axes, out), err
	})
}

// Hash is fw_hash.
//
//go:wasmexport fw_hash
func Hash(handle, id int32, into unsafe.Pointer) int32 {
	return withCharacter(handle, id, func(_ *sim, c *mover.Component) (int32, error) { return 0, store(into, c.Hash()) })
}

// Read is fw_read.
//
//go:wasmexport fw_read
func Read(handle, id int32, name, into unsafe.Pointer) int32 {
	const number, boolean, vectorKind, text = 0, 1, 2, 3
	return withCharacter(handle, id, func(s *sim, c *mover.Component) (int32, error) {
		key, err := textAt(name)
		value, _ := c.Read(key)
		switch v := value.(type) {
		case float64:
			return number, store(into, vector{v})
		case bool:
			return boolean, store(into, vector{float64(truth(v))})
		case mgl64.Vec3:
			return vectorKind, store(into, s.axes.directionOut(geom.FromMGL(v)))
		case string:
			return text, store(into, vector{float64(nameOf(v))})
		}
		return 0, cmp.Or(err, fmt.Errorf("set %q has no variable or formula named %q", c.Set().Name(), key))
	})
}

type event struct {
	kind, name, detail, character, body, cancelled int32
	tick, value                                    float64
	point, normal                                  vector
}

func bodyOut(body world.BodyID) int32 {
	if id, isCharacter := mover.CharacterOf(body); isCharacter {
		return -int32(id)
	}
	return int32(body)
}

// PollEvents is fw_poll_events.
//
//go:wasmexport fw_poll_events
func PollEvents(handle int32, into unsafe.Pointer, capacity int32) int32 {
	return withSim(handle, func(s *sim) (int32, error) {
		out, err := view[event](into, capacity)
		first := max(len(s.events)-maxEvents, 0)
		count := min(len(out), len(s.events)-first)
		for i, e := range s.events[first:][:count] {
			switch e.Kind {
			case mover.EventLanded, mover.EventHit, mover.EventStruck, mover.EventStepped:
				e.Value /= s.axes.centimetres
			}
			out[i] = event{
				nameOf(string(e.Kind)), nameOf(e.Name), nameOf(e.Detail), int32(e.Character), bodyOut(e.Body), truth(e.Cancelled),
				float64(e.Tick), e.Value, s.axes.out(e.Point), s.axes.directionOut(e.Normal),
			}
		}
		s.events = slices.Delete(s.events, 0, first+count)
		return int32(count), err
	})
}

type pathPoint struct {
	offset vector
	yaw    float64
}

type trajectory [len(animation.Trajectory{})]pathPoint

type move struct {
	name, _              int32
	playhead, rate, left float64
}

type animationData struct {
	gait, moveCount               int32
	velocity, acceleration, stick vector
	speed, turnRate               float64
	moves                         [len(mover.Appearance{}.Moves)]move
	past, future                  trajectory
	timeToLand, stopDistance      float64
}

func (a *axes) trajectoryOut(from *animation.Trajectory) (path trajectory) {
	for i, p := range from {
		path[i] = pathPoint{a.localOut(p.Offset), p.Yaw * a.hand}
	}
	return path
}

// Animation is fw_animation.
//
//go:wasmexport fw_animation
func Animation(handle, id, predict int32, into unsafe.Pointer) int32 {
	return withSim(handle, func(s *sim) (int32, error) {
		a, d := s.axes, s.driver.Animation(mover.ID(id))
		if d == nil {
			return 0, errNoCharacter(id)
		}
		out := animationData{
			gait: nameOf(d.Gait), moveCount: int32(len(d.Moves)), velocity: a.localOut(d.Velocity), acceleration: a.localOut(d.Acceleration),
			stick: a.localOut(d.Stick.Mul(a.centimetres)), speed: d.Speed / a.centimetres, turnRate: d.TurnRate * a.hand, past: a.trajectoryOut(&d.Past),
		}
		for i, m := range d.Moves {
			out.moves[i] = move{name: nameOf(m.Name), playhead: m.Playhead, rate: m.Rate, left: m.Left}
		}
		if predict != 0 {
			f := d.Predict()
			if out.future, out.timeToLand, out.stopDistance = a.trajectoryOut(&f.Future), f.TimeToLand, f.StopDistance; f.StopDistance > 0 {
				out.stopDistance /= a.centimetres
			}
		}
		return 0, store(into, out)
	})
}

type limb struct {
	name, _            int32
	position           vector
	rotation           quaternion
	radius, halfHeight float64
}

// Ragdoll is fw_ragdoll.
//
//go:wasmexport fw_ragdoll
func Ragdoll(handle, id int32, into unsafe.Pointer, capacity int32) int32 {
	return withSim(handle, func(s *sim) (int32, error) {
		out, err := outputTo[limb](into, capacity)
		s.limbs = s.driver.Ragdoll(mover.ID(id), s.limbs[:0])
		for _, l := range s.limbs {
			a := s.axes
			*out.next() = limb{name: nameOf(l.Name), position: a.out(l.Position), rotation: a.facingOut(l.Rotation), radius: l.Radius / a.centimetres, halfHeight: l.HalfHeight / a.centimetres}
		}
		return out.count, err
	})
}
