package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/param"
	"github.com/footwork-go/footwork/mover/settings"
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

	renewalAt     int      // in the layout, if it is additive
	repeatingRule *ruleDef // its rule, if that fires on every tick while its condition holds
}

// Modifier alters settings in Go, where a list of [Change] will not do. Like a
// [Mode], it is a pointer to a struct of parameters, and it may be a [Starter], an
// [Ender] or a [RemovalGuard].
type Modifier interface {
	// Modify edits the settings that are being derived. It may be called any number
	// of times in a tick, so it must change nothing else.
	Modify(t *Tick, s *Settings)
}

// RemovalGuard is a modifier that cannot always end when it is due to, as a crouch
// cannot under a low roof. It stays in force while BlocksRemoval is true.
type RemovalGuard interface{ BlocksRemoval(t *Tick) bool }

// ModifierSpec gives a modifier its place in a set. It is in force while its
// condition holds, and once more for each time that it has been added and has not
// run out.
//
// All modifiers' replacements apply first, then their additions, then their
// multiplications, then their Go types. Within each, they apply by rising priority
// and then in the order in which they were declared, so the last has the last word.
type ModifierSpec struct {
	Name     string
	While    Value[bool]
	Duration Value[float64] // in seconds, when added; unset or negative lasts until removed
	Stacks   int            // most times that it counts at once, or 0 for no limit; adding one more renews the oldest
	Priority int
	Changes  []Change
	Modifier Modifier // optional
	// Shape, if not nil, is the character's shape. It is taken only where it fits, and the
	// modifier stays in force until there is room for the shape that follows it.
	Shape *Shape `sparse:""`
	// IgnoresEvents saves time, as [Rule.IgnoresEvents] does.
	IgnoresEvents bool
}

type modifierDef struct {
	ModifierSpec
	index int64
	bit   uint64
	hooks hooks
	guard RemovalGuard
}

const maxModifiers = 64

// modifierChange is one change of one modifier. A set keeps them in the order in
// which they apply.
type modifierChange struct {
	Change
	owner *modifierDef
}

// Settings are shared by all the modes of a set. Package settings lists them.
type Settings = settings.Settings

// Change alters one of the [Settings], for a whole set, in a mode, or while a modifier
// is in force. Package modifiers has a function to make each kind.
type Change struct {
	Setting string // in snake case
	Op      settings.Op
	Kind    param.Kind     // of the setting
	Value   Value[float64] // for a boolean, 1 or 0

	field *settings.Field
}

// Multiply multiplies a setting.
func Multiply(setting string, factor Value[float64]) Change {
	return Change{Setting: setting, Op: settings.OpMultiply, Kind: param.KindNumber, Value: factor}
}

func (c *Change) apply(t *Tick, s *Settings) { c.field.Apply(s, c.Op, c.Value.Get(t)) }

func (c Change) isComputed() bool { return c.Value.compute != nil }
