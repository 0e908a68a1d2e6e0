package mover

import "github.com/footwork-go/footwork/mover/geom"

// mixer holds the layered moves' proposals for one sub-step.
type mixer struct {
	count    int
	override *moveDef
	winner   Proposal
	additive [maxMoves]Proposal
}

// untilMoveEnds shortens a sub-step so that a move ends with it. A dash then covers
// the same distance at any tick rate.
func (t *Tick) untilMoveEnds(step Time) Time {
	for n := range t.s.slots.of(moveSlots) {
		slot := t.set.moveSlot(t.s, n)
		if left := slot.duration - (t.now - slot.began); slot.duration > 0 && left >= minStep {
			step = min(step, left)
		}
	}
	return step
}

// proposeMoves takes what additive moves gave last time out of the velocity, so that it
// does not build up, and asks each layered move.
func (t *Tick) proposeMoves() {
	m := &t.mixer
	m.count, m.override = 0, nil
	for n := range t.s.slots.of(moveSlots) {
		t.s.velocity = t.s.velocity.Sub(t.set.moveSlot(t.s, n).added)
	}
	for m.count < t.s.slots.of(moveSlots) {
		slot, def := t.openMove(m.count)
		elapsed := t.now - slot.began
		p, status := def.impl.Propose(t, Progress{elapsed.Seconds(), (elapsed + t.step).Seconds(), slot.duration.Seconds()})
		if status == Finished {
			t.s.velocity = t.s.velocity.Add(slot.added)
			t.endMove(m.count)
			continue
		}
		m.additive[m.count], slot.added = Proposal{}, geom.Vec3{}
		switch {
		case status == Idle:
		case def.Mix == Additive:
			m.additive[m.count] = p
		case m.override == nil || def.Priority > m.override.Priority:
			m.override, m.winner = def, p
		}
		m.count++
	}
}

func (m *mixer) skipsMode() bool { return m.override != nil && m.override.Mix == OverrideAll }

func (m *mixer) mix(p Proposal, up geom.Vec3) Proposal {
	if m.override != nil {
		mode := p
		p = m.winner
		if m.override.Mix == OverrideAllExceptVertical {
			p.Velocity = p.Velocity.Flatten(up).Add(mode.Velocity.Along(up))
			p.Acceleration = p.Acceleration.Flatten(up).Add(mode.Acceleration.Along(up))
		}
	}
	for _, extra := range m.additive[:m.count] {
		p.Velocity = p.Velocity.Add(extra.Velocity)
		p.Acceleration = p.Acceleration.Add(extra.Acceleration)
		p.Turn += extra.Turn
	}
	return p
}

// retireMoves notes how much of each additive move the velocity still has, and ends
// the moves that have run out. What a wall took from the velocity is charged to the
// moves first, or taking them out next time would bounce the character off it.
func (t *Tick) retireMoves(lost geom.Vec3) {
	against, loss := lost.Unit(), lost.Len()
	for n := min(t.mixer.count, t.s.slots.of(moveSlots)) - 1; n >= 0; n-- {
		slot, added := t.set.moveSlot(t.s, n), t.mixer.additive[n].Velocity
		if !inBounds(added) {
			added = geom.Vec3{}
		}
		charge := geom.Clamp(added.Dot(against), 0, loss)
		slot.added, loss = added.AddScaled(against, -charge), loss-charge
		if slot.duration >= 0 && slot.duration-(t.now-slot.began) < minStep {
			t.endMove(n)
		}
	}
}
