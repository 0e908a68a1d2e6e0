package mover

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover/geom"
)

// Component is the game's handle on one character. It takes input and commands, which
// act in the next tick, and reports the character as the latest tick left it.
type Component struct {
	controls controls
	sim      *Sim
	tick     *Tick // its own, if its set can park it

	events            []Event
	pressed, released Buttons // in the latest tick, for Inspect

	actor
}

func (c *Component) load(who *Character) {
	c.state, c.input = who.State, who.Input
	c.pressed, c.released = Buttons(c.state.buffered), 0
	c.sim.othersFresh = false
	c.bindSet(who.Set)
}

func (c *Component) bindSet(set *Set) {
	if set == c.set {
		return
	}
	if c.set != nil {
		c.controls.translate(c.set, set)
	}
	c.set = set
	if c.tick == nil && slices.ContainsFunc(set.modes, func(m *modeDef) bool { return m.batched != nil }) {
		c.tick = newTick()
	}
}

func (c *Component) present() bool { return c.sim.Character(c.id) == c }

// ID returns the character's id.
func (c *Component) ID() ID { return c.id }

// Set returns the character's set.
func (c *Component) Set() *Set { return c.set }

// State returns the character's state, to read or copy. The next tick changes it.
func (c *Component) State() *State { return &c.state }

// Position returns the centre of the capsule.
func (c *Component) Position() mgl64.Vec3 { return c.state.position.MGL() }

// Velocity is relative to the floor while grounded, and to the world otherwise.
func (c *Component) Velocity() mgl64.Vec3 { return c.state.velocity.MGL() }

// Pose returns where to draw the character. A liaison has a smoother one.
func (c *Component) Pose() Pose { return c.state.Pose() }

// Mode returns the character's mode.
func (c *Component) Mode() ModeName { return c.set.ModeOf(&c.state) }

// Grounded reports whether the character stands on a floor.
func (c *Component) Grounded() bool { return c.state.Grounded() }

// Hash returns [Set.Hash] of the character's state.
func (c *Component) Hash() uint64 { return c.set.Hash(&c.state) }

// Events returns what happened to the character in the latest tick, until the next.
func (c *Component) Events() []Event { return c.events }

// LastInput returns the input of the latest tick.
func (c *Component) LastInput() Input { return c.input }

// Read returns a variable or a named formula: a float64, bool, mgl64.Vec3 or string.
func (c *Component) Read(name string) (value any, ok bool) {
	c.Inspect(func(t *Tick) { value, ok = t.Read(name) })
	if v, isVector := value.(geom.Vec3); isVector {
		return v.MGL(), ok
	}
	return value, ok
}

// Leave takes the character out of the Sim in the next tick.
func (c *Component) Leave() { c.sim.pending.Leaves = append(c.sim.pending.Leaves, c.id) }

// SwapSet gives the character another set from the next tick on, as when a file has
// been edited. Its place, velocity and whatever the two sets have under the same names
// carry over, input included. Until that tick, its methods take the old set's names and
// buttons.
func (c *Component) SwapSet(set *Set) {
	others := slices.DeleteFunc(c.sim.pending.Swaps, func(s Swap) bool { return s.ID == c.id })
	c.sim.pending.Swaps = append(others, Swap{c.id, set})
}
