package steer

import (
	"cmp"
	"fmt"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/motion"
	"github.com/footwork-go/footwork/mover/registry"
	"github.com/footwork-go/footwork/plugins/internal/bridge"
)

// Mode is a way of moving that only chooses a velocity.
type Mode interface {
	// Info describes the mode. It is called once.
	Info() Info
	// Propose says how one character would like to move in one sub-step. A panic, or a
	// number that is not finite, sends the character to the set's fallback mode.
	Propose(s *Step) mover.Proposal
}

// Info describes a [Mode].
type Info struct {
	// Name is in snake case. A set needs it only if the plugin has several modes.
	Name string
	Help string
	// Version is any text. Change it when the mode's results change: it is part of a
	// set's digest, so peers with different versions know that they disagree.
	Version string

	// MovesBy carries out the proposals. OnLand and OnFall are the modes to go to on
	// landing and on losing the floor, as in [motion.Steering]. A set may replace all three.
	MovesBy        motion.Executor
	OnLand, OnFall mover.ModeName

	// Rotates says that it proposes a Spin or calls [Step.SetTilt]. Without it, only a
	// set that has a shape of its own allows those.
	Rotates bool
}

// Step is one character at the start of a sub-step. Do not keep it beyond Propose.
type Step struct {
	DT         float64 // the length of the sub-step, in seconds
	TimeInMode float64 // in seconds

	Position geom.Vec3 // of the shape's centre
	Velocity geom.Vec3 // relative to the floor while grounded
	Up       geom.Vec3
	Forward  geom.Vec3
	Gravity  geom.Vec3 // an acceleration, with gravity_scale applied

	Move geom.Vec3 // the movement that is asked for, of length up to 1
	Look geom.Vec3 // the unit vector along which the player looks

	Floor    geom.Vec3 // the floor's normal, or zero in the air
	Grounded bool

	Shape       mover.Shape // as it is now, crouched or not
	Rotation    geom.Quat   // turns +X to the shape's own forward axis and +Z to its own up
	Pitch, Roll float64     // in degrees: nose up, and right side down

	held, pressed mover.Buttons
	round         *bridge.Round
	row, casts    int
	castErr       error // of a cast; it ends the round
}

// Right returns the unit vector to the character's right.
func (s *Step) Right() geom.Vec3 { return s.Forward.Cross(s.Up) }

// Held reports whether any of the buttons is down. It knows the four that every set has;
// for others, declare a boolean parameter.
func (s *Step) Held(b mover.Buttons) bool { return s.held&b != 0 }

// Pressed reports whether any of the buttons has a press that no rule has spent.
func (s *Step) Pressed(b mover.Buttons) bool { return s.pressed&b != 0 }

// SetMode asks for a change of mode once this sub-step's proposal has been carried out.
// Take the name from a parameter, so that sets can choose it.
func (s *Step) SetMode(name mover.ModeName) { s.note(bridge.Note{NextMode: name}) }

// SetTilt pitches and rolls the character at once, as far as there is room, and holds it
// so through this sub-step. See [Info.Rotates].
func (s *Step) SetTilt(pitch, roll float64) {
	s.note(bridge.Note{Tilts: true, Pitch: pitch, Roll: roll})
}

// Emit reports a [mover.EventCustom] to the game, for a sound or an effect.
func (s *Step) Emit(name string, value float64, point geom.Vec3) {
	s.note(bridge.Note{Event: name, Value: value, Point: point})
}

func (s *Step) note(n bridge.Note) {
	if s.round != nil {
		n.Row = s.row
		s.round.Notes = append(s.round.Notes, n)
	}
}

// Ray casts a ray at the level, as far as reach. From a plugin each ray or sweep is a round
// trip, so prefer a probe. One proposal may make 32.
func (s *Step) Ray(start, toward geom.Vec3, reach float64) mover.ProbeResult {
	return s.cast(bridge.Cast{Row: s.row, Ray: true, Start: start, Toward: toward, Reach: reach})
}

// Sweep is [Step.Ray] for the character's shape as it is turned, with its centre at start.
func (s *Step) Sweep(start, toward geom.Vec3, reach float64) mover.ProbeResult {
	return s.cast(bridge.Cast{Row: s.row, Start: start, Toward: toward, Reach: reach})
}

func (s *Step) cast(c bridge.Cast) (result mover.ProbeResult) {
	if s.round == nil { // a test made this Step, and there is no level
		return result
	}
	if s.casts++; s.casts > bridge.MaxCasts {
		panic(bridge.ErrTooManyCasts)
	}
	if result, s.castErr = s.round.Cast(c); s.castErr != nil {
		panic(s.castErr)
	}
	return result
}

// Register lets sets loaded with this registry use modes as {type: plugin, plugin: name},
// with no other process. It comes before a plugin of the same name in a host's directories.
func Register(types *registry.Registry, name string, modes ...Mode) error {
	plugin, err := newPlugin(name, modes)
	var catalog *bridge.Catalog
	if err = cmp.Or(err, bridge.CheckName(name)); err == nil {
		catalog, err = bridge.CatalogOf(types)
	}
	if err == nil {
		err = catalog.Add(plugin)
	}
	if err != nil {
		return fmt.Errorf("steer: plugin %s: %w", name, err)
	}
	return nil
}

// InProcess returns a mode for a [mover.Builder] or for package movertest. If its fields
// are declared wrongly, the Builder says so.
func InProcess(mode Mode) mover.Mode {
	plugin, err := newPlugin("", []Mode{mode})
	if err == nil {
		plugin.Name = plugin.Modes[0].Name
	}
	return bridge.SingleMode(plugin, err)
}
