package nav

import (
	"cmp"
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/vec2"
)

// Avoidance alone deadlocks in a doorway, where someone has to go backwards. So
// an agent that is held up pushes on those in its way who rank below it. They
// give way, and push with its rank on those behind them. If that gets it
// nowhere, as at a dead end, it drops to the bottom rank and gives way itself.

const (
	// pushDelay is how long an agent is held up before it pushes.
	pushDelay = mover.Second / 4
	// pushTimeout is how long it pushes in vain before it gives up its rank.
	pushTimeout = 2 * mover.Second
	// yieldDuration is how long an agent keeps giving way after the last push.
	yieldDuration = mover.Second / 5
	// sidestepDuration is how long it steps aside on giving up its rank.
	sidestepDuration = mover.Second / 2
	// blockedSpeedRatio of the speed that it wants is the least that counts as moving.
	blockedSpeedRatio = 0.2
	// pushRange is how far a push is felt, in clearances.
	pushRange = 1.3
	// sidestepRatio is how far an agent goes aside for each cm that it goes back.
	sidestepRatio = 0.7
	// maxRelays caps how often a push is passed on, so that none goes round for ever.
	maxRelays = 16
)

// A rank orders agents by its fields in turn.
type rank struct {
	gaveUpAt mover.Time // earlier wins
	weight   float64    // more wins
	eta      float64    // when it would arrive unhindered; earlier wins
	id       mover.ID
	relays   int
}

func (r rank) beats(other rank) bool {
	return cmp.Or(cmp.Compare(r.gaveUpAt, other.gaveUpAt), cmp.Compare(other.weight, r.weight),
		cmp.Compare(r.eta, other.eta), cmp.Compare(r.id, other.id), cmp.Compare(r.relays, other.relays)) < 0
}

func (a *Agent) ownRank() rank {
	if !a.route.active {
		return rank{gaveUpAt: math.MaxInt64, id: a.character.ID()}
	}
	return rank{gaveUpAt: a.route.gaveUpAt, weight: a.weight(), eta: a.route.eta, id: a.character.ID()}
}

// priorityState is an agent's part in clearing a jam.
type priorityState struct {
	rank      rank     // its own, or of whoever it gives way to
	heading   vec2.Vec // in which it pushes or gives way
	pushing   bool
	triedLeft bool
	movingAt  mover.Time
	until     mover.Time // when it stops giving way
}

// yield returns the velocity that the agent wants, given those who push on it.
func (a *Agent) yield(b *body, want vec2.Vec, near []*body) vec2.Vec {
	now, priority := a.crowd.now, &a.priority
	if b.velocity.Dot(b.preferred) >= geom.Mul(blockedSpeedRatio, b.preferred.LenSq()) {
		priority.movingAt = now
	}
	if now >= priority.until {
		a.updatePush(b)
	}
	var pusher *body
	for _, other := range near {
		passed := other.priority.rank
		passed.relays++
		if other.priority.pushing && passed.id != b.id && passed.relays <= maxRelays && !priority.rank.beats(passed) && b.blocks(other) {
			pusher, priority.rank = other, passed
		}
	}
	if pusher != nil {
		priority.heading, priority.pushing, priority.until = a.yieldDirection(b, pusher), true, now+yieldDuration
	}
	if now >= priority.until {
		return want
	}
	a.route.pushedAt = now
	if priority.heading == b.heading {
		return want
	}
	return priority.heading.Scale(a.cruiseSpeed())
}

func (a *Agent) updatePush(b *body) {
	now, priority := a.crowd.now, &a.priority
	priority.heading, priority.pushing = b.heading, now-priority.movingAt >= pushDelay
	if now-max(priority.movingAt, a.route.pushedAt) >= pushTimeout {
		// What is in the way may be something that the navmesh lacks, so try each side in turn.
		a.route.gaveUpAt, priority.until, priority.triedLeft = now, now+sidestepDuration, !priority.triedLeft
		if priority.heading = b.heading.Left(); !priority.triedLeft {
			priority.heading = priority.heading.Scale(-1)
		}
	}
	priority.rank = a.ownRank()
}

// blocks reports whether b is close in front of another.
func (b *body) blocks(other *body) bool {
	offset, heading, width := other.offsetTo(b), other.priority.heading, b.clearance(other)
	return offset.Dot(heading) > 0 && offset.Len() <= pushRange*width && math.Abs(heading.Cross(offset)) <= width
}

// yieldDirection returns the direction in which to clear a pusher's way: on, if both go
// the same way, or else back and aside, as far as walls allow.
func (a *Agent) yieldDirection(b, pusher *body) vec2.Vec {
	const sameWay = 0.5 // cosine
	heading, offset := pusher.priority.heading, pusher.offsetTo(b)
	if own := b.heading; own.Dot(heading) > sameWay && own.Dot(offset) > 0 {
		return own
	}
	aside := heading.Left().Scale(math.Copysign(sidestepRatio, heading.Cross(offset)))
	ideal := heading.Add(aside).Unit()
	best, bestScore, left := ideal, math.Inf(-1), ideal.Left()
	for _, try := range [...]vec2.Vec{ideal, ideal.Add(left), ideal.Sub(left), left, left.Scale(-1)} {
		to, blocked := a.surface.mesh.Move(a.spot, try.Unit().Scale(b.radius).At(0))
		if !a.onMesh || !blocked && try == ideal {
			break
		}
		moved := vec2.Of(to.Position.Sub(a.spot.Position))
		if score := offset.Add(moved).Len() + moved.Dot(ideal); score > bestScore && moved.LenSq() > 1 {
			best, bestScore = moved.Unit(), score
		}
	}
	return best
}
