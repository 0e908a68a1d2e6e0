package nav

import (
	"math"
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

const (
	// approachDistance, in cm, is how far before a link's run-up an agent starts to ask whether it could go at once.
	approachDistance = 200.0
	// linkPatience is how long it stands at the start of a link that does not work for it, as when it is out of stamina.
	linkPatience = 2 * mover.Second
	// failureMemory is how long it then keeps away from that link.
	failureMemory = 20 * mover.Second
	// occupiedPenalty, in cm, is how far it will go round for each such wait, if only another character was in the way.
	occupiedPenalty = 500.0
)

type failedLink struct {
	Link
	until    mover.Time
	occupied bool // it works, but someone stood in the way
}

// Crossing returns the link that the agent is crossing, if any.
func (a *Agent) Crossing() (Link, bool) {
	if !a.crossing.active {
		return Link{}, false
	}
	return a.crossing.link.Link, true
}

// penalty returns what a link costs beyond its length, in cm. It is infinite for one that has just failed.
func (a *Agent) penalty(l *link) float64 {
	penalty := linkPenalty
	for _, f := range a.failed {
		if f.Link != l.Link || a.crowd.now >= f.until {
			continue
		}
		if penalty += occupiedPenalty; !f.occupied {
			return math.Inf(1)
		}
	}
	return penalty
}

// startCrossing sets off across the route's link, whose start is left cm away, if a trial from the
// character's own state gets there. So it need not stop first, and it never leaps in vain.
func (a *Agent) startCrossing(b *body, left float64) bool {
	t, c, l := &a.route, a.crowd, a.route.link
	if left > 2*waypointRadius {
		t.waitingSince = c.now
	}
	inRunUp := distanceTo(vec2.Of(l.start), vec2.Of(l.maneuver.takeoff), b.at) < b.radius && left < 2*(maxRunUp+approachDistance)
	if left > approachDistance && !inRunUp || c.now < t.tryAt || t.island == anyIsland || !a.character.Grounded() && !a.afloat.swims {
		return false
	}
	if t.tryAt = c.now + visibilityInterval; c.isTaken(b, l) {
		t.waitingSince = c.now
		return false
	}
	works, others := a.couldCross(l, nil), c.bystanders(b, l)
	if works && (len(others) == 0 || a.couldCross(l, others)) {
		look := a.character.LastInput()
		a.crossing = performance{maneuver: l.maneuver, active: true, link: l, yaw: look.Yaw, pitch: look.Pitch}
		return a.cross()
	}
	if c.now-t.waitingSince > linkPatience {
		a.giveUpOn(l, works)
	}
	return false
}

// couldCross tries a link from the character's own state, among others.
func (a *Agent) couldCross(l *link, others []mover.Character) bool {
	attempt := trial{still: a.crowd.stillWorld(), mesh: a.surface.mesh, pace: a.crowd.pace}
	attempt.start(mover.Character{ID: a.character.ID(), Set: a.character.Set(), State: *a.character.State()}, others...)
	target, _ := attempt.mesh.Nearest(l.To, waypointRadius, lowestObstacle)
	end, _, _ := attempt.run(l.maneuver)
	return attempt.ended(end, target)
}

func (a *Agent) giveUpOn(l *link, occupied bool) {
	now := a.crowd.now
	a.failed = append(slices.DeleteFunc(a.failed, func(f failedLink) bool { return now >= f.until }), failedLink{l.Link, now + failureMemory, occupied})
	a.route.waitingSince = now
	a.replan()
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
