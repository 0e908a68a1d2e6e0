package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/state"
)

// Move is short-lived motion laid over the mode, such as a dash. It only proposes;
// the mode executes, so walls still stop it, and it outlives changes of mode.
//
// A Move is a pointer to a struct that embeds [Layer]. It may be a [Starter], an
// [Ender] or a [Declarer]. Its [Value] parameters are read once, when it starts,
// unless they are live.
type Move interface {
	// Propose says how the move would like to move in this sub-step. If the mode hands
	// time back, it is asked about the same time again.
	Propose(t *Tick, p Progress) (Proposal, Status)
	layer() *Layer
}

// Status says what a move's proposal is worth.
type Status int

// The statuses.
const (
	Running  Status = iota // mix the proposal in
	Idle                   // there is none in this sub-step
	Finished               // there is none, and the move is over
)

// Progress tells a move how far along it is, in seconds.
type Progress struct {
	Elapsed  float64 // at the start of the sub-step
	Next     float64 // at its end
	Duration float64 // zero or negative if the move has no set end
}

// Shares returns Elapsed and Next as shares of the duration, from 0 to 1. With no
// set end they are 0 and 1.
func (p Progress) Shares() (from, to float64) {
	if p.Duration <= 0 {
		return 0, 1
	}
	return min(p.Elapsed/p.Duration, 1), min(p.Next/p.Duration, 1)
}

// Mix says how a move's proposal meets the mode's. Of several overrides, the one
// with the highest priority wins, then the earliest; additive moves sum on top.
type Mix string

// The mixes.
const (
	Additive                  Mix = "additive"
	OverrideVelocity          Mix = "override_velocity"            // replaces velocity and turning
	OverrideAll               Mix = "override_all"                 // the same, and the mode is not asked at all
	OverrideAllExceptVertical Mix = "override_all_except_vertical" // leaves the mode its velocity along the up axis
)

// Finish says what becomes of the velocity when a move ends.
type Finish string

// The finishes.
const (
	FinishKeep  Finish = "keep"
	FinishSet   Finish = "set"
	FinishClamp Finish = "clamp"
)

// Layer holds the parameters that every [Move] has.
type Layer struct {
	Name           string           `help:"The name by which it is cancelled and asked about. Without one it bears the name of its rule."`
	Duration       Value[float64]   `unit:"s" default:"0" help:"How long it lasts. Zero is the rest of the tick, and below zero lasts until it is cancelled or ends by itself."`
	Mix            Mix              `default:"additive" choices:"additive,override_velocity,override_all,override_all_except_vertical" help:"How it meets the mode's own movement."`
	Priority       int              `help:"Of several overrides the highest wins, then the earliest."`
	PreferredMode  ModeName         `help:"A mode to change to when it starts. Written in a transition, it replaces the mode of the transition."`
	Finish         Finish           `default:"keep" choices:"keep,set,clamp" help:"Keep the last velocity, set it to finish_velocity, or clamp it to finish_speed. An additive move that is started on every tick finishes when that stops."`
	FinishVelocity Value[geom.Vec3] `unit:"cm/s" help:"The velocity that finish: set leaves."`
	FinishSpeed    Value[float64]   `unit:"cm/s" min:"0" help:"The most speed that finish: clamp leaves, across and upwards."`
}

func (l *Layer) layer() *Layer { return l } //nolint:unused // moves in other packages have it by embedding

// MoveHandle names a move that [Builder.Move] has made part of a set.
type MoveHandle struct{ def *moveDef }

type moveDef struct {
	*Layer
	impl     Move
	index    int64
	key      string       // stays the same when the set is edited elsewhere
	layout   state.Layout // of what follows the head of its slot
	captures []func(*Tick)
	hooks    hooks

	namesMode bool // its PreferredMode was given, and is not just the default of its type

	renewalAt int      // in the layout, if it is additive
	repeater  *ruleDef // its rule, if that fires on every tick while its condition holds
}

func (set *Set) moveSlot(s *State, n int) *state.MoveSlot { return set.slots.Move(s.words(), n) }

// openMove makes a slot the one that captured parameters and memory refer to.
func (t *Tick) openMove(n int) (*state.MoveSlot, *moveDef) {
	t.payload = t.set.slots.Payload(n)
	slot := t.set.moveSlot(t.s, n)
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
	slot := t.set.moveSlot(t.s, n)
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
		r.Steady = renewed || def.repeater != nil && slot.Duration >= 0 && slot.Duration < t.end-t.now+minStep
		r.New = (renewed || def.repeater != nil) && slot.Added.IsZero()
	}
	t.preferModeOf(def)
	def.hooks.start(t)
}

// takeMoveSlot returns an empty slot, or -1.
func (t *Tick) takeMoveSlot() int {
	if t.s.slots.Of(state.Moves) == state.MaxMoves {
		t.endExpiredMoves()
	}
	n := t.s.slots.Of(state.Moves)
	if n == state.MaxMoves {
		return -1
	}
	t.s.slots.Set(state.Moves, n+1)
	*t.set.moveSlot(t.s, n) = state.MoveSlot{}
	return n
}

// CancelMoves ends the layered moves of that name, as if they had run out. Call it
// from an effect.
func (t *Tick) CancelMoves(name string) {
	for n := t.s.slots.Of(state.Moves) - 1; n >= 0; n-- {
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
