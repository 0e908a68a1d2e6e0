package mover

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"weak"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/physics"
)

// standardGravity is Unreal's, in cm/s².
const standardGravity = 980

// Spawn says how a character starts.
type Spawn struct {
	Position mgl64.Vec3 // of the shape's centre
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
	who, err := sim.newCharacter(sim.lastID+1, set, spawn, sim.now)
	if err != nil {
		return nil, err
	}
	c, err := sim.addCharacter(&who)
	if err == nil {
		sim.pending.Joins = append(sim.pending.Joins, who)
	}
	return c, err
}

func (sim *Sim) newCharacter(id ID, set *Set, spawn Spawn, now Time) (Character, error) {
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
	s.mode, s.previousMode, s.enteredAt = mode.index, mode.index, state.StampOf(now)
	set.markShaped(s)
	s.setSize(new(set.Shape()))
	if !gravity.IsZero() {
		s.setGravity(gravity)
	}
	s.face(spawn.Yaw)
	scratch := sim.acquireScratch(id, set, s, &who.Input, now, false)
	defer sim.releaseScratch(scratch)
	scratch.tick.startCharacter()
	who.State = scratch.state
	return who, nil
}

func (sim *Sim) applyMembership(f *Frame) (err error) {
	for i := range f.Joins {
		if c := sim.Character(f.Joins[i].ID); c != nil && c.state.teleports != f.Joins[i].State.teleports {
			sim.plan.respawned = append(sim.plan.respawned, c.id)
		}
		_, refused := sim.addCharacter(&f.Joins[i])
		err = errors.Join(err, refused)
	}
	for _, swap := range f.Swaps {
		if c := sim.Character(swap.ID); c != nil && swap.Set != nil && swap.Set != c.set {
			c.state = swap.Set.migrate(c.set, &c.state)
			c.state.flags |= flagUnsettled
			c.bindSet(swap.Set)
		}
	}
	for _, id := range f.Leaves {
		if i, found := sim.search(id); found {
			sim.departed.add(sim.characters[i])
			sim.characters, sim.ids = slices.Delete(sim.characters, i, i+1), slices.Delete(sim.ids, i, i+1)
		}
	}
	return err
}

// addCharacter adds a character, or replaces the one with its id.
func (sim *Sim) addCharacter(who *Character) (*Component, error) {
	if who.ID == 0 || who.Set == nil {
		return nil, errors.New("mover: a character needs an id and a set")
	}
	if err := who.Set.validate(&who.State); err != nil {
		return nil, err
	}
	i, found := sim.search(who.ID)
	if !found {
		if len(sim.characters) == MaxCharacters {
			return nil, fmt.Errorf("mover: a Sim holds at most %d characters", MaxCharacters)
		}
		sim.insertCharacter(i, sim.componentFor(who.ID))
		sim.characters[i].view.Share(sim.scheduler.workers[0].tick.scratch)
		sim.characters[i].view.Reset(sim.world, sim.now) // which makes its buffers now, and not in a tick
		sim.reserve()
	}
	sim.characters[i].rememberVolumes(&who.State)
	sim.characters[i].load(who)
	sim.lastID = max(sim.lastID, who.ID)
	return sim.characters[i], nil
}

// reserve sizes the buffers of a tick for the characters that there are.
func (sim *Sim) reserve() {
	n := len(sim.characters)
	sim.frame.Inputs = slices.Grow(sim.frame.Inputs, max(n-len(sim.frame.Inputs), 0))
	sim.others.Reserve(n)
	sim.othersFresh = false
	sim.scheduler.reserve(n)
	sim.reserveRides(n)
}

// Snapshot is a [Sim] between two ticks. The world is not in it: the world keeps its
// own history.
type Snapshot struct {
	Tick       int64
	Time       Time
	Characters []Character // in order of id
	// Bodies is nil if the Sim has had no need of a physics engine. Restoring nil starts the world's
	// bodies as their pieces describe them. A piece that a snapshot lacks stays still where it is.
	Bodies physics.Snapshot

	leaving int // characters that had been asked to leave in the next tick
}

// Save copies the Sim into a snapshot, reusing its memory.
func (sim *Sim) Save(into *Snapshot) {
	into.Tick, into.Time, into.leaving = sim.tick, sim.now, len(sim.pending.Leaves)
	into.Characters = slices.Grow(into.Characters[:0], len(sim.characters))[:len(sim.characters)]
	for i, c := range sim.characters {
		saved := &into.Characters[i]
		saved.ID, saved.Set, saved.Input = c.id, c.set, c.input
		saved.State.copyFrom(&c.state)
	}
	sim.saveBodies(into)
}

// Restore makes the Sim what a snapshot says, and undoes later edits of the world. The
// snapshot may be of any time, and may have been changed or come from another Sim, but
// its states must have come from a Sim or [Set.ReadState]. A character keeps its
// Component, even if it has left since. What has been asked for the next tick stays asked,
// but for a Leave that came after a snapshot of this same tick.
//
// If a later edit is older than [Options.History], it is an error and nothing changes.
// Edits that have been undone come back only by stepping their frames again.
func (sim *Sim) Restore(from *Snapshot) error {
	if err := from.validate(); err != nil {
		return err
	}
	if from.Time < sim.earliest {
		return fmt.Errorf("mover: the snapshot is of %g s, and the world has edits since then that can no longer be undone; raise Options.History from %g s",
			from.Time.Seconds(), sim.options.History.Seconds())
	}
	if err := sim.restoreEngine(from.Bodies); err != nil {
		return err
	}
	if from.Tick == sim.tick {
		sim.pending.Leaves = sim.pending.Leaves[:min(from.leaving, len(sim.pending.Leaves))]
	}
	sameIDs := len(sim.characters) == len(from.Characters)
	for i := 0; sameIDs && i < len(from.Characters); i++ {
		sameIDs = sim.ids[i] == from.Characters[i].ID
	}
	if !sameIDs {
		sim.rebuildCharacters(from.Characters)
	}
	for i, c := range sim.characters {
		c.load(&from.Characters[i])
		c.events = nil
	}
	_ = sim.distributeMoves(nil, 0) // none can be wrong
	sim.tick, sim.now, sim.proxies, sim.othersFresh = from.Tick, from.Time, sim.proxies[:0], false
	if sim.editor().Rewind(from.Time); from.Bodies == nil {
		sim.resetBodies()
	} else {
		sim.placeAllBodies()
	}
	return nil
}

func (s *Snapshot) validate() error {
	const latest = 1 << 62 // leaves a century to run
	if s.Time < 0 || s.Time > latest || len(s.Characters) > MaxCharacters {
		return errors.New("mover: the snapshot's time or number of characters is out of range")
	}
	var last ID
	for i := range s.Characters {
		c := &s.Characters[i]
		if c.ID <= last || c.Set == nil || !c.Set.indexesValid(&c.State) {
			return fmt.Errorf("mover: character %d of the snapshot is out of order, or its state is not of its set", c.ID)
		}
		last = c.ID
	}
	return nil
}

func (sim *Sim) rebuildCharacters(saved []Character) {
	characters, ids := make([]*Component, len(saved)), make([]ID, len(saved))
	for i := range saved {
		if characters[i] = sim.Character(saved[i].ID); characters[i] == nil {
			characters[i] = sim.componentFor(saved[i].ID)
		}
		ids[i], sim.lastID = saved[i].ID, max(sim.lastID, saved[i].ID)
	}
	before := sim.characters
	sim.characters, sim.ids = characters, ids
	for _, c := range before {
		if !c.present() {
			sim.departed.add(c)
		}
	}
	sim.reserve()
}

// maxRecentlyDeparted is how many characters keep their held input while they are away.
const maxRecentlyDeparted = 256

// departed finds the Components of characters that have left, for when a rollback brings
// them back. All but the latest are kept only for as long as the game holds them.
type departed struct {
	recent  []*Component // oldest first
	older   map[ID]weak.Pointer[Component]
	sweepAt int // the size of older at which those that were collected are dropped
}

func (d *departed) add(c *Component) {
	c.events = nil
	if d.recent = append(d.recent, c); len(d.recent) <= maxRecentlyDeparted {
		return
	}
	oldest := d.recent[0]
	d.recent = slices.Delete(d.recent, 0, 1)
	oldest.controls = controls{} // as a new one has, so that no result depends on the collector
	if d.older == nil {
		d.older = map[ID]weak.Pointer[Component]{}
	}
	if d.older[oldest.id] = weak.Make(oldest); len(d.older) > d.sweepAt {
		maps.DeleteFunc(d.older, func(_ ID, p weak.Pointer[Component]) bool { return p.Value() == nil })
		d.sweepAt = 2*len(d.older) + maxRecentlyDeparted
	}
}

// take returns the Component that had an id, or nil.
func (d *departed) take(id ID) *Component {
	c := d.older[id].Value()
	delete(d.older, id)
	if i := slices.IndexFunc(d.recent, func(c *Component) bool { return c.id == id }); i >= 0 {
		c = d.recent[i]
		d.recent = slices.Delete(d.recent, i, i+1)
	}
	return c
}

// componentFor returns the Component for a character that is not in the Sim.
func (sim *Sim) componentFor(id ID) *Component {
	if c := sim.departed.take(id); c != nil {
		return c
	}
	return &Component{sim: sim, actor: actor{id: id}}
}
