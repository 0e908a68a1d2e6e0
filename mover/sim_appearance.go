package mover

import (
	"github.com/footwork-go/footwork/mover/geom"
	"github.com/footwork-go/footwork/mover/internal/state"
	"github.com/footwork-go/footwork/mover/world"
)

// Player is a move that plays a clip. Without it, a move's playhead is the time since it began.
type Player interface {
	// Playhead returns how far into its clip the move is, how fast that grows, and where it ends, in seconds.
	Playhead(t *Tick, elapsed float64) (at, rate, end float64)
}

// Appearance is what an animator needs of a character's state, beyond its pose, velocity and mode.
// Liaisons send it for characters that a client only draws. Games read it through package animation.
type Appearance struct {
	Gait      string // the set's formula of that name, if it has one that gives a text
	MoveCount int
	Moves     [state.MaxMoves]RunningMove
}

// RunningMove is a layered move, whose playhead is Offset, and Rate for each second since it began.
type RunningMove struct {
	Index           int  // for [Set.MoveName]
	Began, Duration Time // the duration is below zero if its end is not known
	Offset, Rate    float64
}

// MoveName returns the name of one of the set's layered moves, and whether it has that one.
func (set *Set) MoveName(index int) (string, bool) {
	if index < 0 || index >= len(set.moves) {
		return "", false
	}
	return set.moves[index].Name, true
}

// Appearance returns that of a character whose clock reads now.
func (sim *Sim) Appearance(id ID, set *Set, s *State, in *Input, now Time) (a Appearance) {
	gait := findVar(set.defines, "gait")
	if gait == nil && s.slots.Of(state.Moves) == 0 {
		return a
	}
	scratch := sim.acquireScratch(id, set, s, in, now, false)
	defer sim.releaseScratch(scratch)
	t := scratch.tick
	if gait != nil {
		a.Gait, _ = gait.read(t).(string)
	}
	for n := range t.moveCount() {
		slot, def := t.openMove(n)
		if t.moveExpired(n) {
			continue
		}
		move := RunningMove{int(def.index), slot.Began, slot.Duration, 0, 1}
		if player, plays := def.impl.(Player); plays {
			elapsed := (now - slot.Began).Seconds()
			at, rate, end := player.Playhead(t, elapsed)
			move.Offset, move.Rate = at-geom.Mul(rate, elapsed), rate
			if move.Duration < 0 && rate > 0 {
				move.Duration = Seconds(geom.Clamp(elapsed+(end-at)/rate, 0, state.LongAgo))
			}
		}
		a.Moves[a.MoveCount] = move
		a.MoveCount++
	}
	return a
}

// Outline is what a client is told of a character that it only draws.
type Outline struct {
	Pose               Pose
	Velocity, Up       geom.Vec3
	Gravity            float64 // cm/s²
	Mode               ModeName
	Grounded, Crouched bool
	Held, Toggled      Buttons
}

// Approximate returns a state that fits an outline, to predict from. It stands upright, has no
// layered moves, and has its variables' start values.
func (set *Set) Approximate(o *Outline) State {
	s, mode := set.blank, set.mode(o.Mode)
	if mode == nil {
		mode = set.start
	}
	s.mode, s.previousMode, s.flags = mode.index, mode.index, flagUnsettled|flagUnstarted
	s.setFlag(flagGrounded, o.Grounded)
	s.setFlag(flagCrouched, o.Crouched)
	set.markShaped(&s)
	s.setSize(&world.Shape{Kind: o.Pose.Shape, Half: geom.V(o.Pose.HalfLength, o.Pose.HalfWidth, o.Pose.HalfHeight)})
	s.up, s.east = geom.Vec3{Z: 1}, geom.Vec3{X: 1}
	s.setGravity(o.Up.Scale(-1))
	s.gravity, s.position, s.velocity = o.Gravity, geom.FromMGL(o.Pose.Feet).AddScaled(s.up, s.halfHeight), o.Velocity
	forward := geom.QuatFromMGL(o.Pose.Rotation).Rotate(geom.Vec3{X: 1})
	s.face(geom.Atan2(forward.Dot(s.up.Cross(s.east)), forward.Dot(s.east)))
	s.buttons = uint64(o.Toggled&set.toggles)<<32 | uint64(o.Held&set.allButtons)
	return s
}

// Conveys reports whether the set makes a conveyor of a floor with this tag.
func (set *Set) Conveys(tag world.Tag) bool {
	surface := set.surface(tag)
	return surface != nil && !surface.rules.Velocity.IsZero()
}
