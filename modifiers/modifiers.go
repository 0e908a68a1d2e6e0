// Package modifiers holds what a [mover.ModifierSpec] is made of.
//
// Most modifiers are a list of changes: [Set], [Switch], [Add] and [Multiply] alter any
// setting, named in snake case. The same changes serve a mode or a whole set. Give a
// modifier a [Stance] as well to make it a crouch, or implement [mover.Modifier].
package modifiers

import (
	"github.com/footwork-go/footwork/mover/registry"
)

// Register adds the modifier types of this package to a registry.
func Register(r *registry.Registry) error {
	return r.AddModifier("stance", "Crouches: the shape shrinks to crouched_half_height. It stays in force until there is room to stand.", &Stance{})
}
