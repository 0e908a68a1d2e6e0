package playground

import (
	"maps"
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/param"
)

// In the air or in water, forward follows the look. A camera rests a little above
// the character, so between these pitches it stays level.
const lowestLevelPitch, highestLevelPitch = -25, 0

// controls are what the player is pressing, by name, so that they suit any set.
type controls struct {
	Stick      [3]float64 // forward, left and up
	Yaw, Pitch float64
	Boom       float64
	Held       []string
	Axes       map[string]float64
	Mode       mover.ModeName
}

// inputState gathers controls between ticks.
type inputState struct {
	controls
	pressed []string // since the last tick, however briefly
	touched bool     // anything but the look has been used since then
}

func (c *controls) pushed() bool { return c.Stick != [3]float64{} || len(c.Held) > 0 }

// active reports whether the player is doing anything but look.
func (h *inputState) active() bool { return h.pushed() || h.touched }

func (h *inputState) forgetPresses() { h.pressed, h.touched = nil, false }

// played returns the controls of the next tick, with brief presses as held.
func (h *inputState) played() controls {
	c := h.controls
	c.Held = slices.Concat(h.Held, h.pressed)
	return c
}

func (h *inputState) update(c controls, set *mover.Set) {
	for _, name := range c.Held {
		if set.Button(name) != 0 && !slices.Contains(h.Held, name) && !slices.Contains(h.pressed, name) {
			h.pressed = append(h.pressed, name)
		}
	}
	for i, push := range c.Stick {
		c.Stick[i] = geom.Clamp(push, -1, 1)
	}
	c.Yaw, c.Pitch, c.Boom = geom.WrapDegrees(c.Yaw), geom.Clamp(c.Pitch, -90, 90), geom.Clamp(c.Boom, 0, maxBoom)
	h.touched = h.touched || c.pushed() || c.Mode != h.Mode || !maps.Equal(c.Axes, h.Axes)
	h.controls = c
}

// toInput returns what a character is asked in the next tick, in which it has this set.
func (h *inputState) toInput(c *mover.Component, set *mover.Set) mover.Input {
	in := mover.Input{Move: h.move(c), Yaw: h.Yaw, Pitch: h.Pitch}
	for _, name := range h.played().Held {
		in.Buttons |= set.Button(name)
	}
	for _, a := range axesOf(set) {
		in.Custom[a.slot] = h.Axes[a.Name]
	}
	in.Mode = uint8(slices.Index(set.Modes(), h.Mode) + 1) //nolint:gosec // a set has fewer modes than that
	return in
}

func (h *inputState) move(c *mover.Component) geom.Vec3 {
	pitch := 0.0
	if mode := c.Mode(); mode == mover.Swimming || mode == "flying" {
		pitch = h.Pitch - geom.Clamp(h.Pitch, lowestLevelPitch, highestLevelPitch)
	}
	basis := basisOf(c.State())
	forward, left, rise := h.Stick[0], h.Stick[1], h.Stick[2]
	if c.Grounded() && math.Hypot(forward, left) > 0 {
		rise = 0 // it would only take away from the speed
	}
	move := direction(h.Yaw, pitch).Scale(forward).AddScaled(direction(h.Yaw+90, 0), left).Add(geom.Vec3{Z: rise})
	return basis.Rotate(move.ClampLen(1)).Add(geom.Vec3{}) // the sum turns -0 into 0, for whoever reads a saved scenario
}

// basisOf returns the rotation from the world's axes to those in which a character's yaw is measured.
func basisOf(s *mover.State) geom.Quat {
	if s.Up() == (geom.Vec3{Z: 1}) && s.Forward().Distance(direction(s.Yaw(), 0)) < 1e-9 {
		return geom.Identity() // exactly, so that a held key is the same input in every tick
	}
	return geom.FromBasis(s.Forward(), s.Up()).Mul(geom.AxisAngle(geom.Vec3{Z: 1}, -s.Yaw()))
}

func direction(yaw, pitch float64) geom.Vec3 {
	y, x := geom.SinCos(yaw)
	z, across := geom.SinCos(pitch)
	return geom.V(x*across, y*across, z)
}

// axis is a slider for one number of a set's own inputs.
type axis struct {
	Name string  `json:"name"`
	Min  float64 `json:"min"`
	Max  float64 `json:"max"`
	slot int
}

func axesOf(set *mover.Set) []axis {
	const longest = 1e6 // a slider needs ends
	axes := []axis{}
	for _, in := range set.Inputs() {
		low, high := max(in.Min, -longest), min(in.Max, longest)
		if in.Kind != param.KindVector {
			axes = append(axes, axis{in.Name, low, high, in.Slot})
			continue
		}
		for i, part := range []string{".x", ".y", ".z"} {
			axes = append(axes, axis{in.Name + part, -high, high, in.Slot + i})
		}
	}
	return axes
}
