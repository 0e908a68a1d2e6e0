package reach

import (
	"math"
	"math/rand/v2"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
)

const (
	// In seconds: about how long a rollout lasts, how often it looks which cell it is in, and what a
	// change of input adds to the cost of a way, so that routes have few lines.
	rolloutSeconds, sampleSeconds, changeSeconds = 3, 0.1, 0.5
	// longestWait is the most seconds that it stands still at a time, for a lift or a ferry.
	longestWait = 20
	// maxPresses is the most presses in the air that cells tell apart.
	maxPresses = 3
)

// rollout is a few seconds of random play from a node.
type rollout struct {
	*search
	rng     *rand.Rand
	from    *node
	goal    *goal // that it mostly heads for, or nil
	watched []*goal

	visits     []visit
	approaches []approach      // the best for each watched goal
	snapshot   *mover.Snapshot // of from, if that had none
	ticks      int64
}

func (r *rollout) run(p *player) {
	began := p.ticks
	if p.goTo(r.from); r.from.snapshot == nil && r.snapshots < maxSnapshots {
		r.snapshot = new(mover.Snapshot)
		p.sim.Save(r.snapshot)
	}
	for _, g := range r.watched {
		r.approaches = append(r.approaches, g.best)
	}
	end, latest := p.ticks+int64(r.ticksIn(rolloutSeconds*r.rng.Float64())), p.ticks+int64(r.ticksIn(2*rolloutSeconds))
	for at := r.from; at != nil && (p.ticks < end || !p.Grounded() && p.ticks < latest); {
		next := r.choose(p, at)
		if again := next.buttons & at.step.buttons & mover.Jump; again != 0 && (p.Grounded() || r.rng.IntN(2) == 0) {
			release := next
			release.buttons, release.ticks = next.buttons&^again, 1
			at = r.take(p, at, release)
		}
		if at != nil {
			at = r.take(p, at, next)
		}
	}
	r.ticks = p.ticks - began
}

// choose makes up the next step, much as a player might.
func (r *rollout) choose(p *player, at *node) step {
	next := at.step
	next.moving, next.pitch = true, 0
	if at.atEdge {
		next.buttons, next.ticks = next.buttons|mover.Jump, r.duration(0.1, 1)
		return next
	}
	if piece, _ := r.grid.nearestPiece(p); r.grid.scripted && p.Grounded() && (r.rng.IntN(30) == 0 || piece != 0 && r.rng.IntN(6) == 0) {
		next.moving, next.buttons, next.ticks = false, 0, r.duration(0.1, longestWait)
		return next
	}
	next = r.steer(p, next)
	// Jump has a chance of its own, and the other buttons share one.
	if next.buttons &^= mover.Jump; r.rng.IntN(10) < 3 || !p.Grounded() && r.rng.IntN(2) == 0 {
		next.buttons |= mover.Jump
	}
	switch roll := r.rng.IntN(10); {
	case roll < 2:
		next.buttons = next.buttons&mover.Jump | 1<<r.rng.IntN(len(r.set.Buttons()))
	case roll < 3:
		next.buttons |= 1 << r.rng.IntN(len(r.set.Buttons()))
	case roll < 6:
		next.buttons &= mover.Jump
	}
	next.ticks = r.duration(0.1, 3)
	if p.Mode() == mover.Falling {
		next.ticks = r.duration(0.05, 1)
	}
	return next
}

// steer chooses the stick.
func (r *rollout) steer(p *player, next step) step {
	pitch := float64(45 * (r.rng.IntN(5) - 2))
	switch roll := r.rng.IntN(20); {
	case r.goal != nil && r.rng.IntN(2) == 0:
		way := r.goal.feet.Sub(p.State().Feet())
		if p.Mode() == mover.Falling && roll < 10 { // allow for the drift
			way = way.AddScaled(p.State().Velocity(), -r.rng.Float64()/2)
		}
		next, pitch = next.aimed(way), math.Round(geom.Atan2(way.Z, geom.V(way.X, way.Y, 0).Len()))+0
	case roll < 1:
		next.moving = false
	case roll < 8 || roll < 12 && !p.Grounded(): // straight on
	case roll < 16:
		next.yaw = geom.WrapDegrees(5*math.Round(next.yaw/5) + float64(5*(r.rng.IntN(19)-9)))
	default:
		next.yaw = geom.WrapDegrees(float64(15 * r.rng.IntN(24)))
	}
	if next.moving && isFree(p) && r.rng.IntN(2) == 0 {
		next.pitch = pitch
	}
	return next
}

// duration returns ticks between two times, and more often short ones.
func (r *rollout) duration(least, most float64) int {
	x := r.rng.Float64()
	return r.ticksIn(least + geom.Mul(most-least, geom.Mul(x, x)))
}

// take plays a step from a node, and notes where it goes. It ends the step early at a moment when a
// player might act. It returns where the step ended, or nil if that is out of the level.
func (r *rollout) take(p *player, from *node, s step) *node {
	now := node{parent: from, step: s, cost: from.cost, feet: p.State().Feet(), presses: from.presses}
	if !s.sameInput(from.step) {
		now.cost += r.ticksIn(changeSeconds)
	}
	if s.buttons&^from.step.buttons != 0 {
		now.presses = min(now.presses+1, maxPresses)
	}
	p.SetInput(s.input())
	alert, sample, sampled := r.rng.IntN(2) == 0, r.ticksIn(sampleSeconds), now.feet
	for now.step.ticks = 0; ; {
		before, stood, mode := now, p.Grounded(), p.Mode()
		p.tick()
		if now.step.ticks, now.cost, now.feet = now.step.ticks+1, now.cost+1, p.State().Feet(); p.Grounded() {
			now.presses = 0
		}
		if !r.grid.bounds.Contains(now.feet) || p.err != nil {
			return nil
		}
		r.approach(p, &now)
		if stood && !p.Grounded() && s.moving && s.buttons&mover.Jump == 0 && before.step.ticks > 0 {
			c := r.grid.cellOf(p, &before)
			c.edge, before.atEdge = edgeOf(s.yaw), true
			r.visit(c, &before)
		}
		over := now.step.ticks == s.ticks || alert && (p.Mode() != mode && !stood || p.had(mover.EventApex))
		if now.step.ticks%sample == 0 {
			over, sampled = over || s.moving && now.step.ticks > 2*sample && now.feet.Distance(sampled) < 0.1, now.feet
		}
		if over || now.step.ticks%sample == 0 || p.Mode() != mode {
			r.visit(r.grid.cellOf(p, &now), &now)
		}
		if over {
			return new(now)
		}
	}
}

func (r *rollout) visit(c cell, n *node) {
	if r.archive.wants(c, n.cost) {
		r.visits = append(r.visits, visit{c, new(*n)})
	}
}

func (r *rollout) approach(p *player, n *node) {
	for i := range r.approaches {
		a := &r.approaches[i]
		if a.arrived && n.cost >= a.node.cost {
			continue
		}
		if distance, arrived := a.goal.measure(p.State()); arrived || !a.arrived && distance < a.distance {
			a.node, a.distance, a.arrived = new(*n), distance, arrived
		}
	}
}
