package mover

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/internal/state"
)

// standardGravity is Unreal's, in cm/s².
const standardGravity = 980

// Spawn says how a character starts.
type Spawn struct {
	Position mgl64.Vec3 // of the capsule's centre
	Velocity mgl64.Vec3
	Yaw      float64
	Mode     ModeName   // empty for the set's start mode
	Gravity  mgl64.Vec3 // zero for 980 cm/s² down Z
}

// Join adds a character. Its Component can be used at once.
func (sim *Sim) Join(set *Set, spawn Spawn) (*Component, error) {
	if sim.lastID == math.MaxUint32 {
		return nil, errors.New("mover: this Sim has used up its character ids")
	}
	who, err := sim.newCharacter(sim.lastID+1, set, spawn)
	if err != nil {
		return nil, err
	}
	c, err := sim.addCharacter(&who)
	if err == nil {
		sim.pending.Joins = append(sim.pending.Joins, who)
	}
	return c, err
}

// Respawn starts the character afresh in the next tick, as if it had just joined. Commands
// that it was given earlier, and that have yet to act, are dropped.
func (c *Component) Respawn(spawn Spawn) error {
	who, err := c.sim.newCharacter(c.id, c.set, spawn)
	if err == nil && c.present() {
		who.Replaces(&c.state)
		pending := &c.sim.pending
		pending.Joins = append(pending.Joins, who)
		pending.Commands = slices.DeleteFunc(pending.Commands, func(command Command) bool { return command.Character == c.id })
	}
	return err
}

func (sim *Sim) newCharacter(id ID, set *Set, spawn Spawn) (Character, error) {
	if set == nil {
		return Character{}, errors.New("mover: a character needs a set")
	}
	mode := set.start
	if spawn.Mode != "" {
		if mode = set.mode(spawn.Mode); mode == nil {
			return Character{}, fmt.Errorf("mover: set %q has no mode %q; it has %v", set.name, spawn.Mode, set.Modes())
		}
	}
	position, velocity, gravity := geom.FromMGL(spawn.Position), geom.FromMGL(spawn.Velocity), geom.FromMGL(spawn.Gravity)
	if !collide.InBounds(position) || !collide.InBounds(velocity) || !collide.InBounds(gravity) || !geom.Finite(spawn.Yaw) {
		return Character{}, fmt.Errorf("mover: a spawn's numbers must be finite and within ±%g", float64(collide.MaxCoordinate))
	}
	who := Character{ID: id, Set: set, State: set.blank}
	s := &who.State
	s.position, s.velocity, s.flags = position, velocity, flagUnsettled
	s.up, s.east, s.gravity = geom.Vec3{Z: 1}, geom.Vec3{X: 1}, standardGravity
	s.mode, s.previousMode, s.enteredAt = mode.index, mode.index, state.StampOf(sim.now)
	s.radius = set.settings.CapsuleRadius
	s.halfHeight = max(set.settings.CapsuleHalfHeight, s.radius)
	if !gravity.IsZero() {
		s.setGravity(gravity)
	}
	s.face(spawn.Yaw)
	scratch := sim.acquireScratch(&who, false)
	defer sim.releaseScratch(scratch)
	scratch.tick.startCharacter()
	who.State = scratch.state
	return who, nil
}
