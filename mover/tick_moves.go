package mover

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
	"github.com/footwork-go/footwork/mover/internal/state"
)

func (t *Tick) moveCount() int { return t.s.slots.Of(state.Moves) }

func (t *Tick) moveSlot(n int) *state.MoveSlot { return t.set.moveSlot(t.s, n) }

// openMove makes a slot the one that captured parameters and memory refer to.
func (t *Tick) openMove(n int) (*state.MoveSlot, *moveDef) {
	t.payload = t.set.slots.Payload(n)
	slot := t.moveSlot(n)
	return slot, t.set.moves[slot.Def]
}

// StartMove lays a move over the mode. With no slot free, it is refused with an
// event. An additive move that was started in the last tick too, or has just run out,
// starts afresh in its own place. Call it from an effect. A mode or a move can emit
// an event, for a rule with that effect to read with [Tick.Happened].
func (t *Tick) StartMove(move MoveHandle) {
	def, n := move.def, t.slotToRenew(move.def)
	renewed := n >= 0
	if renewed {
		t.openMove(n)
		def.hooks.end(t)
	} else if n = t.takeMoveSlot(); n < 0 {
		t.refuse(def.Name, "too many layered moves are running")
		return
	}
	slot := t.moveSlot(n)
	slot.Def, slot.Began = def.index, t.now
	t.openMove(n)
	clear(t.s.words()[t.payload:][:len(def.layout)])
	t.WithOwnVelocity(func() {
		for _, capture := range def.captures {
			capture(t)
		}
	})
	t.wroteMemory = true
	slot.Duration = Seconds(geom.Clamp(def.Duration.Get(t), -1, state.LongAgo))
	if r := t.renewalOf(n); r != nil {
		r.Steady = renewed || def.repeatingRule != nil && slot.Duration >= 0 && slot.Duration < t.end-t.now+minStep
		r.New = (renewed || def.repeatingRule != nil) && slot.Added.IsZero()
	}
	t.preferModeOf(def)
	def.hooks.start(t)
}

// takeMoveSlot returns an empty slot, or -1.
func (t *Tick) takeMoveSlot() int {
	if t.moveCount() == state.MaxMoves {
		t.endExpiredMoves()
	}
	n := t.moveCount()
	if n == state.MaxMoves {
		return -1
	}
	t.s.slots.Set(state.Moves, n+1)
	*t.moveSlot(n) = state.MoveSlot{}
	return n
}

// CancelMoves ends the layered moves of that name, as if they had run out. Call it
// from an effect.
func (t *Tick) CancelMoves(name string) {
	for n := t.moveCount() - 1; n >= 0; n-- {
		if _, def := t.openMove(n); def.Name == name {
			t.endMove(n)
		}
	}
}

func (t *Tick) endMove(n int) {
	_, def := t.openMove(n)
	def.hooks.end(t)
	t.keepAddedVelocity(n)
	switch up := t.s.up; def.Finish {
	case FinishSet:
		t.WithOwnVelocity(func() { t.SetVelocity(def.FinishVelocity.Get(t)) })
	case FinishClamp:
		t.WithOwnVelocity(func() {
			limit := max(def.FinishSpeed.Get(t), 0)
			t.SetVelocity(t.s.velocity.Flatten(up).ClampLen(limit).AddScaled(up, min(t.s.velocity.Dot(up), limit)))
		})
	}
	t.Emit(Event{Kind: EventMoveEnded, Name: def.Name})
	t.set.slots.RemoveMove(t.s.words(), &t.s.slots, n)
}

func (t *Tick) hasMove(name string) bool {
	for n := range t.moveCount() {
		if t.set.moves[t.moveSlot(n).Def].Name == name && !t.moveExpired(n) {
			return true
		}
	}
	return false
}

// mixer holds the layered moves' proposals for one sub-step.
type mixer struct {
	count              int
	override           *moveDef
	winner             Proposal
	additive           [state.MaxMoves]Proposal
	baseVelocityChange geom.Vec3 // what joining and leaving bases has added to the velocity since the mix
	ownOnly            bool      // inside Tick.WithOwnVelocity
}

// untilMoveEnds shortens a sub-step so that a move ends with it. A dash then covers
// the same distance at any tick rate.
func (t *Tick) untilMoveEnds(step Time) Time {
	for n := range t.moveCount() {
		slot := t.moveSlot(n)
		if left := slot.Duration - (t.now - slot.Began); slot.Duration > 0 && left >= minStep {
			step = min(step, left)
		}
	}
	return step
}

// untilJumpHoldEnds does the same for a jump that is held, which then reaches the same height.
func (t *Tick) untilJumpHoldEnds(step Time, s *Settings) Time {
	if left := Seconds(s.JumpMaxHoldTime) - t.s.jumpedAt.Age(t.now); left >= minStep {
		return min(step, left)
	}
	return step
}

// proposeMoves takes what additive moves gave last time out of the velocity, so that it
// does not build up, and asks each layered move.
func (t *Tick) proposeMoves() {
	t.endExpiredMoves()
	m := &t.mixer
	m.count, m.override = 0, nil
	var added [state.MaxMoves]geom.Vec3
	running := t.moveCount()
	for n := range running {
		slot := t.moveSlot(n)
		added[n], slot.Added = slot.Added, geom.Vec3{}
		t.s.velocity = t.s.velocity.Sub(added[n])
	}
	for n := 0; m.count < t.moveCount(); n++ {
		slot, def := t.openMove(m.count)
		elapsed := t.now - slot.Began
		p, status := def.impl.Propose(t, Progress{elapsed.Seconds(), (elapsed + t.step).Seconds(), slot.Duration.Seconds()})
		if status == Finished {
			if n < running {
				t.s.velocity = t.s.velocity.Add(added[n])
			}
			t.endMove(m.count)
			continue
		}
		m.additive[m.count] = Proposal{}
		switch {
		case status == Idle:
		case def.Mix == Additive:
			m.additive[m.count] = p
			t.takeOverMomentum(m.count, p.Velocity)
		case m.override == nil || def.Priority > m.override.Priority:
			m.override, m.winner = def, p
		}
		m.count++
	}
}

func (m *mixer) skipsMode() bool { return m.override != nil && m.override.Mix == OverrideAll }

// mixMoves mixes the moves' proposals into the mode's. It puts the additive ones back in
// the velocity too, since a mode that hands all its time back may leave that alone.
func (t *Tick) mixMoves(p Proposal) Proposal {
	m, up := &t.mixer, t.s.up
	if m.override != nil {
		mode := p
		p = m.winner
		if m.override.Mix == OverrideAllExceptVertical {
			p.Velocity = p.Velocity.Flatten(up).Add(mode.Velocity.Along(up))
			p.Acceleration = p.Acceleration.Flatten(up).Add(mode.Acceleration.Along(up))
		}
	}
	m.baseVelocityChange = geom.Vec3{}
	for n, extra := range m.additive[:min(m.count, t.moveCount())] {
		p.Velocity = p.Velocity.Add(extra.Velocity)
		p.Acceleration = p.Acceleration.Add(extra.Acceleration)
		p.Turn, p.Spin = p.Turn+extra.Turn, p.Spin.Add(extra.Spin)
		if sum := t.s.velocity.Add(extra.Velocity); collide.InBounds(sum) {
			t.s.velocity, t.moveSlot(n).Added = sum, extra.Velocity
		}
	}
	return p
}

// updateMoves follows a sub-step, of which some time was used. It notes how much of each
// additive move the velocity still has, and ends the moves that have run out.
func (t *Tick) updateMoves(p *Proposal, used Time) {
	if used > 0 {
		unhindered := p.Velocity.AddScaled(p.Acceleration, (used - t.step).Seconds()).Add(t.mixer.baseVelocityChange)
		lost := unhindered.Sub(t.s.velocity)
		t.reduceAddedVelocity(lost.Flatten(t.s.up))
		t.reduceAddedVelocity(lost.Along(t.s.up))
	}
	const level = 1e-6 // cm/s; above what rounding leaves of a level velocity
	onFloor := t.s.Grounded() && math.Abs(t.s.velocity.Dot(t.s.up)) < level
	for n := min(t.mixer.count, t.moveCount()) - 1; n >= 0; n-- {
		slot := t.moveSlot(n)
		if onFloor {
			slot.Added = slot.Added.Flatten(t.s.up)
		}
		if slot.Duration == 0 && !t.hasTime() || slot.Duration > 0 && used > 0 && slot.Duration-(t.now-slot.Began) < minStep {
			t.expireMove(n)
		}
	}
}

// reduceAddedVelocity takes what a surface took from the velocity out of the additive moves
// first, or taking them out next time would bounce the character off it.
func (t *Tick) reduceAddedVelocity(lost geom.Vec3) {
	against, loss := lost.Unit(), lost.Len()
	for n := t.moveCount() - 1; n >= 0; n-- {
		slot := t.moveSlot(n)
		charge := geom.Clamp(slot.Added.Dot(against), 0, loss)
		slot.Added, loss = slot.Added.AddScaled(against, -charge), loss-charge
	}
}
