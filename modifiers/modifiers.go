// Package modifiers holds the modifiers that take more than a change of settings.
//
// Most modifiers need no type: a [mover.ModifierSpec] with a list of changes sets, adds
// to and multiplies any setting. Give it a [Stance] as well to make it a crouch, or
// implement [mover.Modifier].
package modifiers

import "github.com/footwork-go/footwork/mover"

// Register adds the modifier types of this package to a registry.
func Register(r *mover.Registry) error {
	return r.AddModifier("stance", "Crouches: the capsule shrinks to crouched_half_height. It stays in force until there is room to stand.", &Stance{})
}
