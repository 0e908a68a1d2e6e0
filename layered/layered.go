// Package layered adds short-lived motion, such as a dash or a knockback, on top of the
// active mode.
//
// Start with [LinearVelocity], and start a move with the Layer effect of package effects.
// A move only proposes a velocity. The mode carries it out, so walls still stop a dash,
// and the move goes on when the mode changes. Duration, mixing, priority and what is left
// of the velocity afterwards are the same for every move: see [mover.Layer].
//
// To write your own, implement [mover.Move]. Rollback may run a tick many times, so keep
// progress in a [mover.Memory]. Moves are immutable and safe to share between goroutines.
package layered

import (
	"errors"

	"github.com/footwork-go/footwork/mover"
	"github.com/footwork-go/footwork/mover/anim"
	"github.com/footwork-go/footwork/mover/registry"
)

// Register adds the moves of this package to a registry.
func Register(r *registry.Registry) error {
	return errors.Join(
		r.AddMove("linear_velocity", "A steady velocity, or one that follows a curve: a dash or a wind.", &LinearVelocity{}),
		r.AddMove("jump_impulse", "Keeps up an upward speed for a time, and leaves the speed across as it is.", &JumpImpulse{}),
		r.AddMove("multi_jump", "Jumps, then jumps again at each press of a button, until the jumps run out or the character lands.", &MultiJump{}),
		r.AddMove("launch", "Throws the character along an arc that input cannot change.", &Launch{}),
		r.AddMove("jump_to", "An arc of a given height, over a distance or to a target, in a given time.", &JumpTo{}),
		r.AddMove("move_to", "Travels to a target in a given time.", &MoveTo{}),
		r.AddMove("move_to_dynamic", "Travels to a target that is read afresh on every sub-step, in a given time.", &MoveToDynamic{}),
		r.AddMove("radial_impulse", "Pulls towards a centre, or pushes away from it, within a radius.", &RadialImpulse{}),
		r.AddMove("spin", "Turns the character about any axis, and leaves its velocity alone: a flip, a barrel roll.", &Spin{}),
		r.AddMove("root_motion", "Follows the root of an animation, from a glTF clip or a list of keys.", &RootMotion{}),
	)
}

// strength returns a curve's value in the middle of the sub-step, which keeps the distance
// covered nearly the same at any tick rate. With no set end, the curve is over seconds.
func strength(curve anim.Curve, p mover.Progress) float64 {
	from, to := p.Elapsed, p.Next
	if p.Duration > 0 {
		from, to = p.Shares()
	}
	return curve.At((from+to)/2, 1)
}

// seconds returns the length of the sub-step.
func seconds(p mover.Progress) float64 { return p.Next - p.Elapsed }
