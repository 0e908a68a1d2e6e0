package nav

import (
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

const (
	// approachDistance, in cm, is how far before a link's run-up an agent starts to ask whether it could go at once.
	approachDistance = 200.0
	// linkPatience is how long it stands at the start of a link that does not work for it, as when it is out of stamina.
	linkPatience = 2 * mover.Second
	// failureMemory is how long it then keeps away from that link.
	failureMemory = 20 * mover.Second
)

type failedLink struct {
	Link
	until mover.Time
}

// Crossing returns the link that the agent is crossing, if any.
func (a *Agent) Crossing() (Link, bool) {
	if !a.crossing.active {
		return Link{}, false
	}
	return a.crossing.link.Link, true
}

func (a *Agent) hasFailed(l *link) bool {
	return slices.ContainsFunc(a.failed, func(f failedLink) bool { return f.Link == l.Link && a.crowd.now < f.until })
}

// startCrossing sets off across the route's link, whose start is left cm away, if a trial from the
// character's own state gets there. So it need not stop first, and it never leaps in vain.
func (a *Agent) startCrossing(b *body, left float64) bool {
	t, c, l, mesh := &a.route, a.crowd, a.route.link, a.surface.mesh
	if left > 2*waypointRadius {
		t.waitingSince = c.now
	}
	inRunUp := vec2.Nearest(vec2.Of(l.start), vec2.Of(l.maneuver.takeoff), b.at).Sub(b.at).Len() < b.radius && left < 2*(maxRunUp+approachDistance)
	if left > approachDistance && !inRunUp || c.now < t.tryAt || t.island == anyIsland || !a.character.Grounded() && !a.afloat.swims {
		return false
	}
	if t.tryAt = c.now + visibilityInterval; c.isTaken(b, l) {
		t.waitingSince = c.now
		return false
	}
	attempt := trial{still: c.stillWorld(), mesh: mesh, pace: c.pace}
	attempt.start(mover.Character{ID: b.id, Set: a.character.Set(), State: *a.character.State()})
	target, _ := mesh.Nearest(l.To, waypointRadius, lowestObstacle)
	if end, _, _ := attempt.run(l.maneuver); attempt.ended(end, target) {
		look := a.character.LastInput()
		a.crossing = performance{maneuver: l.maneuver, active: true, link: l, yaw: look.Yaw, pitch: look.Pitch}
		return a.cross()
	}
	if c.now-t.waitingSince > linkPatience {
		a.giveUpOn(l)
	}
	return false
}

func (a *Agent) giveUpOn(l *link) {
	now := a.crowd.now
	a.failed = append(slices.DeleteFunc(a.failed, func(f failedLink) bool { return now >= f.until }), failedLink{l.Link, now + failureMemory})
	a.replan()
}

// isTaken reports whether another character is in the run-up to a link, or is crossing close by.
func (c *Crowd) isTaken(b *body, l *link) bool {
	takeoff := vec2.Of(l.maneuver.takeoff)
	for cell := range c.index.cells(around(b.at).with(takeoff).grow(b.radius + c.maxRadius + approachDistance)) {
		for _, i := range c.index.in(cell) {
			other := &c.bodies[i]
			if other == b || !b.avoids(other) || other.feet >= b.feet+geom.Mul(b.height, 1.5) || b.feet >= other.feet+other.height {
				continue
			}
			ahead := other.at.Sub(b.at).Dot(l.maneuver.heading) > 0
			crosses := other.agent != nil && other.agent.crossing.active
			if aside := vec2.Nearest(b.at, takeoff, other.at).Sub(other.at).Len(); ahead && aside < b.radius+other.radius || crosses && aside < 2*b.clearance(other) {
				return true
			}
		}
	}
	return false
}

// cross gives the next input of the crossing, and reports whether it goes on.
func (a *Agent) cross() bool {
	p, character := &a.crossing, a.character
	before := p.held
	in, result := p.step(character.State(), character.Mode(), a.surface.mesh, a.crowd.dt)
	if a.route.progressAt, a.priority.movingAt = a.crowd.now, a.crowd.now; result == underWay {
		character.Move(in.Move.MGL())
		character.Look(in.Yaw, in.Pitch)
		character.Hold(before&^in.Buttons, false)
		character.Hold(in.Buttons, true)
		return true
	}
	a.endCrossing()
	a.route.next, a.route.count, a.route.best, a.route.reported = 0, 0, 0, false
	if a.replan(); a.route.active && a.onMesh && character.Grounded() {
		a.plan()
	}
	return false
}

func (a *Agent) endCrossing() {
	if p := &a.crossing; p.active {
		a.character.Hold(p.held, false)
		a.character.Look(p.yaw, p.pitch)
		*p = performance{}
	}
}
