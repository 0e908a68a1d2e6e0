// Package effects changes a character at once: a jump, a teleport, the start of a
// layered move.
//
// Effects take no time. Put them in a [mover.Rule]'s Do, or in a mode's OnEnter or
// OnExit, where they run in order and each sees what the last one did. In YAML an
// effect goes by the name that [Register] gives it.
//
// To write your own, implement [mover.Effect].
package effects

import (
	"errors"

	"github.com/footwork-go/footwork/mover/registry"
)

// Register adds the effects of this package to a registry. [SetVar] is not among
// them, since its parameters depend on the set; package defs spells it "set".
func Register(r *registry.Registry) error {
	return errors.Join(
		r.AddEffect("jump", "Jumps, and counts the jump. Holding and letting go of the jump button shape it.", &Jump{}),
		r.AddEffect("jump_impulse", "Throws the character upwards, without using up a jump.", &JumpImpulse{}),
		r.AddEffect("reset_jumps", "Gives back the jumps that have been used since the last landing.", &ResetJumps{}),
		r.AddEffect("launch", "Throws the character into the air.", &Launch{}),
		r.AddEffect("apply_velocity", "Replaces the velocity, or adds to it, without leaving the mode.", &ApplyVelocity{}),
		r.AddEffect("teleport", "Moves the character to a free spot at or near a position. If there is none, it stays and an event says so.", &Teleport{}),
		r.AddEffect("face", "Turns the character at once.", &Face{}),
		r.AddEffect("tilt", "Pitches and rolls the character at once, as far as there is room. It then rights itself at tilt_rate.", &Tilt{}),
		r.AddEffect("mount", "Seats the character on the one that a probe meets, in the next tick. A seat that is taken is refused with an event. The set needs a mode of the type seated.", &Mount{}),
		r.AddEffect("dismount", "Puts a seated character on a free spot beside its mount. If there is none, it stays and an event says so.", &Dismount{}),
		r.AddEffect("set_mode", "Changes the mode, when the list of effects has run. In a transition it replaces the mode of the transition; in on_exit it does nothing.", &SetMode{}),
		r.AddEffect("set_gravity", "Changes gravity, and with it the character's up axis.", &SetGravity{}),
		r.AddEffect("layer", "Starts a layered move.", &Layer{}),
		r.AddEffect("cancel", "Ends the layered moves of a name, as if they had run out.", &Cancel{}),
		r.AddEffect("modifier", "Puts a modifier in force for its duration, or until it is removed.", &AddModifier{}),
		r.AddEffect("remove_modifier", "Takes back every addition of a modifier.", &RemoveModifier{}),
		r.AddEffect("affect", "Launches or pushes the character that a probe meets, or fires one of its actions, at the end of the tick.", &Affect{}),
		r.AddEffect("push_body", "Pushes the rigid body that a probe meets, at the end of the tick.", &PushBody{}),
		r.AddEffect("emit", "Reports a named event to the game.", &Emit{}),
	)
}
