package mover

import (
	"math"

	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/collide"
)

// A wind or a conveyor is an additive move that is started on every tick. Each start
// renews the move that is there, so the finish comes only once, when the starts stop. For
// that, a move that has run out stays in its slot until the rules have next been tried.

// renewal is what an additive move keeps in its slot, after its own fields.
type renewal struct {
	Ticks   uint8 // that have begun since it was last started, up to 2
	Steady  bool  // it is being started on every tick
	New     bool  // it may take over the momentum, and has yet to propose
	Expired bool  // it has run out, and ends unless it is renewed
}

// momentum is the velocity that steady moves have left behind. The next steady move takes
// it over, so a character that jumps on a conveyor lands at the conveyor's speed, and one
// that falls back into an updraught is not thrown a second time.
type momentum struct{ Level, Vertical momentumPart }

type momentumPart struct {
	Left  geom.Vec3
	Speed float64 // the character's own, along Left, when last seen
	Seen  Time
}

// renewalOf returns nil for a move that is not additive.
func (t *Tick) renewalOf(n int) *renewal {
	if def := t.set.moves[t.moveSlot(n).Def]; def.Mix == Additive {
		return at[renewal](t.s, t.set.slots.Payload(n)+def.renewalAt)
	}
	return nil
}

func (t *Tick) moveExpired(n int) bool {
	r := t.renewalOf(n)
	return r != nil && r.Expired
}

// slotToRenew returns the slot in which a move was started in the last tick or has just
// run out, or -1.
func (t *Tick) slotToRenew(def *moveDef) int {
	for n := range t.moveCount() {
		if r := t.renewalOf(n); r != nil && t.moveSlot(n).Def == def.index && (r.Ticks == 1 || r.Expired) {
			return n
		}
	}
	return -1
}

// expireMove deals with a move that has run out. A finish that changes the velocity waits
// only for a steady move, or it would undo what the next tick's rules do.
func (t *Tick) expireMove(n int) {
	_, def := t.openMove(n)
	if r := t.renewalOf(n); r != nil && (r.Steady || def.Finish == FinishKeep) {
		r.Expired = true
	} else {
		t.endMove(n)
	}
}

func (t *Tick) endExpiredMoves() {
	for n := t.moveCount() - 1; n >= 0; n-- {
		if t.moveExpired(n) || t.ruleNoLongerHolds(n) {
			t.endMove(n)
		}
	}
}

// ruleNoLongerHolds reports whether a move with no duration has, in mid-tick, lost the
// condition that started it. It must not overlap the move that takes its place.
func (t *Tick) ruleNoLongerHolds(n int) bool {
	slot, def := t.openMove(n)
	rule := def.repeatingRule
	return def.Mix == Additive && rule != nil && slot.Duration == 0 && slot.Began < t.now && (!rule.allowedIn(t.mode) || !rule.holds(t))
}

// ageAdditiveMoves starts a tick. What has slowed the character comes out of the momentum.
func (t *Tick) ageAdditiveMoves() {
	if t.set.momentumAt == 0 {
		return
	}
	for n := range t.moveCount() {
		if r := t.renewalOf(n); r != nil {
			r.Ticks = min(r.Ticks, 1) + 1
		}
	}
	m := at[momentum](t.s, t.set.momentumAt)
	m.Level.age(t)
	m.Vertical.age(t)
}

// age takes nothing for a free fall, which goes on inside a wind just the same.
func (m *momentumPart) age(t *Tick) {
	const rounding = 1e-3 // cm/s
	if m.Left.IsZero() {
		return
	}
	left, own, along := m.Left, t.OwnVelocity(), m.Left.Unit()
	speed, fall := own.Dot(along), geom.Mul(t.Gravity().Dot(along), (t.now-m.Seen).Seconds())
	if math.Abs(m.Speed+fall-speed) > rounding {
		left = left.ClampLen(max(min(left.Len()-(m.Speed-speed), speed), 0))
	}
	m.set(t, left, own)
}

func (m *momentumPart) set(t *Tick, left, own geom.Vec3) {
	const least = 1e-6 // cm/s
	if *m = (momentumPart{}); left.Len() > least && collide.InBounds(left) {
		*m = momentumPart{left, own.Dot(left.Unit()), t.now}
	}
}

// keepAddedVelocity makes what an ending move has added the character's own.
func (t *Tick) keepAddedVelocity(n int) {
	slot, r := t.moveSlot(n), t.renewalOf(n)
	added := slot.Added
	if slot.Added = (geom.Vec3{}); r != nil && r.Steady {
		m := at[momentum](t.s, t.set.momentumAt)
		m.Level.set(t, m.Level.Left.Add(added.Flatten(t.s.up)), t.OwnVelocity())
		m.Vertical.set(t, m.Vertical.Left.Add(added.Along(t.s.up)), t.OwnVelocity())
	}
}

// takeOverMomentum lets a steady move that has just begun replace as much of the momentum
// as lies along its velocity.
func (t *Tick) takeOverMomentum(n int, velocity geom.Vec3) {
	r, m := t.renewalOf(n), at[momentum](t.s, t.set.momentumAt)
	if r.New && collide.InBounds(velocity) {
		m.Level.handOver(t, velocity.Flatten(t.s.up))
		m.Vertical.handOver(t, velocity.Along(t.s.up))
	}
	r.New = false
}

func (m *momentumPart) handOver(t *Tick, velocity geom.Vec3) {
	taken := velocity.ClampLen(max(m.Left.Dot(velocity.Unit()), 0))
	t.s.velocity = t.s.velocity.Sub(taken)
	m.set(t, m.Left.Sub(taken), t.s.velocity)
}

// dropSteadyVelocity leaves a wind or a conveyor behind, for a teleport.
func (t *Tick) dropSteadyVelocity() {
	for n := range t.moveCount() {
		if slot, r := t.moveSlot(n), t.renewalOf(n); r != nil && r.Steady {
			if !t.mixer.ownOnly {
				t.s.velocity = t.s.velocity.Sub(slot.Added)
			}
			slot.Added = geom.Vec3{}
		}
	}
}

// addedVelocity returns the part of the velocity that additive moves are still giving. A
// single kick that has run out has given its part for good.
func (t *Tick) addedVelocity() (sum geom.Vec3) {
	for n := range t.moveCount() {
		if r := t.renewalOf(n); r != nil && (r.Steady || !r.Expired) {
			sum = sum.Add(t.moveSlot(n).Added)
		}
	}
	return sum
}

// OwnVelocity returns the velocity without what additive moves are giving.
func (t *Tick) OwnVelocity() geom.Vec3 {
	if t.mixer.ownOnly {
		return t.s.velocity
	}
	return t.s.velocity.Sub(t.addedVelocity())
}

// WithOwnVelocity calls change with what additive moves give taken out of the velocity,
// as a mode's Propose sees it, and then adds that again. An effect that sets the velocity
// does so in here, or it would cancel a wind or count it twice.
func (t *Tick) WithOwnVelocity(change func()) {
	if t.mixer.ownOnly || t.set.momentumAt == 0 {
		change()
		return
	}
	t.mixer.ownOnly, t.s.velocity = true, t.OwnVelocity()
	change()
	t.mixer.ownOnly = false
	t.SetVelocity(t.s.velocity.Add(t.addedVelocity()))
}
