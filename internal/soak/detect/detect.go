// Package detect watches characters, and says what goes wrong in each tick.
//
// A soak finds faults with it, and the scenarios that a soak saves are judged by it.
// Start with [NewLevel], then [Level.Watch].
package detect

import (
	"slices"

	"github.com/footwork-go/footwork/internal/soak/oracle"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/world"
)

// Kind is what went wrong.
type Kind string

// The faults of the movement, and then those of the level.
const (
	Tunnel  Kind = "tunnel"
	Overlap Kind = "overlap"
	Merge   Kind = "merge"
	Jitter  Kind = "jitter"
	Stuck   Kind = "stuck"

	Crush Kind = "crush"
	Pit   Kind = "pit"
	Fall  Kind = "fall"
)

// Kinds lists the kinds, the gravest first.
func Kinds() []Kind { return []Kind{Tunnel, Overlap, Merge, Jitter, Stuck, Crush, Pit, Fall} }

// Fault is something that went wrong for one bot.
type Fault struct {
	Kind     Kind
	Bot      int // its place among those that are watched
	Position geom.Vec3
	Detail   string
	// Tick counts the ticks until it was found. Began is the last from which a run would still show it all.
	Tick, Began int
}

// Level is a world that is not edited, at a tick rate. Goroutines may share one.
type Level struct {
	Solids *oracle.Level

	world    *world.World
	tickRate float64
	step     mover.Time
	bounds   geom.Box
}

// NewLevel copies the triangles of a world, but for those with the tags of one-way surfaces.
func NewLevel(w *world.World, tickRate float64, oneWay ...world.Tag) *Level {
	return &Level{Solids: oracle.New(w, oneWay...), world: w, tickRate: tickRate, step: mover.Seconds(1 / tickRate), bounds: w.Bounds()}
}

// TicksIn returns the ticks in a span of seconds, and at least one.
func (l *Level) TicksIn(seconds float64) int { return max(int(seconds*l.tickRate), 1) }

// Watcher judges the characters of one Sim.
type Watcher struct {
	Sim    *mover.Sim
	Bots   []*mover.Component
	Solids *oracle.Level // in the Sim's world

	level  *Level
	tracks []*track
	ticks  int
	found  []Fault // in the latest tick
}

// Watch begins to watch some characters, from where they are.
func (l *Level) Watch(sim *mover.Sim, bots []*mover.Component) *Watcher {
	w := &Watcher{Sim: sim, Bots: bots, Solids: l.Solids.In(sim.World()), level: l}
	for i, bot := range bots {
		s := bot.State()
		w.tracks = append(w.tracks, &track{
			Watcher: w, bot: bot, index: i, at: s.Position(), shape: s.Shape(), rotation: s.Rotation(),
			teleports: s.Teleports(), grounded: s.Grounded(), intangible: isIntangible(bot), lastGround: groundPointOf(0, s),
		})
	}
	return w
}

// Start watches new bots in a Sim of their own, whose clock has run some ticks, as a scenario's can have.
func (l *Level) Start(set *mover.Set, startTick int, spawns ...mover.Spawn) (*Watcher, error) {
	sim := mover.NewSim(l.world.Clone(), mover.Options{})
	if err := sim.Restore(&mover.Snapshot{Tick: int64(startTick), Time: mover.Time(startTick) * l.step}); err != nil {
		return nil, err
	}
	bots := make([]*mover.Component, len(spawns))
	for i, spawn := range spawns {
		var err error
		if bots[i], err = sim.Join(set, spawn); err != nil {
			return nil, err
		}
	}
	return l.Watch(sim, bots), nil
}

// StartExactly is [Level.Start] from whole states, which are of that tick.
func (l *Level) StartExactly(set *mover.Set, startTick int, states []mover.State) (*Watcher, error) {
	start := mover.Snapshot{Tick: int64(startTick), Time: mover.Time(startTick) * l.step}
	for i := range states {
		start.Characters = append(start.Characters, mover.Character{ID: mover.ID(i + 1), Set: set, State: states[i]})
	}
	sim := mover.NewSim(l.world.Clone(), mover.Options{})
	if err := sim.Restore(&start); err != nil {
		return nil, err
	}
	return l.Watch(sim, slices.Collect(sim.Characters())), nil
}

// Step takes a tick with an input for each bot, and checks it.
func (w *Watcher) Step(inputs ...mover.Input) ([]Fault, error) {
	for i, bot := range w.Bots {
		bot.SetInput(inputs[i])
	}
	if err := w.Sim.Advance(w.level.step); err != nil {
		return nil, err
	}
	return w.Check(), nil
}

// Check returns the faults of the tick that has just been taken. Call it after every tick.
// The list lasts until the next call.
func (w *Watcher) Check() []Fault {
	w.ticks, w.found, w.Solids = w.ticks+1, w.found[:0], w.Solids.In(w.Sim.World())
	for _, t := range w.tracks {
		t.update()
	}
	for _, t := range w.tracks {
		t.checkSolids()
		t.checkOtherBots()
		t.checkFall()
		t.checkJitter()
		t.checkStuck()
		t.recordGroundPoint()
	}
	return w.found
}

// FinalFaults returns a fault of a kind that shows only when a run is over: a pit that the bot
// is in, or a fall that has yet to take it below the level. This can take many ticks.
func (w *Watcher) FinalFaults(bot int, kind Kind) []Fault {
	const longestFall = 60 // seconds
	c := w.Bots[bot]
	if kind == Pit {
		return w.pits(bot)
	} else if kind != Fall || c.Mode() != mover.Falling {
		return nil
	}
	spawn := mover.Spawn{Position: c.Position(), Velocity: c.Velocity(), Mode: mover.Falling}
	if c.State().Shaped() {
		spawn = SpawnOf(c)
	}
	rest, err := w.level.Start(c.Set(), int(w.Sim.Now()/w.level.step), spawn)
	for tick := 0; err == nil && tick < w.level.TicksIn(longestFall) && rest.Bots[0].Mode() == mover.Falling; tick++ {
		var found []Fault
		found, err = rest.Step(c.LastInput())
		if at := slices.IndexFunc(found, func(f Fault) bool { return f.Kind == Fall }); at >= 0 {
			return []Fault{{Fall, bot, w.tracks[bot].lastGround.Position, found[at].Detail, w.ticks, 0}}
		}
	}
	return nil
}
