package scenario

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/footwork-go/footwork/defs"
	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/nav"
)

// navDriver steers the characters that a scenario sends somewhere with go_to.
type navDriver struct {
	crowd  *nav.Crowd    // nil if there are none
	events []mover.Event // of the latest tick, in order of id
	agents []*nav.Agent  // that have had a goal
	links  []nav.Link    // the first that they crossed
}

func usesGoTo(c defs.Character) bool {
	return slices.ContainsFunc(c.Cues, func(cue defs.Cue) bool { return cue.GoTo != nil })
}

// startNavDriver forgets all routes. It adds those who set off at once, and steers them a
// first time, so that the ticks allocate nothing.
func (r *Run) startNavDriver() (err error) {
	if !slices.ContainsFunc(r.scenario.Characters, usesGoTo) {
		return nil
	}
	if r.navDriver.crowd, err = nav.NewCrowd(r.sim); err != nil {
		return err
	}
	r.navDriver.crowd.TrialTicks = math.MaxInt // a scenario is not in real time, so nobody waits for a search
	r.navDriver.agents = make([]*nav.Agent, 0, len(r.actors))
	for _, a := range r.actors {
		if a.goal = nil; a.At(0).GoTo != nil {
			r.navDriver.crowd.Agent(a.component)
		}
	}
	r.navDriver.steer()
	return nil
}

// setGoal gives a character a new goal, or takes it out of the crowd if that is nil.
func (g *navDriver) setGoal(a *actor, goal *mgl64.Vec3) error {
	if goal == a.goal {
		return nil
	}
	wasSteered := a.goal != nil
	if a.goal = goal; goal == nil {
		g.crowd.Release(a.component)
		return nil
	}
	agent := g.crowd.Agent(a.component)
	if !wasSteered {
		g.agents = append(g.agents, agent)
	}
	agent.Weight, agent.Groups, agent.Ignores = a.Avoidance.Weight, uint32(a.Avoidance.Groups), uint32(a.Avoidance.Ignores)
	for _, tag := range slices.Sorted(maps.Keys(a.Costs)) {
		if err := agent.SetCost(tag, a.Costs[tag]); err != nil {
			return err
		}
	}
	agent.Stop() // so that the new route is timed afresh
	return agent.GoTo(*goal)
}

func (g *navDriver) steer() {
	if g.crowd != nil {
		g.events = g.crowd.Steer()
	}
	const maxLinks = 64
	for _, agent := range g.agents {
		if link, crossing := agent.Crossing(); crossing && len(g.links) < maxLinks && !slices.Contains(g.links, link) {
			g.links = append(g.links, link)
		}
	}
}

// navmesh returns the mesh as the first character that was steered knows it, or else the world's.
func (r *Run) navmesh() *nav.Mesh {
	if len(r.navDriver.agents) > 0 {
		return r.navDriver.agents[0].Mesh()
	}
	return nav.Of(r.sim.World())
}

// eventsOf returns a character's events of the latest tick, the crowd's first.
func (g *navDriver) eventsOf(c *mover.Component) []mover.Event {
	i, found := slices.BinarySearchFunc(g.events, c.ID(), func(e mover.Event, id mover.ID) int { return cmp.Compare(e.Character, id) })
	if !found {
		return c.Events()
	}
	return slices.Concat(g.events[i:i+1], c.Events())
}
