package mover

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/physics"
	"github.com/footwork-go/footwork/mover/world"
)

// The limits of a [Sim].
const (
	MaxStep       = Second  // the longest tick
	MaxCharacters = 100_000 // at once
)

// Options tune a [Sim]. None of them but Physics and UncappedPiles changes a result, and the zero Options will do.
type Options struct {
	// Workers is how many goroutines may step characters at once. Above 1 it needs
	// Parallel, which must call job(0) to job(n-1), at once if it can, and return when
	// they all have. Package backends/workers has one.
	Workers  int
	Parallel func(n int, job func(worker int))
	// History is how far back [Sim.Restore] can undo edits of the world. Zero is 10 s.
	History Time
	// Watch is told of each rule that is about to fire, on the worker that runs it. It
	// must change nothing.
	Watch func(t *Tick, rule *Rule)
	// BeforeRules is told of each character whose rules are about to be tried, once in a tick. It is called as Watch is.
	BeforeRules func(t *Tick)
	// AfterMove is told of each [CharacterMove] that has been taken, on the worker that ran it. The Component
	// is as that move left it, with its events. With one worker it may be inspected. It must change nothing.
	AfterMove func(*Component)
	// Physics makes the engine for rigid bodies, when the Sim first needs one. Nil is [physics.New].
	Physics func(physics.Config) (physics.Engine, error)
	// UncappedPiles has a character heed all who overlap it, and not just 16, so that a pile costs the square of its
	// size. Package backends/replay sets it for recordings of version 1, which were made so.
	UncappedPiles bool
}

// Sim owns a world and the characters in it, and steps them.
type Sim struct {
	environment

	options Options
	now     Time
	lastDT  Time
	lastID  ID
	// earliest is the first time that can be restored: edits before it have been forgotten.
	earliest Time

	characters  []*Component // in order of id
	ids         []ID         // theirs, so that finding one reads no other
	clocked     []*Component // those with moves in the latest frame
	departed    departed
	proxies     []Proxy // of the latest frame
	othersFresh bool    // the broadphase has been built since the states last changed
	pending     Frame   // what has been asked for the next tick
	frame       Frame   // what NextFrame last returned
	// What the edits of pending and of frame point to, so that posing allocates nothing.
	pendingPoses, framePoses []geom.Pose

	scheduler scheduler
	batches   batches
	plan      ridePlan
	bodies    bodies
	scratch   *scratch
	predictor *predictor

	deliveries deliveries
	peerOf     func(ID) *actor // actorOf, made once so that Inspect allocates nothing
	castView   world.View
}

// NewSim returns a Sim with no characters, at time zero. The world is the Sim's from
// now on; for a second match in the same level, clone it first.
// Its rigid bodies start as their pieces describe them.
func NewSim(w *world.World, options Options) *Sim {
	sim := newSimWithoutBodies(w, options)
	sim.resetBodies()
	return sim
}

func newSimWithoutBodies(w *world.World, options Options) *Sim {
	options.History = cmp.Or(options.History, 10*Second)
	sim := &Sim{environment: newEnvironment(w), options: options}
	sim.scheduler.init(sim)
	sim.others.OneWayOf, sim.others.Uncapped, sim.peerOf = sim.oneWayOf, options.UncappedPiles, sim.actorOf
	return sim
}

// World returns the world, to read. Change it with [Sim.Edit].
func (sim *Sim) World() *world.World { return sim.world }

// Options returns those that the Sim was made with.
func (sim *Sim) Options() Options { return sim.options }

func (sim *Sim) editor() world.Editor { return world.Editor{World: sim.world} }

// Tick returns how many ticks have been stepped.
func (sim *Sim) Tick() int64 { return sim.tick }

// Now returns the time at which the latest tick ended.
func (sim *Sim) Now() Time { return sim.now }

// Characters goes through the characters in order of id.
func (sim *Sim) Characters() iter.Seq[*Component] { return slices.Values(sim.characters) }

// Character returns the character with that id, or nil.
func (sim *Sim) Character(id ID) *Component {
	if i, found := sim.search(id); found {
		return sim.characters[i]
	}
	return nil
}

func (sim *Sim) search(id ID) (int, bool) { return slices.BinarySearch(sim.ids, id) }

func (sim *Sim) insertCharacter(i int, c *Component) {
	sim.characters, sim.ids = slices.Insert(sim.characters, i, c), slices.Insert(sim.ids, i, c.id)
}

// Events goes through the events of the latest tick, character by character.
func (sim *Sim) Events() iter.Seq[Event] {
	return func(yield func(Event) bool) {
		for _, c := range sim.characters {
			for _, e := range c.events {
				if !yield(e) {
					return
				}
			}
		}
	}
}

// Edit adds, removes or poses a piece of the world in the next tick. For an addition,
// leave Body zero. It returns the piece's id. The piece and the pose are copied.
func (sim *Sim) Edit(e world.Edit) world.BodyID {
	own := world.Edit{Body: e.Body, Add: e.Add, Remove: e.Remove}.Clone()
	if own.Add != nil && own.Body == 0 {
		own.Body = sim.editor().NextID()
	}
	if e.Pose != nil {
		sim.pendingPoses = append(sim.pendingPoses, *e.Pose)
		own.Pose = &sim.pendingPoses[len(sim.pendingPoses)-1]
	}
	sim.pending.Edits = append(sim.pending.Edits, own)
	return own.Body
}

// A Sim keeps room for up to usualJoins in a frame. Once a crowd has joined, it has room for usualRespawns at least.
const usualJoins, usualRespawns = 64, 8

// NextFrame takes what has been asked of the Sim and its Components since the last
// call, as a frame of length dt. The frame may be changed before it is stepped. It is
// reused by the next call, so keep a [Frame.Clone].
func (sim *Sim) NextFrame(dt Time) *Frame {
	old := sim.frame
	if cap(old.Joins) > usualJoins { // a crowd that joined at once would keep a second copy of every state
		old.Joins, sim.pending.Joins = make([]Character, 0, usualRespawns), slices.Grow(sim.pending.Joins, max(0, usualRespawns-len(sim.pending.Joins)))
		sim.plan.respawned = slices.Grow(sim.plan.respawned, usualRespawns)
	}
	sim.frame = sim.pending
	sim.frame.DT, sim.frame.Inputs = dt, old.Inputs[:0]
	sim.pending = Frame{Edits: old.Edits[:0], Joins: old.Joins[:0], Swaps: old.Swaps[:0], Leaves: old.Leaves[:0], Commands: old.Commands[:0], BodyCommands: old.BodyCommands[:0], Moves: old.Moves[:0]}
	sim.pendingPoses, sim.framePoses = sim.framePoses[:0], sim.pendingPoses
	inputs := slices.Grow(sim.frame.Inputs, len(sim.characters))[:len(sim.characters)]
	for i, c := range sim.characters {
		inputs[i].ID = sim.ids[i]
		c.controls.take(&inputs[i].Input)
	}
	for _, swap := range sim.frame.Swaps { // inputs come after swaps, so they are for the new set
		if i, found := sim.search(swap.ID); found && swap.Set != nil {
			inputs[i].Input = swap.Set.TranslateInput(sim.characters[i].set, inputs[i].Input)
		}
	}
	sim.frame.Inputs = inputs
	return &sim.frame
}

// Advance steps one tick of length dt with what has been asked so far.
func (sim *Sim) Advance(dt Time) error {
	if err := checkStep(dt); err != nil {
		return err
	}
	return sim.Step(sim.NextFrame(dt))
}

func checkStep(dt Time) error {
	if dt <= 0 || dt > MaxStep {
		return fmt.Errorf("mover: a tick of %g s cannot be stepped; it must be above 0 and at most %g s", dt.Seconds(), MaxStep.Seconds())
	}
	return nil
}

// Step takes one tick. If the frame's length is wrong, nothing happens. An edit, a
// join, a move or a body command that cannot be done is left out, and the error tells of it after the tick.
func (sim *Sim) Step(f *Frame) error {
	if err := checkStep(f.DT); err != nil {
		return err
	}
	err := errors.Join(sim.applyEdits(f), sim.applyMembership(f), sim.distributeMoves(f.Moves, sim.now+f.DT))
	sim.distributeInputs(f)
	sim.proxies = append(sim.proxies[:0], f.Proxies...)
	err = errors.Join(err, sim.stepBodies(f))
	sim.stepCharacters(f)
	sim.deliverAffects(f.DT)
	err = errors.Join(err, sim.finishBodies())
	sim.tick, sim.now, sim.lastDT, sim.othersFresh = sim.tick+1, sim.now+f.DT, f.DT, false
	sim.earliest = max(sim.earliest, sim.editor().Forget(sim.now-sim.options.History))
	return err
}

func (sim *Sim) buildBroadphase() {
	sim.others.Reset()
	sim.plan.reset()
	for _, c := range sim.characters {
		if c.state.layers != 0 {
			c.state.fillProxy(c.id, sim.others.Add())
		}
		if s := &c.state; s.floor.Body >= collide.FirstBody || s.layers&collide.Immovable != 0 || s.has(flagUnsettled|flagShaped) || c.set.seatAt|c.set.holdAt != 0 {
			sim.plan.noteRider(c)
		}
	}
	for _, p := range sim.proxies {
		*sim.others.Add() = p.internal()
		sim.plan.note(p.ID, p.Base, p.Layers)
	}
	if len(sim.proxies) > 0 {
		sim.others.Sanitize()
	}
	sim.others.Build()
	sim.buildUnsolid()
	sim.planRides()
	sim.othersFresh = true
}

func (sim *Sim) applyEdits(f *Frame) (err error) {
	for _, e := range f.Edits {
		err = errors.Join(err, sim.applyEdit(e, f.DT))
	}
	return err
}

// distributeInputs gives each character its input and commands.
func (sim *Sim) distributeInputs(f *Frame) {
	inOrder := len(f.Inputs) == len(sim.characters)
	for i := 0; inOrder && i < len(f.Inputs); i++ {
		inOrder = f.Inputs[i].ID == sim.ids[i]
	}
	if sim.scheduler.inputs = f.Inputs; !inOrder {
		sim.scheduler.inputs = nil
		for _, c := range sim.characters {
			c.input = Input{}
		}
		for i := range f.Inputs {
			if c := sim.Character(f.Inputs[i].ID); c != nil {
				c.input = f.Inputs[i].Input
			}
		}
	}
	for _, command := range f.Commands {
		if c := sim.Character(command.Character); c != nil && !c.askForSeat(&command) {
			c.commands = append(c.commands, command)
		}
	}
}

// Gather calls ask, and returns the edits, commands, respawns, swaps and leaves that it
// asks of the Sim and its Components, instead of keeping them for the next tick. A
// liaison uses it to put them off until a later one.
func (sim *Sim) Gather(ask func()) Frame {
	kept := sim.pending
	defer func() { sim.pending = kept }()
	sim.pending = Frame{}
	ask()
	return *sim.pending.Clone()
}

// Frame is everything that comes from outside into one tick. A recording is a
// [Snapshot] and its frames. Games seldom need one: [Sim.NextFrame] gathers what has
// been asked of the Sim and its Components.
//
// Its parts take effect in the order of its fields.
type Frame struct {
	DT     Time
	Edits  []world.Edit
	Joins  []Character // one that is already there is replaced: a respawn
	Swaps  []Swap
	Leaves []ID
	// Proxies are characters that this Sim does not step but whom its own must meet,
	// such as the other players on a client.
	Proxies  []Proxy
	Inputs   []CharacterInput // a character with none has a zero Input
	Commands []Command
	// Faults are the batched proposals that fail. [Sim.Step] adds those that do, so that
	// stepping the same frame again fails them again.
	Faults []BatchFault
	// BodyCommands act after the leaves, before the bodies step and then the characters.
	BodyCommands []BodyCommand
	// Moves are for characters that are on their own clocks.
	Moves []CharacterMove
}

// Clone returns a copy that shares nothing that can be changed.
func (f *Frame) Clone() *Frame {
	c := &Frame{}
	c.CopyFrom(f)
	return c
}

// CopyFrom makes the frame a [Frame.Clone] of another, in its own memory.
func (f *Frame) CopyFrom(o *Frame) {
	*f = Frame{
		o.DT, append(f.Edits[:0], o.Edits...), append(f.Joins[:0], o.Joins...), append(f.Swaps[:0], o.Swaps...), append(f.Leaves[:0], o.Leaves...),
		append(f.Proxies[:0], o.Proxies...), append(f.Inputs[:0], o.Inputs...), append(f.Commands[:0], o.Commands...), append(f.Faults[:0], o.Faults...),
		append(f.BodyCommands[:0], o.BodyCommands...), append(f.Moves[:0], o.Moves...),
	}
	for i, e := range f.Edits {
		f.Edits[i] = e.Clone()
	}
	for i, command := range f.Commands {
		f.Commands[i].Args = slices.Clone(command.Args)
	}
}

// Character is one character, whole.
type Character struct {
	ID    ID
	Set   *Set
	State State
	Input Input // of its latest tick, for whoever inspects it; no later tick reads it
}

// Replaces makes the character a respawn of the one that is in a state. It counts one more
// teleport than that, so that nothing is drawn between the two.
func (who *Character) Replaces(old *State) { who.State.teleports = old.teleports + 1 }

// Swap gives a character another set. What the two have under the same names carries
// over, so the character goes on from where it was.
type Swap struct {
	ID  ID
	Set *Set
}

// CharacterInput is one character's input for a tick.
type CharacterInput struct {
	ID    ID
	Input Input
}

// BatchFault records that a character's batched proposal failed.
type BatchFault struct {
	Character ID
	Round     int // how many had been answered for it before, in the tick
	Reason    string
}
