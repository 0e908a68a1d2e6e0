package netcode

import (
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// ProxyState is a character that a client only draws, in whole numbers.
type ProxyState struct {
	ID     mover.ID
	values values

	appearance *appearance // never changed, so that it can be shared
}

// The values of a proxy state. Those that change most come first.
const (
	atFeet     = 0  // three
	atVelocity = 3  // three
	atHeading  = 6  // about the up axis
	atMove     = 7  // three
	atYaw      = 10 // of the look
	atPitch    = 11
	atButtons  = 12
	atStance   = 13 // grounded, crouched and the mode
)

const (
	atBase = 14 + iota
	atHalfHeight
	atRadius
	atTeleports
	atLayers
	atSet
	atRequest
	atToggled
	atGravity            // less the usual
	atUp                 // three
	atCustom  = atUp + 3 // eight
)

// These are all zero for an upright capsule, which so pays nothing for them.
const (
	atKind       = atCustom + 8 + iota
	atHalfLength // less the radius
	atHalfWidth  // likewise
	atTilt       // four: the quaternion, less the identity
	proxyValues  = atTilt + 4
)

const usualGravity = 980 // cm/s²

// How many steps there are to each unit.
const (
	perCentimetre = 10
	perSpeed      = 0.25 // cm/s
	perLookDegree = 1
	perDegree     = 10
	perStick      = 30
	perAxis       = 4096 // of a unit vector, or of a set's own input
)

func quantize(x, perUnit float64) int64 {
	const most = 1 << 40 // beyond any position, and exact as a float64
	if math.IsNaN(x) {
		return 0
	}
	return int64(math.Round(geom.Clamp(x*perUnit, -most, most)))
}

func (s *ProxyState) putVec(at int, v geom.Vec3, perUnit float64) {
	s.values[at], s.values[at+1], s.values[at+2] = quantize(v.X, perUnit), quantize(v.Y, perUnit), quantize(v.Z, perUnit)
}

func (s *ProxyState) number(at int, perUnit float64) float64 { return float64(s.values[at]) / perUnit }

func (s *ProxyState) vec(at int, perUnit float64) geom.Vec3 {
	return geom.V(s.number(at, perUnit), s.number(at+1, perUnit), s.number(at+2, perUnit))
}

// ProxyState quantizes a character, whose set must be one of the match's.
func (m *Match) ProxyState(id mover.ID, set *mover.Set, state *mover.State, in *mover.Input, a *mover.Appearance) ProxyState {
	s, index, body := ProxyState{ID: id, appearance: appearanceOf(a)}, m.Index(set), state.Proxy(id)
	v := &s.values
	s.putVec(atFeet, state.Feet(), perCentimetre)
	s.putVec(atVelocity, body.Velocity, perSpeed)
	s.putVec(atUp, state.Up(), perAxis)
	level := s.upright().Inverse().Rotate(state.Forward())
	v[atHeading] = quantize(geom.Atan2(level.Y, level.X), perDegree)
	v[atHalfHeight], v[atRadius] = quantize(body.Shape.Half.Z, perCentimetre), quantize(state.Radius(), perCentimetre)
	s.putShape(&body.Shape, state.Tilt())
	v[atBase], v[atLayers], v[atTeleports], v[atSet] = int64(set.BaseOf(state)), int64(body.Layers), state.Teleports(), int64(index)
	v[atStance] = m.modeIndex(index, set.ModeOf(state))<<2 | bit(state.Crouched())<<1 | bit(state.Grounded())
	v[atToggled], v[atGravity] = int64(state.Toggled()), quantize(state.Gravity().Len(), 1)-usualGravity
	s.putInput(in)
	return s
}

// ProxyOf is [Match.ProxyState] of a character as the latest tick left it.
func (m *Match) ProxyOf(sim *mover.Sim, c *mover.Component) ProxyState {
	in := c.LastInput()
	a := sim.Appearance(c.ID(), c.Set(), c.State(), &in, c.Now())
	return m.ProxyState(c.ID(), c.Set(), c.State(), &in, &a)
}

func (s *ProxyState) putShape(shape *world.Shape, tilt geom.Quat) {
	v := &s.values
	v[atKind] = int64(shape.Kind)
	v[atHalfLength], v[atHalfWidth] = quantize(shape.Half.X, perCentimetre)-v[atRadius], quantize(shape.Half.Y, perCentimetre)-v[atRadius]
	s.putVec(atTilt, geom.V(tilt.X, tilt.Y, tilt.Z), perAxis)
	v[atTilt+3] = quantize(tilt.W-1, perAxis)
}

func (s *ProxyState) putInput(in *mover.Input) {
	v := &s.values
	s.putVec(atMove, in.Move.ClampLen(1), perStick)
	v[atYaw], v[atPitch] = quantize(geom.WrapDegrees(in.Yaw), perLookDegree), quantize(geom.Clamp(in.Pitch, -90, 90), perLookDegree)
	v[atButtons], v[atRequest] = int64(in.Buttons), int64(in.Mode)
	for i, x := range in.Custom {
		v[atCustom+i] = quantize(x, perAxis)
	}
}

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func (s *ProxyState) up() geom.Vec3 { return s.vec(atUp, perAxis).Unit() }

func (s *ProxyState) upright() geom.Quat { return geom.Between(geom.Vec3{Z: 1}, s.up()) }

// Rotation is that of [mover.State].
func (s *ProxyState) Rotation() geom.Quat {
	axis := s.vec(atTilt, perAxis)
	tilt := geom.Quat{X: axis.X, Y: axis.Y, Z: axis.Z, W: s.number(atTilt+3, perAxis) + 1}
	return s.upright().Mul(geom.AxisAngle(geom.Vec3{Z: 1}, s.number(atHeading, perDegree))).Mul(tilt.Unit())
}

// Shape is that of [mover.State].
func (s *ProxyState) Shape() world.Shape {
	v, rotation, up := &s.values, s.Rotation(), s.up()
	shape := world.Shape{
		Kind: world.ShapeKind(v[atKind]), Forward: rotation.Rotate(geom.Vec3{X: 1}), Up: rotation.Rotate(geom.Vec3{Z: 1}),
		Half: geom.V(float64(v[atRadius]+v[atHalfLength])/perCentimetre, float64(v[atRadius]+v[atHalfWidth])/perCentimetre, s.number(atHalfHeight, perCentimetre)),
	}
	shape.Center = s.Feet().AddScaled(up, shape.Extent(up))
	return shape
}

// Proxy returns the character as others meet it.
func (s *ProxyState) Proxy() mover.Proxy {
	return mover.Proxy{ID: s.ID, Shape: s.Shape(), Up: s.up(), Velocity: s.Velocity(), Layers: uint64(s.values[atLayers]), Base: s.Base()}
}

// Pose returns where to draw the character, once it has been moved by a transform.
func (s *ProxyState) Pose(moved geom.Pose) mover.Pose {
	shape := s.Shape()
	return mover.Pose{
		Position: moved.Apply(shape.Center).MGL(), Feet: moved.Apply(s.Feet()).MGL(), Rotation: moved.Rotation.Mul(s.Rotation()).MGL(),
		Radius: s.number(atRadius, perCentimetre), HalfHeight: shape.Half.Z, Shape: shape.Kind, HalfLength: shape.Half.X, HalfWidth: shape.Half.Y,
	}
}

// Input returns the character's latest input.
func (s *ProxyState) Input() mover.Input {
	in := mover.Input{
		Move: s.vec(atMove, perStick).ClampLen(1), Yaw: s.number(atYaw, perLookDegree), Pitch: s.number(atPitch, perLookDegree),
		Buttons: mover.Buttons(s.values[atButtons]), Mode: uint8(s.values[atRequest]),
	}
	for i := range in.Custom {
		in.Custom[i] = s.number(atCustom+i, perAxis)
	}
	return in
}

// Feet is that of [mover.State].
func (s *ProxyState) Feet() geom.Vec3 { return s.vec(atFeet, perCentimetre) }

// Velocity is that of [mover.State].
func (s *ProxyState) Velocity() geom.Vec3 { return s.vec(atVelocity, perSpeed) }

// Base returns what carries the character.
func (s *ProxyState) Base() world.BodyID { return world.BodyID(s.values[atBase]) }

// Teleports is that of [mover.State].
func (s *ProxyState) Teleports() int64 { return s.values[atTeleports] }

// Grounded is that of [mover.State].
func (s *ProxyState) Grounded() bool { return s.values[atStance]&1 != 0 }

// Crouched is that of [mover.State].
func (s *ProxyState) Crouched() bool { return s.values[atStance]&2 != 0 }

// ModeOf returns a proxy state's set and mode.
func (m *Match) ModeOf(s *ProxyState) (*mover.Set, mover.ModeName) {
	return m.Sets[s.values[atSet]], m.modes[s.values[atSet]][s.values[atStance]>>2]
}
