package nav

import (
	"cmp"
	"math"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/nav/internal/flat"
)

// Avoidance alone deadlocks in a doorway, where someone has to go backwards. So
// an agent that is held up presses on those in its way who rank below it. They
// give way, and press with its rank on those behind them. If that gets it
// nowhere, as at a dead end, it drops to the bottom rank and gives way itself.

const (
	// patience is how long an agent is held up before it presses.
	patience = mover.Second / 4
	// persistence is how long it presses in vain before it gives up its rank.
	persistence = 2 * mover.Second
	// giveWayFor is how long an agent keeps giving way after the last press.
	giveWayFor = mover.Second / 5
	// sidestepFor is how long it steps aside on giving up its rank.
	sidestepFor = mover.Second / 2
	// heldUpShare of the speed that it wants is the least that counts as moving.
	heldUpShare = 0.2
	// pressReach is how far a press is felt, in clearances.
	pressReach = 1.3
	// asideShare is how far an agent goes aside for each cm that it goes back.
	asideShare = 0.7
	// maxRelays caps how often a press is passed on, so that none goes round for ever.
	maxRelays = 16
)

// A rank orders agents by its fields in turn.
type rank struct {
	gaveUpAt mover.Time // earlier wins
	weight   float64    // more wins
	due      float64    // when it would arrive unhindered; earlier wins
	id       mover.ID
	relays   int
}

func (r rank) beats(other rank) bool {
	return cmp.Or(cmp.Compare(r.gaveUpAt, other.gaveUpAt), cmp.Compare(other.weight, r.weight),
		cmp.Compare(r.due, other.due), cmp.Compare(r.id, other.id), cmp.Compare(r.relays, other.relays)) < 0
}

func (a *Agent) ownRank() rank {
	if !a.trip.underWay {
		return rank{gaveUpAt: math.MaxInt64, id: a.character.ID()}
	}
	return rank{gaveUpAt: a.trip.gaveUpAt, weight: a.weight(), due: a.trip.due, id: a.character.ID()}
}

// rightOfWay is an agent's part in clearing a jam.
type rightOfWay struct {
	rank      rank     // its own, or of whoever it gives way to
	heading   flat.Vec // in which it presses or gives way
	presses   bool
	triedLeft bool
	movingAt  mover.Time
	until     mover.Time // when it stops giving way
}

// makeWay returns the velocity that the agent wants, given those who press on it.
func (a *Agent) makeWay(b *body, want flat.Vec, near []*body) flat.Vec {
	now, way := a.crowd.now, &a.way
	if b.velocity.Dot(b.want) >= geom.Mul(heldUpShare, b.want.LenSq()) {
		way.movingAt = now
	}
	if now >= way.until {
		a.pressOn(b)
	}
	var presser *body
	for _, other := range near {
		passed := other.way.rank
		passed.relays++
		if other.way.presses && passed.id != b.id && passed.relays <= maxRelays && !way.rank.beats(passed) && b.blocks(other) {
			presser, way.rank = other, passed
		}
	}
	if presser != nil {
		way.heading, way.presses, way.until = a.escapeFrom(b, presser), true, now+giveWayFor
	}
	if now >= way.until {
		return want
	}
	a.trip.pressedAt = now
	if way.heading == b.heading {
		return want
	}
	return way.heading.Scale(a.cruise())
}

func (a *Agent) pressOn(b *body) {
	now, way := a.crowd.now, &a.way
	way.heading, way.presses = b.heading, now-way.movingAt >= patience
	if now-max(way.movingAt, a.trip.pressedAt) >= persistence {
		// What is in the way may be something that the navmesh lacks, so try each side in turn.
		a.trip.gaveUpAt, way.until, way.triedLeft = now, now+sidestepFor, !way.triedLeft
		if way.heading = b.heading.Left(); !way.triedLeft {
			way.heading = way.heading.Scale(-1)
		}
	}
	way.rank = a.ownRank()
}

// blocks reports whether b is close in front of another.
func (b *body) blocks(other *body) bool {
	offset, heading, width := other.offsetTo(b), other.way.heading, b.clearance(other)
	return offset.Dot(heading) > 0 && offset.Len() <= pressReach*width && math.Abs(heading.Cross(offset)) <= width
}

// escapeFrom returns the direction in which to clear a presser's way: on, if both go
// the same way, or else back and aside, as far as walls allow.
func (a *Agent) escapeFrom(b, presser *body) flat.Vec {
	const sameWay = 0.5 // cosine
	heading, offset := presser.way.heading, presser.offsetTo(b)
	if own := b.heading; own.Dot(heading) > sameWay && own.Dot(offset) > 0 {
		return own
	}
	aside := heading.Left().Scale(math.Copysign(asideShare, heading.Cross(offset)))
	ideal := heading.Add(aside).Unit()
	best, bestScore, left := ideal, math.Inf(-1), ideal.Left()
	for _, try := range [...]flat.Vec{ideal, ideal.Add(left), ideal.Sub(left), left, left.Scale(-1)} {
		to, blocked := a.crowd.mesh.Move(a.spot, try.Unit().Scale(b.radius).At(0))
		if !a.placed || !blocked && try == ideal {
			break
		}
		moved := flat.Of(to.Position.Sub(a.spot.Position))
		if score := offset.Add(moved).Len() + moved.Dot(ideal); score > bestScore && moved.LenSq() > 1 {
			best, bestScore = moved.Unit(), score
		}
	}
	return best
}
