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
	if a.goal = goal; goal == nil {
		g.crowd.Release(a.component)
		return nil
	}
	agent := g.crowd.Agent(a.component)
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
}

// eventsOf returns a character's events of the latest tick, the crowd's first.
func (g *navDriver) eventsOf(c *mover.Component) []mover.Event {
	i, found := slices.BinarySearchFunc(g.events, c.ID(), func(e mover.Event, id mover.ID) int { return cmp.Compare(e.Character, id) })
	if !found {
		return c.Events()
	}
	return slices.Concat(g.events[i:i+1], c.Events())
}
