package mover

import (
	"unsafe"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/world"
)

// ID names a character in a [Sim]. It is never 0.
type ID uint32

const coreWords = int(unsafe.Sizeof(core{}) / 8)

// State is all that the next tick reads of one character. It holds no pointers:
// assignment copies it and == compares it. Only its [Set] knows what the declared
// fields mean, so hashing, encoding and comparing by field are methods of Set.
type State struct {
	core
	memory [state.MaxWords - coreWords - 1]uint64
	extent // no layout reaches this last word
}

// extent is what a state knows of its set's layout.
type extent struct {
	bodyAt int32 // the word at which the body is kept, or 0
	length int32 // in words; all later ones are zero
}

// copyFrom is an assignment that skips the words which neither state uses: mostly over half of them.
func (s *State) copyFrom(from *State) {
	n := max(s.length, from.length)
	copy(s.words()[:n], from.words()[:n])
	s.extent = from.extent
}

// core is the part of a state that every set has. Each field fills whole words, and
// its name in snake case is part of every hash and recording.
type core struct {
	position, velocity geom.Vec3
	up                 geom.Vec3
	radius, halfHeight float64
	gravity            float64 // cm/s² along -up, before gravity_scale
	mode               int64
	flags              flags
	buttons            uint64 // down in the low half, toggled on in the high half
	buffered           uint64 // presses that wait to be used
	modifiers          uint64 // a bit for each one in force
	whileHolds         uint64 // a bit for each one whose condition holds
	slots              state.Counts
	floor              Floor
	moved              geom.Vec3 // in the last tick, for Proxy
	layers             uint64    // own collision layers in the low half, those it meets in the high half

	yaw           float64
	forward, east geom.Vec3 // east is where yaw 0 points
	previousMode  int64
	enteredAt     state.Stamp
	leftGroundAt  state.Stamp
	jumpedAt      state.Stamp
	jumpCount     int64
	jumpLift      float64 // the upward speed that a rising floor gave the latest jump
	landedSpeed   float64
	teleports     int64
	volumes       [maxVolumes]uint64 // body in the high half, tag in the low half
}

type flags uint64

const (
	flagGrounded flags = 1 << iota
	flagCrouched
	flagLanded    // in the tick that is running or has just ended
	flagJumped    // likewise
	flagJumping   // rising from a jump whose button has not been let go
	flagUnsettled // put here with no sweep, so it may overlap something
	flagUnstarted // the mode has yet to be started
	flagCrushed   // a solid presses on it, and there is no room to give way
	flagSquashed  // so its shape is smaller than its settings say
	flagPinned    // and narrower too, and it cannot move
	flagShaped    // its set has declared a body
	flagTurned    // its shape has turned since it last looked for its floor
	flagPhysical  // it is near rigid bodies or has its own, and its pressure counts
	flagDriven    // it is a rigid body itself
	flagLimp      // it is a ragdoll, and has its limbs

	// The high half names the solid that has closed over a crushed character, if one has.
	enclosingBodyShift = 32
)

// Floor is what a character stands on.
type Floor struct {
	Normal   geom.Vec3    // of the surface that is walked on
	Distance float64      // how far the shape could drop before touching it
	Body     world.BodyID // a piece of the world, or a character: see [CharacterOf]
	Point    geom.Vec3
	Tag      world.Tag
}

func (s *State) has(f flags) bool { return s.flags&f != 0 }

func (s *State) setFlag(f flags, on bool) {
	if on {
		s.flags |= f
	} else {
		s.flags &^= f
	}
}

// words shows the state as the row of words that its set's layout describes.
func (s *State) words() *state.Words { return (*state.Words)(unsafe.Pointer(s)) }

// at returns the declared field that starts at a word.
func at[T any](s *State, word int) *T { return state.At[T](s.words(), word) }

// Position returns the centre of the shape.
func (s *State) Position() geom.Vec3 { return s.position }

// Velocity is relative to the floor or to what the mode holds on to, and otherwise to the world.
func (s *State) Velocity() geom.Vec3 { return s.velocity }

// Up returns the unit vector that opposes gravity.
func (s *State) Up() geom.Vec3 { return s.up }

// Gravity returns the acceleration of gravity, before gravity_scale.
func (s *State) Gravity() geom.Vec3 { return s.up.Scale(-s.gravity) }

// Forward returns the unit vector that the character faces, across the up axis.
func (s *State) Forward() geom.Vec3 { return s.forward }

// Yaw returns the facing in degrees, above -180 and up to 180.
func (s *State) Yaw() float64 { return s.yaw }

// Grounded reports whether the character stands on a floor.
func (s *State) Grounded() bool { return s.has(flagGrounded) }

// Crouched reports whether the character is in its low stance.
func (s *State) Crouched() bool { return s.has(flagCrouched) }

// Crushed reports whether a solid presses on the character with no room to give way.
func (s *State) Crushed() bool { return s.has(flagCrushed) }

// Toggled returns the toggles that are on.
func (s *State) Toggled() Buttons { return Buttons(s.buttons >> 32) }

// Buffered returns the buttons whose presses wait to be used.
func (s *State) Buffered() Buttons { return Buttons(s.buffered) }

// Floor returns what the character stands on. It is zero in the air.
func (s *State) Floor() Floor { return s.floor }

// Teleports counts teleports and respawns. Nothing should be drawn between two
// states whose counts differ.
func (s *State) Teleports() int64 { return s.teleports }

// direction returns the unit vector across the up axis that a yaw names.
func (s *State) direction(yaw float64) geom.Vec3 {
	sin, cos := geom.SinCos(yaw)
	return s.east.Scale(cos).AddScaled(s.up.Cross(s.east), sin)
}

func (s *State) face(yaw float64) {
	s.yaw = geom.WrapDegrees(yaw)
	s.forward = s.direction(s.yaw)
}

// setGravity tips the character by the shortest arc. Zero keeps the up axis.
func (s *State) setGravity(gravity geom.Vec3) {
	s.gravity = gravity.Len()
	up := geom.Vec3{}.Sub(gravity).Unit()
	if up.IsZero() || up == s.up {
		return
	}
	s.east = geom.Between(s.up, up).Rotate(s.east).Flatten(up).Unit()
	s.up = up
	s.face(s.yaw)
}

// Time is a moment or a span of simulation time. It is an integer, so that a
// span lasts the same number of ticks whenever it starts.
type Time = world.Time

// Second is divisible by every usual tick rate.
const Second = world.Second

// Seconds returns the Time nearest to s seconds.
func Seconds(s float64) Time { return world.Seconds(s) }

// CharacterOf returns the character that a hit or a floor names, if it names one.
func CharacterOf(body world.BodyID) (ID, bool) {
	return ID(body), body >= collide.FirstBody
}

// Proxy is a character as others meet it: where it was at the end of the previous
// tick. The order in which characters are stepped therefore changes nothing.
type Proxy struct {
	ID       ID
	Shape    world.Shape
	Up       geom.Vec3 // against its gravity; zero for the shape's own up axis
	Velocity geom.Vec3
	Moved    geom.Vec3    // in the previous tick; in a frame, it carries its riders that far
	Layers   uint64       // its collision layers in the low half, those it meets in the high half
	Base     world.BodyID // what it stands on
}

// Proxy returns the character as others would meet it.
func (s *State) Proxy(id ID) Proxy {
	return Proxy{id, s.Shape(), s.up, s.velocity, s.moved, s.layers, s.floor.Body}
}

// fillProxy is Proxy for the broadphase, in place.
func (s *State) fillProxy(id ID, p *collide.Proxy) {
	p.ID, p.Shape = uint32(id), world.Shape{}
	s.fillShape(&p.Shape)
	p.Up, p.Velocity, p.Moved, p.Layers, p.Base = s.up, s.velocity, s.moved, s.layers, s.floor.Body
}

// Immovable reports whether the character has the setting immovable.
func (p Proxy) Immovable() bool { return p.Layers&collide.Immovable != 0 }

func (p Proxy) internal() collide.Proxy {
	return collide.Proxy{ID: uint32(p.ID), Shape: p.Shape, Up: p.Up, Velocity: p.Velocity, Moved: p.Moved, Layers: p.Layers, Base: p.Base}
}
