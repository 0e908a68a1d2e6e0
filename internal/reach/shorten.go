package reach

import (
	"slices"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

// leg is a step of a route that has been played.
type leg struct {
	step
	start  *mover.Snapshot
	to     geom.Vec3 // the feet at its end, or zero if that is not known
	walked bool      // it went straight there, on the ground. It can be aimed anew from somewhere else
}

// shortener takes the wandering out of a route. It keeps any change after which the route still arrives.
type shortener struct {
	*search
	player *player
	goal   *goal
	legs   []leg
	until  int64 // the player's ticks at which to stop trying
}

// shorten returns a route to a goal that has been found, with as few steps as it finds in so many ticks.
func (s *search) shorten(p *player, g *goal, ticks int64) []step {
	h := shortener{search: s, player: p, goal: g, until: p.ticks + ticks}
	h.adopt(g.best.node.steps())
	for h.cutCorners() || h.simplifyInputs() { //nolint:revive // they do the work
	}
	return stepsOf(h.legs)
}

func stepsOf(legs []leg) []step {
	steps := make([]step, len(legs))
	for i, l := range legs {
		steps[i] = l.step
	}
	return joined(steps)
}

// costOf counts a button that is held as a part of a change of input.
func (h *shortener) costOf(legs []leg) (cost int) {
	change := h.ticksIn(4 * changeSeconds)
	for _, s := range stepsOf(legs) {
		if cost += s.ticks + change; s.pitch != 0 {
			cost += change / 4
		}
		for b := s.buttons; b != 0; b &= b - 1 {
			cost += change / 4
		}
	}
	return cost
}

// cutCorners tries one straight walk in place of each run of legs, the longest runs first.
func (h *shortener) cutCorners() (better bool) {
	for span := len(h.legs); span > 1; span = min(span*3/4, len(h.legs)) {
		for i := 0; i+span <= len(h.legs); i += 1 + span/8 {
			walk := h.legs[i+span-1]
			walk.step, walk.walked = step{moving: true}, true
			for _, l := range h.legs[i : i+span] {
				walk.ticks += l.ticks
			}
			better = h.try(i, span, walk) || h.tryOnTime(i, span, walk) || better
		}
	}
	return better
}

// tryOnTime tries a wait before a walk, so that moving pieces are where they were at its end.
func (h *shortener) tryOnTime(first, count int, walk leg) bool {
	if !h.grid.scripted || h.player.ticks > h.until {
		return false
	}
	wait := leg{step: step{yaw: h.legs[first].yaw, ticks: walk.ticks / 2}}
	went, _ := h.follow(h.legs[first].start, []leg{wait, walk})
	last := went[len(went)-1]
	wait.yaw, wait.ticks = last.yaw, walk.ticks-last.ticks
	return wait.ticks > 0 && last.to.Distance(walk.to) < h.grid.width && h.try(first, count, wait, walk)
}

// simplifyInputs tries each step left out, with less held, and as a part of the one before or after.
func (h *shortener) simplifyInputs() (better bool) {
	for first, count := 0, 1; first < len(h.legs); first, count = first+count, 1 {
		s := h.legs[first].step
		for ; first+count < len(h.legs) && h.legs[first+count].sameInput(s); count++ {
			s.ticks += h.legs[first+count].ticks
		}
		bare, onlyJump, level := s, s, s
		bare.buttons, onlyJump.buttons, level.pitch = 0, s.buttons&mover.Jump, 0
		others := []step{bare, onlyJump, level, h.legs[max(first-1, 0)].step, h.legs[min(first+count, len(h.legs)-1)].step}
		if h.try(first, count) || slices.ContainsFunc(others, func(other step) bool {
			other.ticks = s.ticks
			return other != s && h.try(first, count, leg{step: other, to: h.legs[first+count-1].to})
		}) {
			better, count = true, 0
		}
	}
	return better
}

// try puts other legs in place of some, and keeps the route if it arrives at less cost.
func (h *shortener) try(first, count int, with ...leg) bool {
	if h.player.ticks > h.until {
		return false
	}
	rest, arrived := h.follow(h.legs[first].start, slices.Concat(with, h.legs[first+count:]))
	if !arrived || h.costOf(slices.Concat(h.legs[:first], rest)) >= h.costOf(h.legs) {
		return false
	}
	h.adopt(stepsOf(slices.Concat(h.legs[:first], rest)))
	return true
}

// adopt plays a route that arrives, and makes it the one to improve. It cuts a step where the mode
// changes, since the foot of a ladder or the edge of a drop is a good point to walk to.
func (h *shortener) adopt(steps []step) {
	p := h.player
	p.restore(h.archive.all[0].node.snapshot)
	h.legs = nil
	for _, s := range steps {
		for s.ticks > 0 {
			l := leg{step: s, start: new(mover.Snapshot)}
			p.sim.Save(l.start)
			went, arrived := h.playLeg(l, true)
			if h.legs, s.ticks = append(h.legs, went), s.ticks-went.ticks; arrived {
				return
			}
		}
	}
}

// follow plays legs until they arrive, and returns them as they went. It gives up when it has strayed.
func (h *shortener) follow(from *mover.Snapshot, legs []leg) (played []leg, arrived bool) {
	h.player.restore(from)
	for i, l := range legs {
		if i == len(legs)-1 {
			l.ticks += h.ticksIn(0.5) // it may be a little behind
		}
		went, arrived := h.playLeg(l, false)
		if played = append(played, went); arrived || !l.to.IsZero() && went.to.Distance(l.to) > 3*h.grid.width {
			return played, arrived
		}
	}
	return played, false
}

// playLeg ends a walk as it passes its point, and any leg as it arrives.
func (h *shortener) playLeg(l leg, oneMode bool) (went leg, arrived bool) {
	const straight = 0.999 // the cosine between the stick and the way that it went
	p := h.player
	from, mode, most := p.State().Feet(), p.Mode(), l.ticks
	if l.walked {
		l.step, most = l.aimed(l.to.Sub(from)), most+h.ticksIn(0.5)
	}
	went = leg{step: l.step, start: l.start, walked: l.moving && l.pitch == 0}
	in := l.input()
	p.SetInput(in)
	for went.ticks = 0; went.ticks < most && !arrived && (!oneMode || p.Mode() == mode); {
		was := p.State().Feet()
		p.tick()
		went.ticks, went.to, went.walked = went.ticks+1, p.State().Feet(), went.walked && p.Grounded()
		_, arrived = h.goal.measure(p.State())
		moved := went.to.Sub(was)
		if l.walked && (l.to.Sub(went.to).Dot(in.Move) <= moved.Len()/2 || moved.Len() < 0.01 && went.ticks > h.ticksIn(0.3)) {
			break
		}
	}
	went.walked = went.walked && went.to.Sub(from).Flatten(geom.V(0, 0, 1)).Unit().Dot(in.Move) > straight
	return went, arrived
}
