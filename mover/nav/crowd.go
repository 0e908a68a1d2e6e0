package nav

import (
	"cmp"
	"errors"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/nav/internal/bake"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

// The events that [Crowd.Steer] returns. Point is the goal.
const (
	// EventArrived ends a route.
	EventArrived mover.EventKind = "arrived"
	// EventStuck says why in Detail. After "blocked" or "off the navmesh" the agent
	// keeps trying; after "no path" it has come as near as it can, and the route ends.
	EventStuck mover.EventKind = "stuck"
)

// A Crowd steers some of a Sim's characters along paths, round each other and
// round the solid characters that it does not steer. It is no part of the Sim's
// state, and belongs to the goroutine that steps the Sim.
type Crowd struct {
	// TrialTicks is about how many ticks one Steer may simulate in search of links. An agent whose search
	// needs more walks meanwhile, and the search goes on in the next. It starts as 2,000.
	TrialTicks int

	sim        *mover.Sim
	agents     []*Agent // in order of id
	nextSearch int      // the agent that is next offered a search
	now        mover.Time
	dt         float64 // seconds between the last two steers
	events     []mover.Event
	tick       int64 // of the latest steer
	pace       pace
	paceKnown  bool

	scenery               scenery
	changed               map[tile]changedTile
	changeCount           int
	tags                  tagList // that some agent has a cost for
	tiler                 *bake.Tiler
	plain, open, confined *surface // the first is the world's navmesh as it is

	abilities map[*mover.Set]*abilities
	tried     map[triedKey]triedSite
	ticksLeft int // of TrialTicks, in this steer

	bodies    []body
	bounds    []rect
	index     grid    // of bodies
	maxRadius float64 // of their radii
}

// A body is a character as others see it during one steer.
type body struct {
	at, velocity         vec2.Vec
	radius, feet, height float64
	id                   mover.ID
	agent                *Agent   // or nil
	preferred, heading   vec2.Vec // the velocity that its path asks for, and its direction
	priority             priorityState
	climb                float64 // cm/s that it wants to rise at, if it flies or swims
}

// NewCrowd returns a crowd with no agents, on the navmesh of the Sim's world. It needs
// none if one of the Sim's characters is flying or swimming.
func NewCrowd(sim *mover.Sim) (*Crowd, error) {
	mesh := Of(sim.World())
	if mesh == nil && slices.ContainsFunc(slices.Collect(sim.Characters()), isAfloat) {
		mesh = &Mesh{}
	}
	if mesh == nil {
		return nil, errors.New("nav: the level has no navmesh; add the piece `navmesh: auto` to its file, or attach one")
	}
	const usualTick = 1.0 / 60
	return &Crowd{
		TrialTicks: 2000, sim: sim, now: sim.Now(), tick: sim.Tick(), dt: usualTick, pace: usualPace,
		scenery: newScenery(sim.World()), plain: &surface{search: newSearch(mesh)},
		changed: map[tile]changedTile{}, abilities: map[*mover.Set]*abilities{}, tried: map[triedKey]triedSite{},
	}, nil
}

func isAfloat(c *mover.Component) bool { return c.Mode() == flying || c.Mode() == mover.Swimming }

// Agent returns a character's agent, and makes it one if it is not. The crowd
// sets its Move input from then on, until it leaves the Sim or is released.
func (c *Crowd) Agent(character *mover.Component) *Agent {
	i, found := c.find(character.ID())
	if !found {
		a := &Agent{Weight: 1, Groups: 1, Pace: 1, ArriveWithin: 20, StuckAfter: 3, crowd: c, character: character, surface: c.plain}
		c.agents = slices.Insert(c.agents, i, a)
		c.events = slices.Grow(c.events, len(c.agents))
	}
	return c.agents[i]
}

// Release stops steering a character, and clears its Move input if it was an agent.
func (c *Crowd) Release(character *mover.Component) {
	if i, found := c.find(character.ID()); found {
		c.agents[i].endCrossing()
		c.agents = slices.Delete(c.agents, i, i+1)
		character.Move(mgl64.Vec3{})
	}
}

func (c *Crowd) find(id mover.ID) (int, bool) {
	return slices.BinarySearchFunc(c.agents, id, func(a *Agent, id mover.ID) int { return cmp.Compare(a.character.ID(), id) })
}

// Steer sets every agent's Move input, and its buttons and look while it crosses a link. Call it before each tick, or to save time as
// seldom as 20 times a second. It returns at most one event for each agent, in
// order of id, good until the next call.
func (c *Crowd) Steer() []mover.Event {
	if passed := c.sim.Now() - c.now; passed > 0 {
		c.dt = min(passed, mover.Second/4).Seconds()
	}
	if ticks := c.sim.Tick() - c.tick; ticks > 0 && c.sim.Now() > c.now && (ticks == 1 || c.sim.Now()-c.now <= mover.Second/4) {
		c.setPace(pace{(c.sim.Now() - c.now) / mover.Time(ticks), int(ticks)})
	}
	c.now, c.tick, c.events, c.ticksLeft = c.sim.Now(), c.sim.Tick(), c.events[:0], c.TrialTicks
	if len(c.agents) > 0 {
		c.followScenery()
	}
	c.gatherBodies()
	c.findPaths()
	for i := range c.bodies {
		if b := &c.bodies[i]; b.agent != nil {
			b.preferred = b.agent.follow(b)
			b.heading = b.preferred.Unit()
		}
	}
	for i := range c.bodies {
		if b := &c.bodies[i]; b.agent != nil && !b.agent.crossing.active {
			b.agent.setInput(b, c.chooseVelocity(b))
		}
	}
	return c.events
}

// gatherBodies lists the bodies, and drops the agents whose characters have left.
func (c *Crowd) gatherBodies() {
	c.bodies, c.bounds, c.maxRadius = c.bodies[:0], c.bounds[:0], 0
	waiting, kept := c.agents, c.agents[:0]
	for character := range c.sim.Characters() {
		seen := character.State().Proxy(character.ID())
		state := character.State()
		b := body{
			at: vec2.Of(state.Position()), velocity: vec2.Of(seen.Velocity), id: seen.ID,
			radius: max(seen.Shape.Half.X, seen.Shape.Half.Y), feet: state.Position().Z - state.HalfHeight(), height: state.HalfHeight() + state.HalfHeight(),
		}
		for ; len(waiting) > 0 && waiting[0].character.ID() <= b.id; waiting = waiting[1:] {
			if a := waiting[0]; a.character.ID() == b.id {
				a.character, b.agent, b.priority, kept = character, a, a.priority, append(kept, a)
				a.readLimits()
				a.chooseSurface()
				a.locate(&b)
			}
		}
		if b.agent != nil || seen.Layers != 0 {
			c.bodies, c.bounds = append(c.bodies, b), append(c.bounds, around(b.at))
			c.maxRadius = max(c.maxRadius, b.radius)
		}
	}
	clear(c.agents[len(kept):])
	c.agents = kept
	c.index.fill(c.bounds, neighborCell)
}

// findPaths serves agents in turn, so that sending a whole crowd somewhere costs
// a little in each of half a second's ticks, not all in one.
func (c *Crowd) findPaths() {
	const least, share = 8, 32
	searches := least + len(c.agents)/share
	for range c.agents {
		c.nextSearch = (c.nextSearch + 1) % len(c.agents)
		if a := c.agents[c.nextSearch]; a.route.stale && (a.onMesh || a.afloat.active) && !a.crossing.active {
			a.plan()
			if searches--; searches == 0 {
				return
			}
		}
	}
}

func (a *Agent) report(kind mover.EventKind, detail string) {
	c := a.crowd
	c.events = append(c.events, mover.Event{Kind: kind, Character: a.character.ID(), Tick: c.sim.Tick(), Detail: detail, Point: a.route.goal})
}
